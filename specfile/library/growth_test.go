package library_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/specfile"
)

// chain repeats a step forty times, with its number and the one before for %[1]d and %[2]d.
func chain(step string) (text string) {
	for i := 1; i <= 40; i++ {
		text += fmt.Sprintf(step, i, i-1)
	}
	return text
}

// Written out, each of these would have 2^40 parts.
func TestChainsStaySmallWhenReadAndPrinted(t *testing.T) {
	w := newWorld(t)
	for name, source := range map[string]string{
		"values":  "let x0 := a; " + chain("let x%d := x%[2]d + x%[2]d %% 7; ") + "x40",
		"matches": "let x0 := a; " + chain("match x%[2]d + x%[2]d, o with | x%[1]d, _ => ") + "x40",
		"functions": "[1.5].contains (let f0 := fun (x : Float) => x + x; " +
			chain("let f%d := fun x => f%[2]d (f%[2]d x); ") + "f40 1)",
	} {
		if text := core.Format(mustRead(t, source, w.scope, nil)); len(text) > 100*len(source) {
			t.Errorf("%s: %d bytes are printed as %d", name, len(source), len(text))
		}
	}
}

func TestPrintingAHiddenFunctionCopiesNoLargeArgument(t *testing.T) {
	hider := &core.Var{Name: "max", T: core.IntType}
	var term core.Term = hider
	for range 40 {
		term, _ = specfile.Library().Call("max", term, hider)
	}
	text := core.Format(term)
	if len(text) > 10_000 {
		t.Fatalf("printed as %d bytes", len(text))
	}
	again := mustRead(t, text, specfile.Scope{Vars: []*core.Var{hider}}, core.IntType)
	if got := oracle.Values(again, []core.Bindings{{{Var: hider, Value: core.IntOf(-3)}}}); got[0] != "-3" {
		t.Errorf("%s gives %s, want -3", text, got[0])
	}
}

func TestDoublingTypesAreReadOrRefused(t *testing.T) {
	const base = "structure T0 where\n a : Nat := 1\n"
	for _, c := range []struct{ definitions, refusal string }{
		{"structure T0 where\n a : Nat\n" + chain("structure T%d where\n a : T%[2]d\n b : T%[2]d\n"), ""},
		{base + chain("structure T%d where\n a : T%[2]d\n b : T%[2]d\n n : Nat := 2\n"), ""},
		{base + chain("structure T%d where\n a : T%[2]d := {}\n b : T%[2]d := {}\n"), "limit"},
		{"abbrev T0 := Nat\n" + chain("abbrev T%d := T%[2]d × T%[2]d\n"), "more parts than the limit"},
		{"def T40 : Nat := let x0 := 1; " + chain("let x%d := (x%[2]d, x%[2]d); ") + "0", "more parts than the limit"},
	} {
		source := "function = 'f (t : T40) : Nat'\ndefinitions = '''\n" + c.definitions + "'''"
		_, errs := specfile.Read("nested.toml", []byte(source))
		if got := fmt.Sprint(errs); (len(errs) == 0) != (c.refusal == "") || !strings.Contains(got, c.refusal) {
			t.Errorf("%.80s: got %.300s, want %q", c.definitions, got, c.refusal)
		}
	}
}
