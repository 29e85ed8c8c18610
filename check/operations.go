package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// Lean gives every operation a value at its edge: a / 0 is 0, and so is 2 - 5. well-defined and
// no-truncation both ask whether values that meet the hypotheses of a statement reach such an edge.

// An edge is one such question.
type edge struct {
	check, clear string
	// reach returns the formula in which operations are looked for, their fault, and what else an example must meet.
	reach func(*reading) (in core.Term, fault hazard.Fault, also core.Term)
	// mishap says what goes wrong at an operation.
	mishap   func(site core.Term) string
	question string
}

// reaches judges an edge. It returns false if the statement has no operation that could reach it.
func (t *theorem) reaches(e edge) (verdict.Draft, bool) {
	d := t.ask(e.check)
	if len(t.readings()) == 0 {
		return d.Unknown("%s", t.obstacle()), false
	}
	risky := func(r *reading) bool {
		in, fault, also := e.reach(r)
		return !core.IsBool(core.And(hazard.Possible(in, fault), also), false)
	}
	if !slices.ContainsFunc(t.readings(), risky) {
		if reason := t.unjudged(); reason != "" {
			return d.Unknown("%s", reason), false
		}
		return d.On(verdict.All(), "%s", e.clear), false
	}
	if t.vacuous() {
		return t.moot(e.check), false
	}
	whole := true
	q := question{name: e.check, meaning: "values on which " + t.Name + " reaches an edge", effort: decide.Glance}
	q.credit = edgeCredit
	q.formula = func(r *reading) core.Term {
		in, fault, also := e.reach(r)
		reached, exact := hazard.Certain(in, fault)
		whole = whole && exact
		return core.And(core.All(r.Hypotheses), reached, also)
	}
	a, r := t.search(q)
	if a.Outcome() != verdict.Found {
		if !whole {
			a = a.OnlyExample("a function that may fail is stored or passed on, and its uses were not followed")
		}
		if reason := t.unjudged(); reason != "" {
			a = a.OnlyExample(reason)
		}
		return d.Absent(t.open(a), e.clear), true
	}
	in, fault, _ := e.reach(r)
	site, input := faultSite(in, fault, a.Example()), a.Example().Only(r.Vars)
	line := words.On(input) + "it reaches " + siteText(site)
	if place := hazard.Place(site); place != t.Pos && place.File != "" {
		line += fmt.Sprintf(", at %s", place)
	}
	d = d.On(a, "%s %s", t.Name, e.mishap(site))
	d.Details, d.Question = append([]string{line + t.atSample(r)}, quote(t.Declaration)...), e.question
	d.Claim = core.Forall(r.Vars, core.Not(q.formula(r)))
	d.Witness = &verdict.Witness{Input: input, Clauses: []string{t.Name}, Site: site, Example: a.Example()}
	return d, true
}

// whole returns the statement under its variables.
func (r *reading) whole() core.Term { return core.And(core.All(r.Hypotheses), r.Conclusion) }

// excusing returns fault but for the operations whose value at the edge the statement is there to give.
func (r *reading) excusing(fault hazard.Fault) hazard.Fault {
	return func(site core.Term) core.Term {
		condition := fault(site)
		if condition == nil || r.states(site) && (r.compares(site) || closedEdge(condition)) {
			return nil
		}
		return condition
	}
}

// closedEdge reports whether an operation is at its edge by its constants, as a / 0 is.
func closedEdge(condition core.Term) bool { return len(core.FreeVars(condition)) == 0 }

// states reports whether the conclusion equates an operation with a constant, or with one of its operands.
func (r *reading) states(site core.Term) bool {
	return core.Contains(r.Conclusion, func(p *core.Prim) bool {
		if p.Op != core.OpEq || !core.Same(p.Args[0], site) {
			return false
		}
		isValue := func(operand core.Term) bool { return core.Same(operand, p.Args[1]) }
		return len(core.FreeVars(p.Args[1])) == 0 || slices.ContainsFunc(operandsOf(site), isValue)
	})
}

// compares reports whether the statement has a condition on the operands of an operation alone, as a ≤ b is for a - b.
func (r *reading) compares(site core.Term) bool { return compared(r.whole(), site) }

func compared(in, site core.Term) bool {
	isOperand := func(side core.Term) bool {
		if list, ok := core.Operands(side, core.OpLength); ok {
			side = list[0]
		}
		return slices.ContainsFunc(operandsOf(site), func(operand core.Term) bool { return core.Same(operand, side) })
	}
	isZero := func(side core.Term) bool {
		return side.Type().Numeric() && core.Same(side, core.Number(0, side.Type()))
	}
	return core.Contains(in, func(p *core.Prim) bool {
		if p.Op != core.OpEq && p.Op != core.OpLt && p.Op != core.OpLe {
			return false
		}
		left, right := p.Args[0], p.Args[1]
		return isOperand(left) && (isOperand(right) || isZero(right)) || isZero(left) && isOperand(right)
	})
}

func operandsOf(site core.Term) (operands []core.Term) {
	core.Children(site, func(child core.Term, _ []*core.Var) { operands = append(operands, child) })
	return operands
}

func (t *theorem) wellDefined() []verdict.Draft {
	if t.absurd() {
		return nil
	}
	d, searched := t.reaches(edge{
		check: verdict.WellDefined, clear: "it does not rest on a division by zero, a read out of range or a panic",
		reach: func(r *reading) (core.Term, hazard.Fault, core.Term) {
			fault := r.excusing(hazard.Undefined)
			if t.lemma() {
				fault = onWitnesses(r.Conclusion, fault)
			}
			return r.whole(), fault, core.True
		},
		mishap:   func(site core.Term) string { return mishap(site) + ", and so means something by accident" },
		question: "what should hold there, or should a condition rule it out?",
	})
	if searched {
		return []verdict.Draft{d}
	}
	return t.finding(d)
}

// onWitnesses returns fault for the operations on a witness that a conclusion asserts. A lemma that
// holds for all values loses nothing by holding at the edge too, but its only witness might lie there.
func onWitnesses(conclusion core.Term, fault hazard.Fault) hazard.Fault {
	var witnesses []*core.Var
	for _, at := range asserted(conclusion) {
		witnesses = append(witnesses, at.witnesses...)
	}
	return func(site core.Term) core.Term {
		if condition := fault(site); condition != nil && core.Mentions(condition, witnesses...) {
			return condition
		}
		return nil
	}
}
