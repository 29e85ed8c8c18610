package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

func read(t testing.TB, path string) *core.Spec {
	t.Helper()
	spec, errs := specfile.ReadFile(path)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return spec
}

func run(t testing.TB, spec *core.Spec, options check.Options, only ...string) []verdict.Result {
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
		{"../specs/refund_guarantees.toml", verdict.Determined, "what should refund return when 0 < returned < total?"},
		{"../specs/free_shipping.toml", verdict.Determined, "what should freeShipping return when total = 5000?"},
		{"../specs/trap_long_lists.toml", verdict.Determined, "when items.length ≥ 12?"},
		{"../specs/search_both_directions.toml", verdict.Determined, "on xs = [0, 0], t = 0 the spec allows both some 0 and some 1"},
		{"../specs/refund_monotone.toml", verdict.Determined, "one solution: the implementation keep_free_shipping"},
		{"../specs/refund_monotone.toml", verdict.Conforms, "recharge_shipping breaks monotone"},
		{"../specs/absolute_no_zero.toml", verdict.Realizable, "on x = 0 no result meets positive and magnitude"},
		{"../specs/laws_at_odds.toml", verdict.Realizable, "none meets monotone, letter and parcel"},
		{"../specs/mean_of_nothing.toml", verdict.WellDefined, "mean_of_nothing.toml:7:28"},
		{"../specs/dead_clause.toml", verdict.Reachable, "balance - price < 0 cannot hold"},
		{"../specs/search_empty_only.toml", verdict.Nondegenerate, "force xs = [] without saying so"},
		{"../specs/search_one_direction.toml", verdict.RejectsStubs, "search := fun xs t => none"},
		{"testdata/law_outside_requires.toml", verdict.Conforms, "on n = -1 outside the preconditions"},
		{"testdata/clash_among_others.toml", verdict.Satisfiable, "which of small and large says more"},
		{"testdata/clash_among_others.toml", verdict.Satisfiable, "(source: the tariff)"},
	} {
		var said []string
		for _, r := range run(t, read(t, c.path), options, c.check) {
			if r.Verdict() == verdict.Refuted {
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
		results := run(t, read(t, path), withZ3(t), verdict.Determined)
		if len(results) != 1 || results[0].Verdict() != verdict.Unknown || !results[0].Moot() || !strings.Contains(results[0].Message, want) {
			t.Errorf("%s: got %+v, want one unknown that says %q", path, results, want)
		}
	}
}

func TestADroppedClauseLeavesOnlySomeVerdicts(t *testing.T) {
	t.Parallel()
	for path, want := range map[string][]verdict.Verdict{
		"../specs/refund_decided.toml":  {verdict.Unknown, verdict.Proved, verdict.Proved, verdict.Unknown},
		"../specs/refund_monotone.toml": {verdict.Unknown, verdict.Proved, verdict.Unknown, verdict.Unknown, verdict.Refuted},
	} {
		spec := read(t, path)
		spec.Dropped = []core.Omission{{Name: "lost", Reason: "it uses mystery"}}
		var got []verdict.Verdict
		for _, r := range run(t, spec, withZ3(t), verdict.Realizable, verdict.RejectsStubs, verdict.Determined, verdict.Conforms) {
			if got = append(got, r.Verdict()); r.Verdict() == verdict.Unknown && !strings.Contains(r.Message, "lost (it uses mystery)") {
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
		if r.Verdict() == verdict.Proved || r.Verdict() == verdict.Bounded {
			t.Errorf("%s is %v with no solver to verify the measure", r.Check, r.Verdict())
		}
	}
}
