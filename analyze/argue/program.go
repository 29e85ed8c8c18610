package argue

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/rewrite"
)

// A program is a spec with the implementation that its argument is about.
type program struct {
	*core.Spec
	functions []*core.Def // the implementation, each body under the name of its function
	// code has the definitions that the implementation reaches and the spec does not.
	code map[*core.Def]bool
	// design says that there is no program. A constant that no step can mention then stands in for one.
	design bool
}

func newProgram(spec *core.Spec) *program {
	p := &program{Spec: spec, code: map[*core.Def]bool{}, design: len(spec.Implementations) == 0}
	if p.design {
		standing := *spec
		constant := core.Implementation{Name: "design", Pos: spec.Pos, Bodies: []core.Term{core.True}}
		standing.Implementations = []core.Implementation{constant}
		p.Spec = &standing
	}
	mark := func(t core.Term, is bool) {
		core.WalkDeep(t, func(d *core.Def) bool { p.code[d] = is; return !d.Library }, func(core.Term) {})
	}
	for i, f := range spec.Functions {
		d := &core.Def{Name: f.Var.Name, Pos: p.implementation().Pos, Params: f.Params, Result: f.Result.T}
		d.Define(core.Code{Body: p.implementation().Bodies[i]})
		p.functions = append(p.functions, d)
		mark(&core.Call{Def: d}, true)
	}
	mark(core.All(spec.Clauses()), false)
	return p
}

// term returns the word for something in an argument about a program, or that in a design.
func (p *program) term(ofProgram, ofDesign string) string {
	if p.design {
		return ofDesign
	}
	return ofProgram
}

// proseGoal reports whether the program is a design whose goal has no formula.
func (p *program) proseGoal() bool { return p.design && p.Ensures()[0].Text == "" }

func (p *program) implementation() core.Implementation {
	return p.Implementations[p.Argument.Implementation]
}

// about returns t with the implementation in the place of the functions and the result.
func (p *program) about(t core.Term) core.Term {
	for i, f := range p.Functions {
		if app, ok := t.(*core.Apply); ok && app.Fn == core.Term(f.Var) {
			return core.Map(&core.Call{Def: p.functions[i], Args: app.Args}, p.about)
		}
		if t == core.Term(f.Result) {
			return &core.Call{Def: p.functions[i], Args: core.Terms(f.Params)}
		}
		if t == core.Term(f.Var) {
			params := core.Fresh(f.Params)
			return core.Fun(params, &core.Call{Def: p.functions[i], Args: core.Terms(params)})
		}
	}
	return core.Map(t, p.about)
}

// statement returns when → claim about the program, or nil for an assumption.
func (p *program) statement(s *core.Step) core.Term {
	if s.Claim == nil {
		return nil
	}
	return p.about(provided(s, s.Claim.Term))
}

// provided returns t under the condition of a step.
func provided(s *core.Step, t core.Term) core.Term {
	if s.When == nil {
		return t
	}
	return core.NewPrim(core.OpImplies, s.When.Term, t)
}

// cites reports whether a step names a definition, or the one that it is local to.
func cites(s *core.Step, d *core.Def) bool {
	return slices.ContainsFunc(s.Edges, func(e core.Edge) bool {
		return e.Step == nil && (d.Name == e.Name || strings.HasPrefix(d.Name, e.Name+"."))
	})
}

// hiding returns t with only the types of the definitions that are not open. If
// that formula is always true, so is t, whatever those definitions are changed to.
func hiding(t core.Term, open func(*core.Def) bool) core.Term {
	users := func(d *core.Def) bool { return !d.Library }
	return rewrite.NewCopier(users, func(d *core.Def) core.Code {
		if open(d) {
			return *d.Code()
		}
		return core.Code{}
	}).Term(t)
}
