package certify_test

import (
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/verdict"
)

func TestAVerdictThatNeedsFloorRestsOnReplay(t *testing.T) {
	spec := parse(t, `function = "zero (x : Float) : Float"
[ensures]
identical = "result = 0"
[implementations]
negated = "-0.0"
floored = "x.floor * 0"`)
	results, errs := check.Run(t.Context(), spec, check.Options{Only: []string{verdict.Conforms}})
	if len(errs) > 0 || len(results) != 2 {
		t.Fatal(results, errs)
	}
	c := run(t, spec, 0, results...)
	wantVerdicts(t, c, "refuted kernel", "refuted replay")
	if details := strings.Join(c.Results[1].Details, "\n"); !strings.Contains(details, "cannot compute Float.floor, so the verdict rests on replay") {
		t.Errorf("the details do not name the opaque operation: %s", details)
	}
}
