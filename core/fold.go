package core

import "slices"

// Instance returns the terms that make pattern into t when they are put for holes. A hole that
// the pattern does not use stays as it is.
func Instance(pattern Term, holes []*Var, t Term) (args []Term, ok bool) {
	args = Terms(holes)
	var align func(pattern, t Term)
	align = func(pattern, t Term) {
		if v, isVar := pattern.(*Var); isVar {
			if i := slices.Index(holes, v); i >= 0 && v.T.Equal(t.Type()) {
				args[i] = t
			}
			return
		}
		if !sameHead(pattern, t) {
			return
		}
		ours, theirs := Subterms(pattern), Subterms(t)
		for i := range min(len(ours), len(theirs)) {
			align(ours[i], theirs[i])
		}
	}
	align(pattern, t)
	return args, Same(Replace(pattern, holes, args), t)
}

// Subterms returns the direct subterms of t, left to right.
func Subterms(t Term) (all []Term) {
	Children(t, func(child Term, _ []*Var) { all = append(all, child) })
	return all
}

// Fold returns t with the user's predicates back in the places where a reader wrote them out. It means the same.
func (s *Spec) Fold(t Term) Term {
	return MapDown(t, func(t Term) Term {
		if t.Type().Kind != KindBool {
			return nil
		}
		for _, use := range s.WrittenOut {
			if call := foldedAs(use, t); call != nil {
				return call
			}
		}
		if _, joined := Operands(t, OpAnd); joined {
			return s.foldFront(Conjuncts(t))
		}
		return nil
	})
}

// foldFront folds a predicate that is the first few of some conjuncts. It returns nil if there is none.
func (s *Spec) foldFront(conjuncts []Term) Term {
	for _, use := range s.WrittenOut {
		n := len(Conjuncts(use.Def.Body()))
		if n < 2 || n >= len(conjuncts) {
			continue
		}
		if call := foldedAs(use, And(conjuncts[:n]...)); call != nil {
			return And(call, s.Fold(And(conjuncts[n:]...)))
		}
	}
	return nil
}

// foldedAs returns t as a call of the predicate that use calls, or nil. A plain test such as 0 < n
// may be there for its own sake, so it is folded only at the arguments that the user gave.
func foldedAs(use *Call, t Term) Term {
	body := use.Def.Body()
	args, ok := Instance(body, use.Def.Params, t)
	if !ok || !Over(&Call{Def: use.Def, Args: args}, FreeVars(t)...) {
		return nil
	}
	isFormula := func(part Term) bool { return part.Type().Kind == KindBool && !like[*Var](part, nil) }
	readsAlike := func(a, b Term) bool { return Format(a) == Format(b) }
	if !slices.ContainsFunc(Subterms(body), isFormula) && !slices.EqualFunc(args, use.Args, readsAlike) {
		return nil
	}
	return &Call{Def: use.Def, Args: args}
}
