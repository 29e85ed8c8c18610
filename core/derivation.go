package core

import (
	"slices"

	"github.com/samber/lo"
)

// A Derivation says that Lean's kernel has accepted a proof of a clause from some others,
// and that the proof would pass as well with other bodies for the functions that it does not unfold.
// No clause is derived from itself, at any remove.
type Derivation struct {
	Clause string
	From   []string // the names of those others
	// Unfolds names the functions that must be the user's own.
	Unfolds []string
}

// Derived returns the names of the clauses, read or dropped, that hold once the other clauses that were read do.
// That is so for all functions that are the user's own, but for those that vary.
func (s *Spec) Derived(varies func(*Var) bool) map[string]bool {
	if len(s.Derivations) == 0 {
		return nil
	}
	read := lo.Keyify(lo.Map(slices.Concat(s.Ensures(), s.Laws), func(c Clause, _ int) string { return c.Name }))
	byClause := lo.KeyBy(s.Derivations, func(d Derivation) string { return d.Clause })
	derived := map[string]bool{}
	var follows func(name string) bool
	follows = func(name string) bool {
		d, given := byClause[name]
		if known, seen := derived[name]; seen || !given {
			return known
		}
		derived[name] = !slices.ContainsFunc(d.Unfolds, func(f string) bool { return varies(s.Function(f).Var) }) &&
			lo.EveryBy(d.From, func(from string) bool { return lo.HasKey(read, from) || follows(from) })
		return derived[name]
	}
	for _, d := range s.Derivations {
		follows(d.Clause)
	}
	return derived
}

// Lacking returns the spec without the ensures and the laws of those names, and without its other readings.
func (s *Spec) Lacking(names map[string]bool) *Spec {
	kept := func(all []Clause) []Clause {
		return lo.Reject(all, func(c Clause, _ int) bool { return names[c.Name] })
	}
	spec := &Spec{Pos: s.Pos, Functions: s.Functions, Laws: kept(s.Laws), Library: s.Library, Interface: s.Interface}
	for _, f := range s.Functions {
		spec = spec.With(f, Contract{Requires: f.Requires, Ensures: kept(f.Ensures), UpTo: f.UpTo})
	}
	return spec
}

// Unread returns the dropped clauses without which the spec may allow more.
func (s *Spec) Unread() []Omission {
	if len(s.Dropped) == 0 {
		return nil
	}
	implied := s.Implied()
	return lo.Reject(s.Dropped, func(o Omission, _ int) bool { return implied[o.Name] })
}

// Implied returns the names of the clauses that follow from the others, whatever the functions are.
func (s *Spec) Implied() map[string]bool { return s.Derived(func(*Var) bool { return true }) }
