package specfile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

var designKeys = []string{"requirement", "definitions", "include", "argument", "assumptions", "steps", "proofs"}

// IsDesign reports whether the file at path is an argument with no program: it has
// no function, and has steps with reasons, or variables or a goal under [argument].
func IsDesign(path string) bool {
	root, err := parseFile(path)
	if err != nil || root.Get("function") != nil {
		return false
	}
	hasReason := func(step *tomlfile.Value) bool { return step.Get("why") != nil }
	steps, head := cmp.Or(root.Get("steps"), &tomlfile.Value{}), cmp.Or(root.Get("argument"), &tomlfile.Value{})
	return slices.ContainsFunc(steps.Items, hasReason) || head.Get("goal") != nil || head.Get("variables") != nil
}

func parseFile(path string) (*tomlfile.Value, *core.Error) {
	source, err := tomlfile.Load(path)
	if err != nil {
		return nil, err
	}
	return tomlfile.Parse(path, source)
}

// ReadDesign reads a design as a spec with an argument and no implementation. Its one function stands for no
// program: the variables are its parameters, the assumptions its preconditions, and the goal its one ensures.
// A goal that is only the requirement's prose is True, and has no Text.
func ReadDesign(path string) (*core.Spec, []*core.Error) {
	root, err := parseFile(path)
	if err != nil {
		return nil, []*core.Error{err}
	}
	r := &reader{root: root, env: standard().env.Extend(), spec: &core.Spec{Library: Library(), Notation: Notation{}}}
	r.design(path)
	if len(r.errs) == 0 {
		return r.spec, nil
	}
	return nil, r.report(path)
}

func (r *reader) design(path string) {
	r.ok(r.root.Unknown(designKeys...)...)
	if v := r.root.Get("requirement"); v != nil && r.ok(v.Want(tomlfile.String)) {
		r.spec.Requirement = strings.TrimSpace(v.Source.Text)
	}
	r.proofs()
	if !r.definitions(path) {
		return
	}
	r.spec.Datas, r.spec.Defs = r.env.Datas, r.env.Defs
	a, head := r.openArgument("variables", "goal")
	if a == nil || !a.variables(head.Get("variables")) {
		return
	}
	f := core.NewFunction(core.Primed("goal", r.env.Declares), a.Pos, a.Vars, core.BoolType)
	f.Requires = r.clauses("assumptions", a.context)
	f.Ensures = []core.Clause{{Name: "goal", Pos: a.Pos, Term: core.True}}
	if goal := a.formula(head.Get("goal")); goal != nil {
		f.Ensures[0] = *goal
	} else if r.spec.Requirement == "" {
		r.fail(a.Pos, `the design has no goal: want goal = "a formula" under [argument], or a requirement in prose`)
	}
	a.findLeaves("assumptions", "an assumption")
	r.spec.Pos, r.spec.Functions = a.Pos, []*core.Function{f}
	a.readSteps()
}
