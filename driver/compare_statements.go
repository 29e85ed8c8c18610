package driver

import (
	"context"
	"errors"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
)

// shapeOf returns the shapes in a file that has just been read, or nil if Lean could not read it.
func shapeOf(ctx context.Context, rep *report.Report, f *read.File) (*shape.File, error) {
	if !f.Elaborated() {
		return nil, nil
	}
	shapes, err := shape.Read(ctx, f.Session())
	if stopped, ok := errors.AsType[*toolchain.Stopped](err); ok {
		rep.Reject(fileError(f.Source().Path, "its statements cannot be listed: %v", stopped))
		return nil, nil
	}
	return shapes, err
}

// statements returns what the Lean files of v state, but for what a command or a tactic generated.
func (v *version) statements() (all []*compare.Statement) {
	declared := lo.KeyBy(v.Declarations, func(d *core.Declaration) [2]string { return [2]string{d.Pos.File, d.ID} })
	specs := lo.GroupBy(v.Specs, func(s *core.Spec) string { return unitOf(s.Pos.File) })
	for _, f := range v.leanFiles {
		path := f.Source().Path
		if v.shapes[path] == nil {
			continue
		}
		unit, name := unitOf(path), v.name(path)
		for _, own := range v.shapes[path].Statements {
			has := func(s *core.Spec, _ int) bool { return v.origins[s].concerns(own.Name) }
			s := &compare.Statement{
				Statement: own, Pos: own.Pos.In(path), File: name, Unit: lo.Ternary(unit == path, name, ""),
				Shapes: v.shapes[path], Read: declared[[2]string{path, own.ID}],
				Specs: lo.Filter(specs[unit], has),
			}
			if (s.Read == nil || !s.Read.Generated) && audit.NativeTactic(own.Name) == "" {
				all = append(all, s)
			}
		}
	}
	return all
}

// unitOf returns the root of a file's Lake project, or the file if it lies in none.
func unitOf(path string) string { return lo.CoalesceOrEmpty(toolchain.Root(path), path) }

// judge compares by themselves the statements that no spec has settled: by their translations, and then in Lean.
func (d Driver) judge(ctx context.Context, rep *report.Report, open []*compare.Edit, after *version,
	statements []*compare.Statement, options CheckOptions) {
	places := lo.Map(open, func(e *compare.Edit, _ int) core.Pos { return e.Pos() })
	d.each(ctx, rep, "comparing theorems", places, func(i int, _ *report.Report) error {
		ctx, cancel := limit(ctx, options.Budget)
		defer cancel()
		judge := compare.Judge{Decider: decide.New(options.Decide), Library: specfile.Library(), After: statements}
		judge.Judge(ctx, open[i])
		return nil
	})
	questions := lo.FlatMap(open, func(e *compare.Edit, _ int) []compare.Question { return e.Questions() })
	byFile := lo.PartitionBy(questions, func(q compare.Question) string { return q.Edit.Pos().File })
	places = lo.Map(byFile, func(some []compare.Question, _ int) core.Pos { return some[0].Edit.Pos() })
	d.each(ctx, rep, "evaluating", places, func(i int, _ *report.Report) error {
		file := after.leanFile(byFile[i][0].Edit.Now.Read)
		goals := lo.Map(byFile[i], func(q compare.Question, _ int) evaluate.Goal { return q.Goal })
		answers, err := evaluate.Search(ctx, file.Session(), goals, evaluate.Options{Audit: file.Trust()})
		for k, a := range answers {
			byFile[i][k].Answer(a)
		}
		return err
	})
}
