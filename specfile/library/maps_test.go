package library_test

import (
	"os"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/specfile"
)

// The seeded test of the Lean reader holds the models to Lean's own maps. This one holds the facts to the models.
func TestLeanProvesTheFactsOfMaps(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("../maps.lean")
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range runLean(t, string(source)) {
		t.Errorf("maps.lean:%d: %s", m.Pos.Line, m.Data)
	}
	facts := 0
	for _, model := range specfile.MapModels() {
		facts += len(model.Facts)
	}
	if want := strings.Count(string(source), "\ntheorem "); facts != want {
		t.Errorf("the models have %d facts, want %d", facts, want)
	}
}
