package driver

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

func TestEachKeepsOrderAndSurvivesAPanic(t *testing.T) {
	places := filePlaces([]string{"a", "b", "c"})
	lastDone := make(chan struct{})
	rep := report.New()
	Driver{Jobs: 3}.each(t.Context(), rep, "", places, func(i int, part *report.Report) error {
		switch i {
		case 0:
			<-lastDone
		case 1:
			panic("a bug")
		case 2:
			defer close(lastDone)
		}
		part.Note(places[i], "done")
		return nil
	})
	if got := fmt.Sprint(rep.Notes); got != "[a c]" {
		t.Errorf("got notes at %s, want a and c", got)
	}
	if len(rep.Errors) != 1 || rep.Errors[0].File != "b" || !strings.HasPrefix(rep.Errors[0].Message, "a bug") {
		t.Errorf("got errors %v, want the panic at b", rep.Errors)
	}
	if got := rep.Exit(report.Unknown); got != report.ExitFailed {
		t.Errorf("got exit %d", got)
	}
}

func TestWalk(t *testing.T) {
	t.Chdir(t.TempDir())
	tree := fstest.MapFS{}
	for _, name := range strings.Fields(`p/B.lean p/a/C.lean p/lakefile.lean p/.lake/D.lean p/.#B.lean
		p/deps/vendor/G.lean p/notes.md .hidden/E.lean empty/notes.md shared/F.lean`) {
		tree[name] = &fstest.MapFile{}
	}
	tree["p/lake-manifest.json"] = &fstest.MapFile{Data: []byte(`{"packagesDir": "deps/vendor"}`)}
	err := errors.Join(os.CopyFS(".", tree),
		os.Symlink("..", "p/a/up"), os.Symlink("../shared", "p/linked"), os.Symlink("gone", "p/Broken.lean"))
	if err != nil {
		t.Fatal(err)
	}
	files, errs := walk([]string{"p", "./p/B.lean", "p/a", ".hidden", "empty", "absent"}, ".lean file", isLean)
	if want := []string{".hidden/E.lean", "p/B.lean", "p/Broken.lean", "p/a/C.lean", "p/linked/F.lean"}; !slices.Equal(files, want) {
		t.Errorf("got %v, want %v", files, want)
	}
	want := []string{"empty: nothing to check: found no .lean file in this folder", "absent: cannot read it: no such file or directory"}
	if !slices.EqualFunc(errs, want, func(e *core.Error, text string) bool { return e.Error() == text }) {
		t.Errorf("got %v, want %v", errs, want)
	}
}

func TestSpread(t *testing.T) {
	for _, c := range []struct {
		name   string
		sizes  []int64
		shards int
		want   map[int]int
	}{
		{"two halves go whole", []int64{49, 51}, 2, map[int]int{0: 1, 1: 0}},
		{"small ones make up for a large one", []int64{20, 50, 30}, 2, map[int]int{0: 1, 1: 0, 2: 1}},
		{"of three alike, one is shared", []int64{34, 33, 33}, 2, map[int]int{1: 0, 2: 1}},
		{"more shards than islands", []int64{60, 30, 10}, 8, map[int]int{2: 0}},
		{"a single island is shared", []int64{100}, 2, nil},
	} {
		if got := spread(c.sizes, 100, c.shards); !maps.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
