package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/verdict"
)

// A Review joins what was found of specs with what was found of single statements, so that each cause is told once.
//
// Where the comparison of a spec is decided, it speaks for its theorems: the rest may make up for one that was
// weakened. Where it is not, and for a theorem in no spec, the statement is compared by itself.
type Review struct {
	Edits    []*Edit
	Matches  []Match
	Outcomes []Outcome // one for each match
	// Audits are the findings of Audits, which tell of an axiom that has changed under a proof.
	Audits []verdict.Result
}

// changed returns the result for the functions that a match has on both sides, or nil.
func (o Outcome) changed() *Change {
	if at := slices.IndexFunc(o.Changes, func(c Change) bool { return c.Forward != nil }); at >= 0 {
		return &o.Changes[at]
	}
	return nil
}

// homes returns for each edit the indices of the matches whose comparison takes it in.
func (r Review) homes() map[*Edit][]int {
	homes := map[*Edit][]int{}
	for i, m := range r.Matches {
		for _, e := range m.edits {
			if m.judges(e) {
				homes[e] = append(homes[e], i)
			}
		}
	}
	return homes
}

// Open returns the edits that have yet to be judged by themselves.
func (r Review) Open() []*Edit {
	homes := r.homes()
	return lo.Filter(r.Edits, func(e *Edit, _ int) bool {
		return e.Then != nil && !e.same() && r.matters(e) && !r.told(e, homes[e])
	})
}

// matters reports whether an edit may get a result. A predicate says nothing outside a spec, and
// a law speaks through the constants that meet it and the theorems that assume it, if any has changed.
func (r Review) matters(e *Edit) bool {
	s := e.latest()
	switch {
	case slices.ContainsFunc(e.sides(), func(s *Statement) bool { return len(s.Specs) > 0 }):
		return true
	case s.Read != nil && s.Read.Elsewhere, s.Kind == shape.Condition:
		return false
	case s.Kind == shape.Law:
		return !slices.ContainsFunc(r.Edits, func(other *Edit) bool { return other.restsOn(s) })
	}
	// An axiom that is gone is one assumption less, and a type that is gone promises nothing of anything.
	return e.Now != nil || s.Kind != shape.Axiom && s.Kind != shape.Promise
}

// restsOn reports whether an assertion that has changed is about the structure which has a law.
func (e *Edit) restsOn(law *Statement) bool {
	if e.Then == nil || e.same() || !e.Then.asserts() {
		return false
	}
	dot := strings.LastIndexByte(law.Name, '.')
	if e.Then.Kind != shape.Field {
		return shape.Subjects(nil).Reaches(e.Then.Statement, law.Name[:dot])
	}
	id, _, _ := strings.Cut(e.Then.ID, "#")
	owner := e.Then.Shapes.Constants[id]
	return owner != nil && strings.HasSuffix(e.Then.Name, law.Name[dot:]) &&
		shape.Subjects(nil).Reaches(&shape.Statement{Conclusion: []shape.Piece{owner.Signature}}, law.Name[:dot])
}

// told reports whether the result for a spec, or for a proof, says what there is to say of an edit.
func (r Review) told(e *Edit, homes []int) bool {
	for _, i := range homes {
		c := r.Outcomes[i].changed()
		switch was, _ := r.Matches[i].has(e); {
		case len(r.Outcomes[i].Errors) > 0:
			return true
		case c == nil:
			if e.Now == nil {
				return true
			}
		case was && c.Holds(), c.Witness != nil && slices.Contains(c.Witness.Clauses, e.Then.Name):
			return true
		}
	}
	if e.Then.Kind == shape.Field {
		return slices.ContainsFunc(r.Outcomes, func(o Outcome) bool { return o.tellsOfType(e.Then) })
	}
	return e.Then.Kind == shape.Axiom && r.tellsOfAxiom(e.Then.Name)
}

// tellsOfAxiom reports whether there is a finding about a proof that rests on an axiom.
func (r Review) tellsOfAxiom(name string) bool {
	return slices.ContainsFunc(r.Audits, func(finding verdict.Result) bool {
		return slices.ContainsFunc(finding.Axioms, func(a verdict.Axiom) bool { return a.Name == name })
	})
}

// newAxioms returns a finding for each theorem that was made an axiom, on which no proof need rest.
func (r Review) newAxioms() (findings []verdict.Result) {
	for _, e := range r.Edits {
		if e.madeAxiom() && r.listed(e) && !r.tellsOfAxiom(e.Now.Name) {
			d := verdict.Ask(e.Now.Pos, "", verdict.AxiomClean, e.Now.Name)
			d.Question = "is it meant to be assumed?"
			findings = append(findings, verdict.Alone(d.On(verdict.InText(true), "%s is now an axiom", e.Now.Name)))
		}
	}
	return findings
}

// tellsOfType reports whether the function that has a proof field was found to be gone, or to have a looser type.
func (o Outcome) tellsOfType(field *Statement) bool {
	return slices.ContainsFunc(o.Changes, func(c Change) bool {
		byType := c.Forward == nil || c.Forward.Broken.Typing
		return c.Verdict() == verdict.Refuted && byType && strings.HasPrefix(field.Name, c.Function+".")
	})
}

// Conclude returns all that was found, once the open edits have been judged.
func (r Review) Conclude() (out Outcome) {
	homes, open := r.homes(), lo.Keyify(r.Open())
	for i, m := range r.Matches {
		m.revise(&r.Outcomes[i])
	}
	r.dropEchoes()
	for _, e := range r.Edits {
		inSpec := len(homes[e]) > 0
		if !r.matters(e) || !lo.HasKey(open, e) && (inSpec || e.Then != nil && !e.same()) {
			continue
		}
		c := e.change()
		var home *Change
		if inSpec {
			home = r.Outcomes[homes[e][0]].changed()
		}
		switch {
		case home == nil || c.Failed() || c.Verdict() == verdict.Refuted && home.Witness == nil:
			out.Changes = append(out.Changes, c)
		case c.Verdict() == verdict.Refuted:
			home.Details = append(home.Details, c.Message)
			home.Witness.Clauses = append(home.Witness.Clauses, e.Then.Name)
			home.Advisory = home.Advisory && c.Advisory
		}
	}
	r.dropDoubts(out.Changes)
	for _, o := range r.Outcomes {
		out.Changes, out.Findings = append(out.Changes, o.Changes...), append(out.Findings, o.Findings...)
		out.Errors, out.Warnings = append(out.Errors, o.Errors...), append(out.Warnings, o.Warnings...)
	}
	out.Findings = slices.Concat(out.Findings, r.Audits, r.newAxioms())
	out.Edits = lo.Filter(r.Edits, func(e *Edit, _ int) bool { return r.listed(e) })
	return out
}

func (r Review) listed(e *Edit) bool {
	s := e.latest()
	if s.Read != nil && s.Read.Elsewhere || e.Doubt != "" {
		return false
	}
	return s.Kind != shape.Condition || r.matters(e)
}

// dropEchoes leaves one finding where the same theorems weaken several specs: that of the function they are about.
func (r Review) dropEchoes() {
	owner := map[*Edit]*Change{}
	for _, judging := range []bool{true, false} {
		for i, m := range r.Matches {
			c := r.Outcomes[i].changed()
			if c == nil || c.Witness == nil {
				continue
			}
			broken := lo.Filter(m.edits, func(e *Edit, _ int) bool {
				return e.Then != nil && slices.Contains(c.Witness.Clauses, e.Then.Name)
			})
			if len(broken) < len(c.Witness.Clauses) || slices.ContainsFunc(broken, m.judges) != judging {
				continue
			}
			if m.sameFrame() && lo.EveryBy(broken, func(e *Edit) bool { return owner[e] != nil }) {
				first := owner[broken[0]]
				first.Details = append(first.Details, "the spec of "+c.Function+" is weaker for the same reason")
				r.Outcomes[i].Changes = nil // with the same frame, c is the only one
				continue
			}
			for _, e := range broken {
				owner[e] = c
			}
		}
	}
}

// dropDoubts drops the unknown result of a function where only theorems about others
// changed, and each of those has a finding: among own, or in the outcome of a spec.
func (r Review) dropDoubts(own []Change) {
	all := slices.Concat(own, lo.FlatMap(r.Outcomes, func(o Outcome, _ int) []Change { return o.Changes }))
	isFound := func(e *Edit) bool {
		return e.Then != nil && slices.ContainsFunc(all, func(c Change) bool {
			return c.Witness != nil && (c.Subject == e.latest().Name || slices.Contains(c.Witness.Clauses, e.Then.Name))
		})
	}
	for i, m := range r.Matches {
		c := r.Outcomes[i].changed()
		if c == nil || c.Verdict() != verdict.Unknown || c.Failed() || !m.sameFrame() {
			continue
		}
		if lo.EveryBy(m.edits, func(e *Edit) bool { return m.keeps(e) || !m.judges(e) && isFound(e) }) {
			r.Outcomes[i].Changes = nil
		}
	}
}

// revise adds to the outcome of a match what its statements show.
func (m Match) revise(o *Outcome) {
	lost := lo.Filter(m.edits, func(e *Edit, _ int) bool {
		was, is := m.has(e)
		return was && !m.keeps(e) && (!is || !e.lineup.Implies())
	})
	private := len(lost) > 0 && lo.EveryBy(lost, func(e *Edit) bool { return e.Then.IsPrivate })
	for i := range o.Changes {
		o.Changes[i].Advisory = private && (len(m.After) == 0 || m.sameFrame())
	}
	c := o.changed()
	if c == nil || c.Verdict() == verdict.Proved || c.Failed() {
		return
	}
	forward, backward := m.byStatements()
	if c.Verdict() != verdict.Refuted && !c.Moot() && forward.Outcome() == verdict.None && m.sameFrame() {
		c.Forward = &Entailment{Evidence: forward}
		c.Backward = &Entailment{Evidence: backward.OnlyAbsence(c.Backward.Reason())}
		c.Relation = lo.Ternary(backward.Outcome() == verdict.None, Equivalent, Unknown)
		c.Result = verdict.Alone(passing(c.Draft().Blank(), c.Relation, forward, backward))
		return
	}
	for _, e := range lost {
		if e.Then.Name == c.Forward.Broken.Name && len(e.beneath) == 0 {
			continue // the finding quotes both versions
		}
		for _, s := range e.rewritings() {
			c.Details = append(c.Details, fmt.Sprintf("in %s, %s", e.Now.Name, s.text))
		}
	}
}

// passing words a relation in which NEW says all that OLD did.
func passing(d verdict.Draft, relation Relation, forward, backward verdict.Evidence) verdict.Draft {
	switch relation {
	case Equivalent:
		return d.On(verdict.All(forward, backward), "equivalent")
	case Stronger:
		return d.On(forward, "stronger")
	default:
		return d.On(forward, "equivalent or stronger")
	}
}

// Unread returns the relation of functions of which no spec could be made, in place of their result
// now. It is equivalent if they have their types and all their statements as they were.
func (r Review) Unread(now verdict.Result, then, shapes *shape.File) Change {
	names := strings.Split(now.Function, ", ")
	edits := lo.Filter(r.Edits, func(e *Edit, _ int) bool {
		return slices.ContainsFunc(e.sides(), func(s *Statement) bool {
			return slices.ContainsFunc(names, func(name string) bool {
				return s.subjects().Reaches(s.Statement, name) || strings.HasPrefix(s.Name+".", name+".")
			})
		})
	})
	keepsType := func(name string) bool {
		return shape.Subjects{name}.SameConstant(then.Named(name), shapes.Named(name))
	}
	now.Check, now.Advisory = verdict.NoWeaker, false
	if now.Failed() || then == nil || shapes == nil || len(edits) == 0 || !lo.EveryBy(names, keepsType) {
		return Change{Result: now, Relation: Unknown}
	}
	forward := verdict.All(each(edits, func(e *Edit) verdict.Evidence { return e.forward.Evidence })...)
	backward := verdict.All(each(edits, func(e *Edit) verdict.Evidence { return e.backward.Evidence })...)
	if forward.Outcome() != verdict.None {
		return Change{Result: now, Relation: Unknown}
	}
	relation := lo.Ternary(backward.Outcome() == verdict.None, Equivalent, Unknown)
	d := verdict.Ask(now.Pos, now.Function, verdict.NoWeaker, "")
	return Change{Result: verdict.Alone(passing(d, relation, forward, backward)), Relation: relation}
}

// function returns the name of the first spec that has the statement, or "".
func (e *Edit) function() string {
	for _, s := range e.sides() {
		about := func(spec *core.Spec) bool {
			judges := func(name string) bool { return spec.Function(name) != nil }
			return s.Read == nil || slices.ContainsFunc(s.Read.Subjects, judges)
		}
		if spec, ok := lo.Find(s.Specs, about); ok {
			return spec.Name()
		}
	}
	return ""
}
