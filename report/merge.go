package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
)

// A Shard is one of several runs that share the input between them.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
	// Flags are the command, and those of its flags that bear on results.
	Flags string `json:"flags"`
	// Inputs is a hash of the names and contents of the files of all shards.
	Inputs string `json:"inputs"`
	// IfEmpty is the error that the whole has if no shard has a result.
	IfEmpty string `json:"if_empty,omitempty"`
	// Waivers are those of which the whole warns, unless they cover a result of some shard.
	Waivers []Waiver `json:"waivers,omitempty"`
}

// Number gives all results a Turn.
func (r *Report) Number(turn int) {
	for i := range r.Results {
		r.Results[i].Turn = turn
	}
}

// Merge returns the report that one run would have given in place of the shards
// that were saved at paths. They must be all the shards of one run.
func Merge(paths []string) (*Report, error) {
	shards, where := map[int]*Report{}, map[int]string{}
	whole, leans := New(), []string{}
	var first *Report
	var waivers []Waiver
	for _, path := range paths {
		r, _, err := Load(path)
		if err != nil {
			return nil, err
		}
		if first == nil {
			first = r
		}
		fault := r.mismatch(first, paths[0])
		if fault == "" && shards[r.Shard.Index] != nil {
			fault = fmt.Sprintf("shard %d is given twice: here, and in %s", r.Shard.Index, where[r.Shard.Index])
		}
		if fault != "" {
			return nil, &core.Error{Pos: core.Pos{File: path}, Message: fault}
		}
		shards[r.Shard.Index], where[r.Shard.Index] = r, path
		if lean := r.Tools["lean"]; lean != "" {
			leans = append(leans, strings.Split(lean, ", ")...)
		}
	}
	for i := 1; i <= first.Shard.Count; i++ {
		if shards[i] == nil {
			return nil, fmt.Errorf("shard %d of %d is missing: got the reports of %s",
				i, first.Shard.Count, words.Counted(len(shards), "shard"))
		}
		whole.Append(shards[i])
		waivers = appendNew(waivers, shards[i].Shard.Waivers...)
		if c := shards[i].CrossCheck; c != nil {
			sum := cmp.Or(whole.CrossCheck, &CrossCheck{})
			whole.CrossCheck = &CrossCheck{sum.Asked + c.Asked, sum.Confirmed + c.Confirmed}
		}
	}
	slices.SortStableFunc(whole.Results, func(a, b Result) int { return cmp.Compare(a.Turn, b.Turn) })
	whole.Number(0)
	maps.Copy(whole.Tools, first.Tools)
	slices.Sort(leans)
	if len(leans) > 0 {
		whole.Tools["lean"] = strings.Join(slices.Compact(leans), ", ")
	}
	whole.expectWaived(waivers)
	whole.Strict = first.Strict
	whole.Conclude(first.Shard.IfEmpty)
	return whole, nil
}

// mismatch says why r is not a shard of the same run as other, which is at path.
func (r *Report) mismatch(other *Report, path string) string {
	// Lean's version is a project's choice, so shards may differ in it.
	tools := func(r *Report) string {
		rest := Report{Tools: maps.Clone(r.Tools)}
		delete(rest.Tools, "lean")
		return rest.versions()
	}
	switch s, o := r.Shard, other.Shard; {
	case s == nil:
		return "this is not the report of a shard: want one from a run with --shard"
	case s.Count != o.Count:
		return fmt.Sprintf("this is one of %d shards, and %s one of %d", s.Count, path, o.Count)
	case s.Flags != o.Flags:
		return fmt.Sprintf("the shards had different flags: this one `%s`, and %s `%s`", s.Flags, path, o.Flags)
	case s.Inputs != o.Inputs:
		return "this shard and " + path + " are from different inputs: the names or the contents of the files differ"
	case tools(r) != tools(other):
		return fmt.Sprintf("the shards had different tools: this one %s, and %s %s", tools(r), path, tools(other))
	}
	return ""
}
