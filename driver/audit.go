package driver

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/report"
)

// Audit adds to rep what each theorem in the Lean files under paths rests on.
func (d Driver) Audit(ctx context.Context, rep *report.Report, paths []string, options audit.Options) {
	files, errs := walk(paths, ".lean file", isLean)
	rep.Reject(errs...)
	lean, stop := d.Lean.Caching(d.Cache).Sharing()
	defer stop()
	d.Each(ctx, rep, "auditing", filePlaces(files), func(i int, part *report.Report) error {
		if !isLean(files[i]) {
			part.Reject(&core.Error{Pos: core.Pos{File: files[i]}, Message: "audit reads .lean files: for a spec file, run `tightspec check`"})
			return nil
		}
		outcome, err := audit.Run(ctx, lean, files[i], options)
		part.Add(outcome.Results...)
		part.Reject(outcome.Errors...)
		for _, w := range outcome.Warnings {
			part.Warn(w.Pos, "%s", w.Message)
		}
		if outcome.TrustsPackages {
			part.Note(core.Pos{}, audit.TrustNote)
		}
		return err
	})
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
