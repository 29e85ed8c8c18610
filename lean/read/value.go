package read

import (
	"encoding/json"

	"github.com/tightspec/tightspec/core"
)

// A Value is a value of core on its way to Lean, which makes it a term of
// the user's own type: see TightspecReadValues.lean.
type Value struct {
	core.Value
	T *core.Type
}

// MarshalJSON writes what Lean builds from its parts as parts, and anything else as source.
func (v Value) MarshalJSON() ([]byte, error) {
	written := struct {
		Source string `json:"source"`
		Table  *table `json:"table,omitempty"`
	}{}
	switch value := v.Value.(type) {
	case nil:
		return []byte("null"), nil
	case core.Bool:
		return json.Marshal(bool(value))
	case core.Int:
		return []byte(value.String()), nil
	case *core.Node:
		return v.marshalNode(value)
	case *core.Lambda:
		written.Table = tableOf(value)
	}
	written.Source = core.FormatValue(v.Value, v.T)
	return json.Marshal(written)
}

type table struct {
	Rows      []tableRow `json:"rows"`
	Otherwise Value      `json:"otherwise"`
}

// A tableRow goes to Lean as a pair.
type tableRow struct {
	args   []Value
	result Value
}

func (r tableRow) MarshalJSON() ([]byte, error) {
	args, err := json.Marshal(r.args)
	if err != nil {
		return nil, err
	}
	return json.Marshal([]json.Marshaler{json.RawMessage(args), r.result})
}

// tableOf returns nil for a function that is no table.
func tableOf(l *core.Lambda) *table {
	source, ok := l.Table()
	if !ok {
		return nil
	}
	result := l.Body.Type()
	t := &table{Rows: []tableRow{}, Otherwise: Value{source.Otherwise, result}}
	for _, r := range source.Rows {
		args := make([]Value, len(r.Args))
		for i, arg := range r.Args {
			args[i] = Value{arg, l.Params[i].T}
		}
		t.Rows = append(t.Rows, tableRow{args, Value{r.Result, result}})
	}
	return t
}

func (v Value) marshalNode(n *core.Node) ([]byte, error) {
	parts := []Value{}
	item, isSequence := v.T.Sequence()
	switch {
	case v.T.Is(core.StringData):
		var text []rune
		for _, char := range core.Elements(v.T, n) {
			code, _ := char.(core.Int).Small()
			text = append(text, rune(code))
		}
		return json.Marshal(string(text))
	case isSequence:
		for _, element := range core.Elements(v.T, n) {
			parts = append(parts, Value{element, item})
		}
		return json.Marshal(parts)
	}
	for i, t := range v.T.Fields(n.Ctor) {
		parts = append(parts, Value{n.Fields[i], t})
	}
	return json.Marshal(struct {
		Ctor   int     `json:"ctor"`
		Fields []Value `json:"fields"`
	}{n.Ctor, parts})
}
