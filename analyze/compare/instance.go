package compare

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A claim is a theorem, in types and definitions that it shares with the one that it is compared with.
type claim struct {
	vars []*core.Var
	// Each list is a conjunction. The typing is what the variables' types say, and is among the hypotheses.
	typing, hypotheses, conclusion []core.Term
}

func claimOf(t core.Theorem, p *porter) claim {
	conjuncts := func(clauses []core.Clause) []core.Term { return core.Conjuncts(p.term(core.All(clauses))) }
	return claim{
		vars:       each(t.Vars, p.variable),
		typing:     conjuncts(lo.Filter(t.Hypotheses, func(c core.Clause, _ int) bool { return c.Typing })),
		hypotheses: conjuncts(t.Hypotheses),
		conclusion: core.Conjuncts(p.term(t.Conclusion)),
	}
}

// An instance is a claim put over the variables of another, its goal.
type instance struct {
	hypotheses, conclusion []core.Term
	free                   []*core.Var // those of its own that are left
	// exact says that the variables correspond, so that a value can tell the two apart.
	exact bool
	score int // how much of it is as in the goal
}

// A substitution gives some variables of a claim terms over those of another.
type substitution = map[*core.Var]core.Term

// The most renamings that are scored, and the most instances that are then tried.
const (
	maxRenamings = 120
	maxInstances = 6
)

// lineups returns the ways to put c over the variables of goal, the likeliest first.
func (c claim) lineups(goal claim) []instance {
	all := lo.FilterMap(slices.Concat(c.renamings(goal), c.matches(goal, c.conclusion, goal.conclusion)),
		func(s substitution, _ int) (instance, bool) { return c.at(goal, s) })
	all = append(all, c.specialCases(goal)...)
	slices.SortStableFunc(all, func(a, b instance) int { return b.score - a.score })
	var distinct []instance
	for _, i := range all {
		if !slices.ContainsFunc(distinct, i.same) && len(distinct) < maxInstances {
			distinct = append(distinct, i)
		}
	}
	return distinct
}

func (i instance) same(other instance) bool { return core.Same(i.formula(), other.formula()) }

func (i instance) formula() core.Term {
	return core.Implies(core.And(i.hypotheses...), core.And(i.conclusion...))
}

// instancesAt returns the instances of c whose conclusion speaks of a term of goal's.
func (c claim) instancesAt(goal claim) (all []instance) {
	own := slices.Concat(c.conclusion, atomsIn(c.vars, c.conclusion...))
	wanted := slices.Concat(goal.conclusion, atomsIn(goal.vars, goal.conclusion...))
	for _, s := range c.matches(goal, own, wanted) {
		if i, ok := c.at(goal, s); ok && len(i.free) == 0 && !slices.ContainsFunc(all, i.same) {
			all = append(all, i)
		}
	}
	return all
}

// at returns c under a substitution. A variable that is left, and that only hypotheses have, is one that must exist.
func (c claim) at(goal claim, s substitution) (i instance, ok bool) {
	put := func(t core.Term) core.Term { return core.Subst(t, s) }
	left := lo.Reject(c.vars, func(v *core.Var, _ int) bool { return s[v] != nil })
	if slices.ContainsFunc(left, goal.mayBeEmpty) {
		return i, false
	}
	i.conclusion = each(c.conclusion, put)
	var hidden []*core.Var
	i.free, hidden = lo.FilterReject(left, func(v *core.Var, _ int) bool { return mention(i.conclusion, v) })
	i.hypotheses = existentially(hidden, each(c.hypotheses, put))

	images := lo.Values(s)
	isVar := func(t core.Term) bool { _, ok := t.(*core.Var); return ok }
	covered := func(v *core.Var) bool { return slices.Contains(images, core.Term(v)) || !mention(goal.conclusion, v) }
	renames := lo.EveryBy(images, isVar) && len(lo.Uniq(images)) == len(images)
	i.exact = renames && len(i.free) == 0 && lo.EveryBy(goal.vars, covered)
	i.score = i.likeness(goal) + lo.CountBy(c.vars, func(v *core.Var) bool {
		image, ok := s[v].(*core.Var)
		return ok && image.Name == v.Name
	})
	return i, true
}

// likeness weighs a shared part of the conclusion over shared hypotheses, and those over shared names.
func (i instance) likeness(goal claim) int {
	shared := func(own, other []core.Term) int { return len(own) - len(without(own, other)) }
	return 10_000*shared(i.conclusion, goal.conclusion) + 100*shared(i.hypotheses, goal.hypotheses)
}

// mayBeEmpty reports whether v's type may have no value, at the types of which c speaks.
func (c claim) mayBeEmpty(v *core.Var) bool {
	ours := func(param *core.Type) bool {
		return param.Kind == core.KindParam &&
			slices.ContainsFunc(c.vars, func(own *core.Var) bool { return own.T.Involves(param.Equal) })
	}
	return v.T.Involves(ours) && !slices.ContainsFunc(core.TypesOf(c.vars), v.T.Equal)
}

// existentially joins the conditions that mention vars into one, which says that there are such.
func existentially(vars []*core.Var, conditions []core.Term) []core.Term {
	bound, rest := lo.FilterReject(conditions, func(t core.Term, _ int) bool { return core.Mentions(t, vars...) })
	if len(bound) == 0 {
		return rest
	}
	vars = lo.Filter(vars, func(v *core.Var, _ int) bool { return mention(bound, v) })
	return append(rest, core.Exists(vars, core.And(bound...)))
}

// renamings pairs as many variables of c as can be with goal's of the same type, namesakes first.
func (c claim) renamings(goal claim) (all []substitution) {
	var extend func(s substitution, rest, unused []*core.Var)
	extend = func(s substitution, rest, unused []*core.Var) {
		if len(rest) == 0 {
			all = append(all, s)
			return
		}
		v := rest[0]
		fits := func(u *core.Var) bool { return u.T.Equal(v.T) }
		options := lo.Filter(unused, func(u *core.Var, _ int) bool { return fits(u) })
		if lo.CountBy(rest, fits) > len(options) {
			options = append(options, nil)
		}
		slices.SortStableFunc(options, func(a, b *core.Var) int { return c.rank(v, a) - c.rank(v, b) })
		for _, u := range options {
			if len(all) >= maxRenamings {
				return
			} else if u == nil {
				extend(s, rest[1:], unused)
			} else {
				extend(lo.Assign(s, substitution{v: u}), rest[1:], lo.Without(unused, u))
			}
		}
	}
	extend(substitution{}, c.vars, goal.vars)
	return all
}

// rank orders the partners for v: its namesake, one that is nobody's namesake, none at all, and then the others.
func (c claim) rank(v, partner *core.Var) int {
	switch {
	case partner == nil:
		return 2
	case partner.Name == v.Name:
		return 0
	case slices.ContainsFunc(c.vars, func(own *core.Var) bool { return own.Name == partner.Name }):
		return 3
	}
	return 1
}

// matches returns the substitutions that turn one of c's patterns into one of goal's terms.
// Each is extended to as many hypotheses as it can be, and then to namesakes.
func (c claim) matches(goal claim, patterns, terms []core.Term) (all []substitution) {
	for _, pattern := range patterns {
		for _, t := range terms {
			s, ok := c.match(goal, substitution{}, pattern, t)
			if !ok {
				continue
			}
			for _, h := range c.hypotheses {
				for _, given := range goal.hypotheses {
					s, _ = c.match(goal, s, h, given)
				}
			}
			for _, v := range c.vars {
				isNamesake := func(u *core.Var) bool { return u.Name == v.Name && u.T.Equal(v.T) }
				namesake, found := lo.Find(goal.vars, isNamesake)
				if found && s[v] == nil {
					s[v] = namesake
				}
			}
			all = append(all, s)
		}
	}
	return all
}

// match extends s so that it turns pattern into t. If it cannot, it returns s as it is.
func (c claim) match(goal claim, s substitution, pattern, t core.Term) (substitution, bool) {
	wider := lo.Assign(s)
	var guess func(pattern, t core.Term)
	guess = func(pattern, t core.Term) {
		v, isVar := pattern.(*core.Var)
		if isVar && slices.Contains(c.vars, v) && wider[v] == nil && v.T.Equal(t.Type()) && core.Over(t, goal.vars...) {
			wider[v] = t
		}
		if own, other := childrenOf(pattern), childrenOf(t); len(own) == len(other) {
			for i := range own {
				guess(own[i], other[i])
			}
		}
	}
	guess(pattern, t)
	if !core.Same(core.Subst(pattern, wider), t) {
		return s, false
	}
	return wider, true
}

func childrenOf(t core.Term) (all []core.Term) {
	core.Children(t, func(child core.Term, _ []*core.Var) { all = append(all, child) })
	return all
}

// specialCases reads c, if it is goal at particular terms, as goal with equations among its hypotheses.
func (c claim) specialCases(goal claim) (all []instance) {
	whole := func(c claim) []core.Term { return []core.Term{core.And(c.conclusion...)} }
	for _, s := range goal.matches(c, whole(goal), whole(c)) {
		back, conditions := substitution{}, slices.Clone(c.hypotheses)
		for _, v := range goal.vars {
			if own, isVar := s[v].(*core.Var); isVar && back[own] == nil {
				back[own] = v
			} else if s[v] != nil {
				conditions = append(conditions, core.Eq(v, s[v]))
			}
		}
		hidden := lo.Reject(c.vars, func(v *core.Var, _ int) bool { return back[v] != nil })
		if len(conditions) == len(c.hypotheses) || slices.ContainsFunc(hidden, goal.mayBeEmpty) {
			continue
		}
		conditions = each(conditions, func(t core.Term) core.Term { return core.Subst(t, back) })
		i := instance{hypotheses: existentially(hidden, conditions), conclusion: goal.conclusion}
		// d ≤ w + 1 is d ≤ w at another w, but is no special case of it under a hypothesis on w.
		put := func(t core.Term) core.Term { return core.Subst(t, s) }
		i.exact = len(c.vars) < len(goal.vars) || len(without(each(goal.hypotheses, put), c.hypotheses)) == 0
		i.score = i.likeness(goal)
		all = append(all, i)
	}
	return all
}

func mention(terms []core.Term, v *core.Var) bool {
	return slices.ContainsFunc(terms, func(t core.Term) bool { return core.Mentions(t, v) })
}

func has(terms []core.Term, t core.Term) bool {
	return slices.ContainsFunc(terms, func(u core.Term) bool { return core.Same(t, u) })
}

// without returns the terms that others lacks.
func without(terms, others []core.Term) []core.Term {
	return lo.Reject(terms, func(t core.Term, _ int) bool { return core.IsBool(t, true) || has(others, t) })
}
