package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/verdict"
)

// newWaivers returns a finding for each waiver of NEW that none of OLD covers.
func newWaivers(m Match) (findings []verdict.Result) {
	known := lo.FlatMap(m.Before, func(s *core.Spec, _ int) []core.Waiver { return s.Waivers })
	for _, s := range m.After {
		for _, w := range s.Waivers {
			covers := func(k core.Waiver) bool {
				return k.Check == w.Check && (k.Subject == "" || k.Subject == w.Subject)
			}
			if !slices.ContainsFunc(known, covers) {
				findings = append(findings, waiver(s.Name(), w))
			}
		}
	}
	return findings
}

func waiver(function string, w core.Waiver) verdict.Result {
	what := strings.TrimSpace(w.Check + " " + w.Subject)
	d := verdict.Ask(w.Pos, function, verdict.NoNewWaiver, what)
	d.Details, d.Question = []string{"its reason: " + w.Reason}, "should that finding no longer count?"
	return verdict.Alone(d.On(verdict.InText(true), "%s has a new waiver, of %s", cmp.Or(function, w.Subject), what))
}

// Audits returns the results of NEW's audit that are worse than those of OLD, and a finding
// for each new waiver of one. file names a result's file alike on both sides.
func Audits(before, after []verdict.Result, file func(core.Pos) string) (findings []verdict.Result) {
	for i, earlier := range predecessors(before, after, file) {
		then, now := *cmp.Or(earlier, &verdict.Result{}), after[i]
		if now.Waived != "" && then.Waived == "" {
			w := core.Waiver{Check: now.Check, Subject: now.Subject, Reason: now.Waived, Pos: now.Pos}
			findings = append(findings, waiver("", w))
		}
		now.Waived = ""
		changed := changedAxioms(then, now)
		wasUnknown := earlier != nil && then.Verdict() == verdict.Unknown
		switch {
		case len(newDebts(then, now)) > 0:
			if !then.Inexcusable {
				now.Message += ", which is new"
			}
		case len(changed) > 0:
			now = now.Revised(now.Draft().On(verdict.InText(true),
				"%s rests on the axiom %s, which no longer says what it did", now.Subject, changed[0]))
			now.Question = "is the new axiom meant to be assumed?"
		case now.Verdict() == verdict.Unknown && (!wasUnknown || now.Subject == "" || now.Inexcusable):
		default:
			continue
		}
		findings = append(findings, now)
	}
	return findings
}

// predecessors returns for each result of after the one of before that it follows, or nil.
// A declaration with a new name may take over the debts of one that is gone.
func predecessors(before, after []verdict.Result, file func(core.Pos) string) []*verdict.Result {
	gone := slices.Clone(before)
	take := func(is func(verdict.Result) bool) *verdict.Result {
		at := slices.IndexFunc(gone, is)
		if at < 0 {
			return nil
		}
		taken := gone[at]
		gone = slices.Delete(gone, at, at+1)
		return &taken
	}
	earlier := make([]*verdict.Result, len(after))
	for _, alike := range []func(then, now verdict.Result) bool{
		func(then, now verdict.Result) bool {
			return then.Subject == now.Subject && file(then.Pos) == file(now.Pos)
		},
		func(then, now verdict.Result) bool { return then.Subject == now.Subject },
		func(then, now verdict.Result) bool {
			return file(then.Pos) == file(now.Pos) && len(debts(now)) > 0 && len(newDebts(then, now)) == 0
		},
	} {
		for i, now := range after {
			if earlier[i] == nil {
				earlier[i] = take(func(then verdict.Result) bool { return then.Check == now.Check && alike(then, now) })
			}
		}
	}
	return earlier
}

// changedAxioms returns the axioms, allowed or not, that both rest on by name and that differ in what they say.
// Those of native_decide and its like are left out: each states the theorem's own goal.
func changedAxioms(then, now verdict.Result) (names []string) {
	for _, a := range now.Axioms {
		named := func(old verdict.Axiom) bool { return old.Name == a.Name }
		same := func(old verdict.Axiom) bool { return named(old) && old.Digest == a.Digest }
		changed := slices.ContainsFunc(then.Axioms, named) && !slices.ContainsFunc(then.Axioms, same)
		if changed && audit.NativeTactic(a.Name) == "" {
			names = append(names, a.Name)
		}
	}
	return names
}

// debts returns what a declaration rests on that is not allowed, or the replacement that a function differs from.
func debts(r verdict.Result) (all []string) {
	if r.Check == verdict.RunsAsProved && r.Verdict() == verdict.Refuted {
		return []string{r.Subject}
	}
	for _, a := range r.Axioms {
		// A tactic that trusts compiled code names its axiom after the theorem.
		if !a.Allowed {
			all = append(all, cmp.Or(audit.NativeTactic(a.Name), a.Name))
		}
	}
	if r.Verdict() == verdict.Refuted && (r.Inexcusable || all == nil) {
		all = append(all, "the kernel")
	}
	return all
}

// newDebts returns the debts of now that then did not have. What the kernel rejects is never carried over.
func newDebts(then, now verdict.Result) []string {
	if now.Inexcusable {
		return debts(now)
	}
	return slices.DeleteFunc(debts(now), func(debt string) bool { return slices.Contains(debts(then), debt) })
}
