package specfile

import (
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
)

func located(t *testing.T, err *core.Error) {
	t.Helper()
	if err.Message == "" || err.Pos.Line < 1 || err.Pos.Column < 1 || strings.HasPrefix(err.Pos.File, "library/") {
		t.Fatalf("this error lacks a message or a place in the input: %v", err)
	}
}

// Any text gives an error with its place, or a well-typed term.
func FuzzExpr(f *testing.F) {
	definitions, guards := meanings(f)
	spec := mustRead(f, withDefinitions(definitions))
	for _, guard := range guards {
		f.Add(guard)
	}
	f.Fuzz(func(t *testing.T, source string) {
		if term, err := Expr(source, Scope{Defs: spec.Defs, Datas: spec.Datas}, nil); err != nil {
			located(t, err)
		} else {
			wellTyped(t, term)
		}
	})
}

// Any file gives errors with their places, or a well-typed spec.
func FuzzRead(f *testing.F) {
	f.Add(everyKey)
	for _, path := range fixtures(f, "testdata/specs/*.toml") {
		f.Add(content(f, path))
	}
	for _, path := range fixtures(f, "testdata/errors/*.toml") {
		for _, spec := range chunks(content(f, path)) {
			f.Add(expectation.ReplaceAllString(spec, ""))
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		if strings.Contains(source, "include") {
			return // it would read whatever file the fuzzer names
		}
		spec, errs := Read("spec.toml", []byte(source))
		if (spec == nil) == (len(errs) == 0) {
			t.Fatalf("got the spec %v and the errors %v, want one of them", spec, errs)
		}
		for _, err := range errs {
			located(t, err)
		}
		if spec != nil {
			specWellTyped(t, spec)
		}
	})
}
