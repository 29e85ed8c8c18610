package certify_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

// load reads a file in which Lean must find no error.
func load(t *testing.T, path string, specs ...string) read.Outcome {
	t.Helper()
	return loadWith(t, path, &settings.File{}, specs...)
}

func loadWith(t *testing.T, path string, config *settings.File, specs ...string) read.Outcome {
	t.Helper()
	file, err := read.Elaborate(t.Context(), options(t).Lean, path, config, read.Options{Specs: specs})
	if err != nil {
		t.Fatal(err)
	}
	outcome := read.Specs([]*read.File{file}, read.Options{Specs: specs}, func(string) bool { return true })
	if errs := slices.Concat(file.Errors, outcome.Errors); len(errs)+len(file.Warnings) > 0 {
		t.Fatal(errs, file.Warnings)
	}
	return outcome
}

func checked(t *testing.T, target *read.Target, only ...string) []verdict.Result {
	t.Helper()
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	options := decide.Options{Solver: solver, Timeout: decide.DefaultTimeout, Bound: decide.DefaultBound}
	results, errs := check.Run(t.Context(), target.Spec, check.Options{Decide: options, Only: only})
	if errs != nil {
		t.Fatal(errs)
	}
	return results
}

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
	live.Witness.Site = core.NewPrim(core.OpLt, core.Number(2, core.NatType), spec.Functions[0].Params[1])
	// All else holds at k = 0, but the precondition does not.
	outside := of(verdict.WellDefined, "pick_mean")
	outside.Witness.Example = slices.Clone(outside.Witness.Example)
	for i, b := range outside.Witness.Example {
		if b.Var.Name == "k" {
			outside.Witness.Example[i].Value = core.Number(0, spec.Only().Params[1].T).(*core.Lit).Value
		}
	}
	return []verdict.Result{forced, live, outside}
}

func TestLeanConfirmsTrueFindingsAlone(t *testing.T) {
	t.Parallel()
	const path = "../read/testdata/Findings.lean"
	outcome := load(t, path)
	want := map[string]string{ // in the snippet; or in the details, where there is none
		"nondegenerate pick_short": "Tightspec.pick_short.hypotheses xs k → xs = []",
		"reachable pick_near":      "In pick_near, k < 1 cannot hold.",
		"well-defined pick_mean":   "_root_.mean",
		"well-defined step_ratio":  "Tightspec.step_mono.holds_of step",
		"well-defined split_spec":  "∧ k = 0",
		"well-defined step_halves": certify.Unconfirmed + "it has no statement",
	}
	for _, target := range outcome.Targets {
		results := checked(t, target, verdict.Nondegenerate, verdict.Reachable, verdict.WellDefined)
		results = slices.DeleteFunc(results, func(r verdict.Result) bool { return r.Verdict() != verdict.Refuted })
		if target.Spec.Name() == "pick" {
			results = append(results, forgeries(t, target.Spec, results)...)
		}
		c, err := certify.Target(t.Context(), target, results, certify.Options{Lean: options(t).Lean, Budget: 5000})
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
			if messages, err := options(t).Lean.Check(t.Context(), toolchain.File{Source: certificate}); err != nil || toolchain.Errors(messages) != nil {
				t.Errorf("plain Lean says %v, %v of:\n%s", toolchain.Errors(messages), err, certificate)
			}
		}
	}
	if len(want) > 0 {
		t.Errorf("not found: %v", want)
	}
}

func TestLeanConfirmsAGapOfAFunctionWithAnImplicitParameter(t *testing.T) {
	t.Parallel()
	targets := load(t, "../read/testdata/Findings.lean").Targets
	split := targets[slices.IndexFunc(targets, func(t *read.Target) bool { return t.Spec.Name() == "split" })]
	c, err := certify.Target(t.Context(), split, checked(t, split, verdict.Determined), certify.Options{Lean: options(t).Lean, Budget: 8000})
	if err != nil || len(c.Results) != 2 {
		t.Fatal(c, err)
	}
	for _, r := range c.Results {
		if r.Verdict() != verdict.Refuted || r.Basis() != verdict.ByKernel {
			t.Errorf("%s: got %s by %s: %v", r.Title(), r.Verdict(), r.Basis(), r.Details)
		}
	}
}

func TestLeanConfirmsFindingsAboutPrivateNames(t *testing.T) {
	t.Parallel()
	outcome := load(t, "../read/testdata/Module.lean")
	want := []string{"half_le.allows", "exact @unpack_pack"} // in the snippets
	if len(outcome.Targets) != len(want) {
		t.Fatal(outcome.Notes)
	}
	for i, target := range outcome.Targets {
		c, err := certify.Target(t.Context(), target, checked(t, target, verdict.Determined), certify.Options{Lean: options(t).Lean, Budget: 10000})
		if err != nil {
			t.Fatal(err)
		}
		if r := c.Results[0]; r.Verdict() != verdict.Refuted || r.Basis() != verdict.ByKernel || !strings.Contains(c.Snippets[0][0].Text, want[i]) {
			t.Errorf("%s: got %s by %s: %v %v", r.Function, r.Verdict(), r.Basis(), r.Details, c.Snippets[0])
		}
	}
}

func TestLeanConfirmsAChangeToTheUsersRecord(t *testing.T) {
	t.Parallel()
	target := load(t, "testdata/Record.lean", "spec_*").Targets[0]
	results := checked(t, target, verdict.Determined)
	// The same change, but for all inputs, breaks the laws.
	forged, price := results[0], target.Spec.Functions[0]
	forged.Witness = new(*forged.Witness)
	forged.Witness.Functions = slices.Clone(forged.Witness.Functions)
	more := core.NewPrim(core.OpAdd, price.Call(), core.Number(1, core.NatType))
	forged.Witness.Functions[1].Change = []core.Term{core.Fun(price.Params, more), target.Spec.Functions[1].Var}
	c, err := certify.Target(t.Context(), target, append(results, forged), certify.Options{Lean: options(t).Lean, Budget: 8000})
	if err != nil || len(c.Results) != 3 {
		t.Fatal(c, err)
	}
	for i, r := range c.Results[:2] {
		if r.Verdict() != verdict.Refuted || r.Basis() != verdict.ByKernel || !strings.Contains(c.Snippets[i][0].Text, "priceOf") {
			t.Errorf("%s: got %s by %s: %v %v", r.Function, r.Verdict(), r.Basis(), r.Details, c.Snippets[i])
		}
	}
	if c.Results[2].Basis() == verdict.ByKernel {
		t.Errorf("Lean confirmed a false change: %v", c.Snippets[2])
	}
}

func TestLeanConfirmsChangesOverErasedAndUndecidableTypes(t *testing.T) {
	t.Parallel()
	target := load(t, "testdata/Bits.lean", "spec_*").Targets[0]
	c, err := certify.Target(t.Context(), target, checked(t, target, verdict.Determined), certify.Options{Lean: options(t).Lean, Budget: 20000})
	if err != nil || len(c.Results) != 3 {
		t.Fatal(c, err)
	}
	for i, r := range c.Results {
		if r.Verdict() != verdict.Refuted || r.Basis() != verdict.ByKernel {
			t.Fatalf("%s: got %s by %s: %v", r.Function, r.Verdict(), r.Basis(), r.Details)
		}
		if text := c.Snippets[i][0].Text; !strings.Contains(text, r.Function+".not_determined") {
			t.Errorf("%s is confirmed by:\n%s", r.Function, text)
		}
	}
	if messages, err := options(t).Lean.Check(t.Context(), toolchain.File{Source: c.Certificates[0]}); err != nil || toolchain.Errors(messages) != nil {
		t.Errorf("plain Lean says %v, %v of:\n%s", toolchain.Errors(messages), err, c.Certificates[0])
	}
}

func TestAGapUpToARelationIsNotConfirmedByInequality(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), settings.FileName)
	if err := os.WriteFile(path, []byte("['Shop.price']\nup_to = 'fun a b => a % 2 = b % 2'"), 0o600); err != nil {
		t.Fatal(err)
	}
	config, errs := settings.Read(path)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	target := loadWith(t, "testdata/Record.lean", config, "spec_*").Targets[0]
	c, err := certify.Target(t.Context(), target, checked(t, target, verdict.Determined)[:1], certify.Options{Lean: options(t).Lean})
	if err != nil || c.Results[0].Verdict() != verdict.Refuted || c.Results[0].Basis() == verdict.ByKernel {
		t.Fatal(c, err)
	}
}
