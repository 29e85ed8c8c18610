package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/tightspec/tightspec/sys/tools"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tightspec": main}) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// toolVariables lead tightspec to the real tools, and to the compiled Lean programs that all tests share.
func toolVariables(t *testing.T) []string {
	cache, err := tools.Finder{}.Cache()
	must(t, err)
	lean := toolstest.Lean(t)
	return []string{
		"TIGHTSPEC_CACHE=" + cache, "TIGHTSPEC_Z3=" + toolstest.Z3(t), "TIGHTSPEC_LEAN=" + lean,
		"LAKE=" + filepath.Join(filepath.Dir(lean), "lake"),
		"PATH=" + strings.Join([]string{os.Getenv("PATH"), filepath.Dir(lean), filepath.Dir(toolstest.Z3(t))}, ":"),
	}
}

// TestScripts runs the transcripts in testdata/script. There, $SPECS is the
// example library, $TESTDATA is testdata, and $BIN holds tightspec and no other
// program. Each has its own cache of results.
func TestScripts(t *testing.T) {
	specs, errSpecs := filepath.Abs("../../specs")
	testdata, errTestdata := filepath.Abs("testdata")
	self, errSelf := exec.LookPath("tightspec")
	must(t, errors.Join(errSpecs, errTestdata, errSelf))
	vars := append(toolVariables(t), "SPECS="+specs, "TESTDATA="+testdata, "BIN="+filepath.Dir(self))
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, vars...)
			if script := env.T().(testing.TB); strings.HasSuffix(script.Name(), "/cross_check") {
				env.Setenv("TIGHTSPEC_CVC5", toolstest.CVC5(script))
			}
			env.Setenv("TIGHTSPEC_RESULTS", filepath.Join(env.WorkDir, ".results"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the command `exits CODE PROGRAM ARG...`: exec, for an exact exit code.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exited with %d, want %s", code, args[0])
	}
}
