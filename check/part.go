package check

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/site"
)

// A part is one statement of a clause. The spec holds exactly when all its parts do.
type part struct {
	core.Statement
	clause  core.Clause
	ensures bool
	names   []*core.Var // the spec's functions that it mentions
	weight  int         // roughly, how hard it is to prove from
}

// split returns the parts of the spec, the easiest first.
func (p *pass) split() (parts []*part) {
	for i, c := range p.Closed() {
		for _, s := range core.Statements(c.Term) {
			term := s.Term()
			each := &part{Statement: s, clause: c, ensures: i < len(p.Ensures()), names: p.mentioned(term)}
			each.weight = core.Size(term, core.MaxInlined) + 20*len(each.names)
			if hard(core.Implies(core.And(s.Guards...), s.Body)) {
				each.weight += 100
			}
			parts = append(parts, each)
		}
	}
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(a.weight, b.weight) })
	return parts
}

// manyParts is the size from which a spec is no longer worked on whole.
const manyParts = 24

// large reports whether a proof that a function meets the whole spec is past hope, or too dear to try often.
func (p *pass) large() bool {
	return len(p.parts()) > manyParts || p.Interface && len(p.parts()) > manyParts/3
}

// hard reports whether t holds a quantifier or recursion, at any depth.
func hard(t core.Term) bool {
	return core.ContainsDeep(t, core.AnyCode, func(t core.Term) bool {
		call, isCall := t.(*core.Call)
		_, isQuantifier := t.(*core.Quant)
		return isQuantifier || isCall && call.Def.Recursive()
	})
}

func termOf(parts []*part) core.Term {
	return core.And(lo.Map(parts, func(s *part, _ int) core.Term { return s.Term() })...)
}

// clausesOf returns the names of the clauses that parts come from, but for those of types.
func clausesOf(parts []*part) []string {
	return lo.Uniq(lo.FilterMap(parts, func(s *part, _ int) (string, bool) { return s.clause.Name, !s.clause.Typing }))
}

// atOneInput returns s as a condition on f's parameters and result, if it looks at f in one point at a time.
func (s *part) atOneInput(f *core.Function, library core.Library) (core.Term, bool) {
	if len(f.Params) == 0 && f.Result.T.Kind == core.KindFunc {
		return nil, false // what it is applied to is no input
	}
	condition, ok := core.Pointwise(f, s.Term())
	if !ok {
		return nil, false
	}
	return core.And(lo.Map(core.Statements(condition), func(s core.Statement, _ int) core.Term {
		solved := site.System{Vars: s.Vars, Conditions: s.Guards, Terms: []core.Term{s.Body}}.Solved(library)
		return core.Statement{Vars: solved.Vars, Guards: solved.Conditions, Body: solved.Terms[0]}.Term()
	})...), true
}

// at returns s with each variable that is a function fixed to the one among params that has its type.
// That says less than s, and a solver can use it, which it cannot a quantifier over functions.
func (s *part) at(params []*core.Var) core.Term {
	fixed, with := s.Statement, map[*core.Var]core.Term{}
	fixed.Vars = lo.Reject(s.Vars, func(v *core.Var, _ int) bool {
		param, found := lo.Find(params, func(param *core.Var) bool { return param.T.Equal(v.T) })
		if found && v.T.Kind == core.KindFunc {
			with[v] = param
		}
		return with[v] != nil
	})
	return core.Subst(fixed.Term(), with)
}

// Steps of the evaluator, for the known parts of one formula and for one of them.
const foldFuel, foldRun = 1_000_000, 200_000

// folded returns t with its known parts computed.
func (p *pass) folded(t core.Term) core.Term {
	return site.Fold(t, &eval.Machine{Fuel: foldFuel, PerRun: foldRun, Done: p.ctx.Done()})
}

// betaReduced returns t with each lambda that is applied written out.
func betaReduced(t core.Term) core.Term {
	return core.MapUp(t, func(t core.Term) core.Term {
		if app, ok := t.(*core.Apply); ok {
			return core.App(app.Fn, app.Args...)
		}
		return t
	})
}
