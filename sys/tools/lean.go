package tools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tightspec/tightspec/sys/proc"
)

// A Lean is an installed toolchain.
type Lean struct {
	Prefix  string // holds bin and lib
	Version string // such as 4.33.0
	Banner  string // all that `lean --version` says, which tells builds apart
}

// OldestLean is the first version of Lean that the Lean program is written for.
const OldestLean = "4.24"

// Tested reports whether l has the version with which the tests are run.
func (l *Lean) Tested() bool { return l.Version == Lean4().Version }

// TooOld reports whether l is from before OldestLean.
func (l *Lean) TooOld() bool { return slices.Compare(numbers(l.Version), numbers(OldestLean)) < 0 }

// Is reports whether l is the release that a Pin asks for. Any will do for a channel, or for no pin.
func (l *Lean) Is(pin string) bool {
	_, release := splitPin(pin)
	return pin == "" || isChannel(release) || "v"+l.Version == release
}

// UseTestedLean is the cure for a project whose own Lean is missing or not supported.
func UseTestedLean() string {
	return "run `tightspec setup --pinned lean` and add --rebuild, which builds the project in the cache folder " +
		"with Lean " + Lean4().Version
}

// Bin returns the path of one of the toolchain's programs.
func (l *Lean) Bin(name string) string { return filepath.Join(l.Prefix, "bin", name) }

// Lib returns the folder of the toolchain's own modules and shared libraries.
func (l *Lean) Lib() string { return filepath.Join(l.Prefix, "lib", "lean") }

// Lean returns the toolchain for files with that Pin, which is empty when they have none.
// A lean that the user named wins; then come the pinned folder,
// elan's copy of the pinned toolchain, PATH, and the cache. Nothing is downloaded:
// elan's default toolchain stands for its proxy, if it is installed.
func (f Finder) Lean(ctx context.Context, pin string) (*Lean, error) {
	return f.lean(ctx, cmp.Or(f.LeanPath, os.Getenv(Lean4().Variable())), pin)
}

// TestedLean returns a toolchain of the tested version. It passes over a named lean of another.
func (f Finder) TestedLean(ctx context.Context) (*Lean, error) {
	pin := Lean4().Version
	if lean, err := f.Lean(ctx, pin); err != nil || lean.Tested() {
		return lean, err
	}
	return f.lean(ctx, "", pin)
}

func (f Finder) lean(ctx context.Context, named, pin string) (*Lean, error) {
	t := Lean4()
	if named != "" {
		path, err := Executable(named, "--lean or "+t.Variable())
		if err != nil {
			return nil, err
		}
		if !isElanProxy(path) {
			return openLean(ctx, path)
		}
	}
	if filepath.IsAbs(pin) {
		path, err := Executable(filepath.Join(pin, "bin", "lean"), "lean-toolchain or ELAN_TOOLCHAIN")
		if err != nil {
			return nil, err
		}
		return openLean(ctx, path)
	}
	if path := elanLean(pin); path != "" {
		return openLean(ctx, path)
	}
	var candidates []string
	if path, err := exec.LookPath(cmp.Or(named, t.Name)); err == nil {
		if !isElanProxy(path) {
			candidates = append(candidates, path)
		}
		if path := elanLean(elanDefault()); path != "" {
			candidates = append(candidates, path)
		}
	}
	if path, ok := f.Installed(t); ok {
		candidates = append(candidates, path)
	}
	var broken error
	for _, path := range candidates {
		lean, err := openLean(ctx, path)
		if err == nil && lean.Is(pin) {
			return lean, nil
		}
		broken = cmp.Or(broken, err)
	}
	switch _, release := splitPin(pin); {
	case pin == "" || isChannel(release):
		return nil, errors.Join(t.missing(), broken)
	case release == "v"+t.Version:
		missing := fmt.Errorf("%s %s was %w: run `tightspec setup --pinned lean`", t.Title, t.Version, ErrMissing)
		return nil, errors.Join(missing, broken)
	}
	return nil, fmt.Errorf("lean-toolchain or ELAN_TOOLCHAIN asks for %s, which was %w: "+
		"run `elan toolchain install %s`; or %s", pin, ErrMissing, pin, UseTestedLean())
}

func openLean(ctx context.Context, path string) (*Lean, error) {
	ask := func(flag string) (string, error) {
		probe := proc.Command{Path: path, Args: []string{flag}, Env: []string{noToolchain}, Timeout: time.Minute}
		out, err := proc.Succeed(ctx, probe)
		return strings.TrimSpace(out), err
	}
	banner, err := ask("--version")
	if err != nil {
		return nil, err
	}
	version := regexp.MustCompile(`^Lean \(version (4\.[^,)]+)`).FindStringSubmatch(banner)
	if version == nil {
		return nil, fmt.Errorf("%s is not Lean 4: it calls itself %.80q", path, banner)
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return nil, err
	}
	lean := &Lean{Prefix: filepath.Dir(filepath.Dir(path)), Version: version[1], Banner: banner}
	if _, err := os.Stat(filepath.Join(lean.Lib(), "Init.olean")); err != nil {
		lean.Prefix, err = ask("--print-prefix")
		if err != nil {
			return nil, err
		}
	}
	return lean, nil
}
