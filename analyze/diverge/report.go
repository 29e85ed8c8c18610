package diverge

import (
	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// AddTo records in rep all that was found.
func (c *Comparison) AddTo(rep *report.Report) {
	rep.Add(c.Results...)
	rep.Diagnose(c.Diagnostics)
	if c.Implementations == nil {
		return
	}
	table := &report.Comparison{Rows: []report.Row{}, Inputs: c.Counts}
	table.Parameters = lo.Map(c.Function.Params, func(p *core.Var, _ int) string { return p.Name })
	for _, impl := range c.Implementations {
		column := report.Implementation{Name: impl.Name, Source: impl.Pos.String()}
		table.Implementations = append(table.Implementations, column)
	}
	for _, row := range c.Rows {
		line := report.Row{Label: row.Label, Input: report.WitnessOf(&verdict.Witness{Input: row.Input}).Input}
		for _, cell := range row.Cells {
			plain := report.Cell{Outcome: cell.Kind.String(), Reason: cell.Reason, Side: cell.Side, Broken: cell.Broken}
			if cell.Kind == runner.Returned {
				plain.Value = cell.Format(c.Function.Result.T)
			}
			line.Cells = append(line.Cells, plain)
		}
		table.Rows = append(table.Rows, line)
	}
	rep.Comparison = table
}
