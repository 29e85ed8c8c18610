package compare_test

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func z3(t testing.TB) decide.Options {
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	return decide.Options{Solver: solver}
}

// TestPairs compares the folders old and new of each archive. Its header gives
// the exit code, what the text says and lacks, and the model-labelled relations:
// all of them in alphabetical order, or that of each statement by its name.
func TestPairs(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no pairs: %v", err)
	}
	d := driver.Driver{Jobs: 1, Lean: toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})}
	options := driver.CheckOptions{Decide: z3(t)}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range archive.Files {
				name := filepath.Join(dir, f.Name)
				if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, f.Data, 0o600)); err != nil {
					t.Fatal(err)
				}
			}
			var lean driver.LeanOptions
			if _, rest, found := strings.Cut(string(archive.Comment), "\nspecs:"); found {
				lean.Specs = strings.Fields(strings.SplitN(rest, "\n", 2)[0])
			}
			rep := report.New()
			d.Compare(t.Context(), rep, filepath.Join(dir, "old"), filepath.Join(dir, "new"), lean, options)
			var text bytes.Buffer
			if err := errors.Join(report.Text(&text, rep, report.Palette{}), report.Problems(&text, rep, report.Palette{})); err != nil {
				t.Fatal(err)
			}
			var relations, named []string
			for _, r := range rep.Results {
				if r.Relation != "" {
					relations = append(relations, r.Relation)
					named = append(named, cmp.Or(r.Subject, r.Function)+" "+r.Relation+lo.Ternary(r.Advisory, " advisory", ""))
				}
			}
			slices.Sort(relations)
			got := map[string]string{"relations": strings.Join(relations, " "), "exit": strconv.Itoa(int(rep.Exit(report.Proved)))}
			for line := range strings.Lines(string(archive.Comment)) {
				key, want, _ := strings.Cut(line, ":")
				want = strings.TrimSpace(want)
				if value, ok := got[key]; ok && value != want {
					t.Errorf("%s: got %q, want %q", key, value, want)
				} else if key == "is" {
					delete(got, "relations")
					if !slices.Contains(named, want) {
						t.Errorf("no result is %q", want)
					}
				} else if key == "says" && !strings.Contains(text.String(), want) {
					t.Errorf("the report lacks %q", want)
				} else if key == "lacks" && strings.Contains(text.String(), want) {
					t.Errorf("the report has %q", want)
				}
				delete(got, key)
			}
			if len(got) > 0 {
				t.Errorf("the header does not give %v", got)
			}
			t.Log("\n" + text.String())
		})
	}
}
