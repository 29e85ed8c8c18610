package core

import (
	"maps"
	"slices"

	"github.com/samber/lo"
)

// Children calls visit on each direct subterm of t, left to right, with the
// variables that t binds in it.
func Children(t Term, visit func(child Term, bound []*Var)) {
	each := func(ts ...Term) {
		for _, t := range ts {
			visit(t, nil)
		}
	}
	switch t := t.(type) {
	case *Var, *Lit:
	case *Prim:
		each(t.Args...)
	case *Construct:
		each(t.Args...)
	case *Field:
		each(t.Of)
	case *Match:
		each(t.On)
		for _, c := range t.Cases {
			visit(c.Body, c.Vars)
		}
	case *If:
		each(t.Cond, t.Then, t.Else)
	case *Let:
		each(t.Value)
		visit(t.Body, []*Var{t.Var})
	case *Lambda:
		visit(t.Body, t.Params)
	case *Apply:
		each(t.Fn)
		each(t.Args...)
	case *Call:
		each(t.Args...)
	case *Quant:
		visit(t.Body, []*Var{t.Var})
	}
}

// The walkers below see a term as a tree, and give up with TooLarge on one that has more subterms than this.
const (
	maxVisited = 10_000_000
	maxCopied  = 1_000_000
)

// Walk calls visit on t and, where that returns true, on its subterms. It does
// not enter definitions.
func Walk(t Term, visit func(Term) bool) { walk(t, visit, &Meter{Left: maxVisited}) }

func walk(t Term, visit func(Term) bool, meter *Meter) {
	meter.Spend(1)
	if visit(t) {
		Children(t, func(child Term, _ []*Var) { walk(child, visit, meter) })
	}
}

// Size counts the subterms of t, but no further than limit: a term that shares
// its parts can have too many to count.
func Size(t Term, limit int) int {
	n := 0
	Walk(t, func(Term) bool { n++; return n < limit })
	return min(n, limit)
}

// WalkDeep calls visit on every subterm of t and of the definitions that it
// reaches, entering once each one for which enter returns true.
func WalkDeep(t Term, enter func(*Def) bool, visit func(Term)) {
	seen := map[*Def]bool{}
	var step func(Term) bool
	step = func(t Term) bool {
		visit(t)
		if call, ok := t.(*Call); ok && !seen[call.Def] {
			seen[call.Def] = true
			if enter(call.Def) && call.Def.Body() != nil {
				Walk(call.Def.Body(), step)
			}
		}
		return true
	}
	Walk(t, step)
}

// AnyCode has WalkDeep enter every definition.
func AnyCode(*Def) bool { return true }

// UserCode has WalkDeep enter all definitions but the library's.
func UserCode(d *Def) bool { return !d.Library }

// Contains reports whether t has a subterm of the form T that passes the test, if there is one.
// It does not enter definitions.
func Contains[T Term](t Term, test func(T) bool) (found bool) {
	Walk(t, func(t Term) bool {
		found = found || like(t, test)
		return !found
	})
	return found
}

// ContainsDeep is Contains that also looks where WalkDeep does.
func ContainsDeep[T Term](t Term, enter func(*Def) bool, test func(T) bool) (found bool) {
	WalkDeep(t, func(d *Def) bool { return !found && enter(d) }, func(t Term) { found = found || like(t, test) })
	return found
}

// Definitions returns those that terms call, at any depth, each after those that it uses.
func Definitions(terms []Term) (defs []*Def) {
	seen := map[*Def]bool{}
	var visit func(Term) bool
	visit = func(t Term) bool {
		if call, ok := t.(*Call); ok && !seen[call.Def] {
			seen[call.Def] = true
			if call.Def.Body() != nil {
				Walk(call.Def.Body(), visit)
			}
			defs = append(defs, call.Def)
		}
		return true
	}
	for _, t := range terms {
		Walk(t, visit)
	}
	return defs
}

// Map returns t with each direct subterm replaced by f of it. Binders stay.
func Map(t Term, f func(Term) Term) Term {
	return rebuild(t, func(child Term, bound []*Var) (Term, []*Var) { return f(child), bound })
}

// MapUp returns t with f applied to each subterm, innermost first. All but a variable or
// a literal is a fresh copy when f gets it, so f may change it.
func MapUp(t Term, f func(Term) Term) Term {
	return f(Map(t, func(child Term) Term { return MapUp(child, f) }))
}

// MapDown returns t with each outermost subterm for which f gives a term replaced by that.
// Where f gives nil, it goes on inside.
func MapDown(t Term, f func(Term) Term) Term {
	if with := f(t); with != nil {
		return with
	}
	return Map(t, func(child Term) Term { return MapDown(child, f) })
}

// Redirect returns t with its calls of one definition going to another.
func Redirect(t Term, from, to *Def) Term {
	return MapUp(t, func(t Term) Term {
		if call, ok := t.(*Call); ok && call.Def == from {
			call.Def = to
		}
		return t
	})
}

func rebuild(t Term, f func(child Term, bound []*Var) (Term, []*Var)) Term {
	one := func(t Term) Term {
		out, _ := f(t, nil)
		return out
	}
	all := func(ts []Term) []Term { return lo.Map(ts, func(t Term, _ int) Term { return one(t) }) }
	switch t := t.(type) {
	case *Var, *Lit:
	case *Prim:
		return &Prim{t.Op, all(t.Args), t.T, t.Pos}
	case *Construct:
		return &Construct{t.T, t.Ctor, all(t.Args)}
	case *Field:
		return &Field{one(t.Of), t.Index}
	case *Match:
		out := &Match{one(t.On), make([]Case, len(t.Cases))}
		for i, c := range t.Cases {
			out.Cases[i].Body, out.Cases[i].Vars = f(c.Body, c.Vars)
		}
		return out
	case *If:
		return &If{one(t.Cond), one(t.Then), one(t.Else)}
	case *Let:
		value := one(t.Value)
		body, vars := f(t.Body, []*Var{t.Var})
		return &Let{vars[0], value, body}
	case *Lambda:
		body, params := f(t.Body, t.Params)
		return &Lambda{params, body}
	case *Apply:
		return &Apply{one(t.Fn), all(t.Args)}
	case *Call:
		return &Call{t.Def, all(t.Args), t.Pos}
	case *Quant:
		body, vars := f(t.Body, []*Var{t.Var})
		return &Quant{t.Exists, vars[0], body}
	}
	return t
}

// Subst replaces free variables of t. It renews every binder, so nothing is captured.
func Subst(t Term, with map[*Var]Term) Term {
	s := newSubstitution(nil, nil)
	maps.Copy(s.vars, with)
	return s.term(t)
}

// Replace is Subst with vars[i] replaced by with[i].
func Replace(t Term, vars []*Var, with []Term) Term {
	return newSubstitution(vars, with).term(t)
}

// A substitution replaces variables and type variables at once.
type substitution struct {
	vars         map[*Var]Term
	params, args []*Type
	meter        Meter
}

func newSubstitution(vars []*Var, with []Term) *substitution {
	s := &substitution{vars: make(map[*Var]Term, len(vars)), meter: Meter{Left: maxCopied}}
	for i, v := range vars {
		s.vars[v] = with[i]
	}
	return s
}

func (s *substitution) term(t Term) Term {
	s.meter.Spend(1)
	if v, ok := t.(*Var); ok && s.vars[v] != nil {
		return s.vars[v]
	}
	out := rebuild(t, s.under)
	if len(s.params) == 0 {
		return out
	}
	if lit, ok := out.(*Lit); ok {
		return &Lit{lit.Value, lit.T.Subst(s.params, s.args)}
	} else if p, ok := out.(*Prim); ok {
		p.T = p.T.Subst(s.params, s.args)
	} else if c, ok := out.(*Construct); ok {
		c.T = c.T.Subst(s.params, s.args)
	} else if c, ok := out.(*Call); ok {
		c.Def = c.Def.Generic().At(substTypes(c.Def.TypeArgs, s.params, s.args)...)
	}
	return out
}

func (s *substitution) under(body Term, bound []*Var) (Term, []*Var) {
	fresh, shadowed := make([]*Var, len(bound)), make([]Term, len(bound))
	for i, v := range bound {
		fresh[i] = &Var{v.Name, v.T.Subst(s.params, s.args)}
		shadowed[i], s.vars[v] = s.vars[v], fresh[i]
	}
	body = s.term(body)
	for i, v := range slices.Backward(bound) {
		s.vars[v] = shadowed[i]
	}
	return body, fresh
}

// FreeVars returns the free variables of t, in order of first use.
func FreeVars(t Term) []*Var {
	var free, scope []*Var
	meter := Meter{Left: maxVisited}
	var visit func(Term, []*Var)
	visit = func(t Term, bound []*Var) {
		meter.Spend(1)
		scope = append(scope, bound...)
		if v, ok := t.(*Var); ok && !slices.Contains(scope, v) && !slices.Contains(free, v) {
			free = append(free, v)
		}
		Children(t, visit)
		scope = scope[:len(scope)-len(bound)]
	}
	visit(t, nil)
	return free
}

// Mentions reports whether one of vars is free in t.
func Mentions(t Term, vars ...*Var) bool {
	return slices.ContainsFunc(FreeVars(t), func(v *Var) bool { return slices.Contains(vars, v) })
}

// Over reports whether each free variable of t is among vars.
func Over(t Term, vars ...*Var) bool {
	return !slices.ContainsFunc(FreeVars(t), func(v *Var) bool { return !slices.Contains(vars, v) })
}

// Same reports whether a and b are one term, up to the names of bound variables.
func Same(a, b Term) bool { return same(a, b, map[*Var]*Var{}, &Meter{Left: maxVisited}) }

func same(a, b Term, renamed map[*Var]*Var, meter *Meter) bool {
	meter.Spend(1)
	if v, ok := a.(*Var); ok {
		if renamed[v] != nil {
			return b == Term(renamed[v])
		}
		for _, bound := range renamed {
			if b == Term(bound) {
				return false
			}
		}
		return a == b
	}
	if !sameHead(a, b) {
		return false
	}
	var others []Case
	Children(b, func(child Term, bound []*Var) { others = append(others, Case{bound, child}) })
	equal, next := true, 0
	Children(a, func(child Term, bound []*Var) {
		equal = equal && next < len(others) && EqualTypes(TypesOf(bound), TypesOf(others[next].Vars))
		if !equal {
			return
		}
		inner := renamed
		if len(bound) > 0 {
			inner = maps.Clone(renamed)
			for i, v := range bound {
				inner[v] = others[next].Vars[i]
			}
		}
		equal = same(child, others[next].Body, inner, meter)
		next++
	})
	return equal && next == len(others)
}

func sameHead(a, b Term) bool {
	switch a := a.(type) {
	case *Var:
		return a == b
	case *Lit:
		return like(b, func(b *Lit) bool { return a.T.Equal(b.T) && EqualValues(a.Value, b.Value) })
	case *Prim:
		return like(b, func(b *Prim) bool { return a.Op == b.Op && a.T.Equal(b.T) })
	case *Construct:
		return like(b, func(b *Construct) bool { return a.Ctor == b.Ctor && a.T.Equal(b.T) })
	case *Field:
		return like(b, func(b *Field) bool { return a.Index == b.Index })
	case *Call:
		return like(b, func(b *Call) bool { return a.Def == b.Def })
	case *Quant:
		return like(b, func(b *Quant) bool { return a.Exists == b.Exists })
	case *Match:
		return like[*Match](b, nil)
	case *If:
		return like[*If](b, nil)
	case *Let:
		return like[*Let](b, nil)
	case *Lambda:
		return like[*Lambda](b, nil)
	case *Apply:
		return like[*Apply](b, nil)
	}
	return false
}

func like[T Term](t Term, also func(T) bool) bool {
	u, ok := t.(T)
	return ok && (also == nil || also(u))
}
