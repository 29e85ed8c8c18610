package driver

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tightspec/tightspec/analyze/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
	"github.com/tightspec/tightspec/verdict/verdicttest"
)

func TestPanicInReadingFailsComparison(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Same.lean")
	if err := os.WriteFile(path, []byte("def f := 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	unreadable := verdicttest.Made{Pos: core.Pos{File: path, Line: 1, Column: 5}, Function: "f", Check: verdict.Determined}.Result()
	panicked := verdict.Alone(unreadable.Draft().Panicked("a bug"))
	side := func(r verdict.Result) *version {
		return &version{Project: Project{Unread: []verdict.Result{r}}, name: filepath.Base}
	}
	for name, c := range map[string]struct {
		before, after verdict.Result
		exit          report.Exit
	}{
		"neither": {unreadable, unreadable, report.ExitUndecided},
		"OLD":     {panicked, unreadable, report.ExitFailed},
		"NEW":     {unreadable, panicked, report.ExitFailed},
	} {
		rep := report.New()
		compare.Outcome{Changes: unread(compare.Review{}, side(c.before), side(c.after))}.AddTo(rep)
		if got := rep.Exit(report.Proved); got != c.exit {
			t.Errorf("with a panic in %s: exit %d, want %d", name, got, c.exit)
		}
	}
}
