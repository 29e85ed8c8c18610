package source

import (
	"slices"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
)

// Spelling returns how the code writes the fields and constructors of datas.
// Fields are looked for after a dot, in quotes, then anywhere; constructors
// in quotes alone.
func (t Text) Spelling(datas []*core.Data) wire.Spelling {
	var selected, strings, words []string
	for i, tok := range t.tokens {
		switch {
		case tok.class == quoted:
			strings = append(strings, unquote(tok.text))
		case tok.class == word && t.at(i-1) == ".":
			selected = append(selected, tok.text)
		case tok.class == word:
			words = append(words, tok.text)
		}
	}
	strings = slices.DeleteFunc(strings, func(s string) bool { return !identifier.MatchString(s) })
	s := wire.Spelling{Fields: map[string]string{}, Ctors: map[string]string{}}
	for _, d := range datas {
		for _, ctor := range d.Ctors {
			respell(s.Fields, wire.FieldNames(ctor), slices.Concat(selected, strings), words)
		}
		respell(s.Ctors, wire.CtorNames(d.Ctors), strings)
	}
	return s
}

// respell notes how the first of places that has each name writes it.
func respell(into map[string]string, names []string, places ...[]string) {
	for i, name := range names {
		for _, words := range places {
			if slices.Contains(words, name) {
				break
			}
			if at := slices.IndexFunc(words, func(w string) bool { return wire.Find(names, w) == i }); at >= 0 {
				into[name] = words[at]
				break
			}
		}
	}
}
