package driver

import (
	"context"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/report"
)

// LeanOptions say how Lean files are read.
type LeanOptions struct {
	Audit audit.Options
}

// loadLean reads Lean files.
func (d Driver) loadLean(_ context.Context, rep *report.Report, files []string, _ LeanOptions) Input {
	for _, path := range files {
		rep.Reject(&core.Error{Pos: core.Pos{File: path}, Message: "specs cannot be read from Lean yet: `tightspec audit` checks its proofs"})
	}
	return Input{}
}
