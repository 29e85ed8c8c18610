// Package toolstest gives tests the real tools. A test that lacks one fails, but see Optional.
package toolstest

import (
	"fmt"
	"os"
	"testing"

	"github.com/tightspec/tightspec/sys/tools"
)

// Z3 returns the path of Z3.
func Z3(t testing.TB) string { return solver(t, tools.Z3()) }

// CVC5 returns the path of cvc5.
func CVC5(t testing.TB) string {
	t.Helper()
	path, err := tools.Finder{}.Solver(tools.CVC5())
	Optional(t, "cvc5", err)
	return path
}

// Optional ends a test that could not find a tool which only root can install. Where scripts/test
// has named a list for such tests, the test is added to that and skipped. Otherwise it fails.
func Optional(t testing.TB, tool string, missing error) {
	t.Helper()
	if path := os.Getenv("TIGHTSPEC_LEFT_OUT"); missing != nil && path != "" {
		list, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		need(t, err)
		fmt.Fprintf(list, "%s (needs %s)\n", t.Name(), tool)
		need(t, list.Close())
		t.Skip(missing)
	}
	need(t, missing)
}

// Lean returns the path of lean.
func Lean(t testing.TB) string {
	t.Helper()
	lean, err := tools.Finder{}.Lean(t.Context(), "")
	need(t, err)
	return lean.Bin("lean")
}

// Finder returns a Finder that is sure to find Lean.
func Finder(t testing.TB) tools.Finder { return tools.Finder{LeanPath: Lean(t)} }

func solver(t testing.TB, tool tools.Tool) string {
	t.Helper()
	path, err := tools.Finder{}.Solver(tool)
	need(t, err)
	return path
}

func need(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v\nscripts/test installs all that the tests need", err)
	}
}
