// Package oracle holds the library of the spec language to what Lean computes.
//
// The library has copies of Lean's functions, in a shape that suits solvers. A call
// in a Lean file is read as a call of the copy, and a spec file's call is printed as
// one of Lean's function. Both are right only while the two mean the same.
//
// The tests compare every copy with the tested Lean. Any other Lean is compared in
// the same way when it is first used, and a copy that differs is then not used for it.
package oracle

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools"
)

// A Comparison names the copies that do not stand for the functions of one Lean.
type Comparison struct {
	Different []string // Lean gives another value
	Refused   []string // Lean would not run it
}

// Compare returns the comparison with lean, and warns of what differs.
func Compare(ctx context.Context, runner *toolchain.Runner, lean *tools.Lean) (c Comparison, err error) {
	if lean.Tested() {
		return c, nil
	}
	kept, err := runner.Once(ctx, lean, "library", func() ([]byte, error) {
		// One instance will do: a copy is read only at instances that are lawful, or Lean's own for numbers.
		defs := lo.Map(Offered(), func(d *core.Def, _ int) *core.Def { return Instance(d) })
		trials, err := Try(ctx, runner, lean, defs)
		if err != nil {
			return nil, err
		}
		return json.Marshal(comparisonOf(trials))
	})
	if err != nil {
		return c, err
	}
	err = json.Unmarshal(kept, &c)
	if len(c.Different) > 0 {
		runner.Warn("these differ in Lean %s from tightspec's copies, which are not used for it: %s",
			lean.Version, strings.Join(c.Different, ", "))
	}
	return c, err
}

// For is Compare for the Lean of the file at path.
func For(ctx context.Context, runner *toolchain.Runner, path string) (Comparison, error) {
	lean, err := runner.Lean(ctx, path)
	if err != nil {
		return Comparison{}, err
	}
	return Compare(ctx, runner, lean)
}

func comparisonOf(trials []Trial) (c Comparison) {
	for _, trial := range trials {
		if trial.Refused {
			c.Refused = append(c.Refused, trial.Name)
		} else if trial.Difference != "" {
			c.Different = append(c.Different, trial.Name)
		}
	}
	return c
}

// Usable returns the copies that a call in a Lean file may be read as.
// Any other call is read by Lean's own definition, or is opaque.
func (c Comparison) Usable() core.Library {
	return lo.OmitByKeys(specfile.Library(), slices.Concat(c.Different, c.Refused))
}

// Admit fails if source, which was printed from a spec file, may call a function that differs.
// A proof about it would be one about another function. The error is a *toolchain.Stopped.
func (c Comparison) Admit(source string) error {
	for _, name := range c.Different {
		spelling := name[strings.LastIndex(name, ".")+1:]
		if in, infix := specfile.Library()[name].Infix(); infix {
			spelling = in.Symbol
		}
		if strings.Contains(source, spelling) {
			const cure = "run `tightspec setup --pinned lean` and add --rebuild"
			return &toolchain.Stopped{Cause: fmt.Errorf("has another %s than spec files do: %s", name, cure)}
		}
	}
	return nil
}
