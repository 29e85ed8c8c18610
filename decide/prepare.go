package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A problem has values exactly when the goal that it was prepared from has.
type problem struct {
	vars    []*core.Var
	formula core.Term
	solved  []equation // the variables that were eliminated; each may use later ones
}

type equation struct {
	v     *core.Var
	value core.Term
}

// prepare turns unbounded existentials into variables, so that an example names
// their values and can be replayed, and eliminates variables that an equation fixes.
func prepare(vars []*core.Var, formula core.Term) problem {
	p := problem{vars: slices.Clone(vars), formula: formula}.opened(false).split()
	// Each equation of a chain may double the formula.
	largest := core.Size(p.formula, largestFormula) + core.MaxInlined
	for progress := true; progress; {
		progress = false
		parts := core.Conjuncts(p.formula)
		for i, part := range parts {
			if eq, ok := solve(part, p.vars); ok {
				rest := core.And(slices.Delete(parts, i, i+1)...)
				solved := core.Replace(rest, []*core.Var{eq.v}, []core.Term{eq.value})
				if core.Size(solved, largest) == largest {
					return p
				}
				p.formula = solved
				p.vars = slices.DeleteFunc(p.vars, func(v *core.Var) bool { return v == eq.v })
				p.solved, progress = append(p.solved, eq), true
				break
			}
		}
	}
	return p
}

// solve reads t as v = value, for the last of vars that it fixes.
func solve(t core.Term, vars []*core.Var) (equation, bool) {
	sides, ok := core.Operands(t, core.OpEq)
	for i := len(vars) - 1; ok && i >= 0; i-- {
		for k, side := range sides {
			value := sides[1-k]
			if f, ok := side.(*core.Field); ok && len(f.Of.Type().Fields(0)) == 1 {
				side, value = f.Of, &core.Construct{T: f.Of.Type(), Args: []core.Term{value}}
			}
			v := vars[i]
			if side != core.Term(v) || v.T.Kind == core.KindFunc {
				continue
			}
			if !core.Mentions(value, v) && core.Size(value, largestValue) < largestValue {
				return equation{v, value}, true
			}
		}
	}
	return equation{}, false
}

const (
	largestValue   = 2000
	largestFormula = 1_000_000
)

// opened returns p with its outer existentials as variables: with all, also
// those like ∃ i < n, which the evaluator and a bounded encoding spell out.
func (p problem) opened(all bool) problem {
	o := opener{all: all, vars: slices.Clone(p.vars), quantified: quantified{}}
	if formula := o.open(p.formula, true, true); len(o.vars) > len(p.vars) {
		p.formula, p.vars = formula, o.vars
	}
	return p
}

type opener struct {
	all  bool
	vars []*core.Var
	work int
	quantified
}

const maxOpening = 5000

// open rewrites a part of the formula that is wanted true or false. It is
// certain if the whole cannot hold without that.
func (o *opener) open(t core.Term, want, certain bool) core.Term {
	o.work++
	if o.work > maxOpening || !o.has(t) {
		return t
	}
	switch t := t.(type) {
	case *core.Quant:
		mayBeEmpty := t.Var.T.HasParam()
		if t.Exists == want && (o.all || !limited(t)) && (certain || !mayBeEmpty) {
			v := &core.Var{Name: t.Var.Name, T: t.Var.T}
			o.vars = append(o.vars, v)
			return o.open(core.Replace(t.Body, []*core.Var{t.Var}, []core.Term{v}), want, certain)
		}
	case *core.Prim:
		return o.connective(t, want, certain)
	case *core.If:
		return &core.If{Cond: t.Cond, Then: o.open(t.Then, want, false), Else: o.open(t.Else, want, false)}
	case *core.Let:
		return &core.Let{Var: t.Var, Value: t.Value, Body: o.open(t.Body, want, certain)}
	case *core.Match:
		opened := &core.Match{On: t.On}
		for _, c := range t.Cases {
			opened.Cases = append(opened.Cases, core.Case{Vars: c.Vars, Body: o.open(c.Body, want, false)})
		}
		return opened
	case *core.Call:
		if t.Def.Inlinable() && len(t.Def.Generic().Facts) == 0 {
			before := len(o.vars)
			inlined := t.Inlined()
			if !core.Modest(inlined) {
				return t
			}
			if opened := o.open(inlined, want, certain); len(o.vars) > before {
				return opened
			}
		}
	case *core.Var, *core.Lit, *core.Construct, *core.Field, *core.Lambda, *core.Apply:
	}
	return t
}

func (o *opener) connective(t *core.Prim, want, certain bool) core.Term {
	if t.Op == core.OpNot {
		return core.Not(o.open(t.Args[0], !want, certain))
	}
	if t.Op == core.OpAnd || t.Op == core.OpOr || t.Op == core.OpImplies {
		certain = certain && want == (t.Op == core.OpAnd)
		left := o.open(t.Args[0], want != (t.Op == core.OpImplies), certain)
		return core.NewPrim(t.Op, left, o.open(t.Args[1], want, certain))
	}
	if t.Op != core.OpEq || t.Args[0].Type().Kind != core.KindBool {
		return t
	}
	a, b := t.Args[0], t.Args[1]
	if core.IsBool(b, true) || core.IsBool(b, false) {
		return core.Eq(o.open(a, want == core.IsBool(b, true), certain), b)
	}
	if _, fixes := a.(*core.Var); fixes && want && !o.all {
		return t
	}
	before := len(o.vars)
	if opened := o.open(core.And(core.Implies(a, b), core.Implies(b, a)), want, false); len(o.vars) > before {
		return opened
	}
	return t
}

// HasQuantifier reports whether t holds a quantifier, itself or in a definition without recursion.
func HasQuantifier(t core.Term) bool { return quantified{}.has(t) }

// quantified holds what HasQuantifier says of each term that has been looked at.
type quantified map[core.Term]bool

func (q quantified) has(t core.Term) bool {
	found, known := q[t]
	if known {
		return found
	}
	_, found = t.(*core.Quant)
	if call, ok := t.(*core.Call); ok && !call.Def.Recursive() && call.Def.Body() != nil {
		found = q.has(call.Def.Body())
	}
	core.Children(t, func(child core.Term, _ []*core.Var) { found = found || q.has(child) })
	q[t] = found
	return found
}

// limited reports whether q ranges over a finite type, the members of a list, or the Nats below a bound.
func limited(q *core.Quant) bool {
	parts, guarded := core.Operands(q.Body, q.Joint())
	return q.Var.T.Finite() || guarded && slices.ContainsFunc(core.Conjuncts(parts[0]), func(t core.Term) bool {
		p, ok := t.(*core.Prim)
		return ok && (p.Op == core.OpMem || q.Var.T.Kind == core.KindNat && (p.Op == core.OpLt || p.Op == core.OpLe)) &&
			p.Args[0] == core.Term(q.Var) && (p.Op == core.OpMem || isLength(p.Args[1]))
	})
}

// isLength reports whether t is small wherever the lists in it are.
func isLength(t core.Term) bool {
	if p, ok := t.(*core.Prim); ok {
		return p.Op == core.OpLength || p.Op == core.OpSub && isLength(p.Args[0]) ||
			p.Op == core.OpAdd && isLength(p.Args[0]) && isLength(p.Args[1])
	}
	lit, ok := t.(*core.Lit)
	return ok && lit.Value.(core.Int).BitLen() < 8
}
