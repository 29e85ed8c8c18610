package driver

import (
	"context"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
)

// reviewTheorems has Lean check the reading of each statement that was judged by itself.
func (d Driver) reviewTheorems(ctx context.Context, rep *report.Report, project Project, jobs []*theoremJob) {
	fileOf := func(j *theoremJob) *read.File { return project.leanFile(j.subjects[0]) }
	jobs = lo.Filter(jobs, func(j *theoremJob, _ int) bool {
		return len(j.subjects) == 1 && len(j.results) > 0 && fileOf(j) != nil
	})
	files := lo.PartitionBy(jobs, fileOf)
	places := lo.Map(files, func(file []*theoremJob, _ int) core.Pos { return core.Pos{File: file[0].pos.File} })
	d.each(ctx, rep, "checking the reading", places, func(i int, _ *report.Report) error {
		judged := lo.Map(files[i], func(j *theoremJob, _ int) evaluate.Judged {
			return evaluate.Judged{Declaration: j.subjects[0], Results: j.results}
		})
		return askFor(ctx, files[i], func(ctx context.Context) error {
			reviews, err := evaluate.ReviewDeclarations(ctx, fileOf(files[i][0]), judged)
			for at, review := range reviews {
				review.Apply(files[i][at].results)
			}
			return err
		})
	})
}
