package site

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// Fold returns a term with the value of t, in which what has no free variable is computed as far
// as the machine's fuel goes. A solver then need not unfold a definition on known arguments.
func Fold(t core.Term, m *eval.Machine) core.Term {
	t = core.Map(t, func(child core.Term) core.Term { return Fold(child, m) })
	if expanded := expand(t); expanded != nil {
		return Fold(expanded, m)
	}
	t = simplify(t)
	// The value of a map does not keep its layout.
	if atomic(t) || t.Type().HasFunc() || t.Type().Has((*core.Type).IsMap) || !core.Over(t) {
		return t
	}
	if v, err := m.Run(t, nil); err == nil && core.Parts(v, core.MaxParts) < core.MaxParts {
		return core.Literal(v, t.Type())
	}
	return t
}

func atomic(t core.Term) bool {
	_, isVar := t.(*core.Var)
	_, isLit := t.(*core.Lit)
	_, isLambda := t.(*core.Lambda)
	return isVar || isLit || isLambda
}

// expand puts known values in the place of the variables that t binds, or returns nil.
func expand(t core.Term) core.Term {
	named := func(_ *core.Var, arg core.Term) bool { return !atomic(arg) }
	if let, ok := t.(*core.Let); ok && atomic(let.Value) {
		return let.Inlined()
	}
	if app, ok := t.(*core.Apply); ok {
		if fn, ok := app.Fn.(*core.Lambda); ok {
			return core.Expand(fn.Params, fn.Body, app.Args, named)
		}
	}
	if split, ok := t.(*core.Match); ok {
		if made, ok := core.Opened(split.On).(*core.Construct); ok {
			return core.Expand(split.Cases[made.Ctor].Vars, split.Cases[made.Ctor].Body, made.Args, named)
		}
	}
	return nil
}

// simplify settles a condition at the top of t.
func simplify(t core.Term) core.Term {
	if fork, ok := t.(*core.If); ok && core.IsBool(fork.Cond, true) {
		return fork.Then
	} else if ok && core.IsBool(fork.Cond, false) {
		return fork.Else
	}
	if args, ok := core.Operands(t, core.OpAnd); ok {
		if core.IsBool(args[1], false) {
			return core.False
		}
		return core.And(args...)
	}
	if args, ok := core.Operands(t, core.OpOr); ok {
		return core.Or(args...)
	}
	if args, ok := core.Operands(t, core.OpImplies); ok {
		if core.IsBool(args[0], false) {
			return core.True
		}
		return core.Implies(args[0], args[1])
	}
	if args, ok := core.Operands(t, core.OpEq); ok && core.Same(args[0], args[1]) {
		return core.True
	}
	return projected(t)
}
