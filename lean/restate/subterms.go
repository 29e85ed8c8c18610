package restate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
	"github.com/tightspec/tightspec/lean/read"
)

// Lean's subterms do not come through the translation, so only their text ties one
// to the term in a finding. If none reads the same, each is a goal, in the order
// in which the check goes through them, and the result says which was confirmed.

// A form says what the subterms of a clause take.
type form int

const (
	ofInput form = iota
	ofInputAndResult
	ofFunctions
)

// subterms returns those of one kind that the result can mean. Named tells whether it has their text.
func (s *stater) subterms(kind read.SubtermKind, named func(read.Subterm) bool) (subterms []read.Subterm, of form) {
	if t := s.subject(); t != nil {
		subterms, of = s.restated(t).Subterms, ofInputAndResult
		if s.restated(t).Allows == "" {
			of = ofFunctions
		}
	}
	for _, p := range s.text().Preconditions {
		if p.Name == s.result.Subject {
			subterms, of = p.Subterms, ofInput
		}
	}
	clauses := s.Spec.Clauses()
	clauses = slices.DeleteFunc(clauses, func(c core.Clause) bool { return c.Typing || c.Name != s.result.Subject })
	subterms = slices.DeleteFunc(slices.Clone(subterms), func(p read.Subterm) bool { return p.Kind != kind })
	if slices.ContainsFunc(subterms, named) {
		subterms = slices.DeleteFunc(subterms, func(p read.Subterm) bool { return !named(p) })
	}
	if len(clauses) != 1 || len(subterms) == 0 {
		s.fail(ErrNoStatement)
	}
	return subterms, of
}

func has(clauses []core.Clause, name string) bool {
	return slices.ContainsFunc(clauses, func(c core.Clause) bool { return c.Name == name })
}

func (s *stater) reached(i int, p read.Subterm, args ...string) string {
	owner := s.result.Subject
	if s.subject() == nil {
		at := slices.IndexFunc(s.Spec.Requires(), func(c core.Clause) bool { return c.Name == owner })
		owner = fmt.Sprint(s.Functions[0].Name, ".requires_", at+1)
	}
	return s.applied(owner, fmt.Sprintf("%s_%d", p.Kind, i+1), p.Reached, args...)
}

func (s *stater) subtermGoal(statement, says string, named bool) Goal {
	g := Goal{Statement: statement, Doc: "In " + s.result.Subject + ", " + says + ".", Abbrevs: s.take()}
	if !named {
		g.Confirms = says
	}
	return g
}

// dead says of each condition that it never holds where it stands.
func (s *stater) dead() (goals []Goal) {
	named := func(p read.Subterm) bool { return strings.Contains(s.result.Message, ": "+p.Text+" cannot hold") }
	subterms, of := s.subterms(read.ConditionSubterm, named)
	s.needGeneral()
	if s.subject() != nil && !slices.Contains(s.theorems, s.subject()) {
		s.fail(ErrNoStatement)
	}
	for i, p := range subterms {
		binders, given := s.parameters(), ""
		switch of {
		case ofInput:
		case ofFunctions:
			binders = numbered("f", len(s.restated(s.subject()).Over))
		case ofInputAndResult:
			if has(s.Spec.Ensures(), s.result.Subject) {
				given = s.requires(words(binders...))
			}
			binders = append(binders, fresh("result", binders))
		}
		for _, v := range p.Vars {
			binders = append(binders, fresh(v.Name, binders))
		}
		statement := "¬ " + s.reached(i, p, binders...)
		if given != "" {
			statement = given + " → " + statement
		}
		goals = append(goals, s.subtermGoal(forAll(binders, statement), p.Text+" cannot hold", named(p)))
	}
	return goals
}

// faults says of each operation that it is at fault on the witness, which meets all that the check assumes.
func (s *stater) faults() (goals []Goal) {
	w := s.result.Witness
	kind, what := read.ReadSubterm, "reads out of range"
	if hazard.Divides(w.Site) {
		kind, what = read.DivisionSubterm, "divides by zero"
	}
	named := func(p read.Subterm) bool { return p.Text == core.Format(w.Site) }
	subterms, of := s.subterms(kind, named)
	if s.err != nil {
		return nil
	}
	own := s.subject()
	elsewhere := own != nil && !slices.Contains(s.theorems, own)
	s.theorems = slices.DeleteFunc(s.theorems, func(t *read.WordedTheorem) bool { return t == own })
	for i, p := range subterms {
		assumed, binders, args := s.faultContext(of)
		if elsewhere {
			doc := "The witness against " + own.Name + " meets the other theorems."
			return []Goal{{Statement: all(assumed...), Doc: doc, Abbrevs: s.take()}}
		}
		var open []string
		for _, v := range p.Vars {
			arg := s.valueOf(v)
			if arg == "" {
				arg = fresh(v.Name, slices.Concat(open, binders))
				open = append(open, arg)
			}
			args = append(args, arg)
		}
		statement := s.reached(i, p, args...)
		if open != nil {
			statement = "∃ " + words(open...) + ", " + statement
		}
		statement = all(append(assumed, forAll(binders, statement))...)
		goals = append(goals, s.subtermGoal(statement, p.Text+" "+what, named(p)))
	}
	return goals
}

// faultContext returns what the witness of a fault must meet, and the arguments
// of the subterm. Those among binders may be anything.
func (s *stater) faultContext(of form) (assumed, binders, args []string) {
	w := s.result.Witness
	if w.Under != nil {
		assumed = []string{s.meets(*w.Under)}
	}
	switch {
	case of == ofInput:
		return nil, nil, []string{s.input(w.Example)}
	case of == ofFunctions && w.Under != nil:
		return assumed, nil, s.over(s.restated(s.subject()), s.lambdas(*w.Under, true))
	case of == ofFunctions:
		binders = numbered("f", len(s.restated(s.subject()).Over))
		return nil, binders, binders
	}
	isResult := func(b core.Binding) bool { return b.Var.Name == s.Functions[0].Core.Result.Name }
	at := slices.IndexFunc(w.Example, isResult)
	if at < 0 || !has(s.Spec.Ensures(), s.result.Subject) {
		s.fail(ErrNoStatement)
		return nil, nil, nil
	}
	input, result := s.input(w.Example), s.value(w.Example[at].Value)
	if w.Under != nil {
		assumed = append(assumed, words(s.lambdas(*w.Under, false)[0], input, "=", result))
	}
	for _, t := range s.theorems {
		if has(s.Spec.Ensures(), t.Name) {
			assumed = append(assumed, s.allowedBy(t, input, result))
		}
	}
	return append([]string{s.requires(input)}, assumed...), nil, []string{input, result}
}

// valueOf returns the witness's value for a variable of a subterm, or "".
func (s *stater) valueOf(v read.Variable) string {
	// A parameter of that name would come first.
	for _, b := range slices.Backward(s.result.Witness.Example) {
		if s.HasType(v, b.Var.T) && b.Var.Name == v.Name {
			text, _ := s.Argument(v, b.Value) // or it is left to the search
			return text
		}
	}
	return ""
}
