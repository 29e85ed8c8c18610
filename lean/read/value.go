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

// MarshalJSON writes what Lean builds from its parts as parts, and a float or a function as source.
func (v Value) MarshalJSON() ([]byte, error) {
	switch value := v.Value.(type) {
	case core.Bool:
		return json.Marshal(bool(value))
	case core.Int:
		return []byte(value.String()), nil
	case *core.Node:
		return v.marshalNode(value)
	}
	return json.Marshal(map[string]string{"source": core.FormatValue(v.Value, v.T)})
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
