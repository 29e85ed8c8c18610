package main

import (
	"errors"

	"github.com/spf13/cobra"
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
