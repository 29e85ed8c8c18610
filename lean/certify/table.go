package certify

import (
	"math/rand/v2"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

const (
	tableRows   = 160
	rowFuel     = 20_000
	largestSize = 4    // of a sample, as eval.Enumerate counts
	valuesASize = 1500 // the most that samples are drawn from
	maxColumns  = 40
	maxInTriple = 12 // the first columns, of which three may be combined
)

// A table has the values of a target, and of small terms of its type, on samples.
type table struct {
	vars    []*core.Var
	samples []core.Bindings
	names   []*core.Var     // stand for the columns; the first is the target
	terms   []core.Term     // what each stands for
	rows    []core.Bindings // give names a value
	near    []core.Term     // the names of the columns that look at an argument as the target looks at the call
	machine eval.Machine
}

// newTable returns nil if the target cannot be computed on enough samples.
func newTable(vars []*core.Var, target core.Term, near []core.Term) *table {
	if !eval.Enumerable(vars) {
		return nil
	}
	t := &table{vars: vars, names: []*core.Var{{Name: "target", T: target.Type()}}, terms: []core.Term{target}}
	for _, sample := range samples(vars) {
		if value := t.value(target, sample); value != nil {
			t.samples = append(t.samples, sample)
			t.rows = append(t.rows, core.Bindings{{Var: t.names[0], Value: value}})
		}
	}
	if len(t.rows) < tableRows/2 {
		return nil
	}
	for _, term := range near {
		t.add(term)
	}
	t.near = core.Terms(t.names[1:])
	return t
}

func samples(vars []*core.Var) []core.Bindings {
	random := rand.New(rand.NewPCG(1, 1))
	out := make([]core.Bindings, tableRows)
	for _, v := range vars {
		var pools [][]core.Value
		for size := 1; size <= largestSize; size++ {
			var pool []core.Value
			for value := range eval.Enumerate(v.T, size) {
				pool = append(pool, value)
				if len(pool) == valuesASize {
					break
				}
			}
			if pool != nil {
				pools = append(pools, pool)
			}
		}
		if pools == nil {
			return nil
		}
		for i := range out {
			pool := pools[random.IntN(len(pools))]
			out[i] = append(out[i], core.Binding{Var: v, Value: pool[random.IntN(len(pool))]})
		}
	}
	return out
}

func (t *table) value(term core.Term, env core.Bindings) core.Value {
	t.machine.Fuel = rowFuel
	value, _ := t.machine.Run(term, env)
	return value
}

// add gives term a column, if it has the target's type and values that no column has yet.
func (t *table) add(term core.Term) {
	if len(t.names) == maxColumns || !term.Type().Equal(t.names[0].T) || core.Same(term, t.terms[0]) {
		return
	}
	values := make([]core.Value, len(t.rows))
	for i, sample := range t.samples {
		values[i] = t.value(term, sample)
		if values[i] == nil {
			return
		}
	}
	for column := 1; column < len(t.names); column++ {
		same := func(row core.Bindings, v core.Value) bool { return core.EqualValues(row[column].Value, v) }
		if slices.EqualFunc(t.rows, values, same) {
			return
		}
	}
	name := &core.Var{Name: "column", T: term.Type()}
	t.names, t.terms = append(t.names, name), append(t.terms, term)
	for i := range t.rows {
		t.rows[i] = append(t.rows[i], core.Binding{Var: name, Value: values[i]})
	}
}

// fill adds the variables, and each operation on them. With accumulates, it
// adds the subject with an argument made neutral, as the last resort.
func (t *table) fill(subject operation, ops []operation, accumulates bool) {
	goal := t.names[0].T
	for i, v := range t.vars {
		t.add(v)
		if goal.Is(core.ListData) && v.T.Equal(goal.Args[0]) {
			t.add(&core.Construct{T: goal, Ctor: core.Cons, Args: []core.Term{v, neutral(goal)[0]}})
		}
		for _, w := range t.vars[:i] {
			if w.T.Equal(v.T) && goal.Numeric() {
				t.add(&core.If{Cond: core.Eq(w, v), Then: core.Number(1, goal), Else: core.Number(0, goal)})
			} else if w.T.Equal(v.T) {
				t.add(core.Eq(v, w))
			}
			if w.T.Equal(v.T) && v.T.Numeric() {
				for _, op := range []core.Op{core.OpLt, core.OpLe} {
					t.add(core.NewPrim(op, w, v))
					t.add(core.NewPrim(op, v, w))
				}
			}
		}
	}
	for _, constant := range neutral(goal) {
		t.add(constant)
	}
	if accumulates {
		ops = slices.Concat(standards(subject), ops)
	}
	for _, op := range ops {
		if !core.Same(core.Fun(op.params, op.body), core.Fun(subject.params, subject.body)) {
			t.applyAll(op, nil)
		}
	}
	for i, v := range subject.params {
		for _, constant := range neutral(goal) {
			if args := core.Terms(subject.params); accumulates && v.T.Equal(goal) && len(args) > 1 {
				args[i] = constant
				t.add(subject.apply(args...))
			}
		}
	}
}

// applyAll adds op on each choice of distinct variables that starts with args.
func (t *table) applyAll(op operation, args []core.Term) {
	if len(args) == len(op.params) {
		term := op.apply(args...)
		t.add(term)
		if term.Type().Kind == core.KindNat {
			t.add(core.NewPrim(core.OpToInt, term))
		}
		return
	}
	for _, v := range t.vars {
		if v.T.Equal(op.params[len(args)].T) && !slices.Contains(args, core.Term(v)) {
			t.applyAll(op, append(slices.Clip(args), v))
		}
	}
}

// neutral returns the units of the ways to combine values of a type.
func neutral(t *core.Type) []core.Term {
	switch {
	case t.Numeric():
		return []core.Term{core.Number(1, t), core.Number(0, t)}
	case t.Is(core.ListData):
		return []core.Term{core.Literal(core.SequenceOf(t, nil), t)}
	case t.Kind == core.KindBool:
		return []core.Term{core.True, core.False}
	}
	return nil
}

func combinations(a, b core.Term) []core.Term {
	switch t := a.Type(); {
	case t.Numeric():
		sum, product := core.NewPrim(core.OpAdd, a, b), core.NewPrim(core.OpMul, a, b)
		return []core.Term{sum, product, libraryCall("max", a, b), libraryCall("min", a, b)}
	case t.Is(core.ListData):
		return []core.Term{libraryCall("List.append", a, b)}
	case t.Kind == core.KindBool:
		return []core.Term{core.Or(a, b), core.And(a, b)}
	}
	return nil
}

// lemma returns a formula over the columns as one over the variables, or nil if it fails on a sample.
func (t *table) lemma(formula core.Term) core.Term {
	for i, row := range t.rows {
		if t.value(formula, append(row, t.samples[i]...)) != core.Bool(true) {
			return nil
		}
	}
	return core.Forall(t.vars, core.Replace(formula, t.names, t.terms))
}

// find returns the simplest lemma that relates the target to one, two or three columns.
func (t *table) find(relate func(target, other core.Term) core.Term) core.Term {
	columns := core.Terms(t.names[1:])
	few := columns[:min(len(columns), maxInTriple)]
	for _, candidates := range []func() []core.Term{
		func() []core.Term { return columns },
		func() []core.Term { return pairs(columns, columns) },
		func() []core.Term { return pairs(pairs(few, few), few) },
	} {
		for _, other := range candidates() {
			if lemma := t.lemma(relate(t.names[0], other)); lemma != nil {
				return lemma
			}
		}
	}
	return nil
}

func pairs(left, right []core.Term) []core.Term {
	var out []core.Term
	for j, b := range right {
		for i, a := range left {
			if i != j || a != b {
				out = append(out, combinations(a, b)...)
			}
		}
	}
	return out
}

// weaker returns what holds of the target short of an equation.
func (t *table) weaker(permutes bool) []core.Term {
	var found []core.Term
	switch target := t.names[0]; {
	case target.T.Is(core.ListData) && permutes:
		permutation := func(target, other core.Term) core.Term { return libraryCall("List.Perm", target, other) }
		found = append(found, t.find(permutation))
	case target.T.Kind == core.KindBool && len(t.near) > 0:
		sufficient, necessary := core.Implies(core.And(t.near...), target), core.Implies(target, core.Or(t.near...))
		found = append(found, t.lemma(sufficient), t.lemma(necessary))
	case target.T.Numeric():
		for _, other := range t.near {
			below, above := core.NewPrim(core.OpLe, target, other), core.NewPrim(core.OpLe, other, target)
			found = append(found, t.lemma(below), t.lemma(above))
		}
		found = append(found, t.extremes()...)
		if target.T.Kind == core.KindInt || len(t.near) == 0 {
			least := core.Number(0, target.T)
			found = append(found, t.lemma(core.NewPrim(core.OpLt, least, target)))
			if target.T.Kind == core.KindInt {
				found = append(found, t.lemma(core.NewPrim(core.OpLe, least, target)))
			}
		}
	}
	return slices.DeleteFunc(found, func(lemma core.Term) bool { return lemma == nil })
}

// extremes returns that the target is an item of a list, or a bound on its items.
func (t *table) extremes() (found []core.Term) {
	target := t.names[0]
	for _, list := range t.vars {
		if !list.T.Equal(core.ListOf(target.T)) {
			continue
		}
		item := &core.Var{Name: "item", T: target.T}
		var among core.Term = core.NewPrim(core.OpMem, target, list)
		for _, other := range t.near {
			among = core.Or(core.Eq(target, other), among)
		}
		found = append(found, t.lemma(among))
		member := core.NewPrim(core.OpMem, item, list)
		upper, lower := core.NewPrim(core.OpLe, item, target), core.NewPrim(core.OpLe, target, item)
		for _, bound := range []core.Term{upper, lower} {
			found = append(found, t.lemma(core.Forall([]*core.Var{item}, core.Implies(member, bound))))
		}
	}
	return found
}
