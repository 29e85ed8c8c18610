package patch

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/site"
)

// A Shape says where the functions of a spec may be changed. In it, and in all
// that is made from it, the spec's function variables stand for the unchanged functions.
type Shape struct {
	spec *core.Spec
	// After holds a variable for each function once it is changed: the spec's own, for one that is not.
	After []*core.Var
	where [][]region // for each function, over its parameters
}

// A region is the inputs for which some values of vars meet the conditions.
type region struct {
	vars       []*core.Var
	conditions []core.Term
}

// Nowhere returns the shape in which nothing is changed.
func Nowhere(spec *core.Spec) Shape {
	return Shape{spec: spec, After: spec.Unknowns(), where: make([][]region, len(spec.Functions))}
}

// With returns s with the ith function changed too, where its parameters meet a condition.
func (s Shape) With(i int, condition core.Term) Shape {
	return s.with(i, []region{{conditions: core.Conjuncts(condition)}})
}

// Through returns s with the ith function changed too, wherever a change of the other shape may change body.
func (s Shape) Through(i int, other Shape, body core.Term) Shape {
	return s.with(i, other.reached(body))
}

func (s Shape) with(i int, regions []region) Shape {
	s.After, s.where = slices.Clone(s.After), slices.Clone(s.where)
	s.After[i], s.where[i] = core.Fresh(s.After[i : i+1])[0], regions
	return s
}

// Changes reports whether v is the variable of a function that is changed.
func (s Shape) Changes(v *core.Var) bool { return s.indexOf(v) >= 0 }

// indexOf returns the number of the changed function that t is or applies, or -1.
func (s Shape) indexOf(t core.Term) int {
	if app, ok := t.(*core.Apply); ok {
		t = app.Fn
	}
	for i, f := range s.spec.Functions {
		if t == core.Term(f.Var) && s.After[i] != f.Var {
			return i
		}
	}
	return -1
}

// reached returns regions outside of which t has the same value after the change as before.
func (s Shape) reached(t core.Term) (all []region) {
	for _, use := range site.Find(t, func(t core.Term) bool { return s.indexOf(t) >= 0 }) {
		i := s.indexOf(use.Term)
		params := s.spec.Functions[i].Params
		var args []core.Term
		if app, ok := use.Term.(*core.Apply); ok && len(params) > 0 {
			args = app.Args
		} else {
			// A function that is passed on may be applied to anything.
			anything := core.Fresh(params)
			args, use.Vars = core.Terms(anything), slices.Concat(use.Vars, anything)
		}
		for _, r := range s.where[i] {
			fresh := core.Fresh(r.vars)
			from, to := slices.Concat(params, r.vars), slices.Concat(args, core.Terms(fresh))
			there := core.Conjuncts(core.Replace(core.And(r.conditions...), from, to))
			if len(there) == 0 {
				return []region{{}}
			}
			all = append(all, region{slices.Concat(use.Vars, fresh), slices.Concat(there, use.Path)})
		}
	}
	return all
}

// An Obligation is some instances of a statement: those at which Vars meet Given. They reach the change, and
// meet the statement's hypotheses after it.
type Obligation struct {
	Vars  []*core.Var
	Given core.Term
	Claim core.Term // the statement's conclusion, after the change
	// Before is the same instance before the change. It holds if the unchanged functions are a solution.
	Before core.Term
	// Breach is the formula that one of the instances is false.
	Breach core.Term
}

// maxEarlier limits the regions that an obligation is told to leave to others.
const maxEarlier = 3

// Obligations returns those that make a statement true after the change, if it was true before.
func (s Shape) Obligations(statement core.Statement) (all []Obligation) {
	after := func(t core.Term) core.Term { return core.Replace(t, s.spec.Unknowns(), core.Terms(s.After)) }
	before := core.Implies(core.And(statement.Guards...), statement.Body)
	var done, earlier []core.Term
	for _, r := range s.reached(before) {
		reach := core.Exists(r.vars, core.And(r.conditions...))
		if slices.ContainsFunc(done, func(old core.Term) bool { return core.Same(old, reach) }) {
			continue
		}
		system := site.System{
			Vars:       slices.Concat(statement.Vars, r.vars),
			Conditions: slices.Concat(r.conditions, []core.Term{after(core.And(statement.Guards...))}, earlier),
			Terms:      []core.Term{after(statement.Body), before},
		}.Solved(s.spec.Library)
		o := Obligation{Vars: system.Vars, Given: core.And(system.Conditions...)}
		o.Claim, o.Before = system.Terms[0], system.Terms[1]
		system.Conditions = append(system.Conditions, core.Not(o.Claim))
		o.Breach = system.Exists()
		all, done = append(all, o), append(done, reach)
		if len(r.vars) == 0 && len(earlier) < maxEarlier && len(r.conditions) > 0 {
			earlier = append(earlier, core.Not(reach))
		}
	}
	return all
}

// A Point is a condition that puts the parameters of a function at the values of some variables.
// It says nothing of the functions among them, which cannot be compared.
type Point struct {
	Holes []*core.Var
	Parts []core.Term // of the parameters, one for each hole
}

// PointOf returns the point for f.
func PointOf(f *core.Function) (p Point) {
	var add func(part core.Term)
	add = func(part core.Term) {
		t := part.Type()
		switch {
		case !t.HasFunc():
			p.Holes, p.Parts = append(p.Holes, &core.Var{Name: "point", T: t}), append(p.Parts, part)
		case isRecord(t):
			for i := range t.Fields(0) {
				add(&core.Field{Of: part, Index: i})
			}
		}
	}
	for _, param := range f.Params {
		add(param)
	}
	return p
}

// Condition returns the condition, over the parameters and the holes.
func (p Point) Condition() core.Term {
	tests := make([]core.Term, len(p.Holes))
	for i, hole := range p.Holes {
		tests[i] = core.Eq(p.Parts[i], hole)
	}
	return core.And(tests...)
}

func isRecord(t *core.Type) bool {
	return t.Kind == core.KindData && len(t.Ctors()) == 1 && !t.Recursive() && !t.Unwieldy()
}
