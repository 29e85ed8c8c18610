package compare

import (
	"context"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A weigher asks whether one claim says all that another does, which is its goal. It does if its
// hypotheses admit every value that the goal's do, and its conclusion none that the goal's does not.
//
// A conclusion that is true of all values would follow from anything. So a proof counts only
// where the goal could fail, and where it cannot, some of its terms are first made variables.
type weigher struct {
	ctx     context.Context
	decider *decide.Decider
	library core.Library
	// subjects name the functions that may be any, whatever their bodies are.
	subjects []string
	// sameOpaque reports whether the definitions of that name, which have no translation, mean the same.
	sameOpaque func(name string) bool
	swapped    bool // the two versions differ in the order of their quantifiers

	vars   []*core.Var // those that are free in the formulas at hand
	side   *core.Var   // the one among them that stands for a side of a comparison, or nil
	effort decide.Effort
}

// home returns the goal, and the porter that brings another theorem to its terms.
func (w *weigher) home(t core.Theorem) (claim, *porter) {
	forget := func(d *core.Def) bool { return !d.Library && slices.Contains(w.subjects, d.Name) }
	first := newPorter(&core.Spec{Library: w.library})
	first.forgets = forget
	goal := claimOf(t, first)
	whole := core.Forall(goal.vars, core.And(slices.Concat(goal.hypotheses, goal.conclusion)...))
	p := newPorter(&core.Spec{Library: w.library, Laws: []core.Clause{{Term: whole}}})
	p.forgets, p.sameOpaque = forget, w.sameOpaque
	return goal, p
}

// implies looks for something that goal says and c does not. One way to line
// them up is enough for a proof, and only the likeliest may give a witness.
func (w *weigher) implies(c, goal claim) loss {
	result := undecided("the variables of the two versions cannot be lined up")
	lineups := c.lineups(goal)
	likeliest := slices.IndexFunc(lineups, func(i instance) bool { return i.exact || w.swapped })
	for n, i := range lineups {
		w.vars, w.effort = slices.Concat(goal.vars, i.free), lo.Ternary(n == likeliest, decide.Full, decide.Glance)
		l := w.under(i, goal)
		if l.Outcome() == verdict.None || l.Failed() {
			return l
		}
		if n == likeliest {
			result = l
		}
	}
	return result
}

func (w *weigher) under(i instance, goal claim) loss {
	all := loss{Evidence: verdict.All()}
	add := func(l loss) {
		if l.Outcome() == verdict.Found && all.Outcome() != verdict.Found && !all.Failed() {
			all = l
		} else {
			all.Evidence = verdict.All(all.Evidence, l.Evidence)
		}
	}
	parts := without(goal.conclusion, slices.Concat(i.conclusion, goal.hypotheses))
	if len(parts) > 0 {
		// A part may have moved between the hypotheses and the conclusion, as in a contrapositive.
		if e := w.byForm(i.formula(), goal.hypotheses, parts); e.Holds() {
			return loss{Evidence: e}
		}
	}
	for _, h := range without(i.hypotheses, goal.hypotheses) {
		l := w.seek(w.isSubject, w.effort, core.And(goal.hypotheses...), core.Not(h))
		l.narrowed, l.part = true, core.Format(h)
		add(l)
	}
	for _, part := range parts {
		if all.Outcome() != verdict.Found {
			l := w.follows(core.And(i.conclusion...), goal, part)
			l.part = core.Format(part)
			add(l)
		}
	}
	return all
}

// follows looks for values that meet the conclusion given, and not one part of the goal's.
func (w *weigher) follows(given core.Term, goal claim, part core.Term) loss {
	if e := w.byForm(given, goal.hypotheses, []core.Term{part}); e.Holds() {
		return loss{Evidence: e}
	}
	typing := core.And(goal.typing...)
	l := undecided("both conclusions are true of all values, and their forms cannot be lined up")
	failing := w.seek(w.isSubject, decide.Glance, typing, core.Not(part))
	if failing.Outcome() != verdict.None {
		canFail := w.canFail(failing, part)
		effort := lo.Ternary(canFail, w.effort, decide.Glance)
		sets := w.seek(w.isSubject, effort, core.And(typing, given), core.Not(part))
		switch {
		case sets.Outcome() == verdict.Found || sets.Failed():
			return sets
		case canFail && sets.Holds() && w.byAtoms(typing, given, part).Outcome() == verdict.Found:
			// As where = became ≤, and the other inequality is a theorem too.
			return undecided("the conclusions are true of the same values, but only for what the functions in them are")
		case canFail && sets.Holds():
			return sets
		case canFail:
			l = sets
		}
	}
	for _, rung := range []func(typing, given, part core.Term) loss{w.byAtoms, w.byOperands, w.byChoice} {
		if found := rung(typing, given, part); found.Settled() {
			return found
		}
	}
	return l
}

// canFail reports whether a search for values that break a formula found some, or was in no position to.
func (w *weigher) canFail(search loss, formula core.Term) bool {
	isAbstract := func(v *core.Var) bool { return core.Mentions(formula, v) && (v.T.HasParam() || v.T.HasFunc()) }
	blind := isOpaque(formula) || slices.ContainsFunc(w.vars, isAbstract)
	return search.Outcome() == verdict.Found || search.Outcome() == verdict.Open && blind && !search.SolverTrouble()
}

// byForm is None if given yields each part by logic and arithmetic alone, where the hypotheses by themselves do not.
func (w *weigher) byForm(given core.Term, hypotheses, parts []core.Term) verdict.Evidence {
	all := verdict.All()
	given, assumed := withoutLess(given), withoutLess(core.And(hypotheses...))
	for _, part := range each(parts, withoutLess) {
		e := w.needs(isProposition, assumed, given, part)
		if !e.Holds() {
			e = w.needs(isAtom, assumed, given, part)
		}
		all = verdict.All(all, e)
		if !e.Holds() {
			break
		}
	}
	return all
}

// needs is None if, with the picked terms as variables, part follows from what is assumed and given, and takes both.
func (w *weigher) needs(picks func(core.Term) bool, assumed, given, part core.Term) verdict.Evidence {
	proof := w.seek(picks, decide.Glance, core.And(assumed, given), core.Not(part))
	if proof.Outcome() != verdict.None {
		return verdict.Undecided("")
	}
	if !w.canFail(w.seek(picks, decide.Glance, assumed, core.Not(part)), core.And(assumed, part)) {
		return verdict.Undecided("")
	}
	return proof.Evidence
}

// byAtoms looks for a witness where the calls that both conclusions make may have any result.
func (w *weigher) byAtoms(typing, given, part core.Term) loss {
	shared := func(t core.Term) bool { return isAtom(t) && occursIn(given, t) && occursIn(part, t) }
	if !core.Contains(part, shared) {
		return loss{}
	}
	picks := func(t core.Term) bool { return shared(t) || w.isSubject(t) }
	l := w.seek(picks, decide.Glance, core.And(typing, given), core.Not(part))
	l.Evidence = l.OnlyExample("")
	return l
}

// byOperands lets one side of a comparison that both conclusions make be any value.
func (w *weigher) byOperands(typing, given, part core.Term) (witness loss) {
	for _, operand := range operandsIn(w.vars, part) {
		if !has(operandsIn(w.vars, given), operand) {
			continue
		}
		v := &core.Var{Name: core.Format(operand), T: operand.Type()}
		wider := *w
		wider.vars, wider.side = append(slices.Clip(w.vars), v), v
		given, part := withOperand(given, operand, v), withOperand(part, operand, v)
		if e := wider.needs(isAtom, typing, given, part); e.Holds() {
			return loss{Evidence: e}
		}
		l := wider.seek(w.isSubject, decide.Glance, core.And(typing, given), core.Not(part))
		if l.Outcome() == verdict.Found && witness.Outcome() != verdict.Found {
			witness = l
		}
	}
	return witness
}

// byChoice lines up the variables of a ∃ that both conclusions start with, and compares the choices that they accept.
func (w *weigher) byChoice(typing, given, part core.Term) loss {
	own, isQuant := given.(*core.Quant)
	wanted, isOther := part.(*core.Quant)
	if !isQuant || !isOther || !own.Exists || !wanted.Exists || !own.Var.T.Equal(wanted.Var.T) {
		return loss{}
	}
	wider := *w
	wider.vars, wider.effort = append(slices.Clip(w.vars), wanted.Var), decide.Glance
	given, part = core.Replace(own.Body, []*core.Var{own.Var}, []core.Term{wanted.Var}), wanted.Body
	towards := func(from, to core.Term) loss {
		goal := claim{typing: []core.Term{typing}, hypotheses: []core.Term{typing}, conclusion: core.Conjuncts(to)}
		return wider.under(instance{conclusion: core.Conjuncts(from)}, goal)
	}
	l := towards(given, part)
	// Choices that are merely different may stand for each other. More choices cannot.
	if l.Outcome() == verdict.Found && !w.swapped && !towards(part, given).Holds() {
		return loss{}
	}
	return l
}

// A fact is an instance of a theorem.
type fact struct {
	name string
	instance
}

// maxFacts is the most instances of other theorems from which one is derived.
const maxFacts = 40

// together is None if some facts give the goal.
func (w *weigher) together(facts []fact, goal claim) loss {
	if len(facts) == 0 {
		return undecided("")
	}
	w.vars = goal.vars
	slices.SortStableFunc(facts, func(a, b fact) int { return b.score - a.score })
	facts = facts[:min(len(facts), maxFacts)]
	all, parts := loss{Evidence: verdict.All()}, without(goal.conclusion, goal.hypotheses)
	for _, f := range facts {
		rest := without(parts, f.conclusion)
		if len(rest) == len(parts) {
			continue
		}
		applies := w.seek(w.isSubject, decide.Glance, core.And(goal.hypotheses...), core.Not(core.And(f.hypotheses...)))
		if applies.Outcome() == verdict.None {
			all.Evidence, all.by, parts = verdict.All(all.Evidence, applies.Evidence), append(all.by, f.name), rest
		}
	}
	if len(parts) > 0 {
		given := core.And(each(facts, fact.formula)...)
		all.Evidence = verdict.All(all.Evidence, w.byForm(given, goal.hypotheses, parts))
		all.by = nil
	}
	return all
}

func (w *weigher) isSubject(t core.Term) bool {
	call, ok := t.(*core.Call)
	return ok && call.Def.Body() == nil && slices.Contains(w.subjects, call.Def.Name) && !holdsFunction(t)
}

// seek looks for values that meet given and fault, where each picked term may have any value.
func (w *weigher) seek(picks func(core.Term) bool, effort decide.Effort, given, fault core.Term) loss {
	g := &generalization{over: w.vars, picks: picks}
	formula := g.formula(core.And(given, fault))
	if isOpaque(formula) {
		effort = decide.Glance // no example could be replayed
	}
	vars := lo.Filter(slices.Concat(w.vars, g.vars), func(v *core.Var, _ int) bool { return core.Mentions(formula, v) })
	e := w.decider.Find(w.ctx, decide.Goal{
		Name: "compare-theorem", Meaning: "values that tell two versions of a theorem apart",
		Vars: vars, Formula: formula, Given: g.term(given), Effort: effort, Library: w.library,
	})
	if e.Outcome() != verdict.Found {
		return loss{Evidence: e}
	}
	input := e.Example().Only(vars)
	var own, put []string
	for _, b := range input {
		value := core.FormatValue(b.Value, b.Var.T)
		if b.Var == w.side || slices.Contains(g.vars, b.Var) {
			put = append(put, value+" in place of "+b.Var.Name)
		} else {
			own = append(own, b.Var.Name+" = "+value)
		}
	}
	shown := phrase("on", strings.Join(own, ", ")) + phrase("with", words.List(put))
	return loss{Evidence: e, input: input, shown: shown}
}

// phrase returns the opening of a sentence, or nothing if there is no text.
func phrase(preposition, text string) string {
	return lo.Ternary(text == "", "", preposition+" "+text+", ")
}
