package read

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
)

// Lean's spots do not come through the translation, so only their text ties one
// to the term in a finding. If none reads the same, each is a goal, in the order
// in which the check goes through them, and the result says which was confirmed.

// A form says what the spots of a clause take.
type form int

const (
	ofInput form = iota
	ofInputAndResult
	ofFunctions
)

// spots returns those of one kind that the result can mean. Named tells whether it has their text.
func (s *stater) spots(kind spotKind, named func(spot) bool) (spots []spot, of form) {
	if t := s.subject(); t != nil {
		if spots, of = s.restated(t).Spots, ofInputAndResult; s.restated(t).Allows == "" {
			of = ofFunctions
		}
	}
	for _, p := range s.wording().Preconditions {
		if p.Name == s.result.Subject {
			spots, of = p.Spots, ofInput
		}
	}
	clauses := slices.Concat(s.Spec.Requires, s.Spec.Ensures, s.Spec.Laws)
	clauses = slices.DeleteFunc(clauses, func(c core.Clause) bool { return c.Typing || c.Name != s.result.Subject })
	spots = slices.DeleteFunc(slices.Clone(spots), func(p spot) bool { return p.Kind != kind })
	if slices.ContainsFunc(spots, named) {
		spots = slices.DeleteFunc(spots, func(p spot) bool { return !named(p) })
	}
	if len(clauses) != 1 || len(spots) == 0 {
		s.fail(errNoStatement)
	}
	return spots, of
}

func has(clauses []core.Clause, name string) bool {
	return slices.ContainsFunc(clauses, func(c core.Clause) bool { return c.Name == name })
}

func (s *stater) reached(i int, p spot, args ...string) string {
	owner := s.result.Subject
	if s.subject() == nil {
		owner = fmt.Sprint(s.functions[0].Name, ".requires_", 1+slices.IndexFunc(s.Spec.Requires, func(c core.Clause) bool { return c.Name == owner }))
	}
	return s.applied(owner, fmt.Sprintf("%s_%d", p.Kind, i+1), p.Reached, args...)
}

func (s *stater) spotGoal(statement, says string, named bool) goal {
	g := goal{statement: statement, doc: "In " + s.result.Subject + ", " + says + ".", abbrevs: s.take()}
	if !named {
		g.confirms = says
	}
	return g
}

// dead says of each condition that it never holds where it stands.
func (s *stater) dead() (goals []goal) {
	named := func(p spot) bool { return strings.Contains(s.result.Message, ": "+p.Text+" cannot hold") }
	spots, of := s.spots(conditionSpot, named)
	if s.needGeneral(); s.subject() != nil && !slices.Contains(s.theorems, s.subject()) {
		s.fail(errNoStatement)
	}
	for i, p := range spots {
		binders, given := s.parameters(), ""
		switch of {
		case ofInput:
		case ofFunctions:
			binders = numbered("f", len(s.restated(s.subject()).Over))
		case ofInputAndResult:
			if has(s.Spec.Ensures, s.result.Subject) {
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
		goals = append(goals, s.spotGoal(forAll(binders, statement), p.Text+" cannot hold", named(p)))
	}
	return goals
}

// faults says of each operation that it is at fault on the witness, which meets all that the check assumes.
func (s *stater) faults() (goals []goal) {
	w := s.result.Witness
	kind, what := readSpot, "reads out of range"
	if hazard.Divides(w.Site) {
		kind, what = divisionSpot, "divides by zero"
	}
	named := func(p spot) bool { return p.Text == core.Format(w.Site) }
	spots, of := s.spots(kind, named)
	if s.err != nil {
		return nil
	}
	own := s.subject()
	elsewhere := own != nil && !slices.Contains(s.theorems, own)
	s.theorems = slices.DeleteFunc(s.theorems, func(t *theorem) bool { return t == own })
	for i, p := range spots {
		assumed, binders, args := s.faultContext(of)
		if elsewhere {
			return []goal{{statement: all(assumed...), doc: "The witness against " + own.Name + " meets the other theorems.", abbrevs: s.take()}}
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
		goals = append(goals, s.spotGoal(all(append(assumed, forAll(binders, statement))...), p.Text+" "+what, named(p)))
	}
	return goals
}

// faultContext returns what the witness of a fault must meet, and the arguments
// of the spot. Those among binders may be anything.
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
	at := slices.IndexFunc(w.Example, func(b core.Binding) bool { return b.Var.Name == s.Spec.Functions[0].Result.Name })
	if at < 0 || !has(s.Spec.Ensures, s.result.Subject) {
		s.fail(errNoStatement)
		return nil, nil, nil
	}
	input, result := s.input(w.Example), s.value(w.Example[at].Value)
	if w.Under != nil {
		assumed = append(assumed, words(s.lambdas(*w.Under, false)[0], input, "=", result))
	}
	for _, t := range s.theorems {
		if has(s.Spec.Ensures, t.Name) {
			assumed = append(assumed, s.allowedBy(t, input, result))
		}
	}
	return append([]string{s.requires(input)}, assumed...), nil, []string{input, result}
}

// valueOf returns the witness's value for a variable of a spot, or "".
func (s *stater) valueOf(v *node) string {
	// A parameter of that name would come first.
	for _, b := range slices.Backward(s.result.Witness.Example) {
		if t, err := s.general.typeOf(v.Type); err == nil && b.Var.Name == v.Name && t.Equal(b.Var.T) {
			text, _ := s.general.argument(b.Value, v.Type) // or it is left to the search
			return text
		}
	}
	return ""
}
