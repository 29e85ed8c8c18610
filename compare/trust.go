package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
)

// newWaivers returns a finding for each waiver of NEW that none of OLD covers.
func newWaivers(m Match) (findings []check.Result) {
	var known []core.Waiver
	for _, s := range m.Before {
		known = append(known, s.Waivers...)
	}
	for _, s := range m.After {
		for _, w := range s.Waivers {
			if !slices.ContainsFunc(known, func(k core.Waiver) bool { return k.Check == w.Check && (k.Subject == "" || k.Subject == w.Subject) }) {
				findings = append(findings, waiver(s.Name(), w))
			}
		}
	}
	return findings
}

func waiver(function string, w core.Waiver) check.Result {
	what := strings.TrimSpace(w.Check + " " + w.Subject)
	return check.Result{Pos: w.Pos, Function: function, Check: NoNewWaiver, Subject: what, Verdict: core.Refuted,
		Message: fmt.Sprintf("%s has a new waiver, of %s", cmp.Or(function, w.Subject), what), Details: []string{"its reason: " + w.Reason},
		Question: "should that finding no longer count?"}
}

// Audits returns the axiom-clean results of NEW that are worse than those of
// OLD, and a finding for each new waiver of one. file names a result's file
// alike on both sides. A theorem with a new name may take over the debts of one that is gone.
func Audits(before, after []check.Result, file func(core.Pos) string) (findings []check.Result) {
	gone := slices.Clone(before)
	take := func(is func(check.Result) bool) *check.Result {
		at := slices.IndexFunc(gone, is)
		if at < 0 {
			return nil
		}
		taken := gone[at]
		gone = slices.Delete(gone, at, at+1)
		return &taken
	}
	earlier := make([]*check.Result, len(after))
	for _, alike := range []func(then, now check.Result) bool{
		func(then, now check.Result) bool {
			return then.Subject == now.Subject && file(then.Pos) == file(now.Pos)
		},
		func(then, now check.Result) bool { return then.Subject == now.Subject },
		func(then, now check.Result) bool {
			return file(then.Pos) == file(now.Pos) && len(debts(now)) > 0 && len(newDebts(then, now)) == 0
		},
	} {
		for i, now := range after {
			if earlier[i] == nil {
				earlier[i] = take(func(then check.Result) bool { return alike(then, now) })
			}
		}
	}
	for i, now := range after {
		then := *cmp.Or(earlier[i], &check.Result{Verdict: core.Proved})
		if now.Waived != "" && then.Waived == "" {
			findings = append(findings, waiver("", core.Waiver{Check: now.Check, Subject: now.Subject, Reason: now.Waived, Pos: now.Pos}))
		}
		now.Waived = ""
		if len(newDebts(then, now)) > 0 {
			now.Message += ", which is new"
			findings = append(findings, now)
		} else if now.Verdict == core.Unknown && (then.Verdict != core.Unknown || now.Subject == "") {
			findings = append(findings, now)
		}
	}
	return findings
}

// debts returns what a theorem rests on that is not allowed.
func debts(r check.Result) (all []string) {
	for _, a := range r.Axioms {
		// A tactic that trusts compiled code names its axiom after the theorem.
		if _, tactic, native := strings.Cut(a.Name, "._native."); !a.Allowed && native {
			all = append(all, strings.Split(tactic, ".")[0])
		} else if !a.Allowed {
			all = append(all, a.Name)
		}
	}
	if r.Verdict == core.Refuted && (all == nil || !slices.ContainsFunc(r.Axioms, func(a check.Axiom) bool { return slices.Equal(a.Chain, r.Witness.Clauses) })) {
		all = append(all, "the kernel")
	}
	return all
}

func newDebts(then, now check.Result) []string {
	return slices.DeleteFunc(debts(now), func(debt string) bool { return slices.Contains(debts(then), debt) })
}
