package specfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/elab"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// edgeKeys are the keys of a step that name what it uses.
var edgeKeys = map[string]core.EdgeKind{"uses": core.Premise, "base": core.BaseCase, "step": core.InductionStep,
	"hypothesis": core.Hypothesis, "cases": core.Branch, "conjuncts": core.Conjunct}

var stepName = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*$`)

// An argumentReader reads [argument] and [steps].
type argumentReader struct {
	*reader
	*core.Argument
	tables  []*tomlfile.Value // of the steps
	context elab.Context
	leaves  map[string]string // what each name that is no step stands for
}

func (r *reader) argument() {
	if r.root.Get("argument") == nil && r.root.Get("steps") == nil {
		return
	}
	a, head := r.openArgument("implementation", "variables")
	if a == nil {
		return
	}
	a.subject(head.Get("implementation"))
	if a.variables(head.Get("variables")) {
		a.findLeaves("requires", "a precondition")
		a.readSteps()
	}
}

// openArgument returns a reader and the table [argument], which may have those keys; or nil after an error.
func (r *reader) openArgument(keys ...string) (*argumentReader, *tomlfile.Value) {
	head := r.root.Get("argument")
	a := &argumentReader{reader: r, Argument: &core.Argument{Pos: cmp.Or(head, r.root.Get("steps"), r.root).KeyPos}}
	a.tables = r.entries("steps")
	if len(a.tables) == 0 {
		r.fail(a.Pos, "the argument has no step: want tables [steps.NAME], each with a why and a claim")
		return nil, nil
	}
	head = cmp.Or(head, &tomlfile.Value{Kind: tomlfile.Table})
	if !r.ok(head.Want(tomlfile.Table)) {
		return nil, nil
	}
	r.ok(head.Unknown(keys...)...)
	return a, head
}

func (a *argumentReader) readSteps() {
	for _, v := range a.tables {
		a.Steps = append(a.Steps, &core.Step{Name: v.Key, Pos: v.KeyPos})
	}
	for i, v := range a.tables {
		before := len(a.errs)
		a.step(a.Steps[i], v)
		for _, err := range a.errs[before:] {
			if !elab.Followup(err) {
				err.Message = "step " + v.Key + ": " + err.Message
			}
		}
	}
	a.spec.Argument = a.Argument
}

// subject finds the implementation that the argument is about.
func (a *argumentReader) subject(v *tomlfile.Value) {
	names := lo.Map(a.spec.Implementations, func(impl core.Implementation, _ int) string { return impl.Name })
	switch {
	case len(names) == 0:
		a.fail(a.Pos, "an argument is about a program: give one under [implementations]")
	case v == nil && len(names) > 1:
		a.fail(a.Pos, "there are several implementations: say which is argued for, "+
			"as in implementation = %q under [argument]", names[0])
	case v != nil && a.ok(v.Want(tomlfile.String)):
		a.Implementation = slices.Index(names, v.Source.Text)
		if a.Implementation < 0 {
			a.fail(v.Pos, "unknown implementation `%s`%s", v.Source.Text, spell.Choices(v.Source.Text, names))
		}
	}
}

// variables sets up what claims may mention, and reports whether all is well.
func (a *argumentReader) variables(v *tomlfile.Value) bool {
	a.context.Vars = a.spec.Unknowns()
	if len(a.spec.Functions) == 1 {
		a.Vars, a.context.Vars = slices.Clone(a.spec.Only().Params), append(a.context.Vars, a.spec.Only().Point()...)
	}
	if v == nil {
		return true
	}
	if !a.ok(v.Want(tomlfile.String)) {
		return false
	}
	binders, err := parse.Variables(v.Source)
	if !a.ok(err) {
		return false
	}
	for _, b := range binders {
		if named(a.context.Vars, b.Name) != nil || a.env.Declares(b.Name) {
			const cure = "give the variable another name, or leave it out"
			a.fail(b.Pos(), "`%s` is already in scope in every step: %s", b.Name, cure)
			return false
		}
	}
	at := parse.At(v.Pos)
	header := parse.Header{At: at, Name: "variables", Params: binders, Result: &parse.Ident{At: at, Name: "Bool"}}
	own, err := a.env.Function(header)
	if !a.ok(err) {
		return false
	}
	a.Vars, a.context.Vars = append(a.Vars, own.Params...), append(a.context.Vars, own.Params...)
	return true
}

func named(vars []*core.Var, name string) *core.Var {
	return lo.FindOrElse(vars, nil, func(v *core.Var) bool { return v.Name == name })
}

// findLeaves notes the names that are no steps. The entries of the table under key are what a step may take as given.
func (a *argumentReader) findLeaves(key, noun string) {
	a.leaves = map[string]string{}
	for _, d := range a.spec.Defs {
		a.leaves[d.Name] = "a definition"
	}
	for _, v := range a.spec.Unknowns() {
		a.leaves[v.Name] = "a function of the spec"
	}
	if requires := a.root.Get(key); requires != nil {
		for _, v := range requires.Items {
			a.leaves[v.Key] = noun
		}
	}
}

func (a *argumentReader) step(s *core.Step, v *tomlfile.Value) {
	if v.Kind != tomlfile.Table {
		a.fail(v.KeyPos, "got %s, want a table [steps.%s] with a why and a claim", v.Kind, s.Name)
		return
	}
	if !stepName.MatchString(s.Name) {
		a.fail(s.Pos, "a step's name is a letter, then letters, digits and _")
	} else if what := a.leaves[s.Name]; what != "" {
		a.fail(s.Pos, "this is also the name of %s: give the step another", what)
	}
	a.ok(v.Unknown("why", "when", "claim", "uses", "hypothesis", "induction", "base", "step", "cases", "conjuncts")...)
	why := v.Get("why")
	if why != nil && a.ok(why.Want(tomlfile.String)) {
		s.Why = strings.Join(strings.Fields(why.Source.Text), " ")
	}
	if s.Why == "" && (why == nil || why.Kind == tomlfile.String) {
		a.fail(s.Pos, `the reason is missing: want a line of prose, as in why = "..."`)
	}
	s.When, s.Claim = a.formula(v.Get("when")), a.formula(v.Get("claim"))
	if on := v.Get("induction"); on != nil && a.ok(on.Want(tomlfile.String)) {
		s.Induction = a.induction(on)
	}
	for _, item := range v.Items {
		if kind, ok := edgeKeys[item.Key]; ok {
			for _, reference := range item.List() {
				if a.ok(reference.Want(tomlfile.String)) {
					s.Edges = append(s.Edges, a.edge(kind, reference))
				}
			}
		}
	}
}

func (a *argumentReader) formula(v *tomlfile.Value) *core.Clause {
	if v == nil {
		return nil
	}
	c, _ := a.clause(v, a.context, core.BoolType)
	return &c
}

func (a *argumentReader) induction(v *tomlfile.Value) *core.Assignment {
	written, err := parse.Induction(v.Source)
	if !a.ok(err) {
		return nil
	}
	on := a.assignment(written)
	if on.Var != nil && written.Value == nil {
		if on.Var.T.Kind != core.KindNat {
			a.fail(on.Pos, "say how `%s` grows, as in %[1]s := %[1]s ++ [x] or %[1]s := x :: %[1]s; "+
				"only a Nat may stand alone", on.Var.Name)
		}
		on.Value = core.NewPrim(core.OpAdd, on.Var, core.Number(1, core.NatType))
	}
	return &on
}

func (a *argumentReader) assignment(written parse.Assignment) core.Assignment {
	out := core.Assignment{Pos: written.Pos(), Var: named(a.Vars, written.Name)}
	if out.Var == nil {
		a.fail(out.Pos, "`%s` is neither a parameter nor one of the variables under [argument]", written.Name)
	} else if written.Value != nil {
		c := a.context
		c.Role = "the value of " + written.Name
		value, err := a.elaborate(written.Value, c, out.Var.T)
		out.Value = value
		a.ok(err)
	}
	return out
}

func (a *argumentReader) edge(kind core.EdgeKind, v *tomlfile.Value) core.Edge {
	e := core.Edge{Kind: kind, Pos: v.Pos, Name: strings.TrimSpace(v.Source.Text)}
	var with []parse.Assignment
	if a.leaves[e.Name] == "" && strings.ContainsAny(e.Name, " (") {
		var err *core.Error
		e.Name, with, err = parse.Reference(v.Source)
		if !a.ok(err) {
			return e
		}
	}
	var names []string
	for _, s := range a.Steps {
		names = append(names, s.Name)
		if s.Name == e.Name {
			e.Step = s
		}
	}
	requires := a.spec.Requires()
	if i := slices.IndexFunc(requires, func(c core.Clause) bool { return c.Name == e.Name }); i >= 0 {
		e.Requires = &requires[i]
	}
	switch what := a.leaves[e.Name]; {
	case e.Step != nil:
		for _, written := range with {
			e.With = append(e.With, a.assignment(written))
		}
	case what == "":
		a.dangling(e, names)
	case kind != core.Premise:
		a.fail(e.Pos, "%s: `%s` is %s, want a step", v.Key, e.Name, what)
	case with != nil:
		a.fail(with[0].Pos(), "`%s` is %s, and only a step can be used at other values", e.Name, what)
	}
	return e
}

func (a *argumentReader) dangling(e core.Edge, known []string) {
	claims := slices.Concat(a.spec.Ensures(), a.spec.Laws, a.spec.Expect, a.spec.Tests)
	if slices.ContainsFunc(claims, func(c core.Clause) bool { return c.Name == e.Name }) {
		a.fail(e.Pos, "`%s` is a clause about the function, so it is to be shown and cannot be used", e.Name)
		return
	}
	what := "step"
	if e.Kind == core.Premise {
		known = append(known, lo.Keys(a.leaves)...)
		what = "step, precondition or definition"
		slices.Sort(known)
	}
	a.fail(e.Pos, "there is no %s `%s`%s", what, e.Name, spell.Hint(e.Name, known))
}
