package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/synth"
)

func (p *pass) rejectsStubs() []Result {
	r, moot := p.mootWithoutFunction(p.result(RejectsStubs, "", p.Pos))
	if moot {
		return []Result{r}
	}
	determined := p.determined()
	if determined.Verdict == core.Proved {
		return []Result{r.with(core.Proved, determined.Evidence, "the spec has at most one solution")}
	}
	stub, search := p.stub()
	switch {
	case stub == nil && search.Outcome == decide.NoneSmall:
		r = r.undecided(search, "constant that meets the spec")
	case stub == nil:
		r = r.absent(search, "no constant and no argument meets the spec")
	case determined.Verdict == core.Refuted:
		r = r.with(core.Refuted, core.ByReplay, "a function that does nothing meets the spec of %s", p.Name())
		r.Details, r.Witness = p.describe("stub", *stub), &Witness{Functions: []Solution{*stub}}
		r.Claim, r.Question = core.Not(p.whole(stub.Fns)), "what must "+p.Name()+" do that this does not?"
	case determined.Verdict == core.Bounded:
		r = r.absent(decide.Answer{Outcome: decide.NoneSmall, Evidence: determined.Evidence, Bound: determined.Bound}, "a stub meets the spec, and is its only solution")
		r.Details = p.describe("stub", *stub)
	default:
		r = r.with(core.Unknown, core.NoEvidence, "a stub meets the spec, and it is not known to be the only solution: %s", determined.Message)
		r.Details = p.describe("stub", *stub)
	}
	return []Result{r}
}

const (
	maxStubs   = 64
	stubRounds = 5
)

// stub returns a do-nothing solution, or else how well it is known that there is none.
func (p *pass) stub() (*Solution, decide.Answer) {
	const meaning = "a do-nothing function that meets the spec"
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
		// A function that must do at every type has no value of a type variable to return.
		if !f.Result.T.Has(func(t *core.Type) bool { return t.Kind == core.KindParam }) || p.sample == nil {
			bodies[i] = append(bodies[i], constants[i])
		}
		ways *= len(bodies[i])
	}
	none := decide.Answer{Outcome: decide.None, Evidence: core.ByReplay}
	if ways > maxStubs {
		none = decide.Answer{Reason: "there are too many stubs to try"}
	}
	for _, choice := range slices.Concat(p.emptyStub(), synth.Combine(bodies, maxStubs)) {
		fns := p.Lambdas(choice)
		holes := slices.DeleteFunc(slices.Clone(constants), func(v *core.Var) bool { return !slices.Contains(choice, core.Term(v)) })
		var a decide.Answer
		if len(holes) == 0 {
			a = p.fixedStub(fns)
		} else if a = p.decider.Fit(p.ctx, p.goal(RejectsStubs, meaning, holes, p.whole(fns), decide.Proof), stubRounds); !a.Settled() {
			a = p.find(RejectsStubs, meaning, holes, p.whole(fns), decide.Proof)
		}
		if a.Outcome == decide.Found {
			for i, fn := range fns {
				fns[i] = a.Example.Apply(fn)
			}
			return &Solution{Fns: fns}, a
		}
		none = weakest(none, a)
	}
	return nil, none
}

// emptyStub returns the bodies that give the default of each result type, if all have one.
func (p *pass) emptyStub() [][]core.Term {
	var bodies []core.Term
	for _, f := range p.Functions {
		v, ok := core.Default(f.Result.T)
		if !ok {
			return nil
		}
		bodies = append(bodies, core.Literal(v, f.Result.T))
	}
	return [][]core.Term{bodies}
}

// fixedStub is Found if fns meet the spec, and None if they are shown not to.
func (p *pass) fixedStub(fns []core.Term) decide.Answer {
	b := p.breach(RejectsStubs, fns, decide.Full)
	if b.Outcome != decide.None && b.Outcome != decide.Found && p.sample != nil {
		// An input at particular types shows that the stub fails.
		if at := p.sample.sameStub(p, fns); at != nil && !p.sample.plausible(at) {
			b.Outcome = decide.Found
		}
	}
	switch b.Outcome {
	case decide.None:
		return decide.Answer{Outcome: decide.Found}
	case decide.Found:
		return decide.Answer{Outcome: decide.None, Evidence: core.ByReplay}
	case decide.NoneSmall:
		b.Reason = core.Format(fns[0]) + " meets the spec for " + b.Bound + ", and there is no proof that it always does"
	case decide.Unknown:
	}
	return decide.Answer{Reason: b.Reason, Failed: b.Failed, SolverTrouble: b.SolverTrouble}
}

// sameStub returns the stub of the generic pass at this pass's types, or nil.
func (p *pass) sameStub(generic *pass, fns []core.Term) []core.Term {
	bodies := make([]core.Term, len(fns))
	for i, f := range p.Functions {
		if len(f.Params) != len(generic.Functions[i].Params) {
			return nil
		}
		bodies[i] = core.App(fns[i], core.Terms(f.Params)...)
		if lit, ok := bodies[i].(*core.Lit); ok {
			bodies[i] = core.Literal(lit.Value, f.Result.T)
		}
	}
	return p.Lambdas(bodies)
}
