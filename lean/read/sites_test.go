package read_test

import (
	"strings"
	"testing"

	"github.com/tightspec/tightspec/verdict"
)

func TestAFaultIsPlacedAtItsOperation(t *testing.T) {
	t.Parallel()
	want := map[string]string{"second": "Sites.lean:6:19", "inside": "Sites.lean:10:15", "first": "Sites.lean:15:55"}
	_, outcome := load(t, "testdata/Sites.lean")
	if len(outcome.Targets) != len(want) {
		t.Fatal(outcome.Notes)
	}
	for _, target := range outcome.Targets {
		r := run(t, target, verdict.WellDefined)[0]
		if len(r.Details) == 0 || !strings.HasSuffix(r.Details[0], want[r.Function]) {
			t.Errorf("%s: got %v, want it at %s", r.Function, r.Details, want[r.Function])
		}
	}
}
