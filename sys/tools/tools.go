// Package tools finds the programs that tightspec drives, Z3, cvc5 and Lean,
// and installs the missing ones when it is asked to.
package tools

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Tool is a program that tightspec drives.
type Tool struct {
	Name    string // of its executable
	Title   string // as its makers write it
	Package string // on conda-forge; empty when setup does not install it
	Version string // the one that setup installs
}

// Z3 returns the default solver.
func Z3() Tool { return Tool{Name: "z3", Title: "Z3", Package: "libz3", Version: "5.1.0"} }

// CVC5 returns the other solver.
func CVC5() Tool { return Tool{Name: "cvc5", Title: "cvc5"} }

// Lean4 returns the proof assistant.
func Lean4() Tool { return Tool{Name: "lean", Title: "Lean", Package: "lean4", Version: "4.33.0"} }

// Variable returns the environment variable that names the tool's executable.
func (t Tool) Variable() string { return "TIGHTSPEC_" + strings.ToUpper(t.Name) }

// ErrMissing says that a tool is nowhere to be found. A tool that the user
// named and that does not work is another error.
var ErrMissing = errors.New("not found")

func (t Tool) missing() error {
	if t.Package == "" {
		return fmt.Errorf("%s was %w: put it on PATH, or set %s", t.Title, ErrMissing, t.Variable())
	}
	return fmt.Errorf("%s was %w: run `tightspec setup %s`", t.Title, ErrMissing, t.Name)
}

// A Finder looks for tools. Its zero value reads the environment alone.
type Finder struct {
	LeanPath string // the lean to use whatever else there is; overrides TIGHTSPEC_LEAN
	CacheDir string // overrides TIGHTSPEC_CACHE
}

// Cache returns the folder that holds installed tools and compiled programs.
// It may not exist yet.
func (f Finder) Cache() (string, error) {
	if dir := cmp.Or(f.CacheDir, os.Getenv("TIGHTSPEC_CACHE")); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("no cache folder (%w): set TIGHTSPEC_CACHE", err)
	}
	return filepath.Join(dir, "tightspec"), nil
}

// Solver returns the path of Z3 or cvc5, without starting it. The one that
// setup installed wins over PATH, where a distribution's older one often is.
func (f Finder) Solver(t Tool) (string, error) {
	if path := os.Getenv(t.Variable()); path != "" {
		return Executable(path, t.Variable())
	}
	if path, ok := f.Installed(t); ok {
		return path, nil
	}
	if path, err := exec.LookPath(t.Name); err == nil {
		return path, nil
	}
	return "", t.missing()
}

// Executable returns the absolute path of a program that the user named in
// source, a flag or a variable.
func Executable(path, source string) (string, error) {
	found, err := exec.LookPath(path)
	if err != nil {
		return "", fmt.Errorf("%s: cannot run %s: %w", source, path, errors.Unwrap(err))
	}
	return filepath.Abs(found)
}
