package verdict

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A Result is a draft that has been judged. Only Premises.Judge makes one with a verdict.
type Result struct {
	Account
	standing
	Waived string // the waiver's reason

	premises Premises
}

// Draft returns r as it would be put to the gate again.
func (r Result) Draft() Draft { return Draft{r.Account, r.standing} }

// Revised judges another draft under the premises of r.
func (r Result) Revised(d Draft) Result { return r.premises.Judge(d) }

// Certifiable reports whether a proof in Lean's kernel of r's verdict, or of the property if it has none, would count.
func (r Result) Certifiable() bool {
	if r.moot || r.Failed() || r.Basis() == ByKernel {
		return false
	}
	// Lean is given the spec as it was read, so it confirms only what a dropped clause could not change.
	rule, claim := PropertyOf(r.Check).withoutClause, max(r.Verdict(), Proved)
	return len(r.premises.dropped()) == 0 || (rule == ifProved || rule == ifRefuted) && rule.admits(claim)
}

// Confirmed returns r on the kernel's word. proof is None if the kernel accepted r's verdict, or the
// property if r was not settled; such a result then gets message. Any other proof leaves r as it is.
func (r Result) Confirmed(proof Evidence, message string) Result {
	if proof.outcome != None || proof.basis != ByKernel || r.moot {
		return r
	}
	d := r.Draft()
	if d.evidence.outcome == Found || d.evidence.outcome == None {
		d.evidence.basis = ByKernel
		return r.Revised(d)
	}
	d = d.Blank().On(proof, "%s", message)
	d.Claim = r.Claim
	return r.Revised(d)
}

// Waive marks the results that a waiver covers, and returns the waivers that match none.
// An inexcusable result is left as it is, with a line that says why.
func Waive(results []Result, waivers []core.Waiver) (unused []core.Waiver) {
	for _, w := range waivers {
		used := false
		for i, r := range results {
			named := r.Check == w.Check && (w.Subject == "" || w.Subject == r.Subject)
			named = named && (w.Function == "" || w.Function == r.Function)
			if !named || r.Verdict() == Proved || r.Failed() {
				continue
			}
			used = true
			if r.Inexcusable {
				const note = "its waiver does not apply: nothing excuses what the kernel rejects"
				results[i].Details = append(slices.Clip(r.Details), note)
			} else if r.Waived == "" || w.Subject != "" {
				results[i].Waived = w.Reason
			}
		}
		if !used {
			unused = append(unused, w)
		}
	}
	return unused
}
