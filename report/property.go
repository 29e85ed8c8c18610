package report

import (
	"cmp"

	"github.com/tightspec/tightspec/argue"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/compare"
	"github.com/tightspec/tightspec/diverge"
	"github.com/tightspec/tightspec/mutate"
)

// property says what holds where a check, of any command, is proved.
func property(name string) string {
	all := map[string]string{
		argue.StepCheck:       "a step of an argument follows from its premises",
		argue.ConclusionCheck: "the last step of an argument gives the spec",
		argue.WholeCheck:      "the whole argument holds",
		compare.NoWeaker:      "the new spec allows nothing that the old one forbids",
		compare.NoNewWaiver:   "the change adds no waiver",
		diverge.Agrees:        "all implementations give the same results",
		diverge.Repeatable:    "an implementation gives the same result each time",
		diverge.Answers:       "an implementation gives a result within the limits",
		mutate.MutantCheck:    "a change to an implementation is noticed, or changes nothing",
		mutate.TestCheck:      "a test passes, and the spec requires its value",
	}
	for _, c := range check.All() {
		all[c.Name] = c.Doc
	}
	return cmp.Or(all[name], "the check passes")
}
