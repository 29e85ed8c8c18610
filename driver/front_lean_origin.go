package driver

import (
	"context"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A leanTarget is the origin of a spec that theorems give to Lean functions.
type leanTarget struct {
	target   *read.Target
	versions string // of Lean: another may answer otherwise
}

func (o leanTarget) key() string                       { return "Lean " + o.versions + o.target.Key() }
func (o leanTarget) files() []*read.File               { return o.target.Files() }
func (o leanTarget) annotate(results []verdict.Result) { o.target.Annotate(results) }
func (o leanTarget) concerns(name string) bool         { return o.target.Concerns(name) }

func (o leanTarget) found() bool { return o.target.Found() }

func (o leanTarget) enlist(r *roster) { r.Targets = append(r.Targets, o.target) }

func (o leanTarget) skipped() bool {
	spec := o.target.Spec
	file, errs := settings.Read(settings.Path(spec.Pos.File))
	skips := func(f *core.Function) bool { return file.Skips(f.Var.Name) }
	return len(errs) == 0 && slices.ContainsFunc(spec.Functions, skips)
}

// accepts has Lean elaborate the texts after the last theorem of the spec, which is the likeliest to see all it names.
func (o leanTarget) accepts(ctx context.Context, texts []string) ([]bool, string, error) {
	theorems := o.target.Stated()
	if len(theorems) == 0 || len(texts) == 0 {
		return make([]bool, len(texts)), "", nil
	}
	file := theorems[len(theorems)-1].File
	accepted, err := evaluate.Compile(ctx, file, texts)
	return accepted, file.Source().Path, err
}

// execute has Lean check the reading that results rest on, and then evaluate what they leave open.
func (o leanTarget) execute(ctx context.Context, results []verdict.Result,
	selects func(string) bool) ([]verdict.Result, error) {
	review, err := evaluate.ReviewTarget(ctx, o.target, results)
	review.Apply(results)
	if err != nil || review.Misread != "" {
		return results, err
	}
	spec := o.target.Spec
	nothing := func() verdict.Evidence { return verdict.Evidence{} }
	blank := verdict.Ask(spec.Pos, spec.Name(), verdict.Conforms, "")
	e := evaluation{target: o.target, results: results, selects: selects}
	e.blank = verdict.Of(spec, nothing, nothing, func() string { return "" }).Judge(blank)
	err = e.run(ctx)
	return e.results, err
}

// confirm proves the results of the user's own definitions, at the end of the user's files.
func (o leanTarget) confirm(ctx context.Context, results []verdict.Result, options CertifyOptions,
	_ *report.Report) (confirmation, error) {
	c, err := certify.Target(ctx, o.target, results, options.Options)
	if err != nil {
		return confirmation{}, err
	}
	for i, snippets := range c.Snippets {
		r := &c.Results[i]
		if !options.Snippets || r.Verdict() != verdict.Refuted {
			continue
		}
		for _, s := range snippets {
			heading := "to see this in Lean, add to the end of " + s.Path + ":"
			r.Details = slices.Concat(r.Details, []string{heading}, strings.Split(strings.TrimSpace(s.Text), "\n"))
		}
	}
	return confirmation{c.Results, c.Certificates}, nil
}
