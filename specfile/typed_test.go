package specfile

import (
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
)

// wellTyped checks, without the elaborator, what every later package assumes of a term.
func wellTyped(tb testing.TB, term core.Term, free ...*core.Var) {
	tb.Helper()
	for _, v := range core.FreeVars(term) {
		if !slices.Contains(free, v) {
			tb.Fatalf("%s is free in %s", v.Name, core.Format(term))
		}
	}
	core.Walk(term, func(t core.Term) bool {
		if strings.Contains(t.Type().String(), "?") && !strings.Contains(core.Format(term), "?") || !fits(t) {
			tb.Fatalf("ill-typed: %s : %s", core.Format(t), t.Type())
		}
		return true
	})
}

func fits(t core.Term) bool {
	given := func(args []core.Term, want ...*core.Type) bool { return core.EqualTypes(core.TypesOf(args), want) }
	switch t := t.(type) {
	case *core.Var, *core.Lit, *core.Field:
	case *core.Lambda:
		return len(t.Params) > 0
	case *core.Prim:
		return primFits(t)
	case *core.Construct:
		return given(t.Args, t.T.Fields(t.Ctor)...)
	case *core.Match:
		for i, c := range t.Cases {
			if !given(core.Terms(c.Vars), t.On.Type().Fields(i)...) || !c.Body.Type().Equal(t.Type()) {
				return false
			}
		}
		return len(t.Cases) == len(t.On.Type().Ctors())
	case *core.If:
		return given([]core.Term{t.Cond, t.Else}, core.BoolType, t.Then.Type())
	case *core.Let:
		return t.Var.T.Equal(t.Value.Type())
	case *core.Apply:
		return given(t.Args, t.Fn.Type().Params()...)
	case *core.Call:
		return given(t.Args, core.TypesOf(t.Def.Params)...)
	case *core.Quant:
		return t.Body.Type().Equal(core.BoolType)
	}
	return true
}

func primFits(p *core.Prim) bool {
	if p.Op == core.OpDefault {
		return true
	}
	a, b := p.Args[0].Type(), p.Args[len(p.Args)-1].Type()
	number := a.Numeric() || a.Kind == core.KindParam
	ok := false
	switch p.Op {
	case core.OpNot, core.OpAnd, core.OpOr, core.OpImplies:
		ok = a.Kind == core.KindBool && a.Equal(b)
	case core.OpEq:
		ok = a.Equal(b)
	case core.OpLt, core.OpLe:
		ok = a.Equal(b) && (number || a.Kind == core.KindChar)
	case core.OpAdd, core.OpSub, core.OpMul, core.OpDiv, core.OpMod:
		ok = a.Equal(b) && number
	case core.OpPow:
		ok = number && b.Kind == core.KindNat
	case core.OpNeg:
		ok = a.Kind == core.KindInt
	case core.OpToInt, core.OpToChar:
		ok = a.Kind == core.KindNat
	case core.OpToNat:
		ok = a.Kind == core.KindInt || a.Kind == core.KindChar
	case core.OpLength:
		ok = a.Is(core.ListData)
	case core.OpIndex, core.OpNth:
		ok = a.Is(core.ListData) && b.Kind == core.KindNat
	case core.OpMem:
		ok = b.Equal(core.ListOf(a))
	case core.OpDefault, core.OpLayout, core.OpOccurs: // the last two come only from Lean files
	}
	return ok && p.T.Equal(core.NewPrim(p.Op, p.Args...).T)
}

func defWellTyped(tb testing.TB, d *core.Def) {
	tb.Helper()
	if d.Float != 0 {
		return
	}
	if wellTyped(tb, d.Body(), d.Params...); !d.Body().Type().Equal(d.Result) {
		tb.Fatalf("%s gives %s, and claims %s", d.Name, d.Body().Type(), d.Result)
	}
	for _, m := range d.Code().Measure {
		wellTyped(tb, m, d.Params...)
	}
	if _, structural := d.Structural(); d.Recursive() && !structural && d.Code().Measure == nil {
		tb.Fatalf("%s is recursive, with nothing to show that it terminates", d.Name)
	}
}

func specWellTyped(tb testing.TB, spec *core.Spec) {
	tb.Helper()
	for _, d := range spec.Defs {
		defWellTyped(tb, d)
	}
	for _, c := range slices.Concat(spec.Closed(), spec.Expect, spec.Tests) {
		wellTyped(tb, c.Term, spec.Unknowns()...)
	}
	for _, c := range spec.Requires() {
		wellTyped(tb, c.Term, spec.Only().Params...)
	}
	for _, impl := range spec.Implementations {
		for _, body := range spec.Lambdas(impl.Bodies) {
			wellTyped(tb, body)
		}
	}
}

func TestLibraryIsWellTyped(t *testing.T) {
	for _, d := range Library() {
		for _, each := range append([]*core.Def{d}, d.Facts...) {
			defWellTyped(t, each)
		}
	}
}
