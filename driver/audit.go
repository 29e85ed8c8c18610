package driver

import (
	"context"
	"slices"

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
	results := make([][]verdict.Result, len(files))
	d.each(ctx, rep, "auditing", filePlaces(files), func(i int, part *report.Report) error {
		if !audited(files[i]) {
			noun := traitsOf(files[i]).noun
			part.Reject(fileError(files[i], "audit reads .lean files: for %s, run `tightspec check`", noun))
			return nil
		}
		outcome, err := audit.Run(ctx, lean, files[i], options)
		results[i] = outcome.Results
		part.Reject(outcome.Errors...)
		if outcome.TrustsPackages {
			part.Note(core.Pos{}, audit.TrustNote)
		}
		return err
	})
	for _, r := range audit.Distinct(slices.Concat(results...)) {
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
