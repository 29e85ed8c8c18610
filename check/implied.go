package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) implied() []verdict.Draft {
	results := make([]verdict.Draft, len(p.Expect))
	for i, c := range p.Expect {
		results[i] = p.follows(fmt.Sprint(verdict.Implied, "-", i+1, "-", c.Name), c)
	}
	return results
}

func (p *pass) follows(name string, c core.Clause) verdict.Draft {
	r, moot := p.under.Moot(p.result(verdict.Implied, c.Name, c.Pos))
	if moot {
		return r
	}
	r.Claim = core.Forall(p.Unknowns(), core.Implies(core.All(p.Closed()), c.Term))
	all := verdict.All()
	for _, s := range core.Statements(c.Term) {
		solution, a := p.findCountermodel(p.against(name, c.Name, s))
		if a.Outcome() != verdict.Found {
			all = verdict.All(all, a)
			continue
		}
		input := a.Example().Only(s.Vars)
		r = r.On(a, "%s does not follow from the spec", c.Name)
		r.Witness = &verdict.Witness{Input: input, Clauses: []string{c.Name}}
		r.Details = p.calls(s, input, solution.Fns)
		if !solution.partial {
			r.Witness.Functions = []verdict.Solution{solution.Solution}
			r.Details = append(p.describe("this meets the spec", solution.Solution), r.Details...)
		} else {
			r.Details[0] = "some function meets the spec, and " + r.Details[0]
		}
		r.Details = slices.Concat(r.Details, p.outside(s.Term(), input), words.Quote(c))
		r.Question = "should " + c.Name + " be a clause of the spec?"
		return r
	}
	return r.Absent(all, "follows from the spec")
}

// against returns the goal of breaking s, which is part of the named clause.
func (p *pass) against(name, clause string, s core.Statement) synthesisGoal {
	meaning := "a function that meets the spec and not " + clause
	return synthesisGoal{name, meaning, s.Vars, p.violates(core.Terms(p.Unknowns()), s)}
}

// A countermodel meets the spec and achieves a goal.
type countermodel struct {
	verdict.Solution
	// partial says that Fns is right only where the goal applies it. A solution
	// that agrees there exists, but cannot be written down.
	partial bool
}

func (p *pass) findCountermodel(want synthesisGoal) (countermodel, verdict.Evidence) {
	found := func(s *verdict.Solution, a verdict.Evidence) (countermodel, verdict.Evidence) {
		return countermodel{Solution: *s}, verdict.Exhibit(a, s.Breach)
	}
	points, local := p.atPoints(want)
	if local.Outcome() == verdict.None || local.Failed() {
		return countermodel{}, local
	}
	if s, a := p.obvious(want); s != nil {
		return found(s, a)
	}
	if base := p.base(); base != nil && local.Outcome() == verdict.Found {
		s := p.solution(want.name, points.patch(base.Fns, local.Example()))
		there := synthesisGoal{want.name, want.meaning, nil, local.Example().Apply(want.formula)}
		if s != nil && p.achieves(there, s.Fns).Outcome() == verdict.Found {
			return found(s, local)
		}
	}
	vars, formula := slices.Concat(p.Unknowns(), want.vars), core.And(core.All(p.Closed()), want.formula)
	if a := p.proof(want.name, want.meaning, vars, formula, decide.Proof); a.Outcome() == verdict.None {
		return countermodel{}, a
	}
	if a := p.byOnlySolution(want); a.Outcome() == verdict.None {
		return countermodel{}, a
	}
	if s, a := p.solutionWhere(want); s != nil {
		return found(s, a)
	}
	if p.allLocal && local.Outcome() == verdict.Found && p.realizable().Verdict() == verdict.Proved {
		if bodies := p.defaults(); bodies != nil {
			return countermodel{verdict.Solution{Fns: points.patch(p.Lambdas(bodies), local.Example())}, true}, local
		}
	}
	a := p.find(want.name, want.meaning, vars, formula, decide.Glance)
	switch {
	case a.Outcome() == verdict.Found:
		return found(p.solutionIn(a, p.Unknowns()), a)
	case a.Settled():
	case local.Outcome() == verdict.NoneSmall:
		a = local
	case !a.SolverTrouble():
		a = verdict.Undecided("neither a function that lacks it nor a proof was found; " +
			"an implementation that conforms would help")
	}
	return countermodel{}, a
}

// byOnlySolution is None if the spec has one solution, on all inputs, and that is proved not to achieve want.
func (p *pass) byOnlySolution(want synthesisGoal) verdict.Evidence {
	if len(p.Requires())+len(p.UpTo()) > 0 || p.determined().Verdict() != verdict.Proved {
		return verdict.Evidence{}
	}
	s, denies := p.among(func(fns []core.Term) verdict.Evidence {
		achieved := p.proof(want.name, want.meaning, want.vars, p.about(fns, want.formula), decide.Proof)
		return verdict.Not(achieved, want.meaning)
	})
	if s == nil {
		return verdict.Evidence{}
	}
	return verdict.All(verdict.Not(denies, ""), p.determined().Evidence())
}

// points are the applications of the function in a formula, each with a variable for its value.
type points struct {
	*target
	args    [][]core.Term
	results []*core.Var
}

// atPoints looks for values at the few points where a goal applies the function,
// such that each is allowed there. It is Open if the points are not few, or the functions are several.
func (p *pass) atPoints(want synthesisGoal) (points, verdict.Evidence) {
	if len(p.Functions) > 1 {
		return points{}, verdict.Evidence{}
	}
	at := points{target: p.targetOf(p.Only())}
	var allowed []core.Term
	clauses, inputs := at.demands()
	name := func(t core.Term) core.Term {
		app, ok := t.(*core.Apply)
		if !ok || app.Fn != core.Term(at.f.Var) {
			return t
		}
		if !core.Over(t, slices.Concat(want.vars, at.results, []*core.Var{at.f.Var})...) {
			return t
		}
		result := &core.Var{Name: "result", T: at.f.Result.T}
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
		from, to := at.f.Point(), append(slices.Clone(app.Args), result)
		allowed = append(allowed, core.Replace(core.Implies(inputs, core.All(clauses)), from, to))
		at.args, at.results = append(at.args, app.Args), append(at.results, result)
		return result
	}
	formula := core.MapUp(want.formula, name)
	if core.Mentions(formula, at.f.Var) {
		return at, verdict.Evidence{}
	}
	effort := decide.Glance
	if p.allLocal {
		effort = decide.Full
	}
	vars := slices.Concat(want.vars, at.results)
	return at, p.find(want.name+"-points", want.meaning, vars, core.And(append(allowed, formula)...), effort)
}

// patch returns fns changed to an example's values at the points.
func (at points) patch(fns []core.Term, example core.Bindings) []core.Term {
	for i, args := range at.args {
		input := make([]core.Term, len(args))
		for k, arg := range args {
			input[k] = simplest(example.Apply(arg))
		}
		value := example.Apply(at.results[i])
		if !core.Same(simplest(core.App(fns[at.index], input...)), value) {
			fns = synth.Patched(at.Spec, fns, at.index, input, value)
		}
	}
	return fns
}

// simplest returns a closed term as its value, if that can be computed.
func simplest(t core.Term) core.Term {
	if v, err := eval.Run(t, nil); err == nil {
		return core.Literal(v, t.Type())
	}
	return t
}
