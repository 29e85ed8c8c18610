package oracle

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

// The values of each scalar type, and of String, that every function is tried on.
var edges = map[string]string{
	"Bool": `[false, true]`,
	"Nat":  `[0, 1, 2, 3, 4, 5, 6, 9, 10, 15, 16, 36, 255]`,
	"Int":  `[0, 1, -1, 2, -2, 3, -3, 6, -7, 12, 4611686018427387904, -18446744073709551617]`,
	"Float": `[0, -0.0, 0.0 / 0.0, 1, 0.1, 1e16, -1, 1.0 / 0.0, -1.0 / 0.0, 2, -2, 3, 0.5, -0.5, 2.5, -7.25,
		0.49999999999999994, 255.5, 65536, 4294967296, 9007199254740993, 1.8446744073709552e19,
		1.7976931348623157e308, 5e-324, 2.2250738585072014e-308, -1074]`,
	"Char": `['a', 'b', 'z', 'A', 'Z', '0', '9', ' ', '\t', '\n', '\r', '\x0b', '\x00', '/', ':', '@',
		'[', '\x60', '{', 'f', 'g', 'F', 'G', '_', '\x7f', '\x80', 'é', 'É',
		'\u07ff', '\u0800', '\uffff', '😀']`,
	"String": `["", "a", "b", "ab", "aa", "aaa", "abab", "aab", "bAa", " a b\t\n", "  ", "é😀Z", "0", "007", "12", "-5",
		"-", "+1", "1_000", "_1", "1_", "1__0", "-0", "--1", "1a"]`,
}

const (
	poolSize = 14
	maxCases = 700
)

// Pools holds, for each type, a list of values that both Lean and the evaluator know.
type Pools struct {
	random *rand.Rand
	byType map[string]*pool
	env    core.Bindings
	header strings.Builder
}

type pool struct {
	name   string
	values []core.Value
}

// NewPools returns pools that are filled from source as they are needed.
func NewPools(source rand.Source) *Pools {
	return &Pools{random: rand.New(source), byType: map[string]*pool{}}
}

// Header returns the pools that have been needed so far, as Lean's definitions.
func (ps *Pools) Header() string { return ps.header.String() }

func (ps *Pools) of(t *core.Type) *pool {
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
		term := ps.env.Apply(mustRead(s, vars, t))
		if fn, ok := term.(*core.Lambda); ok {
			p.values = append(p.values, fn)
		} else {
			p.values = append(p.values, lo.Must(eval.Run(term, nil)))
		}
	}
	named := core.Binding{Var: &core.Var{Name: p.name, T: list}, Value: core.SequenceOf(list, p.values)}
	ps.env = append(ps.env, named)
	return p
}

// mustRead reads an expression that this package wrote.
func mustRead(source string, vars []*core.Var, want *core.Type) core.Term {
	term, err := specfile.Expr(source, specfile.Scope{Vars: vars}, want)
	if err != nil {
		panic(fmt.Sprintf("%s: %v", source, err))
	}
	return term
}

func (ps *Pools) source(t *core.Type) []string {
	if t.Kind == core.KindFunc {
		return ps.functions(t)
	}
	var drawn []core.Value
	if edge, ok := edges[t.String()]; ok {
		all := mustRead(edge, nil, core.ListOf(t))
		drawn = core.Elements(core.ListOf(t), lo.Must(eval.Run(all, nil)))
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
func (ps *Pools) draw(t *core.Type, i int, earlier []core.Value) core.Value {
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
func (ps *Pools) functions(t *core.Type) []string {
	var source []string
	result := ps.of(t.Result())
	for i := range 5 {
		params, index := "", fmt.Sprint(i)
		for j, param := range t.Params() {
			params += fmt.Sprintf(" x%d", j)
			index += fmt.Sprintf(" + %d * %s.idxOf x%d", min(i/2, 1)*(1+ps.random.IntN(10)), ps.of(param).name, j)
		}
		table := fmt.Sprintf("fun%s => %s[(%s) %% 17 %% %d]!", params, result.name, index, len(result.values))
		source = append(source, table)
	}
	if t.String() == "Int → Int → Bool" {
		source = append(source, "fun a b => a ≤ b", "fun a b => a.natAbs ≤ b.natAbs", "fun a b => a == b")
	}
	return source
}

// Cases gives vars every choice of values from their pools, or an even spread of
// them, and returns the same choices as Lean source.
func (ps *Pools) Cases(vars []*core.Var) (cases []core.Bindings, bindings string) {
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
