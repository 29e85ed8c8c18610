package argue

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

// A notebook is a Memory that lasts for one test.
type notebook struct{ entries sync.Map }

func (n *notebook) Put(key string, value []byte) { n.entries.Store(key, value) }
func (n *notebook) Get(key string) ([]byte, bool) {
	value, _ := n.entries.Load(key)
	data, ok := value.([]byte)
	return data, ok
}

func withSolver(t testing.TB) Options {
	t.Helper()
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	return Options{Decide: decide.Options{Solver: solver}, Memory: &notebook{}}
}

func withLean(t testing.TB) Options {
	options := withSolver(t)
	options.Lean.Lean = toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
	return options
}

func file(t testing.TB, path string) string {
	t.Helper()
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func example(t testing.TB, name string) string { return file(t, "../../specs/arguments/"+name+".toml") }

// edited returns source with the first occurrence of each old text replaced by the new one after it.
func edited(t testing.TB, source string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(source, pair[0]) {
			t.Fatalf("the source lacks %q", pair[0])
		}
		source = strings.Replace(source, pair[0], pair[1], 1)
	}
	return source
}

// argued reads and checks an argument. Errors of either stage are in the outcome.
func argued(t testing.TB, source string, options Options) *Outcome {
	t.Helper()
	spec, errs := specfile.Read("a.toml", []byte(source))
	if errs != nil {
		return &Outcome{Diagnostics: report.Diagnostics{Errors: errs}}
	}
	return ran(t, spec, options)
}

func ran(t testing.TB, spec *core.Spec, options Options) *Outcome {
	t.Helper()
	o, err := Run(t.Context(), spec, options)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

// where returns the names of the steps that match, joined by spaces.
func where(o *Outcome, match func(Step) bool) string {
	return strings.Join(stepNames(slices.DeleteFunc(slices.Clone(o.Steps), func(s Step) bool { return !match(s) })), " ")
}

func inState(o *Outcome, state report.State) string {
	return where(o, func(s Step) bool { return s.State == state })
}

// said returns all that an outcome says, a line each.
func said(o *Outcome) string {
	var lines []string
	for _, e := range slices.Concat(o.Errors, o.Warnings) {
		lines = append(lines, e.Error())
	}
	results := []verdict.Result{o.Whole, o.Conforms}
	for _, s := range o.Steps {
		results = append(results, s.Result)
	}
	for _, r := range results {
		lines = append(append(lines, r.Verdict().String()+" "+r.Check+" "+r.Subject+": "+r.Message), r.Details...)
	}
	return strings.Join(lines, "\n")
}

func expect(t testing.TB, o *Outcome, whole verdict.Verdict, phrases ...string) {
	t.Helper()
	if o.Whole.Verdict() != whole || o.Whole.Failed() || o.Errors != nil {
		t.Fatalf("want the argument %s, got:\n%s", whole, said(o))
	}
	mentions(t, o, phrases...)
}

func mentions(t testing.TB, o *Outcome, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(said(o), phrase) {
			t.Errorf("want %q in:\n%s", phrase, said(o))
		}
	}
}
