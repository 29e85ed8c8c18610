package argue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/eval"
)

// judge gives each step its verdict: from its own obligations, and then from the steps below it.
func (r *run) judge() []Step {
	own := map[*node]Step{r.spec: r.alone(r.spec)}
	var nodes []*node
	for _, s := range r.Argument.Steps {
		nodes, own[r.nodes[s]] = append(nodes, r.nodes[s]), r.alone(r.nodes[s])
	}
	var steps []Step
	for _, n := range append(slices.Clip(nodes), r.spec) {
		s, below := own[n], r.below(n.supports())
		var failing []Step
		for _, other := range nodes {
			if below[other] && own[other].State != Stands {
				failing = append(failing, own[other])
			}
		}
		if s.State == Stands && failing != nil {
			s.State, s.Result = Blocked, undecided(s.Result, "follows from its premises, but rests on "+describe(failing), failing)
		}
		steps = append(steps, s)
	}
	return steps
}

// describe names steps with their states: guard (broken) and clock (assumed).
func describe(steps []Step) string {
	words := make([]string, len(steps))
	for i, s := range steps {
		words[i] = fmt.Sprintf("%s (%s)", s.Name, s.State)
	}
	return check.List(words)
}

// undecided returns r as bounded if all the failing steps are, and otherwise as unknown.
func undecided(r check.Result, message string, failing []Step) check.Result {
	r.Verdict, r.Evidence, r.Message = core.Unknown, core.NoEvidence, message
	var bounds []string
	for _, s := range failing {
		if s.Result.Verdict != core.Bounded {
			return r
		}
		if !slices.Contains(bounds, s.Result.Bound) {
			bounds = append(bounds, s.Result.Bound)
		}
	}
	r.Verdict, r.Evidence, r.Bound = core.Bounded, failing[0].Result.Evidence, strings.Join(bounds, "; ")
	return r
}

// alone judges a step from its own obligations.
func (r *run) alone(n *node) Step {
	s := Step{Step: n.Step, State: Stands, Reused: len(r.of[n]) > 0}
	result := &s.Result
	*result = check.Result{Pos: n.Pos, Function: r.Name(), Check: StepCheck, Subject: n.Name, Message: n.Why}
	if n == r.spec {
		result.Check, result.Subject = ConclusionCheck, ""
	} else if n.statement == nil {
		s.State, result.Message = Assumed, "assumed, with no claim to check: "+n.Why
		return s
	}
	worst, evidence := r.of[n][0], core.ByKernel
	for _, o := range r.of[n] {
		if o.severity() > worst.severity() {
			worst = o
		}
		if s.Reused = s.Reused && o.reused; o.Evidence != core.ByKernel && evidence != core.BySolver {
			evidence = o.Evidence
		}
	}
	switch o := worst; {
	case r.unmet != nil && (o.Outcome == decide.None || o.Outcome == decide.NoneSmall):
		s.State, result.Message = Open, "not judged: "+r.emptiness()
		return s
	case o.Outcome == decide.None:
		result.Verdict, result.Evidence = core.Proved, evidence
	case o.refuted():
		s.State = Broken
		r.explain(result, n)
	case o.Outcome == decide.Found:
		s.State, result.Message = Open, "it does not follow without the assumption "+check.List(o.assumed)+", which has no claim"
		result.Details = []string{check.On(o.Example) + o.fault}
	case o.Outcome == decide.NoneSmall:
		s.State, result.Verdict, result.Evidence, result.Bound = Open, core.Bounded, o.Evidence, o.Bound
	default:
		s.State, result.Message, result.Failed = Open, o.Reason, o.Failed
	}
	for _, o := range r.of[n] {
		if result.Details = append(result.Details, o.remarks...); !o.Settled() && o.script == nil {
			result.Details = append(result.Details, fmt.Sprintf("cut it into smaller steps, or prove %q under [proofs]", o.title))
		}
	}
	if slices.ContainsFunc(r.of[n], func(o *obligation) bool { return o.uncited }) {
		result.Details = append(result.Details, "its proof saw code that it does not cite under uses, so any change to that code checks it again")
	}
	return s
}

// emptiness says what is known of preconditions that no input was found to meet.
func (r *run) emptiness() string {
	if r.unmet.Verdict == core.Refuted {
		return "no input meets the preconditions"
	}
	return "no input was found that meets the preconditions"
}

// refuted reports whether o has a counterexample, which no assumption may rule out.
func (o *obligation) refuted() bool { return o.Outcome == decide.Found && o.assumed == nil }

func (o *obligation) severity() int {
	if o.Failed {
		return 5
	} else if o.refuted() {
		return 4
	}
	return slices.Index([]decide.Outcome{decide.None, decide.NoneSmall, decide.Unknown, decide.Found}, o.Outcome)
}

// explain makes a finding of a broken step.
func (r *run) explain(result *check.Result, n *node) {
	result.Verdict, result.Evidence = core.Refuted, core.ByReplay
	if result.Message = "step " + n.Name + " is broken: " + n.Why; n == r.spec {
		result.Message = "the last step, " + r.last().Name + ", does not give the spec"
	}
	for _, o := range r.of[n] {
		if !o.refuted() {
			continue
		}
		result.Details = append(result.Details, check.On(o.Example)+o.fault)
		if values := observations(o); values != nil {
			result.Details = append(result.Details, "there "+check.List(values))
		}
		if result.Witness == nil {
			result.Witness = &check.Witness{Input: o.Example}
		}
	}
	for _, c := range []*core.Clause{n.When, n.Claim} {
		if c != nil {
			result.Details = append(result.Details, check.Quote(*c)...)
		}
	}
}

const maxObservations = 4

// observations returns what the outermost calls of the user's functions in o's goal give on its counterexample.
func observations(o *obligation) (values []string) {
	core.Walk(o.goal, func(t core.Term) bool {
		inner := t
		for field, ok := inner.(*core.Field); ok; field, ok = inner.(*core.Field) {
			inner = field.Of
		}
		call, ok := inner.(*core.Call)
		if !ok || call.Def.Library || call.Def.Prop || t.Type().Kind == core.KindFunc ||
			slices.ContainsFunc(core.FreeVars(t), func(v *core.Var) bool { return o.Example.Of(v) == nil }) {
			return true
		}
		if v, err := eval.Run(t, o.Example); err == nil && len(values) < maxObservations {
			if text := core.Format(t) + " = " + core.FormatValue(v, t.Type()); !slices.Contains(values, text) {
				values = append(values, text)
			}
		}
		return false
	})
	return values
}

// conclude gives the verdicts on the argument as a whole, and on the program.
func (r *run) conclude(steps []Step) (whole, conforms check.Result) {
	impl := r.implementation()
	whole = check.Result{Pos: r.Argument.Pos, Function: r.Name(), Check: WholeCheck, Subject: impl.Name}
	failing := slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.State == Stands || s.State == Blocked })
	broken := slices.DeleteFunc(slices.Clone(failing), func(s Step) bool { return s.State != Broken })
	if len(failing) == 0 && !r.failsAtAGlance() {
		whole.Verdict, whole.Evidence = core.Proved, core.BySolver
		whole.Message = fmt.Sprintf("the wiring and all %s hold", counted(len(r.Argument.Steps), "step"))
		if !slices.ContainsFunc(steps, func(s Step) bool { return s.Result.Evidence != core.ByEnumeration }) {
			whole.Evidence = core.ByEnumeration
		}
		r.confirm(&whole)
		return whole, check.Result{Pos: impl.Pos, Function: r.Name(), Check: check.Conforms, Subject: impl.Name,
			Verdict: core.Proved, Evidence: whole.Evidence, Message: "meets every clause on every input, by the argument"}
	}
	conforms = r.inquiry.Conforms(r.Argument.Implementation)
	if r.unmet != nil && conforms.Verdict != core.Refuted && !conforms.Failed {
		conforms.Verdict, conforms.Evidence, conforms.Bound = core.Unknown, core.NoEvidence, ""
		conforms.Message = "not judged: " + r.emptiness()
	}
	switch {
	case len(broken) > 0:
		whole.Verdict, whole.Evidence, whole.Message = core.Refuted, core.ByReplay, "the argument fails at "+check.List(stepNames(broken))
		whole.Details = []string{verdictOnProgram(conforms.Verdict)}
	case r.unmet != nil:
		whole.Message = r.emptiness() + ", so the argument shows nothing"
	case len(failing) > 0:
		whole = undecided(whole, "it rests on "+describe(failing), failing)
	default:
		whole.Failed, whole.Message = true, "every step is proved, and yet the program breaks the spec"
	}
	return whole, conforms
}

// failsAtAGlance is a check on the tool: it runs the program on a few inputs.
func (r *run) failsAtAGlance() bool {
	for _, s := range core.Statements(r.about(core.All(r.Closed()))) {
		if r.decider.Probe(s.Vars, core.And(core.And(s.Guards...), core.Not(s.Body))) != nil {
			return true
		}
	}
	return false
}

func verdictOnProgram(v core.Verdict) string {
	switch v {
	case core.Refuted:
		return "the program is wrong too: it breaks the spec"
	case core.Proved:
		return "only the argument is wrong: the program is proved to meet the spec without it"
	default:
		return "no input was found on which the program breaks the spec: the argument is wrong, and the program may still be right"
	}
}

func stepNames(steps []Step) []string {
	out := make([]string, len(steps))
	for i, s := range steps {
		out[i] = s.Name
	}
	return out
}
