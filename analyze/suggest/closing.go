package suggest

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/core/region"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/synth"
	"github.com/tightspec/tightspec/verdict"
)

// A Closing is a clause that narrows the gap of a function. The spec is not known to clash with it.
type Closing struct {
	Trial
	Role       Role
	Function   string
	Determined Grade // with the clause
}

// compareClosings puts first what an author would write, then what the code meets, then what closes the gap.
func (a *adviser) compareClosings(x, y Closing) int {
	rank := func(c Closing) []int {
		return []int{
			lo.Ternary(c.Role == Other, 1, 0), lo.Ternary(a.rulesOutAll(c.Trial), 1, 0),
			-slices.Index([]verdict.Verdict{verdict.Bounded, verdict.Proved}, c.Determined.Verdict()),
		}
	}
	return slices.Compare(rank(x), rank(y))
}

// Limits on the guesses.
const (
	maxChoices    = 5 // for the whole gap
	maxParts      = 3 // open regions that get guesses of their own
	maxPartChoice = 2
	maxValues     = 48
)

// A choice is a result for each input, with a name for the clause that demands it.
type choice struct {
	name  string
	value core.Term
}

// choicesIn returns the clauses that decide the result of a lone function in its open regions.
func (a *adviser) choicesIn(regions []Region, complete bool, taken *[]string) []Closing {
	var closings []Closing
	offer := func(role Role, name string, t core.Term) bool {
		g, ok := a.word(name, t, false, taken)
		if ok {
			closings = append(closings, Closing{Trial: Trial{guess: g}, Role: role})
		}
		return ok
	}
	gap, parts := gapOf(regions, complete)
	a.fix(gap, maxChoices, offer)
	for _, extreme := range a.extremes() {
		offer(Other, extreme.name, extreme.value)
	}
	for _, part := range parts[:min(len(parts), maxParts)] {
		a.fix(part, maxPartChoice, offer)
	}
	return a.tried(closings)
}

// gapOf returns a region that has every input not shown to be determined, and its parts if it has several.
func gapOf(regions []Region, complete bool) (gap region.Region, parts []region.Region) {
	var open, closed []core.Term
	for _, r := range regions {
		if r.Holds() {
			closed = append(closed, core.Not(r.Where.Term()))
		} else {
			open, parts = append(open, r.Where.Term()), append(parts, r.Where)
		}
	}
	switch {
	case complete && len(parts) == 1:
		return parts[0], nil
	case complete && len(open) < len(closed):
		return region.Region{core.Or(open...)}, parts
	}
	return closed, parts
}

// fix offers clauses that each fix the result in a region, no two to the same.
func (a *adviser) fix(where region.Region, limit int, offer func(Role, string, core.Term) bool) {
	var chosen []core.Term
	if len(where) == 0 && len(a.Theorems) > 0 {
		return // the result on every input is a body, whether or not it is the user's
	}
	for _, s := range a.solutions() {
		if len(where) == 0 && s.name != decided {
			chosen, limit = append(chosen, a.f.Of(s.fns[0])), limit+1
		}
	}
	for _, c := range a.choices() {
		alike := func(other core.Term) bool {
			const meaning = "an input on which two guesses differ"
			formula := a.within(where, core.Not(a.f.Agree(c.value, other)))
			return a.find(meaning, a.f.Params, formula, decide.Glance).Outcome() != verdict.Found
		}
		if len(chosen) == limit || a.ctx.Err() != nil {
			return
		}
		forbidden := a.within(where, core.Not(a.f.Giving(c.value, a.allowed)))
		if a.decider.Probe(a.ctx, a.f.Params, forbidden).Example() != nil || slices.ContainsFunc(chosen, alike) {
			continue
		}
		value, role := a.simplified(where, c.value), lo.Ternary(len(where) > 0, MissingCase, Other)
		if c.name != decided && !a.isOneCase(value, c.value) {
			continue
		}
		if offer(role, c.name, core.Implies(where.Condition(), core.Eq(a.f.Result, value))) {
			chosen = append(chosen, c.value)
		}
	}
}

// isOneCase reports whether value, to which an implementation comes in a region, is just one branch of its body.
func (a *adviser) isOneCase(value, body core.Term) bool {
	branches := core.Contains[*core.If](value, nil) || core.Contains[*core.Match](value, nil)
	return !branches && (!core.Same(value, body) || has(plain(a.f, value.Type()), value))
}

// atWitness returns the clauses that answer the witness's question and no other.
func (a *adviser) atWitness() []Closing {
	w := a.determined.Witness
	if w == nil || a.Sample != nil {
		return nil
	}
	var at []core.Term
	for _, b := range w.Input {
		at = append(at, core.Eq(b.Var, core.Literal(b.Value, b.Var.T)))
	}
	var closings []Closing
	var taken []string
	for _, v := range w.Results {
		answer := core.Implies(core.And(at...), core.Eq(a.f.Result, core.Literal(v, w.ResultType)))
		if g, ok := a.word(decided, answer, false, &taken); ok {
			closings = append(closings, Closing{Trial: Trial{guess: g}, Role: Other})
		}
	}
	return a.tried(closings)
}

type solution struct {
	name string
	fns  []core.Term
}

// solutions returns the implementations, and the functions that the checks came upon.
func (a *adviser) solutions() (all []solution) {
	for _, impl := range a.Implementations {
		if impl.Bodies != nil {
			name := lo.Ternary(a.f.Own != nil && impl.Name == a.f.Var.Name, "otherwise", "as_"+impl.Name)
			all = append(all, solution{name, a.Lambdas(impl.Bodies)})
		}
	}
	if w := a.determined.Witness; w != nil {
		for _, s := range w.Functions {
			if s.Name == "" {
				all = append(all, solution{decided, s.Fns})
			}
		}
	}
	// In Lean, a clause that calls the implementation would speak of the unknown.
	namesake := func(call *core.Call) bool { return a.Function(call.Def.Name) != nil }
	calls := func(fn core.Term) bool { return core.ContainsDeep(fn, core.UserCode, namesake) }
	return slices.DeleteFunc(all, func(s solution) bool { return slices.ContainsFunc(s.fns, calls) })
}

// decided names a clause that has no better name.
const decided = "decided"

// choices returns results worth trying, the likeliest to be meant first.
func (a *adviser) choices() []choice {
	var given, found, all []choice
	for _, s := range a.solutions() {
		if c := (choice{s.name, a.f.Of(s.fns[0])}); s.name == decided {
			found = append(found, c)
		} else {
			given = append(given, c)
		}
	}
	add := func(t core.Term) { all = append(all, choice{decided, t}) }
	// What the clauses compare the result with are the ends of its range.
	core.Walk(a.allowed, func(t core.Term) bool {
		if p, ok := t.(*core.Prim); ok && isComparison(p) {
			for i, side := range p.Args {
				switch end := p.Args[1-i]; {
				case side != core.Term(a.f.Result) || !a.onInputs(end):
				case p.Op != core.OpLt:
					add(end)
				case end.Type().Numeric():
					add(core.NewPrim([]core.Op{core.OpSub, core.OpAdd}[i], end, core.Number(1, end.Type())))
				}
			}
		}
		return true
	})
	for _, t := range plain(a.f, a.f.Result.T) {
		add(t)
	}
	// For a truth value, or a number in a plain range, what synth would add to those is arbitrary.
	if a.f.Result.T.Kind == core.KindData || len(a.Laws) > 0 || !a.onlyCompared() && a.f.Result.T.Numeric() {
		endless, suits := func(*core.Def) bool { return false }, func(int, core.Term) bool { return true }
		for _, fns := range synth.Candidates(a.ctx, a.Spec, endless, suits) {
			add(a.f.Of(fns[0]))
		}
	}
	return slices.Concat(given, all, found)
}

// plain returns the parameters and the small values of type t, and structures made of such.
func plain(f *core.Function, t *core.Type) (all []core.Term) {
	for _, v := range f.Params {
		if v.T.Equal(t) {
			all = append(all, v)
		}
	}
	if t.Is(core.ProdData) {
		for _, args := range synth.Combine([][]core.Term{plain(f, t.Args[0]), plain(f, t.Args[1])}, maxValues) {
			all = append(all, &core.Construct{T: t, Args: args})
		}
		return all
	}
	for _, v := range eval.First(max(maxValues-len(all), 0), t, 0) {
		all = append(all, core.Literal(v, t))
	}
	return all
}

// extremes returns the conditions that the result is the least, or the greatest, of those allowed.
func (a *adviser) extremes() (all []choice) {
	t, wrap := a.f.Result.T, func(n core.Term) core.Term { return n }
	if t.Is(core.OptionData) {
		t, wrap = t.Args[0], func(n core.Term) core.Term {
			return &core.Construct{T: a.f.Result.T, Ctor: core.Some, Args: []core.Term{n}}
		}
	}
	// Where the range has plain ends, those are among the choices already.
	if !t.Numeric() || !a.pointwise || t.Equal(a.f.Result.T) && a.onlyCompared() {
		return nil
	}
	own, other := &core.Var{Name: "chosen", T: t}, &core.Var{Name: "other", T: t}
	for i, name := range []string{"least", "greatest"} {
		sides := []core.Term{own, other}
		ordered := core.NewPrim(core.OpLe, sides[i], sides[1-i])
		best := core.Forall([]*core.Var{other}, core.Implies(a.f.Giving(wrap(other), a.allowed), ordered))
		if t.Equal(a.f.Result.T) {
			best = core.Replace(best, []*core.Var{own}, []core.Term{a.f.Result})
		} else {
			best = core.Forall([]*core.Var{own}, core.Implies(core.Eq(a.f.Result, wrap(own)), best))
		}
		all = append(all, choice{name, a.simplified(nil, best)})
	}
	return all
}

func isComparison(p *core.Prim) bool {
	return p.Op == core.OpEq || p.Op == core.OpLe || p.Op == core.OpLt
}

// onlyCompared reports whether the clauses only compare the result, as it is, with other things.
func (a *adviser) onlyCompared() bool {
	plain := true
	computed := func(side core.Term) bool { return side != core.Term(a.f.Result) && !a.onInputs(side) }
	core.Walk(a.allowed, func(t core.Term) bool {
		p, ok := t.(*core.Prim)
		compares := ok && isComparison(p) && !slices.ContainsFunc(p.Args, computed)
		plain = plain && t != core.Term(a.f.Result)
		return !compares
	})
	return plain
}

// isPointless reports whether a guess is at odds with the body of a Lean function, or only repeats a body.
func (a *adviser) isPointless(t Trial) bool {
	repeats := func(impl core.Implementation) bool {
		return a.f != nil && impl.Bodies != nil && core.Same(t.guess.Term, core.Eq(a.f.Result, impl.Bodies[0]))
	}
	return len(a.Theorems) > 0 && a.rulesOutAll(t) || slices.ContainsFunc(a.Implementations, repeats)
}

// tried keeps the guesses about a lone function that leave the spec realizable.
func (a *adviser) tried(closings []Closing) []Closing {
	a.each(len(closings), func(i int) {
		c := &closings[i]
		c.Trial, c.Function = a.describe(c.guess), a.f.Var.Name
		if a.isPointless(c.Trial) {
			return
		}
		a.realize(&c.Trial)
		if c.Realizable.Holds() {
			c.Determined = a.determinedWith(*c)
		}
	})
	return slices.DeleteFunc(closings, func(c Closing) bool { return !c.Realizable.Holds() })
}

// determinedWith asks whether the clause determines the spec, or in an interface its own field.
func (a *adviser) determinedWith(c Closing) Grade {
	spec := a.extended(c.guess)
	inquiry := check.NewInquiry(a.ctx, spec, a.decider)
	if spec.Interface && len(spec.Abstract) == 0 {
		return a.grade(inquiry.DeterminedOn(spec.Function(c.Function)))
	}
	return a.grade(inquiry.Determined())
}

// closingProperties returns the new properties that close the whole gap, but for a law that cannot be pasted.
func (a *adviser) closingProperties(properties []Property) []Closing {
	closings := make([]Closing, len(properties))
	a.each(len(properties), func(i int) {
		if p := properties[i]; p.Status == New && (p.Paste != "" || !p.guess.law) && !a.isPointless(p.Trial) {
			closings[i] = Closing{Trial: p.Trial, Role: Other, Function: p.f.Var.Name}
			closings[i].Determined = a.determinedWith(closings[i])
		}
	})
	return slices.DeleteFunc(closings, func(c Closing) bool { return !c.Determined.Holds() })
}
