package print

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/prove"
)

// A Theory is a spec in Lean: the user's definitions, the predicates Requires
// and Ensures on values, and the predicate Spec on functions.
type Theory struct {
	*Printer
	Spec *core.Spec

	requires, ensures, meets *core.Def // nil for no clauses
	functions                []*core.Def
}

// NewTheory declares the spec.
func NewTheory(spec *core.Spec) *Theory {
	t := &Theory{Printer: NewPrinter(spec.Name()), Spec: spec}
	for _, d := range spec.Datas {
		t.dataName(d)
	}
	for _, d := range spec.Defs {
		if len(d.TypeArgs) == 0 {
			t.Defined(d)
		}
	}
	if len(spec.Requires())+len(spec.Ensures()) > 0 {
		f := spec.Only()
		t.requires = t.predicate("Requires", "The inputs that the spec speaks of.", f.Params, f.Requires)
		t.ensures = t.predicate("Ensures", "The results that the spec allows on an input.",
			append(slices.Clone(f.Params), f.Result), f.Ensures)
	}
	whole := spec.Laws
	if t.ensures != nil {
		f := spec.Only()
		params := core.Terms(f.Params)
		allowed := t.Ensures(params, core.App(f.Var, params...))
		pointwise := core.Forall(f.Params, core.Implies(t.Requires(params), allowed))
		whole = append([]core.Clause{{Name: "ensures", Term: pointwise}}, whole...)
	}
	if len(whole) == 0 {
		whole = []core.Clause{{Name: "nothing is asked", Term: core.True}}
	}
	doc := strings.TrimSpace("The functions that meet the spec.\n\n" + spec.Requirement)
	t.meets = t.predicate("Spec", doc, spec.Unknowns(), whole)
	return t
}

func (t *Theory) predicate(name, doc string, params []*core.Var, clauses []core.Clause) *core.Def {
	if len(clauses) == 0 {
		return nil
	}
	d := &core.Def{Name: name, Params: params, Result: core.BoolType, Prop: true}
	// The body has one conjunct a clause, even one that is a literal, as the text has.
	body := clauses[len(clauses)-1].Term
	for _, c := range slices.Backward(clauses[:len(clauses)-1]) {
		body = core.NewPrim(core.OpAnd, c.Term, body)
	}
	d.Define(core.Code{Body: body})
	t.declare(d, prove.Doc(doc), func() string {
		and, _ := core.OpAnd.Infix()
		if len(clauses) == 1 {
			and.Left = core.LevelOpen
		}
		lines := make([]string, len(clauses))
		for i, c := range clauses {
			note := c.Name
			if c.Source != "" {
				note += " (" + c.Source + ")"
			}
			lines[i] = "\n  -- " + strings.Join(strings.Fields(note), " ") + "\n  " + t.at(c.Term, propAt(and.Left))
		}
		return strings.Join(lines, " ∧")
	})
	return d
}

func holds(d *core.Def, args []core.Term) core.Term {
	if d == nil {
		return core.True
	}
	return &core.Call{Def: d, Args: args}
}

// Requires returns the formula that an input meets the preconditions.
func (t *Theory) Requires(input []core.Term) core.Term { return holds(t.requires, input) }

// Ensures returns the formula that the ensures allow a result on an input.
func (t *Theory) Ensures(input []core.Term, result core.Term) core.Term {
	return holds(t.ensures, append(slices.Clip(input), result))
}

// Meets returns the formula that functions, one for each unknown, meet the whole spec.
func (t *Theory) Meets(functions []core.Term) core.Term { return holds(t.meets, functions) }

// Unfolding returns the tactic that opens the spec's predicates in a goal, and
// the functions that Define made; or nothing, if the goal has none.
func (t *Theory) Unfolding(goal core.Term) string {
	var names []string
	for _, d := range slices.Concat([]*core.Def{t.meets}, t.functions, []*core.Def{t.requires, t.ensures}) {
		found := false
		var open func(core.Term) core.Term
		open = func(term core.Term) core.Term {
			call, ok := term.(*core.Call)
			term = core.Map(term, open)
			if !ok || call.Def != d {
				return term
			}
			found = true
			return term.(*core.Call).Inlined()
		}
		goal = open(goal)
		if found {
			names = append(names, t.defName(d))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "unfold " + strings.Join(names, " ")
}

// Define declares a closed function for each unknown under a name, and returns them as terms.
func (t *Theory) Define(name, doc string, functions []core.Term) []core.Term {
	out := make([]core.Term, len(functions))
	for i, f := range t.Spec.Functions {
		d := &core.Def{Name: Identifier(name), Params: core.Fresh(f.Params), Result: f.Result.T}
		if len(functions) > 1 || d.Name == "" || d.Name[0] <= '9' {
			d.Name = f.Var.Name + "_" + d.Name
		}
		d.Define(core.Code{Body: core.App(functions[i], core.Terms(d.Params)...)})
		t.declare(d, prove.Doc(doc), func() string { return t.block(d.Body(), place{known: true}, "  ") })
		t.functions = append(t.functions, d)
		params := core.Fresh(f.Params)
		out[i] = core.Fun(params, &core.Call{Def: d, Args: core.Terms(params)})
	}
	return out
}
