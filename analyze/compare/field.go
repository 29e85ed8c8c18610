package compare

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/shape"
)

// The translation of a proof field has the code of the other fields written into it. But the field is a promise about
// that code, and says more than is needed of the code at hand: a hypothesis that the code makes idle still narrows it.
// So each hypothesis and conclusion that speaks of the code, and that has not changed, is made a call of an unknown.

// A masked is the two versions of a proof field with those calls.
type masked struct {
	then, now core.Theorem
	unknowns  []string
	// showsCode says that a part which has changed speaks of the code, and is left as it is.
	showsCode bool
}

func (e *Edit) masked(then, now core.Theorem) masked {
	m := masked{then: then, now: now}
	m.then.Hypotheses, m.now.Hypotheses = slices.Clone(then.Hypotheses), slices.Clone(now.Hypotheses)
	old, fresh := e.Then.binders(&m.then), e.Now.binders(&m.now)
	partners := slices.Concat(e.lineup.Hypotheses.Now, each(e.lineup.Conclusion.Now, func(at int) int {
		return lo.Ternary(at < 0, at, at+len(e.Now.Hypotheses))
	}))
	hidden := 0
	for _, b := range old {
		at := slices.IndexFunc(fresh, func(other binder) bool {
			return slices.Equal(other.indices, each(b.indices, func(i int) int { return partners[i] }))
		})
		if at < 0 || !b.ofCode() || !slices.EqualFunc(b.pieces, fresh[at].pieces, e.subjects.Same) {
			continue
		}
		name := "(" + b.pieces[0].Text + ")"
		call, other := b.call(name, e.Then, then), fresh[at].call(name, e.Now, now)
		if call != nil && other != nil && !slices.Contains(m.unknowns, name) {
			*b.term, *fresh[at].term = call, other
			m.unknowns, hidden = append(m.unknowns, name), hidden+2
		}
	}
	m.showsCode = hidden < lo.CountBy(slices.Concat(old, fresh), binder.ofCode)
	return m
}

// A binder is a whole hypothesis or a whole conclusion.
type binder struct {
	pieces  []shape.Piece
	indices []int      // of those, where the conclusion's come after the hypotheses
	term    *core.Term // its place in the translation, or nil if that is not known
}

func (s *Statement) binders(t *core.Theorem) (all []binder) {
	pieces := slices.Concat(s.Hypotheses, s.Conclusion)
	for _, indices := range lo.PartitionBy(lo.Range(len(pieces)), func(i int) int {
		return lo.Ternary(i < len(s.Hypotheses), pieces[i].Binder, -1)
	}) {
		all = append(all, binder{indices: indices, pieces: each(indices, func(i int) shape.Piece { return pieces[i] })})
	}
	var terms []*core.Term
	for i := range t.Hypotheses {
		if !t.Hypotheses[i].Typing {
			terms = append(terms, &t.Hypotheses[i].Term)
		}
	}
	terms = append(terms, &t.Conclusion)
	if len(terms) == len(all) && len(s.Conclusion) > 0 {
		for i := range all {
			all[i].term = terms[i]
		}
	}
	return all
}

func (b binder) ofCode() bool {
	return slices.ContainsFunc(b.pieces, func(p shape.Piece) bool { return p.OfCode })
}

// call returns an unknown of that name at the variables of b, or nil if the translation does not show which they are.
func (b binder) call(name string, s *Statement, t core.Theorem) core.Term {
	var vars []*core.Var
	for _, i := range lo.FlatMap(b.pieces, func(p shape.Piece, _ int) []int { return p.Vars }) {
		v := s.Variables[i]
		namesakes := lo.Filter(t.Vars, func(own *core.Var, _ int) bool { return own.Name == v.Name })
		if len(namesakes) != 1 && !v.IsType && !v.IsInstance {
			return nil
		}
		vars = append(vars, namesakes...)
	}
	if b.term == nil {
		return nil
	}
	unknown := &core.Def{Name: name, Params: core.Fresh(vars), Result: core.BoolType, Prop: true}
	return &core.Call{Def: unknown, Args: core.Terms(vars)}
}
