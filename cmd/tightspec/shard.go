package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tightspec/tightspec/report"
)

// shardFlag adds --shard. It follows the flags that pick by name, which exclude
// it: a shard cannot tell a wrong name from one that another shard has.
func (a *app) shardFlag(cmd *cobra.Command) {
	cmd.Flags().Var(parsed[report.Shard]{&a.shard, "I/N", parseShard, func(s report.Shard) string {
		if s.Count == 0 {
			return ""
		}
		return fmt.Sprintf("%d/%d", s.Index, s.Count)
	}}, "shard", "do part I of N of the work; 'report merge' joins the parts")
	for _, name := range []string{"function", "spec", "implementation"} {
		if cmd.Flags().Lookup(name) != nil {
			cmd.MarkFlagsMutuallyExclusive("shard", name)
		}
	}
}

func parseShard(text string) (report.Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(i)
	count, errCount := strconv.Atoi(n)
	if errIndex != nil || errCount != nil || index < 1 || index > count {
		return report.Shard{}, errors.New("want I/N with I from 1 to N, such as 2/8")
	}
	return report.Shard{Index: index, Count: count}, nil
}

// decisiveFlags returns the command and the flags on which its shards must agree.
// The solver and Lean are compared by version instead, as their paths may differ.
func decisiveFlags(cmd *cobra.Command) string {
	free := []string{
		"shard", "jobs", "format", "output", "verbose", "accept", "no-cache", "solver", "cross-check", "lean",
	}
	line := cmd.Name()
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains(free, f.Name) && f.Value.String() != f.DefValue {
			line += fmt.Sprintf(" --%s=%s", f.Name, f.Value)
		}
	})
	return line
}

// refuseShard answers --shard with the reason that the command has none.
func refuseShard(cmd *cobra.Command, reason string) {
	refuse := func(string) error { return errors.New(cmd.Name() + " cannot be sharded: " + reason) }
	cmd.Flags().Func("shard", "", refuse)
	cobra.CheckErr(cmd.Flags().MarkHidden("shard"))
}
