package eval

import "github.com/tightspec/tightspec/core"

// A quantifier over infinitely many values is decided by covering them with
// finitely many probes. The body runs on a whole range; where that is stuck, the
// range is split at the values that the body compared it with. So ∀ i < n and
// ∀ x, x ∈ a ↔ x ∈ b need no pattern of their own.

const (
	maxRounds   = 40 // splits of a set that stays infinite
	tryEach     = 8  // a range this small is not worth probing
	tryAtRandom = 5  // values tried where no cover is found
)

// A cover combines a body's values over a set; decisive ends it.
type cover struct {
	*Machine
	decisive core.Bool
	body     func(core.Value) core.Value
	result   core.Value
}

func (m *Machine) quantifier(q *core.Quant) core.Value {
	vars := []*core.Var{q.Var}
	if list, rest := m.members(q); list != nil {
		body := func(v core.Value) core.Value { return m.with(rest, vars, v) }
		c := &cover{m, core.Bool(q.Exists), body, core.Bool(!q.Exists)}
		if stuck := m.elements(list, func(v core.Value) bool { c.try(v); return !c.done() }); stuck != nil {
			return stuck
		}
		return c.result
	}
	if q.Var.T.Kind == core.KindData && m.isUnwieldy(q.Var.T) {
		return unwieldy
	}
	return m.over(q.Var.T, core.Bool(q.Exists), func(v core.Value) core.Value { return m.with(q.Body, vars, v) })
}

func (m *Machine) isUnwieldy(t *core.Type) bool {
	is, known := m.unwieldy[t]
	if !known {
		if m.unwieldy == nil {
			m.unwieldy = map[*core.Type]bool{}
		}
		is = t.Unwieldy()
		m.unwieldy[t] = is
	}
	return is
}

// members reads q as ∀ x ∈ list, rest or its like, where the list is wholly
// known without x. Walking such a list takes linear time, and probing it does not.
func (m *Machine) members(q *core.Quant) (list core.Value, rest core.Term) {
	parts, ok := core.Operands(q.Body, q.Joint())
	if !ok {
		return nil, nil
	}
	guard, ok := core.Operands(parts[0], core.OpMem)
	if !ok || guard[0] != core.Term(q.Var) {
		return nil, nil
	}
	list = m.with(guard[1], []*core.Var{q.Var}, endless)
	if !m.plain(list) {
		return nil, nil
	}
	return list, parts[1]
}

func (m *Machine) over(t *core.Type, decisive core.Bool, body func(core.Value) core.Value) core.Value {
	c := &cover{m, decisive, body, !decisive}
	kindOf(t).cover(c, t)
	return c.result
}

// done reports whether going on is useless. Inside a probe, the first stuck
// answer is passed up, so that the probe is split.
func (c *cover) done() bool {
	if c.Fuel <= 0 {
		c.add(outOfFuel)
		return true
	}
	return c.result == c.decisive || c.probing > 0 && c.result != !c.decisive
}

func (c *cover) add(v core.Value) { c.result = either(c.decisive, c.result, v) }

func (c *cover) try(v core.Value) {
	if !c.done() {
		c.add(c.body(v))
	}
}

// settles runs the body on a probe, and keeps the answer if it is definite.
func (c *cover) settles(probe core.Value) bool {
	c.probing++
	v, definite := c.body(probe).(core.Bool)
	c.probing--
	if definite {
		c.add(v)
	}
	return definite
}

// byExclusion covers a type with far more values than a hole can come to exclude.
func (c *cover) byExclusion(t *core.Type) {
	h := &hole{}
	endlessType := !t.Holds(func(u *core.Type) bool { return u.Kind == core.KindParam || u.Kind == core.KindFunc })
	for round := 0; endlessType && round < maxRounds && !c.done(); round++ {
		if c.settles(h) {
			return
		}
		if len(h.hints) == 0 {
			break
		}
		for _, v := range h.hints {
			c.try(v)
		}
		h = &hole{excluded: append(h.excluded, h.hints...)}
	}
	c.add(endless)
	if c.done() {
		return
	}
	for _, v := range First(tryAtRandom+1, t, 1) {
		c.try(v)
	}
}
