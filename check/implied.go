package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/synth"
)

func (p *pass) implied() []Result {
	results := make([]Result, len(p.Expect))
	for i, c := range p.Expect {
		results[i] = p.follows(fmt.Sprint(Implied, "-", i+1, "-", c.Name), c)
		// Everything follows from a spec that no function meets.
		if results[i].Verdict == core.Proved || results[i].Verdict == core.Bounded {
			if r, moot := p.mootWithoutFunction(p.result(Implied, c.Name, c.Pos)); moot {
				results[i] = r
			}
		}
	}
	return results
}

func (p *pass) follows(name string, c core.Clause) Result {
	r, moot := p.moot(p.result(Implied, c.Name, c.Pos))
	if moot {
		return r
	}
	r.Claim = core.Forall(p.Unknowns(), core.Implies(core.All(p.Closed()), c.Term))
	all := nothingToFind()
	for _, s := range core.Statements(c.Term) {
		w := wish{name, "a function that meets the spec and not " + c.Name, s.Vars, p.violates(core.Terms(p.Unknowns()), s)}
		solution, a := p.escape(w)
		if a.Outcome != decide.Found {
			all = Weakest(all, a)
			continue
		}
		input := a.Example.Only(s.Vars)
		r = r.with(core.Refuted, core.ByReplay, "%s does not follow from the spec", c.Name)
		r.Witness = &Witness{Input: input, Clauses: []string{c.Name}}
		r.Details = p.calls(breach{Answer: decide.Answer{Example: input}, statement: s}, solution.Fns)
		if !solution.partial {
			r.Witness.Functions = []Solution{solution.Solution}
			r.Details = append(p.describe("this meets the spec", solution.Solution), r.Details...)
		} else {
			r.Details[0] = "some function meets the spec, and " + r.Details[0]
		}
		r.Details = slices.Concat(r.Details, p.outside(s.Term(), input), Quote(c))
		r.Question = "should " + c.Name + " be a clause of the spec?"
		return r
	}
	return r.absent(all, "follows from the spec")
}

// An escapee meets the spec and grants a wish.
type escapee struct {
	Solution
	// partial says that Fns is right only where the wish applies it. A solution
	// that agrees there exists, but cannot be written down.
	partial bool
}

func (p *pass) escape(w wish) (escapee, decide.Answer) {
	found := func(s *Solution, example core.Bindings) (escapee, decide.Answer) {
		return escapee{Solution: *s}, decide.Answer{Outcome: decide.Found, Example: example}
	}
	points, local := p.atPoints(w)
	if local.Outcome == decide.None || local.Failed {
		return escapee{}, local
	}
	if s, example := p.obvious(w); s != nil {
		return found(s, example)
	}
	if base := p.base(); base != nil && local.Outcome == decide.Found {
		if fns := points.patch(base.Fns, local.Example); p.solves(w.name, fns) && p.grants(wish{w.name, w.meaning, nil, local.Example.Apply(w.formula)}, fns) != nil {
			return found(&Solution{Fns: fns}, local.Example)
		}
	}
	vars, formula := slices.Concat(p.Unknowns(), w.vars), core.And(core.All(p.Closed()), w.formula)
	if p.refutes(w.name, w.meaning, vars, formula, decide.Proof) {
		return escapee{}, decide.Answer{Outcome: decide.None, Evidence: core.BySolver}
	}
	if p.onlySolutionDenies(w) {
		return escapee{}, decide.Answer{Outcome: decide.None, Evidence: core.BySolver}
	}
	if s, example := p.solutionWhere(w); s != nil {
		return found(s, example)
	}
	if v, ok := core.Default(p.f.Result.T); ok && p.allLocal && local.Outcome == decide.Found && p.realizable().Verdict == core.Proved {
		return escapee{Solution{Fns: points.patch(p.Lambdas([]core.Term{core.Literal(v, p.f.Result.T)}), local.Example)}, true}, local
	}
	a := p.find(w.name, w.meaning, vars, formula, decide.Glance)
	switch {
	case a.Outcome == decide.Found:
		return found(p.solutionIn(a.Example, p.Unknowns()), a.Example)
	case a.Settled():
	case local.Outcome == decide.NoneSmall:
		a = local
	case !a.SolverTrouble:
		a = decide.Answer{Reason: "neither a function that lacks it nor a proof was found; an implementation that conforms would help"}
	}
	return escapee{}, a
}

// onlySolutionDenies reports whether the spec has one solution, on all inputs, and that is proved not to grant w.
func (p *pass) onlySolutionDenies(w wish) bool {
	if len(p.Requires) > 0 || p.UpTo != nil || p.determined().Verdict != core.Proved {
		return false
	}
	s, _ := p.among(func(fns []core.Term) core.Bindings {
		if !p.refutes(w.name, w.meaning, w.vars, p.about(fns, w.formula), decide.Proof) {
			return nil
		}
		return core.Bindings{}
	})
	return s != nil
}

// points are the applications of the function in a formula, each with a variable for its value.
type points struct {
	*pass
	args    [][]core.Term
	results []*core.Var
}

// atPoints looks for values at the few points where a wish applies the function,
// such that each is allowed there. It is Unknown if the points are not few.
func (p *pass) atPoints(w wish) (points, decide.Answer) {
	at := points{pass: p}
	var allowed []core.Term
	clauses, inputs := p.demands()
	var name func(core.Term) core.Term
	name = func(t core.Term) core.Term {
		t = core.Map(t, name)
		app, ok := t.(*core.Apply)
		if !ok || app.Fn != core.Term(p.f.Var) || slices.ContainsFunc(core.FreeVars(t), func(v *core.Var) bool {
			return v != p.f.Var && !slices.Contains(w.vars, v) && !slices.Contains(at.results, v)
		}) {
			return t
		}
		result := &core.Var{Name: "result", T: p.f.Result.T}
		for i, args := range at.args {
			if slices.EqualFunc(args, app.Args, core.Same) {
				return at.results[i]
			}
		}
		for i, args := range at.args {
			same := make([]core.Term, len(args))
			for k, arg := range args {
				same[k] = core.Eq(arg, app.Args[k])
			}
			allowed = append(allowed, core.Implies(core.And(same...), core.Eq(result, at.results[i])))
		}
		allowed = append(allowed, core.Replace(core.Implies(inputs, core.All(clauses)), append(slices.Clone(p.f.Params), p.f.Result), append(slices.Clone(app.Args), result)))
		at.args, at.results = append(at.args, app.Args), append(at.results, result)
		return result
	}
	formula := name(w.formula)
	if len(p.Functions) > 1 || core.Mentions(formula, p.f.Var) {
		return at, decide.Answer{}
	}
	effort := decide.Glance
	if p.allLocal {
		effort = decide.Full
	}
	return at, p.find(w.name+"-points", w.meaning, slices.Concat(w.vars, at.results), core.And(append(allowed, formula)...), effort)
}

// patch returns fns changed to an example's values at the points.
func (at points) patch(fns []core.Term, example core.Bindings) []core.Term {
	for i, args := range at.args {
		input := make([]core.Term, len(args))
		for k, arg := range args {
			input[k] = simplest(example.Apply(arg))
		}
		value := example.Apply(at.results[i])
		if !core.Same(simplest(core.App(fns[0], input...)), value) {
			fns = synth.Patched(at.Spec, fns, 0, input, value)
		}
	}
	return fns
}

// simplest returns a closed term as its value, if that can be computed.
func simplest(t core.Term) core.Term {
	if v := valueOf(t, nil); v != nil {
		return core.Literal(v, t.Type())
	}
	return t
}
