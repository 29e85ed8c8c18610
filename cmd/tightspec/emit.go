package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
)

func newEmit(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "emit",
		Short: "Write a spec's obligations as files for other tools",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New("say what to emit: see `tightspec emit --help`")
		},
	}
	cmd.AddCommand(
		newEmitLean(app),
		newEmitSMT(app),
	)
	return cmd
}

// outFlag adds the --out that each kind of emit needs.
func outFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVarP(dir, "out", "o", "", "the `folder` to write to; it is made if need be")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("out"), cmd.MarkFlagDirname("out")))
	cmd.Args = cobra.MatchAll(cmd.Args, func(*cobra.Command, []string) error {
		if cmd.Flags().Changed("out") && *dir == "" {
			return errors.New("--out needs the name of a folder")
		}
		return nil
	})
}

// dropVerdicts leaves them for check to report, unless one shows a fault of the tool.
func dropVerdicts(rep *report.Report) {
	rep.Results = slices.DeleteFunc(rep.Results, func(r report.Result) bool { return !r.ToolFailed })
}

// stems gives each spec a name for its files: that of its own file, numbered where several share one.
func stems(specs []*core.Spec) map[*core.Spec]string {
	names, taken := map[*core.Spec]string{}, map[string]bool{}
	for _, spec := range specs {
		base := strings.TrimSuffix(filepath.Base(spec.Pos.File), filepath.Ext(spec.Pos.File))
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		names[spec], taken[strings.ToLower(name)] = name, true
	}
	return names
}

// writeOut writes a file, and its folder if need be, and lists it in rep.
func writeOut(rep *report.Report, path, text string) error {
	if err := replaceFile(path, []byte(text)); err != nil {
		return unwritable(path, err)
	}
	rep.Written = append(rep.Written, path)
	return nil
}
