// Package wire carries values between a spec and code in other languages, as
// JSON: numbers of any size, strings, arrays for lists and tuples, null for
// none, objects for structures, and a name or {name: fields} for a constructor.
package wire

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A Kind is a way to write values in JSON.
type Kind string

// The kinds.
const (
	Bool   Kind = "bool"
	Int    Kind = "int"
	Float  Kind = "float"
	Char   Kind = "char"
	String Kind = "string"
	List   Kind = "list"
	Option Kind = "option" // null, or the value itself
	Tuple  Kind = "tuple"  // flat; Unit is the empty one
	Record Kind = "record"
	Choice Kind = "choice"
)

// KindOf returns how values of t are written, or "" if they cannot be.
func KindOf(t *core.Type) Kind {
	switch {
	case t.Kind == core.KindBool:
		return Bool
	case t.Numeric():
		return Int
	case t.Kind == core.KindFloat:
		return Float
	case t.Kind == core.KindChar:
		return Char
	case t.Kind != core.KindData:
		return ""
	case t.Is(core.StringData):
		return String
	case t.Is(core.ListData), t.Is(core.ArrayData):
		return List
	case t.Is(core.OptionData) && !t.Args[0].Is(core.OptionData):
		return Option
	case t.Is(core.ProdData), t.Is(core.UnitData):
		return Tuple
	case t.Data.Structure:
		return Record
	}
	return Choice
}

// bare reports whether the constructors of a Choice hold their one field
// directly, with no object around it.
func bare(t *core.Type) bool { return t.Is(core.ExceptData) || t.Is(core.OptionData) }

func tupleTypes(t *core.Type) []*core.Type {
	if t.Is(core.UnitData) {
		return nil
	}
	if t.Args[1].Is(core.ProdData) {
		return append([]*core.Type{t.Args[0]}, tupleTypes(t.Args[1])...)
	}
	return t.Args
}

// Fold returns what all spellings of a name share: itemCount, item_count and "Item count".
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// FieldNames returns the names of a constructor's fields.
func FieldNames(ctor core.Ctor) []string {
	return lo.Map(ctor.Fields, func(field core.Slot, _ int) string { return field.Name })
}

// CtorNames returns the names of constructors.
func CtorNames(ctors []core.Ctor) []string {
	return lo.Map(ctors, func(ctor core.Ctor, _ int) string { return ctor.Name })
}

// Find returns the index of the one of names that word spells, or -1.
func Find(names []string, word string) int {
	if i := slices.Index(names, word); i >= 0 {
		return i
	}
	found, folded := -1, Fold(word)
	for i, name := range names {
		if Fold(name) == folded {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}

// Spelling gives the names of fields and constructors as some code writes
// them. A name that it lacks is written as in the spec.
type Spelling struct {
	Fields, Ctors map[string]string
	// Bits has each Float written as its bits, for code whose JSON has no -0.
	Bits bool
}

func spell(names map[string]string, name string) string { return lo.ValueOr(names, name, name) }

// A Signature tells a runner what to call, and with what.
type Signature struct {
	Function string  `json:"function"`
	Params   []Part  `json:"params"`
	Result   int     `json:"result"`
	Shapes   []Shape `json:"shapes"`
}

// A Shape describes a type. Its parts are the element, the components, the
// fields or the constructors.
type Shape struct {
	Kind  Kind   `json:"kind"`
	Name  string `json:"name"`
	Parts []Part `json:"parts"`
}

// A Part refers to a shape by its index; -1 for a constructor without fields.
type Part struct {
	Name  string `json:"name"`
	Shape int    `json:"shape"`
}

// Crosses returns why f's arguments or result cannot be written as JSON, or nil.
func Crosses(f *core.Function) error {
	for _, v := range append(slices.Clone(f.Params), f.Result) {
		if v.T.Unwieldy() {
			const format = "%s has type %s, whose smallest values have over %d parts: too many to pass to other code"
			return fmt.Errorf(format, v.Name, v.T, core.MaxParts)
		}
		if v.T.Has(func(t *core.Type) bool { return KindOf(t) == "" }) {
			return fmt.Errorf("%s has type %s, and only data can be passed to other code", v.Name, v.T)
		}
	}
	return nil
}

// Describe returns the signature of f, which Crosses accepts.
func (s Spelling) Describe(f *core.Function) Signature {
	d := describer{Spelling: s, index: map[string]int{}}
	sig := Signature{Function: f.Var.Name[strings.LastIndex(f.Var.Name, ".")+1:], Params: []Part{}}
	for _, p := range f.Params {
		sig.Params = append(sig.Params, Part{p.Name, d.shape(p.T)})
	}
	sig.Result = d.shape(f.Result.T)
	sig.Shapes = d.shapes
	return sig
}

type describer struct {
	Spelling
	shapes []Shape
	index  map[string]int
}

func (d *describer) shape(t *core.Type) int {
	if i, ok := d.index[t.String()]; ok {
		return i
	}
	at, shape := len(d.shapes), Shape{KindOf(t), t.String(), []Part{}}
	d.shapes, d.index[t.String()] = append(d.shapes, shape), at
	switch shape.Kind {
	case Bool, Int, Float, Char, String:
	case List, Option:
		shape.Parts = []Part{{Shape: d.shape(t.Args[0])}}
	case Tuple:
		for _, part := range tupleTypes(t) {
			shape.Parts = append(shape.Parts, Part{Shape: d.shape(part)})
		}
	case Record:
		shape.Name, shape.Parts = t.Data.Name, d.fields(t, 0)
	case Choice:
		shape.Name = t.Data.Name
		for c, ctor := range t.Ctors() {
			part := Part{spell(d.Ctors, ctor.Name), -1}
			if len(ctor.Fields) > 0 && bare(t) {
				part.Shape = d.shape(t.Fields(c)[0])
			} else if len(ctor.Fields) > 0 {
				fields := d.fields(t, c)
				d.shapes, part.Shape = append(d.shapes, Shape{Record, "", fields}), len(d.shapes)
			}
			shape.Parts = append(shape.Parts, part)
		}
	}
	d.shapes[at] = shape
	return at
}

func (d *describer) fields(t *core.Type, ctor int) []Part {
	parts := []Part{}
	for i, field := range t.Fields(ctor) {
		parts = append(parts, Part{spell(d.Fields, t.Ctors()[ctor].Fields[i].Name), d.shape(field)})
	}
	return parts
}
