package tools_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tightspec/tightspec/sys/tools"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// bare returns a Finder on a machine that has no tool at all.
func bare(t *testing.T) tools.Finder {
	for _, name := range []string{"TIGHTSPEC_Z3", "TIGHTSPEC_LEAN", "MAMBA_EXE", "CONDA_EXE"} {
		t.Setenv(name, "")
	}
	t.Setenv("PATH", t.TempDir())
	t.Setenv("ELAN_HOME", t.TempDir())
	return tools.Finder{CacheDir: t.TempDir()}
}

func link(t *testing.T, target, path string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.Symlink(target, path)); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func TestWhatIsMissingNamesItsCure(t *testing.T) {
	finder := bare(t)
	_, err := finder.Solver(tools.Z3())
	wantError(t, err, "run `tightspec setup z3`")
	_, err = finder.Lean(t.Context(), "")
	wantError(t, err, "run `tightspec setup lean`")
	_, err = finder.Install(t.Context(), tools.Z3())
	wantError(t, err, "Install micromamba")
}

func TestANamedToolHasNoSubstitute(t *testing.T) {
	t.Setenv("TIGHTSPEC_Z3", "/no/such/z3")
	_, err := tools.Finder{}.Solver(tools.Z3())
	if wantError(t, err, "TIGHTSPEC_Z3: cannot run /no/such/z3"); errors.Is(err, tools.ErrMissing) {
		t.Error("a caller would go on without it")
	}
}

func TestAProjectGetsTheToolchainThatItAsksFor(t *testing.T) {
	lean := toolstest.Lean(t)
	finder := bare(t)
	link(t, lean, filepath.Join(os.Getenv("PATH"), "lean"))
	for _, pin := range []string{"", "stable", "beta", "leanprover/lean4:v4.33.0", "4.33.0"} {
		if _, err := finder.Lean(t.Context(), pin); err != nil {
			t.Errorf("%q: %v", pin, err)
		}
	}
	const other = "leanprover/lean4:v4.9.0"
	_, err := finder.Lean(t.Context(), other)
	wantError(t, err, "run `elan toolchain install "+other+"`")

	link(t, lean, filepath.Join(os.Getenv("ELAN_HOME"), "toolchains", "leanprover--lean4---v4.9.0", "bin", "lean"))
	if _, err := finder.Lean(t.Context(), other); err != nil {
		t.Errorf("with elan's copy: %v", err)
	}
	link(t, filepath.Dir(filepath.Dir(lean)), filepath.Join(os.Getenv("ELAN_HOME"), "toolchains", "my-build"))
	if _, err := finder.Lean(t.Context(), "my-build"); err != nil {
		t.Errorf("with a linked toolchain: %v", err)
	}
}

func TestAToolchainIsFoundAsElanFindsIt(t *testing.T) {
	prefix := filepath.Dir(filepath.Dir(toolstest.Lean(t)))
	finder, dir := bare(t), t.TempDir()
	link(t, prefix, filepath.Join(dir, "build", "stage1"))
	t.Setenv("ELAN_TOOLCHAIN", "")
	for _, written := range []string{"build/stage1", "./build/stage1", prefix} {
		if _, err := finder.Lean(t.Context(), tools.Pin(dir, written)); err != nil {
			t.Errorf("%q: %v", written, err)
		}
	}
	_, err := finder.Lean(t.Context(), tools.Pin(dir, "./stage2"))
	wantError(t, err, "cannot run "+filepath.Join(dir, "stage2", "bin", "lean"))
	t.Setenv("ELAN_TOOLCHAIN", "leanprover/lean4:v4.9.0")
	_, err = finder.Lean(t.Context(), tools.Pin(dir, "build/stage1"))
	wantError(t, err, "ELAN_TOOLCHAIN asks for leanprover/lean4:v4.9.0")
}

// The stand-in for elan installs what it is asked for, as elan does, unless that is no valid name.
func TestElanIsNeverLetDownload(t *testing.T) {
	lean := toolstest.Lean(t)
	finder := bare(t)
	home, bin := os.Getenv("ELAN_HOME"), os.Getenv("PATH")
	downloaded := filepath.Join(home, "downloaded")
	elan := "#!/bin/sh\ncase $ELAN_TOOLCHAIN in *' '*) exit 1;; esac\n: > " + downloaded
	err := errors.Join(
		os.WriteFile(filepath.Join(bin, "elan"), []byte(elan), 0o700),
		os.Link(filepath.Join(bin, "elan"), filepath.Join(bin, "lean")),
		os.WriteFile(filepath.Join(bin, "wrapper"), []byte("#!/bin/sh\nexec lean \"$@\""), 0o700),
		os.WriteFile(filepath.Join(home, "settings.toml"), []byte(`default_toolchain = "stable"`), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	_, err = finder.Lean(t.Context(), "")
	wantError(t, err, "run `tightspec setup lean`")
	_, err = tools.Finder{LeanPath: "wrapper"}.Lean(t.Context(), "")
	wantError(t, err, "wrapper exited with code 1")

	for release, target := range map[string]string{"v4.9.0": "/bin/sh", "v4.33.0": lean, "v4.34.0-rc1": "/bin/sh"} {
		link(t, target, filepath.Join(home, "toolchains", "leanprover--lean4---"+release, "bin", "lean"))
	}
	for _, finder.LeanPath = range []string{"", "lean"} {
		if found, err := finder.Lean(t.Context(), ""); err != nil || found.Version != "4.33.0" {
			t.Errorf("with --lean %q: got %v, %v; want the newest stable release", finder.LeanPath, found, err)
		}
	}
	if _, err := os.Stat(downloaded); err == nil {
		t.Error("elan downloaded a toolchain")
	}
}

func TestBuildGoesOnWithoutACache(t *testing.T) {
	file, temporary := filepath.Join(t.TempDir(), "file"), t.TempDir()
	link(t, os.DevNull, file)
	t.Setenv("TMPDIR", temporary)
	finder, build := tools.Finder{CacheDir: file}, func(dir string) error { return os.Mkdir(dir, 0o755) }
	dir, err := finder.Build(t.Context(), "entry", build)
	if err != nil || !strings.HasPrefix(dir, temporary) {
		t.Fatalf("got %s and %v, want a temporary folder", dir, err)
	}
	if err := os.Chmod(filepath.Dir(dir), 0o777); err != nil {
		t.Fatal(err)
	}
	_, err = finder.Build(t.Context(), "entry", build) // others could have put it there
	wantError(t, err, "set TIGHTSPEC_CACHE to another")
}

func TestFillBuildsOnceAndDiscardsHalfAFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "entry")
	link(t, "nowhere", filepath.Join(dir, "left-by-a-killed-run"))
	wantError(t, tools.Fill(t.Context(), dir, func() error { return errors.New("broke") }), "broke")

	var builds atomic.Int32
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if err := tools.Fill(t.Context(), dir, func() error { builds.Add(1); return os.Mkdir(dir, 0o755) }); err != nil {
				t.Error(err)
			}
		})
	}
	if callers.Wait(); builds.Load() != 1 {
		t.Errorf("built %d times", builds.Load())
	}
}
