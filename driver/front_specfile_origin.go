package driver

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/bench"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A specFile is the origin of a spec that holds all that its file says.
type specFile struct{ spec *core.Spec }

func (specFile) key() string               { return "" }
func (specFile) files() []*read.File       { return nil }
func (specFile) annotate([]verdict.Result) {}
func (specFile) concerns(string) bool      { return false }
func (specFile) skipped() bool             { return false }
func (specFile) found() bool               { return false }

func (o specFile) enlist(r *roster) { r.subjects = append(r.subjects, bench.SpecSubject(o.spec)) }

func (specFile) execute(_ context.Context, results []verdict.Result, _ func(string) bool) ([]verdict.Result, error) {
	return results, nil
}

// accepts takes them all, as each was read back when it was written.
func (specFile) accepts(_ context.Context, texts []string) ([]bool, string, error) {
	return slices.Repeat([]bool{true}, len(texts)), "", nil
}

// confirm restates the spec in Lean, and proves the results of that.
func (o specFile) confirm(ctx context.Context, results []verdict.Result, options CertifyOptions,
	part *report.Report) (confirmation, error) {
	c, err := certify.Spec(ctx, o.spec, results, options.Options)
	if err != nil {
		return confirmation{}, err
	}
	part.Reject(c.Errors...)
	for _, script := range c.Rejected {
		message := "Lean does not accept the proof of " + script.Name + ": mend the script, or remove it"
		part.Reject(&core.Error{Pos: script.Pos, Message: message})
	}
	return confirmation{c.Results, []string{c.Certificate()}}, nil
}
