package shipped

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// enter makes one of the projects in testdata the working folder.
func enter(t *testing.T, project string) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/projects.txtar")
	dir := t.TempDir()
	if err == nil {
		err = txtar.Write(archive, dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir + "/" + project)
}

// tree returns the names and contents of all files in the working folder.
func tree(t *testing.T) string {
	t.Helper()
	var all strings.Builder
	err := fs.WalkDir(os.DirFS("."), ".", func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		fmt.Fprintf(&all, "%s %q\n", path, content)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all.String()
}

func mutants(t *testing.T, spec, target, command string) (*report.Report, error) {
	t.Helper()
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	if err != nil {
		t.Fatal(err)
	}
	defer solver.Close()
	o := Options{Target: runner.ParseTarget(target), Command: shell.Parse(command), Inputs: 400,
		Decide: decide.Options{Solver: solver, Timeout: decide.DefaultTimeout, Bound: decide.DefaultBound}}
	if spec != "" {
		o.Spec, _ = specfile.ReadFile("../" + spec)
	}
	rep, before := report.New(), tree(t)
	err = Run(t.Context(), rep, o)
	if tree(t) != before {
		t.Errorf("the project was changed to:\n%s", tree(t))
	}
	return rep, err
}

// classOf returns the result about the mutant whose changed line holds a text.
func classOf(t *testing.T, rep *report.Report, to string, want report.Class) report.Result {
	t.Helper()
	r, found := lo.Find(rep.Results, func(r report.Result) bool { return r.Mutant != nil && strings.Contains(r.To, to) })
	if !found || r.Class != want {
		t.Fatalf("%s: got %+v %q, errors %v; want the class %s", to, r.Mutant, r.Message, rep.Errors, want)
	}
	return r
}

func TestSurvivorsAreSortedAndTheOfferedTestsRun(t *testing.T) {
	for _, c := range []struct{ project, target, command, suite, offered string }{
		{"py", "shop/ship.py:free", "python3 -B check.py", "check.py", "assert free(49) is False"},
		{"js", "ship.js:free", "node check.js", "check.js", "assert.ok(free(49) === false);"},
		{"go", "ship.go:Free", "go test -vet=off .", "ship_test.go", `if !(Free(49) == false) { t.Error("the result breaks the spec") }`},
	} {
		t.Run(c.project, func(t *testing.T) {
			enter(t, c.project)
			rep, err := mutants(t, "free.toml", c.target, c.command)
			if err != nil {
				t.Fatal(err)
			}
			classOf(t, rep, "total < ", report.MutantKilled)
			if got := classOf(t, rep, "= 49", report.MutantMissingTest).Test; got != c.offered {
				t.Errorf("got the test %s, want %s", got, c.offered)
			}
			question := classOf(t, rep, "total > ", report.MutantQuestion)
			if question.Test != "" || question.Region != "total = 50" || !strings.HasSuffix(question.Question, "when total = 50?") {
				t.Errorf("got %+v and %q, want a question about 50 and no test", question.Mutant, question.Question)
			}
			// The offered test passes on the original, and fails on the mutant.
			rewrite(t, c.suite, "MORE", "\n"+c.offered)
			if out, err := exec.Command("sh", "-c", c.command).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, out)
			}
			rewrite(t, runner.ParseTarget(c.target).Path, "= 50", "= 49")
			if exec.Command("sh", "-c", c.command).Run() == nil {
				t.Error("the offered test does not kill the mutant")
			}
		})
	}
}

func rewrite(t *testing.T, path, from, to string) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(text), from, to, 1)), 0o600)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestWithNoSpecNoTestIsOffered(t *testing.T) {
	enter(t, "py")
	rep, err := mutants(t, "", "shop/ship.py:larger", "python3 check.py")
	if err != nil {
		t.Fatal(err)
	}
	// It is the same function, which no search can show.
	classOf(t, rep, "a >= b", report.MutantUnknown)
	classOf(t, rep, "if True", report.MutantQuestion)
	if slices.ContainsFunc(rep.Results, func(r report.Result) bool { return r.Mutant != nil && r.Test != "" }) {
		t.Error("a test was offered")
	}
	last := rep.Results[len(rep.Results)-1]
	if last.JudgedTest == nil || last.Verdict != report.Refuted || !slices.Equal(last.Stubs, []string{"return a"}) {
		t.Errorf("got %+v, want the finding that the suite passes on `return a`", last)
	}
}

func TestALooseSpecOffersNoValueOfTheCode(t *testing.T) {
	enter(t, "py")
	rep, err := mutants(t, "bound.toml", "shop/ship.py:larger", "python3 check.py")
	if err != nil {
		t.Fatal(err)
	}
	if got, want := classOf(t, rep, "if True", report.MutantMissingTest).Test, "assert not (larger(0, 1) == 0)"; got != want {
		t.Errorf("got the test %s, want %s", got, want)
	}
}

func TestLawsSortSurvivorsToo(t *testing.T) {
	enter(t, "py")
	rep, err := mutants(t, "commutes.toml", "shop/ship.py:larger", "python3 check.py")
	if err != nil {
		t.Fatal(err)
	}
	r := classOf(t, rep, "if True", report.MutantMissingTest)
	if !strings.Contains(r.Message, "breaks commutes") || !strings.Contains(r.Test, " and larger(") {
		t.Errorf("got %q and the test %s, want both calls that break the law", r.Message, r.Test)
	}
}

func TestBadInputIsAnError(t *testing.T) {
	enter(t, "py")
	for _, c := range [][4]string{
		{"", "shop/ship.py:free", "echo broken >&2; exit 3", "the suite fails on the original, so nothing is mutated: it exited with code 3"},
		{"", "shop/ship.py:absent", "true", "has no function named absent"},
		{"", "shop/ship.py:raises", "true", "never returned: it raised on"},
		{"", "shop:free", "true", "is not in this file: name the one that has it, which is shop/ship.py"},
		{"free.toml", "shop/ship.py:always", "true", "breaks below, so it is not mutated"},
		{"", "shop/ship.py:free", "mkdir once", "the suite no longer passes on the original, so no kill counts"},
	} {
		rep, err := mutants(t, c[0], c[1], c[2])
		messages := lo.Map(rep.Errors, func(e report.Error, _ int) string { return e.Message })
		if got := fmt.Sprint(err, messages); !strings.Contains(got, c[3]) || len(rep.Results) > 0 {
			t.Errorf("%s: got %s and %d results, want only %q", c[1], got, len(rep.Results), c[3])
		}
	}
}

func TestASuiteThatTestsTheOriginalIsAnError(t *testing.T) {
	enter(t, "py")
	dir, _ := os.Getwd()
	t.Setenv("PROJECT", dir)
	const stray, deaf = "leads out of the copy", "passes even when this file does not load"
	for _, c := range []struct{ script, at, want string }{
		{"true", "shop/ship.py: ", deaf},
		{"cd " + dir + " && python3 check.py", "run.sh:2:1: ", stray},
		// It loads the mutant too, so only the path gives it away.
		{"python3 -c 'import shop' && python3 -I $PROJECT/check.py", "run.sh:2:1: ", stray},
		{`cd "$(printenv PROJECT)" && PYTHONPATH= python3 check.py`, "shop/ship.py: ", deaf},
	} {
		for name, text := range map[string]string{"outer.sh": "sh run.sh", "run.sh": "# " + dir + "\n" + c.script} {
			if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		rep, err := mutants(t, "free.toml", "shop/ship.py:free", "sh outer.sh")
		if got := fmt.Sprint(err); !strings.HasPrefix(got, c.at) || !strings.Contains(got, c.want) || len(rep.Results) > 0 {
			t.Errorf("%s: got %s and %d results, want only %s%s", c.script, got, len(rep.Results), c.at, c.want)
		}
	}
}

// Node.js promises no path to the parser that it carries.
func TestANodeWithoutItsParserSaysWhatToInstall(t *testing.T) {
	enter(t, "js")
	node, err := runner.Node()
	if err != nil {
		t.Fatal(err)
	}
	wrapper := t.TempDir() + "/node"
	script := "#!/bin/sh\n[ \"$1\" = --expose-internals ] && shift\nexec '" + node + "' \"$@\"\n"
	if err := os.WriteFile(wrapper, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("TIGHTSPEC_NODE", wrapper)
	t.Setenv("NODE_PATH", "")
	if _, err := mutants(t, "free.toml", "ship.js:free", "node check.js"); !strings.Contains(fmt.Sprint(err), "--save-dev acorn") {
		t.Errorf("got %v, want the advice to install Acorn", err)
	}
}

func TestPathsIntoTheProjectLeadToTheCopy(t *testing.T) {
	enter(t, "py")
	dir, _ := os.Getwd()
	if err := os.Symlink(dir+"/shop", "link"); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("../js", "beside"); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PROJECT", dir)
	command := "cd " + dir + " && touch made link/made $PROJECT/new && cp beside/ship.js beside/made && python3 " + dir + "/check.py"
	rep, err := mutants(t, "", "shop/ship.py:free", command)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat("../js/made"); err == nil {
		t.Error("the suite wrote through a link that leaves the project")
	}
	classOf(t, rep, "total < ", report.MutantKilled)
}
