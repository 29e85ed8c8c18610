package driver

import (
	"io"
	"testing"

	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
	"github.com/tightspec/tightspec/verdict/verdicttest"
)

func TestAPanicInReadingATargetFailsMutateAndBench(t *testing.T) {
	d := Driver{Jobs: 1, Progress: report.NewProgress(io.Discard)}
	panicked := verdicttest.Made{Function: "f", Check: verdict.Determined, Message: "index out of range", Failed: true}.Result()
	project := Project{Unread: []verdict.Result{panicked}}
	mutated, measured := report.New(), report.New()
	d.Mutate(t.Context(), mutated, project, mutate.Options{}, 0)
	d.Bench(t.Context(), measured, project, BenchOptions{})
	for name, rep := range map[string]*report.Report{"mutate": mutated, "bench": measured} {
		if got := rep.Exit(report.Unknown); got != report.ExitFailed || rep.Results[0].Message != "index out of range" {
			t.Errorf("%s: got exit %d and the results %v", name, got, rep.Results)
		}
	}
}
