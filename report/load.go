package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report/cost"
)

// Load reads a report that was saved as JSON, and the measurement in it if bench
// wrote it. The error is a *core.Error.
func Load(path string) (*Report, *cost.Run, error) {
	fail := func(format string, args ...any) (*Report, *cost.Run, error) {
		return nil, nil, &core.Error{Pos: core.Pos{File: path}, Message: fmt.Sprintf(format, args...)}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fail("cannot read the report: %v", errors.Unwrap(err))
	}
	source, bad := core.Decode(path, data)
	if bad != nil {
		return nil, nil, bad
	}
	data = []byte(source)
	// The format comes first: a newer one need not decode.
	var head struct{ Format int }
	if json.Unmarshal(data, &head) == nil && head.Format > FormatVersion {
		return fail("the report has the newer format %d, and this tightspec reads format %d: upgrade it",
			head.Format, FormatVersion)
	}
	r := Bench{Report: &Report{}}
	err = json.Unmarshal(data, &r)
	if err == nil {
		err = r.validate()
	}
	if err != nil {
		return fail("the report is damaged, or is not from `--format json`: %v", err)
	}
	if r.Tools == nil {
		r.Tools = map[string]string{}
	}
	return r.Report, r.Run, nil
}

func (r Bench) validate() error {
	switch s := r.Shard; {
	case r.Format != FormatVersion || r.Results == nil || r.Errors == nil:
		return fmt.Errorf("want the fields format (%d), results and errors", FormatVersion)
	case s != nil && (s.Index < 1 || s.Index > s.Count):
		return fmt.Errorf("there is no shard %d of %d", s.Index, s.Count)
	}
	for i, result := range r.Results {
		if !slices.Contains([]Verdict{Proved, Refuted, Bounded, Unknown}, result.Verdict) {
			return fmt.Errorf("result %d has the verdict %q, want proved, refuted, bounded or unknown",
				i+1, result.Verdict)
		} else if result.Check == "" {
			return fmt.Errorf("result %d names no check", i+1)
		} else if result.Gap != nil && !result.Gap.drawable() {
			return fmt.Errorf("the gap of result %d is incomplete", i+1)
		}
	}
	for i, row := range cmp.Or(r.Run, &cost.Run{}).Rows {
		if row.Mutants == nil && cmp.Or(testsCaught(row), proofCaught(row)) != nil {
			return fmt.Errorf("row %d has caught mutants, and no count of them", i+1)
		}
	}
	return nil
}

func (g *Gap) drawable() bool {
	return len(g.Axes) > 0 && len(g.Witness) == len(g.Axes) && len(g.Rows) > 0 && g.Rows[0] != "" && g.Step >= 1
}
