package diverge

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// A judge compares results with each other and with the spec.
type judge struct {
	spec    *core.Spec
	f       *core.Function
	clauses []core.Clause // the ensures, and the laws that look at one call
	laws    []core.Clause // the other laws
	a, b    *core.Var
	agree   core.Term // of a and b
	machine eval.Machine
	// undecided counts the pairs of results that up_to could not be evaluated on.
	undecided int
}

const clauseFuel = 300_000

func newJudge(spec *core.Spec) *judge {
	f := spec.Only()
	j := &judge{spec: spec, f: f, clauses: slices.Clone(f.Ensures)}
	j.a, j.b = &core.Var{Name: "a", T: f.Result.T}, &core.Var{Name: "b", T: f.Result.T}
	j.agree = f.Agree(j.a, j.b)
	for _, law := range spec.Laws {
		if term, ok := core.Pointwise(f, law.Term); ok {
			law.Term = term
			j.clauses = append(j.clauses, law)
		} else {
			j.laws = append(j.laws, law)
		}
	}
	return j
}

func (j *judge) truth(formula core.Term, env core.Bindings) (holds, known bool) {
	j.machine.Fuel = clauseFuel
	v, err := j.machine.Run(formula, env)
	return v == core.Bool(true), err == nil
}

// unmet returns the first precondition that an input is not shown to meet.
func (j *judge) unmet(input core.Bindings) (clause string, ok bool) {
	for _, c := range j.f.Requires {
		if holds, known := j.truth(c.Term, input); !known {
			return c.Name + ", as far as evaluation can tell", true
		} else if !holds {
			return c.Name, true
		}
	}
	return "", false
}

// same reports whether two results count as one. In doubt they do.
func (j *judge) same(input core.Bindings, a, b runner.Outcome) bool {
	if a.Failed() || b.Failed() {
		return a.Failed() == b.Failed() && a.Counts == b.Counts
	}
	if (a.Unordered != nil || b.Unordered != nil) && j.reorders(a, b) {
		return true
	}
	if equal := core.EqualValues(a.Value, b.Value); equal || j.f.UpTo == nil {
		return equal
	}
	results := core.Bindings{{Var: j.a, Value: a.Value}, {Var: j.b, Value: b.Value}}
	holds, known := j.truth(j.agree, slices.Concat(input, results))
	if !known {
		j.undecided++
	}
	return holds || !known
}

// row sorts the outcomes on one input into sides, and checks each against the clauses.
func (j *judge) row(input core.Bindings, outcomes []runner.Outcome) Row {
	row, sides := Row{Input: input, Cells: make([]Cell, len(outcomes))}, 0
	for i, outcome := range outcomes {
		cell, earlier := Cell{Outcome: outcome, Side: NoSide}, row.Cells[:i]
		if !outcome.Answered() {
			row.Cells[i] = cell
			continue
		}
		equal := func(c Cell) bool {
			returned := c.Kind == runner.Returned && outcome.Kind == runner.Returned
			return returned && bytes.Equal(c.Unordered, outcome.Unordered) &&
				core.EqualValues(c.Value, outcome.Value)
		}
		if twin := slices.IndexFunc(earlier, equal); twin >= 0 {
			row.Cells[i] = earlier[twin]
			continue
		}
		agrees := func(c Cell) bool { return c.Answered() && j.same(input, c.Outcome, outcome) }
		if ally := slices.IndexFunc(earlier, agrees); ally >= 0 {
			cell.Side = earlier[ally].Side
		} else {
			cell.Side, sides = sides, sides+1
		}
		j.check(input, &cell)
		row.Cells[i] = cell
	}
	return row
}

// check notes the clauses that a cell breaks. A call that fails breaks the first
// one that asks anything of the result on that input.
func (j *judge) check(input core.Bindings, cell *Cell) {
	if cell.Failed() {
		for _, c := range j.clauses {
			j.machine.Fuel = clauseFuel
			if v, err := j.machine.Run(c.Term, input); eval.OutOfFuel(err) {
				cell.unjudged = append(cell.unjudged, c.Name)
			} else if v != core.Bool(true) {
				cell.Broken = []string{c.Name}
				break
			}
		}
		return
	}
	for _, c := range j.clauses {
		if holds, known := j.meets(c.Term, input, cell.Outcome); !known {
			cell.unjudged = append(cell.unjudged, c.Name)
		} else if !holds {
			cell.Broken = append(cell.Broken, c.Name)
		}
	}
}

// orders returns the values that a result stands for, one for each order of its sets; or none, if they are too many.
func (j *judge) orders(result runner.Outcome) []core.Value {
	if result.Unordered == nil {
		return []core.Value{result.Value}
	}
	return wire.Orders(result.Unordered, j.f.Result.T)
}

// reorders reports whether two results may be equal, in some order of their sets.
func (j *judge) reorders(a, b runner.Outcome) bool {
	t := j.f.Result.T
	if core.EqualValues(a.Value, b.Value) {
		return true
	} else if !core.EqualValues(wire.Sorted(a.Value, t), wire.Sorted(b.Value, t)) {
		return false
	}
	first, second := j.orders(a), j.orders(b)
	return len(first) == 0 || len(second) == 0 || slices.ContainsFunc(first, func(x core.Value) bool {
		return slices.ContainsFunc(second, func(y core.Value) bool { return core.EqualValues(x, y) })
	})
}

// meets evaluates a clause on a result. A set has no order, so it meets a clause that some order of it meets.
func (j *judge) meets(clause core.Term, input core.Bindings, result runner.Outcome) (holds, known bool) {
	of := func(v core.Value) (holds, known bool) {
		return j.truth(clause, append(slices.Clip(input), core.Binding{Var: j.f.Result, Value: v}))
	}
	holds, known = of(result.Value)
	if holds || result.Unordered == nil {
		return holds, known
	}
	orders := j.orders(result)
	for _, order := range orders {
		holds, evaluated := of(order)
		if holds {
			return true, true
		}
		known = known && evaluated
	}
	return false, known && len(orders) > 0
}

// sides returns how many different results there are among the cells that count.
func (r Row) sides(counts func(Cell) bool) int {
	var seen []int
	for _, c := range r.Cells {
		if c.Side != NoSide && counts(c) && !slices.Contains(seen, c.Side) {
			seen = append(seen, c.Side)
		}
	}
	return len(seen)
}

// Disagrees reports whether the row has two different results.
func (r Row) Disagrees() bool { return r.sides(func(Cell) bool { return true }) > 1 }

// open reports whether two different results break no clause, so that the spec does not choose.
func (r Row) open() bool { return r.sides(func(c Cell) bool { return c.Broken == nil }) > 1 }

// pattern is equal for rows in which the same implementations side with each
// other and the same ones fail, and which are alike in being open. It is "" for rows of agreement.
func (r Row) pattern() string {
	if !r.Disagrees() {
		return ""
	}
	var key strings.Builder
	for _, c := range r.Cells {
		key.WriteRune(rune('a' + c.Side))
		if c.Failed() {
			key.WriteByte('!')
		}
	}
	if r.open() {
		key.WriteByte('?')
	}
	return key.String()
}
