package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/eval"
)

func (r Result) with(verdict core.Verdict, evidence core.Evidence, format string, args ...any) Result {
	r.Verdict, r.Evidence, r.Message = verdict, evidence, fmt.Sprintf(format, args...)
	return r
}

// absent gives the verdict of a search for a counterexample that found none. claim says what then holds.
func (r Result) absent(a decide.Answer, claim string) Result {
	switch a.Outcome {
	case decide.None:
		return r.with(core.Proved, a.Evidence, "%s", claim)
	case decide.NoneSmall:
		r.Bound = a.Bound
		return r.with(core.Bounded, a.Evidence, "%s, for %s", claim, a.Bound)
	case decide.Found, decide.Unknown:
	}
	r.Failed = a.Failed
	return r.with(core.Unknown, core.NoEvidence, "%s", a.Reason)
}

// undecided gives the verdict of a search for an example that ended with neither one nor a proof.
func (r Result) undecided(a decide.Answer, sought string) Result {
	if a.Outcome == decide.NoneSmall {
		a = decide.Answer{Reason: fmt.Sprintf("there is no %s with %s, and no proof that there is none; a larger --bound may find one", sought, a.Bound)}
	}
	return r.absent(a, "")
}

func (r Result) unknown(reason string) Result {
	return r.with(core.Unknown, core.NoEvidence, "%s", reason)
}

// withheld returns r as unknown, for a reason that no proof of its claim would lift.
func (r Result) withheld(reason string) Result {
	return Result{Pos: r.Pos, Function: r.Function, Check: r.Check, Subject: r.Subject, Message: reason, Moot: true}
}

// Weakest combines two searches for a counterexample, neither of which found one.
func Weakest(a, b decide.Answer) decide.Answer {
	rank := func(a decide.Answer) int {
		if a.Failed {
			return -1
		}
		return slices.Index([]decide.Outcome{decide.Unknown, decide.NoneSmall, decide.None}, a.Outcome)
	}
	switch {
	case rank(b) < rank(a):
		return b
	case rank(b) > rank(a):
	case a.Outcome == decide.NoneSmall && !strings.Contains(a.Bound, b.Bound):
		a.Bound += " (some clauses: " + b.Bound + ")"
	case b.Evidence == core.BySolver:
		a.Evidence = core.BySolver
	}
	return a
}

// nothingToFind is the answer to a search in which there is nothing to look at.
func nothingToFind() decide.Answer {
	return decide.Answer{Outcome: decide.None, Evidence: core.ByEnumeration}
}

// Names returns the names of clauses.
func Names(clauses []core.Clause) []string {
	out := make([]string, len(clauses))
	for i, c := range clauses {
		out[i] = c.Name
	}
	return out
}

// List joins words as a, b and c.
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Quote shows clauses, one a line, with who decided them.
func Quote(clauses ...core.Clause) []string {
	lines := make([]string, len(clauses))
	for i, c := range clauses {
		text := strings.Join(strings.Fields(c.Text), " ")
		if text == "" {
			text = core.Format(c.Term)
		}
		if lines[i] = c.Name + ": " + text; c.Source != "" {
			lines[i] += " (source: " + c.Source + ")"
		}
	}
	return lines
}

// On starts a sentence about an input.
func On(input core.Bindings) string {
	if len(input) == 0 {
		return ""
	}
	return "on " + input.String() + " "
}

// describe shows the functions of a solution, one a line.
func (p *pass) describe(label string, s Solution) []string {
	if s.Name != "" {
		return []string{label + ": the implementation " + s.Name}
	}
	lines := make([]string, len(s.Fns))
	for i, fn := range s.Fns {
		lines[i] = fmt.Sprintf("%s: %s := %s", label, p.Functions[i].Var.Name, core.Format(fn))
	}
	return lines
}

// outside says where t, under values, applies the function to an input that fails the preconditions.
func (p *pass) outside(t core.Term, values core.Bindings) []string {
	var lines []string
	core.Walk(t, func(t core.Term) bool {
		app, ok := t.(*core.Apply)
		if !ok || app.Fn != core.Term(p.f.Var) || len(lines) > 0 {
			return true
		}
		var input core.Bindings
		for i, arg := range app.Args {
			v, err := eval.Run(arg, values)
			if err != nil {
				return true
			}
			input = append(input, core.Binding{Var: p.f.Params[i], Value: v})
		}
		if holds, _ := eval.Run(p.pre, input); holds == core.Bool(false) {
			lines = append(lines, fmt.Sprintf("this calls %s %soutside the preconditions: a law has no hidden guard", p.f.Var.Name, On(input)))
		}
		return true
	})
	return lines
}
