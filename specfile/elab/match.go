package elab

import (
	"slices"
	"strings"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/specfile/parse"
)

// A row is what is left to test of one alternative.
type row struct {
	patterns []*pattern
	alt      int
	names    []*core.Var // bound so far
	values   []core.Term
}

// match waits, as Lean does, for the type of its result: that decides the casts in the branches.
func (e *elaborator) match(s scope, x *parse.Match, want *core.Type) value {
	on := make([]value, len(x.On))
	for i, d := range x.On {
		read := func() value { return e.expr(s, d, nil) }
		if e.hurried {
			on[i] = e.isolated(read)
		} else {
			on[i] = read()
		}
	}
	want = e.orFresh(want, x.Pos())
	known := func() bool { return !slices.ContainsFunc(on, func(v value) bool { return unknown(v.typ) }) }
	return e.postpone(x.Pos(), want, job{
		ready: func() bool { return known() && (e.hurried || !unknown(want)) },
		forced: func() stage {
			if known() || !e.lenient {
				return stageMatch
			}
			return stageLast
		},
	}, func(want *core.Type) value { return e.alternatives(s, x, on, want) })
}

func (e *elaborator) alternatives(s scope, x *parse.Match, on []value, want *core.Type) value {
	rows, bodies := make([]row, len(x.Alts)), make([]value, len(x.Alts))
	for i, alt := range x.Alts {
		if len(alt.Patterns) != len(on) {
			got := words.Counted(len(alt.Patterns), "pattern")
			parse.Fail(parse.Start(alt.Patterns[0]), "got %s, want %d", got, len(on))
		}
		b := &binding{elaborator: e, scope: s}
		rows[i].alt = i
		for j, p := range alt.Patterns {
			rows[i].patterns = append(rows[i].patterns, b.column(p, on[j].typ))
		}
		bodies[i] = e.check(s.withVars(b.vars...), alt.Body, want, "")
	}
	e.nudge()
	for i, v := range on {
		if e.hurried && v.typ.Mentions(unknown) {
			undetermined(parse.Start(x.On[i]), "what is matched")
		}
	}
	return value{want, func() core.Term {
		c := &compiler{elaborator: e, pos: x.Pos(), bodies: buildAll(bodies), used: make([]bool, len(rows)),
			shapes: map[core.Term]shape{}}
		out := c.whole(buildAll(on), rows)
		for i, alt := range x.Alts {
			if !c.used[i] && !alt.Optional {
				parse.Fail(parse.Start(alt.Patterns[0]), "this alternative is never reached; "+
					"a constructor is written with its dot, and a bare name matches anything")
			}
		}
		return out
	}}
}

// A compiler turns rows of nested patterns into matches on one constructor at a time.
type compiler struct {
	*elaborator
	pos    core.Pos
	bodies []core.Term
	used   []bool
	roots  []core.Term
	shapes map[core.Term]shape // what the matches around the current one have found
}

type shape struct {
	ctor   int
	fields []core.Term
}

func (c *compiler) whole(on []core.Term, rows []row) core.Term {
	c.roots = slices.Clone(on)
	for i, t := range on {
		if _, isVar := t.(*core.Var); !isVar {
			c.roots[i] = &core.Var{Name: nameFor(rows, i, "x"), T: t.Type()}
		}
	}
	out := c.compile(c.roots, rows)
	for i, t := range slices.Backward(on) {
		v := c.roots[i].(*core.Var)
		if m, ok := out.(*core.Match); ok && m.On == c.roots[i] && uses(out, v) == 1 {
			out = &core.Match{On: t, Cases: m.Cases}
		} else if t != c.roots[i] {
			out = &core.Let{Var: v, Value: t, Body: out}
		}
	}
	return out
}

// nameFor returns the first name that rows give to a column.
func nameFor(rows []row, column int, otherwise string) string {
	for _, r := range rows {
		if names := r.patterns[column].names; names != nil {
			return names[0].Name
		}
	}
	return otherwise
}

// without returns r with the pattern in a column, which matched on, replaced by inner.
func (r row) without(column int, on core.Term, inner ...*pattern) row {
	names := r.patterns[column].names
	return row{slices.Concat(r.patterns[:column], inner, r.patterns[column+1:]), r.alt,
		slices.Concat(r.names, names), slices.Concat(r.values, slices.Repeat([]core.Term{on}, len(names)))}
}

func (c *compiler) compile(on []core.Term, rows []row) core.Term {
	if len(rows) == 0 {
		missing := lo.Map(c.roots, func(root core.Term, _ int) string { return c.describe(root, false) })
		parse.Fail(c.pos, "this match has no alternative for %s", strings.Join(missing, ", "))
	}
	c.count(len(rows), c.pos)
	column := slices.IndexFunc(rows[0].patterns, (*pattern).tests)
	if column < 0 {
		r := rows[0]
		for _, t := range on {
			r = r.without(0, t)
		}
		c.used[r.alt] = true
		return core.Replace(c.spend(c.bodies[r.alt], c.pos), r.names, r.values)
	}
	hasCtor := func(r row) bool { return r.patterns[column].ctor > 0 }
	if slices.ContainsFunc(rows, hasCtor) && c.splits(rows[0].patterns[column]) {
		return c.split(on, rows, column)
	}
	return c.compare(on, rows, column)
}

// splits reports whether p is tested by its constructor. A small Nat is, beside n + 1.
func (c *compiler) splits(p *pattern) bool {
	if p.literal == nil {
		return true
	}
	return p.literal.typ.Kind == core.KindNat && p.lit().Value.(core.Int).Cmp(core.IntOf(maxOffset)) <= 0
}

func (p *pattern) lit() *core.Lit { return p.literal.build().(*core.Lit) }

// compare tests a column against the literal of the first row.
func (c *compiler) compare(on []core.Term, rows []row, column int) core.Term {
	lit := rows[0].patterns[column].lit()
	var equal, other []row
	for _, r := range rows {
		switch p := r.patterns[column]; {
		case p.literal == nil:
			equal, other = append(equal, r), append(other, r)
		case core.EqualValues(p.lit().Value, lit.Value):
			r.patterns = slices.Clone(r.patterns)
			r.patterns[column] = &pattern{names: p.names}
			equal = append(equal, r)
		default:
			other = append(other, r)
		}
	}
	return &core.If{Cond: core.Eq(on[column], lit), Then: c.compile(on, equal), Else: c.compile(on, other)}
}

// unfolded returns a literal as a constructor and literals.
func (p *pattern) unfolded() *pattern {
	if p.literal == nil {
		return p
	}
	lit := p.lit()
	var out pattern
	var fields []core.Value
	if node, ok := lit.Value.(*core.Node); ok {
		out.ctor, fields = node.Ctor+1, node.Fields
	} else if n := lit.Value.(core.Int); n.Sign() > 0 {
		out.ctor, fields = 2, []core.Value{n.Plus(-1)}
	} else {
		out.ctor = 1
	}
	for i, t := range lit.T.Fields(out.ctor - 1) {
		v := constant(&core.Lit{Value: fields[i], T: t})
		out.args = append(out.args, &pattern{literal: &v})
	}
	return &out
}

// split tests a column for each constructor of its type.
func (c *compiler) split(on []core.Term, rows []row, column int) core.Term {
	subject := on[column]
	m := &core.Match{On: subject}
	for k, ctor := range ctors(subject.Type()) {
		var inner []row
		for _, r := range rows {
			if p := r.patterns[column].unfolded(); p.ctor == k+1 {
				inner = append(inner, r.without(column, subject, p.args...))
			} else if p.ctor == 0 {
				inner = append(inner, r.without(column, subject, slices.Repeat([]*pattern{{}}, len(ctor.Fields))...))
			}
		}
		vars := core.VarsOf("", fieldTypes(subject.Type(), k))
		for i, v := range vars {
			v.Name = nameFor(inner, column+i, ctor.Fields[i].Name)
		}
		c.shapes[subject] = shape{k, core.Terms(vars)}
		body := c.compile(slices.Concat(on[:column], core.Terms(vars), on[column+1:]), inner)
		m.Cases = append(m.Cases, core.Case{Vars: vars, Body: body})
	}
	delete(c.shapes, subject)
	if subject.Type().Kind == core.KindBool {
		return &core.If{Cond: subject, Then: m.Cases[1].Body, Else: m.Cases[0].Body}
	}
	return m
}

// describe returns a pattern for what is known of t.
func (c *compiler) describe(t core.Term, nested bool) string {
	found, ok := c.shapes[t]
	if !ok {
		return "_"
	}
	typ := t.Type()
	parts := []string{ctors(typ)[found.ctor].Name}
	for _, field := range found.fields {
		parts = append(parts, c.describe(field, true))
	}
	text := strings.Join(parts, " ")
	switch {
	case typ.Is(core.ProdData):
		return "(" + parts[1] + ", " + parts[2] + ")"
	case typ.Is(core.ListData) && found.ctor == core.Nil:
		return "[]"
	case typ.Is(core.ListData):
		text = parts[1] + " :: " + c.describe(found.fields[1], false)
	case typ.Kind == core.KindNat && found.ctor == 0:
		return "0"
	case typ.Kind == core.KindNat:
		text = c.describe(found.fields[0], false) + " + 1"
	case typ.Kind == core.KindData && !typ.Is(core.OptionData):
		text = "." + text
	}
	if nested && len(found.fields) > 0 {
		return "(" + text + ")"
	}
	return text
}
