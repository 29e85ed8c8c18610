package certify

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// Effort returns the written proof of the ith result, or nil, and how many
// tactics the search ran for it, those on guessed lemmas included.
func (c *Certification) Effort(i int) (written *core.Proof, attempts int) {
	at := slices.IndexFunc(c.plan.obligations, func(o obligation) bool { return o.result == i })
	if at < 0 {
		return nil, 0
	}
	goal := c.plan.obligations[at].confirm
	attempts = c.Answers[i].Attempts
	for _, a := range c.outcome.Answers {
		if a.Name == goal.Name { // lemmas after it were tried for another
			break
		} else if slices.Contains(goal.Lemmas, a.Name) {
			attempts += a.Attempts
		}
	}
	return goal.written, attempts
}
