package encode_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/encode"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// A kindRow is what is expected of one type. Lists of values are written with "; " between them.
type kindRow struct {
	t         *core.Type
	name      string
	values    []core.Value // all different, the awkward ones among them
	written   string       // the values
	outsiders []core.Value // of the right form, but not of the type
	byDefault string
	sizeOne   string // the enumeration
	shrunk    string // the values, each shrunk as far as it goes
}

func kindRows() []kindRow {
	type values = []core.Value
	n := func(n int64) core.Value { return core.IntOf(n) }
	x := func(x float64) core.Value { return core.FloatOf(x) }
	node := func(ctor int, fields ...core.Value) core.Value { return &core.Node{Ctor: ctor, Fields: fields} }
	huge, yes, nats := core.IntOf(1<<61).Mul(core.IntOf(8)), core.Bool(true), core.ListOf(core.NatType)
	tree := &core.Data{Name: "Tree"}
	tree.Ctors = []core.Ctor{{Name: "leaf"}, {Name: "fork", Fields: []core.Slot{
		{Name: "left", Type: tree.Of()}, {Name: "mark", Type: core.BoolType}, {Name: "right", Type: tree.Of()}}}}
	k, free := &core.Var{Name: "k", T: core.NatType}, &core.Var{Name: "free", T: core.NatType}
	fun := func(body core.Term) core.Value { return &core.Lambda{Params: []*core.Var{k}, Body: body} }
	table := core.Table{Rows: []core.Row{{Args: values{n(7)}, Result: n(5)}}, Otherwise: n(2)}
	flags := core.HashMapData.Of(core.UnitType, core.BoolType)
	flagsOf := func(entries ...core.Value) core.Value {
		return node(0, core.SequenceOf(flags.Fields(0)[core.MapEntries], entries), core.UsualLayout{})
	}
	return []kindRow{{
		t: core.BoolType, name: "Bool", values: values{core.Bool(false), yes}, written: "false; true",
		byDefault: "false", sizeOne: "false; true", shrunk: "false; false",
	}, {
		t: core.IntType, name: "Int", values: values{n(0), n(-7), huge}, written: "0; -7; 18446744073709551616",
		byDefault: "0", sizeOne: "0; 1; -1", shrunk: "0; 0; 0",
	}, {
		t: core.NatType, name: "Nat", values: values{n(0), n(7), huge}, written: "0; 7; 18446744073709551616",
		outsiders: values{n(-1)}, byDefault: "0", sizeOne: "0; 1", shrunk: "0; 0; 0",
	}, {
		t: core.CharType, name: "Char", values: values{n(0), n('\''), n(core.LastSurrogate + 1)}, written: `'\x00'; '\''; '\ue000'`,
		outsiders: values{n(-1), n(core.FirstSurrogate), n(core.LastSurrogate), n(core.MaxChar + 1)},
		byDefault: "'A'", sizeOne: "'a'", shrunk: "'a'; 'a'; 'a'",
	}, {
		t: core.FloatType, name: "Float", values: values{x(0), x(math.Copysign(0, -1)), x(0.1), x(math.NaN())},
		written: "0.0; -0.0; 0.1; 0.0 / 0.0", byDefault: "0.0", shrunk: "0.0; 0.0; 0.0; 0.0",
		sizeOne: "0.0; 1.0; -1.0; 2.0; -2.0; -0.0; 0.5; -0.5; 1.0 / 0.0; -1.0 / 0.0; 0.0 / 0.0",
	}, {
		t: core.OptionData.Of(core.NatType), name: "Option Nat", values: values{node(0), node(1, n(0)), node(1, n(5))},
		written: "none; some 0; some 5", outsiders: values{node(1, n(-1))},
		byDefault: "none", sizeOne: "none; some 0; some 1", shrunk: "none; none; none",
	}, {
		t: core.ProdData.Of(core.BoolType, core.UnitType), name: "Bool × Unit",
		values: values{node(0, core.Bool(false), node(0)), node(0, yes, node(0))}, written: "(false, ()); (true, ())",
		byDefault: "(false, ())", sizeOne: "(false, ()); (true, ())", shrunk: "(false, ()); (false, ())",
	}, {
		t: nats, name: "List Nat", values: values{node(core.Nil), core.SequenceOf(nats, values{n(3), n(3)})},
		written: "[]; [3, 3]", outsiders: values{core.SequenceOf(nats, values{n(0), n(-1)})},
		byDefault: "[]", sizeOne: "[]; [0]; [1]", shrunk: "[]; []",
	}, {
		t: tree.Of(), name: "Tree", values: values{node(0), node(1, node(1, node(0), yes, node(0)), yes, node(0))},
		written: ".leaf; .fork (.fork .leaf true .leaf) true .leaf", byDefault: ".leaf",
		sizeOne: ".leaf; .fork .leaf false .leaf; .fork .leaf true .leaf", shrunk: ".leaf; .leaf",
	}, {
		t: core.FuncOf([]*core.Type{core.NatType}, core.NatType), name: "Nat → Nat",
		values:    values{fun(k), fun(core.Number(2, core.NatType)), table.Lambda(fun(k).(*core.Lambda).Type())},
		written:   "fun k => k; fun k => 2; fun x => if x = 7 then 5 else 2",
		outsiders: values{fun(core.True), fun(free)}, byDefault: "fun _ => 0", shrunk: "fun _ => 0; fun _ => 0; fun _ => 0",
	}, {
		t: core.QuotData.Of(core.BoolType), name: "@Quot Bool _", values: values{node(0, core.Bool(false)), node(0, yes)},
		written: "Quot.mk _ false; Quot.mk _ true", byDefault: "Quot.mk _ false",
		sizeOne: "Quot.mk _ false; Quot.mk _ true", shrunk: "Quot.mk _ false; Quot.mk _ false",
	}, {
		t: flags, name: "Std.HashMap Unit Bool", values: values{flagsOf(), flagsOf(node(0, node(0), yes))},
		written: "Std.HashMap.ofList []; Std.HashMap.ofList [((), true)]", byDefault: "Std.HashMap.ofList []",
		sizeOne: "Std.HashMap.ofList []; Std.HashMap.ofList [((), false)]; Std.HashMap.ofList [((), true)]",
		shrunk:  "Std.HashMap.ofList []; Std.HashMap.ofList []",
	}, {
		t: core.TypeParam("α"), name: "α", outsiders: values{n(0)},
	}}
}

func TestEveryKind(t *testing.T) {
	rows, solver := kindRows(), open(t, toolstest.Z3(t))
	for kind := range core.Kind(core.NumKinds) {
		ofKind := func(t *core.Type) bool { return t.Kind == kind }
		// A layout is only ever part of a map.
		if !slices.ContainsFunc(rows, func(r kindRow) bool { return ofKind(r.t) || r.t.IsMap() && r.t.Holds(ofKind) }) {
			t.Errorf("kind %d has no row", kind)
		}
	}
	for _, r := range rows {
		t.Run(r.name, func(t *testing.T) {
			t.Run("invariant", func(t *testing.T) { r.invariant(t, rows) })
			t.Run("default", r.defaultValue)
			t.Run("enumeration", r.enumeration)
			t.Run("sampling", r.sampling)
			t.Run("shrinking", r.shrinking)
			t.Run("equality", r.equality)
			t.Run("formatting", r.formatting)
			t.Run("encoding", func(t *testing.T) { r.encoding(t, solver) })
		})
	}
}

// expect checks that vs are values of the type, and how they are written.
func (r kindRow) expect(t *testing.T, vs []core.Value, want string) {
	t.Helper()
	r.admitted(t, vs...)
	if got := r.text(vs); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func (r kindRow) admitted(t *testing.T, vs ...core.Value) {
	t.Helper()
	for _, v := range vs {
		if !r.t.Admits(v) {
			t.Fatalf("%v is no %s", v, r.t)
		}
	}
}

func (r kindRow) text(vs []core.Value) string {
	var texts []string
	for _, v := range vs {
		texts = append(texts, core.FormatValue(v, r.t))
	}
	return strings.Join(texts, "; ")
}

func (r kindRow) variable() *core.Var { return &core.Var{Name: "x", T: r.t} }

func (r kindRow) invariant(t *testing.T, rows []kindRow) {
	if len(r.values) < 2 && r.t.Kind != core.KindParam {
		t.Fatal("the row needs two values or more")
	}
	r.admitted(t, r.values...)
	outsiders := slices.Clone(r.outsiders)
	for _, other := range rows {
		for _, v := range other.values {
			if len(r.values) == 0 || fmt.Sprintf("%T", v) != fmt.Sprintf("%T", r.values[0]) {
				outsiders = append(outsiders, v)
			}
		}
	}
	for _, v := range outsiders {
		if r.t.Admits(v) {
			t.Errorf("%v is admitted", v)
		}
	}
}

func (r kindRow) defaultValue(t *testing.T) {
	var found []core.Value
	if v, ok := core.Default(r.t); ok {
		found = append(found, v)
	}
	r.expect(t, found, r.byDefault)
}

// Each size holds the one before, which a bounded verdict relies on, and has words for what it holds.
func (r kindRow) enumeration(t *testing.T) {
	small, large := slices.Collect(eval.Enumerate(r.t, 1)), slices.Collect(eval.Enumerate(r.t, 3))
	r.expect(t, small, r.sizeOne)
	r.admitted(t, large...)
	count := map[string]int{}
	for _, v := range large {
		count[core.FormatValue(v, r.t)]++
	}
	if len(count) < len(large) {
		t.Errorf("size 3 has %d values, of which %d differ", len(large), len(count))
	}
	for _, v := range small {
		if count[core.FormatValue(v, r.t)] == 0 {
			t.Errorf("size 3 lacks %s", core.FormatValue(v, r.t))
		}
	}
	vars := []*core.Var{r.variable()}
	if got := eval.Enumerable(vars); got != (len(small) > 0) {
		t.Errorf("Enumerable is %v, with %d values", got, len(small))
	}
	if len(small) > 0 && !r.t.Finite() && new(eval.Scope).Describe(vars, 3) == "" {
		t.Error("the bound has no words")
	}
}

func (r kindRow) sampling(t *testing.T) {
	x, formula := r.variable(), core.True
	for _, v := range r.values {
		formula = core.And(core.Eq(x, core.Literal(v, r.t)), formula)
	}
	draw := func(seed uint64) (drawn []core.Value) {
		sampler := eval.NewSampler(formula, seed)
		for input := range eval.Take(100, sampler.Inputs([]*core.Var{x, r.variable()}, 0, 5)) {
			drawn = append(drawn, input[0].Value, input[1].Value, sampler.Vary(input[0].Value, r.t))
		}
		r.admitted(t, drawn...)
		return drawn
	}
	first := r.text(draw(1))
	if again := r.text(draw(1)); again != first {
		t.Errorf("one seed gives\n%s\nand\n%s", first, again)
	}
	if varies := r.text(draw(2)) != first; varies != (len(r.values) > 0) {
		t.Errorf("two seeds differ: %v; the first gives %s", varies, first)
	}
}

func (r kindRow) shrinking(t *testing.T) {
	const tries = 1000
	var least []core.Value
	for _, v := range r.values {
		start, steps := core.Bindings{{Var: r.variable(), Value: v}}, 0
		for _, accept := range []bool{false, true} {
			start = eval.Shrink(t.Context(), start, tries, func(smaller core.Bindings) bool {
				r.admitted(t, smaller[0].Value)
				steps++
				return accept
			})
		}
		if steps >= tries {
			t.Errorf("shrinking %s does not end", core.FormatValue(v, r.t))
		}
		least = append(least, start[0].Value)
	}
	r.expect(t, least, r.shrunk)
}

func (r kindRow) equality(t *testing.T) {
	for i, a := range r.values {
		for j, b := range r.values {
			if core.EqualValues(a, b) != (i == j) {
				t.Errorf("EqualValues is wrong on %s", r.text([]core.Value{a, b}))
			}
			got, err := eval.Run(core.Eq(core.Literal(a, r.t), core.Literal(b, r.t)), nil)
			if got != core.Bool(i == j) {
				t.Errorf("= gives %v, %v on %s", got, err, r.text([]core.Value{a, b}))
			}
		}
	}
}

func (r kindRow) formatting(t *testing.T) {
	if r.t.String() != r.name {
		t.Errorf("the type is written %s", r.t)
	}
	r.expect(t, r.values, r.written)
	for _, v := range r.values {
		text := core.FormatArgument(v, r.t)
		if text[0] == '-' || strings.Contains(text, " ") && !strings.ContainsAny(text[:1], "([") {
			t.Errorf("%s is no argument", text)
		}
	}
}

func (r kindRow) encoding(t *testing.T, solver *smt.Solver) {
	x, y, limits := r.variable(), r.variable(), encode.Limits{Size: 2}
	// solve returns the solver's answer, and x if it can be read.
	solve := func(formula core.Term, want smt.Status) core.Value {
		t.Helper()
		enc, err := encode.Bounded(t.Context(), []*core.Var{x, y}, formula, limits)
		if err != nil {
			t.Fatal(err)
		}
		reply := solver.Check(t.Context(), enc.Examples(), smt.Budget{Work: 10 * time.Second, Clock: time.Minute})
		if reply.Status != want {
			t.Fatalf("%s: got %+v, want the status %v", core.Format(formula), reply, want)
		}
		if example, ok := enc.Read(reply.Model); ok && want == smt.Sat {
			r.admitted(t, example.Of(x), example.Of(y))
			if !new(eval.Machine{Fuel: eval.Fuel}).Is(true, formula, example) {
				t.Errorf("%s is false of the model %s", core.Format(formula), example)
			}
			return example.Of(x)
		}
		return nil
	}
	switch r.t.Kind {
	case core.KindFunc:
		at := core.Number(7, core.NatType)
		for _, v := range r.values {
			if solve(core.Eq(core.App(x, at), &core.Apply{Fn: core.Literal(v, r.t), Args: []core.Term{at}}), smt.Sat) == nil {
				t.Error("the function is not read")
			}
		}
		if solve(core.Not(core.Eq(x, y)), smt.Sat) == nil {
			t.Error("two functions that differ are not read")
		}
		solve(core.And(core.Eq(x, y), core.Not(core.Eq(core.App(x, at), core.App(y, at)))), smt.Unsat)
		return
	case core.KindParam:
		solve(core.And(core.Eq(x, y), core.Not(core.Eq(y, x))), smt.Unsat)
		if v := solve(core.Not(core.Eq(x, y)), smt.Sat); v != nil {
			t.Errorf("%v is read, of a type about which nothing is known", v)
		}
		return
	default:
	}
	solve(core.Not(core.Eq(x, y)), smt.Sat)
	for _, v := range r.outsiders {
		solve(core.Eq(x, core.Literal(v, r.t)), smt.Unsat)
	}
	if r.t.Finite() { // a search takes the least size for all values, and calls that a proof
		other := core.True
		for v := range eval.Enumerate(r.t, 0) {
			other = core.And(core.Not(core.Eq(x, core.Literal(v, r.t))), other)
		}
		solve(other, smt.Unsat)
	}
	var samples []sample
	add := func(term func(x, y *core.Var) core.Term, a, b core.Value) {
		x, y := r.variable(), r.variable()
		s, ok := newSample(term(x, y), core.Bindings{{Var: x, Value: a}, {Var: y, Value: b}})
		if !ok {
			t.Fatalf("%s has no value on %s", core.Format(s.term), s.input)
		}
		samples = append(samples, s)
	}
	for _, a := range r.values {
		if got := solve(core.Eq(x, core.Literal(a, r.t)), smt.Sat); !core.EqualValues(got, a) {
			t.Errorf("%s is read back as %v", core.FormatValue(a, r.t), got)
		}
		for _, b := range r.values {
			add(func(x, y *core.Var) core.Term { return core.Eq(x, y) }, a, b)
		}
		add(func(x, y *core.Var) core.Term {
			return &core.If{Cond: core.Eq(x, y), Then: &core.Prim{Op: core.OpDefault, T: r.t}, Else: x}
		}, a, r.values[0])
		add(func(x, _ *core.Var) core.Term { return core.Exists([]*core.Var{y}, core.Eq(y, x)) }, a, a)
	}
	compare(t, solver, samples, limits)
}
