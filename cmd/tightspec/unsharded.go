package main

import (
	"errors"

	"github.com/spf13/cobra"
)

// refuseShard answers --shard with the reason that the command has none.
func refuseShard(cmd *cobra.Command, reason string) {
	cmd.Flags().Func("shard", "", func(string) error { return errors.New(cmd.Name() + " cannot be sharded: " + reason) })
	cobra.CheckErr(cmd.Flags().MarkHidden("shard"))
}
