package report

import (
	"fmt"

	"github.com/samber/lo"
)

// An Edit is one named change to a theorem, an axiom or a proof field, which compare found with no solver.
type Edit struct {
	Place
	Name string `json:"name"`
	Kind string `json:"kind"` // such as "removed" or "hypothesis-added"
	Text string `json:"text"`
}

func (e Edit) line() string { return Plain(e.Name) + ": " + Indented(e.Text, "    ") }

// edits writes what changed.
func (t *printer) edits(r *Report) {
	if len(r.Edits) == 0 {
		return
	}
	t.paragraph()
	fmt.Fprintln(t, t.Paint(Bold, "what changed"))
	for _, e := range r.Edits {
		fmt.Fprintln(t, " ", t.Paint(Faint, Plain(e.String())+":"), e.line())
	}
}

// withoutUnchanged gives one result in a file for all its statements that are as they were, if they are several.
func withoutUnchanged(results []Result) []Result {
	same, rest := lo.FilterReject(results, func(r Result, _ int) bool {
		return r.Function == "" && r.Relation == "equivalent" && r.Evidence == "text" && r.Details == nil
	})
	for _, all := range lo.PartitionBy(same, func(r Result) string { return r.File }) {
		first := all[0]
		if len(all) > 1 {
			first.Subject = fmt.Sprintf("(%d statements)", len(all))
		}
		rest = append(rest, first)
	}
	if len(same) > 0 {
		sortByFile(rest)
	}
	return rest
}
