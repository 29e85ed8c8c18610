package check_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

func parsed(t *testing.T, source string) *core.Spec {
	t.Helper()
	spec, errs := specfile.Read("limits.toml", []byte(source))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return spec
}

// chain repeats a line for 1 to n. In it %[1]d is that number, and %[2]d the one before.
func chain(n int, line string) string {
	var text strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&text, line+"\n", i, i-1)
	}
	return text.String()
}

func TestWhatDoublesIsNotWrittenOut(t *testing.T) {
	t.Parallel()
	const natural = "function = 'f (x0 : Nat) : Nat'\n"
	lets := chain(40, "let x%[1]d := x%[2]d + x%[2]d %% 7")
	calls := "definitions = '''\ndef d0 (x : Nat) : Nat := x + 1\n" +
		chain(40, "def d%[1]d (x : Nat) : Nat := d%[2]d x + d%[2]d (x + 1)") + "'''\n"
	nested := "function = 'f (n : T30) : Nat'\ndefinitions = '''\nstructure T0 where\n a : Bool\n" +
		chain(30, "structure T%[1]d where\n a : T%[2]d\n b : T%[2]d") + "'''\n"
	options := withZ3(t)
	for name, c := range map[string]struct {
		source, check string
		want          verdict.Verdict
		says          string
	}{
		"lets in an ensures":     {natural + "[ensures]\ne = '''" + lets + "result = x40'''", verdict.Determined, verdict.Proved, ""},
		"lets in a precondition": {natural + "[requires]\nr = '''" + lets + "x40 > 9'''\n[ensures]\ne = 'result = 0'", verdict.Nondegenerate, verdict.Proved, ""},
		"lets in a law":          {natural + "[laws]\nl = '''∀ x0 : Nat,\n" + lets + "f x0 ≤ x40'''", verdict.Determined, verdict.Refuted, ""},
		"a guard under lets":     {natural + "[ensures]\ne = '''" + lets + "x40 < x40 → result = 0'''", verdict.Reachable, verdict.Refuted, ""},
		"calls":                  {natural + calls + "[ensures]\ne = 'result ≤ d40 x0'", verdict.Determined, verdict.Refuted, ""},
		"a field of a huge type": {nested + "[ensures]\ne = 'result = if n" + strings.Repeat(".a", 31) + " then 1 else 0'", verdict.Determined, verdict.Proved, ""},
		"a huge witness":         {nested + "[ensures]\ne = 'result < 2'", verdict.Determined, verdict.Unknown, "too large to write down"},
		"a huge power":           {natural + "[ensures]\ne = 'result ≤ 2 ^ 2 ^ 40'", verdict.Determined, verdict.Unknown, "too large"},
	} {
		r := run(t, parsed(t, c.source), options, c.check)[0]
		if r.Verdict() != c.want || r.Failed() || !strings.Contains(r.Message, c.says) {
			t.Errorf("%s: %s is %v (%s), want %v (%s)", name, c.check, r.Verdict(), r.Message, c.want, c.says)
		}
	}
}

func TestNothingIsSearchedPastTheDeadline(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	spec := parsed(t, `function = 'f (n : Nat) : Nat'
definitions = '''
def digits (n : Nat) : Nat := if n < 10 then 1 else 1 + digits (n / 10)
termination_by n
'''
[ensures]
e = 'result ≤ digits n'`)
	results, errs := check.Run(ctx, spec, withZ3(t))
	if len(errs) > 0 || len(results) == 0 {
		t.Fatalf("got %d results and the errors %v, want a deadline to be no fault of the spec", len(results), errs)
	}
	for _, r := range results {
		if r.Verdict() != verdict.Unknown || !strings.Contains(r.Message, "ran out") {
			t.Errorf("%s is %v (%s), want unknown for lack of time", r.Check, r.Verdict(), r.Message)
		}
	}
}

func TestClashingPreconditionsProveNothing(t *testing.T) {
	t.Parallel()
	spec := parsed(t, `function = 'f (n : Nat) : Nat'
[requires]
r = 'n < n'
[ensures]
e = 'n > 0 → result = 9 / n'
[expect]
x = 'f 0 = f 0'
[implementations]
i = 'n'`)
	for _, r := range run(t, spec, withZ3(t)) {
		if want := map[bool]verdict.Verdict{true: verdict.Refuted}[r.Check == verdict.Satisfiable]; r.Verdict() != want {
			t.Errorf("%s is %v, want %v", r.Check, r.Verdict(), want)
		}
	}
}

func TestEachCheckNamesADroppedClause(t *testing.T) {
	t.Parallel()
	spec := parsed(t, "function = 'f (n : Nat) : Nat'\n[ensures]\ne = 'result = n'")
	spec.Dropped = []core.Omission{{Name: "lost", Reason: "it uses HEq"}}
	options := withZ3(t)
	for _, name := range []string{verdict.Satisfiable, verdict.Nondegenerate, verdict.Reachable, verdict.WellDefined} {
		if got := worst(run(t, spec, options, name), name, "lost"); got != "unknown" {
			t.Errorf("%s of the dropped clause is %s, want unknown", name, got)
		}
	}
}
