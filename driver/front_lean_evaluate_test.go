package driver

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

const flags = `def both (a b : Bool) : Bool := a && b
theorem both_eq (a b : Bool) : both a b = (a && b) := by cases a <;> cases b <;> rfl
theorem both_left (a b : Bool) : both a b = true → a = true := by cases a <;> simp [both]

def either (a b : Bool) : Bool := a || b
theorem either_iff (a b : Bool) : either a b = true ↔ a = true ∨ b = true := by simp [either]
`

// misread puts in the place of a function's first postcondition what change makes of it.
func misread(project Project, name string, change func(*core.Function, core.Term) core.Term) {
	for _, spec := range project.Specs {
		if f := spec.Function(name); f != nil {
			f.Ensures[0].Term = change(f, f.Ensures[0].Term)
		}
	}
}

func TestLeanCatchesAMisreading(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("Flags.lean", []byte(flags), 0o600); err != nil {
		t.Fatal(err)
	}
	d := Driver{Jobs: 1, Lean: toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})}
	defer d.Lean.Close()
	for _, c := range []struct {
		name, function, theorem, was string
		change                       func(*core.Function, core.Term) core.Term
	}{
		{"that gives a false proof", "both", "both_left", "proved",
			func(f *core.Function, _ core.Term) core.Term { return core.Eq(f.Result, f.Params[0]) }},
		{"that gives a false witness", "either", "either_iff", "refuted",
			func(f *core.Function, t core.Term) core.Term { return core.Or(f.Params[0], t) }},
		{"none", "either", "", "", func(_ *core.Function, t core.Term) core.Term { return t }},
	} {
		rep := report.New()
		project := d.Load(t.Context(), rep, []string{"Flags.lean"}, LeanOptions{})
		misread(project, c.function, c.change)
		d.Check(t.Context(), rep, project, CheckOptions{Only: []string{verdict.Determined}})
		at := slices.IndexFunc(rep.Results, func(r report.Result) bool { return r.Function == c.function })
		r, failed := rep.Results[at], rep.Exit(report.Unknown) == report.ExitFailed
		if c.theorem == "" {
			if failed || r.Verdict != report.Proved {
				t.Errorf("with no misreading, got %+v", r)
			}
			continue
		}
		if !failed || r.Verdict != report.Unknown || !strings.Contains(r.Message, "Lean contradicts the reading of "+c.theorem) ||
			!strings.HasPrefix(r.Details[0], "the verdict was "+c.was) {
			t.Errorf("with a misreading %s, got %+v", c.name, r)
		}
	}
}
