package restate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/prove"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/verdict"
)

// A stater words one result as a theorem about the user's own definitions. Its
// first failure sticks.
type stater struct {
	*read.Wording
	result   verdict.Result
	declared Names
	theorems []*read.WordedTheorem // those of one file
	abbrevs  []string              // declarations that were used since the last take
	err      error
}

// goals returns the theorems of which any one confirms the result.
func (s *stater) goals() []Goal {
	var g Goal
	switch s.result.Check {
	case verdict.Reachable:
		return s.dead()
	case verdict.WellDefined:
		return s.faults()
	case verdict.Satisfiable:
		g = s.clash()
	case verdict.Nondegenerate:
		g = s.forced()
	default:
		g.Statement, g.Doc = s.aboutSpec()
		if w := s.result.Witness; w != nil && slices.ContainsFunc(w.Functions, s.isOwn) {
			g.Openings = []string{s.byOwnTheorems(), ""}
		}
	}
	g.Abbrevs = s.take()
	return []Goal{g}
}

// aboutSpec states a result about the whole spec, and gives a doc comment.
func (s *stater) aboutSpec() (statement, doc string) {
	r, name := s.result, s.Name
	w := cmp.Or(r.Witness, &verdict.Witness{})
	switch {
	case r.Check == verdict.Determined && r.Verdict() != verdict.Refuted:
		return s.unique(), "The theorems determine " + name + "."
	case r.Check == verdict.Determined && len(w.Functions) == 2:
		return s.twoFunctions(w), "Two functions meet the theorems about " + name + ", and differ."
	case r.Check == verdict.Determined && len(w.Results) == 2:
		input, a, b := s.input(w.Input), s.value(w.Results[0]), s.value(w.Results[1])
		return all(s.requires(input), s.allows(input, a), s.allows(input, b), "¬ "+s.same(input, a, b)),
			"On one input, the theorems about " + name + " allow two results."
	case r.Check == verdict.RejectsStubs && len(w.Functions) > 0:
		return s.meets(w.Functions[0]), "A stub meets the theorems about " + name + "."
	case r.Check == verdict.Conforms && s.pointwise():
		input := s.input(w.Input)
		valid := s.requires(input)
		breaks := fmt.Sprintf("∀ result, %s → ¬ (%s)", s.gives(input, "result"), s.allows(input, "result"))
		return all(valid, breaks), "On this input, " + name + " breaks a theorem."
	case r.Check == verdict.Realizable && s.pointwise():
		input := s.input(w.Input)
		return all(s.requires(input), "∀ result, ¬ ("+s.allows(input, "result")+")"),
			"On this input, the theorems about " + name + " allow no result."
	case r.Check == verdict.Conforms:
		return "¬ (" + s.allMeet(s.ownNames()) + ")", name + " breaks a theorem."
	case r.Check == verdict.Realizable:
		fs := numbered("f", len(s.Functions))
		return forAll(fs, "¬ ("+s.allMeet(fs)+")"), "No function meets the theorems about " + name + "."
	}
	s.fail(ErrNoStatement)
	return "", ""
}

func (s *stater) fail(err error) { s.err = cmp.Or(s.err, err) }

func (s *stater) take() (abbrevs []string) {
	abbrevs, s.abbrevs = s.abbrevs, nil
	return abbrevs
}

// needGeneral fails for a polymorphic function. Its wording is at Int, which is no ground for a claim about all inputs.
func (s *stater) needGeneral() {
	if s.Functions[0].Polymorphic {
		s.fail(ErrNoStatement)
	}
}

// subject returns the theorem that the result is about, or nil. Of namesakes, nothing tells which.
func (s *stater) subject() (found *read.WordedTheorem) {
	for _, t := range slices.Concat(s.Theorems, s.Aside) {
		if t.Name == s.result.Subject && found != nil {
			return nil
		} else if t.Name == s.result.Subject {
			found = t
		}
	}
	return found
}

func (s *stater) pointwise() bool { return len(s.Spec.Laws) == 0 && len(s.Functions) == 1 }

func all(parts ...string) string {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	return cmp.Or(strings.Join(parts, " ∧\n"), "True")
}

func words(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), " ")
}

func forAll(binders []string, body string) string {
	if len(binders) == 0 {
		return body
	}
	return "∀ " + words(binders...) + ", " + body
}

// fresh returns a name for a binder that is not among taken.
func fresh(name string, taken []string) string {
	return core.Primed(cmp.Or(name, "x"), func(name string) bool { return slices.Contains(taken, name) })
}

// parameters returns binders for the function's parameters.
func (s *stater) parameters() (names []string) {
	for _, p := range s.Functions[0].Core.Params {
		names = append(names, fresh(p.Name, names))
	}
	return names
}

func numbered(prefix string, n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint(prefix, i+1))
	}
	return names
}

// applied declares text, a function that Lean worded, under a name, and applies it.
func (s *stater) applied(owner, role, text string, args ...string) string {
	if text == "" {
		s.fail(fmt.Errorf("%s cannot be restated without the function", owner))
	}
	name := s.declared.For("Tightspec."+core.Quote(owner)+"."+role, text)
	if abbrev := "abbrev " + name + " :=\n" + prove.Indent(text, 2) + "\n"; !slices.Contains(s.abbrevs, abbrev) {
		s.abbrevs = append(s.abbrevs, abbrev)
	}
	return words(append([]string{name}, args...)...)
}

func (s *stater) text() *read.FunctionText {
	return cmp.Or(s.Functions[0].Text, &read.FunctionText{})
}

func (s *stater) requires(input string) string {
	var parts []string
	if w := s.text(); w.Requires == "" || len(w.Preconditions) > 0 {
		parts = append(parts, s.applied(s.Functions[0].Name, "requires", w.Requires, input))
	}
	if len(s.Shared) > 0 && (s.result.Subject == read.WithinHypotheses || s.Assumed) {
		text := core.Format(core.Fun(s.Functions[0].Core.Params, core.All(s.Shared)))
		parts = append(parts, "("+text+") "+input)
	}
	return strings.Join(parts, " ∧ ")
}

func (s *stater) same(input, a, b string) string {
	if len(s.Spec.UpTo()) == 0 && !s.Erased(s.Functions[0].Result) {
		return fmt.Sprintf("(%s : %s) = %s", a, s.Functions[0].Core.Result.T, b)
	}
	return s.applied(s.Functions[0].Name, "same", s.text().Same, input, a, b)
}

func (s *stater) gives(input, result string) string {
	return s.applied(s.Functions[0].Name, "gives", s.text().Gives, input, result)
}

// restated returns the theorem with those of the target's functions taken out that it depends on.
func (s *stater) restated(t *read.WordedTheorem) *read.Restatement {
	var over []string
	for _, f := range s.Functions {
		if slices.Contains(t.Reaches, f.ID) {
			over = append(over, f.ID)
		}
	}
	for _, w := range cmp.Or(t.Text, &read.TheoremText{}).Restatements {
		if slices.Equal(slices.Sorted(slices.Values(w.Over)), slices.Sorted(slices.Values(over))) {
			return w
		}
	}
	return &read.Restatement{}
}

func (s *stater) allows(input, result string) string {
	var parts []string
	for _, t := range s.theorems {
		parts = append(parts, s.allowedBy(t, input, result))
	}
	return all(parts...)
}

func (s *stater) allowedBy(t *read.WordedTheorem, input, result string) string {
	return s.applied(t.Name, "allows", s.restated(t).Allows, input, result)
}

// over picks from functions, one for each of the target's, those that a restatement takes.
func (s *stater) over(w *read.Restatement, functions []string) (args []string) {
	for _, id := range w.Over {
		at := slices.IndexFunc(s.Functions, func(f *read.WordedFunction) bool { return f.ID == id })
		args = append(args, functions[at])
	}
	return args
}

// allMeet says that functions, one for each of the target's, meet the theorems.
func (s *stater) allMeet(functions []string) string {
	var parts []string
	for _, t := range s.theorems {
		w := s.restated(t)
		parts = append(parts, s.applied(t.Name, "holds_of", w.Meets, s.over(w, functions)...))
	}
	return all(parts...)
}

func (s *stater) ownNames() (names []string) {
	for _, f := range s.Functions {
		names = append(names, "@"+core.Quote(f.Name))
	}
	return names
}

// isOwn reports whether a solution is the user's own functions, and their names can stand for it.
func (s *stater) isOwn(solution verdict.Solution) bool {
	return solution.Name == s.Name && !slices.ContainsFunc(s.Functions, func(f *read.WordedFunction) bool {
		return f.Polymorphic || f.Text == nil || slices.Contains(f.Text.IsValue, false)
	})
}

// byOwnTheorems returns a tactic that closes the parts of a conjunction which the user has proved.
func (s *stater) byOwnTheorems() string {
	tactic := "repeat' first"
	for _, t := range s.theorems {
		if t.Clean {
			tactic += " | exact @" + core.Quote(t.Name)
		}
	}
	return tactic + " | apply And.intro"
}

func (s *stater) meets(solution verdict.Solution) string { return s.allMeet(s.lambdas(solution, true)) }

// lambdas writes a solution's functions; with proofs, they take what the user's take, and ignore it.
func (s *stater) lambdas(solution verdict.Solution, proofs bool) (texts []string) {
	if s.isOwn(solution) {
		return s.ownNames()
	}
	for i, f := range s.Functions {
		text := f.Lambda(solution.Fns[i])
		if f.Text != nil && proofs && slices.Contains(f.Text.IsValue, false) {
			var binders, values []string
			for j, isValue := range f.Text.IsValue {
				binders = append(binders, "_")
				if isValue {
					binders[j] = fmt.Sprint("x", j+1)
					values = append(values, binders[j])
				}
			}
			text = fmt.Sprintf("@fun %s => (%s) %s", strings.Join(binders, " "), text, strings.Join(values, " "))
		}
		texts = append(texts, "("+text+")")
	}
	return texts
}

func (s *stater) twoFunctions(w *verdict.Witness) string {
	f, g := s.lambdas(w.Functions[0], false), s.lambdas(w.Functions[1], false)
	// The input is one of the function in which they differ.
	i := max(0, slices.IndexFunc(s.Functions, func(fn *read.WordedFunction) bool {
		return len(fn.Core.Params) > 0 && w.Input.Of(fn.Core.Params[0]) != nil
	}))
	input := s.inputOf(i, w.Input)
	one, other := "("+f[i]+" "+input+")", "("+g[i]+" "+input+")"
	differ := one + " ≠ " + other
	if len(s.Functions) == 1 {
		differ = all(s.requires(input), "¬ "+s.same(input, one, other))
	}
	return all(s.meets(w.Functions[0]), s.meets(w.Functions[1]), differ)
}

// unique says that the theorems allow one result at most.
func (s *stater) unique() string {
	s.needGeneral()
	// With the other functions' bodies in them, the theorems of a circle would prove too much.
	if !s.pointwise() || s.Spec.Circle != nil {
		s.fail(ErrNoStatement)
	}
	binders := s.parameters()
	input, a, b := words(binders...), fresh("first", binders), fresh("second", binders)
	allowed := all(s.requires(input), s.allows(input, a), s.allows(input, b))
	return forAll(append(binders, a, b), allowed+" →\n"+s.same(input, a, b))
}

// input writes a witness's values of the parameters as arguments.
func (s *stater) input(values core.Bindings) string { return s.inputOf(0, values) }

func (s *stater) inputOf(function int, values core.Bindings) string {
	var args []string
	params := s.Functions[function].Core.Params
	for i, v := range s.Functions[function].Params {
		at := slices.IndexFunc(values, func(b core.Binding) bool { return b.Var.Name == params[i].Name })
		if at < 0 {
			s.fail(ErrNoStatement)
			break
		}
		text, err := s.Argument(v, values[at].Value)
		args = append(args, text)
		s.fail(err)
	}
	return strings.Join(args, " ")
}

// value writes a result.
func (s *stater) value(v core.Value) string {
	text, err := s.Argument(s.Functions[0].Result, v)
	s.fail(err)
	return text
}
