package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

func (p *pass) rejectsStubs() []verdict.Draft {
	r, moot := p.under.Moot(p.result(verdict.RejectsStubs, "", p.Pos))
	if moot {
		return []verdict.Draft{r}
	}
	determined := p.determined()
	if determined.Verdict() == verdict.Proved {
		return []verdict.Draft{r.On(determined.Evidence(), "the spec has at most one solution")}
	}
	if len(p.Abstract) > 0 {
		return []verdict.Draft{p.rejectsStateless(r, determined)}
	}
	if a := p.stubOfOne(); a.Outcome() == verdict.None {
		return []verdict.Draft{r.Absent(a, noStub)}
	}
	stub, search := p.stub()
	switch {
	case stub == nil && search.Outcome() == verdict.NoneSmall:
		r = r.Absent(verdict.Not(search, "constant that meets the spec"), "")
	case stub == nil:
		r = r.Absent(search, noStub)
	case determined.Verdict() == verdict.Refuted:
		shown := verdict.Exhibit(determined.Evidence(), stub.Breach)
		r = r.On(shown, "a function that does nothing meets the spec of %s", p.Name())
		r.Details, r.Witness = p.describe("stub", *stub), &verdict.Witness{Functions: []verdict.Solution{*stub}}
		r.Claim, r.Question = core.Not(p.whole(stub.Fns)), "what must "+p.Name()+" do that this does not?"
		r = assuming(r, determined.Assumes)
	case determined.Verdict() == verdict.Bounded:
		r = r.Absent(determined.Evidence(), "a stub meets the spec, and is its only solution")
		r.Details = p.describe("stub", *stub)
	default:
		r = r.Unknown("a stub meets the spec, and it is not known to be the only solution: %s", determined.Message)
		r.Details = p.describe("stub", *stub)
	}
	return []verdict.Draft{r}
}

// rejectsStateless is rejects-stubs for a spec with an abstract type.
func (p *pass) rejectsStateless(r, determined verdict.Draft) verdict.Draft {
	stateless := p.stateless()
	if stateless == nil {
		return r.Unknown("no stub was tried: %s", determined.Message)
	}
	stub, search := stateless.stub()
	if stub == nil {
		if search.Outcome() == verdict.NoneSmall {
			search = verdict.Not(search, "constant that meets the laws")
		}
		return r.Absent(search, "no operations that keep nothing and give constants meet the laws")
	}
	shown := verdict.Exhibit(determined.Evidence(), stub.Breach)
	shown = shown.Because("a stub meets the laws, and may be their only solution")
	r = r.On(shown, "operations that keep nothing meet the laws of %s", p.Name())
	r.Details = stateless.describe("stub", *stub)
	return r
}

const noStub = "no constant and no argument meets the spec"

// stubOfOne is None if one of several functions can be no stub by the clauses that speak of it alone.
func (p *pass) stubOfOne() verdict.Evidence {
	if !p.Interface && !p.hasAuxiliary() || len(p.Functions) == 1 {
		return verdict.Evidence{}
	}
	for _, t := range p.judgedTargets() {
		laws := lo.FilterMap(t.own(func(*core.Var) bool { return false }), func(s *part, _ int) (core.Clause, bool) {
			return core.Clause{Name: s.clause.Name, Pos: s.clause.Pos, Term: s.Term()}, !s.ensures
		})
		if len(laws)+len(t.f.Ensures) == 0 || p.ctx.Err() != nil {
			continue
		}
		laws = laws[:min(len(laws), maxAssumed)]
		alone := &core.Spec{Pos: p.Pos, Functions: []*core.Function{t.f}, Laws: laws, Library: p.Library}
		if _, a := p.beside(alone, fmt.Sprint("field-", t.index+1, "-")).stub(); a.Outcome() == verdict.None {
			return a
		}
	}
	return verdict.Evidence{}
}

const (
	maxStubs   = 64
	stubRounds = 5
)

// stub returns a do-nothing solution, or else how well it is known that there is none.
func (p *pass) stub() (*verdict.Solution, verdict.Evidence) {
	// A body is a parameter, or a variable that stands for any constant.
	bodies := make([][]core.Term, len(p.Functions))
	var constants []*core.Var
	ways := 1
	for i, f := range p.Functions {
		for _, param := range f.Params {
			if param.T.Equal(f.Result.T) || param.T.Kind == core.KindNat && f.Result.T.Kind == core.KindInt {
				bodies[i] = append(bodies[i], synth.Cast(param, f.Result.T))
			}
		}
		constants = append(constants, &core.Var{Name: "constant", T: f.Result.T})
		bodies[i] = append(bodies[i], constants[i])
		ways *= len(bodies[i])
	}
	var searches []verdict.Evidence
	if ways > maxStubs {
		searches = append(searches, verdict.Undecided("there are too many stubs to try"))
	}
	if p.hasAuxiliary() {
		searches = append(searches, verdict.Undecided("a stub may do where an unwritten function is no stub"))
	}
	choices := synth.Combine(bodies, lo.Ternary(ways > maxStubs && p.large(), 1, maxStubs))
	if empty := p.defaults(); empty != nil {
		choices = slices.Insert(choices, 0, empty)
	}
	for _, choice := range choices {
		unused := func(v *core.Var) bool { return !slices.Contains(choice, core.Term(v)) }
		holes := slices.DeleteFunc(slices.Clone(constants), unused)
		var a verdict.Evidence
		switch {
		case len(holes) == 0:
			a = p.fixedStub(choice)
		case p.sample != nil && slices.ContainsFunc(holes, func(v *core.Var) bool { return v.T.HasParam() }):
			a = p.genericStub(choice, holes)
		default:
			a = p.constantStub(p.Lambdas(choice), holes, core.True)
		}
		if a.Outcome() == verdict.Found {
			fns := p.Lambdas(choice)
			for i, fn := range fns {
				fns[i] = a.Example().Apply(fn)
			}
			return &verdict.Solution{Fns: fns, Breach: verdict.Not(a, "stub")}, a
		}
		searches = append(searches, a)
	}
	return nil, verdict.All(searches...)
}

// defaults returns the bodies that give the default of each result type, or nil if one has none.
func (p *pass) defaults() []core.Term {
	var bodies []core.Term
	for _, f := range p.Functions {
		v, ok := core.Default(f.Result.T)
		if !ok {
			return nil
		}
		bodies = append(bodies, core.Literal(v, f.Result.T))
	}
	return bodies
}

// constantStub looks for constants, within a condition, with which fns meet the spec.
func (p *pass) constantStub(fns []core.Term, constants []*core.Var, within core.Term) verdict.Evidence {
	const meaning = "a do-nothing function that meets the spec"
	goal := p.goal(verdict.RejectsStubs, meaning, constants, core.And(within, p.whole(fns)), decide.Proof)
	goal.Given = core.True // a constant is sought, so a bound is no verdict
	ctx := decide.Briefly(p.ctx)
	if a := p.decider.Fit(ctx, goal, stubRounds); a.Settled() {
		return a
	}
	return p.decider.Find(ctx, goal)
}

// genericStub looks for constants that do at every type. Those hold no member of
// a type variable, as some [] and (1, none) do not, and they do at Int too.
func (p *pass) genericStub(bodies []core.Term, constants []*core.Var) verdict.Evidence {
	unsure := verdict.Undecided("a constant may meet the spec with Int for each type variable, " +
		"and is not known to at every type")
	fns, atInt, bare := p.sample.sameStub(p, bodies)
	if fns == nil {
		return unsure
	}
	a := p.sample.constantStub(fns, atInt, bare)
	if a.Outcome() != verdict.Found {
		return a
	}
	example := slices.Clone(a.Example())
	for i, v := range constants {
		example[i].Var = v
	}
	if _, member := eval.Rewrite(example, func(v core.Value, t *core.Type) core.Value {
		if t.Kind != core.KindData && t.HasParam() {
			return v
		}
		return nil
	}); member {
		return unsure
	}
	bodies = slices.Clone(bodies)
	for i, body := range bodies {
		bodies[i] = example.Apply(body)
	}
	a = p.fixedStub(bodies)
	if a.Outcome() == verdict.None {
		return unsure
	}
	return a.Showing(example)
}

// fixedStub is Found if bodies meet the spec, and None if they are shown not to.
func (p *pass) fixedStub(bodies []core.Term) verdict.Evidence {
	fns := p.Lambdas(bodies)
	var b verdict.Evidence
	if p.sample != nil {
		// An input at particular types shows that the stub fails.
		if at, _, _ := p.sample.sameStub(p, bodies); at != nil {
			b = p.sample.quickBreach(at)
		}
	}
	if !b.Settled() {
		b = p.breach(verdict.RejectsStubs, fns, decide.Full).Evidence
	}
	if b.Outcome() == verdict.NoneSmall {
		const format = "%s meets the spec for %s, and there is no proof that it always does"
		texts := lo.Map(fns, func(fn core.Term, _ int) string { return core.Format(fn) })
		return verdict.Undecided(fmt.Sprintf(format, strings.Join(texts, " with "), b.Bound()))
	}
	return verdict.Not(b, "breach")
}
