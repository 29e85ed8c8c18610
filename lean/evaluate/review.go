package evaluate

import (
	"cmp"
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// A review checks the translation. Our evaluator says what a statement comes to at some values (probe.go), and
// Lean judges the user's own statement at the same. Only a proof of the opposite is a difference.

// A reviewGoal is Tightspec.Evaluate.ReviewGoal, and a reviewed is the answer to it.
type reviewGoal struct {
	Subject read.Subject `json:"subject"`
	Probes  []probe      `json:"probes"`
}

// hasText reports whether Lean has to elaborate source for g. What that means depends on all that is imported.
func (g reviewGoal) hasText() bool {
	isWritten := func(s standIn) bool { return s.Source != "" }
	settings := g.Subject.Settings
	return g.Subject.Assumed != "" || len(settings.Requires) > 0 || settings.UpTo != "" ||
		slices.ContainsFunc(g.Probes, func(p probe) bool { return slices.ContainsFunc(p.StandIns, isWritten) })
}

type reviewed struct {
	Agreed  int
	Differs *int
	Proved  string
}

// A Review is what Lean made of the translation of some statements.
type Review struct {
	Agreed int // the samples and the parts of witnesses on which it agrees
	// Misread names what Lean reads otherwise, if anything, and Proved is the fact that shows it.
	Misread, Proved string
}

// Apply withdraws the verdicts that may rest on a misreading, as failures of the tool.
func (v Review) Apply(results []verdict.Result) {
	for i, r := range results {
		if v.Misread == "" || !restsOnReading(r) {
			continue
		}
		failure := r.Draft().Blank().On(verdict.Failure("Lean contradicts the reading of "+v.Misread), "")
		failure.Advisory = false
		was := "the verdict was " + r.Verdict().String() + ": " + r.Message
		failure.Details = []string{was, "Lean proved: " + v.Proved}
		results[i] = r.Revised(failure)
	}
}

func restsOnReading(r verdict.Result) bool {
	return r.Verdict() != verdict.Unknown && r.Basis() != verdict.ByKernel && r.Basis() != verdict.ByText
}

func restsOnProof(r verdict.Result) bool { return restsOnReading(r) && r.Basis() != verdict.ByReplay }

func review(ctx context.Context, file *read.File, goals []reviewGoal) ([]Review, error) {
	ask := func(session lean.Session) ([]Reply[reviewed], error) {
		return Ask[reviewed](ctx, session, lean.Review, goals, Options{Audit: file.Trust()})
	}
	var replies []Reply[reviewed]
	var err error
	if !slices.ContainsFunc(goals, reviewGoal.hasText) {
		replies, err = ask(file.Session().Among())
	}
	// Anything but agreement must be so among the file's own imports.
	agrees := func(r Reply[reviewed]) bool { return r.Failure == "" && r.Answer.Differs == nil }
	if replies == nil && err == nil || !lo.EveryBy(replies, agrees) {
		replies, err = ask(file.Session())
	}
	return lo.Map(replies, func(reply Reply[reviewed], i int) Review {
		v := Review{Agreed: reply.Answer.Agreed, Proved: reply.Answer.Proved}
		if at := reply.Answer.Differs; at != nil {
			v.Misread = goals[i].Probes[*at].about
		}
		return v
	}), err
}

// ReviewTarget has Lean confirm the witnesses among results, and a few samples of each theorem of the spec.
func ReviewTarget(ctx context.Context, target *read.Target, results []verdict.Result) (all Review, err error) {
	results = lo.Filter(results, func(r verdict.Result, _ int) bool { return restsOnReading(r) })
	if len(results) == 0 || !target.InProject() {
		return all, nil
	}
	spec := cmp.Or(target.Spec.Sample, target.Spec)
	for i, theorems := range lo.PartitionBy(target.Stated(), func(t read.Stated) *read.File { return t.File }) {
		goal := reviewGoal{Subject: target.Subject(theorems, false)}
		p := newProber(spec, theorems, goal.Subject.Kind == "")
		if i == 0 {
			p.sampleFunctions()
		}
		p.sampleTheorems()
		for _, r := range results {
			p.witness(r)
		}
		goal.Probes = p.probes
		if len(goal.Probes) == 0 {
			continue
		}
		reviews, err := review(ctx, theorems[0].File, []reviewGoal{goal})
		if err != nil || reviews[0].Misread != "" {
			return lo.FirstOrEmpty(reviews), err
		}
		all.Agreed += reviews[0].Agreed
	}
	return all, nil
}

// A Judged is a declaration with the results about it.
type Judged struct {
	*core.Declaration
	Results []verdict.Result
}

// ReviewDeclarations is ReviewTarget for each of some declarations of one file.
func ReviewDeclarations(ctx context.Context, file *read.File, declarations []Judged) ([]Review, error) {
	reviews := make([]Review, len(declarations))
	var goals []reviewGoal
	var places []int
	for i, d := range declarations {
		t := cmp.Or(d.Sample, &d.Theorem)
		if t.Conclusion == nil || !slices.ContainsFunc(d.Results, restsOnReading) {
			continue
		}
		stated := read.Stated{Named: read.Named{Name: d.Name, ID: d.ID}, Claim: t}
		p := newProber(&core.Spec{}, []read.Stated{stated}, true)
		for _, r := range d.Results {
			if restsOnReading(r) && r.Witness != nil {
				p.instance(0, r)
			}
		}
		if slices.ContainsFunc(d.Results, restsOnProof) {
			p.sampleTheorems()
		}
		if len(p.probes) > 0 {
			goals = append(goals, reviewGoal{read.Subject{Theorems: []read.Named{stated.Named}}, p.probes})
			places = append(places, i)
		}
	}
	answered, err := review(ctx, file, goals)
	for i, v := range answered {
		reviews[places[i]] = v
	}
	return reviews, err
}
