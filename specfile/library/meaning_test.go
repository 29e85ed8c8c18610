package library_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

// offered returns the definitions that users can call, by name: all but the helpers.
func offered() []*core.Def {
	library := specfile.Library()
	var defs []*core.Def
	for _, name := range slices.Sorted(maps.Keys(library)) {
		if strings.Count(name, ".") < 2 {
			defs = append(defs, library[name])
		}
	}
	return defs
}

func mustRead(t *testing.T, source string, scope specfile.Scope, want *core.Type) core.Term {
	t.Helper()
	term, err := specfile.Expr(source, scope, want)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return term
}

// The values of each scalar type, and of String, that every function is tried on.
var edges = map[string]string{
	"Bool": `[false, true]`,
	"Nat":  `[0, 1, 2, 3, 4, 5, 6, 9, 10, 15, 16, 36, 255]`,
	"Int":  `[0, 1, -1, 2, -2, 3, -3, 6, -7, 12, 4611686018427387904, -18446744073709551617]`,
	"Float": `[0, -0.0, 0.0 / 0.0, 1, 0.1, 1e16, -1, 1.0 / 0.0, -1.0 / 0.0, 2, -2, 3, 0.5, -0.5, 2.5, -7.25, 0.49999999999999994,
		255.5, 65536, 4294967296, 9007199254740993, 1.8446744073709552e19, 1.7976931348623157e308, 5e-324, 2.2250738585072014e-308, -1074]`,
	"Char": `['a', 'b', 'z', 'A', 'Z', '0', '9', ' ', '\t', '\n', '\r', '\x0b', '\x00', '/', ':', '@', '[', '\x60', '{',
		'f', 'g', 'F', 'G', '_', '\x7f', '\x80', 'é', 'É', '\u07ff', '\u0800', '\uffff', '😀']`,
	"String": `["", "a", "b", "ab", "aa", "aaa", "abab", "aab", "bAa", " a b\t\n", "  ", "é😀Z", "0", "007", "12", "-5", "-", "+1",
		"1_000", "_1", "1_", "1__0", "-0", "--1", "1a"]`,
}

const (
	poolSize = 14
	maxCases = 700
)

// pools holds, for each type, a list of values that both Lean and the evaluator know.
type pools struct {
	t      *testing.T
	random *rand.Rand
	byType map[string]*pool
	env    core.Bindings
	header strings.Builder
}

type pool struct {
	name   string
	values []core.Value
}

func (ps *pools) of(t *core.Type) *pool {
	if p := ps.byType[t.String()]; p != nil {
		return p
	}
	source, list := ps.source(t), core.ListOf(t)
	var vars []*core.Var
	for _, b := range ps.env {
		vars = append(vars, b.Var)
	}
	p := &pool{name: fmt.Sprint("pool", len(ps.byType))}
	ps.byType[t.String()] = p
	fmt.Fprintf(&ps.header, "def %s : %s := [%s]\n", p.name, list, strings.Join(source, ", "))
	for _, s := range source {
		term := ps.env.Apply(mustRead(ps.t, s, specfile.Scope{Vars: vars}, t))
		if fn, ok := term.(*core.Lambda); ok {
			p.values = append(p.values, fn)
		} else if v, err := eval.Run(term, nil); err == nil {
			p.values = append(p.values, v)
		} else {
			ps.t.Fatalf("%s: %v", s, err)
		}
	}
	ps.env = append(ps.env, core.Binding{Var: &core.Var{Name: p.name, T: list}, Value: core.SequenceOf(list, p.values)})
	return p
}

func (ps *pools) source(t *core.Type) []string {
	if t.Kind == core.KindFunc {
		return ps.functions(t)
	}
	var drawn []core.Value
	if edge, ok := edges[t.String()]; ok {
		all, err := eval.Run(mustRead(ps.t, edge, specfile.Scope{}, core.ListOf(t)), nil)
		if err != nil {
			ps.t.Fatal(err)
		}
		drawn = core.Elements(core.ListOf(t), all)
	} else {
		for i := range poolSize {
			drawn = append(drawn, ps.draw(t, i, drawn))
		}
	}
	var source []string
	for _, v := range drawn {
		source = append(source, core.FormatValue(v, t))
	}
	return source
}

// draw makes the i-th value of a pool. Sequences grow with i, repeat their
// elements, and are often a part or a rearrangement of the one before.
func (ps *pools) draw(t *core.Type, i int, earlier []core.Value) core.Value {
	among := func(t *core.Type, first int) core.Value {
		values := ps.of(t).values
		return values[ps.random.IntN(min(first, len(values)))]
	}
	elem, ok := t.Sequence()
	if !ok {
		node := &core.Node{Ctor: i % len(t.Ctors())}
		for _, field := range t.Fields(node.Ctor) {
			node.Fields = append(node.Fields, among(field, 2+i))
		}
		return node
	}
	var elems []core.Value
	switch i {
	case 3, 11:
		elems = core.Elements(t, earlier[i-1])[1:]
	case 7:
		elems = core.Elements(t, earlier[i-1])
		slices.Reverse(elems)
	default:
		for range min(i, 1+i/2) {
			elems = append(elems, among(elem, 2+i/2))
		}
	}
	return core.SequenceOf(t, elems)
}

// functions makes tables from the pools of t's parameters to that of its result.
// They obey no law, so a sort must follow Lean's steps to give Lean's result.
func (ps *pools) functions(t *core.Type) []string {
	var source []string
	result := ps.of(t.Result())
	for i := range 5 {
		params, index := "", fmt.Sprint(i)
		for j, param := range t.Params() {
			params += fmt.Sprintf(" x%d", j)
			index += fmt.Sprintf(" + %d * %s.idxOf x%d", min(i/2, 1)*(1+ps.random.IntN(10)), ps.of(param).name, j)
		}
		source = append(source, fmt.Sprintf("fun%s => %s[(%s) %% 17 %% %d]!", params, result.name, index, len(result.values)))
	}
	if t.String() == "Int → Int → Bool" {
		source = append(source, "fun a b => a ≤ b", "fun a b => a.natAbs ≤ b.natAbs", "fun a b => a == b")
	}
	return source
}

// cases gives vars every choice of values from their pools, or an even spread of
// them, and returns the same choices as Lean source.
func (ps *pools) cases(vars []*core.Var) (cases []core.Bindings, bindings string) {
	const step = 7919 // a prime above every pool's size, so no choice comes twice
	total, strides := 1, make([]int, len(vars))
	for i, v := range vars {
		p := ps.of(v.T)
		bindings += fmt.Sprintf("let %s := pick %s (k * %d / %d); ", v.Name, p.name, step, total)
		strides[i], total = total, total*len(p.values)
	}
	for k := range min(total, maxCases) {
		var env core.Bindings
		for i, v := range vars {
			values := ps.of(v.T).values
			env = append(env, core.Binding{Var: v, Value: values[k*step/strides[i]%len(values)]})
		}
		cases = append(cases, env)
	}
	return cases, bindings
}

// instance returns d at a different type for each type variable.
func instance(d *core.Def) *core.Def {
	return d.At([]*core.Type{core.IntType, core.NatType, core.CharType, core.BoolType}[:len(d.TypeArgs)]...)
}

// instances returns d at scalars and, if it takes any type, also at data and at Float, where == is not =.
func instances(d *core.Def) []*core.Def {
	all := []*core.Def{instance(d)}
	data := []*core.Type{core.ProdData.Of(core.StringType, core.OptionData.Of(core.IntType)), core.ListOf(core.NatType), core.IntType, core.NatType}
	others := [][]*core.Type{data, slices.Repeat([]*core.Type{core.FloatType}, len(data))}
	if len(d.TypeArgs) == 0 {
		return all
	} else if strings.HasPrefix(d.Name, "Array.") { // those only wrap the functions on lists
		others = others[1:]
	}
	for _, types := range others {
		other := d.At(types[:len(d.TypeArgs)]...)
		vars, names := arguments(other)
		if _, err := specfile.Expr(written(d, d.Name, names), specfile.Scope{Vars: vars}, other.Result); err == nil {
			all = append(all, other)
		}
	}
	return all
}

// written returns a call of d as a user writes it: by its notation, or else by this name.
func written(d *core.Def, name string, args []string) string {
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

// arguments returns a variable for each parameter of d, and their names.
func arguments(d *core.Def) (vars []*core.Var, names []string) {
	for i, param := range d.Params {
		names = append(names, fmt.Sprint("a", i))
		vars = append(vars, &core.Var{Name: names[i], T: param.T})
	}
	return vars, names
}

func TestEveryDefinitionMeansWhatLeansDoes(t *testing.T) {
	ps := &pools{t: t, random: rand.New(rand.NewPCG(1, 2)), byType: map[string]*pool{}}
	type trial struct {
		label string
		cases []core.Bindings
		ours  []string
	}
	var trials []trial
	var questions []question
	compared := 0
	var defs []*core.Def
	for _, generic := range offered() {
		defs = append(defs, instances(generic)...)
	}
	for _, d := range defs {
		vars, names := arguments(d)
		if d.Name == "List.Pairwise" { // in Lean its relation gives a Prop
			names[0] = "(a0 · ·)"
		}
		source := written(d, d.Name, names)
		term := mustRead(t, source, specfile.Scope{Vars: vars}, d.Result)
		cases, bindings := ps.cases(vars)
		if d.Prop {
			source = "decide (" + source + ")"
		}
		// Lean runs the call as written and as printed, and gives both values.
		both := &core.Construct{T: core.ProdData.Of(d.Result, d.Result), Args: []core.Term{term, term}}
		questions = append(questions, question{bindings, "(" + source + ", " + printed(term) + ")", len(cases)})
		trials = append(trials, trial{d.Name, cases, values(both, cases)})
		compared += len(cases)
	}
	for i, a := range askLean(t, ps.header.String(), questions) {
		if difference := a.difference(trials[i].ours, trials[i].cases); difference != "" {
			t.Errorf("%s: %s: Lean %s", trials[i].label, questions[i].expr, difference)
		}
	}
	t.Logf("%d definitions at %d types, %d calls", len(offered()), len(defs), compared)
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
	ps := &pools{t: t, random: rand.New(rand.NewPCG(3, 4)), byType: map[string]*pool{}}
	for _, d := range offered() {
		for _, generic := range d.Facts {
			fact, held := instance(generic), 0
			cases, _ := ps.cases(fact.Params)
			for _, env := range cases[:min(len(cases), 100)] {
				switch v, _ := (&eval.Machine{Fuel: 50_000}).Run(fact.Body(), env); v {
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
