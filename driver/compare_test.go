package driver

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/compare"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

func TestPanicInReadingFailsComparison(t *testing.T) {
	path := filepath.Join(t.TempDir(), "Same.lean")
	if err := os.WriteFile(path, []byte("def f := 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	unreadable := check.Result{Pos: core.Pos{File: path, Line: 1, Column: 5}, Function: "f", Check: check.Determined}
	panicked := unreadable.Panicked("a bug")
	side := func(r check.Result) *version {
		return &version{Input: Input{Unread: []check.Result{r}}, name: filepath.Base}
	}
	for name, c := range map[string]struct {
		before, after check.Result
		exit          report.Exit
	}{
		"neither": {unreadable, unreadable, report.ExitOK},
		"OLD":     {panicked, unreadable, report.ExitFailed},
		"NEW":     {unreadable, panicked, report.ExitFailed},
	} {
		rep := report.New()
		rep.AddChanges(compare.Outcome{Changes: unread(side(c.before), side(c.after))})
		if got := rep.Exit(report.Proved); got != c.exit {
			t.Errorf("with a panic in %s: exit %d, want %d", name, got, c.exit)
		}
	}
}
