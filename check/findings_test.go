package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/syntax"
)

func read(t testing.TB, path string) *core.Spec {
	t.Helper()
	spec, errs := syntax.ReadFile(path)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return spec
}

func run(t testing.TB, spec *core.Spec, options check.Options, only ...string) []check.Result {
	t.Helper()
	options.Only = only
	results, errs := check.Run(t.Context(), spec, options)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return results
}

func TestFindingsReadWell(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	for _, c := range []struct{ path, check, want string }{
		{"../specs/refund_guarantees.toml", check.Determined, "what should refund return when 0 < returned < total?"},
		{"../specs/free_shipping.toml", check.Determined, "what should freeShipping return when total = 5000?"},
		{"../specs/trap_long_lists.toml", check.Determined, "when items.length ≥ 12?"},
		{"../specs/search_both_directions.toml", check.Determined, "on xs = [0, 0], t = 0 the spec allows both some 0 and some 1"},
		{"../specs/refund_monotone.toml", check.Determined, "one solution: the implementation keep_free_shipping"},
		{"../specs/refund_monotone.toml", check.Conforms, "recharge_shipping breaks monotone"},
		{"../specs/absolute_no_zero.toml", check.Realizable, "on x = 0 no result meets positive and magnitude"},
		{"../specs/laws_at_odds.toml", check.Realizable, "none meets monotone, letter and parcel"},
		{"../specs/mean_of_nothing.toml", check.WellDefined, "mean_of_nothing.toml:7:28"},
		{"../specs/dead_clause.toml", check.Reachable, "balance - price < 0 cannot hold"},
		{"../specs/search_empty_only.toml", check.Nondegenerate, "force xs = [] without saying so"},
		{"../specs/search_one_direction.toml", check.RejectsStubs, "search := fun xs t => none"},
		{"testdata/law_outside_requires.toml", check.Conforms, "on n = -1 outside the preconditions"},
		{"testdata/clash_among_others.toml", check.Satisfiable, "which of small and large says more"},
		{"testdata/clash_among_others.toml", check.Satisfiable, "(source: the tariff)"},
	} {
		var said []string
		for _, r := range run(t, read(t, c.path), options, c.check) {
			if r.Verdict == core.Refuted {
				said = slices.Concat(said, []string{r.Message, r.Question}, r.Details)
			}
		}
		if text := strings.Join(said, "\n"); !strings.Contains(text, c.want) {
			t.Errorf("%s, %s: want %q in:\n%s", c.path, c.check, c.want, text)
		}
	}
}

func TestPrerequisitesRunWhenSkipped(t *testing.T) {
	t.Parallel()
	for path, want := range map[string]string{
		"../specs/search_contradictory.toml": "no input meets the preconditions",
		"../specs/absolute_no_zero.toml":     "no function meets the spec",
	} {
		results := run(t, read(t, path), withZ3(t), check.Determined)
		if len(results) != 1 || results[0].Verdict != core.Unknown || !results[0].Moot || !strings.Contains(results[0].Message, want) {
			t.Errorf("%s: got %+v, want one unknown that says %q", path, results, want)
		}
	}
}

func TestADroppedClauseLeavesOnlySomeVerdicts(t *testing.T) {
	t.Parallel()
	for path, want := range map[string][]core.Verdict{
		"../specs/refund_decided.toml":  {core.Unknown, core.Proved, core.Proved, core.Unknown},
		"../specs/refund_monotone.toml": {core.Unknown, core.Proved, core.Unknown, core.Unknown, core.Refuted},
	} {
		spec := read(t, path)
		spec.Dropped = []core.Omission{{Name: "lost", Reason: "it uses mystery"}}
		var got []core.Verdict
		for _, r := range run(t, spec, withZ3(t), check.Realizable, check.RejectsStubs, check.Determined, check.Conforms) {
			if got = append(got, r.Verdict); r.Verdict == core.Unknown && !strings.Contains(r.Message, "lost (it uses mystery)") {
				t.Errorf("%s: %s says %q", path, r.Check, r.Message)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}

func TestAnUnverifiedMeasureProvesNothing(t *testing.T) {
	t.Parallel()
	for _, r := range run(t, read(t, "testdata/measure_by_digits.toml"), check.Options{}) {
		if r.Verdict == core.Proved || r.Verdict == core.Bounded {
			t.Errorf("%s is %v with no solver to verify the measure", r.Check, r.Verdict)
		}
	}
}

func TestWaive(t *testing.T) {
	results := []check.Result{
		{Check: check.Reachable, Subject: "a", Verdict: core.Refuted},
		{Check: check.Reachable, Subject: "b", Verdict: core.Refuted},
		{Check: check.Determined, Verdict: core.Proved},
		{Check: check.Realizable, Failed: true},
	}
	unused := check.Waive(results, []core.Waiver{
		{Check: check.Reachable, Subject: "a", Reason: "kept for later"},
		{Check: check.Determined, Reason: "stale"},
		{Check: check.Realizable, Reason: "hides a fault"},
	})
	if len(unused) != 2 || results[0].Waived != "kept for later" || slices.ContainsFunc(results[1:], func(r check.Result) bool { return r.Waived != "" }) {
		t.Errorf("got %+v, with %+v unused", results, unused)
	}
}
