// Package shipped mutates real code, and sorts the mutants that the project's own suite lets through.
//
// The project is copied (package suite), and each mutant (package edits) is written to the copy
// and tested there. One that fails the suite is killed. For a survivor, the search of package
// diverge looks for an input on which it differs from the original.
//
// The spec then sorts it (sort.go). If the spec rejects the mutant, a test is missing, and the
// one offered expects only what the spec implies. If the spec allows both results, or there is
// no spec, nobody has decided: that is a question, and a test would only freeze what the code
// happens to do. A search proves nothing, so no mutant of real code is ever equivalent.
package shipped

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/analyze/diverge"
	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/analyze/mutate/edits"
	"github.com/tightspec/tightspec/analyze/mutate/suite"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// Options say what to mutate, and what judges the mutants.
type Options struct {
	Target  runner.Target
	Command shell.Command // the suite
	Spec    *core.Spec    // or nil, for the signature in the code's own types

	Inputs      int           // how many to try on a survivor
	TestTimeout time.Duration // for one run of the suite; 0 follows from the original's time
	Budget      time.Duration // after which the mutants that are left are unknown; 0 means no limit
	Decide      decide.Options
	Progress    *report.Progress // or nil
}

// DefaultInputs is the usual value of Options.Inputs.
const DefaultInputs = 3000

// A run is the work on one function.
type run struct {
	Options
	rep       *report.Report
	specified bool // the spec is the user's
	language  runner.Language
	text      string // of the file
	inquiry   check.Inquiry
	suite     *suite.Suite
	original  *diverge.Original

	groups  []*group
	implied map[string]verdict.Result // by the text of the claim
	stubs   []survivingStub
}

type survivingStub struct {
	edits.Edit
	difference verdict.Evidence
}

// Run adds to rep the fate of each mutant. Bad input is a *core.Error; any other error is the tool's own, or ctx's.
func Run(ctx context.Context, rep *report.Report, o Options) error {
	r := &run{Options: o, rep: rep, specified: o.Spec != nil, implied: map[string]verdict.Result{}}
	if err := r.read(); err != nil {
		return err
	}
	copied, err := suite.New(ctx, o.Target.Path)
	if err != nil {
		return r.fault(ctx, err)
	}
	defer copied.Close()
	if err := r.observe(ctx, copied); err != nil || r.original == nil {
		return err
	}
	defer r.original.Close()
	mutants, err := r.mutants(ctx, copied)
	if err != nil {
		return r.fault(ctx, err)
	}
	if stray := copied.Stray(o.Command, r.tests(copied)); stray != nil {
		return stray
	}
	r.suite, err = suite.Open(ctx, copied, o.Command, r.text, o.TestTimeout)
	if err != nil {
		return r.fault(ctx, err)
	}
	return r.judge(ctx, mutants)
}

// name returns that of the function in its own code, as far as that is known.
func (r *run) name() string { return cmp.Or(r.Target.Name, strings.TrimRight(r.Spec.Name(), "'")) }

// tests returns the copy's files that look like tests of the function.
func (r *run) tests(copied *suite.Copy) []string {
	return copied.Naming(r.name()[strings.LastIndex(r.name(), ".")+1:])
}

// fault makes an error the file's.
func (r *run) fault(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return core.Errorf(core.Pos{File: r.Target.Path}, "%v", err)
}

func (r *run) read() error {
	at := core.Pos{File: r.Target.Path}
	text, err := os.ReadFile(r.Target.Path)
	r.language, _ = runner.LanguageOf(r.Target.Path)
	r.text = strings.TrimPrefix(string(text), "\uFEFF")
	switch {
	case err != nil:
		return core.Errorf(at, "cannot be read: %v", errors.Unwrap(err))
	case assertions[r.language.Name] == "":
		return core.Errorf(at, "is not Python, JavaScript or Go: a Lean file is mutated without --impl")
	case !utf8.Valid(text):
		return core.Errorf(at, "is not UTF-8, so it cannot be mutated")
	}
	return nil
}

// observe settles the spec, and runs the original. That stays nil if there are errors.
func (r *run) observe(ctx context.Context, copied *suite.Copy) (err error) {
	loading := runner.Options{Name: r.Target.Name, Source: r.text, Optional: true,
		Copy: copied.File, Dir: copied.WorkDir, Temp: copied.Scratch}
	if !r.specified {
		r.Spec, err = runner.Infer(ctx, r.Target.Path, loading)
	}
	if err == nil {
		err = diverge.Check(r.Spec)
	}
	if err != nil {
		return err
	}
	decider := decide.New(r.Decide)
	if errs := check.Validate(ctx, r.Spec, decider); errs != nil {
		r.rep.Reject(errs...)
		return ctx.Err()
	}
	r.inquiry, loading.Spec = check.NewInquiry(ctx, r.Spec, decider), r.Spec
	tests := r.language.Scan(r.tests(copied))
	var remarks report.Diagnostics
	search := diverge.Options{Inputs: r.Inputs, Decide: r.Decide}
	r.original, remarks, err = diverge.Observe(ctx, r.Target, loading, search, tests)
	r.rep.Diagnose(remarks)
	return err
}

func (r *run) mutants(ctx context.Context, copied *suite.Copy) ([]edits.Edit, error) {
	place := r.original.Place
	if place.File != copied.File {
		where := ""
		if other, err := filepath.Rel(filepath.Dir(copied.File), place.File); err == nil {
			where = ", which is " + filepath.Join(filepath.Dir(r.Target.Path), other)
		}
		return nil, fmt.Errorf("the code of %s is not in this file: name the one that has it%s", r.Spec.Name(), where)
	}
	return edits.Of(ctx, edits.Subject{Place: place, Text: r.text, WorkDir: copied.WorkDir, Function: r.Spec.Only()})
}

// judge tests the mutants in turn. Suites share ports and files, so two never run at once.
func (r *run) judge(ctx context.Context, mutants []edits.Edit) error {
	defer r.Progress.Start("mutating", len(mutants))()
	began := time.Now()
	fates := make([]fate, len(mutants))
	for i, edit := range mutants {
		pos := core.Pos{File: r.Target.Path, Line: edit.Line, Column: edit.Column}
		asked := verdict.Ask(pos, r.Spec.Name(), verdict.Mutant, fmt.Sprintf("%s#%d", r.name(), i+1))
		fates[i] = fate{edit: edit, draft: asked.Unknown("the time ran out; a larger --budget may help")}
		if r.Budget > 0 && time.Since(began) > r.Budget {
			continue
		}
		result, err := r.suite.Test(ctx, edit.Text)
		if err != nil {
			return r.fault(ctx, err)
		}
		// A suite that lets the first through may not be looking at this file at all.
		if i == 0 && result.Passed {
			if err := r.checkHeard(ctx); err != nil {
				return r.fault(ctx, err)
			}
		}
		if err := r.sort(ctx, &fates[i], result); err != nil {
			return err
		}
		r.Progress.Step()
	}
	// A suite that has spoilt its own folder, or fails by chance, kills what it does not see.
	if err := r.suite.Recheck(ctx); err != nil {
		return r.fault(ctx, fmt.Errorf("the suite no longer passes on the original, so no kill counts: %w", err))
	}
	for _, m := range fates {
		r.report(m)
	}
	r.reportStubs()
	return nil
}

// checkHeard fails if the suite passes on a file that does not load. Each mutant would then seem to survive.
func (r *run) checkHeard(ctx context.Context) error {
	const unloadable = ")(\n"
	result, err := r.suite.Test(ctx, unloadable)
	if err == nil && result.Passed {
		return errors.New("the suite passes even when this file does not load, so nothing is mutated: " +
			"it tests no code, or another copy of it, such as an installed one or one that an absolute path leads to")
	}
	return err
}

func (r *run) reportStubs() {
	if r.stubs == nil {
		return
	}
	first := r.stubs[0]
	pos := core.Pos{File: r.Target.Path, Line: first.Line, Column: first.Column}
	d := verdict.Ask(pos, r.Spec.Name(), verdict.Test, "suite")
	d = d.On(first.difference, "the suite passes on a stub of %s", r.Spec.Name())
	judged := &report.JudgedTest{Faults: []string{string(mutate.PassesOnStub)}}
	for _, stub := range r.stubs {
		judged.Stubs, d.Details = append(judged.Stubs, stub.To), append(d.Details, "the stub: "+stub.To)
	}
	r.rep.Entry(r.inquiry.Premises().Judge(d)).JudgedTest = judged
}
