package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/samber/lo"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// jobsFlag adds --jobs.
func (a *app) jobsFlag(cmd *cobra.Command) {
	cmd.Flags().VarP(count(&a.jobs, 1), "jobs", "j", "how many things to run at once")
}

// leanFlags adds the flags that choose and limit Lean.
func (a *app) leanFlags(cmd *cobra.Command) {
	options := &a.leanOptions
	options.Timeout, options.MaxMemory = toolchain.DefaultTimeout, toolchain.DefaultMaxMemory
	cmd.Flags().StringVar(&options.Finder.LeanPath, "lean", "",
		"`path` of the lean to use, whatever a project asks for")
	cmd.Flags().BoolVar(&options.Rebuild, "rebuild", false,
		"use the tested Lean, and build the project's imports with it in the cache folder")
	cmd.Flags().Var(duration(&options.Timeout), "lean-timeout", "time limit for one Lean process")
	cmd.Flags().Var(size(&options.MaxMemory), "lean-memory", "memory limit for one Lean process")
}

// somePaths refuses a command line that names no path.
func somePaths(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return fmt.Errorf("no file or folder was given: run `%s PATH...`, with . for this folder", cmd.CommandPath())
	}
	return nil
}

// A parsed is a flag whose value is checked as it is read.
type parsed[T any] struct {
	value *T
	kind  string
	parse func(string) (T, error)
	show  func(T) string
}

func (p parsed[T]) Type() string   { return p.kind }
func (p parsed[T]) String() string { return p.show(*p.value) }
func (p parsed[T]) Set(text string) error {
	value, err := p.parse(text)
	if err == nil {
		*p.value = value
	}
	return err
}

// choiceVar adds a flag that takes one of a few words, which shells complete.
func choiceVar[T ~string](cmd *cobra.Command, flags *pflag.FlagSet, value *T, name, usage string, choices ...T) {
	words := lo.Map(choices, func(choice T, _ int) string { return string(choice) })
	flags.Var(parsed[T]{value, strings.Join(words, "|"), func(text string) (T, error) {
		return T(text), oneOf(text, words)
	}, func(v T) string { return string(v) }}, name, usage)
	complete(cmd, name, words)
}

func oneOf(word string, words []string) error {
	if !slices.Contains(words, word) {
		return fmt.Errorf("got %q, want one of %s", word, strings.Join(words, ", "))
	}
	return nil
}

func complete(cmd *cobra.Command, flag string, words []string) {
	completions := cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, completions))
}

func count(value *int, least int) pflag.Value {
	return parsed[int]{value, "int", func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < least {
			return 0, fmt.Errorf("want a whole number, at least %d", least)
		}
		return n, nil
	}, strconv.Itoa}
}

// duration reads a bare number as seconds.
func duration(value *time.Duration) pflag.Value {
	return parsed[time.Duration]{value, "duration", func(text string) (time.Duration, error) {
		for _, unit := range []string{"", "s"} {
			if d, err := time.ParseDuration(text + unit); err == nil && d > 0 {
				return d, nil
			}
		}
		return 0, errors.New("want a time above zero, such as 500ms, 10s or 2m")
	}, func(d time.Duration) string {
		if d == 0 {
			return "" // keeps a default out of the help
		}
		return d.String()
	}}
}

func size(value *int64) pflag.Value {
	return parsed[int64]{value, "size", func(text string) (int64, error) {
		n, err := humanize.ParseBytes(text)
		if err != nil || int64(n) < 1e6 {
			return 0, errors.New("want a size of at least 1MB, such as 500MB or 8GiB")
		}
		return int64(n), nil
	}, func(n int64) string { return humanize.IBytes(uint64(n)) }}
}

// readFlags adds the flags that say how specs are read from Lean.
func (a *app) readFlags(cmd *cobra.Command, options *driver.LeanOptions) {
	flags := cmd.Flags()
	flags.StringSliceVar(&options.Functions, "function", nil,
		"in Lean files, check these `functions` instead of the ones found")
	flags.StringSliceVar(&options.Specs, "spec", nil,
		"in Lean files, check these `predicates` on functions, or structures with laws, as specs; * matches any text")
	flags.BoolVar(&options.AssumeHypotheses, "assume-hypotheses", false,
		"take the hypotheses that all theorems about a Lean function share as its preconditions")
	auditFlags(cmd, &options.Audit)
	a.leanFlags(cmd)
}

// selectionFlags adds --only and --skip, which choose among the checks of these names.
func selectionFlags(cmd *cobra.Command, options *driver.CheckOptions, names []string) {
	cmd.Flags().StringSliceVar(&options.Only, "only", nil, "run only these `checks`")
	cmd.Flags().StringSliceVar(&options.Skip, "skip", nil, "leave out these `checks`")
	complete(cmd, "only", names)
	complete(cmd, "skip", names)
}
