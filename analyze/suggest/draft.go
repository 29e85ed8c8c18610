package suggest

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// A Role is the part that a closing clause plays in its spec.
type Role string

// The roles, in the order in which an author would think of them.
const (
	Frame       Role = "frame"
	Converse    Role = "converse"
	MissingCase Role = "missing-case"
	Other       Role = "choice"
)

// A statement is one thing that a spec says, or could say, with the spec's functions free in it.
type statement struct {
	core.Statement
	// typing is what the types of Vars say of them. Lean needs no word of it.
	typing []core.Term
}

// A draft is a clause that is missing from the spec's own statements, in one or more versions, the best first.
type draft struct {
	role     Role
	name     string
	f        *core.Function
	versions []statement
}

// draftsOf returns what an author might add to say more of f. It only rearranges the spec, and checks nothing.
func draftsOf(spec *core.Spec, f *core.Function) []draft {
	said := statementsOf(spec, func(t core.Term) core.Term { return t })
	drafts := slices.Concat(frames(spec, f, said), converses(spec, f, statementsOf(spec, spec.Fold)))
	if len(spec.Functions) > 1 { // of a single function, the chart tells more
		drafts = append(drafts, missingCases(f, said)...)
	}
	return drafts
}

// statementsOf splits what the spec says, as reword gives it, into statements with one conclusion each.
func statementsOf(spec *core.Spec, reword func(core.Term) core.Term) (all []statement) {
	add := func(vars []*core.Var, typing []core.Term, t core.Term) {
		for _, s := range core.Statements(reword(t)) {
			s.Vars, s.Guards = slices.Concat(vars, s.Vars), core.Conjuncts(core.And(s.Guards...))
			all = append(all, statement{s, typing})
		}
	}
	for _, t := range spec.Theorems {
		typing, written := splitTyping(t.Hypotheses)
		add(t.Vars, typing, core.Implies(core.And(written...), t.Conclusion))
	}
	if len(spec.Theorems) > 0 {
		return all
	}
	for _, f := range spec.Functions {
		for _, c := range f.Ensures {
			add(f.Params, nil, core.Implies(core.All(f.Requires), f.Giving(f.Call(), c.Term)))
		}
	}
	for _, law := range spec.Laws {
		add(nil, nil, law.Term)
	}
	return all
}

func splitTyping(clauses []core.Clause) (typing, written []core.Term) {
	for _, c := range clauses {
		if c.Typing {
			typing = append(typing, c.Term)
		} else {
			written = append(written, core.Conjuncts(c.Term)...)
		}
	}
	return typing, written
}

// over returns a statement about any input of f that meets its preconditions, and any further variables.
func over(f *core.Function, further []*core.Var, guards []core.Term, body core.Term) statement {
	typing, requires := splitTyping(f.Requires)
	s := core.Statement{Vars: slices.Concat(f.Params, further), Guards: core.AppendNew(requires, guards...), Body: body}
	return statement{s, typing}
}

func (s statement) formula() core.Term { return core.Implies(core.And(s.Guards...), s.Body) }

// with returns s with terms in the place of some of its variables.
func (s statement) with(terms with) statement {
	put := func(t core.Term, _ int) core.Term { return core.Subst(t, terms) }
	rest := lo.Reject(s.Vars, func(v *core.Var, _ int) bool { return terms[v] != nil })
	s.Vars, s.Guards, s.Body, s.typing = rest, lo.Map(s.Guards, put), put(s.Body, 0), lo.Map(s.typing, put)
	return s
}

// callsOf returns the arguments of each call of f in t.
func callsOf(f *core.Function, t core.Term) (all [][]core.Term) {
	core.Walk(t, func(t core.Term) bool {
		if call, ok := t.(*core.Apply); ok && call.Fn == core.Term(f.Var) {
			all = append(all, call.Args)
		}
		return true
	})
	return all
}

// onParams returns those statements that call f on distinct variables, with f's parameters for these.
func onParams(f *core.Function, said []statement) (all []statement) {
	for _, s := range said {
		for _, args := range callsOf(f, s.formula()) {
			renamed := with{}
			for i, arg := range args {
				if v, ok := arg.(*core.Var); ok && slices.Contains(s.Vars, v) {
					renamed[v] = f.Params[i]
				}
			}
			if len(renamed) == len(args) {
				all = append(all, s.with(renamed))
				break
			}
		}
	}
	return all
}

// onInput returns the guards of a statement over f's parameters that choose among the inputs.
func (s statement) onInput(f *core.Function) []core.Term {
	_, requires := splitTyping(f.Requires)
	return lo.Filter(s.Guards, func(guard core.Term, _ int) bool {
		return core.Mentions(guard, f.Params...) && !core.Mentions(guard, append(slices.Clip(s.Vars), f.Var)...) &&
			!has(requires, guard)
	})
}

// shared returns the conditions on f's input that all the statements have.
func shared(f *core.Function, general []statement) []core.Term {
	return lo.Filter(lo.FirstOrEmpty(general).onInput(f), func(guard core.Term, _ int) bool {
		return lo.EveryBy(general, func(s statement) bool { return has(s.Guards, guard) })
	})
}

func has(terms []core.Term, t core.Term) bool {
	return slices.ContainsFunc(terms, func(other core.Term) bool { return core.Same(other, t) })
}

// replaced returns t with another term wherever it has old.
func replaced(t, old, other core.Term) core.Term {
	return core.MapDown(t, func(part core.Term) core.Term { return lo.Ternary(core.Same(part, old), other, nil) })
}

func lastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
