package read_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

func summary(d *core.Declaration) string {
	parts := []string{d.Name + ": " + d.ConclusionText}
	add := func(holds bool, format string, args ...any) {
		if holds {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	for _, h := range d.Hypotheses {
		add(true, "given %s", h.Text)
	}
	add(d.Kind == core.KindAxiom, "axiom")
	add(d.Kind == core.KindProofField, "field")
	add(d.Private, "private")
	add(d.Clean, "clean")
	add(d.Sample != nil, "sampled")
	add(d.Unread != "", "unread")
	add(len(d.Opaque) > 0, "%d opaque", len(d.Opaque))
	for _, c := range d.Unknowns {
		add(len(c.Defs) == 1, "%s is %s", c.Name, lo.Ternary(c.Unwritten, "unwritten", "abstract"))
	}
	for _, spec := range d.Specs {
		add(true, "in the spec of %s", spec.Name())
	}
	return strings.Join(parts, "; ")
}

func TestEveryStatementIsDeclared(t *testing.T) {
	t.Parallel()
	_, outcome := load(t, "testdata/Declarations.lean")
	want := []string{
		"twice_even: twice n % 2 = 0; given 0 < n; clean; in the spec of twice",
		"plain: a + b = b + a; private; clean",
		"generic: xs ++ [] = xs; clean; sampled",
		"unproved: n ≤ later n; 1 opaque; later is unwritten; in the spec of later",
		"unprovable: secret n = n; 1 opaque; secret is abstract; in the spec of secret",
		"unreadEnd: ∃ α, Nonempty α; given n < 3; clean; 1 opaque",
		"stamped_grows: n < stamped n; axiom; 1 opaque; stamped is abstract",
		"impossible: Nonempty (Fin 0); axiom",
		"small.sound: decide (n < 9) = true; given n < 5; field; clean",
	}
	got := lo.Map(outcome.Declarations, func(d *core.Declaration, _ int) string { return summary(d) })
	if !slices.Equal(got, want) {
		t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if len(outcome.Callers) != 1 || outcome.Callers[0].Var.Name != "user" {
		t.Errorf("got the callers %v, want user alone", outcome.Callers)
	}
	notes := map[string]bool{
		"forgotten has no spec": true, "later has no spec": false,
		"unprovable depends on the opaque constant secret": true, "opaque constant stamped": false,
	}
	for text, wanted := range notes {
		if got := notesOn(outcome, text) != ""; got != wanted {
			t.Errorf("a note with %q: got %v, want %v", text, got, wanted)
		}
	}
}
