package gocode

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/wire"
)

// Signature returns that of a function as its types give it. A receiver that holds anything is the first parameter.
func (c *Checker) Signature(f Function) (wire.Signature, error) {
	t, s := c.TypeOf(f), &shaper{home: c.Types, declared: map[types.Type]int{}}
	params := slices.Collect(t.Params().Variables())
	if f.IsMethod() && !isEmpty(pointee(t.Recv().Type())) {
		params = slices.Insert(params, 0, t.Recv())
	}
	signature := wire.Signature{Function: f.Name}
	for i, p := range params {
		name := lo.Ternary(p.Name() == "" || p.Name() == "_", fmt.Sprint("x", i+1), p.Name())
		signature.Params = append(signature.Params, wire.Part{Name: name, Shape: s.of(pointee(p.Type()))})
		if s.unfit != nil {
			return signature, s.fault("the parameter "+name, f)
		}
	}
	signature.Result = s.result(lo.Map(slices.Collect(t.Results().Variables()), func(v *types.Var, _ int) types.Type {
		return v.Type()
	}))
	signature.Shapes = s.shapes
	if s.unfit != nil {
		return signature, s.fault("the result", f)
	}
	return signature, nil
}

// pointee returns the struct that t points to, and any other type as it is.
func pointee(t types.Type) types.Type {
	if pointer, ok := t.(*types.Pointer); ok {
		if _, isStruct := pointer.Elem().Underlying().(*types.Struct); isStruct {
			return pointer.Elem()
		}
	}
	return t
}

func isEmpty(t types.Type) bool {
	fields, ok := t.Underlying().(*types.Struct)
	return ok && fields.NumFields() == 0
}

// A shaper turns types into shapes.
type shaper struct {
	home     *types.Package
	shapes   []wire.Shape
	declared map[types.Type]int
	depth    int
	unfit    types.Type // the first that cannot cross
}

func (s *shaper) fault(what string, f Function) error {
	name := types.TypeString(s.unfit, types.RelativeTo(s.home))
	return fmt.Errorf("%s of %s has the type %s, which cannot cross", what, f.Name, name)
}

func (s *shaper) add(kind wire.Kind, name string, parts ...int) int {
	listed := lo.Map(parts, func(shape, _ int) wire.Part { return wire.Part{Shape: shape} })
	s.shapes = append(s.shapes, wire.Shape{Kind: kind, Name: name, Parts: listed})
	return len(s.shapes) - 1
}

// result reads a last error as an exception, a last bool as an option, and several results as a tuple.
func (s *shaper) result(all []types.Type) int {
	last := len(all) - 1
	switch {
	case last >= 0 && all[last].String() == "error":
		return s.result(all[:last])
	case last == 0:
		return s.of(all[0])
	case last > 0 && all[last].String() == "bool":
		return s.add(wire.Option, "", s.result(all[:last]))
	}
	return s.add(wire.Tuple, "", lo.Map(all, func(t types.Type, _ int) int { return s.of(t) })...)
}

func (s *shaper) of(t types.Type) int {
	t = types.Unalias(t)
	if at, ok := s.declared[t]; ok {
		return at
	}
	switch t.String() {
	case "rune":
		return s.add(wire.Char, "")
	case "[]byte", "[]rune":
		return s.add(wire.String, "")
	case "math/big.Int", "*math/big.Int":
		return s.add(wire.Int, "")
	case "time.Time":
		fields := []string{"year", "month", "day", "hour", "minute", "second"}
		return s.declare(t, wire.Record, "DateTime", fields, func(int) int { return s.add(wire.Int, "") })
	}
	named, _ := t.(*types.Named)
	if members := s.constants(named); len(members) > 1 {
		return s.declare(t, wire.Choice, named.Obj().Name(), members, func(int) int { return -1 })
	}
	switch u := t.Underlying().(type) {
	case *types.Basic:
		return s.basic(u)
	case *types.Slice:
		return s.add(wire.List, "", s.nested(t, u.Elem()))
	case *types.Array:
		if u.Len() > 1 && u.Len() <= longestArray {
			return s.add(wire.Tuple, "", lo.Times(int(u.Len()), func(int) int { return s.of(u.Elem()) })...)
		}
	case *types.Pointer:
		return s.add(wire.Option, "", s.nested(t, u.Elem()))
	case *types.Map:
		if isEmpty(u.Elem()) {
			return s.add(wire.List, "", s.of(u.Key()))
		}
		return s.add(wire.List, "", s.add(wire.Tuple, "", s.of(u.Key()), s.nested(t, u.Elem())))
	case *types.Struct:
		if named != nil && u.NumFields() > 0 {
			fields := lo.Times(u.NumFields(), func(i int) string { return u.Field(i).Name() })
			shape := func(i int) int { return s.of(u.Field(i).Type()) }
			return s.declare(t, wire.Record, named.Obj().Name(), fields, shape)
		}
	}
	return s.refuse(t)
}

const longestArray = 16

// nested returns the shape of what outer holds. Only a struct may hold itself.
func (s *shaper) nested(outer, inner types.Type) int {
	if s.depth > deepest {
		return s.refuse(outer)
	}
	s.depth++
	defer func() { s.depth-- }()
	return s.of(inner)
}

const deepest = 16

func (s *shaper) refuse(t types.Type) int {
	s.unfit = cmp.Or(s.unfit, t)
	return s.add(wire.Tuple, "")
}

func (s *shaper) basic(t *types.Basic) int {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return s.add(wire.Bool, "")
	case info&types.IsUnsigned != 0:
		return s.add(wire.Int, "Nat")
	case info&types.IsInteger != 0:
		return s.add(wire.Int, "")
	case info&types.IsString != 0:
		return s.add(wire.String, "")
	case t.Kind() == types.Float64:
		return s.add(wire.Float, "")
	}
	return s.refuse(t)
}

func (s *shaper) declare(t types.Type, kind wire.Kind, name string, members []string, shape func(int) int) int {
	at := s.add(kind, name)
	s.declared[t] = at
	parts := lo.Map(members, func(member string, i int) wire.Part { return wire.Part{Name: member, Shape: shape(i)} })
	s.shapes[at].Parts = parts
	return at
}

// constants returns the names of those that the package declares of a type, if they make an enumeration:
// they are strings, or numbers that count up.
func (s *shaper) constants(t *types.Named) []string {
	var all []*types.Const
	for _, name := range s.home.Scope().Names() {
		if c, ok := s.home.Scope().Lookup(name).(*types.Const); ok && t != nil && c.Type() == types.Type(t) {
			all = append(all, c)
		}
	}
	slices.SortFunc(all, func(a, b *types.Const) int { return cmp.Compare(a.Pos(), b.Pos()) })
	all = lo.UniqBy(all, func(c *types.Const) string { return c.Val().ExactString() })
	for i, c := range all {
		if c.Val().Kind() == constant.Bool {
			return nil
		}
		if c.Val().Kind() != constant.String && i > 0 {
			next := constant.BinaryOp(all[i-1].Val(), token.ADD, constant.MakeInt64(1))
			if !constant.Compare(c.Val(), token.EQL, next) {
				return nil
			}
		}
	}
	return lo.Map(all, func(c *types.Const, _ int) string { return c.Name() })
}
