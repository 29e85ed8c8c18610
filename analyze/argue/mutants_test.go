package argue

import (
	"flag"
	"slices"
	"testing"

	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/rewrite"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

var every = flag.Int("every", 4, "TestMutants takes one mutant in this many")

// One mutant in this many gets a whole run. For the others it is enough that one step breaks.
const stride = 40

// Each mutant that is seen to break the spec must break a step, with the original's proofs remembered.
func TestMutants(t *testing.T) {
	options := withSolver(t)
	for _, name := range []string{"longest_window", "longest_window_strict", "bounded_queue", "retry_once"} {
		original, errs := specfile.Read(name, []byte(example(t, name)))
		if errs != nil {
			t.Fatal(errs)
		}
		ran(t, original, options)
		mutants, wrong, endless := mutate.Generate(original, original.Implementations[0]), 0, 0
		for i, m := range mutants {
			if i%*every != 0 {
				continue
			}
			spec, _ := specfile.Read(name, []byte(example(t, name)))
			if !graft(spec, mutate.Generate(spec, spec.Implementations[0])[i]) {
				endless++
				continue
			}
			f := spec.Functions[0]
			breaks := &core.Let{Var: f.Result, Value: spec.Implementations[0].Bodies[0], Body: core.Not(core.All(f.Ensures))}
			if eval.Search(t.Context(), f.Params, core.And(core.All(f.Requires), breaks), 1_000_000, 1).Example == nil {
				continue
			}
			if wrong++; wrong%stride != 1 && breaksAtOnce(t, spec, options) {
				continue
			}
			if o := ran(t, spec, options); o.Whole.Verdict() != verdict.Refuted || o.Conforms.Verdict() != verdict.Refuted {
				t.Errorf("%s, with %s for %s in %s:\n%s", name, core.Format(m.To), core.Format(m.From), m.In, said(o))
			}
		}
		if t.Logf("%s: %d mutants; of those taken, %d break the spec and %d may not terminate", name, len(mutants), wrong, endless); 2*wrong < len(mutants) / *every {
			t.Errorf("%s has too few mutants that break the spec", name)
		}
	}
}

// breaksAtOnce settles the first obligation that looks false, as a run would, and reports whether it is refuted.
func breaksAtOnce(t *testing.T, spec *core.Spec, options Options) bool {
	r, errs := start(t.Context(), spec, options)
	if errs != nil {
		t.Fatal(errs)
	}
	for _, fuel := range []int{10_000, 300_000} {
		for _, o := range r.obligations {
			if eval.Search(t.Context(), o.vars, o.breach(), fuel, 1).Example != nil {
				if r.settle(t.Context(), o); o.Outcome() == verdict.None {
					t.Errorf("%s is false, and was proved", o.title)
				}
				return o.refuted()
			}
		}
	}
	return false
}

// graft puts a mutant's code in a spec and in its argument, as an edit of the file would.
// It reports whether the code plainly terminates.
func graft(spec *core.Spec, m *mutate.Mutant) bool {
	functions, copies := m.Program()
	named := func(defs []*core.Def, d *core.Def) *core.Def {
		if i := slices.IndexFunc(defs, func(other *core.Def) bool { return other.Name == d.Name }); i >= 0 {
			return defs[i]
		}
		return d
	}
	var overOriginals func(core.Term) core.Term
	overOriginals = func(t core.Term) core.Term {
		t = core.Map(t, overOriginals)
		if call, ok := t.(*core.Call); ok {
			call.Def = named(spec.Defs, call.Def)
		}
		return t
	}
	body := &spec.Implementations[0].Bodies[0]
	*body = overOriginals(core.App(functions[0], core.Terms(spec.Functions[0].Params)...))
	places := []*core.Term{body}
	for _, clauses := range [][]core.Clause{spec.Functions[0].Requires, spec.Functions[0].Ensures} {
		for i := range clauses {
			places = append(places, &clauses[i].Term)
		}
	}
	for _, s := range spec.Argument.Steps {
		if places = append(places, &s.Claim.Term); s.When != nil {
			places = append(places, &s.When.Term)
		}
	}
	// One term holds them all, so that they share their new definitions.
	all := &core.Construct{}
	for _, place := range places {
		all.Args = append(all.Args, *place)
	}
	users := func(d *core.Def) bool { return !d.Library }
	code := func(d *core.Def) core.Code { return core.Code{Body: overOriginals(named(copies, d).Body())} }
	all = rewrite.NewCopier(users, code).Term(all).(*core.Construct)
	for i, place := range places {
		*place = all.Args[i]
	}
	return !slices.ContainsFunc(copies, func(d *core.Def) bool {
		_, structural := d.Structural()
		return d.Recursive() && !structural
	})
}
