package driver

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/argue"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
)

// argumentSuffix ends the name of an argument's Lean file, apart from that of its spec.
const argumentSuffix = "_argument.lean"

// ArgueOptions say how arguments are checked. The driver supplies Lean, the memory and the slots.
type ArgueOptions struct {
	argue.Options
	Budget time.Duration // for one argument
	NoLean bool          // leave open what the solver cannot prove
	// Certificates is the folder that keeps the accepted proofs, or "". It implies Certify.
	Certificates string
}

// Argue adds to rep the verdicts on the argument of each spec under paths. It fails if it needs Lean and has none.
func (d Driver) Argue(ctx context.Context, rep *report.Report, paths []string, options ArgueOptions) error {
	options.Certify = options.Certify || options.Certificates != ""
	if !options.NoLean {
		options.Lean.Lean = d.Lean
	}
	if options.Certify {
		if _, err := d.Lean.Lean(ctx, ""); err != nil {
			return err
		}
	}
	options.Memory = d.memory(task{decide: options.Decide})
	options.Slots = semaphore.NewWeighted(int64(d.Jobs))
	project := d.loadArguments(ctx, rep, paths)
	names := stems(project.Specs)
	d.each(ctx, rep, "arguing", project.places(), func(i int, part *report.Report) error {
		ctx, cancel := limit(ctx, options.Budget)
		defer cancel()
		spec := project.Specs[i]
		outcome, err := argue.Run(ctx, spec, options.Options)
		if err != nil {
			return err
		}
		outcome.AddTo(part)
		if len(outcome.Errors) > 0 || options.Certificates == "" {
			return nil
		}
		path := filepath.Join(options.Certificates, names[spec]+argumentSuffix)
		return rejected(part, spec, writeLean(part, path, outcome.Certificate()))
	})
	rep.Conclude("nothing to check: found no spec file with an argument")
	return nil
}

// loadArguments reads the files under paths, and returns the specs that hold an argument.
func (d Driver) loadArguments(ctx context.Context, rep *report.Report, paths []string) Project {
	const want = "want [steps.NAME] tables in a spec file"
	wanted := func(path string) bool {
		return traitsOf(path).selfContained && (isInput(path) || IsSpecFile(path) && specfile.IsDesign(path))
	}
	found, errs := walk(paths, "spec (a .toml file with a `function` key)", wanted)
	rep.Reject(errs...)
	var files, designs []string
	for _, path := range d.share(rep, found) {
		switch kind := traitsOf(path); {
		case kind.selfContained && sameFile(path, path) && specfile.IsDesign(path): // a pipe can be read only once
			designs = append(designs, path)
		case kind.selfContained:
			files = append(files, path)
		default:
			rep.Reject(fileError(path, "%s has no argument: %s", kind.noun, want))
		}
	}
	project := d.read(ctx, rep, files, LeanOptions{})
	for _, path := range designs {
		spec, errs := specfile.ReadDesign(path)
		rep.Reject(errs...)
		if spec != nil {
			project.Specs = append(project.Specs, spec)
		}
	}
	for _, spec := range project.Specs {
		if spec.Argument == nil && slices.Contains(paths, spec.Pos.File) {
			rep.Reject(fileError(spec.Pos.File, "this spec has no argument: %s", want))
		}
	}
	project.Specs = slices.DeleteFunc(project.Specs, func(spec *core.Spec) bool { return spec.Argument == nil })
	return project
}
