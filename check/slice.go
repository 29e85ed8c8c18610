package check

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A proof from some clauses is a proof. So a function is shown to be determined from a slice of the spec: a
// definition if there is one, the easy clauses about one input, and only then harder ones. Once it is, any
// two solutions share it, and the clauses that tie another function to it speak of that other one alone.

// A pin is the proof that all solutions agree on a function.
type pin struct {
	verdict.Evidence
	from    []*part   // all that the proof used, the pins under it included
	meaning core.Term // what every solution has for the function, if that is known
}

// knowledge is what the questions about the functions of one spec have found so far.
// It is not safe for concurrent use.
type knowledge struct {
	pins     map[*core.Var]*pin
	findings []*finding
	studies  map[*core.Var]*study // by the first function that they compare
	// tried counts the functions that were shared when the easy slices of each were last tried.
	tried map[*core.Var]int
}

func newKnowledge() *knowledge {
	return &knowledge{pins: map[*core.Var]*pin{}, studies: map[*core.Var]*study{}, tried: map[*core.Var]int{}}
}

// shared reports whether any two solutions that are compared have the very same function for v.
func (q comparison) shared(v *core.Var) bool {
	f := q.Function(v.Name)
	return f.Auxiliary || q.known.pins[v] != nil && len(f.Requires) == 0 && f.UpTo == nil
}

// own returns the parts that mention t's function, and no other but those that pass a test.
func (t *target) own(may func(*core.Var) bool) []*part {
	return lo.Filter(t.parts(), func(s *part, _ int) bool {
		return slices.Contains(s.names, t.f.Var) &&
			lo.EveryBy(s.names, func(v *core.Var) bool { return v == t.f.Var || may(v) })
	})
}

// helpers returns the functions with a pin that the parts about t mention.
func (q comparison) helpers(t *target) []*core.Var {
	all := lo.FlatMap(t.own(func(*core.Var) bool { return true }), func(s *part, _ int) []*core.Var { return s.names })
	return lo.Filter(lo.Uniq(all), func(v *core.Var, _ int) bool { return v != t.f.Var && q.known.pins[v] != nil })
}

// meant returns t with each function whose meaning is known replaced by that.
func (q comparison) meant(t core.Term) core.Term {
	with := map[*core.Var]core.Term{}
	for _, v := range q.mentioned(t) {
		if known := q.known.pins[v]; known != nil && known.meaning != nil && q.shared(v) {
			with[v] = known.meaning
		}
	}
	if len(with) == 0 {
		return t
	}
	return q.folded(core.Subst(t, with))
}

// background returns the parts that say what the pinned and the auxiliary functions among vars are.
func (q comparison) background(vars []*core.Var) (parts []*part) {
	for _, v := range vars {
		if known := q.known.pins[v]; known != nil && known.meaning == nil {
			parts = append(parts, known.from...)
		} else if q.Function(v.Name).Auxiliary {
			parts = append(parts, q.targetOf(q.Function(v.Name)).own(q.shared)...)
		}
	}
	return lo.Uniq(parts)
}

// pinned records that a search, which used some parts and the pins of the functions in them, found no two solutions
// that differ in t. It returns the evidence of all that.
func (q comparison) pinned(t *target, search verdict.Evidence, from []*part, meaning core.Term) verdict.Evidence {
	made := &pin{Evidence: search, from: from, meaning: meaning}
	for _, v := range q.mentioned(termOf(from)) {
		if under := q.known.pins[v]; under != nil {
			made.Evidence, made.from = verdict.All(made.Evidence, under.Evidence), lo.Union(made.from, under.from)
		}
	}
	// What is shown of the observers alone does not hold of the function.
	if t.f == q.Functions[t.index] && q.known.pins[t.f.Var] == nil {
		q.known.pins[t.f.Var] = made
	}
	return made.Evidence
}

// A demand is a condition on the parameters and the result, with the part of the spec that it restates.
type demand struct {
	term core.Term
	from *part
}

// demandsOn returns what the spec asks of t's result on one input, given the functions that solutions share.
func (q comparison) demandsOn(t *target) (all []demand) {
	for _, s := range t.own(q.shared) {
		if condition, ok := s.atOneInput(t.f, q.Library); ok {
			all = append(all, demand{q.meant(condition), s})
		}
	}
	return all
}

func (t *target) gapOf(demands []demand) gap {
	return t.gapIn(core.And(lo.Map(demands, func(d demand, _ int) core.Term { return d.term })...))
}

func partsOf(demands []demand) []*part {
	return lo.Map(demands, func(d demand, _ int) *part { return d.from })
}

// pinEasily tries the easy slices of every function, for as long as one more is pinned by them.
func (q comparison) pinEasily() {
	for progress := true; progress && q.ctx.Err() == nil; {
		progress = false
		for _, t := range q.targets {
			helpers := len(q.helpers(t)) + 1
			if t.f.Auxiliary || q.known.pins[t.f.Var] != nil || q.known.tried[t.f.Var] == helpers {
				continue
			}
			q.known.tried[t.f.Var] = helpers
			progress = q.easily(t).Outcome() == verdict.None || progress
		}
	}
}

// easily looks for a proof from a definition, or from the demands that need no reasoning about recursion.
func (q comparison) easily(t *target) verdict.Evidence {
	demands := q.demandsOn(t)
	for _, d := range demands {
		if value := definition(t.f, d.term); value != nil {
			if a := t.gapOf([]demand{d}).closedBlindly(); a.Outcome() == verdict.None {
				return q.pinned(t, a, []*part{d.from}, core.Fun(t.f.Params, value))
			}
		}
	}
	easy, _ := t.easyAndHard(demands)
	g := t.gapOf(easy)
	if len(easy) == 0 || g.probe(g.vars(), g.formula) != nil {
		return verdict.Evidence{}
	}
	a := g.closedBlindly()
	if !a.Settled() && hard(g.allowed()) {
		a = g.closed(g.vars(), g.formula)
	}
	if a.Outcome() == verdict.None {
		return q.pinned(t, a, partsOf(easy), nil)
	}
	return a
}

// definition returns the value of which a demand says that it is the result, or nil.
func definition(f *core.Function, demand core.Term) core.Term {
	sides, _ := core.Operands(demand, core.OpEq)
	for i, side := range sides {
		if inner, ok := core.Operands(side, core.OpEq); ok && core.IsBool(inner[1], true) {
			side = inner[0]
		}
		if side == core.Term(f.Result) && !core.Mentions(sides[1-i], f.Result) {
			return sides[1-i]
		}
	}
	return nil
}

// easyAndHard parts the demands that are hard only in what does not depend on the result from the others.
func (t *target) easyAndHard(demands []demand) (easy, others []demand) {
	return lo.FilterReject(demands, func(d demand, _ int) bool {
		hidden, _ := t.blind(d.term)
		return !hard(hidden)
	})
}

// blind replaces each hard value in a condition that does not depend on the result by a variable, and returns those.
func (t *target) blind(condition core.Term) (core.Term, []*core.Var) {
	fixed := slices.Concat(t.f.Params, t.Unknowns())
	var hidden []core.Term
	var names []*core.Var
	condition = core.MapDown(core.Subst(condition, nil), func(sub core.Term) core.Term {
		_, isPrim := sub.(*core.Prim)
		_, isIf := sub.(*core.If)
		_, isMade := sub.(*core.Construct)
		if isPrim || isIf || isMade || sub.Type().Kind == core.KindFunc || !core.Over(sub, fixed...) || !hard(sub) {
			return nil
		}
		at := slices.IndexFunc(hidden, func(old core.Term) bool { return core.Same(old, sub) })
		if at < 0 {
			at, hidden, names = len(hidden), append(hidden, sub), append(names, &core.Var{Name: "known", T: sub.Type()})
		}
		return names[at]
	})
	return condition, names
}

func (g gap) closed(vars []*core.Var, formula core.Term) verdict.Evidence {
	return g.proof(verdict.Determined+"-slice", "an input with two results that some of the clauses allow",
		vars, formula, decide.Glance)
}

func (g gap) closedBlindly() verdict.Evidence {
	hidden, names := g.blind(g.allowed())
	formula := core.And(g.pre, g.twice(hidden))
	return g.closed(slices.Concat(g.mentioned(formula), names, g.f.Params, []*core.Var{g.a, g.b}), formula)
}

// closedByShape looks for a proof that knows nothing of the recursive definitions.
func (p *pass) closedByShape(vars []*core.Var, formula core.Term, effort decide.Effort) (a verdict.Evidence) {
	for _, sparing := range []bool{false, true} {
		hidden, symbols := decide.Uninterpreted(formula, sparing)
		if len(symbols) > 0 && !a.Settled() {
			const meaning = "two results that the clauses allow, whatever their definitions mean"
			a = p.proof(verdict.Determined+"-shape", meaning, slices.Concat(symbols, vars), hidden, effort)
		}
	}
	return a
}

// byShape looks for a proof from all that is demanded of one result, with the hard parts hidden.
func (q comparison) byShape(t *target) verdict.Evidence {
	demands := q.demandsOn(t)
	g := t.gapOf(demands)
	if len(demands) == 0 || g.probe(g.vars(), g.formula) != nil {
		return verdict.Evidence{}
	}
	a := q.closedByShape(g.vars(), g.formula, decide.Glance)
	if a.Outcome() == verdict.None {
		return q.pinned(t, a, partsOf(demands), nil)
	}
	return a
}

const maxHardSlices = 6

// withOneHard looks for a proof from the easy demands and one other.
func (q comparison) withOneHard(t *target) verdict.Evidence {
	easy, others := t.easyAndHard(q.demandsOn(t))
	if len(others) < 2 {
		return verdict.Evidence{}
	}
	for _, d := range others[:min(len(others), maxHardSlices)] {
		slice := append(slices.Clone(easy), d)
		g := t.gapOf(slice)
		if g.probe(g.vars(), g.formula) != nil {
			continue
		}
		if a := g.closed(g.vars(), g.formula); a.Outcome() == verdict.None {
			return q.pinned(t, a, partsOf(slice), nil)
		}
	}
	return verdict.Evidence{}
}

// bySlices looks for a proof from parts that may relate several inputs: those that tests
// found to be needed, those about t alone, and all that mention it. reference is a likely solution, or nil.
func (q comparison) bySlices(t *target, needed []*part, reference []core.Term) verdict.Evidence {
	own := t.own(func(v *core.Var) bool { return q.shared(v) || q.known.pins[v] != nil })
	light := lo.Filter(own, func(s *part, _ int) bool { return !hard(core.And(core.And(s.Guards...), s.Body)) })
	var tried [][]*part
	for _, slice := range [][]*part{needed, light, own, t.own(func(*core.Var) bool { return true })} {
		slice = slice[:min(len(slice), manyParts)]
		again := slices.ContainsFunc(tried, func(old []*part) bool { return lo.ElementsMatch(old, slice) })
		whole := len(slice) == len(q.parts()) && len(q.Functions) == 1 && !q.large()
		if len(slice) == 0 || again || whole {
			continue
		}
		tried = append(tried, slice)
		if a := q.bySlice(t, slice, reference); a.Settled() {
			return a
		}
	}
	return verdict.Evidence{}
}

func (q comparison) bySlice(t *target, slice []*part, reference []core.Term) verdict.Evidence {
	const name, meaning = verdict.Determined + "-slice", "two functions that meet some of the clauses, and differ"
	others := lo.Without(q.mentioned(termOf(slice)), t.f.Var)
	slice = lo.Union(slice, q.background(others))
	clauses := q.meant(core.And(lo.Map(slice, func(s *part, _ int) core.Term { return s.at(t.f.Params) })...))
	first, second := q.Unknowns(), q.secondCopy(q.shared)
	var agree []core.Term
	for _, g := range q.targets {
		if q.known.pins[g.f.Var] != nil && !q.shared(g.f.Var) && slices.Contains(others, g.f.Var) {
			agree = append(agree, core.Forall(g.f.Params, core.Not(g.differ(core.Terms(first), core.Terms(second)))))
		}
	}
	differ := t.differ(core.Terms(first), core.Terms(second))
	two := core.And(clauses, q.about(core.Terms(second), clauses), core.And(agree...), differ)
	vars := lo.Filter(lo.Union(first, second), func(v *core.Var, _ int) bool { return core.Mentions(two, v) })
	a := q.proof(name, meaning, slices.Concat(vars, t.f.Params), two, decide.Proof)
	if a.Outcome() == verdict.None {
		return q.pinned(t, a, slice, nil)
	}
	if a.Failed() || reference == nil || t.f.UpTo != nil {
		return a
	}
	// Functions that all equal the reference equal each other, whether or not it is a solution.
	one := core.And(clauses, t.differ(reference, core.Terms(first)))
	a = q.proof(name, meaning, slices.Concat(q.mentioned(one), t.f.Params), one, decide.Proof)
	if a.Outcome() == verdict.None {
		return q.pinned(t, a, slice, reference[t.index])
	}
	return a
}

// secondCopy returns variables for a second solution. A function that is the same in both keeps its own.
func (p *pass) secondCopy(same func(*core.Var) bool) []*core.Var {
	return lo.Map(p.Unknowns(), func(v *core.Var, _ int) *core.Var {
		if same(v) {
			return v
		}
		return &core.Var{Name: v.Name, T: v.T}
	})
}
