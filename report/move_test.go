package report_test

import (
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

func TestMoveTakesEveryPlaceOrSaysThatItCannot(t *testing.T) {
	at := func(line, column int) core.Pos { return core.Pos{File: "Shop.lean", Line: line, Column: column} }
	from, to := []core.Pos{at(1, 5), at(1, 52)}, []core.Pos{at(1, 52), at(3, 1)}
	with := func(line int, detail string) *report.Report {
		return &report.Report{Results: []report.Result{placed(line, "f", verdict.WellDefined, "", report.Refuted, "", detail)}}
	}
	rep := with(1, "at Shop.lean:1:52, from Shop.lean:1:5")
	if !rep.Move(from, to) || rep.Results[0].Column != 52 || rep.Results[0].Details[0] != "at Shop.lean:3:1, from Shop.lean:1:52" {
		t.Errorf("got %+v", rep.Results[0])
	}
	for _, rep := range []*report.Report{with(2, ""), with(1, "at Shop.lean:1:53"), with(1, "on line 1")} {
		if rep.Move(from, to) {
			t.Errorf("moved %+v, which has another place", rep.Results[0])
		}
	}
}
