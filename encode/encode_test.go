package encode_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/encode"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// A sample is a term whose variables are pinned by assertions, so that nothing
// folds before the solver sees it, and the value that the evaluator gives it.
type sample struct {
	term  core.Term
	input core.Bindings
	want  core.Value
}

func newSample(term core.Term, input core.Bindings) (sample, bool) {
	want, err := eval.Run(term, input)
	return sample{term, input, want}, err == nil
}

func pinned(samples []sample) (vars []*core.Var, pins, agree core.Term) {
	pins, agree = core.True, core.True
	for _, s := range samples {
		for _, b := range s.input {
			vars, pins = append(vars, b.Var), core.And(core.Eq(b.Var, core.Literal(b.Value, b.Var.T)), pins)
		}
		agree = core.And(core.Eq(s.term, core.Literal(s.want, s.term.Type())), agree)
	}
	return vars, pins, agree
}

func open(t *testing.T, path string) *smt.Solver {
	t.Helper()
	solver, err := smt.Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

// disagreement returns how the encodings and the evaluator disagree on samples, or "".
func disagreement(t *testing.T, solver *smt.Solver, samples []sample, limits encode.Limits) string {
	budget := smt.Budget{Work: 10 * time.Second, Clock: time.Minute}
	vars, pins, agree := pinned(samples)
	for _, q := range []struct {
		formula core.Term
		want    smt.Status
	}{{core.And(pins, agree), smt.Sat}, {core.And(pins, core.Not(agree)), smt.Unsat}} {
		enc, err := encode.Bounded(t.Context(), vars, q.formula, limits)
		if err != nil {
			return err.Error()
		}
		if reply := solver.Check(t.Context(), enc.Examples(), budget); reply.Status != q.want {
			return "the bounded encoding gives another value " + reply.Reason
		}
	}
	enc, err := encode.Unbounded(t.Context(), vars, core.And(pins, agree), encode.Unfolding{Depth: 2})
	if err != nil {
		return err.Error()
	}
	budget.Work, budget.Triggers = 200*time.Millisecond, 6
	if reply := solver.Check(t.Context(), enc.Bare(), budget); reply.Status == smt.Unsat || reply.Broken {
		return "the unbounded encoding rules out the true value " + reply.Reason
	}
	return ""
}

func compare(t *testing.T, solver *smt.Solver, samples []sample, limits encode.Limits) {
	t.Helper()
	switch fault := disagreement(t, solver, samples, limits); {
	case fault == "":
	case len(samples) == 1:
		s := samples[0]
		t.Errorf("%s on %s is %s, and %s", core.Format(s.term), s.input, core.FormatValue(s.want, s.term.Type()), fault)
	default:
		// A batch can be too hard where each half is not.
		compare(t, solver, samples[:len(samples)/2], limits)
		compare(t, solver, samples[len(samples)/2:], limits)
	}
}

func edgeValues(t *core.Type) []core.Value {
	numbers := func(ns ...int64) (vs []core.Value) {
		for _, n := range ns {
			vs = append(vs, core.IntOf(n))
		}
		return vs
	}
	huge := core.IntOf(1 << 61).Mul(core.IntOf(24))
	switch t.Kind {
	case core.KindInt:
		return append(numbers(0, 1, -1, 2, -7), huge, huge.Neg())
	case core.KindNat:
		return append(numbers(0, 1, 2, 3, core.FirstSurrogate), huge)
	case core.KindChar:
		return numbers(0, 'a', core.FirstSurrogate-1, core.LastSurrogate+1, core.MaxChar)
	default:
		var vs []core.Value
		for v := range eval.Enumerate(t, 2) {
			vs = append(vs, v)
		}
		return slices.Concat(vs[:2], vs[len(vs)-1:], vs[len(vs)/2:len(vs)/2+1])
	}
}

func TestPrimitivesAgreeWithTheEvaluator(t *testing.T) {
	integer, natural, char, truth := core.IntType, core.NatType, core.CharType, core.BoolType
	ints, chars, option := core.ListOf(integer), core.ListOf(char), core.OptionData.Of(integer)
	type types = []*core.Type
	numeric, logical := []types{{integer, integer}, {natural, natural}}, []types{{truth, truth}}
	signatures := map[core.Op][]types{
		core.OpNot: {{truth}}, core.OpAnd: logical, core.OpOr: logical, core.OpImplies: logical,
		core.OpEq: {{truth, truth}, {integer, integer}, {ints, ints}, {option, option}, {core.StringType, core.StringType}},
		core.OpLt: append(numeric, types{char, char}), core.OpLe: append(numeric, types{char, char}),
		core.OpAdd: numeric, core.OpSub: numeric, core.OpMul: numeric, core.OpDiv: numeric, core.OpMod: numeric,
		core.OpPow: {{integer, natural}, {natural, natural}}, core.OpNeg: {{integer}}, core.OpToInt: {{natural}},
		core.OpToNat: {{integer}, {char}}, core.OpToChar: {{natural}}, core.OpLength: {{ints}},
		core.OpIndex: {{ints, natural}, {chars, natural}, {core.ListOf(option), natural}}, core.OpNth: {{ints, natural}},
		core.OpMem: {{integer, ints}, {option, core.ListOf(option)}},
	}
	for _, path := range []string{toolstest.Z3(t), toolstest.CVC5(t)} {
		solver := open(t, path)
		for op := core.OpNot; op < core.OpDefault; op++ {
			var samples []sample
			for _, signature := range signatures[op] {
				for _, x := range edgeValues(signature[0]) {
					for _, y := range edgeValues(signature[len(signature)-1]) {
						vars := core.VarsOf("x", signature)
						input := core.Bindings{{Var: vars[0], Value: x}, {Var: vars[len(vars)-1], Value: y}}[:len(vars)]
						if n, ok := y.(core.Int); op == core.OpPow && n.BitLen() > 2 || len(vars) == 1 && !core.EqualValues(x, y) ||
							ok && op == core.OpNth && n.Cmp(core.IntOf(int64(len(core.Elements(ints, x))))) >= 0 {
							continue
						}
						if s, ok := newSample(core.NewPrim(op, core.Terms(vars)...), input); ok {
							samples = append(samples, s)
						}
					}
				}
			}
			if len(samples) == 0 {
				t.Errorf("primitive %d has no sample", op)
			}
			compare(t, solver, samples, encode.Limits{Size: 2})
		}
		var defaults []sample
		for _, of := range (types{integer, char, truth, ints, option, core.StringType}) {
			s, _ := newSample(&core.Prim{Op: core.OpDefault, T: of}, nil)
			defaults = append(defaults, s)
		}
		compare(t, solver, defaults, encode.Limits{Size: 2})
	}
}

// This also tries each of the library's facts, which the unbounded encoding assumes.
func TestLibraryAgreesWithTheEvaluator(t *testing.T) {
	solver, library := open(t, toolstest.Z3(t)), specfile.Library()
	sampler := eval.NewSampler(core.True, 1)
	var samples []sample
	for _, name := range slices.Sorted(maps.Keys(library)) {
		def := library[name].At(slices.Repeat([]*core.Type{core.IntType}, len(library[name].TypeArgs))...)
		if def.Result.Kind == core.KindFunc || def.Float != 0 || def.Conversion() { // those on floats have their own test
			continue
		}
		call := &core.Call{Def: def}
		var input core.Bindings
		for _, p := range core.Fresh(def.Params) {
			if p.T.Kind == core.KindFunc {
				call.Args = append(call.Args, sampler.Draw(p.T, nil).(*core.Lambda))
				continue
			}
			values := slices.Collect(eval.Enumerate(p.T, 1+len(samples)%2))
			input, call.Args = append(input, core.Binding{Var: p, Value: values[sampler.Rand.IntN(len(values))]}), append(call.Args, p)
		}
		if s, ok := newSample(call, input); ok {
			samples = append(samples, s)
		}
	}
	if len(samples) < 100 {
		t.Fatalf("only %d definitions were sampled", len(samples))
	}
	for batch := range slices.Chunk(samples, 12) {
		compare(t, solver, batch, encode.Limits{Size: 2, Numbers: true})
	}
}
