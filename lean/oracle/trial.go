package oracle

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools"
)

// Offered returns the definitions that users can call, by name: all but the helpers.
func Offered() []*core.Def {
	library := specfile.Library()
	var defs []*core.Def
	for _, name := range slices.Sorted(maps.Keys(library)) {
		if strings.Count(name, ".") < 2 {
			defs = append(defs, library[name])
		}
	}
	return defs
}

// Instance returns d at a different type for each type variable.
func Instance(d *core.Def) *core.Def {
	return d.At([]*core.Type{core.IntType, core.NatType, core.CharType, core.BoolType}[:len(d.TypeArgs)]...)
}

// Written returns a call of d as a user writes it: by its notation, or else by this name.
func Written(d *core.Def, name string, args []string) string {
	_, short, _ := strings.Cut(d.Name, ".")
	switch in, infix := d.Infix(); {
	case infix:
		return args[0] + " " + in.Symbol + " " + args[1]
	case short == "getElem?":
		return args[0] + "[" + args[1] + "]?"
	case short == "toString", d.Name == "String.compare", d.Name == "Float.min", d.Name == "Float.max":
		name = short
	}
	return name + " " + strings.Join(args, " ")
}

// Arguments returns a variable for each parameter of d, and their names.
func Arguments(d *core.Def) (vars []*core.Var, names []string) {
	for i, param := range d.Params {
		names = append(names, fmt.Sprint("a", i))
		vars = append(vars, &core.Var{Name: names[i], T: param.T})
	}
	return vars, names
}

// A Trial is a definition of the library, run beside Lean's function of that name.
type Trial struct {
	Name string
	Question
	Refused    bool   // Lean has no such function, at these types
	Difference string // or "" if the two agree in every case
}

// Try runs each definition on the values of the pools, by the evaluator and by lean.
func Try(ctx context.Context, runner *toolchain.Runner, lean *tools.Lean, defs []*core.Def) ([]Trial, error) {
	pools := NewPools(rand.NewPCG(1, 2))
	questions := make([]Question, len(defs))
	cases, ours := make([][]core.Bindings, len(defs)), make([][]string, len(defs))
	for i, d := range defs {
		vars, names := Arguments(d)
		if d.Name == "List.Pairwise" { // in Lean its relation gives a Prop
			names[0] = "(a0 · ·)"
		}
		source := Written(d, d.Name, names)
		term := mustRead(source, vars, d.Result)
		if d.Prop {
			source = "decide (" + source + ")"
		}
		// Lean runs the call as written and as printed, and gives both values.
		both := &core.Construct{T: core.ProdData.Of(d.Result, d.Result), Args: []core.Term{term, term}}
		cases[i], questions[i].Bindings = pools.Cases(vars)
		questions[i].Expr, questions[i].Count = "("+source+", "+Printed(term)+")", len(cases[i])
		ours[i] = Values(both, cases[i])
	}
	answers, err := Ask(ctx, runner, lean, pools.Header(), questions)
	trials := make([]Trial, len(answers))
	for i, a := range answers {
		trials[i] = Trial{defs[i].Name, questions[i], a.Refusal != "", a.Difference(ours[i], cases[i])}
	}
	return trials, err
}
