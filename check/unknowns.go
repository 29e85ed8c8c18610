package check

import (
	"cmp"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A constant with no body could be any function that meets what is assumed of it. To look for one, the
// statements about it are made into a spec, which has it for a function. A call that cannot be lifted to that
// function stays opaque. That is safe both ways: a proof and a replayed example hold whatever an opaque call gives.

// unknowns are such constants, each with the function that stands for it.
type unknowns struct {
	defs      []*core.Def
	functions []*core.Function
}

func unknownsOf(declarations []*core.Declaration) (all unknowns) {
	constants := lo.FlatMap(declarations, func(d *core.Declaration, _ int) []core.Unknown { return d.Unknowns })
	for _, same := range lo.PartitionBy(constants, func(u core.Unknown) string { return u.Name }) {
		defs := lo.Uniq(lo.FlatMap(same, func(u core.Unknown, _ int) []*core.Def { return u.Defs }))
		// One that is polymorphic is a function at each type, which no one function stands for.
		if len(defs) == 1 {
			all.add(same[0], defs[0])
		}
	}
	return all
}

// instancesIn returns a function for each type at which a formula of d has one of its constants.
func instancesIn(d *core.Declaration, formula core.Term) (all unknowns) {
	for _, constant := range d.Unknowns {
		for _, def := range lo.Intersect(constant.Defs, core.Definitions([]core.Term{formula})) {
			all.add(constant, def)
		}
	}
	return all
}

func (u *unknowns) add(constant core.Unknown, def *core.Def) {
	if def.Free && !core.FuncOf(core.TypesOf(def.Params), def.Result).HasParam() {
		f := core.NewFunction(constant.Name, constant.Pos, core.Fresh(def.Params), def.Result)
		u.defs, u.functions = append(u.defs, def), append(u.functions, f)
	}
}

func (u unknowns) reachedBy(t core.Term) bool {
	return len(u.defs) > 0 &&
		core.ContainsDeep(t, core.UserCode, func(call *core.Call) bool { return slices.Contains(u.defs, call.Def) })
}

// lift returns t with the functions in place of the constants.
func (u unknowns) lift(t core.Term) core.Term {
	return core.MapUp(t, func(t core.Term) core.Term {
		call, ok := t.(*core.Call)
		if !ok {
			return t
		}
		if i := slices.Index(u.defs, call.Def); i >= 0 {
			return core.App(u.functions[i].Var, call.Args...)
		}
		if call.Def.Body() == nil || !u.reachedBy(call.Def.Body()) {
			return t
		}
		if inlined, ok := core.Inline(call); ok {
			return u.lift(inlined)
		}
		return t
	})
}

func (u unknowns) liftEach(clauses []core.Clause) []core.Clause {
	return lo.Map(clauses, func(c core.Clause, _ int) core.Clause {
		c.Term = u.lift(c.Term)
		return c
	})
}

// spec returns the spec that some declarations, and the types of the constants, give their functions.
func (u unknowns) spec(pos core.Pos, laws []*core.Declaration, library core.Library) *core.Spec {
	spec := &core.Spec{Pos: pos, Functions: u.functions, Library: library}
	for _, def := range u.defs {
		for _, fact := range def.Facts {
			law := core.Clause{Name: "the type of " + def.Name, Pos: def.Pos, Typing: true}
			law.Term = core.Forall(fact.Params, u.lift(fact.Body()))
			spec.Laws = append(spec.Laws, law)
		}
	}
	for _, d := range laws {
		if d.Conclusion == nil || core.Contains(d.Formula(), overAnyType) {
			reason := cmp.Or(d.Unread, "it speaks of every type")
			spec.Dropped = append(spec.Dropped, core.Omission{Name: d.Name, Pos: d.Pos, Reason: reason})
			continue
		}
		spec.Laws = append(spec.Laws, core.Clause{Name: d.Name, Pos: d.Pos, Text: d.Text, Term: u.lift(d.Formula())})
	}
	return spec
}

func overAnyType(q *core.Quant) bool { return q.Var.T.HasParam() }

// Related returns those of others that share an unknown with d, or with one that does, in their order.
func Related(d *core.Declaration, others []*core.Declaration) []*core.Declaration {
	type identity struct {
		name string
		pos  core.Pos
	}
	shared, taken := map[identity]bool{}, map[*core.Declaration]bool{}
	for work := []*core.Declaration{d}; len(work) > 0 && len(d.Unknowns) > 0; work = work[1:] {
		for _, u := range work[0].Unknowns {
			shared[identity{u.Name, u.Pos}] = true
		}
		for _, other := range others {
			shares := func(u core.Unknown) bool { return shared[identity{u.Name, u.Pos}] }
			if other != d && !taken[other] && slices.ContainsFunc(other.Unknowns, shares) {
				taken[other], work = true, append(work, other)
			}
		}
	}
	return lo.Filter(others, func(other *core.Declaration, _ int) bool { return taken[other] })
}
