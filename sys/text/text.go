// Package text turns the bytes of a user's file into text.
//
// A byte order mark says that the file is UTF-8 or UTF-16, and a file without one must be UTF-8.
// Nothing is guessed, since a wrong guess would change the strings in a spec without a word.
package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An Error says where bytes stop being text, and how to save the file.
type Error struct {
	Line, Column int
	Message      string
}

// Decode returns data as text, without the byte order marks at its start. Line ends stay as they are.
func Decode(data []byte) (string, *Error) {
	decoder := transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator)
	decoded, _, err := transform.Bytes(decoder, data) // on an error, the text before it
	text := strings.TrimLeft(string(decoded), "\uFEFF")
	// UTF-32, and UTF-16 with no mark, pass for UTF-8 with NULs between the letters.
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", after(before, "a NUL, as in UTF-32 or in UTF-16 with no byte order mark")
	}
	if err != nil {
		return "", after(text, "bytes that are not UTF-8")
	}
	// The decoder of UTF-16 has no errors: it writes U+FFFD for half a character.
	if before, _, found := strings.Cut(text, "\uFFFD"); found && !utf8.Valid(data) {
		return "", after(before, "damaged UTF-16")
	}
	return text, nil
}

// after returns the error for what was found after the text before.
func after(before, found string) *Error {
	before = UnixLines(before)
	line, column := Locate(before, len(before))
	return &Error{line, column, fmt.Sprintf("found %s: save the file as UTF-8", found)}
}

// EndOfFile is the mark with which DOS ends a file.
const EndOfFile = "\x1a"

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// UnixLines ends each line of text in \n.
func UnixLines(text string) string { return lineEnds.Replace(text) }

// Locate returns the line and the column, in characters and from 1, of a byte offset in text whose lines end in \n.
func Locate(text string, offset int) (line, column int) {
	before := text[:max(0, min(offset, len(text)))]
	last := before[strings.LastIndex(before, "\n")+1:]
	return 1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(last)
}
