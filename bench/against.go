package bench

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report/cost"
)

// Load reads a run that was written as JSON.
func Load(path string) (*cost.Run, error) {
	fail := func(format string, args ...any) (*cost.Run, error) {
		return nil, &core.Error{Pos: core.Pos{File: path}, Message: fmt.Sprintf(format, args...)}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return fail("cannot read it: %v", errors.Unwrap(err))
	}
	source, bad := core.Decode(path, data)
	if bad != nil {
		return nil, bad
	}
	const wanted = "want a report from `tightspec bench --format json`"
	var run cost.Run
	if err := json.NewDecoder(strings.NewReader(source)).Decode(&run); err != nil {
		return fail("%v: %s", err, wanted)
	}
	if run.Rows == nil || run.Basis.Machine == "" {
		return fail("found JSON with no rows and no basis, %s", wanted)
	}
	return &run, nil
}

// Compare returns how run differs from old, which was read from file.
func Compare(old, run *cost.Run, file string) *cost.Against {
	a := &cost.Against{File: file, Basis: differences(old.Basis, run.Basis), Changes: []cost.Change{}}
	var tests, proofs [2]float64
	left := slices.Clone(old.Rows)
	for _, row := range run.Rows {
		i := partner(left, row)
		if i < 0 {
			a.Changes = append(a.Changes, cost.Change{Function: row.Function, Field: "row", New: "added"})
			continue
		}
		was := left[i]
		left = slices.Delete(left, i, i+1)
		for _, column := range cost.Columns() {
			if before, after := column.Of(was), column.Of(row); column.Kind == cost.Figure && before != after {
				change := cost.Change{Function: row.Function, Field: column.Name, Old: before, New: after}
				a.Changes = append(a.Changes, change)
			}
		}
		before, after := cost.Sum([]cost.Row{was}), cost.Sum([]cost.Row{row})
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
		a.Changes = append(a.Changes, cost.Change{Function: row.Function, Field: "row", New: "removed"})
	}
	a.TestTime, a.ProofTime = cost.Ratio(tests[1], tests[0]), cost.Ratio(proofs[1], proofs[0])
	return a
}

// partner returns which of rows is about the same function as row, or -1. A folder may have moved.
func partner(rows []cost.Row, row cost.Row) int {
	for _, place := range []func(string) string{filepath.Clean, filepath.Base} {
		same := func(r cost.Row) bool { return r.Function == row.Function && place(r.File) == place(row.File) }
		if i := slices.IndexFunc(rows, same); i >= 0 {
			return i
		}
	}
	return -1
}

func differences(old, b cost.Basis) []string {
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
	if old.Machine != b.Machine {
		lines = append(lines, values("the machine", strconv.Quote(old.Machine), strconv.Quote(b.Machine)))
	}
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
