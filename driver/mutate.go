package driver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/survey"
	"github.com/tightspec/tightspec/report"
)

// Mutate adds to rep the fate of each mutant of project. Budget is the time for one spec.
func (d Driver) Mutate(ctx context.Context, rep *report.Report, project Project,
	options mutate.Options, budget time.Duration) {
	options.Slots = semaphore.NewWeighted(int64(d.Jobs))
	project.Specs = selectImplementations(rep, project.Specs, options.Implementations)
	tests := d.surveyTests(ctx, rep, project)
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
	for _, unread := range project.Unread {
		if unread.Failed() {
			rep.Add(unread)
			continue
		}
		rep.Reject(&core.Error{Pos: unread.Pos, Message: unread.Function + " cannot be mutated: " + unread.Message})
	}
	rep.Conclude("no implementation to mutate: found no spec, and no function that a theorem is about")
}

// surveyTests says what Lean makes of the tests in the Lean files that have some for a spec of project.
func (d Driver) surveyTests(ctx context.Context, rep *report.Report, project Project) survey.Commands {
	paths := slices.DeleteFunc(slices.Clone(project.elaborated), func(path string) bool {
		return !slices.ContainsFunc(project.Specs, func(spec *core.Spec) bool {
			return slices.ContainsFunc(spec.Tests, func(test core.Clause) bool { return test.Pos.File == path })
		})
	})
	return d.survey(ctx, rep, "running tests", paths, 0).Where(func(c *survey.Command) bool { return c.IsTest })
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
