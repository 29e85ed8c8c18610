package encode

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// A function that lies in data, or that a quantifier ranges over, has to be a term. In an
// unbounded encoding it is then a reference: a member of an uninterpreted sort, with one
// uninterpreted function that applies it. A closure is made into one by a constructor
// for its template, with an axiom that says what applying it gives. All of that is true
// when the sort is taken to be all functions, so unsat is still a proof.

// noteStored records the types of function that the variables and quantifiers hold or pass.
// Their values are references wherever they are arguments, so that a law about all of them fits each.
func (e *encoder) noteStored(vars []*core.Var, formula core.Term) {
	note := func(t *core.Type) bool {
		if t.Kind == core.KindFunc && !e.isStored(t) {
			e.stored = append(e.stored, t)
		}
		return false
	}
	for _, v := range vars {
		inside := []*core.Type{v.T}
		if v.T.Kind == core.KindFunc {
			inside = v.T.Args
		}
		for _, t := range inside {
			t.Involves(note)
		}
	}
	core.WalkDeep(formula, core.UserCode, func(t core.Term) {
		if q, ok := t.(*core.Quant); ok {
			q.Var.T.Involves(note)
		}
	})
}

func (e *encoder) isStored(t *core.Type) bool {
	return t.Kind == core.KindFunc && slices.ContainsFunc(e.stored, t.Equal)
}

// applyReference also returns the terms that the result is made of.
func (e *encoder) applyReference(f *value, args []*value) (*value, [][]*smt.Term) {
	row := append([]*smt.Term{f.term}, e.flatten(args...)...)
	return e.uninterpreted("apply", e.shape(f.t).key, f.t.Result(), row...)
}

// functionReference returns the term for a closure or an unknown.
func (e *encoder) functionReference(f *value) *smt.Term {
	var key string
	if f.unknown != nil {
		key = f.unknown.key
	} else {
		key = f.template.key
	}
	made := func(row []*smt.Term) *smt.Term { return e.function("closure", key, 0, e.domain(f.t), row...) }
	reference := made(e.flatten(f.captured...))
	e.axiom("closure "+key, f.t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		general := &value{t: f.t, unknown: f.unknown, template: f.template}
		for _, captured := range f.captured {
			general.captured = append(general.captured, b.any("x", captured.t))
		}
		whole := scalar(f.t, made(slices.Clone(b.vars)))
		var args []*value
		for _, param := range f.t.Params() {
			args = append(args, b.any("x", param))
		}
		result, triggers := e.applyReference(whole, args)
		return e.identical(result, e.apply(general, args)), triggers
	})
	return reference
}
