package report

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/verdict"
)

var lineNumber = regexp.MustCompile(`at line \d+`)

// portable returns a path from the working folder, if it is under it, with slashes.
func portable(path string) string {
	if dir, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
			path = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}

// identity says which question a result answers. It has no line, witness or
// wording in it, so that it outlasts an edit elsewhere. Results may share one.
func (r Result) identity() string {
	parts := []string{portable(r.File), r.Function, r.Check, lineNumber.ReplaceAllString(r.Subject, "")}
	if m := r.Mutant; m != nil { // its subject is a number, which any edit shifts
		parts = append(parts[:3], m.Implementation, m.Operator, m.In, m.From, m.To)
	}
	for _, a := range r.Axioms {
		if !a.Allowed {
			parts = append(parts, a.Name)
		}
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// covers reports whether a baseline's entry stands for all that is wrong in a
// result of the same identity: its verdict is as bad, and it shows the same fault.
func (entry Result) covers(r Result) bool {
	order := []Verdict{Refuted, Unknown, Bounded}
	switch {
	case slices.Index(order, entry.Verdict) > slices.Index(order, r.Verdict):
		return false
	case r.Verdict != Refuted:
		return true
	case r.Axioms != nil: // their names are in the identity
		return !slices.ContainsFunc(r.Axioms, entry.restates)
	case r.Mutant != nil:
		return entry.Mutant != nil && entry.Class == r.Class
	case r.JudgedTest != nil:
		return entry.JudgedTest != nil && lo.Every(entry.Faults, r.Faults)
	}
	then, now := cmp.Or(entry.Witness, &Witness{}), cmp.Or(r.Witness, &Witness{})
	if r.Check == verdict.Agrees { // two sides can disagree in many ways, and only the shrunk input tells which
		return maps.Equal(then.Input, now.Input)
	}
	return lo.Every(then.Clauses, now.Clauses) && (then.Site == "" || then.Site == now.Site)
}

// restates reports whether the entry has a forbidden axiom of that name that says something else.
func (entry Result) restates(now Axiom) bool {
	return slices.ContainsFunc(entry.Axioms, func(then Axiom) bool {
		return !then.Allowed && then.Name == now.Name && then.Digest != "" && then.Digest != now.Digest
	})
}

// excusable reports whether a result counts against a run, and may be excused.
func (r Result) excusable() bool {
	return r.Verdict != Proved && r.Waived == "" && !r.ToolFailed && !r.Inexcusable
}

// Excuse marks as known each result that an entry of the baseline covers. An
// entry excuses one result, and a waived entry none.
func (r *Report) Excuse(baseline *Report) {
	excusing := lo.Filter(baseline.Results, func(old Result, _ int) bool { return old.excusable() })
	entries := lo.GroupBy(excusing, Result.identity)
	// The worst results choose first, since fewer entries can excuse them.
	for _, verdict := range []Verdict{Refuted, Unknown, Bounded} {
		for i, result := range r.Results {
			if result.Verdict != verdict {
				continue
			}
			id := result.identity()
			at := slices.IndexFunc(entries[id], func(entry Result) bool { return entry.covers(result) })
			r.Results[i].Known = result.excusable() && at >= 0
			if r.Results[i].Known {
				entries[id] = slices.Delete(entries[id], at, at+1)
			}
		}
	}
	refuted := func(entry Result) bool { return entry.Verdict == Refuted }
	for _, result := range r.Results {
		if result.Verdict == Proved && slices.ContainsFunc(entries[result.identity()], refuted) {
			message := result.title() + " is now proved: renew the baseline, so that it stays so"
			r.Notes = appendNew(r.Notes, Remark{result.Place, message, Mended})
		}
	}
	sortByFile(r.Notes)
}
