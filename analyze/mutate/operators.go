package mutate

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide/synth"
)

// An Operator is a kind of change.
type Operator string

// The operators.
const (
	Comparison Operator = "comparison"
	Boundary   Operator = "boundary"
	OffByOne   Operator = "off-by-one"
	Arithmetic Operator = "arithmetic"
	Connective Operator = "connective"
	Branches   Operator = "branches-swapped"
	CaseGone   Operator = "case-removed"
	Constant   Operator = "constant"
	WrongCall  Operator = "call"
	WrongName  Operator = "variable"
	Stub       Operator = "stub"
	Argument   Operator = "argument"
	// StatementGone is for real code alone, as a term has no statements.
	StatementGone Operator = "statement-removed"
)

// A replacement is a term to stand in the place of another of its type.
type replacement struct {
	operator Operator
	term     core.Term
}

// rewrites collects the distinct replacements of one term.
type rewrites struct {
	of  core.Term
	all []replacement
}

func (r *rewrites) add(operator Operator, terms ...core.Term) {
	for _, t := range terms {
		if t != nil && t.Type().Equal(r.of.Type()) && !core.Same(t, r.of) &&
			!slices.ContainsFunc(r.all, func(old replacement) bool { return core.Same(old.term, t) }) {
			r.all = append(r.all, replacement{operator, t})
		}
	}
}

// stubs adds the bodies that do nothing, and those that miss by one.
func (r *rewrites) stubs(f *core.Function) {
	t := f.Result.T
	for _, p := range f.Params {
		r.add(Argument, synth.Cast(p, t))
	}
	r.add(Stub, empty(t))
	r.add(Stub, bareConstructors(t)...)
	if t.Kind == core.KindBool {
		r.add(Stub, core.True)
		r.add(Connective, core.Not(r.of))
	}
	r.offByOne()
}

func empty(t *core.Type) core.Term {
	if v, ok := core.Default(t); ok {
		return core.Literal(v, t)
	}
	return nil
}

// bareConstructors returns the values of t that have no field.
func bareConstructors(t *core.Type) (values []core.Term) {
	if t.Kind == core.KindData {
		for i, c := range t.Ctors() {
			if len(c.Fields) == 0 {
				values = append(values, core.Literal(&core.Node{Ctor: i}, t))
			}
		}
	}
	return values
}

func (r *rewrites) offByOne() {
	if t := r.of.Type(); t.Numeric() {
		one := core.Number(1, t)
		r.add(OffByOne, core.NewPrim(core.OpAdd, r.of, one), core.NewPrim(core.OpSub, r.of, one))
	}
}

// local adds the changes to the top of the term. scope holds the variables around it, innermost last.
func (r *rewrites) local(scope []*core.Var, library core.Library) {
	switch t := r.of.(type) {
	case *core.Lit:
		r.literal(t)
	case *core.Var:
		r.offByOne()
		r.variable(t, scope)
	case *core.Prim:
		r.primitive(t)
	case *core.Construct:
		r.add(Constant, bareConstructors(t.T)...)
		r.add(CaseGone, t.Args...)
		rebuilt := func(args []core.Term) core.Term { return &core.Construct{T: t.T, Ctor: t.Ctor, Args: args} }
		r.swapArguments(WrongName, t.Args, rebuilt)
	case *core.Field:
		r.offByOne()
		for i := range t.Of.Type().Fields(0) {
			r.add(WrongName, &core.Field{Of: t.Of, Index: i})
		}
	case *core.If:
		r.add(Branches, &core.If{Cond: t.Cond, Then: t.Else, Else: t.Then})
		r.add(CaseGone, t.Else, t.Then)
	case *core.Match:
		r.cases(t)
	case *core.Call:
		r.call(t, library)
	case *core.Apply:
		r.add(WrongCall, t.Args...)
	case *core.Quant:
		r.add(Connective, core.Not(t))
	case *core.Let, *core.Lambda:
	}
}

func (r *rewrites) literal(t *core.Lit) {
	switch v := t.Value.(type) {
	case core.Bool:
		r.add(Constant, core.Not(t))
	case core.Int:
		for _, n := range []core.Int{v.Plus(1), v.Plus(-1)} {
			if t.T.Kind == core.KindChar && core.ValidChar(n) || t.T.Numeric() && t.T.Values().Contains(n) {
				r.add(OffByOne, core.Literal(n, t.T))
			}
		}
		if t.T.Numeric() {
			r.add(Constant, core.Number(0, t.T))
		}
	case core.Float:
		r.float(v)
	case *core.Node:
		r.add(Constant, bareConstructors(t.T)...)
		if elem, ok := t.T.Sequence(); ok {
			r.sequence(t, elem)
			return
		}
		for i, field := range t.T.Fields(v.Ctor) {
			inner := rewrites{of: core.Literal(v.Fields[i], field)}
			inner.local(nil, nil)
			for _, change := range inner.all {
				if lit, ok := change.term.(*core.Lit); ok {
					changed := &core.Node{Ctor: v.Ctor, Fields: with(v.Fields, i, lit.Value)}
					r.add(change.operator, core.Literal(changed, t.T))
				}
			}
		}
	}
}

func (r *rewrites) float(f core.Float) {
	of := func(x float64) core.Term { return core.Literal(core.FloatOf(x), core.FloatType) }
	r.add(OffByOne, of(f.Float64()+1), of(f.Float64()-1))
	r.add(Constant, of(0))
}

func (r *rewrites) sequence(t *core.Lit, elem *core.Type) {
	of := func(elems ...core.Value) core.Term { return core.Literal(core.SequenceOf(t.T, elems), t.T) }
	if elems := core.Elements(t.T, t.Value); len(elems) > 0 {
		r.add(Constant, of(), of(elems[1:]...), of(elems[:len(elems)-1]...))
	} else if v, ok := core.Default(elem); ok {
		r.add(Constant, of(v))
	}
}

// with returns a copy of list in which item stands at i.
func with[T any](list []T, i int, item T) []T {
	list = slices.Clone(list)
	list[i] = item
	return list
}

const maxOtherVariables = 2

func (r *rewrites) variable(t *core.Var, scope []*core.Var) {
	seen, others := []string{t.Name, "_"}, 0
	for _, v := range slices.Backward(scope) {
		if v.T.Equal(t.T) && !slices.Contains(seen, v.Name) && others < maxOtherVariables {
			r.add(WrongName, v)
			others++
		}
		seen = append(seen, v.Name)
	}
}

func (r *rewrites) primitive(t *core.Prim) {
	as := func(op core.Op) core.Term { return core.NewPrim(op, t.Args...) }
	flipped := func(op core.Op) core.Term { return core.NewPrim(op, t.Args[1], t.Args[0]) }
	switch t.Op {
	case core.OpNot:
		r.add(Connective, t.Args[0])
	case core.OpAnd:
		r.add(Connective, as(core.OpOr), t.Args[0], t.Args[1])
	case core.OpOr:
		r.add(Connective, as(core.OpAnd), t.Args[0], t.Args[1])
	case core.OpImplies:
		r.add(Connective, as(core.OpAnd), flipped(core.OpImplies), as(core.OpEq), t.Args[1])
	case core.OpEq:
		r.add(Comparison, core.Not(t))
		if operand := t.Args[0].Type(); operand.Numeric() || operand.Kind == core.KindChar {
			r.add(Comparison, as(core.OpLe), flipped(core.OpLe))
		} else if operand.Kind == core.KindBool {
			r.add(Connective, as(core.OpImplies), flipped(core.OpImplies))
		}
	case core.OpLt:
		r.add(Boundary, as(core.OpLe))
		r.add(Comparison, flipped(core.OpLt), core.Not(as(core.OpEq)))
	case core.OpLe:
		r.add(Boundary, as(core.OpLt))
		r.add(Comparison, flipped(core.OpLe), as(core.OpEq))
	case core.OpAdd:
		r.add(Arithmetic, as(core.OpSub), as(core.OpMul), t.Args[0], t.Args[1])
	case core.OpSub:
		r.add(Arithmetic, as(core.OpAdd), flipped(core.OpSub), t.Args[0])
	case core.OpMul:
		r.add(Arithmetic, as(core.OpAdd), as(core.OpDiv), t.Args[0], t.Args[1])
	case core.OpDiv:
		r.add(Arithmetic, as(core.OpMul), as(core.OpMod), t.Args[0])
	case core.OpMod:
		r.add(Arithmetic, as(core.OpDiv), t.Args[0])
	case core.OpPow:
		r.add(Arithmetic, core.NewPrim(core.OpMul, t.Args[0], synth.Cast(t.Args[1], t.T)), t.Args[0])
	case core.OpNeg:
		r.add(Arithmetic, t.Args[0])
	case core.OpLength:
		r.offByOne()
	case core.OpMem:
		r.add(Comparison, core.Not(t))
	default: // conversions and reads: their operands are changed
	}
}

// cases removes each case of a match: what it matched falls to a case that
// binds nothing, or else gives an empty value.
func (r *rewrites) cases(t *core.Match) {
	for i, gone := range t.Cases {
		if _, constant := gone.Body.(*core.Lit); constant && t.Type().Finite() {
			continue // a change of the constant does the same
		}
		body := empty(t.Type())
		for _, other := range t.Cases {
			if !core.Mentions(other.Body, other.Vars...) && !core.Same(other.Body, gone.Body) {
				body = other.Body
			}
		}
		if body != nil {
			r.add(CaseGone, &core.Match{On: t.On, Cases: with(t.Cases, i, core.Case{Vars: gone.Vars, Body: body})})
		}
	}
}

// opposites are pairs of library functions that are easily taken for each other.
const opposites = `min/max min?/max? all/any and/or take/drop takeWhile/dropWhile
	head?/getLast? head!/getLast! headD/getLastD tail/dropLast sum/prod isSome/isNone
	toUpper/toLower isUpper/isLower startsWith/endsWith isPrefixOf/isSuffixOf gcd/lcm
	lt/le shiftLeft/shiftRight land/lor rotateLeft/rotateRight find?/findRev?
	add/sub mul/div floor/ceil floor/round isNaN/isInf`

// symmetric are the library functions whose two arguments can trade places unseen.
const symmetric = "min max gcd lcm land lor xor Perm isPerm add mul beq"

func (r *rewrites) call(t *core.Call, library core.Library) {
	dot := strings.LastIndexByte(t.Def.Name, '.') + 1
	prefix, name := t.Def.Name[:dot], t.Def.Name[dot:]
	for _, pair := range strings.Fields(opposites) {
		names := strings.Split(pair, "/")
		if i := slices.Index(names, name); i >= 0 && t.Def.Library {
			if other, ok := library.Call(prefix+names[1-i], t.Args...); ok {
				r.add(WrongCall, other)
			}
		}
	}
	r.add(WrongCall, t.Args...)
	if !t.Def.Library || !slices.Contains(strings.Fields(symmetric), name) {
		rebuilt := func(args []core.Term) core.Term { return &core.Call{Def: t.Def, Args: args} }
		r.swapArguments(WrongCall, t.Args, rebuilt)
	}
	if t.Type().Kind == core.KindBool {
		r.add(Connective, core.Not(t))
	}
}

func (r *rewrites) swapArguments(operator Operator, args []core.Term, rebuilt func([]core.Term) core.Term) {
	for i := 1; i < len(args); i++ {
		if args[i-1].Type().Equal(args[i].Type()) {
			r.add(operator, rebuilt(with(with(args, i, args[i-1]), i-1, args[i])))
		}
	}
}
