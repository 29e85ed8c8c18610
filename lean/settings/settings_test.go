package settings_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
)

// read returns the settings of a Lean file that has source beside it.
func read(t *testing.T, source string) (*settings.File, []*core.Error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, settings.FileName), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return settings.Read(settings.Path(filepath.Join(dir, "Shop.lean")))
}

func TestTablesNestAsNamespaces(t *testing.T) {
	file, errs := read(t, "[Shop.refund]\nrequires = [' paid > 0 ']\n[Shop.helper]\nskip = true\n")
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	if got := file.Of("Shop.refund").Requires; len(got) != 1 || settings.TextOf(got[0]) != "paid > 0" {
		t.Errorf("got the preconditions %v, want paid > 0", got)
	}
	if !file.Skips("Shop.helper") || file.Skips("Shop.refund") {
		t.Error("want Shop.helper skipped, and it alone")
	}
	if len(file.Entries) != 2 {
		t.Errorf("got %d entries, want none for the namespace", len(file.Entries))
	}
}

func TestFaultsSayWhereAndWhy(t *testing.T) {
	for source, want := range map[string]string{
		"skip = true\n":             ":1:1: found the key `skip` at the top",
		"[refund]\nrequire = 'a'\n": ":2:1: unknown key `require`",
	} {
		if _, errs := read(t, source); len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
			t.Errorf("%q: got %v, want %q", source, errs, want)
		}
	}
}
