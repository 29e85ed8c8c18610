package read_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func runner(t *testing.T) *toolchain.Runner {
	return toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
}

// load reads a file in which Lean must find no error.
func load(t *testing.T, path string) (*read.File, read.Outcome) {
	t.Helper()
	var options read.Options
	file, err := read.Elaborate(t.Context(), runner(t), path, &settings.File{}, options)
	if err != nil {
		t.Fatal(err)
	}
	outcome := read.Specs([]*read.File{file}, options, func(string) bool { return true })
	if errs := slices.Concat(file.Errors, outcome.Errors); len(errs)+len(file.Warnings) > 0 {
		t.Fatal(errs, file.Warnings)
	}
	return file, outcome
}

func TestTranslatedBodiesGiveWhatLeanComputes(t *testing.T) {
	t.Parallel()
	_, outcome := load(t, "testdata/Meaning.lean")
	if len(outcome.Targets) < 17 {
		t.Fatalf("found %d targets: %v", len(outcome.Targets), outcome.Notes)
	}
	for _, target := range outcome.Targets {
		spec := target.Spec
		if len(spec.Dropped) > 0 || len(spec.Theorems) == 0 || len(spec.Implementations) == 0 || spec.Implementations[0].Bodies == nil {
			t.Errorf("%s did not translate: %s", spec.Name(), notesOn(outcome, spec.Name()))
			continue
		}
		for _, theorem := range spec.Theorems {
			claim := core.Replace(theorem.Conclusion, spec.Unknowns(), spec.Lambdas(spec.Implementations[0].Bodies))
			if value, err := eval.Run(claim, nil); value != core.Bool(true) {
				sides, _ := core.Operands(claim, core.OpEq)
				got, _ := eval.Run(sides[0], nil)
				t.Errorf("%s: got %v, %v; want %s", theorem.Name, show(got, sides[0].Type()), err, core.Format(sides[1]))
			}
		}
	}
}

func show(v core.Value, t *core.Type) string {
	if v == nil {
		return "no value"
	}
	return core.FormatValue(v, t)
}

func notesOn(outcome read.Outcome, name string) string {
	var lines []string
	for _, note := range outcome.Notes {
		if strings.Contains(note.Message, name) {
			lines = append(lines, note.Message)
		}
	}
	return strings.Join(lines, "\n")
}

// Each theorem is true, and a run of replaced code would refute it.
func TestReplacedCodeIsNotRunForItsDefinition(t *testing.T) {
	t.Parallel()
	_, outcome := load(t, "testdata/Running.lean")
	runs := map[string]bool{}
	for _, target := range outcome.Targets {
		runs[target.Spec.Name()] = target.NeedsRunning()
	}
	want := map[string]bool{"plain": true, "faithful": true, "calling": false, "replaced": false}
	if !maps.Equal(runs, want) {
		t.Errorf("got %v, want %v", runs, want)
	}
}
