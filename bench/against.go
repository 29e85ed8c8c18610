package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/tightspec/tightspec/core"
)

// Against is how a run differs from an older one.
type Against struct {
	File string `json:"file"`
	// Basis lists how their bases differ. With any, a change need not come from the functions.
	Basis   []string `json:"basis_differences"`
	Changes []Change `json:"changes"`
	// Times are new over old, on the functions that have that time in both runs.
	TestTime  *float64 `json:"test_time_ratio"`
	ProofTime *float64 `json:"proof_time_ratio"`
	// How many functions each of those ratios is over.
	TestFunctions  int `json:"test_time_functions,omitempty"`
	ProofFunctions int `json:"proof_time_functions,omitempty"`
}

// A Change is one figure of one function, other than a time, that differs.
type Change struct {
	Function string `json:"function"`
	Field    string `json:"field"`
	Old      string `json:"old"`
	New      string `json:"new"`
}

// Load reads a run that was written as JSON.
func Load(path string) (*Run, error) {
	fail := func(format string, args ...any) (*Run, error) {
		return nil, &core.Error{Pos: core.Pos{File: path}, Message: fmt.Sprintf(format, args...)}
	}
	if _, err := os.Stat(path); err != nil {
		return fail("cannot read it: %v", errors.Unwrap(err))
	}
	const wanted = "want a report from `tightspec bench --format json`"
	text, _ := textOf(path)
	var run Run
	if err := json.NewDecoder(bytes.NewBufferString(text)).Decode(&run); err != nil {
		return fail("%v: %s", err, wanted)
	}
	if run.Rows == nil || run.Basis.Machine == "" {
		return fail("found JSON with no rows and no basis, %s", wanted)
	}
	return &run, nil
}

// Compare returns how run differs from old, which was read from file.
func Compare(old, run *Run, file string) *Against {
	a := &Against{File: file, Basis: old.Basis.differences(run.Basis), Changes: []Change{}}
	var tests, proofs [2]float64
	left := slices.Clone(old.Rows)
	for _, row := range run.Rows {
		i := partner(left, row)
		if i < 0 {
			a.Changes = append(a.Changes, Change{row.Function, "row", "", "added"})
			continue
		}
		was := left[i]
		left = slices.Delete(left, i, i+1)
		for _, column := range Columns() {
			if before, after := column.Of(was), column.Of(row); column.Kind == Figure && before != after {
				a.Changes = append(a.Changes, Change{row.Function, column.Name, before, after})
			}
		}
		before, after := sum([]Row{was}), sum([]Row{row})
		if was.Tests != nil && row.Tests != nil {
			tests[0], tests[1] = tests[0]+before.Tests.Time, tests[1]+after.Tests.Time
			a.TestFunctions++
		}
		if was.Proof != nil && row.Proof != nil {
			proofs[0], proofs[1] = proofs[0]+before.Proofs.Time, proofs[1]+after.Proofs.Time
			a.ProofFunctions++
		}
	}
	for _, row := range left {
		a.Changes = append(a.Changes, Change{row.Function, "row", "", "removed"})
	}
	a.TestTime, a.ProofTime = ratio(tests[1], tests[0]), ratio(proofs[1], proofs[0])
	return a
}

// partner returns which of rows is about the same function as row, or -1. A folder may have moved.
func partner(rows []Row, row Row) int {
	for _, place := range []func(string) string{filepath.Clean, filepath.Base} {
		if i := slices.IndexFunc(rows, func(r Row) bool { return r.Function == row.Function && place(r.File) == place(row.File) }); i >= 0 {
			return i
		}
	}
	return -1
}

func (old Basis) differences(b Basis) []string {
	lines := []string{}
	compare := func(old, now map[string]string, say func(key, old, now string) string) {
		keys := slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(now)))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			if old[key] != now[key] {
				lines = append(lines, say(key, old[key], now[key]))
			}
		}
	}
	values := func(key, old, now string) string {
		return fmt.Sprintf("%s was %s, and is %s", key, cmp.Or(old, "absent"), cmp.Or(now, "absent"))
	}
	compare(old.Tools, b.Tools, values)
	compare(map[string]string{"the machine": strconv.Quote(old.Machine)}, map[string]string{"the machine": strconv.Quote(b.Machine)}, values)
	compare(old.Settings, b.Settings, values)
	compare(old.Inputs, b.Inputs, func(path, old, now string) string {
		if old == "" {
			return "the input " + path + " is new"
		} else if now == "" {
			return "the input " + path + " is gone"
		}
		return "the input " + path + " has changed"
	})
	return lines
}
