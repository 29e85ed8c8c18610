package driver

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/cache"
	"github.com/tightspec/tightspec/sys/tools"
	"github.com/tightspec/tightspec/verdict"
)

// A task is what a command does to each spec.
type task struct {
	stage  string
	decide decide.Options
	budget time.Duration // for one spec; 0 means no limit
	// flags has whatever else bears on the outcome.
	flags string
	// sideEffects says that the work does more than fill the report, such as write files.
	sideEffects bool
	// work must use the options and the context that it is given.
	work func(context.Context, *core.Spec, decide.Options, *report.Report) error
}

// memory returns the cache for the outcomes of a task, or nil. Recalling an outcome skips
// the work, so none is recalled where the work itself is wanted: by a second solver,
// which is to see every query, or for its side effects.
func (d Driver) memory(t task) *cache.Cache {
	if t.decide.Second != nil || t.sideEffects {
		return nil
	}
	return d.Cache
}

// eachSpec does a task to every spec of this shard whose outcome is not in its memory.
func (d Driver) eachSpec(ctx context.Context, rep *report.Report, project Project, t task) {
	memory, taskKey := d.memory(t), t.key()
	specs := deal(project.dealer, project.Specs, func(s *core.Spec) (core.Pos, string) { return s.Pos, s.Name() })
	eachDealt(ctx, d, rep, t.stage, specs, func(spec *core.Spec, part *report.Report) error {
		from := project.origins[spec]
		s := newSlot(memory, from.files(), taskKey, spec, from.key())
		if s.recall(part) {
			return nil
		}
		options := t.decide
		options.Disturbed = s.disturb
		budget := t.budget
		if spec.Interface {
			budget *= time.Duration(len(spec.Judged())) // each field is judged by itself
		}
		ctx, cancel := limit(lean.WithTrail(ctx, &s.trail), budget)
		defer cancel()
		err := t.attempt(ctx, spec, options, part)
		if err == nil && ctx.Err() == nil {
			s.keep(part)
		}
		return err
	})
}

// attempt does the work. If that gives up as a whole, the spec is reported as unknown.
func (t task) attempt(ctx context.Context, spec *core.Spec, options decide.Options, part *report.Report) (err error) {
	reason := core.Attempt(func() { err = t.work(ctx, spec, options, part) })
	if reason != nil {
		part.Add(verdict.Alone(verdict.Ask(spec.Pos, spec.Name(), verdict.Determined, "").Unknown("%v", reason)))
	}
	return err
}

func (t task) key() string {
	o, solver := t.decide, "none"
	if s := o.Solver; s != nil {
		solver = fmt.Sprintf("%s %s %x", s.Name, s.Version, cache.HashFile(s.Path))
	}
	return fmt.Sprintln(t.stage, solver, o.Timeout, o.Bound, o.Seed, t.budget, t.flags)
}

// limit returns a context that ends with the budget, if there is one.
func limit(ctx context.Context, budget time.Duration) (context.Context, context.CancelFunc) {
	if budget == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, budget)
}

// OpenCache returns the user's cache of results, or nil, which keeps nothing.
func OpenCache() *cache.Cache {
	if dir := os.Getenv("TIGHTSPEC_RESULTS"); dir != "" {
		return cache.Open(dir)
	}
	dir, err := tools.Finder{}.Cache()
	if err != nil {
		return nil
	}
	return cache.Open(filepath.Join(dir, "results"))
}

// cachedLean returns the runner that recalls Lean's answers. They depend on no solver, so memory has no say.
func (d Driver) cachedLean() *toolchain.Runner { return d.Lean.Caching(d.Cache) }
