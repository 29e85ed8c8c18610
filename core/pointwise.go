package core

import "slices"

// Pointwise restates a law that looks at f in one point at a time as a
// condition on f's parameters and result. The law holds exactly when the
// condition holds of every input. A law that relates two points has no such form.
func Pointwise(f *Function, law Term) (Term, bool) {
	var parts []Term
	for _, s := range Statements(law) {
		part, ok := s.pointwise(f)
		if !ok {
			return nil, false
		}
		parts = append(parts, part)
	}
	return And(parts...), true
}

// A Statement is ∀ Vars, Guards → Body.
type Statement struct {
	Vars   []*Var
	Guards []Term
	Body   Term
}

// Breach returns the condition on Vars under which s is false.
func (s Statement) Breach() Term { return And(And(s.Guards...), Not(s.Body)) }

// Term returns the statement as a formula.
func (s Statement) Term() Term { return Forall(s.Vars, Implies(And(s.Guards...), s.Body)) }

// Statements splits t along its ∀, → and ∧ spine. t holds exactly when they all do.
func Statements(t Term) []Statement { return Statement{Body: Subst(t, nil)}.split(nil) }

// split takes s.Body apart. That lies under the kept lets, which were too large to write out.
func (s Statement) split(kept []*Let) []Statement {
	if q, ok := s.Body.(*Quant); ok && !q.Exists {
		return Statement{append(slices.Clip(s.Vars), q.Var), s.Guards, q.Body}.split(kept)
	}
	if l, ok := s.Body.(*Let); ok {
		// The rest of a long chain would only grow to the limit.
		if inlined, ok := Inline(l); ok && len(kept) == 0 {
			return Statement{s.Vars, s.Guards, inlined}.split(kept)
		}
		return Statement{s.Vars, s.Guards, l.Body}.split(append(slices.Clip(kept), l))
	}
	if args, ok := Operands(s.Body, OpImplies); ok {
		return Statement{s.Vars, append(slices.Clip(s.Guards), under(kept, args[0])), args[1]}.split(kept)
	}
	if args, ok := Operands(s.Body, OpAnd); ok {
		left, right := Statement{s.Vars, s.Guards, args[0]}, Statement{s.Vars, s.Guards, args[1]}
		return append(left.split(kept), right.split(kept)...)
	}
	s.Body = under(kept, s.Body)
	return []Statement{s}
}

// under returns t as the body of those of lets that it needs.
func under(lets []*Let, t Term) Term {
	if len(lets) == 0 {
		return t
	}
	needed := FreeVars(t)
	for _, l := range slices.Backward(lets) {
		if slices.Contains(needed, l.Var) {
			t = &Let{l.Var, l.Value, t}
			needed = append(needed, FreeVars(l.Value)...)
		}
	}
	return t
}

func (s Statement) pointwise(f *Function) (Term, bool) {
	var point []Term
	single := true
	body := MapDown(Implies(And(s.Guards...), s.Body), func(t Term) Term {
		if t == Term(f.Var) && len(f.Params) == 0 {
			return f.Result
		}
		if call, ok := t.(*Apply); ok && call.Fn == Term(f.Var) {
			single = single && (point == nil || slices.EqualFunc(point, call.Args, Same))
			point = call.Args
			return f.Result
		}
		return nil
	})
	if !single || Mentions(body, f.Var) {
		return nil, false
	}
	renamed := map[*Var]Term{}
	var at []Term
	for i, arg := range point {
		if !Over(arg, s.Vars...) {
			return nil, false
		}
		if v, ok := arg.(*Var); ok && renamed[v] == nil {
			renamed[v] = f.Params[i]
		} else {
			at = append(at, Eq(f.Params[i], arg))
		}
	}
	rest := slices.DeleteFunc(slices.Clone(s.Vars), func(v *Var) bool { return renamed[v] != nil })
	return Forall(rest, Subst(Implies(And(at...), body), renamed)), true
}
