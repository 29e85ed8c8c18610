package audit_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

func runner(t testing.TB) *toolchain.Runner {
	return toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
}

func run(t testing.TB, path string, allow ...string) []verdict.Result {
	t.Helper()
	outcome, err := audit.Run(t.Context(), runner(t), path, audit.Options{Allow: allow})
	if err != nil || outcome.Errors != nil {
		t.Fatal(err, outcome.Errors)
	}
	for _, docket := range audit.Dockets([]audit.Audited{outcome.Audited}, allow) {
		if err := docket.Try(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	return outcome.Results(allow)
}

// wants returns the file, and the text that each of its comments of a kind wants, by theorem.
func wants(t *testing.T, path, kind string) (toolchain.File, map[string]string) {
	file, err := toolchain.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for _, m := range regexp.MustCompile(`(?m)^-- `+kind+` (\S+): (.*)$`).FindAllStringSubmatch(file.Source, -1) {
		all[m[1]] = m[2]
	}
	return file, all
}

func wantResult(t *testing.T, results []verdict.Result, name string, want verdict.Verdict, text string) {
	t.Helper()
	i := slices.IndexFunc(results, func(r verdict.Result) bool { return r.Subject == name })
	if i < 0 {
		t.Errorf("%s has no result", name)
		return
	}
	said := strings.Join(append([]string{results[i].Message}, results[i].Details...), "\n")
	if results[i].Verdict() != want || !strings.Contains(said, text) {
		t.Errorf("%s is %s: %s\nwant %s: %s", name, results[i].Verdict(), said, want, text)
	}
}

func TestFakesAreRefuted(t *testing.T) {
	file, fakes := wants(t, "testdata/Fakes.lean", "fake")
	results := run(t, file.Path)
	for name, text := range fakes {
		wantResult(t, results, name, verdict.Refuted, text)
		if name != "example" {
			file.Source += "#print axioms " + name + "\n"
		}
	}

	// For comparison: the fakes for which Lean lists an axiom that does not look standard.
	messages, err := runner(t).Check(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	var missed []string
	looksClean := regexp.MustCompile(`^'(.*)' (does not depend on any axioms|depends on axioms: \[((propext|Classical.choice|Quot.sound)(, )?)+\])$`)
	for _, m := range messages {
		if match := looksClean.FindStringSubmatch(m.Text); match != nil {
			missed = append(missed, match[1])
		}
	}
	slices.Sort(missed)
	t.Logf("#print axioms shows %d of %d fakes, and misses %v", len(fakes)-len(missed), len(fakes), missed)
	if !slices.Contains(missed, "ill_typed") {
		t.Error("#print axioms was expected to miss ill_typed")
	}
}

func TestHonestProofsPass(t *testing.T) {
	file, honest := wants(t, "testdata/Honest.lean", "honest")
	results := run(t, file.Path)
	for name, text := range honest {
		wantResult(t, results, name, verdict.Proved, text)
	}
	for _, r := range results {
		if honest[r.Subject] == "" {
			t.Errorf("%s is listed, but nobody wrote it", r.Subject)
		}
	}
}

func TestReplacedCode(t *testing.T) {
	const path = "testdata/Replaced.lean"
	results := run(t, path, "native_decide", "*._native.*")
	other := func(r verdict.Result) bool { return r.Check != verdict.RunsAsProved }
	replaced := slices.DeleteFunc(slices.Clone(results), other)
	var wanted []string
	for _, want := range []verdict.Verdict{verdict.Proved, verdict.Refuted, verdict.Unknown} {
		_, functions := wants(t, path, want.String())
		for name, text := range functions {
			wantResult(t, replaced, name, want, text)
			wanted = append(wanted, name)
		}
	}
	for _, r := range replaced {
		if !slices.Contains(wanted, r.Subject) {
			t.Errorf("%s has a result: %s", r.Subject, r.Message)
		}
	}
	for kind, want := range map[string]verdict.Verdict{"covered": verdict.Proved, "uncovered": verdict.Refuted} {
		_, theorems := wants(t, path, kind)
		for name, text := range theorems {
			wantResult(t, results, name, want, text)
		}
	}
}

func TestSorryIsFoundHoweverDeep(t *testing.T) {
	const depth = 400
	var source strings.Builder
	source.WriteString("theorem t0 : False := sorry\n")
	for i := range depth {
		fmt.Fprintf(&source, "theorem t%d : False := t%d\n", i+1, i)
	}
	path := filepath.Join(t.TempDir(), "Deep.lean")
	if err := os.WriteFile(path, []byte(source.String()), 0o644); err != nil {
		t.Fatal(err)
	}
	wantResult(t, run(t, path), fmt.Sprint("t", depth), verdict.Refuted, "t1 → t0 → sorryAx")
}

func TestAllowing(t *testing.T) {
	const native = "t._native.native_decide.ax_1_1"
	for _, c := range []struct {
		leaf  audit.Leaf
		allow string
		clean bool
	}{
		{audit.Leaf{Name: "Model.sound"}, "Model.sound", true},
		{audit.Leaf{Name: "Model.sound"}, "Model.*", true},
		{audit.Leaf{Name: "Model.sound"}, "sound", false},
		{audit.Leaf{Name: "Model.sound"}, "", false},
		{audit.Leaf{Name: "ModelXsound"}, "Model.sound", false},
		{audit.Leaf{Name: native}, "native_decide", true},
		{audit.Leaf{Name: native}, "bv_decide", false},
		{audit.Leaf{Name: native, Doubt: "it runs replaced code"}, "*", false},
		{audit.Leaf{Name: "kept", Fault: "refused"}, "kept", false},
		{audit.Leaf{Name: "propext"}, "other", false},
		{audit.Leaf{Name: "unchecked", Fault: "(kernel) declaration type mismatch"}, "*", false},
		{audit.Leaf{Name: "huge", Fault: "(kernel) deep recursion detected"}, "*", false},
	} {
		file := audit.File{Theorems: []audit.Declaration{{Name: "t", Leaves: []audit.Leaf{c.leaf}}}}
		if got := file.Clean("t", []string{c.allow}); got != c.clean {
			t.Errorf("%+v with %q allowed: clean is %v", c.leaf, c.allow, got)
		}
	}
}
