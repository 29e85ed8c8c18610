package synth

import (
	"context"
	"maps"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/site"
)

// Fns holds a closed term for each function of a spec.
type Fns = []core.Term

const (
	maxSmall        = 4
	maxFillers      = 24
	maxRecursive    = 3
	maxCandidates   = 100
	largestUnrolled = 200
)

// Candidates returns functions that follow the spec's equations, and do something simple where those
// are silent. terminates is asked about each recursive one that needs a measure, and suits about
// each that might be the ith function. There are none once ctx has ended.
func Candidates(
	ctx context.Context, spec *core.Spec, terminates func(*core.Def) bool, suits func(i int, fn core.Term) bool,
) []Fns {
	choices, leaning := make([][]core.Term, len(spec.Functions)), make([][]followed, len(spec.Functions))
	suitable := func(i int, fns []core.Term) []core.Term {
		return slices.DeleteFunc(fns, func(fn core.Term) bool { return ctx.Err() != nil || !suits(i, fn) })
	}
	for i, f := range spec.Functions {
		if ctx.Err() != nil {
			return nil
		}
		rules := rules(spec, f)
		var plain []core.Term
		for _, filler := range fillers(spec, f) {
			if ctx.Err() != nil {
				return nil
			}
			body := Follow(f, rules, filler)
			if !core.Mentions(body, spec.Unknowns()...) {
				choices[i] = core.AppendNew(choices[i], core.Fun(f.Params, body))
			} else if len(leaning[i]) < maxRecursive {
				leaning[i] = append(leaning[i], followed{body, filler})
			}
			if len(spec.Laws) > 0 {
				plain = append(plain, core.Fun(f.Params, filler))
			}
		}
		choices[i] = core.AppendNew(choices[i], plain...)
		choices[i] = suitable(i, core.AppendNew(choices[i], closed(spec, f, leaning[i], terminates)...))
	}
	// A function that the equations define by others takes the first choice for each of those.
	for i, f := range spec.Functions {
		others := map[*core.Var]core.Term{}
		for k, g := range spec.Functions {
			if k != i && len(choices[k]) > 0 {
				others[g.Var] = choices[k][0]
			}
		}
		var bodies []followed
		for _, each := range leaning[i] {
			if core.Mentions(each.body, slices.Collect(maps.Keys(others))...) {
				bodies = append(bodies, followed{reduced(core.Subst(each.body, others)), each.filler})
			}
		}
		choices[i] = core.AppendNew(suitable(i, closed(spec, f, bodies, terminates)), choices[i]...)
	}
	return Combine(choices, maxCandidates)
}

// A followed body does as the equations say, and gives the filler where they are silent.
type followed struct{ body, filler core.Term }

// closed returns the bodies that call no unknown but f as functions. One that calls f becomes
// a recursive function. If that may not end, it calls itself once, and then gives the filler.
func closed(spec *core.Spec, f *core.Function, bodies []followed, terminates func(*core.Def) bool) (fns []core.Term) {
	calling := func(body, inner core.Term) core.Term {
		return reduced(core.Replace(body, []*core.Var{f.Var}, []core.Term{core.Fun(f.Params, inner)}))
	}
	var unrolled []core.Term
	for _, each := range bodies {
		if !core.Over(each.body, append(slices.Clone(f.Params), f.Var)...) {
			continue
		}
		if !core.Mentions(each.body, f.Var) {
			fns = core.AppendNew(fns, core.Fun(f.Params, each.body))
		} else if fn := tied(spec, f, each.body, terminates); fn != nil {
			fns = append(fns, fn)
		} else if core.Size(each.body, largestUnrolled) < largestUnrolled {
			unrolled = core.AppendNew(unrolled, core.Fun(f.Params, calling(each.body, calling(each.body, each.filler))))
		}
	}
	return append(fns, unrolled...)
}

// reduced writes out each lambda in t that is applied, and computes what is known.
func reduced(t core.Term) core.Term {
	return site.Fold(t, &eval.Machine{Fuel: eval.Fuel / 100})
}

// Combine returns at most limit ways to pick one of each list, early picks first.
func Combine[T any](choices [][]T, limit int) [][]T {
	var all [][]T
	var pick func(chosen []T, left int)
	pick = func(chosen []T, left int) {
		if len(chosen) == len(choices) {
			if left == 0 {
				all = append(all, chosen)
			}
			return
		}
		for i, choice := range choices[len(chosen)] {
			if i <= left && len(all) < limit {
				pick(append(slices.Clip(chosen), choice), left-i)
			}
		}
	}
	for total := 0; total < limit && len(all) < limit; total++ {
		pick(nil, total)
	}
	return all
}

// tied returns a body that calls f as a recursive function, or nil if it calls another unknown or may not end.
func tied(spec *core.Spec, f *core.Function, body core.Term, terminates func(*core.Def) bool) core.Term {
	def := &core.Def{Name: "go", Params: core.Fresh(f.Params), Result: f.Result.T, Local: true}
	tie := func(t core.Term) core.Term {
		if app, ok := t.(*core.Apply); ok && app.Fn == core.Term(f.Var) {
			return &core.Call{Def: def, Args: app.Args}
		}
		return t
	}
	code := core.Code{Body: core.MapUp(core.Replace(body, f.Params, core.Terms(def.Params)), tie)}
	if core.Mentions(code.Body, spec.Unknowns()...) {
		return nil
	}
	def.Define(code)
	_, ends := def.Structural()
	for i := 0; i < len(def.Params) && !ends; i++ {
		if measure := magnitude(def.Params[i]); measure != nil {
			code.Measure = []core.Term{measure}
			def.Define(code)
			ends = terminates(def)
		}
	}
	if !ends {
		return nil
	}
	return core.Fun(f.Params, &core.Call{Def: def, Args: core.Terms(f.Params)})
}

// magnitude returns a Nat that measures a number or a sequence, or nil.
func magnitude(t core.Term) core.Term {
	if _, ok := t.Type().Sequence(); ok {
		return core.NewPrim(core.OpLength, core.ListIn(t))
	}
	return Cast(t, core.NatType)
}

// Cast returns t as a term of type want, converting between Int and Nat; or nil.
func Cast(t core.Term, want *core.Type) core.Term {
	switch {
	case t.Type().Equal(want):
		return t
	case !t.Type().Numeric() || !want.Numeric():
		return nil
	case want.Kind == core.KindInt:
		return core.NewPrim(core.OpToInt, t)
	}
	return core.NewPrim(core.OpToNat, t)
}

// fillers returns simple terms of f's result type over its parameters.
func fillers(spec *core.Spec, f *core.Function) []core.Term {
	t := f.Result.T
	var all []core.Term
	offer := func(term core.Term) {
		if term != nil && term.Type().Equal(t) {
			all = core.AppendNew(all, term)
		}
	}
	if v, ok := core.Default(t); ok {
		offer(core.Literal(v, t))
	}
	for _, p := range f.Params {
		offer(Cast(p, t))
	}
	for _, v := range eval.First(maxSmall, t, 1) {
		offer(core.Literal(v, t))
	}
	core.Walk(core.All(slices.Concat(spec.Ensures(), spec.Laws)), func(part core.Term) bool {
		if core.Over(part, f.Params...) {
			offer(part)
		}
		return len(all) < maxFillers*2/3
	})
	for _, term := range everyday(spec.Library, f.Params) {
		offer(Cast(term, t))
	}
	for _, term := range filters(spec, f) {
		offer(term)
	}
	for _, term := range wrapped(f.Params, t) {
		offer(term)
	}
	constants := eval.ConstantsOf(core.All(spec.Closed())).Numbers
	for _, p := range f.Params {
		if term := Cast(p, t); term != nil && t.Numeric() {
			if len(constants) > 0 && constants[len(constants)-1].Cmp(core.IntOf(1)) > 0 {
				offer(core.NewPrim(core.OpMod, term, core.Literal(constants[len(constants)-1], t)))
			}
			offer(core.NewPrim(core.OpAdd, term, core.Number(1, t)))
			offer(core.NewPrim(core.OpSub, term, core.Number(1, t)))
		}
	}
	return all[:min(len(all), maxFillers)]
}

// filters returns each list among the parameters, filtered by each condition that the spec puts on a member.
func filters(spec *core.Spec, f *core.Function) []core.Term {
	var all []core.Term
	core.Walk(core.All(slices.Concat(spec.Ensures(), spec.Laws)), func(t core.Term) bool {
		member := slices.DeleteFunc(core.FreeVars(t), func(v *core.Var) bool { return slices.Contains(f.Params, v) })
		_, isMembership := core.Operands(t, core.OpMem)
		if t.Type().Kind != core.KindBool || len(member) != 1 || member[0] == f.Result || isMembership {
			return true
		}
		for _, p := range f.Params {
			for _, condition := range []core.Term{t, core.Not(t)} {
				if call, ok := spec.Library.Call("List.filter", core.Fun(member, condition), p); ok {
					all = append(all, core.Subst(call, nil))
				}
			}
		}
		return true
	})
	return all
}

// wrapped returns the values of t that one constructor makes of the parameters: some x, [x], x :: xs, (x, y).
func wrapped(params []*core.Var, t *core.Type) []core.Term {
	var all []core.Term
	for ctor := 0; t.Kind == core.KindData && ctor < len(t.Ctors()); ctor++ {
		made, unused := &core.Construct{T: t, Ctor: ctor}, slices.Clone(params)
		for _, field := range t.Fields(ctor) {
			if at := slices.IndexFunc(unused, func(p *core.Var) bool { return p.T.Equal(field) }); at >= 0 {
				made.Args = append(made.Args, unused[at])
				unused = slices.Delete(unused, at, at+1)
			} else if v, ok := core.Default(field); ok {
				made.Args = append(made.Args, core.Literal(v, field))
			}
		}
		if len(made.Args) == len(t.Fields(ctor)) && len(unused) < len(params) {
			all = append(all, made)
		}
	}
	return all
}

// everyday returns the library's common functions, applied to the parameters that they fit.
// Without them, no solution is found for the laws of a distance, or for a sort that has no implementation.
func everyday(library core.Library, params []*core.Var) []core.Term {
	var all []core.Term
	try := func(name string, args ...core.Term) {
		if call, ok := library.Call(name, args...); ok {
			all = append(all, call)
		}
	}
	for i, p := range params {
		if elem, ok := p.T.Sequence(); ok {
			all = append(all, magnitude(p))
			try("List.reverse", p)
			try("List.eraseDups", p)
			try("List.head?", p)
			try("List.head!", p)
			try("List.tail", p)
			if elem.Numeric() {
				pair := core.VarsOf("a", []*core.Type{elem, elem})
				pair[1].Name = "b"
				try("List.mergeSort", p, core.Fun(pair, core.NewPrim(core.OpLe, pair[0], pair[1])))
				try("List.sum", p)
			}
		}
		for _, q := range params[i+1:] {
			try("List.append", p, q)
			if p.T.Numeric() && p.T.Equal(q.T) {
				try("max", p, q)
				try("min", p, q)
				for _, op := range []core.Op{core.OpAdd, core.OpSub, core.OpMul} {
					all = append(all, core.NewPrim(op, p, q))
				}
				try("Int.natAbs", core.NewPrim(core.OpSub, p, q))
			}
		}
	}
	return all
}
