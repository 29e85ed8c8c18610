package check_test

import (
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// sampled returns a spec whose every clause is opaque, with a sample that can be decided.
func sampled(t *testing.T) *core.Spec {
	t.Helper()
	const source = `function = "f (xs : List Int) : Nat"
requires.long = "1 < xs.length"
ensures.small = "result ≤ xs.length"
expect.zero = "∀ xs, f xs = 0"`
	spec, errs := specfile.Read("f.toml", []byte(source))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	hide := func(c core.Clause) []core.Clause {
		free := core.FreeVars(c.Term)
		c.Term = &core.Call{Def: &core.Def{Name: c.Name, Params: free, Result: core.BoolType}, Args: core.Terms(free)}
		return []core.Clause{c}
	}
	f := spec.Only()
	general := spec.With(f, core.Contract{Requires: hide(f.Requires[0]), Ensures: hide(f.Ensures[0])})
	general.Expect, general.Sample = hide(spec.Expect[0]), spec
	return general
}

func TestOnlyAnInputCarriesOverFromASample(t *testing.T) {
	t.Parallel()
	options := withZ3(t)
	want := map[string]verdict.Verdict{verdict.Satisfiable: verdict.Proved, verdict.Determined: verdict.Refuted, verdict.Realizable: verdict.Unknown, verdict.Implied: verdict.Unknown}
	for _, r := range run(t, sampled(t), options, verdict.Satisfiable, verdict.Determined, verdict.Realizable, verdict.Implied) {
		if r.Verdict() != want[r.Check] || r.Verdict() == verdict.Proved && !strings.HasSuffix(r.Message, "with Int for each type variable") {
			t.Errorf("%s: got %s (%s), want %s", r.Check, r.Verdict(), r.Message, want[r.Check])
		}
	}
	partial := sampled(t)
	partial.Sample.Dropped = []core.Omission{{Name: "exact", Reason: "an instance for Int is opaque"}}
	if r := run(t, partial, options, verdict.Determined)[0]; r.Verdict() != verdict.Unknown {
		t.Errorf("with a clause missing from the sample: got %s (%s), want unknown", r.Verdict(), r.Message)
	}
}
