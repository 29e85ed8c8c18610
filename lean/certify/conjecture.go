package certify

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/specfile"
)

// An induction over a recursive program often needs a lemma about a helper:
// that insertion keeps a list sorted, or what an accumulator adds. Such lemmas
// are guessed here. Each looks at a call through an operation that the goal
// uses, and relates what it sees to the call's arguments. The evaluator throws
// out the guesses that fail on samples, and Lean has to prove the rest, so a
// wrong one costs only time.

// maxLemmas is the most lemmas that are guessed for one goal.
const maxLemmas = 24

// conjectures are the lemmas guessed for the goals of one file.
type conjectures struct {
	printer *print.Printer
	budget  int
	goals   []prove.Goal
}

func newConjectures(printer *print.Printer, budget int) *conjectures {
	return &conjectures{printer: printer, budget: max(budget/8, 1)}
}

// about returns the names of lemmas that may help to prove goal.
func (c *conjectures) about(goal core.Term) []string {
	ops := operationsOf(goal)
	var names []string
	if !slices.ContainsFunc(ops, func(op operation) bool { return op.recursive() || op.is("List.foldl") }) {
		return nil
	}
	for _, op := range ops {
		if !op.recursive() && !op.is("List.foldl", "List.append", "List.reverse") {
			continue
		}
		for _, lemma := range guess(op, ops) {
			if len(names) < maxLemmas {
				names = append(names, c.add(op, lemma))
			}
		}
	}
	return names
}

func (c *conjectures) add(op operation, lemma core.Term) string {
	statement := c.printer.Prop(lemma)
	if i := slices.IndexFunc(c.goals, func(g prove.Goal) bool { return g.Statement == statement }); i >= 0 {
		return c.goals[i].Name
	}
	name := c.printer.Claim(print.Identifier(op.def.Name) + "_lemma" + core.IntOf(int64(len(c.goals)+1)).String())
	c.goals = append(c.goals, prove.Goal{Name: name, Statement: statement, Budget: c.budget})
	return name
}

// An operation is a call or a primitive that a goal uses, with variables for
// its arguments, except those that are functions.
type operation struct {
	params []*core.Var
	body   core.Term
	def    *core.Def // nil for a primitive
}

func (op operation) recursive() bool { return op.def != nil && !op.def.Library && op.def.Recursive() }

func (op operation) is(names ...string) bool {
	return op.def != nil && op.def.Library && slices.Contains(names, op.def.Name)
}

func (op operation) apply(args ...core.Term) core.Term { return core.Replace(op.body, op.params, args) }

// calls reports whether op is defined in terms of another.
func (op operation) calls(other operation) (found bool) {
	core.WalkDeep(op.body, func(d *core.Def) bool {
		found = found || d == other.def && d != op.def
		return !d.Library
	}, func(core.Term) {})
	return found
}

// operationsOf returns the operations that goal reaches, each after those that it uses.
func operationsOf(goal core.Term) []operation {
	var ops []operation
	add := func(op operation) {
		closed := core.Fun(op.params, op.body)
		same := func(o operation) bool { return core.Same(core.Fun(o.params, o.body), closed) }
		if len(op.params) > 0 && !open(closed) && !slices.ContainsFunc(ops, same) {
			ops = append(ops, op)
		}
	}
	entered := map[*core.Def]bool{}
	var visit func(t core.Term, within *core.Def)
	visit = func(t core.Term, within *core.Def) {
		core.Children(t, func(child core.Term, _ []*core.Var) { visit(child, within) })
		if t.Type().Is(core.ListData) {
			list, item := &core.Var{Name: "xs", T: t.Type()}, &core.Var{Name: "y", T: t.Type().Args[0]}
			add(operation{params: []*core.Var{item, list}, body: core.NewPrim(core.OpMem, item, list)})
			add(operation{params: []*core.Var{list}, body: core.NewPrim(core.OpLength, list)})
		}
		call, ok := t.(*core.Call)
		if !ok || call.Def == within {
			return
		}
		if d := call.Def; !d.Library && !entered[d] && d.Body() != nil {
			entered[d] = true
			visit(d.Body(), d)
		}
		if call.Def.Library || call.Def.Pos.Line > 0 || call.Def.Recursive() {
			add(generalized(call))
		}
	}
	visit(goal, nil)
	return ops
}

func generalized(call *core.Call) operation {
	op, args := operation{def: call.Def}, slices.Clone(call.Args)
	for i, v := range core.Fresh(call.Def.Params) {
		if v.T.Kind != core.KindFunc {
			op.params, args[i] = append(op.params, v), v
		}
	}
	op.body = &core.Call{Def: call.Def, Args: args}
	return op
}

// guess returns lemmas about subject that hold on samples: equations, then weaker ones.
func guess(subject operation, ops []operation) []core.Term {
	var equations, weaker []core.Term
	permutes := slices.ContainsFunc(ops, func(op operation) bool { return op.is("List.Perm") })
	whole := &core.Var{Name: "whole", T: subject.body.Type()}
	usable := slices.DeleteFunc(slices.Clone(ops), func(op operation) bool { return op.calls(subject) })
	for i, view := range append([]operation{{params: []*core.Var{whole}, body: whole}}, usable...) {
		at := slices.IndexFunc(view.params, func(v *core.Var) bool { return v.T.Equal(whole.T) })
		// The library knows its own, and a number is best looked at as it is.
		known := subject.def.Library && !view.recursive() && (i > 0 || !subject.is("List.foldl"))
		alone := !slices.ContainsFunc(view.params[at+1:], func(v *core.Var) bool { return v.T.Equal(whole.T) })
		if at < 0 || known || i > 0 && (whole.T.Kind != core.KindData || !alone || len(view.params) > 2) {
			continue
		}
		vars, args := slices.Clone(subject.params), core.Terms(core.Fresh(view.params))
		for j, arg := range args {
			if j != at {
				arg.(*core.Var).Name = "y"
				vars = append(vars, arg.(*core.Var))
			}
		}
		through := func(t core.Term) core.Term {
			args[at] = t
			return view.apply(args...)
		}
		var near []core.Term
		for _, v := range subject.params {
			if v.T.Equal(whole.T) {
				near = append(near, through(v))
			}
		}
		t := newTable(vars, through(subject.body), near)
		if t == nil {
			continue
		}
		t.fill(subject, usable, i == 0)
		if lemma := t.find(core.Eq); lemma != nil {
			equations = append(equations, lemma)
		} else {
			weaker = append(weaker, t.weaker(permutes)...)
		}
	}
	return append(equations, weaker...)
}

// standards returns library operations that a definition on lists may turn out to be.
func standards(subject operation) (ops []operation) {
	for _, list := range subject.params {
		if !list.T.Is(core.ListData) {
			continue
		}
		bodies := []core.Term{libraryCall("List.reverse", list), libraryCall("List.Nodup", list)}
		if item := list.T.Args[0]; item.Numeric() {
			a, b := &core.Var{Name: "a", T: item}, &core.Var{Name: "b", T: item}
			for _, order := range []core.Op{core.OpLe, core.OpLt} {
				for _, related := range []core.Term{core.NewPrim(order, a, b), core.NewPrim(order, b, a)} {
					bodies = append(bodies, libraryCall("List.Pairwise", core.Fun([]*core.Var{a, b}, related), list))
				}
			}
			bodies = append(bodies, libraryCall("List.sum", list))
		}
		for _, body := range bodies {
			ops = append(ops, operation{params: []*core.Var{list}, body: body})
		}
	}
	return ops
}

func libraryCall(name string, args ...core.Term) core.Term {
	call, _ := specfile.Library().Call(name, args...)
	return call
}
