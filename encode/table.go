package encode

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A table compares one variable with many numerals, and the solver's work grows with the square of their number.
// So such a formula is encoded once for each stretch of the variable's values, where most comparisons fold.

const rowsInStretch = 32

// tableRows returns the numerals with which formula equates each variable.
func tableRows(formula core.Term) map[*core.Var][]core.Int {
	rows := map[*core.Var][]core.Int{}
	core.Walk(formula, func(t core.Term) bool {
		sides, _ := core.Operands(t, core.OpEq)
		for i, side := range sides {
			v, isVar := side.(*core.Var)
			if lit, isLit := sides[1-i].(*core.Lit); isVar && isLit && v.T.Numeric() {
				rows[v] = append(rows[v], lit.Value.(core.Int))
			}
		}
		return true
	})
	return rows
}

// stretches cuts values into ranges, each with few of the rows.
func stretches(values core.Range, rows []core.Int) (all []core.Range) {
	rows = slices.DeleteFunc(rows, func(n core.Int) bool { return !values.Contains(n) })
	slices.SortFunc(rows, core.Int.Cmp)
	rows = slices.CompactFunc(rows, func(a, b core.Int) bool { return a.Cmp(b) == 0 })
	for ; len(rows) > 2*rowsInStretch; rows = rows[rowsInStretch:] {
		next := rows[rowsInStretch]
		all = append(all, values.Meet(core.AtMost(next.Plus(-1))))
		values = values.Meet(core.AtLeast(next))
	}
	return append(all, values)
}

// byStretches encodes formula, in which vars have those inputs for values.
func (e *encoder) byStretches(formula core.Term, vars []*core.Var, inputs []*value) *smt.Term {
	scope, rows := (*env)(nil).bindAll(vars, inputs), tableRows(formula)
	for i, v := range vars {
		if !v.T.Numeric() {
			continue
		}
		x := inputs[i].term
		ranges := stretches(x.Range(), rows[v])
		if len(ranges) == 1 {
			continue
		}
		each := make([]*smt.Term, len(ranges))
		for n, r := range ranges {
			within := e.Const(v.Name, smt.Domain{Sort: smt.Int, Range: r})
			same := e.Eq(x, within)
			holds := e.under(same, func() *value { return e.eval(formula, scope.bind(v, scalar(v.T, within))) })
			each[n] = e.And(same, holds.term)
		}
		return e.Or(each...)
	}
	return e.eval(formula, scope).term
}
