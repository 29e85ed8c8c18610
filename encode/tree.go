package encode

import (
	"slices"
	"strconv"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// reference returns the one term that stands for a scalar, a list or a tree.
func (e *encoder) reference(v *value) *smt.Term {
	if v.term != nil {
		return v.term
	}
	var result *smt.Term
	for c, is := range v.is {
		if is == e.False {
			continue
		}
		if built := e.constructor(v.t, c, e.flatten(v.fields[c]...)...); result == nil {
			result = built
		} else {
			result = e.Ite(is, built, result)
		}
	}
	return result
}

// constructor returns the reference that a constructor of t makes of a row of fields.
func (e *encoder) constructor(t *core.Type, ctor int, row ...*smt.Term) *smt.Term {
	e.step()
	built := e.function(t.Data.Ctors[ctor].Name, "constructor of "+e.shape(t).key, 0, e.domain(t), row...)
	if t.Is(core.ListData) {
		e.listAxioms(t, ctor)
		return built
	}
	e.axiom("fields "+strconv.Itoa(ctor), t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		var fields []*value
		for _, field := range e.shape(t).fields[ctor] {
			fields = append(fields, b.any("x", field))
		}
		whole := scalar(t, e.constructor(t, ctor, b.vars...))
		return e.identical(e.openTree(whole), e.construct(t, ctor, fields...)), [][]*smt.Term{{whole.term}}
	})
	return built
}

func (e *encoder) openTree(r *value) *value {
	e.axiom("constructors", r.t, func(b *binder) (*smt.Term, [][]*smt.Term) {
		whole := b.any("t", r.t)
		opened, triggers := e.selectors(whole)
		return e.Eq(whole.term, e.reference(opened)), triggers
	})
	opened, _ := e.selectors(r)
	return opened
}

// selectors returns r as data, and the terms that this is made of.
func (e *encoder) selectors(r *value) (*value, [][]*smt.Term) {
	s := e.shape(r.t)
	var triggers [][]*smt.Term
	v := &value{t: r.t, fields: make([][]*value, len(s.fields))}
	v.is = e.choose(r.t, len(s.fields), func(_ *core.Type, d smt.Domain) *smt.Term {
		triggers = [][]*smt.Term{{e.function("constructor", s.key, 0, d, r.term)}}
		return triggers[0][0]
	})
	for c, fields := range s.fields {
		for i, t := range fields {
			field, leaves := e.uninterpreted("field", s.key+" "+strconv.Itoa(c)+" "+strconv.Itoa(i), t, r.term)
			v.fields[c], triggers = append(v.fields[c], field), slices.Concat(triggers, leaves)
		}
	}
	return v, triggers
}
