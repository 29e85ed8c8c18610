package library_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/specfile"
)

func mustRead(t *testing.T, source string, scope specfile.Scope, want *core.Type) core.Term {
	t.Helper()
	term, err := specfile.Expr(source, scope, want)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return term
}

// instances returns d at scalars and, if it takes any type, also at data and at Float, where == is not =.
func instances(d *core.Def) []*core.Def {
	all := []*core.Def{oracle.Instance(d)}
	data := []*core.Type{core.ProdData.Of(core.StringType, core.OptionData.Of(core.IntType)), core.ListOf(core.NatType), core.IntType, core.NatType}
	others := [][]*core.Type{data, slices.Repeat([]*core.Type{core.FloatType}, len(data))}
	if len(d.TypeArgs) == 0 {
		return all
	} else if strings.HasPrefix(d.Name, "Array.") { // those only wrap the functions on lists
		others = others[1:]
	}
	for _, types := range others {
		other := d.At(types[:len(d.TypeArgs)]...)
		vars, names := oracle.Arguments(other)
		if _, err := specfile.Expr(oracle.Written(d, d.Name, names), specfile.Scope{Vars: vars}, other.Result); err == nil {
			all = append(all, other)
		}
	}
	return all
}

func TestEveryDefinitionMeansWhatLeansDoes(t *testing.T) {
	var defs []*core.Def
	for _, generic := range oracle.Offered() {
		defs = append(defs, instances(generic)...)
	}
	runner, lean := tested(t)
	trials, err := oracle.Try(t.Context(), runner, lean, defs)
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for _, trial := range trials {
		if trial.Difference != "" {
			t.Errorf("%s: %s: Lean %s", trial.Name, trial.Expr, trial.Difference)
		}
		compared += trial.Count
	}
	t.Logf("%d definitions at %d types, %d calls", len(oracle.Offered()), len(defs), compared)
}

func TestLeanProvesEveryFact(t *testing.T) {
	source, err := os.ReadFile("facts.lean")
	if err != nil {
		t.Fatal(err)
	}
	audit, facts := "", 0
	for _, d := range specfile.Library() {
		for _, fact := range d.Facts {
			audit += "\n#print axioms " + fact.Name
			facts++
		}
	}
	if stated := strings.Count(string(source), "\ntheorem "); facts != stated {
		t.Errorf("the library has %d facts, and facts.lean states %d", facts, stated)
	}
	allowed := strings.NewReplacer("propext", "", "Classical.choice", "", "Quot.sound", "")
	audited := 0
	for _, m := range runLean(t, string(source)+audit) {
		_, axioms, _ := strings.Cut(m.Data, "depends on axioms:")
		if m.Severity != "information" || strings.Trim(allowed.Replace(axioms), "[], \n") != "" {
			t.Errorf("facts.lean:%d: %s", m.Pos.Line, m.Data)
		}
		audited++
	}
	if audited != facts {
		t.Errorf("Lean said %d things of %d facts", audited, facts)
	}
}

// Lean proves the text of a fact. This shows that we read the same in it.
func TestNoFactIsFalseAsRead(t *testing.T) {
	ps := oracle.NewPools(rand.NewPCG(3, 4))
	for _, d := range oracle.Offered() {
		for _, generic := range d.Facts {
			fact, held := oracle.Instance(generic), 0
			params, body := fact.Params, fact.Body()
			// All lists cannot be tried, so one is drawn with the parameters.
			if q, ok := body.(*core.Quant); ok && !q.Exists && q.Var.T.Is(core.ListData) {
				params, body = slices.Concat(params, []*core.Var{q.Var}), q.Body
			}
			cases, _ := ps.Cases(params)
			for _, env := range cases[:min(len(cases), 100)] {
				switch v, _ := (&eval.Machine{Fuel: 50_000}).Run(body, env); v {
				case core.Bool(false):
					t.Fatalf("%s is false on %s", fact.Name, env)
				case core.Bool(true):
					held++
				}
			}
			if held == 0 {
				t.Errorf("%s could not be evaluated on any case", fact.Name)
			}
		}
	}
}
