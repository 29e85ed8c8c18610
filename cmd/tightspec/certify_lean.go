package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// confirmTarget certifies the results of a function in a Lean file against the user's own definitions.
func (f *certifyFlags) confirmTarget(ctx context.Context, target *read.Target, stem string, results []verdict.Result, part *report.Report) ([]verdict.Result, error) {
	c, err := target.Certify(ctx, results, f.options)
	if err != nil {
		return results, rejected(part, target.Spec, err)
	}
	for i, snippets := range c.Snippets {
		for _, s := range snippets {
			if r := &c.Results[i]; f.snippets && r.Verdict() == verdict.Refuted {
				r.Details = slices.Concat(r.Details, []string{"to see this in Lean, add to the end of " + s.Path + ":"},
					strings.Split(strings.TrimSpace(s.Text), "\n"))
			}
		}
	}
	for i, certificate := range c.Certificates {
		name := stem + ".lean"
		if i > 0 {
			name = fmt.Sprintf("%s-%d.lean", stem, i+1)
		}
		if f.certificates != "" {
			err = errors.Join(err, writeLean(part, filepath.Join(f.certificates, name), certificate))
		}
	}
	return c.Results, rejected(part, target.Spec, err)
}
