// Package audit answers the check axiom-clean: whether a Lean theorem passes
// the kernel, and rests on allowed axioms alone.
//
// Lean's side, in TightspecReplay.lean and TightspecAudit.lean, gathers the
// facts. This side judges them.
package audit

import (
	"cmp"
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
)

//go:embed *.lean
var sources embed.FS

// Library returns the modules that a program needs to call Tightspec.Audit.run.
func Library() toolchain.Program {
	return toolchain.Base().With(sources, "TightspecReplay", "TightspecAudit")
}

// Program returns the program whose reply is a File. Its request is a Request, or nil.
func Program() toolchain.Program { return Library().With(sources, "TightspecAuditMain") }

// A File is what Tightspec.Audit.run found in one file.
type File struct {
	Theorems []Theorem
	// TrustsPackages says that dependencies were searched for axioms, but not replayed.
	TrustsPackages bool
}

// A Theorem is one that people wrote, or any constant that went past the kernel.
type Theorem struct {
	Name    string // in full, as the user wrote it
	Pos     toolchain.Position
	Leaves  []Leaf
	Escapes []Escape
	// InModule says that the file is in the module system, which hides some of its imports.
	InModule bool
}

// A Leaf is something that a theorem rests on and that nothing proves: an
// axiom, or a constant with a fault.
type Leaf struct {
	Name     string
	Standard bool     // Lean's own propext, Classical.choice or Quot.sound
	Fault    string   // "unsafe", or why the kernel rejects it
	Chain    []string // from the theorem to the leaf; empty for a standard one
}

// An Escape is a constant under a statement whose compiled code need not match its definition.
type Escape struct{ Name, Kind string }

// Results judges each theorem of the file at path, in the order of the source.
// Allow holds the axioms allowed besides the standard ones: see Allows.
func (f File) Results(path string, allow []string) []check.Result {
	theorems := slices.SortedFunc(slices.Values(f.Theorems), func(a, b Theorem) int {
		return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, cmp.Compare(a.Name, b.Name))
	})
	var results []check.Result
	for _, t := range theorems {
		results = append(results, t.judge(path, allow))
	}
	return results
}

// Clean reports whether the file has a theorem of that name that is axiom-clean.
func (f File) Clean(name string, allow []string) bool {
	found := false
	for _, t := range f.Theorems { // a macro can make several of one name
		if t.Name == name {
			if found = true; t.judge("", allow).Verdict != core.Proved {
				return false
			}
		}
	}
	return found
}

// Allows reports whether a pattern of the user's covers an axiom. A pattern is
// a full name, in which * stands for any text, or the name of a tactic, such
// as native_decide, that makes a fresh axiom each time.
func Allows(pattern, axiom string) bool {
	if tactic := nativeTactic(axiom); tactic != "" && tactic == pattern {
		return true
	}
	expression := strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")
	return pattern == axiom || regexp.MustCompile("^"+expression+"$").MatchString(axiom)
}

// nativeTactic returns the tactic that made an axiom from the result of compiled code, if one did.
func nativeTactic(axiom string) string {
	_, rest, _ := strings.Cut(axiom, "._native.")
	tactic, _, _ := strings.Cut(rest, ".")
	return tactic
}

func (t Theorem) judge(path string, allow []string) check.Result {
	r := check.Result{Pos: t.Pos.In(path), Check: check.AxiomClean, Subject: t.Name, Axioms: []check.Axiom{}}
	r.Pos.Line = max(r.Pos.Line, 1)
	var offenders, faulty []Leaf
	var names []string
	for _, leaf := range t.Leaves {
		if leaf.Fault != "" {
			faulty = append(faulty, leaf)
			continue
		}
		axiom := check.Axiom{Name: leaf.Name}
		axiom.Allowed = leaf.Standard || slices.ContainsFunc(allow, func(p string) bool { return Allows(p, leaf.Name) })
		if !axiom.Allowed {
			axiom.Chain, offenders = leaf.Chain, append(offenders, leaf)
		}
		r.Axioms, names = append(r.Axioms, axiom), append(names, leaf.Name)
	}
	r.Inexcusable = len(faulty) > 0 || slices.ContainsFunc(t.Leaves, func(l Leaf) bool { return len(l.Chain) == 1 })
	// Some replays fail through no fault of the proof, and so show nothing.
	excuse := t.excuse(faulty)
	if excuse == "" {
		offenders = append(faulty, offenders...)
	}
	switch {
	case len(offenders) > 0:
		// The nearest cause heads the finding.
		slices.SortStableFunc(offenders, func(a, b Leaf) int { return len(a.Chain) - len(b.Chain) })
		r.Verdict, r.Evidence = core.Refuted, core.ByKernel
		r.Message, r.Witness = t.Name+" "+offenders[0].describe(), &check.Witness{Clauses: offenders[0].Chain}
		for _, leaf := range offenders {
			r.Details = append(r.Details, leaf.details()...)
		}
		if len(names) > 0 {
			r.Details = append(r.Details, "axioms: "+strings.Join(names, ", "))
		}
	case excuse != "":
		r.Message = "could not be replayed: " + excuse
	default:
		r.Verdict, r.Evidence = core.Proved, core.ByKernel
		r.Message = "rests on " + cmp.Or(strings.Join(names, ", "), "no axioms")
	}
	for _, e := range t.Escapes {
		r.Details = append(r.Details, e.describe())
	}
	return r
}

// excuse returns why the kernel could not judge the faulty leaves, or "" if it rejected one.
func (t Theorem) excuse(faulty []Leaf) (excuse string) {
	compiled := slices.ContainsFunc(t.Leaves, func(l Leaf) bool { return l.Name == "Lean.trustCompiler" })
	for _, leaf := range faulty {
		switch {
		case compiled:
			excuse = leaf.Name + " has the kernel run compiled code"
		case strings.Contains(leaf.Fault, "(kernel) deep recursion"), strings.Contains(leaf.Fault, "(kernel) excessive memory"):
			excuse = "the kernel ran out of room in " + leaf.Name
		case t.InModule && strings.Contains(leaf.Fault, "already been declared"):
			excuse = leaf.Name + " has a namesake in a private import"
		default:
			return ""
		}
	}
	return excuse
}

// describe completes a sentence that starts with the theorem's name.
func (l Leaf) describe() string {
	itself := len(l.Chain) == 1
	switch tactic := nativeTactic(l.Name); {
	case l.Fault == "unsafe" && itself:
		return "is unsafe, so it proves nothing"
	case l.Fault == "unsafe":
		return "rests on " + l.Name + ", which is unsafe"
	case l.Fault != "" && itself:
		return "went past the kernel, which rejects it"
	case l.Fault != "":
		return "rests on " + l.Name + ", which went past the kernel"
	case itself:
		return "was refused by the kernel, and Lean kept it as an axiom"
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
	if l.Fault != "" && l.Fault != "unsafe" {
		lines = append(lines, fmt.Sprintf("%.2000s", strings.TrimSpace(l.Fault)))
	}
	return lines
}

func (e Escape) describe() string {
	return fmt.Sprintf("note: the statement depends on %s, which is %s, so the code that runs may differ from the code that was proved",
		e.Name, e.Kind)
}
