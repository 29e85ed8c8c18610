// Package tomlfile reads TOML into values that know their place in the file,
// down to each character of a string, and keep the order of their keys.
// BurntSushi/toml judges and decodes the file; a scanner here finds the places.
package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
)

// A Kind is a type of TOML value, spelt as in a message.
type Kind string

// The kinds of value.
const (
	String  Kind = "a string"
	Integer Kind = "an integer"
	Boolean Kind = "a boolean"
	Array   Kind = "a list"
	Table   Kind = "a table"
	Other   Kind = "a fraction or a date"
)

// A Value is a TOML value, with the key that it stands under.
type Value struct {
	Kind   Kind
	Pos    core.Pos
	Key    string   // an element of an array has the array's
	KeyPos core.Pos // likewise

	Source  parse.Source // String
	Integer int64
	Boolean bool
	Items   []*Value // of an Array or a Table, in the file's order

	byKey map[string]*Value
}

// Parse returns the table that a file holds.
func Parse(path string, source []byte) (*Value, *core.Error) {
	text, err := Text(path, source)
	if err != nil {
		return nil, err
	}
	root, err := scan(path, text)
	if err != nil {
		return nil, err
	}
	var decoded map[string]any
	if _, err := toml.Decode(text, &decoded); err != nil {
		return nil, explain(path, text, err)
	}
	if err := parse.Catch(func() { root.fill(decoded) }); err != nil {
		return nil, err
	}
	return root, nil
}

func explain(path, text string, err error) *core.Error {
	cause, ok := errors.AsType[toml.ParseError](err)
	if !ok {
		return &core.Error{Pos: locate(path, text, 0), Message: "invalid TOML: " + err.Error()}
	}
	out := &core.Error{Pos: locate(path, text, cause.Position.Start), Message: "invalid TOML: " + cause.Message}
	line := strings.Split(text, "\n")[out.Pos.Line-1]
	switch {
	case strings.HasPrefix(line, "```"):
		out.Message += "; remove the Markdown fence around the file"
	case strings.ContainsAny(line, "\u00a0\u202f\u200b"):
		out.Message += "; this line has a no-break or invisible space, want a plain one"
	case strings.Contains(cause.Message, "escape"):
		out.Message += `; between single quotes a backslash stands for itself`
	case strings.ContainsAny(line, "“”‘’"):
		out.Message += `; this line has curly quotes, want " or '`
	case strings.Contains(cause.Message, "newlines"):
		out.Message += `; a string of several lines stands between """ and """`
	case strings.Contains(cause.Message, "expected value"):
		out.Message += "; an expression stands between quotes"
	}
	return out
}

// fill gives the scanned v its decoded value.
func (v *Value) fill(decoded any) {
	kind, size := Other, 0
	switch d := decoded.(type) {
	case string:
		kind, v.Source.Text, v.Source.Origin = String, d, v.Pos
		if len(v.Source.Places) != len(d)+1 {
			v.Source.Places = nil
		}
	case int64:
		kind, v.Integer = Integer, d
	case bool:
		kind, v.Boolean = Boolean, d
	case []any:
		kind, size = Array, fillItems(v, d)
	case []map[string]any:
		kind, size = Array, fillItems(v, d)
	case map[string]any:
		kind, size = Table, len(d)
		for _, item := range v.Items {
			item.fill(d[item.Key])
		}
	}
	if decoded == nil || size != len(v.Items) || v.Kind != "" && v.Kind != kind {
		parse.Fail(v.KeyPos, "invalid TOML: the key `%s` is defined twice", v.Key)
	}
	v.Kind = kind
}

func fillItems[T any](v *Value, decoded []T) int {
	for i, item := range v.Items[:min(len(v.Items), len(decoded))] {
		item.fill(decoded[i])
	}
	return len(decoded)
}

// Get returns what a table holds under key, or nil.
func (v *Value) Get(key string) *Value { return v.byKey[key] }

// List returns the elements of an array, or v alone. It is empty for a nil v.
func (v *Value) List() []*Value {
	if v == nil {
		return nil
	} else if v.Kind == Array {
		return v.Items
	}
	return []*Value{v}
}

// Want returns an error unless v is of that kind.
func (v *Value) Want(kind Kind) *core.Error {
	if v.Kind == kind {
		return nil
	}
	return &core.Error{Pos: v.Pos, Message: fmt.Sprintf("%s: got %s, want %s", v.Key, v.Kind, kind)}
}

// Unknown returns an error, with a suggestion, for each key of a table that is not known.
func (v *Value) Unknown(known ...string) []*core.Error {
	var errs []*core.Error
	for _, item := range v.Items {
		if !slices.Contains(known, item.Key) {
			message := "unknown key `" + item.Key + "`" + spell.Choices(item.Key, known)
			errs = append(errs, &core.Error{Pos: item.KeyPos, Message: message})
		}
	}
	return errs
}

// Lines returns where each line of a string starts.
func (v *Value) Lines() []core.Pos {
	var starts []core.Pos
	offset := 0
	for line := range strings.SplitSeq(v.Source.Text, "\n") {
		pos := v.Pos
		if places := v.Source.Places; places != nil {
			pos.Line, pos.Column = int(places[offset].Line), int(places[offset].Column)
		}
		starts, offset = append(starts, pos), offset+len(line)+1
	}
	return starts
}
