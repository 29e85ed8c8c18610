package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// ProvedTheorems is the subject of the results about the reading that has only the theorems with clean proofs.
const ProvedTheorems = "proved-theorems"

// readings returns a pass for each other reading of the spec.
func (p *pass) readings() []*pass {
	return lo.Map(p.Variants, func(v core.Variant, i int) *pass {
		return p.credited(readingCredit).beside(v.Spec, fmt.Sprint("variant-", i+1, "-"))
	})
}

// variants judges the other readings of the spec, each under its own premises.
func (p *pass) variants(check string) (results []verdict.Result) {
	for i, v := range p.Variants {
		variant, work := p.others()[i], p.others()[i].rejectsStubs
		if check == verdict.Determined {
			work = variant.each
		} else if check != verdict.RejectsStubs || v.Subject != ProvedTheorems {
			continue
		}
		for _, r := range variant.judged(variant.result(check, "", v.Spec.Pos), work) {
			if r.Subject == "" {
				r.Subject = v.Subject
				results = append(results, r)
			}
		}
	}
	return results
}

// A comparison is the question whether all solutions of a spec agree on some of its functions.
type comparison struct {
	*pass
	compared []*target
	// observes says that only what observers see is compared, whether or not the spec asks for that.
	observes bool
	known    *knowledge
}

func (p *pass) comparing(compared []*target) comparison {
	return comparison{pass: p, known: newKnowledge(), compared: lo.Map(compared, func(t *target, _ int) *target {
		if t.f.UpToObservers {
			return t.observed()
		}
		return t
	})}
}

// in returns the same question about another reading of the spec.
func (q comparison) in(other *pass) comparison {
	same := other.comparing(lo.Map(q.compared, func(t *target, _ int) *target { return other.targetOf(t.f) }))
	if q.observes {
		return same.observing()
	}
	return same
}

func (q comparison) blank() verdict.Draft {
	names := lo.Map(q.compared, func(t *target, _ int) string { return t.f.Var.Name })
	pos := q.Pos
	if q.Interface && len(q.compared) == 1 {
		pos = q.compared[0].f.Pos
	}
	return verdict.Ask(pos, strings.Join(names, ", "), verdict.Determined, "")
}

// params returns the parameters of all the compared functions.
func (q comparison) params() []*core.Var {
	return lo.FlatMap(q.compared, func(t *target, _ int) []*core.Var { return t.f.Params })
}

// differ returns the condition on params under which fs and gs disagree.
func (q comparison) differ(fs, gs []core.Term) core.Term {
	return core.Or(lo.Map(q.compared, func(t *target, _ int) core.Term { return t.differ(fs, gs) })...)
}

func (q comparison) determined() verdict.Draft {
	ofSample := func(sample *pass) verdict.Draft { return q.in(sample).determined() }
	return q.withoutCircle(q.orSample(q.decide(), ofSample))
}

func (q comparison) decide() verdict.Draft {
	r, moot := q.under.Moot(q.blank())
	if moot {
		return r
	}
	if obstacle := q.unobservable(); obstacle != "" {
		return r.Unknown("%s", obstacle)
	}
	if len(q.Laws) > 0 || len(q.Functions) > 1 {
		return q.newStudy(r).run()
	}
	t := q.compared[0]
	gap := t.pointwise()
	r.Claim = core.Not(core.Exists(gap.vars(), gap.formula))
	a := gap.search(decide.Full)
	if a.Outcome() == verdict.Found {
		return gap.report(r, a, true)
	}
	for _, slice := range []func(*target) verdict.Evidence{q.easily, q.byShape, q.withOneHard} {
		if !a.Settled() && !a.SolverTrouble() {
			if proof := slice(t); proof.Settled() {
				a = proof
			}
		}
	}
	if a.Outcome() == verdict.Open && !a.Failed() && !a.SolverTrouble() {
		// The implementation's result needs no proof of its own, where a search could confirm neither of two.
		s := q.newStudy(r)
		if found := s.follow(s.byImplementations); found.Evidence().Settled() || found.Candidate != nil {
			return found
		}
	}
	r = r.Absent(a, "no input has two allowed results")
	if r.Verdict() == verdict.Unknown && q.opaque != "" && !strings.Contains(r.Message, q.opaque) {
		r.Details = append(r.Details, "the spec rests on "+q.opaque+", which is opaque")
	}
	return r
}

// A gap is an input with two results that the clauses about single inputs allow.
type gap struct {
	*target
	a, b     *core.Var
	demanded core.Term // of the result; it may mention functions that the two solutions share
	formula  core.Term
}

func (t *target) pointwise() gap { return t.gapIn(t.allowed()) }

func (t *target) gapIn(demanded core.Term) gap {
	g := gap{target: t, demanded: demanded}
	g.a, g.b = &core.Var{Name: "a", T: t.f.Result.T}, &core.Var{Name: "b", T: t.f.Result.T}
	g.formula = core.And(t.pre, g.twice(demanded))
	return g
}

func (g gap) allowed() core.Term { return g.demanded }

func (g gap) vars() []*core.Var {
	return slices.Concat(g.mentioned(g.formula), g.f.Params, []*core.Var{g.a, g.b})
}

func (g gap) twice(allowed core.Term) core.Term { return g.f.Both(g.a, g.b, allowed) }

func (g gap) search(effort decide.Effort) verdict.Evidence {
	const meaning = "an input with two allowed results"
	if g.probe(g.vars(), g.formula) == nil {
		for _, shortcut := range []func(string) verdict.Evidence{g.closedOpaquely, g.closedByOrder} {
			if a := shortcut(meaning); a.Outcome() == verdict.None {
				return a
			}
		}
	}
	goal := g.goal(verdict.Determined, meaning, g.vars(), g.formula, effort)
	goal.Guess = g.nearby(briefNearby)
	a := g.decider.Find(g.ctx, goal)
	if a.Settled() || effort != decide.Full {
		return a
	}
	goal.Guess = g.nearby(decide.Fuel(g.ctx, longNearby))
	if goal.Guess != nil {
		return g.decider.Find(g.ctx, goal)
	}
	return a
}

// closedOpaquely tries a proof that does not look inside the hard conditions.
func (g gap) closedOpaquely(meaning string) verdict.Evidence {
	hidden, conditions := decide.Opaque(g.allowed(), g.f.Params)
	if len(conditions) == 0 {
		return verdict.Evidence{}
	}
	vars, formula := slices.Concat(g.vars(), conditions), core.And(g.pre, g.twice(hidden))
	return g.briefly().proof(verdict.Determined+"-opaque", meaning, vars, formula, decide.Glance)
}

// closedByOrder tries a proof in two steps: that the results hold the same items, and in the same order.
// Without it, "a sorted permutation of the input" is only bounded.
func (g gap) closedByOrder(meaning string) verdict.Evidence {
	var a, b core.Term = g.a, g.b
	if isSequence(g.a.T) {
		a, b = core.ListIn(a), core.ListIn(b)
	}
	perm, ok := g.Library.Call("List.Perm", a, b)
	relevant := core.ContainsDeep(g.allowed(), core.AnyCode, func(t core.Term) bool {
		call, isCall := t.(*core.Call)
		_, isMember := core.Operands(t, core.OpMem)
		return isMember || isCall && call.Def.Name == "List.count"
	})
	if !ok || !relevant {
		return verdict.Evidence{}
	}
	items := g.proof(verdict.Determined+"-items", meaning+" that hold different items",
		g.vars(), core.And(g.formula, core.Not(perm)), decide.Glance)
	if items.Outcome() != verdict.None {
		return items
	}
	return verdict.All(items, g.proof(verdict.Determined+"-order", meaning+" that hold the same items",
		g.vars(), core.And(g.formula, perm), decide.Glance))
}

// report refutes that the function is determined. whole says that the spec demands nothing else of it.
func (g gap) report(r verdict.Draft, found verdict.Evidence, whole bool) verdict.Draft {
	example := found.Example()
	input, t := example.Only(g.f.Params), g.f.Result.T
	results := []core.Value{example.Of(g.a), example.Of(g.b)}
	slices.SortFunc(results, func(x, y core.Value) int {
		a, b := core.FormatValue(x, t), core.FormatValue(y, t)
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
	})
	r = r.On(found, "%s is not determined", g.f.Var.Name)
	r.Witness = &verdict.Witness{Input: input, Results: results, ResultType: t}
	r.Details = append([]string{allowsBoth(input, results[0], results[1], t)}, g.rivals()...)
	r = g.ifSeen(r, nil)
	if r.Verdict() != verdict.Refuted {
		return r
	}
	if !whole {
		r.Question = g.questionAt(input)
		return r
	}
	// Where a solver cannot choose two results for each input, the two at hand may do for all.
	open := core.Bindings{{Var: g.a, Value: results[0]}, {Var: g.b, Value: results[1]}}.Apply(g.twice(g.allowed()))
	if !t.Has((*core.Type).Recursive) {
		open = core.Exists([]*core.Var{g.a, g.b}, g.twice(g.allowed()))
	}
	r.Question = g.question(input, open, g.allowed())
	return r
}

func allowsBoth(input core.Bindings, a, b core.Value, t *core.Type) string {
	return words.On(input) + "the spec allows " + both(a, b, t)
}

// both shows two results or, of two long sequences, the first place at which they differ.
func both(a, b core.Value, t *core.Type) string {
	whole := "both " + core.FormatValue(a, t) + " and " + core.FormatValue(b, t)
	item, isSequence := t.Sequence()
	if !isSequence || len(whole) <= 2*longestPoint {
		return whole
	}
	xs, ys := core.Elements(t, a), core.Elements(t, b)
	for i := range min(len(xs), len(ys)) {
		if !core.EqualValues(xs[i], ys[i]) {
			return fmt.Sprintf("both %s and %s at index %d of the result",
				core.FormatValue(xs[i], item), core.FormatValue(ys[i], item), i)
		}
	}
	return fmt.Sprintf("both %d and %d items in the result", len(xs), len(ys))
}

// rivals says where two implementations that both conform differ, if two do.
func (t *target) rivals() []string {
	for i, one := range t.given {
		for _, other := range t.given[i+1:] {
			if one.Fns == nil || other.Fns == nil || one.solution() == nil || other.solution() == nil {
				continue
			}
			const name = verdict.Determined + "-implementations"
			const meaning = "an input on which two implementations differ"
			input := t.find(name, meaning, t.f.Params, t.differ(one.Fns, other.Fns), decide.Glance).Example()
			if input == nil {
				continue
			}
			if a, b := t.valueOf(one.Fns, input), t.valueOf(other.Fns, input); a != nil && b != nil {
				const format = "%s and %s both meet it, yet %sgive %s and %s"
				return []string{fmt.Sprintf(format, one.Name, other.Name, words.On(input),
					core.FormatValue(a, t.f.Result.T), core.FormatValue(b, t.f.Result.T))}
			}
		}
	}
	return nil
}

// question asks for the missing decision, over the widest region around input
// in all of which open is proved. The region is made of the conditions in sources.
func (t *target) question(input core.Bindings, open core.Term, sources ...core.Term) string {
	ask := "what should " + t.f.Var.Name + " return"
	holds := func(within region.Region) bool {
		formula := core.And(t.pre, within.Term(), core.Not(open))
		const meaning = "an input in the region that is not left open"
		goal := t.goal(verdict.Determined+"-region", meaning, t.f.Params, formula, decide.Glance)
		return t.decider.Never(t.ctx, goal)
	}
	around := region.Around(input, sources...)
	if len(input) == 0 || len(t.mentioned(open)) > 0 || !holds(around) {
		return t.questionAt(input)
	}
	around = around.Widen(holds)
	if len(around) == 0 {
		return ask + "? The spec leaves it open on every input"
	}
	return ask + " when " + region.Region(core.Conjuncts(t.Fold(around.Term()))).String() + "?"
}

func (t *target) questionAt(input core.Bindings) string {
	if len(input) == 0 {
		return "what should " + t.f.Var.Name + " return?"
	}
	return "what should " + t.f.Var.Name + " return when " + input.String() + "?"
}
