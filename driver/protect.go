package driver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/tightspec/tightspec/analyze/code/runner"
)

// Protect fails if an output would replace one of the files, under any of its names.
func (o *Outputs) Protect(inputs ...string) error {
	for _, out := range o.Files {
		for _, input := range inputs {
			if sameFile(out.Path, input) {
				reason := fmt.Errorf("it is %s, an input of this run; want another file for the report", input)
				return unwritable(out.Path, reason)
			}
		}
	}
	return nil
}

// ProtectReport is Protect for a saved report, which a new one in JSON may renew.
func (o *Outputs) ProtectReport(path string) error {
	for _, out := range o.Files {
		if out.Format != "json" && sameFile(out.Path, path) {
			reason := errors.New("it is a saved report that this run reads, and only JSON can renew it")
			return unwritable(out.Path, reason)
		}
	}
	return nil
}

func (o Output) exists() bool { return sameFile(o.Path, o.Path) }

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
		return isCode || isClaimed(name)
	})
}

// IsMissing reports whether a path names nothing.
func IsMissing(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}
