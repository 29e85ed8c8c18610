package suggest_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/semaphore"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/analyze/suggest"
	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

// A subject is a file of one spec, with the advice on it.
type subject struct {
	*testing.T
	*suggest.Advice
	source, extension string
	spec              *core.Spec
	options           decide.Options
	driver            driver.Driver
}

func advise(t *testing.T, path string) *subject {
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	s := &subject{T: t, source: string(source), extension: filepath.Ext(path),
		driver: driver.Driver{Jobs: 1, Lean: toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})}}
	if s.options.Solver, err = smt.Open(t.Context(), toolstest.Z3(t)); err != nil {
		t.Fatal(err)
	}
	s.spec = s.read(s.source)
	var errs []*core.Error
	if s.Advice, errs = suggest.Run(t.Context(), s.spec, suggest.Options{Decide: s.options, Slots: semaphore.NewWeighted(2)}); errs != nil {
		t.Fatal(errs)
	}
	return s
}

func (s *subject) read(source string) *core.Spec {
	path, rep := filepath.Join(s.TempDir(), "Spec"+s.extension), report.New()
	if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
		s.Fatal(err)
	}
	input := s.driver.Load(s.Context(), rep, []string{path}, driver.LeanOptions{})
	if len(rep.Errors) > 0 || len(input.Specs) != 1 || len(input.Specs[0].Dropped) > 0 {
		s.Fatalf("want one whole spec, got %d and the errors %v from:\n%s", len(input.Specs), rep.Errors, source)
	}
	return input.Specs[0]
}

// pasted reads the file with a clause pasted in, as a user would.
func (s *subject) pasted(t suggest.Trial) *core.Spec {
	heading := "[" + t.Section + "]\n"
	switch {
	case t.Section == "":
		return s.read(s.source + "\n" + t.Paste + "\n")
	case strings.Contains(s.source, heading):
		return s.read(strings.Replace(s.source, heading, heading+t.Paste+"\n", 1))
	}
	return s.read(s.source + "\n" + heading + t.Paste + "\n")
}

func (s *subject) verdict(spec *core.Spec, name, subject string) verdict.Verdict {
	results, errs := check.Run(s.Context(), spec, check.Options{Decide: s.options, Only: []string{name}})
	at := slices.IndexFunc(results, func(r verdict.Result) bool { return r.Subject == subject })
	if at < 0 {
		s.Fatalf("%s gave no result for %q: %v", name, subject, errs)
	}
	return results[at].Verdict()
}

func (s *subject) relation(after *core.Spec) compare.Relation {
	return compare.Run(s.Context(), decide.New(s.options), compare.Match{Before: []*core.Spec{s.spec}, After: []*core.Spec{after}}).Changes[0].Relation
}

func (s *subject) confirmRulesOut(t suggest.Trial, spec *core.Spec) {
	for _, r := range t.RulesOut {
		if got := s.verdict(spec, verdict.Conforms, r.Subject); got != verdict.Refuted {
			s.Errorf("%s should rule out %s, whose conformity is %s", t.Text, r.Subject, got)
		}
	}
}

func TestEveryOfferedClauseDoesWhatIsClaimed(t *testing.T) {
	for _, path := range []string{"../../specs/refund_guarantees.toml", "../../specs/free_shipping.toml", "../../specs/order_transitions.toml",
		"../../specs/withdraw_record.toml", "testdata/label.toml", "testdata/Fee.lean"} {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			s := advise(t, path)
			if len(s.Closings) == 0 || s.Closings[0].Determined.Verdict() != verdict.Proved {
				t.Errorf("the first clause should close the gap: %v", s.Closings)
			}
			for _, c := range s.Closings {
				spec := s.pasted(c.Trial)
				for name, claimed := range map[string]verdict.Verdict{verdict.Realizable: c.Realizable.Verdict(), verdict.Determined: c.Determined.Verdict()} {
					if got := s.verdict(spec, name, ""); got != claimed && claimed != verdict.Unknown {
						t.Errorf("with %s, %s is %s, and was claimed to be %s", c.Text, name, got, claimed)
					}
				}
				s.confirmRulesOut(c.Trial, spec)
			}
			if s.extension == ".toml" {
				s.confirmProperties()
				s.confirmMap()
			}
		})
	}
}

// confirmProperties has check and compare judge each pasted property. They may fall short of a claim, and must not deny it.
func (s *subject) confirmProperties() {
	for _, p := range s.Properties {
		spec := s.pasted(p.Trial)
		s.confirmRulesOut(p.Trial, spec)
		switch p.Status {
		case suggest.Implied:
			if got := s.relation(spec); got != compare.Equivalent {
				s.Errorf("%s was claimed to be implied, and makes the spec %s", p.Text, got)
			}
		case suggest.New:
			if got, realizable := s.relation(spec), s.verdict(spec, verdict.Realizable, ""); got != compare.Stronger || realizable == verdict.Refuted {
				s.Errorf("%s was claimed to be new: the spec is %s, and realizable is %s", p.Text, got, realizable)
			}
		case suggest.Contradicts:
			if s.verdict(spec, verdict.Realizable, "") == verdict.Proved {
				s.Errorf("%s was claimed to contradict the spec, which some function meets with it", p.Text)
			}
		case suggest.Unknown:
		}
	}
}

// confirmMap checks the regions by evaluation on small values.
func (s *subject) confirmMap() {
	f := s.spec.Only()
	is := func(t core.Term, values core.Bindings) bool { v, _ := eval.Run(t, values); return v == core.Bool(true) }
	if !s.Complete {
		s.Error("the map is not complete")
	}
	for input := range eval.Inputs(f.Params, 2) {
		covered := !is(core.All(f.Requires), input)
		for _, r := range s.Regions {
			if !is(core.And(core.All(f.Requires), r.Where.Term()), input) {
				continue
			}
			allowed := 0
			for result := range eval.Enumerate(f.Result.T, 3) {
				point := append(slices.Clone(input), core.Binding{Var: f.Result, Value: result})
				if is(r.Allowed.Term(), point) != is(core.All(f.Ensures), point) {
					s.Fatalf("the range %s is wrong on %s", r.Allowed, point)
				} else if is(r.Allowed.Term(), point) {
					allowed++
				}
			}
			if covered = true; r.Verdict() == verdict.Proved && allowed > 1 || r.Throughout && allowed < 2 {
				s.Fatalf("%s has %d results, in the region %s, where determined is %s", input, allowed, r.Where, r.Verdict())
			}
		}
		if !covered {
			s.Fatalf("no region has %s", input)
		}
	}
}

func TestClausesThatOthersImplyCanAllGo(t *testing.T) {
	s := advise(t, "testdata/redundant.toml")
	var got []string
	source := s.source
	for _, r := range s.Redundant {
		got = append(got, r.Clause.Name+" by "+strings.Join(r.By, " "))
		source = strings.Replace(source, "\n"+r.Clause.Name+" =", "\n#", 1)
	}
	if want := []string{"natural by positive", "below_again by below", "trivial by ", "zero_or_more by one monotone"}; !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := s.relation(s.read(source)); got != compare.Equivalent {
		t.Errorf("without them the spec is %s", got)
	}
}
