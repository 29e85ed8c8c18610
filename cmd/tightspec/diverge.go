package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/samber/lo"
	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/analyze/diverge/agent"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
)

type divergeFlags struct {
	driver.DivergeOptions
	commands     []string // for --exec
	agentCommand string
	language     string
	solvers      driver.Solvers
}

func newDiverge(app *app) *cobra.Command {
	f := &divergeFlags{language: "python"}
	f.Agent = agent.Options{Count: 4, Timeout: 10 * time.Minute}
	cmd := &cobra.Command{
		Use:   "diverge [SPEC] [--impl PATH[:NAME]...]",
		Short: "Find the decisions on which implementations of a requirement disagree",
		Long: `Runs several implementations of one function on the same inputs. Each
disagreement is a decision that the requirement left open. The spec needs
only a function. With no spec, Python's annotations or Go's types give that.

This command runs your code, and your agent, with your rights and no sandbox.`,
		Example: `  tightspec diverge refund.toml --impl a.py b.js c.go d.lean
  tightspec diverge --impl shop/cart.py:Cart.total legacy/total.js
  tightspec diverge refund.toml --impl a.py --exec 'ruby b.rb' --cases orders.csv
  tightspec diverge refund.toml --agent 'my-agent --yes' --count 4`,
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := f.takeArguments(cmd, args)
			if err != nil {
				return err
			}
			return f.run(app, path)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.Files, "impl", nil, implUsage+"; or a folder of such files")
	flags.StringArrayVar(&f.commands, "exec", nil, "a shell `command` that answers in JSON Lines; may be repeated")
	flags.StringArrayVar(&f.Cases, "cases", nil, "a CSV or JSON `file` of inputs to run and show; may be repeated")
	callFlags(cmd, &f.Options)
	flags.StringVar(&f.agentCommand, "agent", "",
		"a shell `command` that writes an implementation, given a prompt on standard input")
	flags.Var(count(&f.Agent.Count, 1), "count", "how many times to run the agent")
	flags.StringVar(&f.Agent.Dir, "agent-dir", "",
		"a new `folder` for the prompt and what the agent wrote (default beside the spec)")
	flags.Var(duration(&f.Agent.Timeout), "agent-timeout", "time limit for one run of the agent")
	languages := lo.Map(runner.Languages(), func(l runner.Language, _ int) string { return strings.ToLower(l.Name) })
	choiceVar(cmd, flags, &f.language, "agent-language", "the language that the agent is asked for", languages...)
	solverFlags(cmd, &f.solvers)
	app.reportFlags(cmd)
	refuseShard(cmd, "it works on one spec")
	app.leanFlags(cmd)
	return cmd
}

// takeArguments returns the spec's path, or "" if there is none. Other arguments are implementations, as after --impl.
func (f *divergeFlags) takeArguments(cmd *cobra.Command, args []string) (spec string, err error) {
	if len(args)+len(f.Files) == 0 {
		return "", errors.New("no spec was given: run `tightspec diverge SPEC --impl FILE...`")
	}
	for _, flag := range []string{"count", "agent-dir", "agent-timeout", "agent-language"} {
		if cmd.Flags().Changed(flag) && f.agentCommand == "" {
			return "", fmt.Errorf("--%s needs --agent", flag)
		}
	}
	others := args
	// A spec may have any name, as a pipe has.
	i := slices.IndexFunc(args, driver.IsSpecFile)
	if i < 0 && len(args) > 0 && !runner.ParseTarget(args[0]).IsCode() && !isFolder(args[0]) {
		i = 0
	}
	if i >= 0 {
		spec, others = args[i], slices.Concat(args[:i], args[i+1:])
	} else if f.agentCommand != "" {
		return "", errors.New("--agent needs a .toml spec with the requirement")
	}
	if (f.commands != nil || f.agentCommand != "") && slices.ContainsFunc(others, mayBeKey) {
		return "", errKeyInArguments
	}
	f.Files = append(f.Files, others...)
	return spec, nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

var errKeyInArguments = errors.New("an argument names no file, and is not shown since it may be a key: " +
	"put the whole command in quotes")

// mayBeKey reports whether an argument is no file, and is not named like a program either.
func mayBeKey(arg string) bool {
	target := runner.ParseTarget(arg)
	return !target.IsCode() && driver.IsMissing(target.Path)
}

func (f *divergeFlags) run(app *app, path string) error {
	for _, text := range f.commands {
		f.Commands = append(f.Commands, shell.Parse(text))
	}
	f.UseAgent, f.Agent.Command = f.agentCommand != "", shell.Parse(f.agentCommand)
	chosen := func(l runner.Language) bool { return strings.EqualFold(l.Name, f.language) }
	f.Agent.Language, _ = lo.Find(runner.Languages(), chosen)
	f.Solvers, f.Outputs = &f.solvers, &app.outputs
	rep := report.New()
	if err := app.driver().Diverge(app.ctx, rep, path, f.DivergeOptions); err != nil {
		return err
	}
	return app.finish(rep)
}
