package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/analyze/diverge/runner"
)

// protect fails if an output would replace one of the files, under any of its names.
func (a *app) protect(inputs ...string) error {
	for _, out := range a.outputs {
		for _, input := range inputs {
			if sameFile(out.path, input) {
				return unwritable(out.path, errors.New("it is "+input+", an input of this run; want another file for the report"))
			}
		}
	}
	return nil
}

// protectReport is protect for a saved report, which a new one in JSON may renew.
func (a *app) protectReport(path string) error {
	for _, out := range a.outputs {
		if out.format != "json" && sameFile(out.path, path) {
			return unwritable(out.path, errors.New("it is a saved report that this run reads, and only JSON can renew it"))
		}
	}
	return nil
}

// replacesFile reports whether some output is there already.
func (a *app) replacesFile() bool {
	return slices.ContainsFunc(a.outputs, output.exists)
}

func (o output) exists() bool { return sameFile(o.path, o.path) }

// sameFile reports whether two paths lead to one plain file.
func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && first.Mode().IsRegular() && os.SameFile(first, second)
}

// isSource reports whether path, or what it links to, is named like a spec or a program.
func isSource(path string) bool {
	target, _ := filepath.EvalSymlinks(path) // empty for a new file
	return slices.ContainsFunc([]string{path, target}, func(name string) bool {
		_, isCode := runner.LanguageOf(name)
		return isCode || strings.EqualFold(filepath.Ext(name), ".toml")
	})
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}
