package report

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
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
		parts = append(parts[:3], m.Implementation, string(m.Operator), m.In, m.From, m.To)
	}
	for _, a := range r.Axioms {
		if !a.Allowed {
			parts = append(parts, a.Name)
		}
	}
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}

// Excuse marks as known each result that the baseline has too, with that verdict
// or a worse one. An entry excuses one result, and a waived entry none.
func (r *Report) Excuse(baseline *Report) {
	order := []Verdict{Refuted, Unknown, Bounded}
	counts := func(r Result) bool { return r.Verdict != Proved && r.Waived == "" && !r.ToolFailed }
	entries := map[string][]Verdict{}
	for _, old := range baseline.Results {
		if counts(old) {
			entries[old.identity()] = append(entries[old.identity()], old.Verdict)
		}
	}
	// The worst results choose first, since fewer entries can excuse them.
	for rank, verdict := range order {
		for i, result := range r.Results {
			if result.Verdict != verdict {
				continue
			}
			id := result.identity()
			at := slices.IndexFunc(entries[id], func(v Verdict) bool { return slices.Contains(order[:rank+1], v) })
			if r.Results[i].Known = counts(result) && at >= 0; r.Results[i].Known {
				entries[id] = slices.Delete(entries[id], at, at+1)
			}
		}
	}
	for _, result := range r.Results {
		if result.Verdict == Proved && slices.Contains(entries[result.identity()], Refuted) {
			r.Notes = appendNew(r.Notes, Remark{result.Place, result.title() + " is now proved: renew the baseline, so that it stays so"})
		}
	}
	sortByFile(r.Notes)
}
