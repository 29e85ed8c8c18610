package driver

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// A Setup finds the solvers and Lean, installs what is missing, and compiles the Lean program.
type Setup struct {
	DryRun bool // install and compile nothing
	Pinned bool // also install the tested version of a tool that is here in another

	Say        func(format string, args ...any) // receives each line of the account
	Installing func(tools.Tool)                 // is called before a download starts
	Lean       *toolchain.Runner
	Progress   *report.Progress // or nil

	finder tools.Finder
}

// Run provides the tools of these names, or with none, all. One that it cannot provide is an error in rep.
func (s Setup) Run(ctx context.Context, rep *report.Report, names []string) {
	for _, tool := range []tools.Tool{tools.Z3(), tools.CVC5(), tools.Lean4()} {
		if len(names) > 0 && !slices.Contains(names, tool.Name) {
			continue
		}
		err := s.provide(ctx, tool, rep)
		if err == nil && tool == tools.Lean4() && !s.DryRun {
			err = s.compile(ctx)
		}
		if input, ok := errors.AsType[*core.Error](err); ok {
			rep.Reject(input)
		} else if err != nil {
			rep.Reject(&core.Error{Message: err.Error()})
		} else if tool == tools.Lean4() {
			s.pointToLake(ctx)
		}
	}
}

// pointToLake says how to get the lake with which a project has to be built, if there is none on PATH.
func (s Setup) pointToLake(ctx context.Context) {
	_, missing := exec.LookPath("lake")
	if lean, err := s.finder.Lean(ctx, ""); err == nil && missing != nil {
		s.Say("  to run `lake build` with it: export PATH=\"$PATH:%s\"", filepath.Dir(lean.Bin("lake")))
	}
}

func (s Setup) provide(ctx context.Context, tool tools.Tool, rep *report.Report) error {
	path, version, err := s.find(ctx, tool)
	missing := errors.Is(err, tools.ErrMissing)
	switch {
	case missing && tool.Package == "":
		s.Say("%s: not found, and optional", tool.Title)
		return nil
	case err != nil && (!missing || s.DryRun):
		return err
	case err == nil:
		s.Say("%s %s: found at %s", tool.Title, version, path)
		rep.Tools[tool.Name] = version
		if tool.Package == "" || version == tool.Version {
			return nil
		}
		if !s.Pinned || s.DryRun {
			s.Say("  tightspec is tested with %s, which `tightspec setup --pinned %s` installs beside it",
				tool.Version, tool.Name)
			return nil
		}
	}
	if tool == tools.Lean4() {
		if tested, err := s.finder.TestedLean(ctx); err == nil {
			s.Say("%s %s: found at %s", tool.Title, tool.Version, tested.Bin("lean"))
			rep.Tools[tool.Name] = tool.Version
			return nil
		}
	}
	s.Installing(tool)
	path, err = s.finder.Install(ctx, tool)
	if err != nil {
		return err
	}
	s.Say("%s %s: installed at %s", tool.Title, tool.Version, path)
	rep.Tools[tool.Name] = tool.Version
	return nil
}

func (s Setup) find(ctx context.Context, tool tools.Tool) (path, version string, err error) {
	if tool == tools.Lean4() {
		found, err := s.leanHere(ctx)
		if err != nil {
			return "", "", err
		}
		return found.Bin("lean"), found.Version, nil
	}
	path, err = s.finder.Solver(tool)
	if err != nil {
		return "", "", err
	}
	banner, err := proc.Succeed(ctx, proc.Command{Path: path, Args: []string{"--version"}, Timeout: time.Minute})
	return path, regexp.MustCompile(`\d+(\.\d+)+`).FindString(banner), err
}

// leanHere finds the Lean that would read a file in the working folder.
func (s Setup) leanHere(ctx context.Context) (*tools.Lean, error) {
	pin, err := toolchain.Pin("Any.lean")
	if err != nil {
		return nil, err
	}
	return s.finder.Lean(ctx, pin)
}

// compile does the work that the first check would otherwise wait for: with the Lean
// of the working folder, or with the tested one if that was asked for or has to stand in.
func (s Setup) compile(ctx context.Context) error {
	found, err := s.leanHere(ctx)
	if err != nil {
		s.Say("  %v", err)
	}
	if err != nil || s.Pinned {
		found, err = s.finder.TestedLean(ctx)
	}
	if err != nil {
		return err
	}
	if err := lean.Compile(ctx, s.Lean, found, s.Progress); err != nil {
		return err
	}
	if _, err := oracle.Compare(ctx, s.Lean, found); err != nil {
		return err
	}
	s.Say("  tightspec's Lean program is compiled for Lean %s", found.Version)
	return nil
}
