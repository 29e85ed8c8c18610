package read_test

import (
	"encoding/json"
	"fmt"
	"math/big"

	"github.com/tightspec/tightspec/core"
)

// An erased is a value as Observe.lean writes it: a number, or a list of parts.
type erased struct {
	number *big.Int
	parts  []erased
}

func (e *erased) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		return json.Unmarshal(text, &e.parts)
	}
	return json.Unmarshal(text, &e.number)
}

func (e *erased) String() string {
	if e.number != nil {
		return e.number.String()
	}
	parts := make([]*erased, len(e.parts))
	for i := range parts {
		parts[i] = &e.parts[i]
	}
	return fmt.Sprint(parts)
}

// value returns e as a value of the type that the reader gave it.
func (e *erased) value(t *core.Type) (core.Value, error) {
	elem, isSequence := t.Sequence()
	switch {
	case t.Kind == core.KindLayout:
		return core.UsualLayout{}, nil
	case e.number != nil && t.Kind == core.KindBool:
		return core.Bool(e.number.Sign() != 0), nil
	case e.number != nil && (t.Numeric() || t.Kind == core.KindChar):
		return core.IntOfBig(e.number), nil
	case e.number != nil && t.Kind == core.KindData && !isSequence:
		return construct(t, int(e.number.Int64()), nil)
	case e.number != nil:
	case isSequence:
		items, err := valuesOf(e.parts, func(int) *core.Type { return elem })
		return core.SequenceOf(t, items), err
	case t.Kind == core.KindData:
		return construct(t, int(e.parts[0].number.Int64()), e.parts[1:])
	case t.Kind == core.KindFunc:
		return step(t, e.parts[1:])
	}
	return nil, fmt.Errorf("%s is no value of %s", e, t)
}

func valuesOf(parts []erased, typeOf func(int) *core.Type) ([]core.Value, error) {
	values := make([]core.Value, len(parts))
	for i, part := range parts {
		v, err := part.value(typeOf(i))
		if err != nil {
			return nil, err
		}
		values[i] = v
	}
	return values, nil
}

func construct(t *core.Type, ctor int, parts []erased) (core.Value, error) {
	if ctor >= len(t.Ctors()) || len(t.Fields(ctor)) != len(parts) {
		return nil, fmt.Errorf("%s has no constructor %d of %d fields", t, ctor, len(parts))
	}
	fields, err := valuesOf(parts, func(i int) *core.Type { return t.Fields(ctor)[i] })
	return &core.Node{Ctor: ctor, Fields: fields}, err
}

// step returns the function that has one value below 2, and another from there on.
func step(t *core.Type, parts []erased) (core.Value, error) {
	levels, err := valuesOf(parts, func(int) *core.Type { return t.Result() })
	if err != nil {
		return nil, err
	}
	n := &core.Var{Name: "n", T: core.NatType}
	return &core.Lambda{Params: []*core.Var{n}, Body: &core.If{
		Cond: core.NewPrim(core.OpLt, n, core.Number(2, n.T)),
		Then: core.Literal(levels[0], t.Result()),
		Else: core.Literal(levels[1], t.Result()),
	}}, nil
}
