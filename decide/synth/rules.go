package synth

import (
	"maps"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// rules returns the clauses as statements about f, less the preconditions.
func rules(spec *core.Spec, f *core.Function) []core.Statement {
	var all []core.Statement
	for _, c := range f.Ensures {
		call := core.App(f.Var, core.Terms(f.Params)...)
		body := core.Replace(c.Term, []*core.Var{f.Result}, []core.Term{call})
		all = append(all, core.Statement{Vars: f.Params, Body: body})
	}
	for _, c := range spec.Laws {
		all = append(all, core.Statements(c.Term)...)
	}
	return all
}

// Follow returns a body for f that does as the equations among the rules say,
// and is otherwise where they are silent. It may call f.
func Follow(f *core.Function, rules []core.Statement, otherwise core.Term) core.Term {
	body := otherwise
	for _, rule := range slices.Backward(rules) {
		for _, point := range points(f, rule.Body) {
			m := matcher{rule: rule, f: f, point: point, otherwise: body}
			var patterns []core.Term
			if app, ok := point.(*core.Apply); ok {
				patterns = app.Args
			}
			if made := m.match(patterns, core.Terms(f.Params), map[*core.Var]core.Term{}); made != nil {
				body = made
				break
			}
		}
		if core.Size(body, largestBody) == largestBody {
			return otherwise
		}
	}
	return body
}

const largestBody = 3000

// points returns the applications of f in t, those with the largest arguments first.
func points(f *core.Function, t core.Term) []core.Term {
	var found []core.Term
	core.Walk(t, func(t core.Term) bool {
		if app, ok := t.(*core.Apply); ok && app.Fn == core.Term(f.Var) || t == core.Term(f.Var) && len(f.Params) == 0 {
			found = append(found, t)
		}
		return true
	})
	size := func(t core.Term) int { return core.Size(t, 2+2*len(f.Params)) }
	slices.SortStableFunc(found, func(a, b core.Term) int { return size(b) - size(a) })
	return found
}

// A matcher turns one rule into a branch of a body.
type matcher struct {
	rule      core.Statement
	f         *core.Function
	point     core.Term // the application whose value the rule is to give
	otherwise core.Term
}

const longestStep = 4

// match takes subjects apart as patterns say, and then gives the rule's value. It returns nil if it cannot.
func (m matcher) match(patterns, subjects []core.Term, bound map[*core.Var]core.Term) core.Term {
	if len(patterns) == 0 {
		return m.value(bound)
	}
	pattern, subject := patterns[0], subjects[0]
	if v, ok := pattern.(*core.Var); ok && bound[v] == nil && slices.Contains(m.rule.Vars, v) {
		bound = maps.Clone(bound)
		bound[v] = subject
		return m.match(patterns[1:], subjects[1:], bound)
	}
	if v, factor, rest, ok := multiple(pattern); ok && bound[v] == nil && slices.Contains(m.rule.Vars, v) {
		bound = maps.Clone(bound)
		bound[v] = core.NewPrim(core.OpDiv, subject, factor)
		if made := m.match(patterns[1:], subjects[1:], bound); made != nil {
			return branch(core.Eq(core.NewPrim(core.OpMod, subject, factor), rest), made, m.otherwise)
		}
		return nil
	}
	ctor, parts := -1, []core.Term(nil)
	if c, ok := pattern.(*core.Construct); ok {
		ctor, parts = c.Ctor, c.Args
	} else if sum, ok := core.Operands(pattern, core.OpAdd); ok && pattern.Type().Kind == core.KindNat {
		for k := int64(1); k <= longestStep; k++ {
			if core.Same(sum[1], core.Number(k, core.NatType)) {
				ctor, parts = 1, []core.Term{core.NewPrim(core.OpAdd, sum[0], core.Number(k-1, core.NatType))}
				if k == 1 {
					parts = sum[:1]
				}
			}
		}
	}
	if ctor < 0 {
		rest := m.match(patterns[1:], subjects[1:], bound)
		if rest == nil || m.unbound(pattern, bound) || core.Mentions(pattern, m.f.Var) {
			return nil
		}
		return branch(core.Eq(subject, core.Subst(pattern, bound)), rest, m.otherwise)
	}
	split := &core.Match{On: subject}
	for c, declared := range subject.Type().Ctors() {
		each := core.Case{Vars: core.VarsOf("_", subject.Type().Fields(c)), Body: m.otherwise}
		if c == ctor {
			for i, v := range each.Vars {
				v.Name = declared.Fields[i].Name
				if isVar(parts[i]) {
					v.Name = parts[i].(*core.Var).Name
				}
			}
			inner := slices.Concat(core.Terms(each.Vars), subjects[1:])
			each.Body = m.match(slices.Concat(parts, patterns[1:]), inner, bound)
			if each.Body == nil {
				return nil
			}
		}
		split.Cases = append(split.Cases, each)
	}
	return split
}

// multiple matches factor * v + rest, for numerals with rest below factor.
func multiple(t core.Term) (v *core.Var, factor, rest core.Term, ok bool) {
	rest = core.Number(0, t.Type())
	if sum, ok := core.Operands(t, core.OpAdd); ok {
		t, rest = sum[0], sum[1]
	}
	product, _ := core.Operands(t, core.OpMul)
	for i, side := range product {
		k, isFactor := known(product[1-i])
		r, isRest := known(rest)
		if v, ok := side.(*core.Var); ok && isFactor && isRest && r.Sign() >= 0 && r.Cmp(k) < 0 {
			return v, product[1-i], rest, true
		}
	}
	return nil, nil, nil, false
}

func isVar(t core.Term) bool {
	_, ok := t.(*core.Var)
	return ok
}

func (m matcher) unbound(t core.Term, bound map[*core.Var]core.Term) bool {
	return slices.ContainsFunc(core.FreeVars(t), func(v *core.Var) bool {
		return bound[v] == nil && slices.Contains(m.rule.Vars, v)
	})
}

func (m matcher) value(bound map[*core.Var]core.Term) core.Term {
	name := func(t core.Term) core.Term {
		if core.Same(t, m.point) {
			return m.f.Result
		}
		return nil
	}
	wanted := core.MapDown(core.Implies(core.And(m.rule.Guards...), m.rule.Body), name)
	if m.unbound(wanted, bound) {
		return nil
	}
	if chosen := choose(m.f.Result, core.Subst(wanted, bound), m.otherwise); chosen != m.otherwise {
		return chosen
	}
	return nil
}

// choose returns a value for result that makes wanted true where wanted spells one out, and else otherwise itself.
func choose(result *core.Var, wanted, otherwise core.Term) core.Term {
	free := func(t core.Term) bool { return !core.Mentions(t, result) }
	if parts, ok := core.Operands(wanted, core.OpAnd); ok {
		return choose(result, parts[0], choose(result, parts[1], otherwise))
	}
	if parts, ok := core.Operands(wanted, core.OpImplies); ok && free(parts[0]) {
		return branch(parts[0], choose(result, parts[1], otherwise), otherwise)
	}
	if parts, ok := core.Operands(wanted, core.OpOr); ok {
		conditions := slices.DeleteFunc(core.Conjuncts(parts[0]), func(t core.Term) bool { return !free(t) })
		return branch(core.And(conditions...), choose(result, parts[0], otherwise), choose(result, parts[1], otherwise))
	}
	if fork, ok := wanted.(*core.If); ok && free(fork.Cond) {
		return branch(fork.Cond, choose(result, fork.Then, otherwise), choose(result, fork.Else, otherwise))
	}
	if split, ok := wanted.(*core.Match); ok && free(split.On) {
		cases := slices.Clone(split.Cases)
		for i, c := range cases {
			cases[i].Body = choose(result, c.Body, otherwise)
		}
		return &core.Match{On: split.On, Cases: cases}
	}
	if inlined, ok := core.Inline(wanted); ok {
		return choose(result, inlined, otherwise)
	}
	if let, ok := wanted.(*core.Let); ok && free(let.Value) {
		if chosen := choose(result, let.Body, otherwise); chosen != otherwise {
			return &core.Let{Var: let.Var, Value: let.Value, Body: chosen}
		}
	}
	sides := []core.Term{wanted, core.True}
	if parts, ok := core.Operands(wanted, core.OpEq); ok {
		sides = parts
	} else if parts, ok := core.Operands(wanted, core.OpNot); ok {
		sides = []core.Term{parts[0], core.False}
	}
	for i, side := range sides {
		if made := assign(result, side, sides[1-i], otherwise); made != nil && free(sides[1-i]) {
			return made
		}
	}
	return otherwise
}

// assign returns whole with the part that place reads of result set to value, or nil.
func assign(result *core.Var, place, value, whole core.Term) core.Term {
	if place == core.Term(result) {
		return value
	}
	if sides, ok := core.Operands(place, core.OpEq); ok && core.IsBool(sides[1], true) {
		return assign(result, sides[0], value, whole)
	}
	if args, ok := core.Operands(place, core.OpToInt); ok {
		return assign(result, args[0], core.NewPrim(core.OpToNat, value), whole)
	}
	field, ok := place.(*core.Field)
	if !ok {
		return nil
	}
	record := &core.Construct{T: field.Of.Type()}
	if !core.Modest(whole) {
		return nil
	}
	old := core.Replace(field.Of, []*core.Var{result}, []core.Term{whole})
	for i := range record.T.Fields(0) {
		record.Args = append(record.Args, project(old, i))
	}
	record.Args[field.Index] = value
	return assign(result, field.Of, record, whole)
}

func project(t core.Term, i int) core.Term {
	if c, ok := core.Opened(t).(*core.Construct); ok {
		return c.Args[i]
	}
	return &core.Field{Of: t, Index: i}
}

func branch(cond, then, otherwise core.Term) core.Term {
	if core.IsBool(cond, true) && then != otherwise {
		return then
	}
	if then == otherwise || core.Modest(then) && core.Same(then, otherwise) {
		return otherwise
	}
	return &core.If{Cond: cond, Then: then, Else: otherwise}
}
