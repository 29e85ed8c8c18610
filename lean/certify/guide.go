package certify

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/print"
)

// searchFuel is what the evaluator may spend on one block of quantifiers.
const searchFuel = 200_000

// A guide starts the proof of a formula that says "there is one", by naming the
// one. It takes values from a witness, and asks the evaluator for the rest.
type guide struct {
	printer *print.Printer
	input   core.Bindings // for variables of these names, where they fit
}

// A start is a proof term with holes, and what the holes have to prove.
type start struct {
	term   string
	leaves []core.Term
}

func (s start) tactic() string { return "refine " + s.term }

func (s start) argument() string {
	if s.term == "?_" {
		return s.term
	}
	return "(" + s.term + ")"
}

// opening returns how to begin on t, or false if there is no value to name.
// given holds the values for some of t's outermost variables.
func (g guide) opening(t core.Term, given map[*core.Var]core.Term) (start, bool) {
	return g.prove(t, true, given)
}

// step returns the start on t where there is one, and otherwise leaves t whole.
func (g guide) step(t core.Term, want bool) (start, bool) {
	if s, ok := g.prove(t, want, nil); ok {
		return s, true
	}
	return start{"?_", []core.Term{signed(t, want)}}, false
}

func signed(t core.Term, want bool) core.Term {
	if want {
		return t
	}
	return core.Not(t)
}

// prove starts a proof of t, or of ¬ t when want is false.
func (g guide) prove(t core.Term, want bool, given map[*core.Var]core.Term) (start, bool) {
	if q, ok := t.(*core.Quant); ok && q.Exists == want {
		return g.instantiate(q, given)
	}
	if call, ok := t.(*core.Call); ok && call.Def.Prop && !call.Def.Library && call.Def.Inlinable() {
		return g.prove(call.Inlined(), want, nil)
	}
	prim, ok := t.(*core.Prim)
	switch {
	case !ok:
	case prim.Op == core.OpNot && want:
		return g.prove(prim.Args[0], false, given)
	case prim.Op == core.OpAnd && want:
		return g.both("⟨", prim.Args, true)
	case prim.Op == core.OpImplies && !want:
		return g.both("Classical.not_imp.mpr ⟨", prim.Args, false)
	case prim.Op == core.OpOr && want:
		return g.either([]string{"Or.inl", "Or.inr"}, prim.Args, true)
	case prim.Op == core.OpAnd:
		return g.either([]string{"mt And.left", "mt And.right"}, prim.Args, false)
	}
	return start{}, false
}

func (g guide) both(open string, parts []core.Term, wantSecond bool) (start, bool) {
	first, named := g.step(parts[0], true)
	second, namedToo := g.step(parts[1], wantSecond)
	term := open + first.term + ", " + second.term + "⟩"
	return start{term, append(first.leaves, second.leaves...)}, named || namedToo
}

// either picks the part that the evaluator confirms, or else one that the witness fits.
func (g guide) either(rules []string, parts []core.Term, want bool) (best start, found bool) {
	for i, part := range parts {
		s, named := g.step(part, want)
		s.term = rules[i] + " " + s.argument()
		if value, err := eval.Run(core.And(s.leaves...), nil); value == core.Bool(true) {
			return s, true
		} else if err != nil && named && !found {
			best, found = s, true
		}
	}
	return best, found
}

// instantiate gives values to a block of ∃, or of ∀ that is to be refuted.
func (g guide) instantiate(q *core.Quant, given map[*core.Var]core.Term) (start, bool) {
	vars, body := []*core.Var{q.Var}, q.Body
	for inner, ok := body.(*core.Quant); ok && inner.Exists == q.Exists; inner, ok = body.(*core.Quant) {
		vars, body = append(vars, inner.Var), inner.Body
	}
	values, ok := g.values(vars, signed(body, q.Exists), given)
	if !ok {
		return start{}, false
	}
	texts := make([]string, len(vars))
	for i, v := range vars {
		texts[i] = g.printer.Value(values[v])
	}
	s, _ := g.step(core.Subst(body, values), q.Exists)
	if q.Exists {
		s.term = "⟨" + strings.Join(texts, ", ") + ", " + s.term + "⟩"
	} else {
		s.term = "mt (· " + strings.Join(texts, " ") + ") " + s.argument()
	}
	return s, true
}

// values finds values of vars that may make formula true.
func (g guide) values(
	vars []*core.Var, formula core.Term, given map[*core.Var]core.Term,
) (map[*core.Var]core.Term, bool) {
	for _, input := range []core.Bindings{g.input, nil} {
		values := map[*core.Var]core.Term{}
		maps.Copy(values, given)
		var open []*core.Var
		for _, v := range vars {
			binds := func(b core.Binding) bool { return b.Var.Name == v.Name && b.Var.T.Equal(v.T) }
			i := slices.IndexFunc(input, binds)
			switch {
			case values[v] != nil:
			case i >= 0:
				values[v] = core.Literal(input[i].Value, v.T)
				input = slices.Delete(slices.Clone(input), i, i+1)
			default:
				open = append(open, v)
			}
		}
		rest := core.Subst(formula, values)
		if len(open) == 0 {
			// Given values stand even if they look wrong: Lean is to say so.
			if value, _ := eval.Run(rest, nil); value != core.Bool(false) || len(values) == len(given) {
				return values, true
			}
		} else if example := eval.Search(context.Background(), open, rest, searchFuel, 0).Example; example != nil {
			for _, b := range example {
				values[b.Var] = core.Literal(b.Value, b.Var.T)
			}
			return values, true
		}
	}
	return nil, false
}
