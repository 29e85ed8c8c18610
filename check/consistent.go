package check

import (
	"cmp"
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// Axioms that share no unknown cannot clash, unless one is false by itself. So they are judged in
// groups: each axiom alone, and then the group as a spec of its unknowns, which must be realizable.

// Consistent judges whether a group of axioms can hold together, and gives a result for each.
// No other axiom may share an unknown with them: see Related.
func Consistent(ctx context.Context, axioms []Statement, options Options) []verdict.Result {
	g := axiomGroup{ctx: ctx, decider: decide.New(options.Decide), options: options, axioms: axioms}
	var results []verdict.Result
	if err := core.Attempt(func() { results = g.judge() }); err != nil {
		results = lo.Map(axioms, func(s Statement, _ int) verdict.Result {
			return verdict.Alone(consistency(s).Unknown("%v", err))
		})
	}
	for i, r := range results {
		results[i].Advisory = r.Verdict() != verdict.Refuted && !axioms[i].Counts
	}
	return results
}

type axiomGroup struct {
	ctx     context.Context
	decider *decide.Decider
	options Options
	axioms  []Statement
}

func consistency(s Statement) verdict.Draft {
	return verdict.Ask(s.Pos, "", verdict.Consistent, s.Name)
}

func (g axiomGroup) judge() []verdict.Result {
	declarations := lo.Map(g.axioms, func(s Statement, _ int) *core.Declaration { return s.Declaration })
	all := unknownsOf(declarations)
	bare := newPass(g.ctx, &core.Spec{Pos: g.axioms[0].Pos}, g.decider, "")
	drafts := lo.Map(g.axioms, func(s Statement, _ int) verdict.Draft { return consistency(s) })
	for i, s := range g.axioms {
		if s.Conclusion == nil || !all.reachedBy(s.Formula()) {
			ctx := g.options.credited(g.ctx, g.decider, otherCredit)
			drafts[i] = newTheorem(ctx, s, g.decider, g.options.Sparing).truth(drafts[i])
		}
	}
	refuted := func(d verdict.Draft) bool { return d.Verdict() == verdict.Refuted }
	if slices.ContainsFunc(drafts, func(d verdict.Draft) bool { return d.Verdict() == verdict.Unknown }) &&
		len(all.defs) > 0 && !slices.ContainsFunc(drafts, refuted) {
		ctx := g.options.credited(g.ctx, g.decider, determinedCredit)
		g.together(newPass(ctx, all.spec(bare.Pos, declarations, g.axioms[0].Library), g.decider, "axioms-"), drafts)
	}
	culprits := lo.FilterMap(drafts, func(d verdict.Draft, _ int) (string, bool) { return d.Subject, refuted(d) })
	return lo.Map(drafts, func(d verdict.Draft, _ int) verdict.Result {
		if len(culprits) > 0 && d.Verdict() == verdict.Unknown && !d.Failed() {
			d = d.Withheld("not judged: nothing meets " + words.List(culprits))
		}
		return bare.under.Judge(d)
	})
}

// together settles the open ones among drafts by the spec that the axioms make.
func (g axiomGroup) together(p *pass, drafts []verdict.Draft) {
	realizable := p.under.Judge(p.realizable())
	var clashing []core.Clause
	if realizable.Verdict() == verdict.Refuted {
		named := func(law core.Clause, _ int) bool { return slices.Contains(realizable.Witness.Clauses, law.Name) }
		clashing = lo.Filter(p.Laws, named)
		if len(clashing) == 0 {
			clashing = p.Laws
		}
	}
	values, details := p.clashingValues(clashing)
	for i, d := range drafts {
		switch {
		case slices.Contains(words.Names(clashing), d.Subject):
			drafts[i] = inconsistent(d.Blank(), realizable.Evidence(), p.Name(), clashing)
			drafts[i].Details = slices.Concat(details, drafts[i].Details)
			drafts[i].Witness.Input = values[d.Subject]
		case d.Verdict() != verdict.Unknown, len(clashing) > 0:
		case realizable.Verdict() == verdict.Proved:
			drafts[i] = d.Blank().On(realizable.Evidence(), "some %s meets every axiom about it", p.Name())
			drafts[i].Witness = realizable.Witness
		case realizable.Failed():
			drafts[i] = d.Blank().On(realizable.Evidence(), "")
		default:
			reason := "no " + p.Name() + " was found that meets the axioms, and no clash among them"
			if len(p.Dropped) > 0 {
				reason = verdict.Omitted(p.Dropped)
			}
			drafts[i] = d.Blank().Unknown("%s", reason)
		}
	}
}

func inconsistent(d verdict.Draft, fault verdict.Evidence, functions string, clashing []core.Clause) verdict.Draft {
	axioms := slices.DeleteFunc(slices.Clone(clashing), func(c core.Clause) bool { return c.Typing })
	names := words.Names(axioms)
	if len(names) == 1 {
		d = d.On(fault, "no %s meets the axiom %s, so anything can be proved from it", functions, names[0])
		d.Question = "what was " + names[0] + " meant to say?"
	} else {
		d = d.On(fault, "no %s meets the axioms %s, so anything can be proved from them", functions, words.List(names))
		d.Question = "which of these should give way?"
	}
	d.Details, d.Witness = words.Quote(axioms...), &verdict.Witness{Clauses: names}
	return d
}

// An instance is a law at closed terms.
type instance struct {
	law  string
	vars []*core.Var
	at   []core.Term
	term core.Term
}

// Limits on the search for instances that clash.
const (
	maxCandidates = 6
	maxOfOneLaw   = 100
)

// clashingValues says at which values laws clash, if some small ones do. It also
// returns, by law, the values of one such instance, where they are literals.
func (p *pass) clashingValues(laws []core.Clause) (values map[string]core.Bindings, lines []string) {
	var all []instance
	for _, law := range laws {
		all = append(all, p.instancesOf(law, core.All(laws))...)
	}
	clashes := func(some []instance) bool {
		terms := lo.Map(some, func(i instance, _ int) core.Term { return i.term })
		formula := core.And(core.All(typing(p.Laws)), core.And(terms...))
		const meaning = "functions that meet some instances"
		return p.proof("instances", meaning, p.Unknowns(), formula, decide.Glance).Outcome() == verdict.None
	}
	if len(all) == 0 || !clashes(all) {
		return nil, nil
	}
	values = map[string]core.Bindings{}
	for _, i := range fewest(nil, all, clashes) {
		var said []string
		var literals core.Bindings
		for k, v := range i.vars {
			said = append(said, v.Name+" = "+core.Format(i.at[k]))
			if value, err := eval.Run(i.at[k], nil); err == nil {
				literals = append(literals, core.Binding{Var: v, Value: value})
			}
		}
		if len(literals) == len(i.vars) {
			values[i.law] = literals
		}
		if len(said) > 0 {
			lines = append(lines, "at "+words.List(said)+", "+i.law+" says "+core.Format(i.term))
		}
	}
	return values, lines
}

func (p *pass) instancesOf(law core.Clause, context core.Term) []instance {
	var vars []*core.Var
	body := law.Term
	for q, ok := body.(*core.Quant); ok && !q.Exists; q, ok = body.(*core.Quant) {
		vars, body = append(vars, q.Var), q.Body
	}
	points := [][]core.Term{nil}
	for _, v := range vars {
		var longer [][]core.Term
		for _, candidate := range p.candidates(v.T, context) {
			for _, point := range points {
				longer = append(longer, append(slices.Clip(point), candidate))
			}
		}
		points = longer[:min(len(longer), maxOfOneLaw)]
	}
	return lo.Map(points, func(at []core.Term, _ int) instance {
		return instance{law.Name, vars, at, core.Replace(body, vars, at)}
	})
}

// candidates returns closed terms of a type: the smallest values, the unknowns at those, and what context names.
func (p *pass) candidates(t *core.Type, context core.Term) (terms []core.Term) {
	smallest := func(n int, t *core.Type) []core.Term {
		return lo.Map(eval.First(n, t, 1), func(v core.Value, _ int) core.Term { return core.Literal(v, t) })
	}
	terms = smallest(2, t)
	for _, f := range p.Functions {
		args := lo.FlatMap(f.Params, func(v *core.Var, _ int) []core.Term { return smallest(1, v.T) })
		if f.Result.T.Equal(t) && len(args) == len(f.Params) {
			terms = core.AppendNew(terms, core.App(f.Var, args...))
		}
	}
	core.Walk(context, func(part core.Term) bool {
		if part.Type().Equal(t) && core.Over(part, p.Unknowns()...) {
			terms = core.AppendNew(terms, part)
		}
		return len(terms) < maxCandidates
	})
	slices.SortStableFunc(terms, func(a, b core.Term) int { return cmp.Compare(core.Size(a, 9), core.Size(b, 9)) })
	return terms
}

// fewest returns some of items that clash together with kept, none of which can be left out. All of them
// must. It halves them, so that a few among hundreds take a few dozen tests.
func fewest[T any](kept, items []T, clashes func([]T) bool) []T {
	if len(kept) > 0 && clashes(kept) {
		return nil
	}
	if len(items) == 1 {
		return items
	}
	front, back := items[:len(items)/2], items[len(items)/2:]
	back = fewest(slices.Concat(kept, front), back, clashes)
	front = fewest(slices.Concat(kept, back), front, clashes)
	return slices.Concat(front, back)
}
