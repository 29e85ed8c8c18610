package driver

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
)

// EmitSMT runs the checks on project, and writes each of their queries to a file in the folder out.
func (d Driver) EmitSMT(ctx context.Context, rep *report.Report, project Project,
	options CheckOptions, out string) error {
	var mu sync.Mutex
	scripts, names := map[string]string{}, stems(project.Specs)
	options.record = func(spec *core.Spec, q decide.Query) {
		mu.Lock()
		defer mu.Unlock()
		scripts[names[spec]+"."+q.Name+".smt2"] = q.Script
	}
	d.runChecks(ctx, rep, project, options)
	if err := ctx.Err(); err != nil {
		return err
	}
	dropVerdicts(rep)
	for _, name := range slices.Sorted(maps.Keys(scripts)) {
		if err := WriteFile(rep, filepath.Join(out, name), scripts[name]); err != nil {
			return err
		}
	}
	if len(scripts) == 0 && len(rep.Errors) == 0 {
		rep.Reject(&core.Error{Message: "nothing was written: no check had a query for a solver"})
	}
	return nil
}

// dropVerdicts leaves them for check to report, unless one shows a fault of the tool.
func dropVerdicts(rep *report.Report) {
	rep.Results = slices.DeleteFunc(rep.Results, func(r report.Result) bool { return !r.ToolFailed })
}
