package verdict

import "github.com/samber/lo"

// The names of the checks, as in flags, JSON and fixtures.
const (
	Satisfiable   = "satisfiable"
	Nondegenerate = "nondegenerate"
	Reachable     = "reachable"
	WellDefined   = "well-defined"
	Realizable    = "realizable"
	RejectsStubs  = "rejects-stubs"
	Determined    = "determined"
	Conforms      = "conforms"
	Implied       = "implied"
	Test          = "test"
	AxiomClean    = "axiom-clean"
	RunsAsProved  = "runs-as-proved"

	Holds          = "holds"
	Consistent     = "consistent"
	Nontrivial     = "nontrivial"
	CallersCovered = "callers-covered"
	NoTruncation   = "no-truncation"
	NoAutobound    = "no-autobound"

	NoWeaker    = "compare"
	NoNewWaiver = "no-new-waiver"
	Mutant      = "mutant"
	Agrees      = "agrees"
	Repeatable  = "repeatable"
	Answers     = "answers"
	Step        = "step"
	Conclusion  = "conclusion"
	Argument    = "argument"
)

// A Property is what a check asks, and how its verdict depends on the spec.
// Its zero fields are the strictest, so a check that is not listed gets every rule.
type Property struct {
	Name string
	Doc  string // what holds where it is proved
	// OfCheck says that `tightspec check` gives it, so that --only, --skip and waivers know it.
	OfCheck bool

	withoutClause stands
	// ofSolutions says that it speaks of every function that meets the spec, and is empty if there is none.
	ofSolutions bool
	// ofNoSpec says that it may be about something other than a spec, such as a proof or a process.
	ofNoSpec bool
	// ofText says that the text of two versions can settle it.
	ofText bool
	// needsInput says that nothing is proved of it until an input is known to meet the preconditions.
	needsInput bool
}

// stands says which verdicts a further clause of the spec could not change.
type stands int

const (
	ifProved stands = 1 << iota
	ifBounded
	ifRefuted

	either = ifProved | ifBounded | ifRefuted
)

// Properties returns the properties of all commands.
func Properties() []Property {
	return []Property{
		{Name: Satisfiable, OfCheck: true, withoutClause: either,
			Doc: "some input meets the preconditions"},
		{Name: Nondegenerate, OfCheck: true, withoutClause: either,
			Doc: "the preconditions do not covertly force a collection to be empty or a parameter to one value"},
		{Name: Reachable, OfCheck: true, withoutClause: either,
			Doc: "the condition of each implication in a clause can hold"},
		{Name: WellDefined, OfCheck: true, withoutClause: ifProved | ifBounded,
			Doc: "no clause divides by zero or reads out of range"},
		{Name: Realizable, OfCheck: true, withoutClause: ifRefuted,
			Doc: "some function meets the whole spec"},
		{Name: RejectsStubs, OfCheck: true, withoutClause: ifProved, ofSolutions: true,
			Doc: "no do-nothing function meets the spec, unless it is the only solution"},
		{Name: Determined, OfCheck: true, withoutClause: ifProved, ofSolutions: true,
			Doc: "any two functions that meet the spec agree where the preconditions hold"},
		{Name: Conforms, OfCheck: true, withoutClause: ifRefuted, ofNoSpec: true,
			Doc: "each implementation meets the spec"},
		{Name: Implied, OfCheck: true, ofSolutions: true,
			Doc: "every function that meets the spec has each expected property"},
		{Name: Test, OfCheck: true, withoutClause: either, ofNoSpec: true,
			Doc: "each test passes on the implementations, or with none, fits the spec"},
		{Name: AxiomClean, OfCheck: true, ofNoSpec: true, ofText: true,
			Doc: "each Lean declaration passes the kernel, and uses allowed axioms only"},
		{Name: RunsAsProved, OfCheck: true, ofNoSpec: true,
			Doc: "the code that Lean compiles for a function is the code that was proved"},

		{Name: Holds, OfCheck: true, withoutClause: either,
			Doc: "a statement with no clean proof has no counterexample"},
		{Name: Consistent, OfCheck: true,
			Doc: "the user's axioms can hold together"},
		{Name: Nontrivial, OfCheck: true, withoutClause: either, ofText: true,
			Doc: "a statement says something"},
		{Name: CallersCovered, OfCheck: true, withoutClause: either,
			Doc: "each call of a function can meet its preconditions"},
		{Name: NoTruncation, OfCheck: true, withoutClause: either,
			Doc: "no subtraction of natural numbers is cut off at 0, and no division of numerals is rounded"},
		{Name: NoAutobound, OfCheck: true, ofNoSpec: true, ofText: true,
			Doc: "Lean bound no value variable by itself"},

		{Name: NoWeaker, withoutClause: either, ofNoSpec: true, ofText: true,
			Doc: "the new spec allows nothing that the old one forbids"},
		{Name: NoNewWaiver, ofNoSpec: true, ofText: true,
			Doc: "the change adds no waiver"},
		{Name: Mutant, withoutClause: either, needsInput: true,
			Doc: "a change to an implementation is noticed, or changes nothing"},
		{Name: Agrees, withoutClause: either,
			Doc: "all implementations give the same results"},
		{Name: Repeatable, ofNoSpec: true,
			Doc: "an implementation gives the same result each time"},
		{Name: Answers, ofNoSpec: true,
			Doc: "an implementation gives a result within the limits"},
		{Name: Step, withoutClause: either, needsInput: true,
			Doc: "a step of an argument follows from its premises"},
		{Name: Conclusion, withoutClause: ifRefuted, needsInput: true,
			Doc: "the last step of an argument gives the spec"},
		{Name: Argument, withoutClause: ifRefuted, needsInput: true,
			Doc: "the whole argument holds"},
	}
}

// PropertyOf returns the property that a check asks about.
func PropertyOf(check string) Property {
	unlisted := Property{Name: check, Doc: "the check passes"}
	return lo.FindOrElse(Properties(), unlisted, func(p Property) bool { return p.Name == check })
}

// CheckNames returns the names of the checks that `tightspec check` gives.
func CheckNames() []string {
	return lo.FilterMap(Properties(), func(p Property, _ int) (string, bool) { return p.Name, p.OfCheck })
}

func (s stands) admits(v Verdict) bool {
	return s&[...]stands{Proved: ifProved, Bounded: ifBounded, Refuted: ifRefuted}[v] != 0
}
