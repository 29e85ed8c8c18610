package driver

import (
	"context"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// A judgedStatement is a result of a job, with the declaration that it is about.
type judgedStatement struct {
	result *verdict.Result
	of     *core.Declaration
}

// eachFile does work, in parallel, for each Lean file with those of its results that are wanted.
// Their jobs are not kept, since Lean's answers depend on more than their keys. It has a cache of its own.
func (d Driver) eachFile(ctx context.Context, rep *report.Report, stage string, project Project, jobs []*theoremJob,
	wanted func(judgedStatement) bool, work func(*read.File, []judgedStatement, *report.Report) error) {
	var all []judgedStatement
	for _, j := range jobs {
		for i, r := range j.results {
			if p := (judgedStatement{&j.results[i], j.subject(r)}); p.of != nil && project.leanFile(p.of) != nil && wanted(p) {
				all, j.kept = append(all, p), ""
			}
		}
	}
	files := lo.PartitionBy(all, func(p judgedStatement) *read.File { return project.leanFile(p.of) })
	places := lo.Map(files, func(file []judgedStatement, _ int) core.Pos { return core.Pos{File: file[0].of.Pos.File} })
	d.each(ctx, rep, stage, places, func(i int, part *report.Report) error {
		return work(project.leanFile(files[i][0].of), files[i], part)
	})
}

// evaluateOpen has Lean search where the translation left a result open.
func (d Driver) evaluateOpen(ctx context.Context, rep *report.Report, project Project, jobs []*theoremJob) {
	wanted := func(p judgedStatement) bool { return check.Evaluable(*p.result) }
	d.eachFile(ctx, rep, "evaluating", project, jobs, wanted, func(file *read.File, open []judgedStatement, _ *report.Report) error {
		goals := lo.Map(open, func(p judgedStatement, _ int) evaluate.Goal {
			if p.result.Check == verdict.Satisfiable {
				return evaluate.Example(p.of.ID)
			}
			return evaluate.Counterexample(p.of.ID)
		})
		answers, err := evaluate.Search(ctx, file.Session(), goals, evaluate.Options{Audit: file.Trust()})
		for i, a := range answers {
			found := check.Evaluation{Evidence: a.Evidence, Values: a.Example(), Clash: a.Clash}
			*open[i].result = check.Evaluated(*open[i].result, open[i].of, found)
		}
		return err
	})
}

func (d Driver) certifyTheorems(context.Context, *report.Report, Project, []*theoremJob, CertifyOptions) {
}
