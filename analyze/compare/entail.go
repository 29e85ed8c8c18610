package compare

import (
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// An Entailment is the search for a behaviour that one spec allows and another
// forbids. None means that the first implies the second.
type Entailment struct {
	verdict.Evidence

	// The rest is set if one was Found.
	Broken  core.Clause
	Part    core.Term // of Broken that is false
	Witness *verdict.Witness
	Shown   []string // the behaviour, in words
	Others  []string // further clauses that do not follow

	printed map[string]string // the input of the witness, where only Lean has its values
}

// A demand is one part of a clause of the goal.
type demand struct {
	clause core.Clause
	// f, if not nil, says that part is over its parameters and result, and is asked
	// of the inputs that meet guard. Otherwise part is about the function variables.
	f     *core.Function
	guard core.Term
	part  core.Statement
	other *core.Var // for up_to: the result that is told apart
}

// function returns the variable of d.f, or nil.
func (d demand) function() *core.Var {
	if d.f == nil {
		return nil
	}
	return d.f.Var
}

// Entails asks whether each function that meets spec meets goal, which has the
// same function variables, and whether spec's up_to equates only what goal's
// does. Without laws, a behaviour is a result on an input, which some function
// has unless spec is unrealizable. With laws it is a whole function.
func Entails(ctx context.Context, d *decide.Decider, spec, goal *core.Spec) Entailment {
	general := newEntailer(ctx, d, spec)
	e := general.entails(goal)
	if !e.Settled() && spec.Sample != nil && goal.Sample != nil && len(spec.Laws) == 0 {
		if s, ok := newEntailer(ctx, d, spec.Sample).sampled(goal.Sample); ok {
			e = s
		}
	}
	notImplied := unread("what could be read does not imply " + e.Broken.Name)
	stands := general.inquiry.Premises().Assuming(e.Evidence, notImplied)
	stands = check.NewInquiry(ctx, goal, d).Premises().Requiring(stands, unread("what could be read is implied"))
	if stands.Outcome() != e.Outcome() {
		return Entailment{Evidence: stands}
	}
	return e
}

// sampled is entails for two specs at particular types, and whether its answer carries over to the generic ones.
func (e *entailer) sampled(goal *core.Spec) (Entailment, bool) {
	s, under := e.entails(goal), e.inquiry.Premises().Instantiated()
	if under.Assuming(s.Evidence, verdict.Omitted).Outcome() != verdict.Found {
		return s, s.Failed()
	}
	d := verdict.Ask(e.Pos, e.Name(), verdict.NoWeaker, "").On(s.Evidence, "")
	d.Witness = s.Witness
	return s, s.Witness.Results != nil && under.Doubt(d) == ""
}

// unread says why clauses that were dropped leave something unknown.
func unread(shown string) func([]core.Omission) string {
	return func(dropped []core.Omission) string {
		parts := each(dropped, func(o core.Omission) string {
			return fmt.Sprintf("%s at %s (%s)", o.Name, o.Pos, o.Reason)
		})
		return shown + ", but this could not be read: " + words.List(parts)
	}
}

type entailer struct {
	*core.Spec
	ctx     context.Context
	decider *decide.Decider
	inquiry check.Inquiry
	demands []demand // its own
}

func newEntailer(ctx context.Context, d *decide.Decider, spec *core.Spec) *entailer {
	inquiry := check.NewInquiry(ctx, spec, d)
	return &entailer{Spec: spec, ctx: ctx, decider: d, inquiry: inquiry, demands: demandsOf(spec)}
}

func demandsOf(s *core.Spec) (all []demand) {
	add := func(c core.Clause, f *core.Function, guard, t core.Term) {
		for _, part := range core.Statements(t) {
			all = append(all, demand{clause: c, f: f, guard: guard, part: part})
		}
	}
	for _, f := range s.Functions {
		for _, c := range f.Ensures {
			add(c, f, core.All(f.Requires), c.Term)
		}
	}
	for _, c := range s.Laws {
		for _, part := range core.Statements(c.Term) {
			if len(s.Functions) == 1 {
				if t, ok := core.Pointwise(s.Only(), part.Term()); ok {
					add(c, s.Only(), core.True, t)
					continue
				}
			}
			add(c, nil, core.True, part.Term())
		}
	}
	return all
}

// own returns a function of the goal with the contract that this spec gives it.
func (e *entailer) own(f *core.Function) *core.Function { return e.Function(f.Var.Name) }

// distinctions returns the demands that an allowed result be told apart from all that goal tells it apart from.
func (e *entailer) distinctions(goal *core.Spec) (all []demand) {
	for _, f := range goal.Functions {
		own := e.own(f)
		if own.UpTo == nil || f.UpTo != nil && core.Same(own.UpTo.Term, f.UpTo.Term) {
			continue
		}
		other := &core.Var{Name: "other", T: f.Result.T}
		clause := core.Clause{Name: "up_to", Pos: goal.Pos, Text: "none, so results are compared by equality"}
		if f.UpTo != nil {
			clause.Pos, clause.Text, clause.Term = f.UpTo.Pos, f.UpTo.Text, f.UpTo.Term
		}
		part := core.Statement{
			Vars:   []*core.Var{other},
			Guards: []core.Term{own.Agree(f.Result, other)},
			Body:   f.Agree(f.Result, other),
		}
		guard := core.And(core.All(f.Requires), core.All(own.Requires))
		all = append(all, demand{clause: clause, f: f, guard: guard, part: part, other: other})
	}
	return all
}

func (e *entailer) entails(goal *core.Spec) Entailment {
	open := slices.DeleteFunc(append(demandsOf(goal), e.distinctions(goal)...), e.states)
	all := Entailment{Evidence: verdict.All()}
	// A glance at every demand comes first, since one witness makes the hard proofs needless.
	var hard []demand
	for _, want := range open {
		named := want.clause.Name == all.Broken.Name || slices.Contains(all.Others, want.clause.Name)
		if all.Outcome() == verdict.Found && named {
			continue
		}
		switch a := e.pointwise(want, decide.Glance); {
		case a.Failed():
			return Entailment{Evidence: a}
		case a.Outcome() == verdict.None && all.Outcome() != verdict.Found:
			all.Evidence = verdict.All(all.Evidence, a)
		case a.Outcome() != verdict.Found || len(e.Laws) > 0:
			hard = append(hard, want)
		case all.Outcome() == verdict.Found:
			all.Others = append(all.Others, want.clause.Name)
			all.Witness.Clauses = append(all.Witness.Clauses, want.clause.Name)
		default:
			all = e.onInput(want, a)
		}
	}
	for _, want := range hard {
		if all.Outcome() == verdict.Found {
			break
		}
		if one := e.settle(want); one.Outcome() == verdict.Found {
			all = one
		} else {
			all.Evidence = verdict.All(all.Evidence, one.Evidence)
		}
	}
	return all
}

// states reports whether the spec says word for word what is wanted.
func (e *entailer) states(want demand) bool {
	return core.IsBool(want.part.Body, true) || slices.ContainsFunc(e.demands, func(own demand) bool {
		applies := own.function() == want.function() && includes(want.guard, own.guard)
		return applies && core.Same(own.part.Term(), want.part.Term())
	})
}

// includes reports whether each conjunct of b is one of a.
func includes(a, b core.Term) bool {
	have := core.Conjuncts(a)
	return lo.EveryBy(core.Conjuncts(b), func(t core.Term) bool {
		return slices.ContainsFunc(have, func(u core.Term) bool { return core.Same(t, u) })
	})
}

// pointwise looks for an input and a result that break want, and that the clauses about single inputs allow.
func (e *entailer) pointwise(want demand, effort decide.Effort) verdict.Evidence {
	if want.f == nil {
		return verdict.Evidence{}
	}
	var everywhere []core.Term
	f := e.own(want.f)
	for _, own := range demandsOf(e.With(f, core.Contract{})) {
		if own.function() == f.Var {
			everywhere = append(everywhere, own.part.Term())
		}
	}
	cases := []core.Term{core.All(f.Ensures)}
	if pre := core.All(f.Requires); !includes(want.guard, pre) {
		cases = []core.Term{core.Not(pre), core.And(pre, cases[0])}
	}
	all := verdict.All()
	guards, broken := core.And(want.part.Guards...), core.Not(want.part.Body)
	for _, allowed := range cases {
		a := e.decider.Find(e.ctx, decide.Goal{
			Name:    "compare-" + want.clause.Name,
			Meaning: "an allowed result that breaks " + want.clause.Name,
			Vars:    append(f.Point(), want.part.Vars...),
			Formula: core.And(want.guard, guards, broken, allowed, core.And(everywhere...)),
			Given:   core.And(want.guard, guards, allowed),
			Effort:  effort,
			Library: e.Library,
		})
		if a.Outcome() == verdict.Found {
			return a
		}
		all = verdict.All(all, a)
	}
	return all
}

// settle decides one demand with full effort.
func (e *entailer) settle(want demand) Entailment {
	if want.f != nil && len(e.Laws) == 0 {
		a := e.pointwise(want, decide.Full)
		if a.Outcome() == verdict.Found {
			return e.onInput(want, a)
		}
		return Entailment{Evidence: a}
	}
	s := want.part
	if f := want.f; f != nil {
		at := func(t core.Term) core.Term { return f.Giving(f.Call(), t) }
		guards := append([]core.Term{want.guard}, each(s.Guards, at)...)
		s = core.Statement{Vars: slices.Concat(f.Params, s.Vars), Guards: guards, Body: at(s.Body)}
	}
	c := e.inquiry.Counter(want.clause.Name, s)
	if c.Outcome() == verdict.Found {
		return e.byFunction(want, c)
	}
	if !c.Settled() && want.f != nil {
		// The clauses about single inputs may imply it without the laws, given more effort.
		if alone := e.pointwise(want, decide.Full); alone.Holds() {
			return Entailment{Evidence: alone}
		}
	}
	return Entailment{Evidence: c.Evidence}
}
