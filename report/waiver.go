package report

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A Waiver is a core.Waiver, as far as it tells whether a result is covered.
type Waiver struct {
	Place
	Check   string `json:"check"`
	Subject string `json:"subject"`
	Reason  string `json:"reason"`
}

func waiverOf(w core.Waiver, _ int) Waiver { return Waiver{Place(w.Pos), w.Check, w.Subject, w.Reason} }

// WarnOfIdle warns of a waiver that covers nothing.
func (r *Report) WarnOfIdle(w core.Waiver) {
	r.Warn(w.Pos, "the waiver of %s matches no finding: remove it", strings.TrimSpace(w.Check+" "+w.Subject))
}

// ExpectWaived warns of those waivers that cover none of the results. A shard leaves that to the whole.
func (r *Report) ExpectWaived(waivers []core.Waiver) {
	if r.Shard != nil {
		r.Shard.Waivers = appendNew(r.Shard.Waivers, lo.Map(waivers, waiverOf)...)
	} else {
		r.expectWaived(lo.Map(waivers, waiverOf))
	}
}

func (r *Report) expectWaived(waivers []Waiver) {
	for _, w := range waivers {
		covered := func(c Result) bool {
			return c.Check == w.Check && c.Waived == w.Reason && (w.Subject == "" || w.Subject == c.Subject)
		}
		if !slices.ContainsFunc(r.Results, covered) {
			r.WarnOfIdle(core.Waiver{Pos: core.Pos(w.Place), Check: w.Check, Subject: w.Subject})
		}
	}
}
