package decide

import (
	"context"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/verdict"
)

// These deciders need no solver. They are how another package turns what it has
// evaluated into evidence, which it cannot make for itself.

// Replay is Found if formula is true of values, and otherwise Open.
func Replay(formula core.Term, values core.Bindings) verdict.Evidence {
	return Among(&eval.Machine{Fuel: eval.Fuel}, formula, values)
}

// Among is Found at the first of candidates that makes formula true, as far as the machine's fuel goes.
func Among(m *eval.Machine, formula core.Term, candidates ...core.Bindings) verdict.Evidence {
	for values := range m.Satisfying(formula, slices.Values(candidates)) {
		return verdict.Witnessed(verdict.ByReplay, values)
	}
	return verdict.Evidence{}
}

// Settle evaluates a formula whose free variables env binds: it is Found if that is true, and None if it is false.
func Settle(m *eval.Machine, formula core.Term, env core.Bindings) verdict.Evidence {
	v, stuck := m.Run(formula, env)
	switch {
	case stuck != nil:
		return verdict.Undecided(stuck.Error())
	case v == core.Bool(true):
		return verdict.Witnessed(verdict.ByReplay, env)
	}
	return verdict.Excluded(verdict.ByEnumeration)
}

// Evaluate searches by evaluation alone. If that is stuck, it is Open with the evaluator's reason.
func (d *Decider) Evaluate(ctx context.Context, vars []*core.Var, formula core.Term, fuel int) verdict.Evidence {
	found := eval.Search(ctx, vars, formula, fuel, d.Seed)
	switch {
	case found.Example != nil:
		return verdict.Witnessed(verdict.ByReplay, found.Example)
	case found.Whole:
		return verdict.Excluded(verdict.ByEnumeration)
	case found.Stuck != nil:
		return verdict.Undecided(found.Stuck.Reason)
	}
	return verdict.Evidence{}
}

// Each puts a search to every input of a size. The first input that it does not clear is
// returned with what it said. If it clears them all, the answer is NoneSmall, or None for finite types.
func Each(
	scope *eval.Scope, vars []*core.Var, size int, search func(core.Bindings) verdict.Evidence,
) (core.Bindings, verdict.Evidence) {
	for input := range scope.Inputs(vars, size) {
		if e := search(input); e.Outcome() != verdict.None {
			return input, e
		}
	}
	for _, v := range vars {
		if !v.T.Finite() {
			return nil, verdict.ExcludedUpTo(verdict.ByEnumeration, scope.Describe(vars, size))
		}
	}
	return nil, verdict.Excluded(verdict.ByEnumeration)
}

// Conformance is None where the reader has the kernel's word that an implementation meets its spec.
func Conformance(impl core.Implementation) verdict.Evidence {
	if !impl.Proved {
		return verdict.Evidence{}
	}
	return verdict.Excluded(verdict.ByKernel)
}

// Derived is None for a breach of what the user has proved: a core.Derivation, or a declaration that is Certified.
// It is not the kernel's word alone, as such a proof may hold a SAT solver's certificate that compiled code checked.
func Derived() verdict.Evidence { return verdict.Excluded(verdict.BySolver) }
