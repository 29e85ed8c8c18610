package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

type setup struct {
	*app
	finder         tools.Finder
	dryRun, pinned bool
}

func newSetup(app *app) *cobra.Command {
	s := setup{app: app}
	cmd := &cobra.Command{
		Use:   "setup [z3] [lean]",
		Short: "Say which solvers and which Lean are here, and install what is missing",
		Long: `Says which solvers and which Lean it finds, and installs Z3 and Lean where they
are missing, or only those named. They come from conda-forge, through micromamba,
mamba or conda, and go into your cache folder. It needs no root.`,
		ValidArgs: []string{"z3", "lean"},
		Args:      cobra.OnlyValidArgs,
		RunE: func(cmd *cobra.Command, names []string) error {
			rep := report.New()
			for _, tool := range []tools.Tool{tools.Z3(), tools.CVC5(), tools.Lean4()} {
				if len(names) == 0 || slices.Contains(names, tool.Name) {
					if err := s.provide(cmd.Context(), tool, rep); err != nil {
						rep.Reject(&core.Error{Message: err.Error()})
					}
				}
			}
			return app.finish(rep)
		},
	}
	cmd.Flags().BoolVar(&s.dryRun, "dry-run", false, "install nothing, and exit 2 if something is missing")
	cmd.Flags().BoolVar(&s.pinned, "pinned", false, "also install the tested version of a tool that is here in another")
	return cmd
}

func (s setup) provide(ctx context.Context, tool tools.Tool, rep *report.Report) error {
	path, version, err := s.find(ctx, tool)
	missing := errors.Is(err, tools.ErrMissing)
	switch {
	case missing && tool.Package == "":
		s.say(rep, "%s: not found, and optional", tool.Title)
		return nil
	case err != nil && (!missing || s.dryRun):
		return err
	case err == nil:
		s.say(rep, "%s %s: found at %s", tool.Title, version, path)
		rep.Tools[tool.Name] = version
		if tool.Package == "" || version == tool.Version {
			return nil
		}
		if !s.pinned || s.dryRun {
			s.say(rep, "  tightspec is tested with %s, which `tightspec setup --pinned %s` installs beside it", tool.Version, tool.Name)
			return nil
		}
	}
	fmt.Fprintf(s.stderr, "installing %s %s from conda-forge...\n", tool.Title, tool.Version)
	if path, err = s.finder.Install(ctx, tool); err != nil {
		return err
	}
	s.say(rep, "%s %s: installed at %s", tool.Title, tool.Version, path)
	rep.Tools[tool.Name] = tool.Version
	return nil
}

// say prints a line at once, since an installation may follow, or keeps it for the JSON.
func (s setup) say(rep *report.Report, format string, args ...any) {
	if s.format == "json" {
		rep.Note(core.Pos{}, format, args...)
	} else {
		fmt.Fprintln(s.stdout, report.Plain(fmt.Sprintf(format, args...)))
	}
}

func (s setup) find(ctx context.Context, tool tools.Tool) (path, version string, err error) {
	if tool == tools.Lean4() {
		lean, err := s.finder.Lean(ctx, "")
		if err != nil {
			return "", "", err
		}
		return lean.Bin("lean"), lean.Version, nil
	}
	if path, err = s.finder.Solver(tool); err != nil {
		return "", "", err
	}
	banner, err := proc.Succeed(ctx, proc.Command{Path: path, Args: []string{"--version"}, Timeout: time.Minute})
	return path, regexp.MustCompile(`\d+(\.\d+)+`).FindString(banner), err
}
