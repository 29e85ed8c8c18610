package driver

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"
	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/analyze/mutate/compiled"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/survey"
	"github.com/tightspec/tightspec/report"
)

// Mutate adds to rep the fate of each mutant of project. Budget is the time for one spec.
func (d Driver) Mutate(ctx context.Context, rep *report.Report, project Project,
	options mutate.Options, budget time.Duration) {
	options.Slots = semaphore.NewWeighted(int64(d.Jobs))
	project.Specs = selectImplementations(rep, project.Specs, options.Implementations)
	var toRun []*read.Target
	project.Specs = lo.Filter(project.Specs, func(spec *core.Spec, _ int) bool {
		var r roster
		project.origins[spec].enlist(&r)
		needed := lo.Filter(r.Targets, needsLean)
		toRun = append(toRun, needed...)
		return len(needed) == 0
	})
	toRun = append(toRun, lo.Filter(project.unspecified, needsLean)...)
	commands := d.surveyTests(ctx, rep, project, len(toRun) > 0)
	tests := commands.Where(func(c *survey.Command) bool { return c.IsTest })
	options.Idle = tests.Idle
	t := task{stage: "mutating", decide: options.Decide, budget: budget}
	t.flags = fmt.Sprintf("%q", options.Implementations)
	for _, test := range tests {
		if test.Idle != "" {
			t.flags += fmt.Sprintf(" %q:%d %q", test.File, test.Line, test.Idle)
		}
	}
	t.work = func(ctx context.Context, spec *core.Spec, solving decide.Options, part *report.Report) error {
		options := options
		options.Decide = solving
		mutate.Run(ctx, spec, options).AddTo(part)
		return nil
	}
	d.eachSpec(ctx, rep, project, t)
	lean := compiled.Project{Files: project.leanFiles, Commands: commands}
	d.runMutants(ctx, rep, lean, toRun, options.Implementations, budget)
	for _, unread := range project.Unread {
		if unread.Failed() {
			rep.Add(unread)
		}
	}
	rep.Conclude("no implementation to mutate: found no spec, and no function that a theorem is about")
}

func needsLean(t *read.Target, _ int) bool { return compiled.Needed(t) }

// runMutants has Lean run the mutants of targets. Names, if there are any, choose among an interface's implementations.
func (d Driver) runMutants(ctx context.Context, rep *report.Report, project compiled.Project, targets []*read.Target,
	names []string, budget time.Duration) {
	var subjects []compiled.Subject
	for _, t := range targets {
		if t.Spec == nil || !t.Spec.Interface {
			subjects = append(subjects, project.Subject(t, core.Implementation{}))
			continue
		}
		for _, impl := range t.Spec.Implementations {
			if len(names) == 0 || slices.Contains(names, impl.Name) {
				subjects = append(subjects, project.Subject(t, impl))
			}
		}
	}
	places := lo.Map(subjects, func(s compiled.Subject, _ int) core.Pos { return s.Pos })
	d.each(ctx, rep, "running mutants", places, func(i int, part *report.Report) error {
		ctx, cancel := limit(ctx, budget)
		defer cancel()
		all, err := compiled.Run(ctx, subjects[i])
		if why, cannot := errors.AsType[*core.Error](err); cannot {
			part.Reject(why)
			return nil
		} else if err == nil {
			subjects[i].AddTo(part, all)
		}
		return err
	})
}

// surveyTests describes the commands of the Lean files that have a test for a spec of project, or of all.
func (d Driver) surveyTests(ctx context.Context, rep *report.Report, project Project, all bool) survey.Commands {
	paths := lo.Filter(pathsOf(project.leanFiles), func(path string, _ int) bool {
		return all || slices.ContainsFunc(project.Specs, func(spec *core.Spec) bool {
			return slices.ContainsFunc(spec.Tests, func(test core.Clause) bool { return test.Pos.File == path })
		})
	})
	return d.survey(ctx, rep, "running tests", paths, 0)
}

// selectImplementations returns the specs that have an implementation of one of
// these names, or all if there are none. A name that no spec has is bad input.
func selectImplementations(rep *report.Report, specs []*core.Spec, names []string) (selected []*core.Spec) {
	var known []string
	for _, spec := range specs {
		wanted := len(names) == 0
		for _, impl := range spec.Implementations {
			known, wanted = append(known, impl.Name), wanted || slices.Contains(names, impl.Name)
		}
		if wanted {
			selected = append(selected, spec)
		}
	}
	slices.Sort(known)
	known = slices.Compact(known)
	for _, name := range names {
		if !slices.Contains(known, name) {
			found := strings.Join(known, ", ")
			message := fmt.Sprintf("--implementation: there is no implementation %q; found: %s", name, found)
			rep.Reject(&core.Error{Message: message})
		}
	}
	return selected
}
