package compare

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/verdict"
)

// A Question has Lean seek, in the file of NEW, values that show an edit to be weaker. It needs no translation.
type Question struct {
	Goal evaluate.Goal
	Edit *Edit

	narrowed bool
	part     string
}

// Questions returns those that could settle an edit which is still open. There are none where
// the hypotheses and the conclusion have both changed, and the one may make up for the other.
func (e *Edit) Questions() []Question {
	if !e.paired() || e.forward.Settled() || e.Now.Read == nil || !e.keepsCode() || len(e.beneath) > 0 {
		return nil
	}
	l := e.lineup
	switch {
	case !l.Variables.Kept() || !l.Variables.Known():
		return nil
	case l.Conclusion.Known() && !l.Hypotheses.Known():
		return e.narrowings()
	case l.Hypotheses.Kept():
		return e.loosenings()
	}
	return nil
}

// narrowings ask for values that meet all hypotheses of OLD, and fail one of NEW.
func (e *Edit) narrowings() (all []Question) {
	h := e.lineup.Hypotheses
	binderOf := func(i int) int { return e.Now.Hypotheses[i].Binder }
	changed := lo.Uniq(each(h.Gained, binderOf))
	var also []string
	for i, at := range h.Now {
		if at >= 0 && !slices.Contains(changed, binderOf(at)) {
			continue
		}
		if !e.readsAlikeInNew(e.Then.Hypotheses[i]) {
			return nil
		}
		also = append(also, e.Then.Hypotheses[i].Text)
	}
	for _, binder := range changed {
		gained := lo.Filter(h.Gained, func(i, _ int) bool { return binderOf(i) == binder })
		goal := evaluate.Goal{Theorem: e.Now.ID, Break: []int{binder}, Drop: lo.Without(changed, binder), Also: also}
		part := some(texts(e.Now.Hypotheses), gained, " ∧ ")
		all = append(all, Question{Goal: goal, Edit: e, narrowed: true, part: part})
	}
	return all
}

// loosenings ask for values that meet the conclusion of NEW, and fail a part of OLD's.
func (e *Edit) loosenings() (all []Question) {
	binders := lo.Uniq(each(e.Now.Hypotheses, func(p shape.Piece) int { return p.Binder }))
	for _, i := range e.lineup.Conclusion.Lost {
		if part := e.Then.Conclusion[i]; e.readsAlikeInNew(part) {
			goal := evaluate.Goal{Theorem: e.Now.ID, Drop: binders, Conclusion: evaluate.Met}
			goal.Also = []string{"¬ (" + part.Text + ")"}
			all = append(all, Question{Goal: goal, Edit: e, part: part.Text})
		}
	}
	return all
}

// readsAlikeInNew reports whether the text of a piece of OLD means the same over the variables of NEW.
// With no variable, nothing in the text would fix the types of its numerals.
func (e *Edit) readsAlikeInNew(p shape.Piece) bool {
	keepsName := func(i int) bool {
		then, now := e.Then.Variables[i], e.Now.Variables[e.lineup.Variables.Now[i]]
		return then.IsInstance || then.Name == now.Name
	}
	keepsMeaning := func(id string) bool {
		old := e.Then.Shapes.Constants[id]
		return old != nil && e.subjects.SameConstant(old, e.Now.Shapes.Named(old.Name))
	}
	return len(p.Vars) > 0 && lo.EveryBy(p.Vars, keepsName) && lo.EveryBy(p.Uses, keepsMeaning)
}

// Answer records what Lean found.
func (q Question) Answer(a evaluate.Answer) {
	e := q.Edit
	if e.forward.Settled() || a.Evidence.Outcome() != verdict.Found {
		return
	}
	printed := lo.SliceToMap(a.Values, func(v evaluate.Value) (string, string) { return v.Name, v.Text })
	e.forward = loss{Evidence: a.Evidence, narrowed: q.narrowed, part: q.part, printed: printed}
	e.forward.shown = phrase("on", a.Example())
}
