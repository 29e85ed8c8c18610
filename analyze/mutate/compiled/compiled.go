// Package compiled sorts the mutants of Lean code that does not all translate. Lean makes and runs them.
//
// Running shows that a theorem rejects a mutant, and never that the spec allows one. So a mutant
// is killed, lacks a test or is unknown. It is never a question, and never equivalent.
package compiled

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/mutants"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/survey"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// Needed reports whether a solver would miss part of a target: some of its code, a theorem or a test.
func Needed(t *read.Target) bool {
	if t.Spec == nil {
		return !t.Result.Failed()
	}
	spec := cmp.Or(t.Spec.Sample, t.Spec)
	if t.Outline().IsPredicate && len(spec.Implementations) == 0 {
		return false // there is nothing to mutate
	}
	terms := []core.Term{core.All(spec.Clauses()), core.All(spec.Tests)}
	for _, impl := range spec.Implementations {
		if impl.Bodies == nil {
			return true
		}
		terms = append(terms, impl.Bodies...)
	}
	opaque := func(d *core.Def) bool { return d.Body() == nil && d.Float == 0 }
	unread := len(spec.Implementations) == 0 || len(spec.Dropped) > 0
	return unread || slices.ContainsFunc(core.Definitions(terms), opaque)
}

// A Project is what was read and surveyed of the Lean files of a run.
type Project struct {
	Files    []*read.File
	Commands survey.Commands
}

// A Subject is one implementation of a target.
type Subject struct {
	Pos            core.Pos
	Function       string
	Implementation string
	// Definitions are the commands that define it, and Tests those whose claim names one of them.
	Definitions, Tests survey.Commands

	run mutants.Subject
}

// Subject returns a target's own functions or, for an interface, one constant and the functions in it.
func (p Project) Subject(t *read.Target, impl core.Implementation) Subject {
	s := Subject{Pos: t.Result.Pos, Function: t.Result.Function}
	if t.Spec != nil {
		s.Pos, s.Function = t.Spec.Pos, t.Spec.Name()
	}
	s.Implementation = s.Function
	add := func(name, id string, seenFrom core.Pos) {
		s.run.Functions = append(s.run.Functions, id)
		s.Definitions = lo.Compact(append(s.Definitions, p.Commands.Declaring(name, seenFrom.File)))
	}
	switch {
	case t.Result.Failed():
	case t.Spec == nil || !t.Spec.Interface:
		for _, f := range t.Subject(nil, false).Functions {
			add(f.Name, f.ID, s.Pos)
		}
	case impl.Name != "":
		s.Implementation = impl.Name
		add(impl.Name, impl.Name, impl.Pos)
		for _, field := range lo.FlatMap(s.Definitions, func(c *survey.Command, _ int) []string {
			return p.Commands.Fields(c)
		}) {
			add(field, field, impl.Pos)
		}
	}
	s.run.Theorems, s.Tests = t.Stated(), p.Commands.TestsOf(s.Definitions)
	for _, c := range s.Tests {
		file, found := lo.Find(p.Files, func(f *read.File) bool { return f.Source().Path == c.File })
		if found && c.Idle == "" {
			s.run.Tests = append(s.run.Tests, mutants.Test{File: file, Line: c.Line})
		}
	}
	return s
}

// A Mutant is one change, and its class.
type Mutant struct {
	mutants.Mutant
	Class  report.Class
	Result verdict.Result
}

// Run returns the mutants of s. A *core.Error says why there are none; any other error is the tool's own failure.
func Run(ctx context.Context, s Subject) ([]Mutant, error) {
	if len(s.run.Theorems) == 0 || len(s.run.Functions) == 0 {
		return nil, core.Errorf(s.Pos, "%s is not mutated: it lacks a theorem or an implementation", s.Implementation)
	}
	original, all, err := mutants.Run(ctx, s.run)
	refusal, refused := errors.AsType[mutants.Refusal](err)
	switch {
	case refused:
		const format = "%s cannot be mutated: it does not all translate, and Lean cannot run it: %v"
		return nil, core.Errorf(s.Pos, format, s.Implementation, refusal)
	case err != nil:
		return nil, err
	case original.Breach != nil:
		const format = "%s already breaks its spec, so it is not mutated\n%s"
		return nil, core.Errorf(s.Pos, format, s.Implementation, breaks(*original.Breach))
	case original.Fails != nil:
		const format = "%s already fails the test %s, so it is not mutated"
		return nil, core.Errorf(original.Fails.Pos(), format, s.Implementation, s.nameOf(*original.Fails))
	}
	return lo.Map(all, s.classify), nil
}

func (s Subject) nameOf(t mutants.Test) string {
	if pos := t.Pos(); pos.File != s.Pos.File {
		return fmt.Sprintf("at line %d of %s", t.Line, pos.File)
	}
	return fmt.Sprint("at line ", t.Line)
}

func breaks(b mutants.Breach) string {
	if len(b.Values) == 0 {
		return "it breaks " + b.Name
	}
	return "on " + evaluate.Answer{Values: b.Values}.Example() + " it breaks " + b.Name
}

func (s Subject) classify(m mutants.Mutant, index int) Mutant {
	d := verdict.Ask(s.Pos, s.Function, verdict.Mutant, fmt.Sprintf("%s#%d", s.Implementation, index+1))
	class, noticed := report.MutantUnknown, verdict.Not(m.Broken(), "")
	switch {
	case m.Breach == nil:
		d = d.On(m.Broken(), "")
	case len(s.Tests) == 0:
		class, d = report.MutantKilled, d.On(noticed, "%s", breaks(*m.Breach))
	case m.Fails != nil:
		class = report.MutantKilled
		d = d.On(noticed, "%s, and it fails the test %s", breaks(*m.Breach), s.nameOf(*m.Fails))
	case m.Passes:
		class, d = report.MutantMissingTest, d.On(m.Broken(), "%s, and every test passes", breaks(*m.Breach))
	default:
		d = d.Unknown("%s, but %s", breaks(*m.Breach), cmp.Or(m.Trouble, "Lean cannot run every test on it"))
	}
	if m.Breach != nil {
		input := evaluate.Answer{Values: m.Breach.Values}.Input()
		d.Witness = &verdict.Witness{Clauses: []string{m.Breach.Name}, Written: verdict.Written{Input: input}}
	}
	// There is no translation, so no rule on one applies.
	nothing := func() verdict.Evidence { return verdict.Evidence{} }
	return Mutant{m, class, verdict.Of(&core.Spec{}, nil, nothing, func() string { return "" }).Judge(d)}
}

// AddTo records the mutants of s in rep. Those that the same test would kill are a group.
func (s Subject) AddTo(rep *report.Report, all []Mutant) {
	rep.Note(s.Pos, "%s does not all translate, so Lean ran its mutants: "+
		"none can be shown to be equivalent or a question, and its tests are not judged", s.Implementation)
	var offers []string
	for _, m := range all {
		entry := &report.Mutant{Class: m.Class, Implementation: s.Implementation, Operator: m.Operator,
			In: m.Definition, From: m.Before, To: m.After, Body: m.After}
		if m.Fails != nil {
			entry.FailingTests = []string{s.nameOf(*m.Fails)}
		}
		if m.Class == report.MutantMissingTest {
			entry.Test, entry.TestBasis = offer(*m.Breach)
			offers = lo.Union(offers, []string{entry.Test})
			entry.Group = 1 + slices.Index(offers, entry.Test)
		}
		rep.Entry(m.Result).Mutant = entry
	}
}

// offer returns the broken theorem at the values that break it, as a test.
func offer(b mutants.Breach) (test, basis string) {
	basis = "this is " + b.Name + " at those values"
	if b.Decidable {
		return "#guard " + b.Claim, basis
	}
	return b.Claim, basis + "; Lean cannot evaluate it whole, so put the value of its other side in a #guard"
}
