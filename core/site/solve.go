package site

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A System stands for the values that Terms take, over all values of Vars that meet Conditions.
type System struct {
	Vars       []*core.Var
	Conditions []core.Term
	Terms      []core.Term
}

const (
	maxSteps     = 200
	largestValue = 300 // that takes the place of a variable
)

// Solved returns a system that stands for the same values, without the variables that its equations fix.
// An equation is read as a pattern: x :: xs = t fixes both, and xs ++ ys = t leaves only the place of the cut.
func (s System) Solved(library core.Library) System {
	s.Conditions = core.AppendNew(nil, core.Conjuncts(core.And(s.Conditions...))...)
	for range maxSteps {
		next, ok := s.step(library)
		if !ok {
			break
		}
		s = next
	}
	s.Conditions = core.AppendNew(nil, s.Conditions...)
	return s
}

func (s System) step(library core.Library) (System, bool) {
	for i, condition := range s.Conditions {
		sides, _ := core.Operands(condition, core.OpEq)
		for k, pattern := range sides {
			value := sides[1-k]
			fixes := func(v *core.Var) bool { return slices.Contains(s.Vars, v) && !core.Mentions(value, v) }
			if !binds(pattern, fixes) || core.Size(value, largestValue) == largestValue {
				continue
			}
			if next, ok := s.solve(i, pattern, value, library); ok {
				return next, true
			}
		}
	}
	return s, false
}

// binds reports whether t is a pattern in which such a variable stands.
func binds(t core.Term, wanted func(*core.Var) bool) bool {
	var parts []core.Term
	if v, ok := t.(*core.Var); ok {
		return wanted(v)
	} else if made, ok := t.(*core.Construct); ok {
		parts = made.Args
	} else if field, ok := t.(*core.Field); ok {
		parts = []core.Term{field.Of}
	} else if base, _, ok := offset(t); ok {
		parts = []core.Term{base}
	} else {
		parts = appended(t)
	}
	return slices.ContainsFunc(parts, func(part core.Term) bool { return binds(part, wanted) })
}

// offset matches base + k for a numeral k.
func offset(t core.Term) (base, k core.Term, ok bool) {
	sum, ok := core.Operands(t, core.OpAdd)
	if !ok || !t.Type().Numeric() {
		return nil, nil, false
	}
	_, ok = sum[1].(*core.Lit)
	return sum[0], sum[1], ok
}

// appended returns the two lists of xs ++ ys, or nil.
func appended(t core.Term) []core.Term {
	if call, ok := t.(*core.Call); ok && call.Def.Library && call.Def.Name == "List.append" {
		return call.Args
	}
	return nil
}

// solve rewrites the ith condition, which is pattern = value.
func (s System) solve(i int, pattern, value core.Term, library core.Library) (System, bool) {
	instead := func(conditions ...core.Term) System {
		s.Conditions = slices.Concat(s.Conditions[:i], conditions, s.Conditions[i+1:])
		return s
	}
	if v, ok := pattern.(*core.Var); ok {
		return instead().replacing(v, value), true
	}
	if made, ok := pattern.(*core.Construct); ok {
		parts, ok := fieldwise(made, value)
		return instead(parts...), ok
	}
	if field, ok := pattern.(*core.Field); ok {
		return s.splitting(field)
	}
	if base, k, ok := offset(pattern); ok {
		fixed := core.Eq(base, core.NewPrim(core.OpSub, value, k))
		if base.Type().Kind == core.KindNat {
			return instead(core.NewPrim(core.OpLe, k, value), fixed), true
		}
		return instead(fixed), true
	}
	cut, halves := &core.Var{Name: "cut", T: core.NatType}, appended(pattern)
	front, hasTake := library.Call("List.take", cut, value)
	back, hasDrop := library.Call("List.drop", cut, value)
	if !hasTake || !hasDrop || core.Mentions(value, s.Vars...) {
		return s, false
	}
	s.Vars = append([]*core.Var{cut}, s.Vars...)
	within := core.NewPrim(core.OpLe, cut, core.NewPrim(core.OpLength, value))
	return instead(within, core.Eq(halves[0], front), core.Eq(halves[1], back)), true
}

// fieldwise returns conditions that hold exactly when made = value.
func fieldwise(made *core.Construct, value core.Term) (conditions []core.Term, ok bool) {
	other, written := core.Opened(value).(*core.Construct)
	if written && other.Ctor != made.Ctor {
		return []core.Term{core.False}, true
	}
	record := len(made.T.Ctors()) == 1
	if !written && !record {
		yes := func([]*core.Var) core.Term { return core.True }
		conditions = append(conditions, when(value, made.Ctor, core.False, yes))
	}
	for i, arg := range made.Args {
		var part core.Term
		switch t := arg.Type(); {
		case written:
			part = other.Args[i]
		case record:
			part = &core.Field{Of: value, Index: i}
		case t.HasParam() || t.Unwieldy() || !core.Inhabited(t):
			return nil, false
		default:
			otherwise := &core.Prim{Op: core.OpDefault, T: t}
			part = when(value, made.Ctor, otherwise, func(fields []*core.Var) core.Term { return fields[i] })
		}
		conditions = append(conditions, core.Eq(arg, part))
	}
	return conditions, true
}

// when returns a match on t that gives then for one constructor, and otherwise for the rest.
func when(t core.Term, ctor int, otherwise core.Term, then func(fields []*core.Var) core.Term) core.Term {
	split := &core.Match{On: t}
	for c := range t.Type().Ctors() {
		each := core.Case{Vars: core.VarsOf("part", t.Type().Fields(c)), Body: otherwise}
		if c == ctor {
			each.Body = then(each.Vars)
		}
		split.Cases = append(split.Cases, each)
	}
	return split
}

// splitting replaces the variable that field is read from by one for each of its fields.
func (s System) splitting(field *core.Field) (System, bool) {
	if inner, ok := field.Of.(*core.Field); ok {
		return s.splitting(inner)
	}
	v, ok := field.Of.(*core.Var)
	if !ok {
		return s, false
	}
	fields := core.VarsOf(v.Name, v.T.Fields(0))
	s.Vars = slices.Concat(s.Vars, fields)
	return s.replacing(v, &core.Construct{T: v.T, Args: core.Terms(fields)}), true
}

func (s System) replacing(v *core.Var, value core.Term) System {
	each := func(terms []core.Term) (replaced []core.Term) {
		for _, t := range terms {
			replaced = append(replaced, core.MapUp(core.Replace(t, []*core.Var{v}, []core.Term{value}), projected))
		}
		return replaced
	}
	vars := slices.DeleteFunc(slices.Clone(s.Vars), func(u *core.Var) bool { return u == v })
	return System{vars, each(s.Conditions), each(s.Terms)}
}

// projected reads a field from a value that is written out.
func projected(t core.Term) core.Term {
	if field, ok := t.(*core.Field); ok {
		if made, ok := core.Opened(field.Of).(*core.Construct); ok {
			return made.Args[field.Index]
		}
	}
	return t
}

// Exists returns the formula that some values meet the conditions. Each stands under as few quantifiers as it can.
func (s System) Exists() core.Term {
	stages := make([][]core.Term, len(s.Vars)+1)
	for _, condition := range s.Conditions {
		last := 0
		for _, v := range core.FreeVars(condition) {
			last = max(last, slices.Index(s.Vars, v)+1)
		}
		stages[last] = append(stages[last], condition)
	}
	formula := core.True
	for i, v := range slices.Backward(s.Vars) {
		formula = core.And(core.And(stages[i+1]...), formula)
		if core.Mentions(formula, v) || v.T.HasParam() { // a type variable may have no value
			formula = core.Exists([]*core.Var{v}, formula)
		}
	}
	return core.And(core.And(stages[0]...), formula)
}
