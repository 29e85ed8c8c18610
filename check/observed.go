package check

import (
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/site"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/verdict"
)

// Observed is the subject of the determined result that compares only what a function's observers can see.
const Observed = "observed"

// A view is an observer applied to a result, with a variable for each of its other arguments.
type view struct {
	core.Observer
	args  []*core.Var
	valid core.Term // of args
}

func (p *pass) viewOf(o core.Observer) view {
	v := view{Observer: o, args: core.VarsOf("x", o.Fn.Type().Params()), valid: core.True}
	if fn, ok := o.Fn.(*core.Lambda); ok {
		v.args = core.Fresh(fn.Params)
	}
	if g, ok := lo.Find(p.Functions, func(g *core.Function) bool { return o.Fn == core.Term(g.Var) }); ok {
		v.args = core.Fresh(g.Params)
		v.valid = core.Replace(core.All(g.Requires), g.Params, core.Terms(v.args))
	}
	return v
}

func (v view) others() []*core.Var { return lo.Without(v.args, v.args[v.At]) }

// of returns t with result for the observed argument.
func (v view) of(result, t core.Term) core.Term {
	return core.Replace(t, v.args[v.At:v.At+1], []core.Term{result})
}

func (v view) sees(result core.Term) core.Term {
	return v.of(result, core.App(v.Fn, core.Terms(v.args)...))
}

// tells returns the condition on the other arguments under which it tells two results apart.
func (v view) tells(a, b core.Term) core.Term {
	return core.And(v.of(a, v.valid), v.of(b, v.valid), core.Not(core.Eq(v.sees(a), v.sees(b))))
}

// observed returns t with results counting as the same unless an observer tells them apart.
func (t *target) observed() *target {
	if len(t.f.Observers) == 0 {
		return t
	}
	results := core.VarsOf("result", []*core.Type{t.f.Result.T, t.f.Result.T})
	a, b := results[0], results[1]
	same := core.And(lo.Map(t.f.Observers, func(o core.Observer, _ int) core.Term {
		v := t.viewOf(o)
		return core.Forall(v.others(), core.Not(v.tells(a, b)))
	})...)
	if t.f.UpTo != nil {
		same = core.Or(t.f.Agree(a, b), same)
	}
	seen, f := *t, *t.f
	f.UpTo = &core.Clause{Name: Observed, Pos: f.Pos, Term: core.Fun(results, same)}
	seen.f = &f
	return &seen
}

// observing returns the same question about what the observers see.
func (q comparison) observing() comparison {
	q.compared = lo.Map(q.compared, func(t *target, _ int) *target { return q.targetOf(t.f).observed() })
	q.observes = true
	return q
}

// unobservable says why the question cannot be put to its observers, or gives "". Two solutions must share
// them: one solution's observer says nothing of another's results, which may be in another format.
func (q comparison) unobservable() string {
	for _, t := range q.compared {
		if (q.observes || t.f.UpToObservers) && len(t.f.Observers) == 0 {
			return "the observers of " + t.f.Var.Name + " are not in this reading of the spec"
		}
		for _, o := range t.f.Observers {
			v, unknown := o.Fn.(*core.Var)
			if !unknown || t.f == q.Functions[t.index] {
				continue
			}
			q.pinEasily()
			if !q.shared(v) {
				return "its observer " + o.Name + " is not itself shown to be determined"
			}
		}
	}
	return ""
}

// withObserved returns the answer to q, and then that to the question about the observers, if it is another.
func (q comparison) withObserved(main verdict.Draft) []verdict.Draft {
	var names []string
	for _, t := range q.compared {
		if !t.f.UpToObservers {
			names = append(names, lo.Map(t.f.Observers, func(o core.Observer, _ int) string { return o.Name })...)
		}
	}
	if len(names) == 0 || main.Failed() || main.Moot() {
		return []verdict.Draft{main}
	}
	seen := main
	if main.Verdict() != verdict.Proved {
		q.compared = lo.Filter(q.compared, func(t *target, _ int) bool { return len(t.f.Observers) > 0 })
		seen = q.observing().determined()
		seen.Function = main.Function
	}
	observers := words.List(lo.Uniq(names))
	switch {
	case seen.Verdict() == verdict.Refuted:
		// A gap that an observer can see is the one to show.
		seen.Claim = main.Claim
		main = seen
		seen.Message += ", even in what can be seen through " + observers
	case seen.Verdict() == verdict.Unknown && !seen.Failed() && main.Holds():
		seen = main
	case seen.Holds():
		seen = seen.Absent(seen.Evidence(), "all that can be seen through "+observers+" is determined")
		if main.Verdict() == verdict.Refuted {
			main.Details = append(main.Details, "no difference was found that can be seen through "+observers+
				`; if the representation is meant to be free, set up_to = "observers"`)
		}
	}
	seen.Subject, seen.Details = Observed, slices.Clone(seen.Details)
	return []verdict.Draft{main, seen}
}

// uses returns, for each call of the observer in the spec, the condition under which its other arguments
// are those of that call. Nothing else says where it may be called: a bound or a proof argument is erased.
func (p *pass) uses(v view) (all []site.System) {
	fn, isLambda := v.Fn.(*core.Lambda)
	if !isLambda {
		return []site.System{{Vars: v.others()}} // one of the spec's functions, which has its preconditions
	}
	own, isCall := fn.Body.(*core.Call)
	if !isCall {
		return []site.System{{Vars: v.others()}}
	}
	for _, s := range p.parts() {
		for _, use := range site.Find(s.Term(), func(t core.Term) bool {
			call, ok := t.(*core.Call)
			return ok && call.Def == own.Def
		}) {
			system := site.System{Vars: slices.Concat(use.Vars, v.others()), Conditions: use.Path}
			for i, arg := range use.Term.(*core.Call).Args {
				if i != v.At {
					system.Conditions = append(slices.Clip(system.Conditions), core.Eq(arg, v.args[i]))
				}
			}
			if len(p.mentioned(core.And(system.Conditions...))) == 0 {
				all = append(all, system)
			}
		}
	}
	return all
}

// seen says how an observer tells the two results of a witness apart. It reports false if the
// question is about observers, and none is known to. fns is a solution, or nil.
func (t *target) seen(fns []core.Term, results []core.Value) ([]string, bool) {
	if t.f == t.Functions[t.index] || len(results) != 2 {
		return nil, t.f == t.Functions[t.index]
	}
	closed := func(term core.Term) core.Term {
		if fns == nil {
			return term
		}
		return t.about(fns, term)
	}
	x, y := core.Literal(results[0], t.f.Result.T), core.Literal(results[1], t.f.Result.T)
	for _, o := range t.f.Observers {
		v, seenType := t.viewOf(o), o.Fn.Type().Result()
		// On these, core's equality is finer than Lean's.
		if seenType.HasFunc() || seenType.HasQuotient() || seenType.Has((*core.Type).IsMap) {
			continue
		}
		for _, use := range t.uses(v) {
			use.Terms = core.Terms(v.others())
			use.Conditions = append(slices.Clip(use.Conditions), closed(v.tells(x, y)))
			use = use.Solved(t.Library)
			example := t.probe(use.Vars, core.And(use.Conditions...))
			if example == nil {
				continue
			}
			args := core.Bindings{}
			for i, arg := range v.others() {
				value, _ := eval.Run(use.Terms[i], example)
				args = append(args, core.Binding{Var: arg, Value: value})
			}
			if slices.ContainsFunc(args, func(b core.Binding) bool { return b.Value == nil }) {
				continue
			}
			first, _ := eval.Run(closed(v.sees(x)), args)
			second, _ := eval.Run(closed(v.sees(y)), args)
			if first != nil && second != nil {
				return []string{fmt.Sprintf("%s%s gives %s for the one, and %s for the other", words.On(args), o.Name,
					core.FormatValue(first, seenType), core.FormatValue(second, seenType))}, true
			}
		}
	}
	return nil, false
}

// ifSeen returns a refutation with what the observers see of it, or unknown if they may see nothing.
func (t *target) ifSeen(r verdict.Draft, fns []core.Term) verdict.Draft {
	lines, ok := t.seen(fns, r.Witness.Results)
	if !ok {
		return r.Blank().Unknown("two allowed results differ, and no call of an observer that is known " +
			"to be valid tells them apart")
	}
	r.Details = slices.Insert(r.Details, 1, lines...)
	return r
}
