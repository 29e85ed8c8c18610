package suggest

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A change is a way in which a function gives a state back: where guards hold, before has become after.
type change struct {
	before *core.Var
	after  core.Term
	vars   []*core.Var
	guards []core.Term
}

// changesOf pairs each parameter that can be a state with each part of the result that has its type.
func changesOf(f *core.Function) (all []change) {
	outcome, whole := change{}, f.Call()
	if t := f.Result.T; t.Is(core.OptionData) || t.Is(core.ExceptData) {
		const success = 1 // some, and ok
		after := &core.Var{Name: "after", T: t.Fields(success)[0]}
		made := &core.Construct{T: t, Ctor: success, Args: []core.Term{after}}
		outcome, whole = change{vars: []*core.Var{after}, guards: []core.Term{core.Eq(f.Call(), made)}}, after
	}
	for _, v := range f.Params {
		for _, out := range parts("", whole) {
			if out.Type().Equal(v.T) && (v.T.Kind == core.KindData || v.T.Kind == core.KindFunc || isState(f, v)) {
				outcome.before, outcome.after = v, out.Term
				all = append(all, outcome)
			}
		}
	}
	return all
}

// isState reports whether a parameter of an abstract type is one that f does not merely choose among.
func isState(f *core.Function, v *core.Var) bool {
	return v.T.Kind == core.KindParam && lo.CountBy(core.TypesOf(f.Params), v.T.Equal) == 1
}

// A look reads a plain value off a state, at some keys: s.balance who, get s k, xs[i]?, or s.length with none.
type look struct {
	state core.Term
	keys  []core.Term
	// reader is the look as a function of the state and the keys.
	reader *core.Lambda
}

// looksIn returns the looks in t at states of that type.
func looksIn(spec *core.Spec, t core.Term, state *core.Type) (all []look) {
	core.Walk(t, func(t core.Term) bool {
		if l, ok := lookAt(spec, t, state); ok {
			all = append(all, l)
		}
		return true
	})
	return all
}

func lookAt(spec *core.Spec, t core.Term, state *core.Type) (l look, ok bool) {
	if p, isPrim := t.(*core.Prim); isPrim && (p.Op == core.OpIndex || p.Op == core.OpNth) {
		// Other indices may be out of range.
		of := core.Unwrapped(p.Args[0], core.ArrayData)
		t, ok = spec.Library.Call(of.Type().Data.Name+".getElem?", of, p.Args[1])
	} else {
		_, isCall := t.(*core.Call)
		_, isApply := t.(*core.Apply)
		ok = isCall || isApply || isPrim && (p.Op == core.OpMem || p.Op == core.OpLength)
	}
	if !ok || t.Type().Involves(state.Equal) {
		return look{}, false
	}
	hole := &core.Var{Name: "state", T: state}
	params, states := []*core.Var{hole}, 0
	body := core.Map(t, func(operand core.Term) core.Term {
		if root := rootOf(operand, state); root != nil {
			l.state, states = root, states+1
			return replaced(operand, root, hole)
		}
		if core.Over(operand, spec.Unknowns()...) {
			return operand
		}
		key := &core.Var{Name: "other", T: operand.Type()}
		l.keys, params = append(l.keys, operand), append(params, key)
		return key
	})
	l.reader = &core.Lambda{Params: params, Body: body}
	return l, states == 1
}

// rootOf returns the state that t is, or is a field of; or nil.
func rootOf(t core.Term, state *core.Type) core.Term {
	if t.Type().Equal(state) {
		return t
	}
	if field, ok := t.(*core.Field); ok {
		return rootOf(field.Of, state)
	}
	return nil
}

// frames returns the clauses that say what f leaves as it was: the other keys, and all that no statement speaks of.
func frames(spec *core.Spec, f *core.Function, said []statement) (drafts []draft) {
	general := onParams(f, said)
	formulas := func(all []statement) core.Term {
		return core.And(lo.Map(all, func(s statement, _ int) core.Term { return s.formula() })...)
	}
	isAfter := func(state core.Term) bool { return !core.Over(state, f.Params...) }
	for _, c := range changesOf(f) {
		add := func(name string, others []*core.Var, guards []core.Term, body core.Term) {
			s := over(f, slices.Concat(c.vars, others), slices.Concat(c.guards, guards), body)
			for _, other := range others {
				s.typing = append(s.typing, typingLike(f, other)...)
			}
			d := draft{Frame, name, f, []statement{s}}
			if hypotheses := shared(f, general); len(hypotheses) > 0 {
				s.Guards = slices.Concat(hypotheses, s.Guards)
				d.versions = append(d.versions, s)
			}
			drafts = append(drafts, d)
		}
		afterwards := lo.Filter(looksIn(spec, formulas(general), c.before.T), func(l look, _ int) bool {
			return isAfter(l.state)
		})
		var readers []core.Term
		for _, l := range looksIn(spec, formulas(said), c.before.T) {
			readers = core.AppendNew(readers, l.reader)
		}
		for _, t := range readers {
			reader := t.(*core.Lambda)
			others := core.Fresh(reader.Params[1:])
			uses := lo.Filter(afterwards, func(l look, _ int) bool { return core.Same(l.reader, reader) })
			at := func(state core.Term) core.Term {
				return core.App(reader, append([]core.Term{state}, core.Terms(others)...)...)
			}
			if guards, ok := elsewhere(f, uses, others); ok {
				add("frame", others, guards, core.Eq(at(c.after), at(c.before)))
			}
		}
		for _, field := range untouched(c.before, formulas(general), isAfter) {
			add("keeps_"+field.name, nil, nil, core.Eq(core.Subst(field.Term, with{c.before: c.after}), field.Term))
		}
	}
	return drafts
}

// elsewhere returns the conditions that keep others apart from the keys of each look.
// It reports false if the looks leave no key out, since they have none or range over all.
func elsewhere(f *core.Function, uses []look, others []*core.Var) (guards []core.Term, ok bool) {
	for _, l := range uses {
		var differences []core.Term
		for i, key := range l.keys {
			if core.Over(key, f.Params...) {
				differences = append(differences, core.Not(core.Eq(others[i], key)))
			}
		}
		if differences == nil {
			return nil, false
		}
		guards = core.AppendNew(guards, core.Or(differences...))
	}
	return guards, true
}

// typingLike returns what its type says of v, if that is the type of a parameter.
func typingLike(f *core.Function, v *core.Var) (conditions []core.Term) {
	typing, _ := splitTyping(f.Requires)
	alike := lo.Filter(f.Params, func(p *core.Var, _ int) bool { return p.T.Equal(v.T) })
	for _, t := range typing {
		if len(alike) == 1 && core.Over(t, alike[0]) {
			conditions = append(conditions, core.Subst(t, with{alike[0]: v}))
		}
	}
	return conditions
}

// untouched returns the outermost fields of a state that the formula reads off no state after the call.
func untouched(state *core.Var, formula core.Term, isAfter func(core.Term) bool) (fields []part) {
	var read []core.Term
	core.Walk(formula, func(t core.Term) bool {
		if root := rootOf(t, state.T); root != nil && isAfter(root) {
			read = append(read, replaced(t, root, state))
		}
		return true
	})
	for _, p := range parts("", state)[1:] {
		of := p.Term.(*core.Field).Of
		isInside := of == core.Term(state) || has(read, of)
		if isInside && !has(read, p.Term) {
			fields = append(fields, p)
		}
	}
	return fields
}
