package check

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/verdict"
)

// Code stops a subtraction at 0 on purpose all the time, and a proved lemma about subtraction covers
// that case on purpose too. There a cut is reported only if the truth of the statement turns on it.
// In any other statement, and in the predicates under it, it is enough that a cut can be reached.

func (t *theorem) noTruncation() []verdict.Draft {
	if t.absurd() {
		return nil
	}
	e := edge{
		check:  verdict.NoTruncation,
		clear:  "it does not rest on a subtraction that stops at 0, or on a rounded numeral",
		mishap: truncation, question: "should a hypothesis rule that out, or were integers or fractions meant?",
	}
	e.reach = t.anyCut
	plain, searched := t.reaches(e)
	if plain.Verdict() == verdict.Refuted || plain.Failed() {
		return []verdict.Draft{plain}
	}
	e.reach = t.decisiveCut
	decisive, _ := t.reaches(e)
	if decisive.Verdict() == verdict.Refuted || decisive.Failed() {
		return []verdict.Draft{decisive}
	}
	if decisive.Verdict() < plain.Verdict() {
		plain = decisive
	}
	if searched {
		return []verdict.Draft{plain}
	}
	return t.finding(plain)
}

// truncated is the hazard.Fault of an operation on natural numbers whose result is not the one of school arithmetic.
func truncated(t core.Term) core.Term {
	p, ok := t.(*core.Prim)
	switch {
	case !ok || p.Pos == (core.Pos{}):
	case p.Op == core.OpSub && p.T.Kind == core.KindNat:
		return core.NewPrim(core.OpLt, p.Args[0], p.Args[1])
	case p.Op == core.OpToNat && p.Args[0].Type().Kind == core.KindInt:
		return core.NewPrim(core.OpLt, p.Args[0], core.Number(0, core.IntType))
	case p.Op == core.OpDiv && isNumeral(p.Args[0]) && isNumeral(p.Args[1]):
		zero := core.Number(0, p.T)
		rounded := core.Not(core.Or(core.Eq(p.Args[1], zero), core.Eq(core.NewPrim(core.OpMod, p.Args...), zero)))
		if value, _ := eval.Run(rounded, nil); value == core.Bool(true) {
			return core.True
		}
	}
	return nil
}

// isNumeral reports whether t is a number that is written out, perhaps with a sign.
func isNumeral(t core.Term) bool {
	if negated, ok := core.Operands(t, core.OpNeg); ok {
		t = negated[0]
	}
	_, ok := t.(*core.Lit)
	return ok
}

func truncation(site core.Term) string {
	switch site.(*core.Prim).Op {
	case core.OpDiv:
		value, _ := eval.Run(site, nil) // its operands are numerals
		return "divides whole numbers: " + core.Format(site) + " is " + core.FormatValue(value, site.Type())
	case core.OpToNat:
		return "turns a negative number into 0"
	default:
		return "has a subtraction that stops at 0"
	}
}

// anyCut looks at the operations that are written in the statement and in its predicates.
func (t *theorem) anyCut(r *reading) (core.Term, hazard.Fault, core.Term) {
	written := map[core.Term]bool{}
	isPredicate := func(def *core.Def) bool { return !def.Library && def.Prop }
	core.WalkDeep(r.whole(), isPredicate, func(site core.Term) {
		_, divides := core.Operands(site, core.OpDiv)
		written[site] = divides || !t.lemma()
	})
	fault := r.excusing(truncated)
	return r.whole(), func(site core.Term) core.Term {
		if !written[site] {
			return nil
		}
		return fault(site)
	}, core.True
}

// decisiveCut looks at all operations, for values on which the statement has the other truth value over integers.
func (t *theorem) decisiveCut(r *reading) (core.Term, hazard.Fault, core.Term) {
	hypotheses, conclusion := writtenOut(core.All(r.Hypotheses)), writtenOut(r.Conclusion)
	whole := core.And(hypotheses, conclusion)
	// An identity between Lean's own operations gives their value at the edge too.
	_, identity := core.Operands(conclusion, core.OpEq)
	cuts := core.Contains(whole, func(site core.Term) bool { return truncated(site) != nil })
	if !cuts || splitsCases(conclusion) || identity && t.lemma() {
		return core.True, truncated, core.False
	}
	fault := func(site core.Term) core.Term {
		condition := truncated(site)
		if condition == nil || compared(whole, site) {
			return nil
		}
		return condition
	}
	overIntegers := core.Implies(exactly(hypotheses), exactly(conclusion))
	return whole, r.excusing(fault), core.Not(core.Eq(conclusion, overIntegers))
}

// splitsCases reports whether a conclusion has a form in which the edge is a case of its own.
func splitsCases(conclusion core.Term) bool {
	return core.Contains[*core.If](conclusion, nil) || core.Contains(conclusion, func(call *core.Call) bool {
		return call.Def.Library && slices.Contains([]string{"min", "max"}, call.Def.Name)
	})
}

// writtenOut returns t with the user's names written out, as far as it stays small.
func writtenOut(t core.Term) core.Term {
	for inlined, ok := core.Inline(t); ok; inlined, ok = core.Inline(t) {
		t = inlined
	}
	return core.Map(t, writtenOut)
}

// exactly returns a formula with its comparisons of natural numbers read over the integers.
func exactly(formula core.Term) core.Term {
	return core.MapDown(formula, func(t core.Term) core.Term {
		p, ok := t.(*core.Prim)
		if !ok || p.Op != core.OpEq && p.Op != core.OpLt && p.Op != core.OpLe || !p.Args[0].Type().Numeric() {
			return nil
		}
		return core.NewPrim(p.Op, integer(p.Args[0]), integer(p.Args[1]))
	})
}

// integer returns a number as an Int, with nothing cut off in its arithmetic.
func integer(t core.Term) core.Term {
	if p, ok := t.(*core.Prim); ok {
		switch {
		case p.Op == core.OpAdd, p.Op == core.OpSub, p.Op == core.OpMul, p.Op == core.OpDiv:
			return core.NewPrim(p.Op, integer(p.Args[0]), integer(p.Args[1]))
		case p.Op == core.OpToInt, p.Op == core.OpToNat && p.Args[0].Type().Kind == core.KindInt:
			return integer(p.Args[0])
		}
	}
	if t.Type().Kind == core.KindNat {
		return core.NewPrim(core.OpToInt, t)
	}
	return t
}
