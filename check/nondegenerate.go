package check

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) nondegenerate() []verdict.Draft {
	return lo.Map(p.premises(), func(of premises, _ int) verdict.Draft {
		return p.seeking(of.result(verdict.Nondegenerate)).unforced(of)
	})
}

func (p *pass) unforced(of premises) verdict.Draft {
	r, moot := p.under.Moot(of.result(verdict.Nondegenerate))
	if moot {
		return r
	}
	if !written(of.clauses) {
		return r.On(verdict.All(), "there is no condition that could force a value")
	}
	one := p.example(verdict.Nondegenerate, of)
	if one.Outcome() == verdict.None {
		return r.Withheld("not judged: no input meets " + of.noun)
	} else if one.Outcome() != verdict.Found {
		return r.Absent(verdict.Not(one, "input that meets "+of.noun), "")
	}
	j := degeneracy{pass: p, of: of, blank: r, met: one,
		stated: outright(core.And(core.All(of.clauses), of.conclusion))}
	all := r.On(verdict.Not(one, ""), "%s force no value covertly", of.noun)
	var claims []core.Term
	for _, v := range of.vars {
		if !core.Mentions(core.All(of.clauses), v) {
			continue
		}
		inside, whole := places(v)
		if !whole {
			all = r.Unknown("%s has too many parts to look at each", v.Name)
		}
		for _, place := range inside {
			switch each := j.judge(v, place); {
			case each.Verdict() == verdict.Refuted, each.Failed():
				return each
			case each.Verdict() == verdict.Unknown:
				all = each
			case each.Claim != nil:
				claims = append(claims, each.Claim)
			}
		}
	}
	if all.Verdict() == verdict.Proved && len(claims) > 0 {
		all.Claim = core.And(claims...)
	}
	return all
}

// A degeneracy is the question whether some premises force a value.
type degeneracy struct {
	*pass
	of     premises
	blank  verdict.Draft
	met    verdict.Evidence // the search that found values which meet them
	stated stated
}

// also looks for values that meet clauses and a condition.
func (j degeneracy) also(clauses []core.Clause, condition core.Term, effort decide.Effort) verdict.Evidence {
	return j.meeting(verdict.Nondegenerate, j.of, clauses, condition, effort)
}

// byType reports whether the types alone rule a condition out.
func (j degeneracy) byType(condition core.Term) bool {
	return j.also(typing(j.of.clauses), condition, decide.Glance).Outcome() == verdict.None
}

func (j degeneracy) free() verdict.Draft { return j.blank.On(verdict.Not(j.met, ""), "") }

// judge is proved if a place of v is not forced, or is forced in so many words.
func (j degeneracy) judge(v *core.Var, at place) verdict.Draft {
	if at.within != nil {
		return j.judgeInner(v, at)
	}
	if j.stated.covers(at.term) {
		return j.free()
	}
	t := at.term.Type()
	value, err := eval.Run(at.term, j.met.Example())
	if err != nil {
		return j.blank.Unknown("%s was not judged: %v", core.Format(at.term), err)
	}
	if at.term != core.Term(v) && len(core.Elements(t, value)) > 0 {
		return j.free()
	}
	if at.term == core.Term(v) && t.HasFunc() {
		return j.judgeFunctions(v, core.Literal(value, t))
	}
	return j.judgeValue(v, core.Eq(at.term, core.Literal(value, t)))
}

// judgeValue asks whether the premises force the equation fixed, which is about v.
func (j degeneracy) judgeValue(v *core.Var, fixed core.Term) verdict.Draft {
	a, formula := j.also(j.of.clauses, core.Not(fixed), j.of.effort), core.And(core.All(j.of.clauses), core.Not(fixed))
	r := j.free()
	switch {
	case a.Outcome() == verdict.Found && core.Contains(fixed, equatesQuotients):
		const format = "%s may force %s to one value: two representatives may stand for the same"
		return j.blank.Unknown(format, j.of.noun, v.Name)
	case a.Outcome() == verdict.Found:
	case a.Outcome() != verdict.None:
		return j.blank.Absent(verdict.Not(a, "input on which "+core.Format(core.Not(fixed))), "")
	case j.byType(core.Not(fixed)):
		return r
	default:
		forcing := clash(j.of.clauses, func(rest []core.Clause) bool {
			return j.also(rest, core.Not(fixed), decide.Glance).Outcome() == verdict.None
		})
		r = r.On(verdict.Not(a, ""), "%s force %s without saying so", j.of.noun, core.Format(fixed))
		r.Details = words.Quote(forcing...)
		input := j.met.Example().Only([]*core.Var{v})
		r.Witness = &verdict.Witness{Input: input, Clauses: words.Names(forcing), Site: fixed}
		r.Question = "was " + words.List(words.Names(forcing)) + " meant to leave only " + core.Format(fixed) + "?"
		if j.of.subject == "" && len(forcing) > 0 {
			r.Pos = forcing[0].Pos
		}
	}
	r.Claim = core.Exists(slices.Concat(j.of.vars, j.mentioned(formula)), formula)
	return r
}

func equatesQuotients(p *core.Prim) bool { return p.Op == core.OpEq && p.Args[0].Type().HasQuotient() }

// judgeFunctions looks for a second value of v, which is or holds a function.
func (j degeneracy) judgeFunctions(v *core.Var, first core.Term) verdict.Draft {
	a := j.also(j.of.clauses, differs(v, first), j.of.effort)
	switch {
	case a.Outcome() == verdict.Found:
		return j.free()
	case a.Failed():
		return j.blank.Absent(a, "")
	}
	return j.blank.Unknown("%s may force %s to one value: no second one was found", j.of.noun, v.Name)
}

// judgeInner looks for a collection with an item at a place that need not be there at all, such as in a some.
func (j degeneracy) judgeInner(v *core.Var, at place) verdict.Draft {
	length := core.NewPrim(core.OpLength, core.ListIn(at.term))
	filled := at.some(core.NewPrim(core.OpLt, core.Number(0, core.NatType), length))
	if j.stated.covers(v) {
		return j.free()
	}
	a := j.also(j.of.clauses, filled, j.of.effort)
	switch {
	case a.Failed():
		return j.blank.Absent(a, "")
	case a.Outcome() == verdict.Found, j.byType(filled),
		j.also(j.of.clauses, at.some(core.True), decide.Glance).Outcome() == verdict.None:
		return j.free()
	}
	return j.blank.Unknown("%s may force each %s at one place inside %s to be empty: no input was found on which %s",
		j.of.noun, at.term.Type(), v.Name, core.Format(filled))
}

// stated are the places whose value a formula gives in so many words.
type stated []core.Term

func outright(formula core.Term) stated {
	var s stated
	parts := spelt(formula)
	for known := -1; known < len(s); {
		known = len(s)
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
		} else if let, ok := part.(*core.Let); ok {
			parts = append(parts, spelt(let.Body)...)
		} else {
			parts = append(parts, part)
		}
	}
	return parts
}

// covers reports whether place, what it lies in, or each of its fields is stated.
func (s stated) covers(place core.Term) bool {
	for t := place; ; {
		if slices.ContainsFunc(s, func(u core.Term) bool { return core.Same(t, u) }) {
			return true
		}
		field, ok := t.(*core.Field)
		if !ok {
			break
		}
		t = field.Of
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
	if fn := definedBy(t); fn != nil {
		return fn
	}
	if negated, ok := core.Operands(t, core.OpNot); ok && isPlace(negated[0]) {
		return negated[0]
	} else if ok {
		sides, ok := core.Operands(negated[0], core.OpEq)
		if ok && isPlace(sides[0]) && sides[0].Type().Kind == core.KindBool {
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
		closed := len(core.FreeVars(other)) == 0
		if list, ok := core.Operands(side, core.OpLength); ok && closed {
			side = list[0]
		} else if call, ok := side.(*core.Call); ok && call.Def.Name == "String.length" && closed {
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

// definedBy returns the function that a condition ∀ x, g x = value spells out, or nil.
func definedBy(t core.Term) core.Term {
	var bound []*core.Var
	for q, ok := t.(*core.Quant); ok && !q.Exists; q, ok = t.(*core.Quant) {
		bound, t = append(bound, q.Var), q.Body
	}
	sides, _ := core.Operands(t, core.OpEq)
	for _, side := range sides {
		if app, ok := side.(*core.Apply); ok && isPlace(app.Fn) && slices.Equal(app.Args, core.Terms(bound)) {
			return app.Fn
		}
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
