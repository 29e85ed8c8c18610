package suggest

import (
	"slices"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
)

// A guess is a clause that the spec does not have.
type guess struct {
	core.Clause
	law bool // otherwise it is an ensures
	// written is Term without what goes without saying in Lean, such as the bound of a Fin.
	written core.Term
}

// A Trial is what adding a clause to the spec would do.
type Trial struct {
	Name, Text string
	// Paste is the clause as it goes into the file: a line for the TOML table
	// Section, or a Lean theorem. It is empty where no such text could be made.
	Paste, Section string
	Realizable     Grade
	// RulesOut has the refuted conforms result of each implementation that breaks the clause.
	RulesOut []verdict.Result

	guess guess
}

// alone returns the spec that has g for its only clause.
func (a *adviser) alone(g guess) *core.Spec {
	spec := a.keeping()
	spec.Implementations = a.Implementations
	for i, f := range a.Functions {
		spec.Functions[i].UpTo = f.UpTo
	}
	return g.addedTo(spec)
}

// keeping returns a spec that has the preconditions, and only these of the ensures and laws. Its functions are copies.
func (a *adviser) keeping(clauses ...core.Clause) *core.Spec {
	kept := func(all []core.Clause) []core.Clause {
		return slices.DeleteFunc(slices.Clone(all), func(c core.Clause) bool { return !slices.Contains(clauses, c) })
	}
	spec := &core.Spec{Pos: a.Pos, Functions: a.Functions, Laws: kept(a.Laws), Library: a.Library}
	for _, f := range a.Functions {
		spec = spec.With(f, core.Contract{Requires: f.Requires, Ensures: kept(f.Ensures)})
	}
	return spec
}

// extended returns the spec with g.
func (a *adviser) extended(g guess) *core.Spec { return g.addedTo(a.Spec) }

func (g guess) addedTo(to *core.Spec) *core.Spec {
	spec := new(*to)
	if g.law {
		spec.Laws = append(slices.Clip(spec.Laws), g.Clause)
	} else {
		contract := spec.Only().Contract
		contract.Ensures = append(slices.Clip(contract.Ensures), g.Clause)
		spec = spec.With(spec.Only(), contract)
	}
	// Neither a sample nor Lean's proofs know of g.
	spec.Sample, spec.Variants, spec.Derivations = nil, nil, nil
	// Nor does a circle's joint reading, whose two solutions might break g.
	if c := spec.Circle; c != nil {
		spec.Circle = &core.Circle{Others: c.Others, Apart: c.Apart}
	}
	given := spec.Implementations
	spec.Implementations = nil
	for _, impl := range given {
		impl.Proved = false
		if impl.Bodies != nil {
			spec.Implementations = append(spec.Implementations, impl)
		}
	}
	return spec
}

// worded returns a trial that has only the texts of g.
func (a *adviser) worded(g guess) Trial {
	t, written := Trial{Name: g.Name, Text: g.Text, guess: g}, g.Clause
	written.Term = g.written
	t.Paste, t.Section = a.Notation.Clause(a.Spec, written, g.law)
	return t
}

// describe starts the trial of g. It is proved realizable if an implementation meets both it and the spec.
func (a *adviser) describe(g guess) Trial {
	t := a.worded(g)
	alone := a.alone(g)
	inquiry := check.NewInquiry(a.ctx, alone, a.decider)
	for i, impl := range alone.Implementations {
		namesake := func(given core.Implementation) bool { return given.Name == impl.Name }
		conforms := a.conforming[slices.IndexFunc(a.Implementations, namesake)]
		switch r := inquiry.Conforms(i); a.grade(r).Verdict() {
		case verdict.Refuted:
			t.RulesOut = append(t.RulesOut, r)
		case verdict.Proved:
			if conforms {
				t.Realizable = a.grade(r)
			}
		case verdict.Bounded, verdict.Unknown:
		}
	}
	return t
}

// realize settles whether the spec is realizable with t's clause, as far as it can.
// It returns the check's result, if it needed one.
func (a *adviser) realize(t *Trial) (r verdict.Result) {
	if t.Realizable.Verdict() != verdict.Proved {
		r = check.NewInquiry(a.ctx, a.extended(t.guess), a.decider).Realizable()
		t.Realizable = a.grade(r)
	}
	return r
}
