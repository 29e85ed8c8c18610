package read_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// forgeries returns false findings about pick, made from the true ones.
func forgeries(t *testing.T, spec *core.Spec, found []verdict.Result) []verdict.Result {
	of := func(name, subject string) verdict.Result {
		i := slices.IndexFunc(found, func(r verdict.Result) bool { return r.Check == name && r.Subject == subject })
		if i < 0 {
			t.Fatalf("found no %s %s", name, subject)
		}
		r := found[i]
		r.Witness, r.Message = new(*r.Witness), "forged"
		return r
	}
	// Its goal would have the name of the true one.
	forced := of(verdict.Nondegenerate, "pick_short")
	forced.Subject = "pick.short"
	live := of(verdict.Reachable, "pick_near")
	live.Message = "forged: k > 2 cannot hold"
	// All else holds at k = 0, but the precondition does not.
	outside := of(verdict.WellDefined, "pick_mean")
	outside.Witness.Example = slices.Clone(outside.Witness.Example)
	for i, b := range outside.Witness.Example {
		if b.Var.Name == "k" {
			outside.Witness.Example[i].Value = core.Number(0, spec.Functions[0].Params[1].T).(*core.Lit).Value
		}
	}
	return []verdict.Result{forced, live, outside}
}

func TestLeanConfirmsTrueFindingsAlone(t *testing.T) {
	t.Parallel()
	const path = "testdata/Findings.lean"
	_, outcome := load(t, path, read.Options{Certify: true})
	want := map[string]string{ // in the snippet; or in the details, where there is none
		"nondegenerate pick_short": "Tightspec.pick_short.hypotheses xs k → xs = []",
		"reachable pick_near":      "In pick_near, k < 1 cannot hold.",
		"well-defined pick_mean":   "_root_.mean",
		"well-defined step_ratio":  "Tightspec.step_mono.holds_of @step",
		"well-defined split_spec":  "∧ k = 0",
		"well-defined step_halves": certify.Unconfirmed + "it has no statement",
	}
	for _, target := range outcome.Targets {
		results := run(t, target, verdict.Nondegenerate, verdict.Reachable, verdict.WellDefined)
		results = slices.DeleteFunc(results, func(r verdict.Result) bool { return r.Verdict() != verdict.Refuted })
		if target.Spec.Name() == "pick" {
			results = append(results, forgeries(t, target.Spec, results)...)
		}
		c, err := target.Certify(t.Context(), results, certify.Options{Lean: runner(t), Budget: 5000})
		if err != nil {
			t.Fatal(err)
		}
		for i, r := range c.Results {
			title, said := r.Check+" "+r.Subject, strings.Join(r.Details, "\n")
			if c.Snippets[i] != nil {
				said = c.Snippets[i][0].Text
			}
			if strings.HasPrefix(r.Message, "forged") {
				if r.Basis() == verdict.ByKernel || !strings.Contains(said, certify.Unconfirmed+"the tactics found no proof") {
					t.Errorf("the false %s got %s:\n%s", title, r.Basis(), said)
				}
				continue
			}
			if !strings.Contains(said, want[title]) || (r.Basis() == verdict.ByKernel) == strings.Contains(said, certify.Unconfirmed) {
				t.Errorf("%s: got %s, and want %q in:\n%s", title, r.Basis(), want[title], said)
			}
			delete(want, title)
		}
		for _, certificate := range c.Certificates {
			if messages, err := runner(t).Check(t.Context(), toolchain.File{Source: certificate}); err != nil || toolchain.Errors(messages) != nil {
				t.Errorf("plain Lean says %v, %v of:\n%s", toolchain.Errors(messages), err, certificate)
			}
		}
	}
	if len(want) > 0 {
		t.Errorf("not found: %v", want)
	}
}

func TestLeanConfirmsFindingsAboutPrivateNames(t *testing.T) {
	t.Parallel()
	_, outcome := load(t, "testdata/Module.lean", read.Options{Certify: true})
	want := []string{"half_le.allows", "exact @unpack_pack"} // in the snippets
	if len(outcome.Targets) != len(want) {
		t.Fatal(outcome.Notes)
	}
	for i, target := range outcome.Targets {
		c, err := target.Certify(t.Context(), run(t, target, verdict.Determined), certify.Options{Lean: runner(t), Budget: 5000})
		if err != nil {
			t.Fatal(err)
		}
		if r := c.Results[0]; r.Verdict() != verdict.Refuted || r.Basis() != verdict.ByKernel || !strings.Contains(c.Snippets[0][0].Text, want[i]) {
			t.Errorf("%s: got %s by %s: %v %v", r.Function, r.Verdict(), r.Basis(), r.Details, c.Snippets[0])
		}
	}
}
