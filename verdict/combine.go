package verdict

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// All combines searches for faults that each would refute one claim. It is
// Found if one is. Otherwise that nothing is found is known only as well as in
// the weakest. With no searches there is nothing to look at, and so no fault.
func All(searches ...Evidence) Evidence {
	if len(searches) == 0 {
		return Excluded(ByEnumeration)
	}
	all := searches[0]
	for _, e := range searches[1:] {
		all = both(all, e)
	}
	return all
}

func both(a, b Evidence) Evidence {
	switch {
	case b.weight() > a.weight():
		return b
	case b.weight() < a.weight():
	case a.outcome == NoneSmall && a.bound != b.bound:
		a.bound = bothBounds(a.bound, b.bound)
	case a.outcome != Found && b.basis.trust() > a.basis.trust():
		a.basis = b.basis
	}
	return a
}

// bothBounds states the first bound, and all the others in one parenthesis.
func bothBounds(a, b string) string {
	const opening = " (some clauses: "
	parts := func(bound string) []string {
		first, others, several := strings.Cut(bound, opening)
		if !several {
			return []string{first}
		}
		return append([]string{first}, strings.Split(strings.TrimSuffix(others, ")"), "; ")...)
	}
	all := lo.Union(parts(a), parts(b))
	if len(all) == 1 {
		return all[0]
	}
	return all[0] + opening + strings.Join(all[1:], "; ") + ")"
}

// weight says which of two searches decides their combination.
func (e Evidence) weight() int {
	order := []Outcome{None, NoneSmall, Open, Found}
	if e.failed {
		return len(order)
	}
	return slices.Index(order, e.outcome)
}

// trust says which of two kinds of evidence takes more on trust.
func (b Basis) trust() int {
	return slices.Index([]Basis{ByKernel, ByText, ByReplay, ByEnumeration, BySolver}, b)
}

// Not turns a search for an example into one for the fault that there is none.
// Sought names such an example. A bound never proves an absence, so NoneSmall becomes Open.
func Not(e Evidence, sought string) Evidence {
	switch e.outcome {
	case Found:
		return Excluded(e.basis)
	case None:
		return Witnessed(e.basis, core.Bindings{})
	case NoneSmall:
		const format = "there is no %s with %s, and no proof that there is none; a larger --bound may find one"
		return Undecided(fmt.Sprintf(format, sought, e.bound))
	case Open:
	}
	return e
}

// Exhibit is found, once each search for a flaw in what it found is None.
// So an input on which two functions differ is a witness when both are proved to break no clause.
func Exhibit(found Evidence, flaws ...Evidence) Evidence {
	switch all := All(flaws...); {
	case found.outcome == Found && all.outcome == None:
		return Witnessed(ByReplay, found.example)
	case found.failed:
		return found
	case all.outcome == Open:
		return all
	}
	return Undecided("a witness could not be confirmed")
}

// InText is the evidence of reading two versions side by side: they show the fault, such as a new
// waiver, or they cannot have it, being the same. The gate takes it only for a property of texts.
func InText(fault bool) Evidence {
	if fault {
		return Witnessed(ByText, core.Bindings{})
	}
	return Excluded(ByText)
}

// Showing returns e with other values for its example, such as shrunk ones, or only those that a reader needs.
func (e Evidence) Showing(example core.Bindings) Evidence {
	if e.outcome == Found {
		e.example = example
	}
	return e
}

// Within returns e with other words for its bound.
func (e Evidence) Within(bound string) Evidence {
	if e.outcome == NoneSmall {
		e.bound = bound
	}
	return e
}

// UpTo turns a proof about the values within a bound into a bounded search of all values.
func (e Evidence) UpTo(bound string) Evidence {
	if e.outcome == None {
		return ExcludedUpTo(e.basis, bound)
	}
	return e
}

// WithoutKernel returns e on another basis if it has the kernel's, for a claim of which the kernel saw only a part.
func (e Evidence) WithoutKernel(basis Basis) Evidence {
	if e.basis == ByKernel {
		e.basis = basis
	}
	return e
}

// Because returns e with that reason if it is Open, unless the solver or the tool is at fault.
func (e Evidence) Because(reason string) Evidence {
	if e.outcome == Open && !e.trouble && !e.failed {
		e.reason = reason
	}
	return e
}

// OnlyExample is for a search that covered less than it should.
// What it found stands, and that it found nothing does not.
func (e Evidence) OnlyExample(reason string) Evidence {
	if e.Holds() {
		return Undecided(reason)
	}
	return e
}

// OnlyAbsence is for a search that covered more than it should.
// That it found nothing stands, and what it found does not.
func (e Evidence) OnlyAbsence(reason string) Evidence {
	if e.outcome == Found {
		return Undecided(reason)
	}
	return e
}

// A Proof is evidence of None in a form that a cache can keep.
type Proof string

// Proof returns e for Recall. It is empty unless e is None: an example is replayed again instead.
func (e Evidence) Proof() Proof {
	if e.outcome != None {
		return ""
	}
	return Proof(e.basis.String())
}

// Recall returns the evidence that an earlier run kept. It is for the owners of a cache only.
func Recall(p Proof) Evidence {
	for basis := ByText; basis <= ByKernel; basis++ {
		if basis.String() == string(p) {
			return Excluded(basis)
		}
	}
	return Evidence{}
}
