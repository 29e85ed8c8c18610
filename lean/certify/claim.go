package certify

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/print"
	"github.com/tightspec/tightspec/verdict"
)

// A claim is the property that a result is about, as Lean will see it.
type claim struct {
	doc  string
	term core.Term
	// opening unfolds the spec and names the hypotheses after their clauses. A
	// written script goes on from there.
	opening string
	// shortcuts are other ways to begin, which the search tries first.
	shortcuts []string
	// given are the witness's values for term's outermost variables.
	given map[*core.Var]core.Term
	// stronger says that term is enough for the property, and may be false where that holds.
	stronger bool
}

// A stater states claims in terms of a theory's predicates. That they are
// stated anew, and not taken from the checks, is a second opinion on those.
type stater struct {
	*print.Theory
	f               *core.Function
	implementations map[string][]core.Term
}

func newStater(spec *core.Spec) *stater {
	s := &stater{print.NewTheory(spec), spec.Functions[0], map[string][]core.Term{}}
	for _, impl := range spec.Implementations {
		if impl.Bodies != nil {
			s.implementations[impl.Name] = s.Define(impl.Name, "An implementation.", spec.Lambdas(impl.Bodies))
		}
	}
	return s
}

// state returns the claim of a result; its term is nil if there is none.
func (s *stater) state(r verdict.Result) claim {
	var w verdict.Witness
	if r.Witness != nil && (r.Verdict() == verdict.Proved || r.Verdict() == verdict.Refuted) {
		w = *r.Witness
	}
	expected := slices.IndexFunc(s.Spec.Expect, func(c core.Clause) bool { return c.Name == r.Subject })
	switch {
	case r.Check == verdict.Satisfiable && r.Subject == "":
		term := core.Exists(s.f.Params, s.Requires(s.input()))
		return claim{doc: "Some input meets the preconditions.", term: term, opening: s.Unfolding(term), given: s.at(w)}
	case r.Check == verdict.Realizable && r.Subject == "":
		return s.realizable(w)
	case r.Check == verdict.Determined && r.Subject == "" && len(s.Spec.Laws) == 0:
		return s.oneResult(w)
	case r.Check == verdict.Determined && r.Subject == "":
		return s.oneFunction(w)
	case r.Check == verdict.RejectsStubs && r.Subject == "":
		return s.stubs(r)
	case r.Check == verdict.Conforms && s.implementations[r.Subject] != nil:
		return s.conforms(r.Subject)
	case r.Check == verdict.Implied && expected >= 0:
		return s.implied(s.Spec.Expect[expected], w)
	}
	return claim{doc: "The check " + r.Title() + " passes.", term: r.Claim}
}

func (s *stater) input() []core.Term { return core.Terms(s.f.Params) }

// at returns the witness's values of the parameters.
func (s *stater) at(w verdict.Witness) map[*core.Var]core.Term {
	given := map[*core.Var]core.Term{}
	for _, f := range s.Spec.Functions {
		for _, v := range f.Params {
			if value := w.Input.Of(v); value != nil {
				given[v] = core.Literal(value, v.T)
			}
		}
	}
	return given
}

// solution returns a witness's functions under a name, which is the implementation's if it is one.
func (s *stater) solution(name string, solution verdict.Solution) []core.Term {
	same := func(impl core.Implementation) bool {
		return impl.Name == solution.Name && slices.EqualFunc(s.Spec.Lambdas(impl.Bodies), solution.Fns, core.Same)
	}
	if known := s.implementations[solution.Name]; known != nil && slices.ContainsFunc(s.Spec.Implementations, same) {
		return known
	}
	return s.Define(name, "A function from a witness.", solution.Fns)
}

func (s *stater) realizable(w verdict.Witness) claim {
	unknowns := s.Spec.Unknowns()
	c := claim{doc: "Some function meets the spec.", term: core.Exists(unknowns, s.Meets(core.Terms(unknowns)))}
	from := "⟨" + strings.Repeat("_, ", len(s.Spec.Functions)) + "this⟩"
	if len(s.Spec.Laws) == 0 && len(s.Spec.Ensures()) > 0 {
		c.doc = "Every input that meets the preconditions has an allowed result."
		c.term = core.Forall(s.f.Params, core.Implies(s.Requires(s.input()),
			core.Exists([]*core.Var{s.f.Result}, s.Ensures(s.input(), s.f.Result))))
		c.given = s.at(w)
		from = "⟨_, this" + s.arguments() + "⟩"
		if s.arguments() != "" {
			from = "fun" + s.arguments() + " => " + from
		}
	}
	c.opening = s.Unfolding(c.term)
	for _, solution := range w.Functions {
		meets := s.Meets(s.solution("solution", solution))
		c.shortcuts = append(c.shortcuts, "suffices "+s.Prop(meets)+" from "+from)
	}
	for _, impl := range s.Spec.Implementations {
		c.shortcuts = append(c.shortcuts, "have := "+print.Identifier(verdict.Conforms+" "+impl.Name)+"\nexact "+from)
	}
	return c
}

// arguments returns names for an input and for the proof that it meets the preconditions, each after a space.
func (s *stater) arguments() string {
	vars := s.f.Params
	if len(s.Spec.Requires()) > 0 {
		vars = append(slices.Clip(vars), &core.Var{Name: "requires"})
	}
	names, release := s.Bind(vars, core.True)
	defer release()
	return strings.TrimRight(" "+strings.Join(names, " "), " ")
}

// oneResult is determinacy where there are no laws.
func (s *stater) oneResult(w verdict.Witness) claim {
	results := []*core.Var{{Name: "a", T: s.f.Result.T}, {Name: "b", T: s.f.Result.T}}
	vars := slices.Concat(s.f.Params, results)
	c := claim{doc: "No input that meets the preconditions has two allowed results.", given: s.at(w)}
	input, a, b := s.input(), results[0], results[1]
	c.term = core.Forall(vars, implies(s.Requires(input), s.Ensures(input, a), s.Ensures(input, b), s.f.Agree(a, b)))
	ofA, ofB := named(s.Spec.Ensures(), "_a"), named(s.Spec.Ensures(), "_b")
	c.opening = s.introduce(c.term, vars, named(s.Spec.Requires(), ""), ofA, ofB)
	for i := range min(len(w.Results), len(results)) {
		c.given[results[i]] = core.Literal(w.Results[i], results[i].T)
	}
	return c
}

// oneFunction is determinacy as a statement about two solutions.
func (s *stater) oneFunction(w verdict.Witness) claim {
	c := claim{doc: "Any two functions that meet the spec agree on the inputs that meet the preconditions."}
	c.given = s.at(w)
	pair := [][]*core.Var{s.copies("f", "₁"), s.copies("g", "₂")}
	for i := range min(len(w.Functions), len(pair)) {
		for j, fn := range s.solution([]string{"first", "second"}[i], w.Functions[i]) {
			c.given[pair[i][j]] = fn
		}
	}
	vars, hypotheses := slices.Concat(pair[0], pair[1]), [][]string{s.parts("_f"), s.parts("_g")}
	first, second := core.App(pair[0][0], s.input()...), core.App(pair[1][0], s.input()...)
	agree := core.Implies(s.Requires(s.input()), s.f.Agree(first, second))
	if len(s.Spec.Functions) == 1 {
		vars, hypotheses = append(vars, s.f.Params...), append(hypotheses, named(s.Spec.Requires(), ""))
	} else {
		agree = core.Forall(s.f.Params, agree)
		for i, f := range s.Spec.Functions[1:] {
			input := core.Terms(f.Params)
			equal := f.Agree(core.App(pair[0][i+1], input...), core.App(pair[1][i+1], input...))
			agree = core.And(agree, core.Forall(f.Params, equal))
		}
	}
	c.term = core.Forall(vars, implies(s.Meets(core.Terms(pair[0])), s.Meets(core.Terms(pair[1])), agree))
	c.opening = s.introduce(c.term, vars, hypotheses...)
	if len(s.Spec.Ensures()) > 0 && len(s.Spec.Laws) > 0 {
		pointwise := s.oneResult(verdict.Witness{})
		suffices := "suffices " + s.Prop(pointwise.term) + " from\n  " + s.lifted("this", ".1")
		c.shortcuts = []string{suffices + "\n" + pointwise.opening}
	}
	return c
}

// lifted proves oneFunction from a proof of oneResult. ensures picks the ensures out of Spec.
func (s *stater) lifted(proof, ensures string) string {
	input, requires := "", ""
	for i := range s.f.Params {
		input += " x" + strings.Repeat("'", i)
	}
	if len(s.Spec.Requires()) > 0 {
		requires = " requires"
	}
	return "fun _ _" + input + " hf hg" + requires + " => " + proof + input + " _ _" + requires +
		" (hf" + ensures + input + requires + ") (hg" + ensures + input + requires + ")"
}

// copies returns a new variable for each unknown: name for a single one, and otherwise its own with a suffix.
func (s *stater) copies(name, suffix string) []*core.Var {
	vars := core.Fresh(s.Spec.Unknowns())
	for _, v := range vars {
		v.Name += suffix
		if len(vars) == 1 {
			v.Name = name
		}
	}
	return vars
}

func (s *stater) conforms(name string) claim {
	c := claim{doc: "The implementation " + name + " meets the spec.", term: s.Meets(s.implementations[name])}
	c.opening = s.Unfolding(c.term)
	if len(s.Spec.Laws) == 0 && len(s.Spec.Ensures()) > 0 {
		c.opening = s.introduce(c.term, s.f.Params, named(s.Spec.Requires(), ""))
	}
	return c
}

func (s *stater) implied(expected core.Clause, w verdict.Witness) claim {
	unknowns := s.Spec.Unknowns()
	c := claim{doc: "Every function that meets the spec has the property " + expected.Name + "."}
	c.term = core.Forall(unknowns, core.Implies(s.Meets(core.Terms(unknowns)), expected.Term))
	c.given = map[*core.Var]core.Term{}
	c.opening = s.introduce(c.term, unknowns, s.parts(""))
	if len(w.Functions) > 0 {
		for i, fn := range s.solution("without_"+expected.Name, w.Functions[0]) {
			c.given[unknowns[i]] = fn
		}
	}
	return c
}

// implies returns the formula that the last term follows from the others, in turn.
func implies(terms ...core.Term) core.Term {
	if len(terms) == 1 {
		return terms[0]
	}
	return core.Implies(terms[0], implies(terms[1:]...))
}

func named(clauses []core.Clause, suffix string) []string {
	names := make([]string, len(clauses))
	for i, c := range clauses {
		names[i] = print.Identifier(c.Name) + suffix
	}
	return names
}

// parts names the conjuncts of Spec.
func (s *stater) parts(suffix string) []string {
	if len(s.Spec.Ensures()) > 0 || len(s.Spec.Laws) == 0 {
		return append([]string{"ensures" + suffix}, named(s.Spec.Laws, suffix)...)
	}
	return named(s.Spec.Laws, suffix)
}

// introduce returns the tactics that unfold goal, and name its variables and the conjuncts of each hypothesis.
func (s *stater) introduce(goal core.Term, vars []*core.Var, hypotheses ...[]string) string {
	if core.IsBool(goal, true) {
		return ""
	}
	patterns, release := s.Bind(vars, goal)
	defer release()
	for _, preferred := range hypotheses {
		proofs := make([]*core.Var, len(preferred))
		for i, name := range preferred {
			proofs[i] = &core.Var{Name: name}
		}
		names, _ := s.Bind(proofs, goal)
		if len(names) > 1 {
			names = []string{"⟨" + strings.Join(names, ", ") + "⟩"}
		}
		patterns = append(patterns, names...)
	}
	if len(patterns) == 0 {
		return s.Unfolding(goal)
	}
	return lines(s.Unfolding(goal), "rintro "+strings.Join(patterns, " "))
}

// lines joins the tactics that are not empty.
func lines(tactics ...string) string {
	return strings.Join(slices.DeleteFunc(tactics, func(t string) bool { return t == "" }), "\n")
}
