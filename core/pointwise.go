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

// Term returns the statement as a formula.
func (s Statement) Term() Term { return Forall(s.Vars, Implies(And(s.Guards...), s.Body)) }

// Statements splits t along its ∀, → and ∧ spine. t holds exactly when they all do.
func Statements(t Term) []Statement { return Statement{Body: Subst(t, nil)}.split() }

func (s Statement) split() []Statement {
	if q, ok := s.Body.(*Quant); ok && !q.Exists {
		return Statement{append(slices.Clip(s.Vars), q.Var), s.Guards, q.Body}.split()
	}
	if l, ok := s.Body.(*Let); ok {
		return Statement{s.Vars, s.Guards, l.Inlined()}.split()
	}
	if args, ok := Operands(s.Body, OpImplies); ok {
		return Statement{s.Vars, append(slices.Clip(s.Guards), args[0]), args[1]}.split()
	}
	if args, ok := Operands(s.Body, OpAnd); ok {
		return append(Statement{s.Vars, s.Guards, args[0]}.split(), Statement{s.Vars, s.Guards, args[1]}.split()...)
	}
	return []Statement{s}
}

func (s Statement) pointwise(f *Function) (Term, bool) {
	var point []Term
	single := true
	var abstract func(Term) Term
	abstract = func(t Term) Term {
		if t == Term(f.Var) && len(f.Params) == 0 {
			return f.Result
		}
		if call, ok := t.(*Apply); ok && call.Fn == Term(f.Var) {
			single = single && (point == nil || slices.EqualFunc(point, call.Args, Same))
			point = call.Args
			return f.Result
		}
		return Map(t, abstract)
	}
	body := abstract(Implies(And(s.Guards...), s.Body))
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
