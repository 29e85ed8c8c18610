package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// Premises are the preconditions of a function, or the hypotheses of a theorem.
type premises struct {
	function, subject, noun string
	pos                     core.Pos
	input                   func() verdict.Evidence // the search for values that meet them, if another has made it
	effort                  decide.Effort           // for the searches that start from those values
	key                     string                  // names their queries
	vars                    []*core.Var
	clauses                 []core.Clause
	conclusion              core.Term
}

func (p *pass) premises() []premises {
	var all []premises
	const noun = "the preconditions"
	if len(p.Theorems)+len(p.Requires()) == 0 {
		return []premises{{function: p.Name(), noun: noun, pos: p.Pos}}
	}
	for _, t := range p.targets {
		// Where there are theorems, what a type asks of the parameters is among their hypotheses.
		if written(t.f.Requires) || len(p.Theorems) == 0 && len(t.f.Requires) > 0 {
			all = append(all, premises{
				function: t.f.Var.Name, noun: noun, pos: p.Pos, input: t.input,
				vars: t.f.Params, clauses: t.f.Requires, conclusion: core.True,
			})
		}
	}
	for i, t := range p.Theorems {
		// A theorem that concludes False is there to say that its hypotheses clash.
		if !core.IsBool(t.Conclusion, false) {
			all = append(all, premises{
				function: p.Name(), subject: t.Name, noun: "the hypotheses of " + t.Name, pos: t.Pos,
				key: fmt.Sprint("-", i+1), vars: t.Vars, clauses: t.Hypotheses, conclusion: t.Conclusion,
			})
		}
	}
	return all
}

func (of premises) result(check string) verdict.Draft {
	return verdict.Ask(of.pos, of.function, check, of.subject)
}

// written reports whether any of clauses is the user's, and not a type's.
func written(clauses []core.Clause) bool { return len(typing(clauses)) < len(clauses) }

// owned returns t with each of the spec's functions that has a body replaced by it.
func (p *pass) owned(t core.Term) core.Term {
	for _, f := range p.Functions {
		if f.Own != nil {
			t = core.Replace(t, []*core.Var{f.Var}, []core.Term{f.Own})
		}
	}
	return t
}

// typing returns those of clauses that come from a type.
func typing(clauses []core.Clause) []core.Clause {
	return slices.DeleteFunc(slices.Clone(clauses), func(c core.Clause) bool { return !c.Typing })
}

// besides returns the whole spec but for the theorem that the premises belong to.
func (p *pass) besides(of premises) core.Term {
	return core.All(slices.DeleteFunc(p.Closed(), func(c core.Clause) bool { return c.Name == of.subject }))
}

// meeting looks for values that meet clauses and also. A function that they name
// is its own body or, if it has none, any function that meets its other theorems.
func (p *pass) meeting(
	name string, of premises, clauses []core.Clause, also core.Term, effort decide.Effort,
) verdict.Evidence {
	name, meaning := name+of.key, "an input that meets "+of.noun
	formula := core.And(core.All(clauses), also)
	owned := p.owned(formula)
	if len(p.mentioned(owned)) > 0 {
		return p.meetingWithoutBody(name, meaning, of, owned, effort)
	}
	a := p.findReached(name, meaning, of.vars, owned, effort)
	if a.Settled() || a.Failed() || len(p.mentioned(formula)) == 0 {
		return a
	}
	// The body is beyond the solver, but what is known of it may be enough.
	known := core.All(typing(p.Closed()))
	if slices.ContainsFunc(p.Implementations, func(impl core.Implementation) bool { return impl.Proved }) {
		known = p.besides(of)
	}
	byLaws := p.proof(name, meaning, slices.Concat(of.vars, p.Unknowns()), core.And(known, formula), decide.Glance)
	if byLaws.Outcome() == verdict.None {
		return byLaws
	}
	return a
}

// metByRecord looks for values that make formula true of an implementation of an interface, which holds the
// own bodies of its fields, whether or not it conforms. It is Found or Open, since another may differ.
func (p *pass) metByRecord(name, meaning string, vars []*core.Var, formula core.Term) verdict.Evidence {
	for _, impl := range p.given {
		if !p.Interface || impl.Fns == nil {
			continue
		}
		if a := p.find(name, meaning, vars, p.about(impl.Fns, formula), decide.Glance); a.Outcome() == verdict.Found {
			return a.Showing(slices.Concat(a.Example(), p.bind(impl.Fns)))
		}
	}
	return verdict.Evidence{}
}

func (p *pass) meetingWithoutBody(
	name, meaning string, of premises, formula core.Term, effort decide.Effort,
) verdict.Evidence {
	if a := p.metByRecord(name, meaning, of.vars, formula); a.Settled() {
		return a
	}
	if p.large() {
		effort = max(effort, decide.Glance)
	}
	others, unrealizable := p.owned(p.besides(of)), p.realizable().Verdict() == verdict.Refuted
	if unrealizable {
		others = core.All(typing(p.Closed()))
	}
	var a verdict.Evidence
	if core.IsBool(others, true) || effort != decide.Full {
		whole := core.And(others, formula)
		a = p.find(name, meaning, slices.Concat(of.vars, p.mentioned(whole)), whole, effort)
	} else {
		a, _ = p.faultUnderLaws(name, meaning, of.vars, others, formula)
	}
	if unrealizable {
		return a.OnlyAbsence("not judged: no function meets the spec")
	}
	return p.under.Assuming(a, verdict.Omitted)
}

func (p *pass) example(check string, of premises) verdict.Evidence {
	if of.input != nil {
		return of.input()
	}
	return p.meeting(check, of, of.clauses, core.True, decide.Full)
}

func (p *pass) satisfiable() []verdict.Draft {
	return lo.Map(p.premises(), func(of premises, _ int) verdict.Draft {
		return p.seeking(of.result(verdict.Satisfiable)).met(of)
	})
}

// met judges whether some values meet the premises.
func (p *pass) met(of premises) verdict.Draft {
	r := of.result(verdict.Satisfiable)
	formula := p.owned(core.All(of.clauses))
	if len(p.mentioned(formula)) > 0 {
		formula = core.And(p.owned(p.besides(of)), formula)
	}
	r.Claim = core.Exists(slices.Concat(of.vars, p.mentioned(formula)), formula)
	if len(of.clauses) == 0 && !p.mayLackValues(of) {
		return r.On(verdict.All(), "there is no condition to meet")
	}
	a := p.example(verdict.Satisfiable, of)
	fault := verdict.Not(a, "input that meets "+of.noun)
	if a.Outcome() == verdict.Found {
		input := a.Example().Only(of.vars)
		r.Witness = &verdict.Witness{Input: input, Example: a.Example()}
		return r.On(fault, "%s", strings.TrimSpace(of.noun+" hold "+words.On(input)))
	}
	if a.Outcome() != verdict.None {
		return r.Absent(fault, "")
	}
	clashing := p.clashing(of)
	if empty := perhapsEmpty(of.vars, core.All(clashing)); empty != nil {
		return r.Withheld(fmt.Sprintf("%s clash if %s has a value, but it may be empty", of.noun, empty))
	}
	r = vacuous(r, fault, of.noun, clashing)
	r.Details = append(r.Details, p.readAs(core.All(clashing))...)
	if of.subject == "" && len(clashing) > 0 {
		r.Pos = clashing[0].Pos
	}
	return r
}

// vacuous words the fault that some of the premises clash.
func vacuous(r verdict.Draft, fault verdict.Evidence, noun string, clashing []core.Clause) verdict.Draft {
	r = r.On(fault, "no input meets %s, so whatever follows from them is empty", noun)
	r.Details, r.Witness = words.Quote(clashing...), &verdict.Witness{Clauses: words.Names(clashing)}
	for i, c := range clashing {
		if c.Name == c.Text { // it has no name
			r.Details[i] = c.Text
		}
	}
	switch len(clashing) {
	case 0:
		r.Question = "which values were the types of its variables meant to have?"
	case 1:
		r.Question = "what was " + clashing[0].Name + " meant to say?"
	default:
		r.Question = "which of " + words.List(words.Names(clashing)) + " says more than was meant?"
	}
	return r
}

// clashing returns some of the premises that clash. Those of types and classes are blamed only if they clash alone.
func (p *pass) clashing(of premises) []core.Clause {
	clashes := func(rest []core.Clause) bool {
		return p.meeting("clash", of, rest, core.True, decide.Glance).Outcome() == verdict.None
	}
	if own := clash(of.clauses, clashes); len(own) > 0 {
		return own
	}
	implied := typing(of.clauses)
	for i := range implied {
		implied[i].Typing = false
	}
	return clash(implied, clashes)
}

// perhapsEmpty returns a type variable of which none of vars is a value, and for which t may hold only if it
// is empty; or nil. That takes a quantifier over all its values. Solvers take every type to have one.
func perhapsEmpty(vars []*core.Var, t core.Term) (empty *core.Type) {
	valueless := func(u *core.Type) bool {
		return u.Kind == core.KindParam && !slices.ContainsFunc(core.TypesOf(vars), u.Equal)
	}
	existential := map[core.Term]bool{}
	for _, at := range asserted(t) {
		if q, ok := at.part.(*core.Quant); ok && q.Exists {
			existential[q] = true
		}
	}
	core.WalkDeep(t, core.UserCode, func(t core.Term) {
		q, ok := t.(*core.Quant)
		if !ok || existential[q] || !q.Var.T.HasParam() {
			return
		}
		if overMembers(q) {
			return
		}
		q.Var.T.Involves(func(u *core.Type) bool {
			if valueless(u) {
				empty = u
			}
			return empty != nil
		})
	})
	return empty
}

// overMembers reports whether q ranges only over the members of a list, as ∀ x y, x ∈ xs → … does.
func overMembers(q *core.Quant) bool {
	isMember := func(t core.Term) bool {
		sides, ok := core.Operands(t, core.OpMem)
		return ok && sides[0] == core.Term(q.Var) && !core.Mentions(sides[1], q.Var)
	}
	for body := q.Body; ; {
		if inner, ok := body.(*core.Quant); ok && inner.Exists == q.Exists {
			body = inner.Body
			continue
		}
		parts, guarded := core.Operands(body, q.Joint())
		if !guarded {
			return q.Exists && isMember(body)
		}
		if slices.ContainsFunc(core.Conjuncts(parts[0]), isMember) {
			return true
		}
		body = parts[1]
	}
}

// mayLackValues reports whether a variable of the premises has a type of which nothing is known, even in the sample.
func (p *pass) mayLackValues(of premises) bool {
	if p.sample == nil {
		return slices.ContainsFunc(core.TypesOf(of.vars), (*core.Type).HasParam)
	}
	at := slices.IndexFunc(p.sample.Theorems, func(t core.Theorem) bool { return t.Name == of.subject })
	if at >= 0 {
		of.vars = p.sample.Theorems[at].Vars
	}
	return p.sample.mayLackValues(of)
}

// readAs says what each function that t names was taken to be.
func (p *pass) readAs(t core.Term) (lines []string) {
	for _, f := range p.Functions {
		switch {
		case !core.Mentions(t, f.Var):
		case f.Own != nil:
			lines = append(lines, "this is so for "+f.Var.Name+" as it is defined")
		default:
			lines = append(lines, "this is so for every "+f.Var.Name+" that meets its other theorems")
		}
	}
	return lines
}
