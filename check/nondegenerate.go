package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/eval"
)

func (p *pass) nondegenerate() []Result {
	var results []Result
	for _, of := range p.premises() {
		results = append(results, p.unforced(of))
	}
	return results
}

func (p *pass) unforced(of premises) Result {
	r, moot := p.moot(p.result(Nondegenerate, of.subject, of.pos))
	if moot {
		return r
	}
	if !slices.ContainsFunc(of.clauses, func(c core.Clause) bool { return !c.Typing }) {
		return r.with(core.Proved, core.ByEnumeration, "there is no condition that could force a value")
	}
	one := p.example(Nondegenerate, of)
	if one.Outcome == decide.None {
		return r.withheld("not judged: no input meets " + of.noun)
	} else if one.Outcome != decide.Found {
		return r.undecided(one, "input that meets "+of.noun)
	}
	proved := r.with(core.Proved, core.ByReplay, "%s force no value covertly", of.noun)
	stated := outright(core.And(core.All(of.clauses), of.conclusion))
	typing := slices.DeleteFunc(slices.Clone(of.clauses), func(c core.Clause) bool { return !c.Typing })
	var claims []core.Term
	for _, place := range places(of.vars) {
		v, err := eval.Run(place, one.Example)
		_, isVar := place.(*core.Var)
		if err != nil || stated.covers(place) || !isVar && len(core.Elements(place.Type(), v)) > 0 || !core.Mentions(core.All(of.clauses), core.FreeVars(place)...) {
			continue
		}
		fixed := core.Eq(place, core.Literal(v, place.Type()))
		differs := func(clauses []core.Clause, effort decide.Effort) decide.Answer {
			return p.meeting(Nondegenerate, of, clauses, core.Not(fixed), effort)
		}
		a, formula := differs(of.clauses, decide.Full), core.And(core.All(of.clauses), core.Not(fixed))
		claim := core.Exists(slices.Concat(of.vars, p.mentioned(formula)), formula)
		switch {
		case a.Outcome == decide.Found:
			claims = append(claims, claim)
		case a.Outcome != decide.None:
			proved = r.undecided(a, "input on which "+core.Format(core.Not(fixed)))
		case differs(typing, decide.Glance).Outcome != decide.None:
			forcing := clash(of.clauses, func(rest []core.Clause) bool { return differs(rest, decide.Glance).Outcome == decide.None })
			r = r.with(core.Refuted, a.Evidence, "%s force %s without saying so", of.noun, core.Format(fixed))
			r.Details, r.Claim = Quote(forcing...), claim
			r.Witness = &Witness{Input: one.Example.Only(core.FreeVars(place)), Clauses: Names(forcing), Site: fixed}
			r.Question = "was " + List(Names(forcing)) + " meant to leave only " + core.Format(fixed) + "?"
			if of.subject == "" && len(forcing) > 0 {
				r.Pos = forcing[0].Pos
			}
			return r
		}
	}
	if proved.Verdict == core.Proved && len(claims) > 0 {
		proved.Claim = core.And(claims...)
	}
	return proved
}

// places returns the variables that have values, and the collections in their fields.
func places(vars []*core.Var) []core.Term {
	var all []core.Term
	var inside func(t core.Term)
	inside = func(t core.Term) {
		if _, ok := t.Type().Sequence(); ok || t.Type().Kind != core.KindData || !t.Type().Data.Structure || t.Type().Recursive() {
			return
		}
		for i, field := range t.Type().Fields(0) {
			if _, ok := field.Sequence(); ok {
				all = append(all, &core.Field{Of: t, Index: i})
			}
			inside(&core.Field{Of: t, Index: i})
		}
	}
	for _, v := range vars {
		if !v.T.HasFunc() {
			all = append(all, v)
			inside(v)
		}
	}
	return all
}

// stated are the places whose value a formula gives in so many words.
type stated []core.Term

func outright(formula core.Term) stated {
	var s stated
	parts := spelt(formula)
	for range parts {
		for _, part := range parts {
			if place := s.fixedBy(part); place != nil && !s.covers(place) {
				s = append(s, place)
			}
		}
	}
	return s
}

// spelt returns the conjuncts of t, looking through the user's names for conditions.
func spelt(t core.Term) []core.Term {
	var parts []core.Term
	for _, part := range core.Conjuncts(t) {
		if inlined, ok := core.Inline(part); ok {
			parts = append(parts, spelt(inlined)...)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// covers reports whether place, what it lies in, or each of its fields is stated.
func (s stated) covers(place core.Term) bool {
	for t := place; t != nil; {
		if slices.ContainsFunc(s, func(u core.Term) bool { return core.Same(t, u) }) {
			return true
		}
		field, ok := t.(*core.Field)
		if t = nil; ok {
			t = field.Of
		}
	}
	t := place.Type()
	if t.Kind != core.KindData || len(t.Ctors()) != 1 || t.Recursive() || len(s) == 0 {
		return false
	}
	for i := range t.Fields(0) {
		if !s.covers(&core.Field{Of: place, Index: i}) {
			return false
		}
	}
	return true
}

// fixedBy returns the place that a condition such as n = 0, xs.isEmpty or flag fixes, or nil.
func (s stated) fixedBy(t core.Term) core.Term {
	if negated, ok := core.Operands(t, core.OpNot); ok && isPlace(negated[0]) {
		return negated[0]
	} else if ok {
		if sides, ok := core.Operands(negated[0], core.OpEq); ok && isPlace(sides[0]) && sides[0].Type().Kind == core.KindBool {
			return s.fixedBy(negated[0])
		}
	}
	if call, ok := t.(*core.Call); ok && len(call.Args) == 1 && isPlace(call.Args[0]) &&
		slices.Contains([]string{"List.isEmpty", "Array.isEmpty", "String.isEmpty", "Option.isNone"}, call.Def.Name) {
		return call.Args[0]
	}
	sides, _ := core.Operands(t, core.OpEq)
	for i, side := range sides {
		other := sides[1-i]
		if core.IsBool(other, true) {
			return s.fixedBy(side)
		}
		if cast, ok := core.Operands(side, core.OpToInt); ok {
			side = cast[0]
		}
		if list, ok := core.Operands(side, core.OpLength); ok && len(core.FreeVars(other)) == 0 {
			side = list[0]
		} else if call, ok := side.(*core.Call); ok && call.Def.Name == "String.length" && len(core.FreeVars(other)) == 0 {
			side = call.Args[0]
		}
		if isPlace(side) && !slices.ContainsFunc(core.FreeVars(other), func(v *core.Var) bool { return !s.covers(v) }) {
			return side
		}
	}
	if isPlace(t) {
		return t
	}
	return nil
}

func isPlace(t core.Term) bool {
	if field, ok := t.(*core.Field); ok {
		return isPlace(field.Of)
	}
	_, ok := t.(*core.Var)
	return ok
}
