package report

import (
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/analyze/argue"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
)

// An Argument is the graph behind the results that argue gives for one file.
type Argument struct {
	Place
	Function       string  `json:"function"`
	Implementation string  `json:"implementation"`
	Verdict        Verdict `json:"verdict"`
	Steps          []Step  `json:"steps"` // the last stands for the spec
}

// A Step is a node of an argument.
type Step struct {
	Name      string      `json:"name"`
	Line      int         `json:"line"`
	Why       string      `json:"why"`
	When      string      `json:"when,omitempty"`
	Claim     string      `json:"claim,omitempty"`
	Induction string      `json:"induction,omitempty"`
	Edges     []Edge      `json:"edges"`
	Verdict   Verdict     `json:"verdict"`
	State     argue.State `json:"state"`
	Was       argue.State `json:"was,omitempty"` // in the last run on the file
	Reused    bool        `json:"reused"`
	Unused    bool        `json:"unused,omitempty"`
}

// An Edge is one thing that a step uses.
type Edge struct {
	Kind   core.EdgeKind     `json:"kind"`
	To     string            `json:"to"`
	Target string            `json:"target"` // step, precondition or definition
	With   map[string]string `json:"with,omitempty"`
}

const toStep = "step"

// AddArgument records all that argue found about a spec.
func (r *Report) AddArgument(o *argue.Outcome) {
	if r.Reject(o.Errors...); len(o.Errors) > 0 {
		return
	}
	for _, w := range o.Warnings {
		r.Warn(w.Pos, "%s", w.Message)
	}
	a := Argument{Place: Place(o.Whole.Pos), Function: o.Whole.Function, Implementation: o.Whole.Subject, Verdict: Verdict(o.Whole.Verdict().String())}
	if o.Unmet != nil {
		r.Add(*o.Unmet)
	}
	for _, s := range o.Steps {
		r.Add(s.Result)
		a.Steps = append(a.Steps, stepOf(s))
	}
	r.Add(o.Whole, o.Conforms)
	r.Arguments = append(r.Arguments, a)
	for _, line := range a.changes() {
		r.Note(core.Pos{File: a.File}, "%s", line)
	}
}

func stepOf(s argue.Step) Step {
	out := Step{Name: s.Name, Line: s.Pos.Line, Why: s.Why, Edges: []Edge{}, Verdict: Verdict(s.Result.Verdict().String()),
		State: s.State, Was: s.Was, Reused: s.Reused, Unused: s.Unused}
	if s.When != nil {
		out.When = s.When.Text
	}
	if s.Claim != nil {
		out.Claim = s.Claim.Text
	}
	if on := s.Induction; on != nil {
		out.Induction = on.Var.Name + " := " + core.Format(on.Value)
	}
	for _, e := range s.Edges {
		edge := Edge{Kind: e.Kind, To: e.Name, Target: "definition"}
		if e.Step != nil {
			edge.Target = toStep
		} else if e.Requires != nil {
			edge.Target = "precondition"
		}
		if e.With != nil {
			edge.With = map[string]string{}
		}
		for _, a := range e.With {
			edge.With[a.Var.Name] = core.Format(a.Value)
		}
		out.Edges = append(out.Edges, edge)
	}
	return out
}

// named returns the names of the steps that match.
func (a Argument) named(match func(Step) bool) (names []string) {
	for _, s := range a.Steps {
		if match(s) {
			names = append(names, s.Name)
		}
	}
	return names
}

// changes says, a sentence a line, how this run differs from earlier ones.
func (a Argument) changes() (lines []string) {
	say := func(format string, names []string) {
		if names != nil {
			lines = append(lines, fmt.Sprintf(format, words.List(names)))
		}
	}
	if slices.ContainsFunc(a.Steps, func(s Step) bool { return s.Reused }) {
		again := a.named(func(s Step) bool { return !s.Reused && s.State != argue.Assumed })
		if say("checked again: %s; the other obligations are unchanged since an earlier run", again); again == nil {
			lines = append(lines, "no obligation has changed since an earlier run; --no-cache checks them all again")
		}
	}
	fault := func(s argue.State) bool { return s == argue.Broken || s == argue.Open }
	broke := a.named(func(s Step) bool { return s.State == argue.Broken && s.Was != "" && s.Was != argue.Broken })
	lost := a.named(func(s Step) bool { return s.State == argue.Open && s.Was != "" && !fault(s.Was) })
	say("broken since the last run: %s", broke)
	say("no longer proved: %s", lost)
	if broke != nil || lost != nil {
		say("still standing: %s", a.named(func(s Step) bool { return s.State == argue.Stands }))
	}
	say("mended since the last run: %s", a.named(func(s Step) bool { return fault(s.Was) && (s.State == argue.Stands || s.State == argue.Blocked) }))
	return lines
}
