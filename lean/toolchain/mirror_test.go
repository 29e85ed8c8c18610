package toolchain

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/tightspec/tightspec/sys/paths"
)

func TestNoWriteOfLakesGoesThroughAMirror(t *testing.T) {
	const link, copied, absent = "link", "copy", "nothing"
	want := map[string][2]string{ // when reading, and when building
		"p/A.lean":             {link, copied},
		"p/lake-manifest.json": {copied, copied},
		"p/A.olean":            {link, link},
		"p/A.olean.hash":       {copied, copied},
		"p/A.trace":            {copied, copied},
		"p/A.trace.nobuild":    {absent, absent},
		"p/A.ltar":             {absent, absent},
		"p/generated.c":        {link, copied},
		"p/generated.c.hash":   {copied, copied},
		"p/generated.c.trace":  {copied, copied},
		"p/.git/HEAD":          {absent, absent},
		"linked/B.trace":       {copied, copied},
		"beside/C.lean":        {absent, absent},
	}
	files := fstest.MapFS{
		"p/out":    {Mode: fs.ModeSymlink, Data: []byte("../linked")},
		"p/up":     {Mode: fs.ModeSymlink, Data: []byte("..")},
		"p/broken": {Mode: fs.ModeSymlink, Data: []byte("nowhere")},
	}
	for name := range want {
		files[name] = &fstest.MapFile{}
	}
	dir := realPath(t.TempDir())
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	for i, rule := range []linkRule{whenReading, whenBuilding} {
		m, err := newMirror()
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(m.remove)
		if err := m.add(t.Context(), filepath.Join(dir, "p"), rule); err != nil {
			t.Fatal(err)
		}
		for name, kinds := range want {
			got := absent
			if info, err := os.Lstat(m.image(filepath.Join(dir, name))); err == nil && info.Mode().IsRegular() {
				got = copied
			} else if err == nil {
				got = link
			}
			if got != kinds[i] {
				t.Errorf("under rule %d, %s is %s, want %s", i, name, got, kinds[i])
			}
		}
		for _, name := range []string{"p/out", "p/up"} {
			if target, err := filepath.EvalSymlinks(m.image(filepath.Join(dir, name))); err != nil || !paths.Within(m.dir, target) {
				t.Errorf("%s leads to %s (%v), want a folder of the mirror", name, target, err)
			}
		}
	}
}

func TestAFolderThatAMirrorCannotMoveIsFound(t *testing.T) {
	for text, want := range map[lakefile]string{
		`buildDir = "out"`:                                "",
		`buildDir := defaultBuildDir / "one"`:             "",
		`let buildDir := pkg.buildDir`:                    "",
		`if pkg.binDir == dir then`:                       "",
		`package p { srcDir := "src", binDir := "/bin" }`: "binDir",
		`srcDir := "/src"`:                                "",
		`buildDir = '/out'`:                               "buildDir",
		`"irDir" = "/out"`:                                "irDir",
		"leanLibDir :=\n  __dir__ / \"lib\"":              "leanLibDir",
	} {
		if got := text.fixedFolder(false); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
	if got := lakefile(`srcDir := "/src"`).fixedFolder(true); got != "srcDir" {
		t.Errorf("got %q for a commit's sources, want srcDir", got)
	}
}
