package tomlfile

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// MaxDepth limits the nesting of arrays and tables.
const MaxDepth = 32

// A scanner finds the keys and values of a file. It runs before the decoder, to
// keep deep nesting from it, so it must get through any text. What it makes of
// invalid TOML is never used.
type scanner struct {
	rest string
	pos  core.Pos
}

func scan(path, text string) (root *Value, err *core.Error) {
	s := &scanner{text, core.Pos{File: path, Line: 1, Column: 1}}
	root = &Value{Kind: Table, Pos: s.pos, KeyPos: s.pos}
	return root, parse.Catch(func() {
		table := root
		s.until("", func() {
			switch {
			case s.accept("[["):
				array := s.key(root, 0)
				table = &Value{Kind: Table, Pos: array.KeyPos, Key: array.Key, KeyPos: array.KeyPos}
				array.Items = append(array.Items, table)
				array.Kind = Array
				s.accept("]]")
			case s.accept("["):
				table = s.key(root, 0)
				s.accept("]")
			default:
				s.assignment(table, 0)
			}
		})
	})
}

func (s *scanner) advance(bytes int) string {
	passed := s.rest[:bytes]
	for _, r := range passed {
		s.pos.Column++
		if r == '\n' {
			s.pos.Line, s.pos.Column = s.pos.Line+1, 1
		}
	}
	s.rest = s.rest[bytes:]
	return passed
}

func (s *scanner) accept(prefix string) bool {
	return strings.HasPrefix(s.rest, prefix) && s.advance(len(prefix)) != ""
}

func (s *scanner) skip(chars string) { s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, chars))) }

// upTo passes what comes before the first of chars.
func (s *scanner) upTo(chars string) string {
	if i := strings.IndexAny(s.rest, chars); i >= 0 {
		return s.advance(i)
	}
	return s.advance(len(s.rest))
}

// until calls item at each item before the bracket shut, or the end of the text.
func (s *scanner) until(shut string, item func()) {
	for s.skip(" \t\n,"); s.rest != "" && !s.accept(shut); s.skip(" \t\n,") {
		before := len(s.rest)
		if s.accept("#") {
			s.upTo("\n")
			continue
		}
		item()
		if len(s.rest) == before {
			s.advance(1)
		}
	}
}

func (s *scanner) within(depth int) {
	if depth > MaxDepth {
		parse.Fail(s.pos, "this is nested deeper than the limit of %d lists and tables", MaxDepth)
	}
}

// key reads a dotted key, and returns the value that it names below table.
func (s *scanner) key(table *Value, depth int) *Value {
	for more := true; more; more = s.accept(".") {
		depth++
		s.within(depth)
		s.skip(" \t")
		pos := s.pos
		name := s.name()
		if table.Kind == Array && len(table.Items) > 0 {
			table = table.Items[len(table.Items)-1]
		}
		if table.byKey == nil {
			table.byKey = map[string]*Value{}
		}
		if table.byKey[name] == nil {
			table.byKey[name] = &Value{Pos: pos, Key: name, KeyPos: pos}
			table.Items = append(table.Items, table.byKey[name])
		}
		table = table.byKey[name]
		s.skip(" \t")
	}
	return table
}

func (s *scanner) name() string {
	before := s.rest
	if s.quoted() == nil {
		return s.upTo(" \t\n.=]#")
	}
	var holder struct{ Name string }
	if _, err := toml.Decode("Name="+before[:len(before)-len(s.rest)], &holder); err != nil {
		return "" // the decoder reports it
	}
	return holder.Name
}

func (s *scanner) assignment(table *Value, depth int) {
	if v := s.key(table, depth); s.accept("=") {
		s.skip(" \t")
		s.value(v, depth+1)
	}
}

func (s *scanner) value(v *Value, depth int) {
	s.within(depth)
	v.Pos = s.pos
	switch {
	case s.accept("["):
		v.Kind = Array
		s.until("]", func() {
			item := &Value{Key: v.Key, KeyPos: v.KeyPos}
			v.Items = append(v.Items, item)
			s.value(item, depth+1)
		})
	case s.accept("{"):
		v.Kind = Table
		s.until("}", func() { s.assignment(v, depth) })
	default:
		v.Source.Places = s.quoted()
		if v.Source.Places == nil {
			s.upTo(",]}#\n")
		}
	}
}

// quoted passes a string, and returns the place of each byte of its value and
// of its end. It returns nil if no string comes next.
func (s *scanner) quoted() []parse.Place {
	var quote string
	for _, q := range []string{`"""`, `'''`, `"`, `'`} {
		if quote == "" && s.accept(q) {
			quote = q
		}
	}
	if quote == "" {
		return nil
	}
	long := len(quote) == 3
	if long {
		s.accept("\n")
	}
	var places []parse.Place
	for {
		here := parse.Place{Line: int32(s.pos.Line), Column: int32(s.pos.Column)} //nolint:gosec // at most MaxBytes
		// Quotes just before the closing three belong to the string.
		inner := long && strings.HasPrefix(s.rest, quote+quote[:1])
		if s.rest == "" || !inner && s.accept(quote) || !long && s.rest[0] == '\n' {
			return append(places, here)
		}
		for range s.character(quote[0] == '"') {
			places = append(places, here)
		}
	}
}

// character passes one character or escape, and returns how many bytes it stands for.
func (s *scanner) character(escapes bool) int {
	if !escapes || !s.accept(`\`) || s.rest == "" {
		_, size := utf8.DecodeRuneInString(s.rest)
		return len(s.advance(size))
	}
	if strings.ContainsRune(" \t\n", rune(s.rest[0])) {
		s.skip(" \t\n")
		return 0
	}
	digits := map[string]int{"x": 2, "u": 4, "U": 8}[s.advance(1)]
	if code, err := strconv.ParseInt(s.advance(min(digits, len(s.rest))), 16, 32); err == nil {
		return utf8.RuneLen(rune(code))
	}
	return 1
}
