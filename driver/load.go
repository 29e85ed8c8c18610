package driver

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/specfile/tomlfile"
	"github.com/tightspec/tightspec/verdict"
)

// Input is what the files under some paths hold.
type Input struct {
	Specs []*core.Spec
	// Audits are the axiom-clean results, which reading a Lean file gives too.
	Audits []verdict.Result
	// Builds are the results for the errors in Lean files that no audit covers, such as a failing #guard.
	Builds []verdict.Result
	// Targets has the Lean side of each spec that came from Lean.
	Targets map[*core.Spec]*read.Target
	// Unread stand for the Lean functions of which no spec could be made.
	Unread []verdict.Result
	// LeanFiles are the paths of the Lean files that were elaborated.
	LeanFiles []string
}

// Load reads the spec files and the Lean files under paths. What cannot be
// read, and notes on what was, go to rep.
func (d Driver) Load(ctx context.Context, rep *report.Report, paths []string, options LeanOptions) Input {
	w := newWalker(paths, "spec (a .toml file with a `function` key) and no .lean file", isInput)
	rep.Reject(w.errs...)
	if !d.earlier {
		rep.Reject(straySettings(w)...)
	}
	var toml, lean []string
	for _, path := range d.share(rep, w.files) {
		if isLean(path) {
			lean = append(lean, path)
		} else {
			toml = append(toml, path)
		}
	}
	specs := d.readSpecs(ctx, rep, toml)
	var input Input
	if len(lean) > 0 {
		input = d.loadLean(ctx, rep, lean, options)
	}
	input.Specs = append(specs, input.Specs...)
	return input
}

// readSpecs returns the specs of those files that have no error.
func (d Driver) readSpecs(ctx context.Context, rep *report.Report, toml []string) []*core.Spec {
	specs := make([]*core.Spec, len(toml))
	d.Each(ctx, rep, "reading", filePlaces(toml), func(i int, part *report.Report) error {
		spec, errs := specfile.ReadFile(toml[i])
		if part.Reject(errs...); len(errs) == 0 {
			specs[i] = spec
		}
		return nil
	})
	return slices.DeleteFunc(specs, func(s *core.Spec) bool { return s == nil })
}

// isInput reports whether a folder walk takes a file. One that cannot be read
// is taken, so that it is reported.
func isInput(path string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".toml") {
		return isLean(path)
	}
	source, err := tomlfile.Load(path)
	return err != nil || specfile.IsSpec(source)
}

// Places returns where each spec is, for Each.
func (in Input) Places() []core.Pos {
	places := make([]core.Pos, len(in.Specs))
	for i, spec := range in.Specs {
		places[i] = spec.Pos
	}
	return places
}
