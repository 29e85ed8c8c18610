package prove

import (
	"cmp"
	"os"
	"slices"

	"github.com/tightspec/tightspec/lean/audit"
)

// A request is Ladder.Request in LadderMain.lean.
type request struct {
	Prelude string        `json:"prelude"`
	Library string        `json:"library"`
	Goals   []requestGoal `json:"goals"`
	Proved  []string      `json:"proved"`
	Failed  []string      `json:"failed"`
	Clock   int64         `json:"clock"`
	Trace   string        `json:"trace"`
	Audit   audit.Request `json:"audit"`
}

type requestGoal struct {
	Name      string   `json:"name"`
	Signature string   `json:"signature"`
	Openings  []string `json:"openings"`
	Script    string   `json:"script"`
	SettledBy []string `json:"settledBy"`
	Lemma     bool     `json:"lemma"`
	Lemmas    []string `json:"lemmas"`
	Budget    int      `json:"budget"`
}

func (o *Outcome) request() request {
	r := request{Prelude: o.Job.Prelude, Library: library,
		Clock: o.Job.clock().Milliseconds(), Trace: os.Getenv(traceVariable), Audit: o.Job.Audit.Request()}
	for _, g := range o.Job.Goals {
		if len(g.Openings) == 0 {
			g.Openings = []string{""}
		}
		r.Goals = append(r.Goals, requestGoal{
			Name:      g.Name,
			Signature: g.signature(),
			Openings:  g.Openings,
			Script:    g.Script,
			SettledBy: g.Unless,
			Lemma:     o.Job.isLemma(g.Name),
			Lemmas:    g.Lemmas,
			Budget:    cmp.Or(g.Budget, DefaultBudget),
		})
	}
	for _, a := range o.Answers {
		if a.Proved {
			r.Proved = append(r.Proved, a.Name)
		} else {
			r.Failed = append(r.Failed, a.Name)
		}
	}
	return r
}

func (j Job) isLemma(name string) bool {
	return slices.ContainsFunc(j.Goals, func(g Goal) bool { return slices.Contains(g.Lemmas, name) })
}
