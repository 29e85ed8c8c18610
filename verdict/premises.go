package verdict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
)

// Premises are what every verdict about one spec, or one theorem, depends on. The zero value stands for neither.
type Premises struct {
	spec       *core.Spec
	theorem    string          // its name, where the conditions are a theorem's hypotheses
	input      func() Evidence // nil where there is no condition to meet
	unrealized func() Evidence
	endless    func() string
	breach     func() Evidence // nil where no implementation is known
	instance   bool
}

// Of returns the premises of a spec. Each function is called only when a rule needs it, and may be called again.
//
//   - input is the search for an input of each function that meets its preconditions.
//   - unrealized is the search for a reason why no function meets the spec.
//   - endless says why a definition may not terminate, or gives "".
func Of(spec *core.Spec, input, unrealized func() Evidence, endless func() string) Premises {
	if len(spec.Requires()) == 0 {
		input = nil
	}
	return Premises{spec: spec, input: input, unrealized: unrealized, endless: endless}
}

// Given returns p for a theorem that is in no spec. Its hypotheses take the place
// of preconditions, and example is the search for values that meet them.
func (p Premises) Given(theorem string, example func() Evidence) Premises {
	p.theorem, p.input = theorem, example
	return p
}

// Implemented returns p for a spec with an implementation, of which breach is the search for a clause that it breaks.
func (p Premises) Implemented(breach func() Evidence) Premises {
	p.breach = breach
	return p
}

// Instantiated returns p for a spec that is a generic one at particular types.
func (p Premises) Instantiated() Premises {
	p.instance = true
	return p
}

// Alone judges a draft that is about no spec, such as the audit of a proof, or that has no verdict.
func Alone(d Draft) Result { return Premises{}.Judge(d) }

// Judge returns the result of a draft: as it is, or unknown with the reason why its verdict cannot stand.
func (p Premises) Judge(d Draft) Result {
	property := PropertyOf(d.Check)
	switch {
	case d.Verdict() == Unknown:
	case p.spec == nil && !property.ofNoSpec:
		d = d.Blank().On(Failure(d.Check+" was judged without its spec"), "")
	case d.Basis() == ByText && !property.ofText:
		d = d.Blank().On(Failure(d.Check+" was judged by text alone"), "")
	default:
		if reason := p.Doubt(d); reason != "" {
			d = p.withheld(d, reason)
		}
	}
	if d.Verdict() == Unknown {
		d.Assumes = nil
	}
	return Result{Account: d.Account, standing: d.standing, premises: p}
}

// withheld returns d as unknown. A gap that only a dropped clause or an obligation might close is its candidate.
func (p Premises) withheld(d Draft, reason string) Draft {
	unknown := d.Withheld(reason)
	whole := p
	whole.spec = &core.Spec{Functions: p.spec.Functions}
	if d.Check == Determined && d.Verdict() == Refuted && d.Witness != nil && whole.Doubt(d) == "" {
		omitted := p.bearingOn(d, slices.Concat(p.dropped(), p.spec.Obligations))
		unread := lo.Map(omitted, func(o core.Omission, _ int) string { return o.Name })
		unknown.Candidate = &Candidate{Witness: *d.Witness, Unread: unread}
		heading := "a candidate meets every clause but " + words.List(unread) + ":"
		unknown.Details = append([]string{heading}, d.Details...)
	}
	return unknown
}

// Doubt returns why the verdict of d cannot stand, or "".
func (p Premises) Doubt(d Draft) string {
	if p.spec == nil || d.Verdict() == Unknown {
		return ""
	}
	for _, rule := range []func(Draft) string{
		p.termination, p.preconditions, p.solutions, p.assumption, p.omission, p.obligation, p.instantiation,
	} {
		if reason := rule(d); reason != "" {
			return reason
		}
	}
	return ""
}

// Moot returns d as unknown, and true, if no evidence could give it a meaning. It spares a search.
func (p Premises) Moot(d Draft) (Draft, bool) {
	if p.validInput(d).outcome == None {
		return d.Withheld(p.noInput()), true
	}
	if reason := p.solutions(d); reason != "" {
		return d.Withheld(reason), true
	}
	return d, false
}

// termination: an equation such as spin n = spin n + 1 proves anything, so only a replayed fault stands.
func (p Premises) termination(d Draft) string {
	if d.Verdict() == Refuted && d.Basis() == ByReplay {
		return ""
	}
	return p.endless()
}

func (p Premises) conditions() string {
	if p.theorem != "" {
		return "the hypotheses of " + p.theorem
	}
	return "the preconditions"
}

func (p Premises) noInput() string { return "not judged: no input meets " + p.conditions() }

// validInput returns the search for an input that meets the preconditions, as far as d depends on one.
func (p Premises) validInput(d Draft) Evidence {
	if p.input == nil || d.Check == Satisfiable && d.Subject == p.theorem {
		return Witnessed(ByEnumeration, nil)
	}
	return p.input()
}

// Vacuous reports whether no input meets the preconditions, at all or up to a bound. Work on such a spec is wasted.
func (p Premises) Vacuous() bool { return p.validInput(Draft{}).Holds() }

// preconditions: anything follows from preconditions that clash. If no input was
// found that meets them, a general proof could be vacuous, and is withheld too.
func (p Premises) preconditions(d Draft) string {
	if d.Verdict() == Refuted {
		return ""
	}
	input := p.validInput(d)
	general := d.Basis() == BySolver || d.Basis() == ByKernel
	switch {
	case input.outcome == None && d.Check != Satisfiable:
		return p.noInput()
	case input.outcome != Found && PropertyOf(d.Check).needsInput && d.Basis() != ByReplay:
		return "not judged: no input was found that meets " + p.conditions()
	case input.outcome == NoneSmall && general:
		return "it may hold only because no input meets " + p.conditions() + ": there is none with " +
			input.bound + "; a larger --bound may find one"
	}
	return ""
}

// solutions: what is said of every function that meets the spec is empty if none does.
func (p Premises) solutions(d Draft) string {
	if p.spec != nil && PropertyOf(d.Check).ofSolutions && p.unrealized().outcome == Found {
		return "not judged: no function meets the spec"
	}
	return ""
}

// assumption: "either the spec is open, or this other check is refuted" is a fault either way, so it may refute.
// It proves nothing, and it says nothing of the spec once the other check is refuted.
func (p Premises) assumption(d Draft) string {
	if len(d.Assumes) == 0 {
		return ""
	}
	if d.Verdict() != Refuted || d.Check != Determined && d.Check != RejectsStubs {
		return "it rests on " + words.List(d.Assumes) + ", which is not proved"
	}
	for _, check := range d.Assumes {
		switch {
		case check != Conforms && check != Realizable:
			return "it rests on " + check + ", which is not proved"
		case check == Conforms && p.breach != nil && (p.breach().outcome == Found || p.breach().failed):
			return "the second function is a change to the implementation, which breaks the spec"
		}
	}
	return ""
}

// dropped returns the clauses that could not be read, and are not known to follow from the others.
func (p Premises) dropped() []core.Omission {
	if p.spec == nil {
		return nil
	}
	return p.spec.Unread()
}

// omission: a spec that lacks a clause allows more than was meant.
// That a function meets it all the same can be known only from the kernel, which has seen the whole.
func (p Premises) omission(d Draft) string {
	rule := PropertyOf(d.Check).withoutClause
	if len(p.dropped()) == 0 || rule.admits(d.Verdict()) {
		return ""
	}
	if d.Basis() == ByKernel && (rule == ifRefuted || rule == ifProved && d.Verdict() == Refuted) {
		return ""
	}
	if bearing := p.bearingOn(d, p.dropped()); len(bearing) > 0 {
		return Omitted(bearing)
	}
	return ""
}

// obligation: a function is no solution if a proof in another definition would fail with it.
func (p Premises) obligation(d Draft) string {
	if d.Verdict() != Refuted || d.Check != Determined && d.Check != RejectsStubs {
		return ""
	}
	bearing := p.bearingOn(d, p.spec.Obligations)
	if len(bearing) == 0 {
		return ""
	}
	return bearing[0].Reason
}

// bearingOn returns those omitted clauses that could change the verdict of d. If the implementation meets one, by
// the kernel's word or by what d assumes, so does a copy in which only functions that it does not name are changed.
func (p Premises) bearingOn(d Draft, omitted []core.Omission) []core.Omission {
	if d.Check != Determined || d.Verdict() != Refuted || d.Witness == nil || len(d.Witness.Functions) != 2 {
		return omitted
	}
	own, change := d.Witness.Functions[0].Breach, d.Witness.Functions[1].Change
	if change == nil || !slices.Contains(d.Assumes, Conforms) && (own.outcome != None || own.basis != ByKernel) {
		return omitted
	}
	return lo.Filter(omitted, func(o core.Omission, _ int) bool {
		for i, f := range p.spec.Functions {
			if change[i] != core.Term(f.Var) && (o.Functions == nil || slices.Contains(o.Functions, f.Var.Name)) {
				return true
			}
		}
		return false
	})
}

// Omitted says which clauses could not be read, and why.
func Omitted(dropped []core.Omission) string {
	parts := lo.Map(dropped, func(o core.Omission, _ int) string { return fmt.Sprintf("%s (%s)", o.Name, o.Reason) })
	return "part of the spec could not be read: " + strings.Join(parts, "; ")
}

// Assuming applies the rule on dropped clauses to a search among what the spec allows:
// a dropped clause might rule out what was found. reason is then why nothing is known.
func (p Premises) Assuming(e Evidence, reason func([]core.Omission) string) Evidence {
	if len(p.dropped()) == 0 {
		return e
	}
	return e.OnlyAbsence(reason(p.dropped()))
}

// Requiring applies it to a search for a breach of the spec: a dropped clause might be the broken one.
func (p Premises) Requiring(e Evidence, reason func([]core.Omission) string) Evidence {
	if len(p.dropped()) == 0 {
		return e
	}
	return e.OnlyExample(reason(p.dropped()))
}

// instantiation: an input at particular types is an input of the generic spec.
// Nothing else carries over: not a proof, and not a function, which must meet the spec at every type.
func (p Premises) instantiation(d Draft) string {
	// Where a sample's instances meet all the conditions by themselves, any values are an example.
	example := d.Basis() == ByReplay || d.Check == Satisfiable && d.Verdict() == Proved
	if !p.instance || example && len(d.Assumes) == 0 && !d.Witness.holdsFunction(p.spec.Unknowns()) {
		return ""
	}
	return "it holds at the types that were tried, which proves nothing of the others"
}
