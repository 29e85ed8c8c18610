package argue

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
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
			if below[other] && own[other].State != report.StepStands {
				failing = append(failing, own[other])
			}
		}
		if s.State == report.StepStands && failing != nil {
			s.State = report.StepBlocked
			message := "follows from its premises, but rests on " + describe(failing)
			s.Result = r.undecided(s.Result.Draft(), message, failing)
		}
		steps = append(steps, s)
	}
	return steps
}

// describe names steps with their states: guard (broken) and clock (assumed).
func describe(steps []Step) string {
	return words.List(lo.Map(steps, func(s Step, _ int) string { return fmt.Sprintf("%s (%s)", s.Name, s.State) }))
}

// undecided returns d as bounded if all the failing steps are, and otherwise as unknown.
func (r *run) undecided(d verdict.Draft, message string, failing []Step) verdict.Result {
	if slices.ContainsFunc(failing, func(s Step) bool { return s.Result.Verdict() != verdict.Bounded }) {
		return r.judged(d.Unknown("%s", message))
	}
	bounds := lo.Uniq(lo.Map(failing, func(s Step, _ int) string { return s.Result.Bound() }))
	return r.judged(d.On(failing[0].Result.Evidence().Within(strings.Join(bounds, "; ")), "%s", message))
}

func (r *run) judged(d verdict.Draft) verdict.Result { return r.inquiry.Premises().Judge(d) }

// alone judges a step from its own obligations.
func (r *run) alone(n *node) Step {
	s := Step{Step: n.Step, State: report.StepOpen, Reused: len(r.of[n]) > 0}
	d := verdict.Ask(n.Pos, r.Name(), verdict.Step, n.Name)
	if n == r.spec {
		d.Check, d.Subject = verdict.Conclusion, ""
	}
	if n == r.spec && r.proseGoal() {
		s.State, s.Result = report.StepAssumed, r.judged(d.Unknown("the goal is prose, with no formula to check"))
		return s
	} else if n != r.spec && n.statement == nil {
		s.State, s.Result = report.StepAssumed, r.judged(d.Unknown("assumed, with no claim to check: %s", n.Why))
		return s
	}
	worst := r.of[n][0]
	var searches []verdict.Evidence
	for _, o := range r.of[n] {
		if o.severity() > worst.severity() {
			worst = o
		}
		s.Reused = s.Reused && o.reused
		searches = append(searches, o.Evidence)
	}
	switch {
	case worst.Outcome() == verdict.None:
		d = d.On(verdict.All(searches...), "%s", n.Why)
	case worst.refuted():
		d = r.explain(d, worst.Evidence, n)
	case worst.Outcome() == verdict.Found:
		d = d.Unknown("it does not follow without the assumption %s, which has no claim", words.List(worst.assumed))
		d.Details = []string{words.On(worst.Example()) + worst.fault}
	default:
		d = d.On(worst.Evidence, "%s", n.Why)
	}
	d.Details = append(d.Details, r.advice(n)...)
	s.Result = r.judged(d)
	switch s.Result.Verdict() {
	case verdict.Proved:
		s.State = report.StepStands
	case verdict.Refuted:
		s.State = report.StepBroken
	case verdict.Bounded, verdict.Unknown:
	}
	return s
}

// advice says what Lean made of a step's obligations, and what to try on those that are open.
func (r *run) advice(n *node) (lines []string) {
	for _, o := range r.of[n] {
		lines = append(lines, o.remarks...)
		if !o.Settled() && o.script == nil {
			lines = append(lines, fmt.Sprintf("cut it into smaller steps, or prove %q under [proofs]", o.title))
		}
	}
	if slices.ContainsFunc(r.of[n], func(o *obligation) bool { return o.uncited }) {
		const note = "its proof saw code that it does not cite under uses, so any change to that code checks it again"
		lines = append(lines, note)
	}
	return lines
}

// emptiness says what is known of preconditions that no input was found to meet.
func (r *run) emptiness() string {
	if r.unmet.Verdict() == verdict.Refuted {
		return r.term("no input meets the preconditions", "no values meet the assumptions")
	}
	return r.term("no input was found that meets the preconditions", "no values were found that meet the assumptions")
}

// refuted reports whether o has a counterexample, which no assumption may rule out.
func (o *obligation) refuted() bool { return o.Outcome() == verdict.Found && o.assumed == nil }

func (o *obligation) severity() int {
	if o.Failed() {
		return 5
	} else if o.refuted() {
		return 4
	}
	return slices.Index([]verdict.Outcome{verdict.None, verdict.NoneSmall, verdict.Open, verdict.Found}, o.Outcome())
}

// explain makes a finding of a broken step.
func (r *run) explain(d verdict.Draft, found verdict.Evidence, n *node) verdict.Draft {
	result := d.On(found, "step %s is broken: %s", n.Name, n.Why)
	if n == r.spec {
		result = d.On(found, "the last step, %s, does not give %s", r.last().Name, r.aim())
	}
	for _, o := range r.of[n] {
		if !o.refuted() {
			continue
		}
		result.Details = append(result.Details, words.On(o.Example())+o.fault)
		if values := observations(o); values != nil {
			result.Details = append(result.Details, "there "+words.List(values))
		}
		if result.Witness == nil {
			result.Witness = &verdict.Witness{Input: o.Example()}
		}
	}
	for _, c := range []*core.Clause{n.When, n.Claim} {
		if c != nil {
			result.Details = append(result.Details, words.Quote(*c)...)
		}
	}
	return result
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
			slices.ContainsFunc(core.FreeVars(t), func(v *core.Var) bool { return o.Example().Of(v) == nil }) {
			return true
		}
		if v, err := eval.Run(t, o.Example()); err == nil && len(values) < maxObservations {
			if text := core.Format(t) + " = " + core.FormatValue(v, t.Type()); !slices.Contains(values, text) {
				values = append(values, text)
			}
		}
		return false
	})
	return values
}

// conclude gives the verdicts on the argument as a whole, and on the program.
func (r *run) conclude(steps []Step) (whole, conforms verdict.Result) {
	impl := r.implementation()
	d := verdict.Ask(r.Argument.Pos, r.Name(), verdict.Argument, impl.Name)
	follows := func(s Step) bool { return s.State == report.StepStands || s.State == report.StepBlocked }
	failing := slices.DeleteFunc(slices.Clone(steps), follows)
	broken := slices.DeleteFunc(slices.Clone(failing), func(s Step) bool { return s.State != report.StepBroken })
	if len(failing) == 0 && !r.failsAtAGlance() {
		var proofs []verdict.Evidence
		for _, s := range steps {
			proofs = append(proofs, s.Result.Evidence().WithoutKernel(verdict.BySolver)) // it has not seen the wiring
		}
		count := words.Counted(len(r.Argument.Steps), "step")
		whole = r.judged(d.On(verdict.All(proofs...), "the wiring and all %s hold", count))
		r.confirm(&whole)
		program := verdict.Ask(impl.Pos, r.Name(), verdict.Conforms, impl.Name)
		return whole, r.judged(program.On(whole.Evidence(), "meets every clause on every input, by the argument"))
	}
	conforms = r.inquiry.Conforms(r.Argument.Implementation)
	switch {
	case len(broken) > 0:
		d = d.On(broken[0].Result.Evidence(), "the argument fails at %s", words.List(stepNames(broken)))
		d.Details = []string{verdictOnProgram(conforms.Verdict())}
		if r.design {
			d.Details = r.verdictOnGoal(conforms)
		}
	case r.unmet != nil:
		d = d.Unknown("%s, so the argument shows nothing", r.emptiness())
	case len(failing) > 0:
		message := strings.Replace("it rests on "+describe(failing), report.SpecNode, r.aim(), 1)
		return r.undecided(d, message, failing), conforms
	default:
		d = d.On(verdict.Failure("every step is proved, and yet the program breaks the spec"), "")
	}
	return r.judged(d), conforms
}

// failsAtAGlance is a check on the tool: it runs the program on a few inputs.
func (r *run) failsAtAGlance() bool {
	for _, s := range core.Statements(r.about(core.All(r.Closed()))) {
		if r.decider.Probe(context.Background(), s.Vars, s.Breach()).Settled() {
			return true
		}
	}
	return false
}

func verdictOnProgram(v verdict.Verdict) string {
	switch v {
	case verdict.Refuted:
		return "the program is wrong too: it breaks the spec"
	case verdict.Proved:
		return "only the argument is wrong: the program is proved to meet the spec without it"
	default:
		return "no input was found on which the program breaks the spec: " +
			"the argument is wrong, and the program may still be right"
	}
}

// verdictOnGoal says what the search for values that meet a design's assumptions and not its goal came to.
func (r *run) verdictOnGoal(searched verdict.Result) []string {
	inProse := func(s *core.Step) bool { return s.Claim == nil }
	switch {
	case r.proseGoal():
		return nil
	case searched.Verdict() == verdict.Proved:
		return []string{"only the argument is wrong: the goal is proved from the assumptions without it"}
	case searched.Verdict() != verdict.Refuted:
		return []string{"no values were found on which the goal fails: " +
			"the argument is wrong, and the goal may still hold"}
	}
	line := "the goal fails too: " + words.On(searched.Witness.Input) + "the assumptions hold and it does not"
	if slices.ContainsFunc(r.Argument.Steps, inProse) {
		line += ", unless a step in prose rules that out"
	}
	return []string{line}
}

func stepNames(steps []Step) []string {
	return lo.Map(steps, func(s Step, _ int) string { return s.Name })
}
