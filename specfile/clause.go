package specfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/elab"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/specfile/tomlfile"
	"github.com/tightspec/tightspec/verdict"
)

// term reads the expression in the string v.
func (r *reader) term(v *tomlfile.Value, c elab.Context, want *core.Type) (core.Term, *core.Error) {
	if err := v.Want(tomlfile.String); err != nil {
		return nil, err
	}
	x, err := parse.Expression(v.Source)
	if err != nil {
		return nil, err
	}
	return r.elaborate(x, c, want)
}

// elaborate types x, and adds the local functions in it to the spec's definitions.
func (r *reader) elaborate(x parse.Expr, c elab.Context, want *core.Type) (core.Term, *core.Error) {
	t, lifted, err := r.env.Term(x, c, want)
	for _, d := range lifted {
		namesake := func(other *core.Def) bool { return other.Name == d.Name }
		for r.env.Declares(d.Name) || slices.ContainsFunc(r.spec.Defs, namesake) {
			d.Name += "'"
		}
		r.spec.Defs = append(r.spec.Defs, d)
	}
	return t, err
}

// clause reads a string, or a table of expr and source.
func (r *reader) clause(v *tomlfile.Value, c elab.Context, want *core.Type) (core.Clause, bool) {
	out, expr := core.Clause{Name: v.Key, Pos: v.KeyPos}, v
	if v.Kind == tomlfile.Table {
		if !r.ok(v.Unknown("expr", "source")...) {
			return out, false
		}
		if source := v.Get("source"); source != nil && r.ok(source.Want(tomlfile.String)) {
			out.Source = strings.TrimSpace(source.Source.Text)
		}
		expr = v.Get("expr")
		if expr == nil {
			r.fail(v.Pos, `%s has no expr: want { expr = "...", source = "..." }`, v.Key)
			return out, false
		}
	}
	c.Role = v.Key
	t, err := r.term(expr, c, want)
	if err != nil && v != r.root.Get(v.Key) {
		err = cmp.Or(misplaced(v), err)
	}
	out.Term, out.Text = t, strings.TrimSpace(expr.Source.Text)
	return out, r.ok(err)
}

func (r *reader) clauses(key string, c elab.Context) []core.Clause {
	var out []core.Clause
	for _, v := range r.entries(key) {
		if clause, ok := r.clause(v, c, core.BoolType); ok {
			out = append(out, clause)
		}
	}
	return out
}

// overParams returns the context of an expression that sees f's parameters only.
func (r *reader) overParams(f *core.Function, instead string) elab.Context {
	absent := map[string]string{"result": "`result` is known in [ensures] only"}
	c := elab.Context{Vars: slices.Clip(f.Params), Absent: absent}
	for _, v := range r.spec.Unknowns() {
		c.Absent[v.Name] = "`" + v.Name + "` cannot be called here: " + instead
	}
	return c
}

// conditions reads what speaks of one function's parameters and result.
func (r *reader) conditions() {
	if len(r.spec.Functions) > 1 {
		for _, key := range []string{"requires", "ensures", "up_to"} {
			if v := r.root.Get(key); v != nil && (v.Kind != tomlfile.Table || len(v.Items) > 0) {
				r.fail(v.KeyPos, "a spec of several functions has no %s: state it under [laws]", key)
			}
		}
		return
	}
	f := r.spec.Only()
	c := r.overParams(f, "write `result` in [ensures], or state this under [laws]")
	f.Requires = r.clauses("requires", c)
	if v := r.root.Get("up_to"); v != nil {
		if same, ok := r.clause(v, c, core.FuncOf([]*core.Type{f.Result.T, f.Result.T}, core.BoolType)); ok {
			f.UpTo = &same
		}
	}
	c.Vars = append(c.Vars, f.Result)
	f.Ensures = r.clauses("ensures", c)
}

func (r *reader) tests(c elab.Context) {
	for _, test := range r.clauses("tests", c) {
		test.Term = r.equation(test.Term)
		if test.Term == nil {
			r.fail(test.Pos, "the test %s must be an equation `%s arguments = value`; other formulas go under [expect]",
				test.Name, r.spec.Functions[0].Var.Name)
		}
		r.spec.Tests = append(r.spec.Tests, test)
	}
}

// equation returns t in the form f args = value, or nil.
func (r *reader) equation(t core.Term) core.Term {
	unknowns := r.spec.Unknowns()
	open := func(t core.Term) bool { return core.Mentions(t, unknowns...) }
	sides := []core.Term{t, core.True}
	if args, ok := core.Operands(t, core.OpEq); ok {
		sides = args
	} else if args, ok := core.Operands(t, core.OpNot); ok {
		sides = []core.Term{args[0], core.False}
	}
	for i, side := range sides {
		fn, rest := side, []core.Term{sides[1-i]}
		if call, ok := side.(*core.Apply); ok {
			fn, rest = call.Fn, append(rest, call.Args...)
		}
		if v, ok := fn.(*core.Var); ok && slices.Contains(unknowns, v) && !slices.ContainsFunc(rest, open) {
			return core.Eq(side, sides[1-i])
		}
	}
	return nil
}

func (r *reader) implementations() {
	for _, v := range r.entries("implementations") {
		impl := core.Implementation{Name: v.Key, Pos: v.KeyPos}
		var texts []string
		for i, body := range r.bodies(v) {
			f := r.spec.Functions[i]
			c := r.overParams(f, "a recursive implementation is a def in definitions, under a name of its own")
			if clause, ok := r.clause(body, c, f.Result.T); ok {
				impl.Bodies, texts = append(impl.Bodies, clause.Term), append(texts, clause.Text)
			}
		}
		impl.Text = strings.Join(texts, "\n")
		r.spec.Implementations = append(r.spec.Implementations, impl)
	}
}

// bodies returns an implementation's entry for each function: from a list in
// their order, or a table by their names.
func (r *reader) bodies(v *tomlfile.Value) []*tomlfile.Value {
	names := lo.Map(r.spec.Functions, func(f *core.Function, _ int) string { return f.Var.Name })
	bodies := v.List()
	if v.Kind == tomlfile.Table && (len(names) > 1 || v.Get(names[0]) != nil) {
		if !r.ok(v.Unknown(names...)...) {
			return nil
		}
		bodies = lo.Compact(lo.Map(names, func(name string, _ int) *tomlfile.Value { return v.Get(name) }))
	}
	if len(bodies) != len(names) {
		example := strings.Join(names, ` = "...", `)
		r.fail(v.Pos, `%s: want one body for each function, as in { %s = "..." }`, v.Key, example)
		return nil
	}
	return bodies
}

func (r *reader) proofs() {
	for _, v := range r.entries("proofs") {
		if r.ok(cmp.Or(misplaced(v), v.Want(tomlfile.String))) {
			proof := core.Proof{Name: v.Key, Pos: v.KeyPos, Script: v.Source.Text, Lines: v.Lines()}
			r.spec.Proofs = append(r.spec.Proofs, proof)
		}
	}
}

func (r *reader) waivers() {
	for _, v := range r.entries("waive") {
		if w, err := Waiver(v); r.ok(cmp.Or(misplaced(v), err)) {
			r.spec.Waivers = append(r.spec.Waivers, w)
		}
	}
}

// Waiver reads an entry of a waive table: "check" or "check subject" = a reason.
func Waiver(v *tomlfile.Value) (core.Waiver, *core.Error) {
	check, subject, _ := strings.Cut(strings.TrimSpace(v.Key), " ")
	reason := strings.TrimSpace(v.Source.Text)
	w := core.Waiver{Check: check, Subject: strings.TrimSpace(subject), Reason: reason, Pos: v.KeyPos}
	switch {
	case !slices.Contains(verdict.CheckNames(), check):
		return w, core.Errorf(v.KeyPos, "unknown check `%s`%s", check, spell.Choices(check, verdict.CheckNames()))
	case w.Reason == "":
		return w, core.Errorf(v.Pos, `a waiver needs its reason as a string, as in "%s" = "why"`, v.Key)
	}
	return w, nil
}
