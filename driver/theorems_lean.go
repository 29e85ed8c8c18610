package driver

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A judgedStatement is a result of a job, with the declaration that it is about.
type judgedStatement struct {
	result *verdict.Result
	of     *core.Declaration
	job    *theoremJob
}

// eachFile does work, in parallel, for each Lean file with those of its results that are wanted.
func (d Driver) eachFile(ctx context.Context, rep *report.Report, stage string, project Project, jobs []*theoremJob,
	wanted func(judgedStatement) bool, work func(context.Context, *read.File, []judgedStatement) error) {
	var all []judgedStatement
	for _, j := range jobs {
		for i, r := range j.results {
			p := judgedStatement{&j.results[i], j.subject(r), j}
			if p.of != nil && project.leanFile(p.of) != nil && wanted(p) {
				all = append(all, p)
			}
		}
	}
	files := lo.PartitionBy(all, func(p judgedStatement) *read.File { return project.leanFile(p.of) })
	places := lo.Map(files, func(file []judgedStatement, _ int) core.Pos { return core.Pos{File: file[0].of.Pos.File} })
	d.each(ctx, rep, stage, places, func(i int, _ *report.Report) error {
		asking := lo.Map(files[i], func(s judgedStatement, _ int) *theoremJob { return s.job })
		return askFor(ctx, asking, func(ctx context.Context) error {
			return work(ctx, project.leanFile(files[i][0].of), files[i])
		})
	})
}

// askFor runs work, which asks Lean for several jobs at once. What its answers depend on, theirs do.
func askFor(ctx context.Context, jobs []*theoremJob, work func(context.Context) error) error {
	var trail lean.Trail
	err := guard(ctx, func() error { return work(lean.WithTrail(ctx, &trail)) })
	for _, j := range lo.Filter(jobs, func(j *theoremJob, _ int) bool { return j.slot != nil }) {
		j.slot.trail.Extend(lo.Ternary(err == nil, trail.Reach(), lean.Chance))
	}
	return err
}

// evaluateOpen has Lean search where the translation left a result open.
func (d Driver) evaluateOpen(ctx context.Context, rep *report.Report, project Project, jobs []*theoremJob) {
	wanted := func(p judgedStatement) bool { return check.Evaluable(*p.result, p.of) }
	d.eachFile(ctx, rep, "evaluating", project, jobs, wanted, func(
		ctx context.Context, file *read.File, open []judgedStatement,
	) error {
		goals := lo.Map(open, func(s judgedStatement, _ int) evaluate.Goal { return s.goal() })
		answers, err := evaluate.Search(ctx, file.Session(), goals, evaluate.Options{Audit: file.Trust()})
		for i, a := range answers {
			found := check.Evaluation{Evidence: a.Evidence, Values: a.Example(), Input: a.Input(), Clash: a.Clash}
			*open[i].result = check.Evaluated(*open[i].result, open[i].of, found)
		}
		return err
	})
}

// certifyTheorems has Lean's kernel judge again, on the user's own statements, what the translation settled.
func (d Driver) certifyTheorems(ctx context.Context, rep *report.Report, project Project, jobs []*theoremJob) {
	wanted := func(s judgedStatement) bool {
		basis := s.result.Basis()
		settled := s.result.Verdict() == verdict.Refuted || s.result.Verdict() == verdict.Proved && isSearch(*s.result)
		unconditional := s.result.Check == verdict.Satisfiable && s.result.Verdict() == verdict.Proved &&
			basis == verdict.ByEnumeration
		return settled && !unconditional && basis != verdict.ByKernel && basis != verdict.ByText
	}
	d.eachFile(ctx, rep, "certifying", project, jobs, wanted, func(
		ctx context.Context, file *read.File, all []judgedStatement,
	) error {
		asked, rest := lo.FilterReject(all, func(s judgedStatement, _ int) bool { return isSearch(*s.result) })
		for _, s := range rest {
			*s.result = unconfirmed(*s.result, "it has no statement for this check")
		}
		goals := lo.Map(asked, func(s judgedStatement, _ int) evaluate.Goal {
			goal := s.goal()
			goal.Prove, goal.Also = s.result.Witness == nil || len(s.result.Witness.Input) == 0, s.pins()
			return goal
		})
		answers, err := evaluate.Search(ctx, file.Session(), goals, evaluate.Options{Audit: file.Trust()})
		for i, a := range answers {
			*asked[i].result = asked[i].confirmed(a)
		}
		return err
	})
}

// isSearch reports whether a result is one that a search among the values of its statement settles.
func isSearch(r verdict.Result) bool {
	return r.Check == verdict.Satisfiable || r.Check == verdict.Holds || r.Check == verdict.Consistent
}

// goal returns that search.
func (s judgedStatement) goal() evaluate.Goal {
	if s.result.Check == verdict.Satisfiable {
		return evaluate.Example(s.of.ID)
	}
	return evaluate.Counterexample(s.of.ID)
}

// pins returns equations that lead Lean to the numbers of a witness, which it might never draw.
func (s judgedStatement) pins() (equations []string) {
	if s.result.Witness == nil || s.of.Sample != nil {
		return nil
	}
	input := s.result.Witness.Input
	for _, b := range input {
		once := lo.CountBy(input, func(other core.Binding) bool { return other.Var.Name == b.Var.Name }) == 1
		// A number that is erased from a type of its own, such as Fin, comes with a typing hypothesis.
		bounds := func(h core.Clause) bool { return h.Typing && core.Mentions(h.Term, b.Var) }
		erased := slices.ContainsFunc(s.of.Hypotheses, bounds)
		if n, ok := b.Value.(core.Int); ok && b.Var.T.Numeric() && once && !erased && n.BitLen() > 2 {
			equations = append(equations, fmt.Sprintf("%s = %s", core.Quote(b.Var.Name), n))
		}
	}
	return equations
}

// confirmed returns the result as Lean's answer to its goal leaves it.
func (s judgedStatement) confirmed(a evaluate.Answer) verdict.Result {
	r, outcome := *s.result, a.Evidence.Outcome()
	// Values show a fault for holds, and that there is none for satisfiable.
	exist := (r.Verdict() == verdict.Refuted) != (r.Check == verdict.Satisfiable)
	switch {
	case outcome == verdict.Found && exist:
		return r.Confirmed(verdict.Not(a.Evidence, ""), "")
	case len(s.of.Unknowns) > 0 && r.Check == verdict.Consistent:
		return unconfirmed(r, "it rests on all the axioms about a constant")
	case outcome == verdict.None && !exist:
		return r.Confirmed(a.Evidence, "")
	case outcome == verdict.Found && s.of.Form.Named && r.Check == verdict.Satisfiable:
		return unconfirmed(r, "the conditions that clash lie inside a definition")
	case outcome == verdict.Open || len(s.of.Unknowns) > 0:
		return unconfirmed(r, cmp.Or(a.Evidence.Reason(), "it rests on what is assumed of a constant"))
	}
	failure := r.Draft().Blank().On(verdict.Failure("Lean's kernel contradicts the verdict "+r.Verdict().String()), "")
	failure.Details = []string{"it was: " + r.Message}
	return r.Revised(failure)
}

func unconfirmed(r verdict.Result, reason string) verdict.Result {
	r.Details = append(slices.Clip(r.Details), certify.Unconfirmed+reason)
	return r
}
