package driver

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestTheSameTextCoversWhatAFileRestsOn(t *testing.T) {
	project := map[string]string{
		"app/lakefile.toml":      `name = "app"`,
		"app/lake-manifest.json": `{"packages": [{"type": "path", "name": "limits", "dir": "../limits"}, {"type": "git", "name": "rates"}]}`,
		"app/App.lean":           "import Limits",
		"app/App/Other.lean":     "def other := 1",
		"limits/Limits.lean":     "partial def cap := 1",
	}
	for _, c := range []struct {
		path, before, after string
		same                bool
	}{
		{"notes.txt", "one", "two", true},
		{"app/App/Other.lean", "def other := 1", "def other := 2", false},
		{"app/tightspec.toml", "", "fee.skip = true", false},
		{"app/lean-toolchain", "one", "two", false},
		{"limits/Limits.lean", "partial def cap := 1", "partial def cap := 2", false},
		{"app/.lake/packages/rates/Rates.lean", "partial def rate := 1", "partial def rate := 1", true},
		{"app/.lake/packages/rates/Rates.lean", "partial def rate := 1", "partial def rate := 2", false},
		{"limits/lakefile.toml", `srcDir = "../src"`, `srcDir = "../src"`, false},
		{"app/App.lean", `def text := include_str "a.txt"`, `def text := include_str "a.txt"`, false},
	} {
		write := func(text string) string {
			dir, files := t.TempDir(), maps.Clone(project)
			files[c.path] = text
			for name, text := range files {
				path := filepath.Join(dir, name)
				if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
					t.Fatal(err)
				}
			}
			return filepath.Join(dir, "app", "App.lean")
		}
		if got := (leanFiles{}).sameText(digests{}, &version{}, &version{}, write(c.before), write(c.after)); got != c.same {
			t.Errorf("with %s from %q to %q: same is %v, want %v", c.path, c.before, c.after, got, c.same)
		}
	}
}
