package compare_test

import (
	"slices"
	"testing"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

func TestEntailsHoldsEachFunctionToItsOwnContract(t *testing.T) {
	bare, errs := specfile.Read("two.toml", []byte(`function = ["f (x : Int) : Int", "g (y : Int) : Int"]`))
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	with := func(spec *core.Spec, name, requires, ensures string) *core.Spec {
		f := spec.Function(name)
		clause := func(text string) []core.Clause {
			term, err := specfile.Expr(text, specfile.Scope{Vars: f.Point()}, core.BoolType)
			if err != nil {
				t.Fatal(err)
			}
			return []core.Clause{{Name: "of_" + name, Term: term}}
		}
		return spec.With(f, core.Contract{Requires: clause(requires), Ensures: clause(ensures)})
	}
	base := with(bare, "f", "0 < x", "result = x")
	narrow, wide := with(base, "g", "0 < y", "y < result"), with(base, "g", "0 ≤ y", "y < result")
	if len(bare.Clauses()) > 0 || len(base.Function("g").Ensures) > 0 {
		t.Fatal("With changed the spec that it copied")
	}
	d := decide.New(z3(t))
	if e := compare.Entails(t.Context(), d, wide, narrow); e.Outcome() != verdict.None {
		t.Errorf("got %v (%s), want a proof that the wider precondition implies the narrower", e.Absence(), e.Reason())
	}
	e := compare.Entails(t.Context(), d, narrow, wide)
	if e.Outcome() != verdict.Found || e.Witness.Input.String() != "y = 0" ||
		!slices.Equal(e.Witness.Clauses, []string{"of_g"}) {
		t.Errorf("got %v with %+v, want that y = 0 breaks of_g", e.Absence(), e.Witness)
	}
}
