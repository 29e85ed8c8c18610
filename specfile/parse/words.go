package parse

import "iter"

// A Word is a token and its extent. Lines and columns count from 0.
type Word struct {
	Text                   string // as written
	Line, Column, LastLine int
}

// Words yields the tokens of text, for those who measure source. It passes over
// comments, and takes a character that is not part of the language for a word.
func Words(text string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		l := &lexer{text: text}
		for t := l.next(); t.kind != tokenEnd; t = l.next() {
			if !yield(Word{text[t.offset:l.offset], int(t.line), int(t.column), int(l.line)}) {
				return
			}
		}
	}
}
