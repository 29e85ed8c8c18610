package compare_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/specfile"
)

// A table is a function on three values. There are 27, so a spec is a set that can be listed.
type table [3]int

// A rule is a line of a spec file, with its meaning written a second time in Go.
type rule struct {
	section, text string
	holds         func(f table, x int) bool
}

var levels = [3]string{"Level.low", "Level.mid", "Level.high"}

func randomRule(r *rand.Rand) rule {
	a, b, c := r.IntN(3), r.IntN(3), r.IntN(3)
	rules := []rule{
		{"requires", "x ≠ " + levels[a], func(_ table, x int) bool { return x != a }},
		{"ensures", "result ≠ " + levels[a], func(f table, x int) bool { return f[x] != a }},
		{"ensures", "x = " + levels[a] + " → result = " + levels[b], func(f table, x int) bool { return x != a || f[x] == b }},
		{"ensures", "result = x ↔ x = " + levels[a], func(f table, x int) bool { return (f[x] == x) == (x == a) }},
		{"ensures", "rank result ≤ rank x", func(f table, x int) bool { return f[x] <= x }},
		{"laws", "∀ y, f (f y) = f y", func(f table, x int) bool { return f[f[x]] == f[x] }},
		{"laws", "∀ y z, rank y ≤ rank z → rank (f y) ≤ rank (f z)", func(f table, _ int) bool { return slices.IsSorted(f[:]) }},
		{"laws", fmt.Sprintf("f %s = f %s ∨ f %[1]s = %[3]s", levels[a], levels[b], levels[c]), func(f table, _ int) bool { return f[a] == f[b] || f[a] == c }},
		{"laws", "f " + levels[a] + " ≠ " + levels[b], func(f table, _ int) bool { return f[a] != b }},
	}
	return rules[r.IntN(len(rules))]
}

func specOf(t *testing.T, rules []rule) *core.Spec {
	var text strings.Builder
	text.WriteString("function = 'f (x : Level) : Level'\ndefinitions = '''\ninductive Level | low | mid | high\n" +
		"def rank : Level → Nat\n  | .low => 0\n  | .mid => 1\n  | .high => 2\n'''\n")
	for _, section := range []string{"requires", "ensures", "laws"} {
		fmt.Fprintf(&text, "[%s]\n", section)
		for i, r := range rules {
			if r.section == section {
				fmt.Fprintf(&text, "c%d = '%s'\n", i, r.text)
			}
		}
	}
	spec, errs := specfile.Read("random.toml", []byte(text.String()))
	if len(errs) > 0 {
		t.Fatalf("%v\n%s", errs, &text)
	}
	return spec
}

func meets(rules []rule, f table) bool {
	for x := range f {
		broken := func(section string) bool {
			return slices.ContainsFunc(rules, func(r rule) bool { return r.section == section && !r.holds(f, x) })
		}
		if broken("laws") || !broken("requires") && broken("ensures") {
			return false
		}
	}
	return true
}

func TestRelationsAgreeWithBruteForce(t *testing.T) {
	options, r := z3(t), rand.New(rand.NewPCG(5, 1))
	seen := map[compare.Relation]int{}
	for range 300 {
		before := []rule{randomRule(r), randomRule(r), randomRule(r)}
		after := slices.Clone(before[r.IntN(2):])
		for range r.IntN(3) {
			after = append(after, randomRule(r))
		}
		var lost, gained, kept []table
		for n := range 27 {
			switch f := (table{n % 3, n / 3 % 3, n / 9}); {
			case meets(before, f) && meets(after, f):
				kept = append(kept, f)
			case meets(before, f):
				lost = append(lost, f)
			case meets(after, f):
				gained = append(gained, f)
			}
		}
		want := map[[2]bool]compare.Relation{{false, false}: compare.Equivalent, {true, false}: compare.Stronger,
			{false, true}: compare.Weaker, {true, true}: compare.Incomparable}[[2]bool{lost != nil, gained != nil}]
		old := specOf(t, before)
		out := compare.Run(t.Context(), decide.New(options), compare.Match{Before: []*core.Spec{old}, After: []*core.Spec{specOf(t, after)}})
		got := out.Changes[0]
		if bothEmpty := len(lost)+len(gained)+len(kept) == 0; got.Relation != want && (!bothEmpty || got.Relation != compare.Unknown) {
			t.Fatalf("got %s, want %s\nOLD %v\nNEW %v\n%s", got.Relation, want, before, after, got.Details)
		}
		seen[got.Relation]++
		if lost != nil && len(gained)+len(kept) == 0 && len(out.Findings) == 0 {
			t.Fatalf("NEW has become unrealizable, and nothing says so\nOLD %v\nNEW %v", before, after)
		}
		if got.Witness != nil && !slices.ContainsFunc(gained, func(f table) bool { return shows(got, old.Only(), f) }) {
			t.Fatalf("the witness is of no function that only NEW allows\nOLD %v\nNEW %v\n%s", before, after, got.Details)
		}
	}
	for _, relation := range []compare.Relation{compare.Equivalent, compare.Stronger, compare.Weaker, compare.Incomparable} {
		if seen[relation] < 10 {
			t.Errorf("only %d pairs were %s", seen[relation], relation)
		}
	}
}

// shows reports whether f behaves as the witness says.
func shows(c compare.Change, fn *core.Function, f table) bool {
	w := c.Witness
	if w.Results != nil && f[w.Input[0].Value.(*core.Node).Ctor] != w.Results[0].(*core.Node).Ctor {
		return false
	}
	for _, s := range w.Functions {
		for x := range f {
			if v, _ := eval.Run(core.App(s.Fns[0], core.Literal(&core.Node{Ctor: x}, fn.Result.T)), nil); !core.EqualValues(v, &core.Node{Ctor: f[x]}) {
				return false
			}
		}
	}
	return true
}
