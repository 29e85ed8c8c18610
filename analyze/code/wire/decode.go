package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tightspec/tightspec/core"
)

// Decode reads a value of type t from valid JSON. Names may be in any spelling.
func Decode(raw json.RawMessage, t *core.Type) (core.Value, error) {
	raw = bytes.TrimSpace(raw)
	text := string(raw[:min(len(raw), 5)])
	switch kind := KindOf(t); {
	case text == "":
	case kind == Bool && (text == "true" || text == "false"):
		return core.Bool(text == "true"), nil
	case kind == Int:
		if n, ok := integer(string(raw)); ok && t.Values().Contains(n) {
			return n, nil
		}
	case kind == Float:
		if f, ok := decodeFloat(raw); ok {
			return f, nil
		}
	case (kind == Char || kind == String) && text[0] == '"':
		s, err := Text(raw)
		if err != nil || kind == String {
			return core.StringOf(s), err
		}
		if chars := []rune(s); len(chars) == 1 {
			return core.IntOf(int64(chars[0])), nil
		}
	case kind == Option && text == "null", t.Is(core.UnitData) && text == "null":
		return &core.Node{}, nil
	case kind == Option:
		v, err := Decode(raw, t.Args[0])
		return &core.Node{Ctor: core.Some, Fields: []core.Value{v}}, err
	case (kind == List || kind == Tuple) && text[0] == '[':
		return decodeArray(raw, t)
	case kind == List && isSet(raw):
		return decodeSet(Members(raw)[0].Value, t)
	case kind == Record && text[0] == '{':
		return decodeFields(raw, t, 0)
	case kind == Choice:
		return decodeChoice(raw, t)
	}
	return nil, mismatch(raw, t.String())
}

func mismatch(raw []byte, want string) error {
	var foreign struct {
		Text string `json:"$foreign"`
	}
	if json.Unmarshal(raw, &foreign) == nil && foreign.Text != "" {
		raw = []byte(foreign.Text)
	}
	return fmt.Errorf("got %s, want %s", Excerpt(string(raw)), want)
}

// Excerpt returns the start of a user's text, fit for one line of a message.
func Excerpt(text string) string {
	const longest = 160
	var out strings.Builder
	for _, r := range strings.Join(strings.Fields(text[:min(len(text), 8*longest)]), " ") {
		switch {
		case out.Len() >= longest:
			return out.String() + "…"
		case strconv.IsPrint(r):
			out.WriteRune(r)
		default:
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

var jsonNumber = regexp.MustCompile(`^-?\d+(\.\d+)?([eE][-+]?\d{1,3})?$`)

// integer reads a whole number. One written as a float counts while a float
// would have held it exactly.
func integer(text string) (core.Int, bool) {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil {
		return core.IntOf(n), true
	}
	if !jsonNumber.MatchString(text) {
		return core.Int{}, false
	}
	r, ok := new(big.Rat).SetString(text)
	if !ok || !r.IsInt() || strings.ContainsAny(text, ".eE") && r.Num().BitLen() > 53 {
		return core.Int{}, false
	}
	return core.IntOfBig(r.Num()), true
}

var escapes = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\ud[89a-f]..|\\.`)

// Text reads a JSON string. It refuses one that is not Unicode, which package
// json would mend silently.
func Text(raw json.RawMessage) (string, error) {
	var s string
	if err := json.Unmarshal(raw, &s); err != nil || !strings.ContainsRune(s, utf8.RuneError) {
		return s, err
	}
	for _, escape := range escapes.FindAll(raw, -1) {
		if len(escape) == len(`\ud800`) {
			return "", fmt.Errorf("got a string with the lone surrogate %s, want Unicode text", escape)
		}
	}
	if !utf8.Valid(raw) {
		return "", errors.New("got a string that is not UTF-8, want Unicode text")
	}
	return s, nil
}

func decodeArray(raw json.RawMessage, t *core.Type) (core.Value, error) {
	var elems []json.RawMessage
	if err := json.Unmarshal(raw, &elems); err != nil {
		return nil, err
	}
	typeOf := func(int) *core.Type { return t.Args[0] }
	if KindOf(t) == Tuple {
		types := tupleTypes(t)
		typeOf = func(i int) *core.Type { return types[i] }
		if len(elems) != len(types) {
			return nil, mismatch(raw, t.String())
		}
	}
	values := make([]core.Value, len(elems))
	for i, e := range elems {
		var err error
		values[i], err = Decode(e, typeOf(i))
		if err != nil {
			return nil, fmt.Errorf("element %d: %w", i+1, err)
		}
	}
	if KindOf(t) == List {
		return core.SequenceOf(t, values), nil
	}
	for n := len(values); n > 2; n-- {
		values = append(values[:n-2], &core.Node{Fields: []core.Value{values[n-2], values[n-1]}})
	}
	return &core.Node{Fields: values}, nil
}

// A Member is a key of a JSON object, with its value.
type Member struct {
	Key   string
	Value json.RawMessage
}

// Members returns those of a JSON object in order, repeats included; none of anything else.
func Members(raw json.RawMessage) []Member {
	var members []Member
	d := json.NewDecoder(bytes.NewReader(raw))
	if open, _ := d.Token(); open != json.Delim('{') {
		return nil
	}
	for d.More() {
		key, _ := d.Token()
		var m Member
		m.Key, _ = key.(string)
		if err := d.Decode(&m.Value); err != nil {
			return nil
		}
		members = append(members, m)
	}
	return members
}

func decodeFields(raw json.RawMessage, t *core.Type, ctor int) (core.Value, error) {
	names := FieldNames(t.Ctors()[ctor])
	node, types := &core.Node{Ctor: ctor, Fields: make([]core.Value, len(names))}, t.Fields(ctor)
	for _, m := range Members(raw) {
		i := Find(names, m.Key)
		if i < 0 || node.Fields[i] != nil {
			return nil, mismatch(raw, fmt.Sprintf("%s with the fields %s, once each", t, strings.Join(names, ", ")))
		}
		var err error
		node.Fields[i], err = Decode(m.Value, types[i])
		if err != nil {
			return nil, fmt.Errorf("field %s: %w", names[i], err)
		}
	}
	for i, v := range node.Fields {
		if v == nil && KindOf(types[i]) != Option {
			return nil, mismatch(raw, fmt.Sprintf("%s with the field %s", t, names[i]))
		} else if v == nil {
			node.Fields[i] = &core.Node{}
		}
	}
	return node, nil
}

func decodeChoice(raw json.RawMessage, t *core.Type) (core.Value, error) {
	names := CtorNames(t.Ctors())
	if name, err := Text(raw); err == nil {
		if c := Find(names, name); c >= 0 && len(t.Ctors()[c].Fields) == 0 {
			return &core.Node{Ctor: c}, nil
		}
	} else if members := Members(raw); len(members) == 1 {
		c, inner := Find(names, members[0].Key), members[0].Value
		if c >= 0 && bare(t) && len(t.Ctors()[c].Fields) == 1 {
			v, err := Decode(inner, t.Fields(c)[0])
			return &core.Node{Ctor: c, Fields: []core.Value{v}}, err
		} else if c >= 0 && inner[0] == '{' {
			return decodeFields(inner, t, c)
		}
	}
	return nil, mismatch(raw, fmt.Sprintf("%s: one of %s", t, strings.Join(names, ", ")))
}
