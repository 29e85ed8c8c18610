package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/lean/certify"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/verdict"
)

// certifyFlags are the flags with which check goes on to Lean's kernel.
type certifyFlags struct {
	on, snippets bool
	certificates string
	options      certify.Options
}

func (f *certifyFlags) add(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.on, "certify", false, "have Lean's kernel confirm each verdict, and prove what is still open")
	cmd.Flags().StringVar(&f.certificates, "certificates", "", "keep the accepted proofs in this `folder`; implies --certify")
	cmd.Flags().BoolVar(&f.snippets, "snippets", false, "show the Lean text that confirms each finding in a Lean file; implies --certify")
	cobra.CheckErr(cmd.MarkFlagDirname("certificates"))
	heartbeatsFlag(cmd, &f.options)
}

func heartbeatsFlag(cmd *cobra.Command, options *certify.Options) {
	cmd.Flags().UintVar(&options.Budget, "heartbeats", prove.DefaultBudget, "what Lean may spend on the search for one proof")
}

func (f *certifyFlags) wanted() bool { return f.on || f.snippets || f.certificates != "" }

// confirm returns the step that follows the checks on input, or nil.
func (f *certifyFlags) confirm(app *app, rep *report.Report, input driver.Input) driver.Confirm {
	if !f.wanted() {
		for _, spec := range input.Specs {
			if len(spec.Proofs) > 0 {
				rep.Note(spec.Proofs[0].Pos, "the scripts under [proofs] run only with --certify")
			}
		}
		return nil
	}
	f.options.Lean = app.lean().Caching(app.cache())
	names := stems(input.Specs)
	return func(ctx context.Context, spec *core.Spec, results []verdict.Result, part *report.Report) ([]verdict.Result, error) {
		if target := input.Targets[spec]; target != nil {
			return f.confirmTarget(ctx, target, names[spec], results, part)
		}
		c, err := certify.Spec(ctx, spec, results, f.options)
		if err != nil {
			return results, rejected(part, spec, err)
		}
		part.Reject(c.Errors...)
		for _, script := range c.Rejected {
			part.Reject(&core.Error{Pos: script.Pos,
				Message: "Lean does not accept the proof of " + script.Name + ": mend the script, or remove it"})
		}
		if f.certificates != "" {
			err = writeLean(part, filepath.Join(f.certificates, names[spec]+".lean"), c.Certificate())
		}
		return c.Results, rejected(part, spec, err)
	}
}

// rejected reports an error that is the user's to mend, and returns any other.
func rejected(part *report.Report, spec *core.Spec, err error) error {
	bad, ok := errors.AsType[*core.Error](err)
	if !ok {
		return err
	}
	if bad.Pos.File == "" {
		bad = &core.Error{Pos: core.Pos{File: spec.Pos.File}, Message: bad.Message}
	}
	part.Reject(bad)
	return nil
}

// writeLean writes a Lean file under a line with its checksum. It replaces only
// a file whose checksum still holds: any other may have somebody's proofs in it.
func writeLean(rep *report.Report, path, source string) error {
	stamped := func(source string) string {
		sum := sha256.Sum256([]byte(source))
		return fmt.Sprintf("-- Written by tightspec, which will not replace this file once it is edited (%x).\n%s", sum[:6], source)
	}
	if old, err := os.ReadFile(path); err == nil && len(old) > 0 {
		text := strings.ReplaceAll(strings.TrimPrefix(string(old), "\ufeff"), "\r\n", "\n")
		if _, rest, _ := strings.Cut(text, "\n"); stamped(rest) != text {
			return &core.Error{Pos: core.Pos{File: path},
				Message: "this file was edited, or is not one of tightspec's, so it stays: move it, or name another folder"}
		}
	}
	return writeOut(rep, path, stamped(source))
}
