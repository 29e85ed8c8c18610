// Package audit answers two checks. axiom-clean asks whether a Lean declaration
// passes the kernel, and rests on allowed axioms alone. runs-as-proved asks
// whether the code that is compiled for a function is its definition.
//
// Lean's side, in the .lean files of this folder, gathers the facts. This side judges them.
package audit

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// A File is what Tightspec.Audit.run found in one file.
type File struct {
	Theorems []Declaration
	// Others are the definitions, types and examples that hold a proof, or rest on more than the standard axioms.
	Others   []Declaration
	Replaced []Replacement
	// InModule says that the file is in the module system, which hides some of its imports.
	InModule bool
	// TrustsPackages says that dependencies were searched for axioms, but not replayed.
	TrustsPackages bool
	// Steps is by module and full name, with a colon between. Only a reading has them.
	Steps map[string]Step
}

// A Step is how a constant came through the kernel. One that is an axiom, or that the kernel did not accept, has none.
type Step struct {
	Uses    []string // the project's constants that it names
	Unfolds []string // those whose bodies the kernel needed
	// Signature has those in the type of a definition or of an opaque constant.
	Signature []string
}

// A Declaration is one that people wrote, or a constant with a leaf to which none of those leads.
type Declaration struct {
	Name     string // in full, as the user wrote it
	Pos      toolchain.Position
	Leaves   []Leaf
	IsUnsafe bool
}

// A Leaf is something that a declaration rests on and that nothing proves: an
// axiom, or a constant with a fault.
type Leaf struct {
	Name     string
	Standard bool     // Lean's own propext, Classical.choice or Quot.sound
	Fault    string   // faultUnsafe, faultRefused, or why the kernel rejects it
	Doubt    string   // why the compiled code that an axiom stands for cannot be believed
	Digest   string   // of what it says
	Chain    []string // from the declaration to the leaf; empty for a standard one
}

const (
	faultUnsafe  = "unsafe"
	faultRefused = "refused" // by the kernel, when the file was elaborated
)

// Results judges the declarations and the replacements of the file at path, in the
// order of the source. Allow holds the axioms allowed besides the standard ones: see Allows.
func (f File) Results(path string, allow []string) []verdict.Result {
	var results []verdict.Result
	for _, d := range slices.Concat(f.Theorems, f.Others) {
		results = append(results, f.judge(d, path, allow))
	}
	for _, r := range f.Replaced {
		results = append(results, f.judgeReplacement(r, path, allow))
	}
	slices.SortStableFunc(results, func(a, b verdict.Result) int {
		return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, cmp.Compare(a.Subject, b.Subject))
	})
	return results
}

// Clean reports whether the file has a theorem of that name that is axiom-clean.
func (f File) Clean(name string, allow []string) bool {
	found := false
	for _, t := range f.Theorems { // a macro can make several of one name
		if t.Name != name {
			continue
		}
		if f.judge(t, "", allow).Verdict() != verdict.Proved {
			return false
		}
		found = true
	}
	return found
}

// Allows reports whether a pattern of the user's covers an axiom. A pattern is
// a full name, in which * stands for any text, or the name of a tactic, such
// as native_decide, that makes a fresh axiom each time.
func Allows(pattern, axiom string) bool {
	if tactic := NativeTactic(axiom); tactic != "" && tactic == pattern {
		return true
	}
	expression := strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
	return pattern == axiom || regexp.MustCompile("^"+expression+"$").MatchString(axiom)
}

// NativeTactic returns the tactic that made an axiom from the result of compiled code, if one did.
func NativeTactic(axiom string) string {
	_, rest, _ := strings.Cut(axiom, "._native.")
	tactic, _, _ := strings.Cut(rest, ".")
	return tactic
}

func (f File) judge(t Declaration, path string, allow []string) verdict.Result {
	r := verdict.Ask(t.Pos.In(path), "", verdict.AxiomClean, t.Name)
	r.Axioms = []verdict.Axiom{}
	r.Pos.Line = max(r.Pos.Line, 1)
	var offenders, faulty []Leaf
	var names []string
	for _, leaf := range t.Leaves {
		if leaf.Fault != "" {
			faulty = append(faulty, leaf)
			continue
		}
		axiom := verdict.Axiom{Name: leaf.Name, Digest: leaf.Digest}
		named := slices.ContainsFunc(allow, func(p string) bool { return Allows(p, leaf.Name) })
		axiom.Allowed = leaf.Standard || named && leaf.Doubt == ""
		if !axiom.Allowed {
			axiom.Chain, offenders = leaf.Chain, append(offenders, leaf)
		}
		r.Axioms, names = append(r.Axioms, axiom), append(names, leaf.Name)
	}
	r.Inexcusable = slices.ContainsFunc(faulty, func(l Leaf) bool { return l.Fault != faultUnsafe || !t.IsUnsafe })
	// Some replays fail through no fault of the proof, and so show nothing.
	excuse := f.excuse(t, faulty)
	if excuse == "" {
		offenders = append(faulty, offenders...)
	}
	switch {
	case len(offenders) > 0:
		// The nearest cause heads the finding.
		slices.SortStableFunc(offenders, func(a, b Leaf) int { return len(a.Chain) - len(b.Chain) })
		r = r.On(verdict.Witnessed(verdict.ByKernel, nil), "%s %s", t.Name, offenders[0].describe())
		r.Witness = &verdict.Witness{Clauses: offenders[0].Chain}
		for _, leaf := range offenders {
			r.Details = append(r.Details, leaf.details()...)
		}
		if len(names) > 0 {
			r.Details = append(r.Details, "axioms: "+strings.Join(names, ", "))
		}
	case excuse != "":
		r.Message = "could not be replayed: " + excuse
	default:
		r = r.On(verdict.Excluded(verdict.ByKernel), "rests on %s", cmp.Or(strings.Join(names, ", "), "no axioms"))
	}
	return verdict.Alone(r)
}

// excuse returns why the kernel could not judge the faulty leaves, or "" if it rejected one.
func (f File) excuse(t Declaration, faulty []Leaf) (excuse string) {
	compiled := slices.ContainsFunc(t.Leaves, func(l Leaf) bool { return l.Name == "Lean.trustCompiler" })
	for _, leaf := range faulty {
		switch {
		case leaf.Fault == faultUnsafe, leaf.Fault == faultRefused:
			return ""
		case compiled:
			excuse = leaf.Name + " has the kernel run compiled code"
		case strings.Contains(leaf.Fault, "(kernel) deep recursion"),
			strings.Contains(leaf.Fault, "(kernel) excessive memory"):
			excuse = "the kernel ran out of room in " + leaf.Name
		case f.InModule && strings.Contains(leaf.Fault, "already been declared"):
			excuse = leaf.Name + " has a namesake in a private import"
		default:
			return ""
		}
	}
	return excuse
}

// describe completes a sentence that starts with the declaration's name.
func (l Leaf) describe() string {
	itself := len(l.Chain) == 1
	switch tactic := NativeTactic(l.Name); {
	case l.Fault == faultUnsafe && itself:
		return "is unsafe, so it proves nothing"
	case l.Fault == faultUnsafe:
		return "rests on " + l.Name + ", which is unsafe"
	case l.Fault == faultRefused && itself:
		return "was refused by the kernel, and Lean kept it as an axiom"
	case l.Fault == faultRefused:
		return "rests on " + l.Name + ", which the kernel refused"
	case l.Fault != "" && itself:
		return "went past the kernel, which rejects it"
	case l.Fault != "":
		return "rests on " + l.Name + ", which went past the kernel"
	case l.Name == "sorryAx":
		return "rests on sorry"
	case tactic != "":
		return "rests on compiled code, through " + tactic
	}
	return "rests on the axiom " + l.Name
}

// shownSteps is how many declarations are shown at each end of a long chain.
const shownSteps = 8

func (l Leaf) details() (lines []string) {
	chain := l.Chain
	if hidden := len(chain) - 2*shownSteps; hidden > 1 {
		chain = slices.Concat(chain[:shownSteps], []string{fmt.Sprintf("(%d more)", hidden)}, chain[shownSteps+hidden:])
	}
	if len(chain) > 1 {
		lines = append(lines, "chain: "+strings.Join(chain, " → "))
	}
	if l.Doubt != "" {
		lines = append(lines, "--allow does not cover "+l.Name+": "+l.Doubt)
	}
	if l.Fault != "" && l.Fault != faultUnsafe && l.Fault != faultRefused {
		lines = append(lines, fmt.Sprintf("%.2000s", strings.TrimSpace(l.Fault)))
	}
	return lines
}
