package smt

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// counted opens Z3 through a script that runs the given line, and returns a
// count of the processes that were started for queries.
func counted(t *testing.T, line string) (*Solver, func() int) {
	t.Helper()
	dir := t.TempDir()
	script := "#!/bin/sh\nz3='" + toolstest.Z3(t) + "'\n[ \"$1\" = --version ] && exec \"$z3\" --version\necho >> \"$0.starts\"\n" + line + "\n"
	err := os.WriteFile(filepath.Join(dir, "z3"), []byte(script), 0o700) //nolint:gosec // it is to be run
	var solver *Solver
	if err == nil {
		solver, err = Open(t.Context(), filepath.Join(dir, "z3"))
	}
	if err != nil {
		t.Fatal(err)
	}
	return solver, func() int {
		starts, _ := os.ReadFile(solver.Path + ".starts")
		return strings.Count(string(starts), "\n")
	}
}

// distinctNumbers says that n numbers from 1 to holes all differ.
func distinctNumbers(n, holes int) Script {
	b := NewBuilder()
	var seen, all []*Term
	for range n {
		x := b.Const("x", Domain{Sort: Int})
		all = append(all, b.Le(b.Small(1), x), b.Le(x, b.Small(holes)))
		for _, y := range seen {
			all = append(all, b.Not(b.Eq(x, y)))
		}
		seen = append(seen, x)
	}
	return b.Script(b.And(all...))
}

func TestKeptProcessAnswersAsANewOneDoes(t *testing.T) {
	kept, starts := counted(t, `exec "$z3" "$@"`)
	fresh, _ := counted(t, `exec "$z3" "$@"`)
	fresh.kept = nil
	compare := func(script Script, budget Budget) Reply {
		budget.Work, budget.Clock = 5*time.Second, time.Minute
		got, want := kept.Check(t.Context(), script, budget), fresh.Check(t.Context(), script, budget)
		if !reflect.DeepEqual(got, want) {
			t.Errorf("with %+v: got %+v, want %+v", budget, got, want)
		}
		return got
	}
	for _, budget := range []Budget{{Triggers: 4}, {}, {Unrolled: true}, {}, {Triggers: 2, Eager: true}, {}} {
		compare(distinctNumbers(4, 4), budget)
		compare(distinctNumbers(4, 3), budget)
	}
	if starts() != 1 {
		t.Errorf("easy queries started %d processes, want 1", starts())
	}
	if reply := compare(distinctNumbers(7, 6), Budget{Unrolled: true}); reply.Status != Unsat || starts() != 2 {
		t.Errorf("a hard query gave %+v after %d starts, want unsat from a second process", reply, starts())
	}
}

func TestEachSettingOfAQueryIsRestored(t *testing.T) {
	var all Budget
	for _, field := range reflect.ValueOf(&all).Elem().Fields() {
		if field.Kind() == reflect.Bool {
			field.SetBool(true)
		} else {
			field.SetInt(1)
		}
	}
	args, _ := (&Solver{Name: "z3"}).arguments(all)
	for _, arg := range args {
		name, _, _ := strings.Cut(arg, "=")
		restored := slices.ContainsFunc(z3Defaults, func(d string) bool { return strings.HasPrefix(d, name+"=") })
		if isSetting(arg) && name != "rlimit" && !restored {
			t.Errorf("%s would outlast its query in a kept process", name)
		}
	}
}

func TestSolverThatWaitsForTheEndOfInputIsNotKept(t *testing.T) {
	solver, starts := counted(t, `query=$(cat); echo "$query" | "$z3" "$@"`)
	for i := range 3 {
		if reply := solver.Check(t.Context(), distinctNumbers(2+i, 1), Budget{Work: time.Second, Clock: time.Minute}); reply.Status != Unsat {
			t.Errorf("got %+v, want unsat", reply)
		}
	}
	if starts() != 4 {
		t.Errorf("got %d processes, want one that is given up and one for each query", starts())
	}
}

func TestAQueryIsPutToTheSolverOnce(t *testing.T) {
	solver, starts := counted(t, `exec "$z3" "$@"`)
	solver.kept = nil
	ask := func(work time.Duration) Status {
		return solver.Check(t.Context(), distinctNumbers(7, 6), Budget{Work: work, Clock: time.Minute, Unrolled: true}).Status
	}
	for _, step := range []struct {
		work   time.Duration
		want   Status
		starts int
	}{
		{time.Millisecond, Unknown, 1}, {time.Millisecond, Unknown, 1}, {5 * time.Second, Unsat, 2},
		{9 * time.Second, Unsat, 2}, {2 * time.Millisecond, Unknown, 3},
	} {
		if got := ask(step.work); got != step.want || starts() != step.starts {
			t.Errorf("with %v: got %v after %d starts, want %v after %d", step.work, got, starts(), step.want, step.starts)
		}
	}
}

func TestAQueryThatOutlastsItsClockIsNotRunAgain(t *testing.T) {
	// The solver sees nothing after the first query.
	solver, starts := counted(t, `{ sed -u '/tightspec-finished/q'; cat >/dev/null; } | "$z3" "$@"`)
	ask := func(n int, clock time.Duration) Reply {
		return solver.Check(t.Context(), distinctNumbers(n, 1), Budget{Work: 30 * time.Millisecond, Clock: clock})
	}
	if reply := ask(2, time.Minute); reply.Status != Unsat {
		t.Fatalf("got %+v, want unsat", reply)
	}
	for range 2 {
		if reply := ask(3, 100*time.Millisecond); !reply.Late || starts() != 1 {
			t.Errorf("got %+v after %d starts, want it late in the one process", reply, starts())
		}
	}
}
