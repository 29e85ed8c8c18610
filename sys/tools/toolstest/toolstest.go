// Package toolstest gives tests the real tools. A test that lacks one fails.
package toolstest

import (
	"testing"

	"github.com/tightspec/tightspec/sys/tools"
)

// Z3 returns the path of Z3.
func Z3(t testing.TB) string { return solver(t, tools.Z3()) }

// CVC5 returns the path of cvc5.
func CVC5(t testing.TB) string { return solver(t, tools.CVC5()) }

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
