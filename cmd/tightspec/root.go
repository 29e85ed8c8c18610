package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

func newRoot(app *app) *cobra.Command {
	root := &cobra.Command{
		Use:   "tightspec",
		Short: "Find out whether a spec determines its function",
		Long: `A proof shows that code meets a spec. tightspec asks the second question:
can two functions meet this spec and still differ?

Exit codes: 0 everything proved; 1 something refuted; 2 bad input or usage;
3 nothing refuted, but something bounded or unknown; 4 the tool failed; 130 interrupted.`,
		Example: `  tightspec setup
  tightspec check .           # in a built Lake project
  tightspec init refund       # or start a spec file
  tightspec check refund.toml`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(app.stdout)
	root.SetErr(app.stderr)
	root.SetVersionTemplate("tightspec {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nsee `%s --help`", err, cmd.CommandPath())
	})
	choiceVar(root, root.PersistentFlags(), &app.format, "format", "how to write the report", "text", "json")
	root.AddCommand(
		newArgue(app),
		newAudit(app),
		newBench(app),
		newCheck(app),
		newCompare(app),
		newDiverge(app),
		newEmit(app),
		newInit(app),
		newMan(app),
		newMutate(app),
		newReport(app),
		newSetup(app),
		newSuggest(app),
		newVersion(app),
	)
	return root
}
