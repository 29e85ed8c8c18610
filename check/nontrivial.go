package check

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/rewrite"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A statement is trivial if it stays true when made stronger in a way that no meaningful one would
// survive: with no hypothesis, with any function for its target, with a witness that says nothing.
// Each such statement is a pretence. One counterexample clears it, and a proof of it is the finding.

// A pretence is a stronger form of a statement.
type pretence struct {
	// breach is the condition, on the statement's variables, under which it is false.
	breach core.Term
	// cheap are other such conditions, which the evaluator can try. Each shows that breach can be met.
	cheap            []core.Term
	reason, question string
}

func (t *theorem) nontrivial() []verdict.Draft {
	d := t.ask(verdict.Nontrivial)
	switch form := t.Form; {
	case form.Hollow:
		d = d.On(verdict.InText(true), "%s says nothing: its conclusion is True in disguise", t.Name)
		d.Details, d.Question = quote(t.Declaration), "what was it meant to claim?"
		if len(form.Opened) > 0 {
			d.Details = append(d.Details, "write out "+words.List(form.Opened)+" to see it")
		}
		return []verdict.Draft{d}
	case len(form.Repeats) > 0:
		d = d.On(verdict.InText(true), "%s says nothing: its conclusion repeats its hypotheses", t.Name)
		d.Details, d.Witness = words.Quote(form.Repeats...), &verdict.Witness{Clauses: words.Names(form.Repeats)}
		d.Question = "should it prove what it assumes?"
		return []verdict.Draft{d}
	case t.absurd():
		return nil
	case t.vacuous():
		return t.finding(t.moot(verdict.Nontrivial))
	}
	searches := []verdict.Evidence{verdict.InText(false)}
	for _, kind := range []func(*reading) []pretence{t.anyTarget, t.falsePredicate, t.idleWitness, t.noHypothesis} {
		fault, p := t.survives(kind)
		if fault.Outcome() == verdict.Found {
			d = d.On(fault, "%s says little: %s", t.Name, p.reason)
			d.Details, d.Question = quote(t.Declaration), p.question
			d.Claim = core.Exists(t.general.Vars, p.breach)
			return []verdict.Draft{d}
		}
		searches = append(searches, fault)
	}
	// This one line stands for all the advisory checks that the translation did not reach.
	if reason := t.unjudged(); reason != "" {
		const format = "it was not judged for triviality, forced values or faulty operations: %s"
		return []verdict.Draft{d.Unknown(format, reason)}
	}
	return t.finding(d.Absent(verdict.All(searches...), "no reason to call it trivial applies"))
}

// unjudged says why no reading of the statement can be evaluated, or gives "".
func (t *theorem) unjudged() string {
	for _, r := range t.readings() {
		opaque := func(call *core.Call) bool { return call.Def.Body() == nil && call.Def.Float == 0 && !call.Def.Free }
		if !core.ContainsDeep(r.Formula(), core.AnyCode, opaque) {
			return ""
		}
	}
	return t.obstacle()
}

// survives looks for a pretence of one kind that is true. The evidence is Found if it returns one.
func (t *theorem) survives(kind func(*reading) []pretence) (verdict.Evidence, pretence) {
	readings := t.readings()
	if len(readings) == 0 {
		return verdict.Undecided(t.obstacle()), pretence{}
	}
	tried := readings[0]
	var faults []verdict.Evidence
	for _, p := range kind(tried) {
		fault := verdict.Not(t.falsify(tried, p), "counterexample")
		if fault.Outcome() != verdict.Open || t.general == nil {
			faults = append(faults, fault)
			continue
		}
		general := kind(t.general)
		at := slices.IndexFunc(general, func(g pretence) bool { return g.reason == p.reason })
		if at >= 0 && perhapsEmpty(t.general.Vars, general[at].breach) == nil {
			fault = verdict.Not(t.prove(general[at].breach), "counterexample")
		}
		if fault.Outcome() == verdict.Found {
			return fault, general[at]
		}
		faults = append(faults, fault)
	}
	return verdict.All(faults...), pretence{}
}

// falsify has the evaluator look for a counterexample to a pretence. It is Found or Open.
func (t *theorem) falsify(r *reading, p pretence) verdict.Evidence {
	formulas := p.cheap
	if len(formulas) == 0 {
		formulas = []core.Term{p.breach}
	}
	for _, formula := range formulas {
		if a := t.decider.Probe(t.ctx, r.Vars, formula); a.Settled() {
			return a
		}
	}
	return verdict.Undecided("it could not be shown to say something, nor to be trivial")
}

// prove tries to show that no values of the general reading meet breach. A closed part that
// wants every value to fail is refuted by one value, which a solver that must guess it seldom finds.
func (t *theorem) prove(breach core.Term) verdict.Evidence {
	r := t.general
	for _, part := range spelt(breach) {
		if len(core.FreeVars(part)) > 0 || !decide.HasQuantifier(part) {
			continue
		}
		a := r.find(verdict.Nontrivial, "a witness of a closed part", nil, core.Not(part), decide.Glance)
		if a.Outcome() == verdict.Found {
			return verdict.Not(a, "")
		}
	}
	return r.proof(verdict.Nontrivial, "a counterexample to a stronger statement", r.Vars, breach, decide.Glance)
}

// instead returns the breach of the statement with another conclusion.
func (r *reading) instead(conclusion core.Term) core.Term {
	return core.And(core.All(r.Hypotheses), core.Not(conclusion))
}

// noHypothesis is the statement without its hypotheses.
func (t *theorem) noHypothesis(r *reading) []pretence {
	if !written(r.Hypotheses) || t.Form.Dependent {
		return nil
	}
	return []pretence{{
		breach:   core.And(core.All(typing(r.Hypotheses)), core.Not(r.Conclusion)),
		reason:   "its conclusion holds with none of its hypotheses",
		question: "does the conclusion say all that the hypotheses were meant to give?",
	}}
}

// anyTarget is the statement about any functions in place of its targets. One that
// is in no spec has all the functions of the user's that it names for targets.
func (t *theorem) anyTarget(r *reading) []pretence {
	var names []string
	gather := func(wanted func(*core.Def) bool) func(core.Term) {
		return func(part core.Term) {
			if call, ok := part.(*core.Call); ok && wanted(call.Def) && !slices.Contains(names, call.Def.Name) {
				names = append(names, call.Def.Name)
			}
		}
	}
	inSpec := func(def *core.Def) bool { return !def.Library && slices.Contains(t.Targets, def.Name) }
	core.WalkDeep(r.Formula(), core.UserCode, gather(inSpec))
	if len(names) == 0 {
		core.WalkDeep(r.Formula(), func(*core.Def) bool { return false }, gather(isFunction))
	}
	isTarget := func(def *core.Def) bool { return !def.Library && slices.Contains(names, def.Name) }
	if len(names) == 0 {
		return nil
	}
	p := pretence{
		breach:   replacing(r.breach(), isTarget, func(*core.Def) core.Term { return nil }),
		reason:   "every function meets it in place of " + words.List(names),
		question: "which wrong " + names[0] + " was it meant to rule out?",
	}
	for i := range stubsTried {
		stub := func(def *core.Def) core.Term {
			values := eval.First(stubsTried, def.Result, 2)
			if len(values) == 0 {
				return nil
			}
			return core.Literal(values[i%len(values)], def.Result)
		}
		p.cheap = append(p.cheap, replacing(r.breach(), isTarget, stub))
	}
	return []pretence{p}
}

const stubsTried = 3

// isFunction reports whether def is a function of the user's, and no predicate or constant.
func isFunction(def *core.Def) bool {
	return !def.Library && !def.Prop && len(def.Params) > 0 && def.Pos.File != ""
}

// replacing returns t with other bodies for some definitions. A nil body stands for any function.
func replacing(t core.Term, chosen func(*core.Def) bool, body func(*core.Def) core.Term) core.Term {
	affected := func(def *core.Def) bool {
		calls := func(call *core.Call) bool { return chosen(call.Def) }
		return chosen(def) || def.Body() != nil && !def.Library && core.ContainsDeep(def.Body(), core.UserCode, calls)
	}
	return rewrite.NewCopier(affected, func(def *core.Def) core.Code {
		if chosen(def) {
			return core.Code{Body: body(def)}
		}
		// Any other recursion may have ended only because of what was replaced.
		if _, structural := def.Structural(); def.Recursive() && !structural {
			return core.Code{}
		}
		return core.Code{Body: def.Body()}
	}).Term(t)
}

// falsePredicate is the statement with False for a predicate that its conclusion passes on.
func (t *theorem) falsePredicate(r *reading) (all []pretence) {
	for _, at := range asserted(r.Conclusion) {
		call, ok := at.part.(*core.Call)
		if !ok || call.Def.Library || call.Def.Body() == nil {
			continue
		}
		for i, arg := range call.Args {
			given, isLambda := arg.(*core.Lambda)
			if !isPredicate(arg.Type()) || isLambda && core.IsBool(given.Body, false) || !promised(call.Def, i) {
				continue
			}
			changed := &core.Call{Def: call.Def, Args: slices.Clone(call.Args)}
			changed.Args[i] = core.Fun(core.VarsOf("_", arg.Type().Params()), core.False)
			const format = "it still holds with False for the `%s` of %s"
			all = append(all, pretence{
				breach:   r.instead(at.with(changed)),
				reason:   fmt.Sprintf(format, call.Def.Params[i].Name, call.Def.Name),
				question: "does every case of " + call.Def.Name + " look at it, and does one apply here?",
			})
		}
	}
	return all
}

func isPredicate(t *core.Type) bool {
	return t.Kind == core.KindFunc && t.Result().Kind == core.KindBool
}

// idleWitness is the statement with a witness that says nothing for one of its ∃.
func (t *theorem) idleWitness(r *reading) (all []pretence) {
	for _, at := range asserted(r.Conclusion) {
		if args, ok := core.Operands(at.part, core.OpImplies); ok && core.Mentions(args[0], at.witnesses...) {
			all = append(all, pretence{
				breach:   r.instead(at.with(core.Not(args[0]))),
				reason:   "its ∃ is met by failing the condition " + core.Format(args[0]),
				question: "was ∧ meant in place of →, or should the witness be held to more?",
			})
		}
		q, ok := at.part.(*core.Quant)
		if !ok || !q.Exists {
			continue
		}
		if elem, ok := q.Var.T.Sequence(); ok {
			item := &core.Var{Name: "item", T: elem}
			give := func(items ...core.Term) core.Term {
				return core.Replace(q.Body, []*core.Var{q.Var}, []core.Term{sequenceOf(q.Var.T, items)})
			}
			const question = "what should rule that witness out?"
			all = append(all, pretence{
				breach: r.instead(at.with(give())),
				reason: "an empty " + q.Var.Name + " meets its ∃ on every input", question: question,
			}, pretence{
				breach: r.instead(at.with(core.Exists([]*core.Var{item}, give(item)))),
				reason: "some " + q.Var.Name + " of one item meets its ∃ on every input", question: question,
			})
		}
	}
	return all
}

// sequenceOf returns the List, Array or String of type t that holds items.
func sequenceOf(t *core.Type, items []core.Term) core.Term {
	elem, _ := t.Sequence()
	var list core.Term = &core.Construct{T: core.ListOf(elem), Ctor: core.Nil}
	for _, item := range slices.Backward(items) {
		list = &core.Construct{T: list.Type(), Ctor: core.Cons, Args: []core.Term{item, list}}
	}
	if t.Is(core.ListData) {
		return list
	}
	return &core.Construct{T: t, Args: []core.Term{list}}
}
