package driver

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// CertifyOptions say whether Lean's kernel confirms the results of the checks, and what is kept of that.
type CertifyOptions struct {
	certify.Options
	On bool
	// Snippets shows, under a finding, the text that confirms it in the user's own file.
	Snippets bool
	// Certificates is the folder that keeps the accepted proofs, or "".
	Certificates string
}

// Wanted reports whether any option calls for the kernel.
func (o CertifyOptions) Wanted() bool { return o.On || o.Snippets || o.Certificates != "" }

// certifier returns the step that has the origin of each spec confirm its results.
func (d Driver) certifier(project Project, options CertifyOptions) revision {
	options.Lean = d.cachedLean()
	options.Audit = d.auditOptions(options.Audit)
	names := stems(project.Specs)
	return func(ctx context.Context, spec *core.Spec, results []verdict.Result,
		part *report.Report) ([]verdict.Result, error) {
		c, err := project.origins[spec].confirm(ctx, results, options, part)
		if err != nil {
			return results, rejected(part, spec, err)
		}
		if options.Certificates != "" {
			err = writeCertificates(part, filepath.Join(options.Certificates, names[spec]), c.certificates)
		}
		return c.results, rejected(part, spec, err)
	}
}

// writeCertificates writes stem.lean, stem-2.lean and so on.
func writeCertificates(rep *report.Report, stem string, certificates []string) (err error) {
	for i, certificate := range certificates {
		path := stem + ".lean"
		if i > 0 {
			path = fmt.Sprintf("%s-%d.lean", stem, i+1)
		}
		err = errors.Join(err, writeLean(rep, path, certificate))
	}
	return err
}

// rejected reports an error that is the user's to mend, and returns any other.
func rejected(part *report.Report, spec *core.Spec, err error) error {
	bad, ok := errors.AsType[*core.Error](err)
	if !ok {
		return err
	}
	if bad.Pos.File == "" {
		bad = &core.Error{Pos: core.Pos{File: spec.Pos.File}, Message: bad.Message}
	}
	part.Reject(bad)
	return nil
}
