package verdict_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/verdict"
	"github.com/tightspec/tightspec/verdict/verdicttest"
)

var (
	found   = verdict.Witnessed(verdict.ByReplay, nil)
	clash   = verdict.Witnessed(verdict.BySolver, nil)
	proof   = verdict.Excluded(verdict.BySolver)
	kernel  = verdict.Excluded(verdict.ByKernel)
	example = verdict.Not(found, "")
	small   = verdict.ExcludedUpTo(verdict.BySolver, "lengths up to 3")
	open    = verdict.Undecided("no luck")
)

type given struct {
	input, unrealized verdict.Evidence
	breach            verdict.Evidence
	endless           string
	dropped, instance bool
}

func (g given) premises() verdict.Premises {
	spec := &core.Spec{Functions: []*core.Function{{Var: &core.Var{Name: "f"}}}}
	spec.Only().Requires = []core.Clause{{Term: core.True}}
	if g.dropped {
		spec.Dropped = []core.Omission{{Name: "lost", Reason: "it has a hash map"}}
	}
	p := verdict.Of(spec, func() verdict.Evidence { return g.input },
		func() verdict.Evidence { return g.unrealized }, func() string { return g.endless })
	p = p.Implemented(func() verdict.Evidence { return g.breach })
	if g.instance {
		return p.Instantiated()
	}
	return p
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		given    given
		check    string
		evidence verdict.Evidence
		withheld string // empty where the verdict stands
	}{
		{given{input: found}, verdict.Determined, proof, ""},
		{given{input: found, endless: "spin may not end"}, verdict.Determined, proof, "spin may not end"},
		{given{input: found, endless: "spin may not end"}, verdict.Realizable, clash, "spin may not end"},
		{given{input: found, endless: "spin may not end"}, verdict.Conforms, found, ""},

		{given{input: proof}, verdict.Conforms, kernel, "no input meets"},
		{given{input: proof}, verdict.Agrees, small, "no input meets"},
		{given{input: proof}, verdict.NoWeaker, verdict.InText(false), "no input meets"},
		{given{input: proof}, verdict.Satisfiable, clash, ""},
		{given{input: small}, verdict.Determined, proof, "there is none with lengths up to 3"},
		{given{input: small}, verdict.WellDefined, verdict.All(), ""},
		{given{input: open}, verdict.Determined, proof, ""},
		{given{input: open}, verdict.Step, proof, "no input was found"},
		{given{input: open}, verdict.Mutant, proof, "no input was found"},
		{given{input: open}, verdict.Mutant, example, ""},

		{given{input: found, unrealized: clash}, verdict.Determined, proof, "no function meets"},
		{given{input: found, unrealized: clash}, verdict.RejectsStubs, proof, "no function meets"},
		{given{input: found, unrealized: clash}, verdict.Implied, proof, "no function meets"},
		{given{input: found, unrealized: clash}, verdict.Conforms, found, ""},

		{given{input: found, dropped: true}, verdict.Determined, proof, ""},
		{given{input: found, dropped: true}, verdict.Determined, small, "lost (it has a hash map)"},
		{given{input: found, dropped: true}, verdict.Determined, found, "lost (it has a hash map)"},
		{given{input: found, dropped: true}, verdict.Determined, verdict.Witnessed(verdict.ByKernel, nil), ""},
		{given{input: found, dropped: true}, verdict.Conforms, found, ""},
		{given{input: found, dropped: true}, verdict.Conforms, proof, "lost"},
		{given{input: found, dropped: true}, verdict.Conforms, kernel, ""},
		{given{input: found, dropped: true}, verdict.Implied, kernel, "lost"},
		{given{input: found, dropped: true}, "a check that is not listed", found, "lost"},

		{given{input: found, instance: true}, verdict.Determined, found, ""},
		{given{input: found, instance: true}, verdict.Reachable, example, ""},
		{given{input: found, instance: true}, verdict.Determined, proof, "types that were tried"},
		{given{input: found, instance: true}, verdict.Mutant, small, "types that were tried"},
	} {
		r := c.given.premises().Judge(verdict.Ask(core.Pos{}, "f", c.check, "").On(c.evidence, "it is so"))
		if c.withheld == "" && r.Verdict() != c.evidence.Absence() {
			t.Errorf("%+v: got %v (%s), want it to stand", c, r.Verdict(), r.Message)
		}
		if c.withheld != "" && (r.Verdict() != verdict.Unknown || !r.Moot() || !strings.Contains(r.Message, c.withheld)) {
			t.Errorf("%+v: got %v (%s), want it withheld", c, r.Verdict(), r.Message)
		}
	}
}

func TestRulesOnAssumptions(t *testing.T) {
	for _, c := range []struct {
		given    given
		check    string
		evidence verdict.Evidence
		assumes  string
		withheld string // empty where the verdict stands
	}{
		{given{breach: open}, verdict.Determined, found, verdict.Conforms, ""},
		{given{breach: small}, verdict.RejectsStubs, found, verdict.Conforms, ""},
		{given{breach: found}, verdict.Determined, found, verdict.Conforms, "which breaks the spec"},
		{given{breach: found}, verdict.Determined, found, verdict.Realizable, ""},
		{given{unrealized: clash}, verdict.Determined, found, verdict.Realizable, "no function meets"},
		{given{}, verdict.Determined, proof, verdict.Conforms, "rests on conforms"},
		{given{}, verdict.Determined, small, verdict.Realizable, "rests on realizable"},
		{given{}, verdict.Implied, found, verdict.Conforms, "rests on conforms"},
		{given{}, verdict.Determined, found, verdict.Satisfiable, "rests on satisfiable"},
		{given{dropped: true}, verdict.Determined, found, verdict.Conforms, "lost"},
		{given{instance: true}, verdict.Determined, found, verdict.Realizable, "types that were tried"},
	} {
		d := verdict.Ask(core.Pos{}, "f", c.check, "").On(c.evidence, "it is so")
		d.Assumes = []string{c.assumes}
		r := c.given.premises().Judge(d)
		if c.withheld == "" && (r.Verdict() != verdict.Refuted || len(r.Assumes) != 1) {
			t.Errorf("%+v: got %v (%s), want it to stand", c, r.Verdict(), r.Message)
		}
		if c.withheld != "" && (r.Verdict() != verdict.Unknown || r.Assumes != nil || !strings.Contains(r.Message, c.withheld)) {
			t.Errorf("%+v: got %v (%s), want it withheld", c, r.Verdict(), r.Message)
		}
	}
}

func TestADroppedClauseBearsOnlyOnWhatItNames(t *testing.T) {
	f, g := &core.Var{Name: "f"}, &core.Var{Name: "g"}
	for name, c := range map[string]struct {
		names   []string
		own     verdict.Evidence
		assumes []string
		stands  bool
	}{
		"it names another, and is assumed": {[]string{"g"}, open, []string{verdict.Conforms}, true},
		"it names another, and is proved":  {[]string{"g"}, kernel, nil, true},
		"the solver has not seen it":       {[]string{"g"}, proof, nil, false},
		"it names the changed one":         {[]string{"g", "f"}, kernel, nil, false},
		"it may name any":                  {nil, kernel, nil, false},
	} {
		spec := &core.Spec{Functions: []*core.Function{{Var: f}, {Var: g}}, Dropped: []core.Omission{{Name: "lost", Functions: c.names}}}
		d := verdict.Ask(core.Pos{}, "f", verdict.Determined, "").On(found, "f is open")
		d.Assumes = c.assumes
		d.Witness = &verdict.Witness{Functions: []verdict.Solution{{Breach: c.own}, {Change: []core.Term{core.True, g}}}}
		r := verdict.Of(spec, nil, func() verdict.Evidence { return open }, func() string { return "" }).Judge(d)
		kept := r.Verdict() == verdict.Unknown && r.Candidate != nil && slices.Equal(r.Candidate.Unread, []string{"lost"})
		if c.stands && r.Verdict() != verdict.Refuted || !c.stands && !kept {
			t.Errorf("%s: got %v (%s) with the candidate %v", name, r.Verdict(), r.Message, r.Candidate)
		}
	}
}

func TestAFunctionAtParticularTypesIsNoWitness(t *testing.T) {
	d := verdict.Ask(core.Pos{}, "f", verdict.Determined, "").On(found, "f is open")
	d.Witness = &verdict.Witness{Functions: []verdict.Solution{{}}}
	r := given{input: found, instance: true}.premises().Judge(d)
	if r.Verdict() != verdict.Unknown || r.Witness != nil {
		t.Errorf("got %v with %v", r.Verdict(), r.Witness)
	}
}

func TestTheGateCannotBeSkirted(t *testing.T) {
	d := verdict.Ask(core.Pos{}, "f", verdict.Determined, "")
	for want, r := range map[string]verdict.Result{
		"without its spec": verdict.Alone(d.On(proof, "")),
		"by text alone":    given{input: found}.premises().Judge(d.On(verdict.InText(false), "")),
	} {
		if !r.Failed() || !strings.Contains(r.Message, want) {
			t.Errorf("got %v (%s), want a failure: %s", r.Verdict(), r.Message, want)
		}
	}
}

func TestCombining(t *testing.T) {
	failure := verdict.Failure("two solvers disagree")
	for name, c := range map[string]struct {
		got  verdict.Evidence
		want string
	}{
		"the weaker of two proofs":     {verdict.All(kernel, proof), "proved solver"},
		"a proof and a bound":          {verdict.All(proof, small), "bounded solver"},
		"a bound and nothing":          {verdict.All(small, open), "unknown none"},
		"one fault is enough":          {verdict.All(open, found, proof), "refuted replay"},
		"a failure hides a fault":      {verdict.All(found, failure), "unknown none"},
		"a bound proves no absence":    {verdict.Not(small, "input"), "unknown none"},
		"no example at all":            {verdict.Not(proof, "input"), "refuted solver"},
		"a witness with its proofs":    {verdict.Exhibit(found, proof, kernel), "refuted replay"},
		"a witness with a bound":       {verdict.Exhibit(found, small), "unknown none"},
		"a witness with a flaw":        {verdict.Exhibit(found, found), "unknown none"},
		"a witness that was not found": {verdict.Exhibit(open, proof), "unknown none"},
		"a recalled proof":             {verdict.Recall(kernel.Proof()), "proved kernel"},
		"a bound is not kept":          {verdict.Recall(small.Proof()), "unknown none"},
	} {
		if got := c.got.Absence().String() + " " + c.got.Basis().String(); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

func TestOnlyTheKernelConfirms(t *testing.T) {
	bounded := verdicttest.Made{Check: verdict.Determined, Verdict: verdict.Bounded, Bound: "up to 4"}.Result()
	if r := bounded.Confirmed(proof, "proved"); r.Verdict() != verdict.Bounded {
		t.Errorf("a solver's proof gave %v", r.Verdict())
	}
	if r := bounded.Confirmed(kernel, "proved"); r.Verdict() != verdict.Proved || r.Bound() != "" {
		t.Errorf("the kernel's proof gave %v, %q", r.Verdict(), r.Bound())
	}
	moot := verdicttest.Made{Check: verdict.Determined, Moot: true}.Result()
	if r := moot.Confirmed(kernel, "proved"); r.Verdict() != verdict.Unknown {
		t.Errorf("a moot result became %v", r.Verdict())
	}
}

func TestWaive(t *testing.T) {
	results := []verdict.Result{
		verdicttest.Made{Check: verdict.Reachable, Subject: "a", Verdict: verdict.Refuted}.Result(),
		verdicttest.Made{Check: verdict.Reachable, Subject: "b", Verdict: verdict.Refuted}.Result(),
		verdicttest.Made{Check: verdict.Determined, Verdict: verdict.Proved}.Result(),
		verdicttest.Made{Check: verdict.Realizable, Failed: true}.Result(),
	}
	unused := verdict.Waive(results, []core.Waiver{
		{Check: verdict.Reachable, Subject: "a", Reason: "kept for later"},
		{Check: verdict.Determined, Reason: "stale"},
		{Check: verdict.Realizable, Reason: "hides a fault"},
	})
	waived := func(r verdict.Result) bool { return r.Waived != "" }
	if len(unused) != 2 || results[0].Waived != "kept for later" || slices.ContainsFunc(results[1:], waived) {
		t.Errorf("got %+v, with %+v unused", results, unused)
	}
}
