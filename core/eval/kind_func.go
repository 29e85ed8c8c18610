package eval

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// The functions that a search tries are tables with a default, and a few that return an argument.
type funcKind struct{ plainKind }

// A closure is a function with the values of the variables around it.
type closure struct {
	lambda *core.Lambda
	env    core.Bindings
}

func (*closure) IsValue() {}

// held returns the innermost value of v, or nil.
func (c *closure) held(v *core.Var) core.Value {
	for _, b := range slices.Backward(c.env) {
		if b.Var == v {
			return b.Value
		}
	}
	return nil
}

// codeOf returns what a function value runs, or nil if v is stuck.
func codeOf(v core.Value) (*core.Lambda, core.Bindings) {
	if c, ok := v.(*closure); ok {
		return c.lambda, c.env
	}
	lambda, _ := v.(*core.Lambda)
	return lambda, nil
}

// equalFunctions decides ∀ args, f args = g args, as any other quantifier.
func (m *Machine) equalFunctions(f, g core.Value) core.Value {
	first, firstEnv := codeOf(f)
	second, secondEnv := codeOf(g)
	switch {
	case second == nil:
		return stuckOn(g)
	case core.EqualValues(f, g):
		return core.Bool(true)
	case m.depth >= maxDepth:
		return outOfFuel
	}
	var from func(args []core.Value) core.Value
	from = func(args []core.Value) core.Value {
		if len(args) == len(first.Params) {
			result := m.enter(firstEnv, first.Params, args, first.Body)
			return m.equal(result, m.enter(secondEnv, second.Params, args, second.Body))
		}
		t := first.Params[len(args)].T
		if m.isUnwieldy(t) {
			return unwieldy
		}
		return m.over(t, false, func(v core.Value) core.Value { return from(append(slices.Clip(args), v)) })
	}
	return from(nil)
}

func (funcKind) enumerable() bool { return false }

func (funcKind) enumerate(*Scope, *shape, int, int, func(core.Value) bool) bool { return true }

// longestTable is the most rows of a function that is drawn.
const longestTable = 3

func (funcKind) draw(s *Sampler, t *shape, at place) core.Value {
	if at.size < 0 { // a result may hold a function of the same type
		return defaultOf(t.Type)
	}
	params := core.VarsOf("x", t.Params())
	if p := pick(s, params); p.T.Equal(t.Result()) && s.oneIn(4) {
		return &core.Lambda{Params: params, Body: p}
	}
	inside := place{near: at.near, size: min(at.size-1, 2)}
	table := core.Table{Otherwise: s.draw(s.shapes.of(t.Result()), inside)}
	if plainest, ok := core.Default(t.Result()); ok && s.oneIn(3) {
		table.Otherwise = plainest
	}
	for range s.Rand.IntN(longestTable + 1) {
		table = s.withRow(table, t.Type, inside)
	}
	return table.Lambda(t.Type)
}

// withRow returns the table changed at one point, unless all its arguments are functions.
func (s *Sampler) withRow(table core.Table, t *core.Type, at place) core.Table {
	row := core.Row{Args: make([]core.Value, len(t.Params()))}
	tested := s.Rand.IntN(len(row.Args))
	for i, param := range t.Params() {
		if !param.HasFunc() && (i == tested || !s.oneIn(3)) {
			row.Args[i] = s.draw(s.shapes.of(param), at)
		}
	}
	if slices.ContainsFunc(row.Args, func(arg core.Value) bool { return arg != nil }) {
		row.Result = s.draw(s.shapes.of(t.Result()), at)
		table.Rows = append([]core.Row{row}, table.Rows...)
	}
	return table
}

func (funcKind) vary(s *Sampler, t *core.Type, v core.Value) core.Value {
	table, ok := v.(*core.Lambda).Table()
	if !ok || s.oneIn(2) || !s.canDraw(s.shapes.of(t)) {
		return v
	}
	s.partsLeft = max(s.partsLeft, constructorParts)
	return s.withRow(table, t, place{size: 2}).Lambda(t)
}

// partOfTable returns a part of a point at which a table has a row, or nil.
func (s *Sampler) partOfTable(l *core.Lambda, t, want *core.Type) core.Value {
	table, _ := l.Table()
	if len(table.Rows) == 0 {
		return nil
	}
	i := s.Rand.IntN(len(t.Params()))
	if arg := pick(s, table.Rows).Args[i]; arg != nil {
		return s.partOf(arg, t.Params()[i], want)
	}
	return nil
}

// smaller takes a row out of a table, and makes any other function a constant.
func (funcKind) smaller(t *core.Type, v core.Value) []core.Value {
	var out []core.Value
	table, ok := v.(*core.Lambda).Table()
	if !ok {
		if constant, ok := core.Default(t); ok {
			out = append(out, constant)
		}
	}
	for i, row := range table.Rows {
		rest := slices.Delete(slices.Clone(table.Rows), i, i+1)
		out = append(out, core.Table{Rows: rest, Otherwise: table.Otherwise}.Lambda(t))
		out = append(out, core.Table{Rows: rest, Otherwise: row.Result}.Lambda(t))
	}
	return out
}

// rewriteTable returns the function with f of each value in its table, or itself if it is no table.
func rewriteTable(l *core.Lambda, t *core.Type, f func(core.Value, *core.Type) core.Value) core.Value {
	table, ok := l.Table()
	if !ok {
		return l
	}
	for i, row := range table.Rows {
		for k, arg := range row.Args {
			if arg != nil {
				row.Args[k] = f(arg, t.Params()[k])
			}
		}
		table.Rows[i].Result = f(row.Result, t.Result())
	}
	table.Otherwise = f(table.Otherwise, t.Result())
	return table.Lambda(t)
}

func (funcKind) cover(c *cover, t *core.Type) {
	c.add(endless)
	for _, f := range someFunctions(t) {
		c.try(f)
	}
}

// someFunctions returns a few functions of type t: constants, and each argument that fits.
func someFunctions(t *core.Type) (fns []core.Value) {
	for _, v := range First(tryAtRandom, t.Result(), 2) {
		fns = append(fns, core.Table{Otherwise: v}.Lambda(t))
	}
	params := core.VarsOf("x", t.Params())
	for _, p := range params {
		if p.T.Equal(t.Result()) {
			fns = append(fns, &core.Lambda{Params: params, Body: p})
		}
	}
	return fns
}
