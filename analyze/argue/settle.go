package argue

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/parallel"
	"github.com/tightspec/tightspec/verdict"
)

// An outcome is what became of the search for an obligation's counterexample.
type outcome struct {
	verdict.Evidence
	reused  bool
	uncited bool     // the proof saw code that the step does not cite
	remarks []string // from Lean
}

// settle does what decide can for an obligation, unless an earlier run has.
func (r *run) settle(ctx context.Context, o *obligation) {
	var views []view
	for v := range r.views(o) {
		views = append(views, v)
		if r.remembered(ctx, o, r.solverKey(v.key)) {
			return
		}
	}
	if r.Lean.Lean != nil && r.remembered(ctx, o, o.leanKey()) {
		return
	}
	hidden, whole := views[:len(views)-1], views[len(views)-1]
	efforts := []decide.Effort{decide.Glance, decide.Full}
	if r.decider.Probe(ctx, o.vars, whole.breach).Example() != nil {
		hidden, efforts = nil, efforts[1:]
	} else if o.script != nil && r.Lean.Lean != nil {
		efforts = efforts[:1] // whoever wrote a proof has seen the solver fail
	}
	for _, effort := range efforts {
		for _, v := range hidden {
			if a := r.find(ctx, o, v, max(effort, decide.Proof), true); a.Outcome() == verdict.None {
				o.Evidence = a
				r.remember(o, v.key)
				return
			}
		}
		o.Evidence = r.find(ctx, o, whole, effort, false)
		if o.Settled() {
			o.uncited = o.Outcome() == verdict.None && r.hidesCode(o)
			r.remember(o, whole.key)
			return
		}
	}
}

func (r *run) find(ctx context.Context, o *obligation, v view, effort decide.Effort, proofOnly bool) verdict.Evidence {
	return r.decider.Find(ctx, decide.Goal{
		Name: o.title, Meaning: "values that break the " + o.title,
		Vars: o.vars, Formula: core.And(foldLaws(v.breach, r.Library), v.breach),
		Effort: effort, NoExample: proofOnly, Library: r.Library,
	})
}

// hidesCode reports whether o reaches a part of the program that its step does not cite.
func (r *run) hidesCode(o *obligation) (found bool) {
	core.WalkDeep(o.breach(), func(d *core.Def) bool {
		found = found || r.code[d] && !d.Library && !cites(o.node.Step, d)
		return !d.Library
	}, func(core.Term) {})
	return found && o.node != r.spec
}

// review warns of the steps that do no work: those that nothing uses, and those whose premises cannot all hold.
func (r *run) review(ctx context.Context, steps []Step) error {
	vacuous := make([]bool, len(r.Argument.Steps))
	err := parallel.Each(r.Slots, len(vacuous), func(i int) { vacuous[i] = r.vacuous(ctx, steps[i]) })
	unused := r.unused()
	for i, s := range r.Argument.Steps {
		steps[i].Unused = slices.Contains(unused, r.nodes[s])
		if steps[i].Unused {
			r.Warn(s.Pos, "step %s is unused: the last step, %s, does not rest on it", s.Name, r.last().Name)
		}
		if vacuous[i] {
			r.Warn(s.Pos, "step %s says nothing: its premises and its condition contradict each other", s.Name)
		}
	}
	return err
}

func (r *run) vacuous(ctx context.Context, s Step) bool {
	n := r.nodes[s.Step]
	if s.State != report.StepStands && s.State != report.StepBlocked || core.IsBool(s.Claim.Term, false) {
		return false
	}
	given := termsOf(n.open)
	if s.When != nil {
		given = append(given, r.about(s.When.Term))
	}
	// Premises that stand are true wherever the open facts are.
	if s.State == report.StepBlocked {
		given = append(given, r.of[n][len(r.of[n])-1].conditions()...)
	}
	name, all := "premises of "+s.Name, core.And(given...)
	goal := decide.Goal{Name: name, Meaning: "values that meet the " + name, Vars: r.mentioned(all), Formula: all}
	return !core.IsBool(all, true) && r.decider.Never(ctx, goal)
}
