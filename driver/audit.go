package driver

import (
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// auditOptions returns options that keep what the kernel accepts in the driver's cache, or else for this run.
func (d Driver) auditOptions(options audit.Options) audit.Options {
	options.Records = d.Cache.Folder("replayed")
	if options.Records == "" {
		options.Records = d.Lean.Scratch()
	}
	return options
}

// Audit adds to rep what each declaration in the Lean files under paths rests on, and whether
// the functions under its theorems run as they were proved. Of checks, it reads Only and Skip.
func (d Driver) Audit(ctx context.Context, rep *report.Report, paths []string,
	options audit.Options, checks CheckOptions) {
	options = d.auditOptions(options)
	audited := func(path string) bool { return traitsOf(path).audited }
	files, errs := walk(paths, ".lean file", audited)
	rep.Reject(errs...)
	lean := d.cachedLean()
	lean.SetUp(ctx, files)
	outcomes := make([]audit.Outcome, len(files))
	d.each(ctx, rep, "auditing", filePlaces(files), func(i int, part *report.Report) error {
		if !audited(files[i]) {
			noun := traitsOf(files[i]).noun
			part.Reject(fileError(files[i], "audit reads .lean files: for %s, run `tightspec check`", noun))
			return nil
		}
		outcome, err := audit.Run(ctx, lean, files[i], options)
		outcomes[i] = outcome
		part.Reject(outcome.Errors...)
		if outcome.File.TrustsPackages {
			part.Note(core.Pos{}, audit.TrustNote)
		}
		return err
	})
	outcomes = slices.DeleteFunc(outcomes, func(o audit.Outcome) bool { return o.File == nil })
	found := lo.Map(outcomes, func(o audit.Outcome, _ int) audit.Audited { return o.Audited })
	d.tryReplacements(ctx, rep, found, options)
	results := lo.FlatMap(outcomes, func(o audit.Outcome, _ int) []verdict.Result { return o.Results(options.Allow) })
	for _, r := range audit.Distinct(results) {
		if checks.selects(r.Check) || r.Subject == "" { // a file on which Lean was stopped stands for both checks
			rep.Add(r)
		}
	}
	rep.Conclude("nothing to check: found no theorem")
	warnOfIdlePatterns(rep, options.Allow)
	if rep.Exit(report.Proved) == report.ExitOK {
		rep.Note(core.Pos{}, "an audit does not judge what the theorems say; `tightspec check` does")
	}
}

// tryReplacements tests the replaced code under the files.
func (d Driver) tryReplacements(ctx context.Context, rep *report.Report, files []audit.Audited, options audit.Options) {
	for dockets := audit.Dockets(files, options.Allow); dockets != nil; dockets = audit.Dockets(files, options.Allow) {
		paths := lo.Map(dockets, func(docket audit.Docket, _ int) string { return docket.Session.File.Path })
		try := func(i int, _ *report.Report) error { return dockets[i].Try(ctx) }
		d.each(ctx, rep, "testing replaced code", filePlaces(paths), try)
	}
}

func warnOfIdlePatterns(rep *report.Report, allow []string) {
	for _, pattern := range allow {
		used := slices.ContainsFunc(rep.Results, func(r report.Result) bool {
			return slices.ContainsFunc(r.Axioms, func(a report.Axiom) bool { return audit.Allows(pattern, a.Name) })
		})
		if !used {
			rep.Warn(core.Pos{}, "--allow %s matches no axiom that a theorem rests on", pattern)
		}
	}
}
