package check

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/patch"
	"github.com/tightspec/tightspec/verdict"
)

// A patch is first tested on the instances of the clauses that reach it, which rejects nearly all.
// For a survivor each such instance is proved, given that the unchanged functions meet the spec.

// A start is the functions that patches change.
type start struct {
	verdict.Solution // Fns is nil for any solution at all
	// assumes names the check that would show it to be a solution, unless it is proved to be one.
	assumes []string
	own     bool // as in a proposal
}

// A family is the patches of one shape.
type family struct {
	patch.Shape
	obligations map[*part][]patch.Obligation
	// derived has the clauses that need no proof, as the user's own proofs get them from the others.
	derived map[string]bool
	// followers gives the functions that are changed along with another, over the shape's variables.
	followers map[int]follower
	decoders  []string // as in a finding
}

func (s *tester) newFamily(shape patch.Shape) *family {
	derived := s.Derived(func(v *core.Var) bool { return shape.Changes(v) || !s.from.own })
	return &family{Shape: shape, obligations: map[*part][]patch.Obligation{}, derived: derived}
}

func (f *family) of(s *part) []patch.Obligation {
	if f.derived[s.clause.Name] {
		return nil
	}
	if _, done := f.obligations[s]; !done && slices.ContainsFunc(s.names, f.Changes) {
		f.obligations[s] = f.Obligations(s.Statement)
	}
	return f.obligations[s]
}

// A trial is one patch.
type trial struct {
	*family
	change []core.Term   // as in a verdict.Solution
	holes  core.Bindings // the values of the shape's variables
	input  core.Bindings // on which it changes the result of the function that is compared
	edit   core.Term     // that it was made from, or nil
	open   int           // the obligations that evaluation does not settle
}

// A tester tests and proves patches to one start.
type tester struct {
	*pass
	from    start
	named   []core.Term // the start's functions as calls of definitions, so that they are cheap to copy
	machine *eval.Machine
	order   []*part            // the last to stop a patch comes first
	needed  []*part            // those that have rejected one
	long    map[core.Term]bool // the breaches of obligations that have used up a run
}

// Steps of the evaluator: for all patches to one function, for one term, for a short try, and as the price of a search.
const patchFuel, patchRun, shortRun, searchPrice = 16_000_000, 100_000, 5_000, 40_000

func (p *pass) newTester(from start) *tester {
	s := &tester{pass: p, from: from, named: core.Terms(p.Unknowns()), order: slices.Clone(p.parts())}
	s.long = map[core.Term]bool{}
	s.machine = &eval.Machine{Fuel: patchFuel, PerRun: patchRun, Done: p.ctx.Done()}
	for i, fn := range from.Fns {
		f := p.Functions[i]
		def := &core.Def{Name: f.Var.Name, Params: core.Fresh(f.Params), Result: f.Result.T}
		def.Define(core.Code{Body: core.App(fn, core.Terms(def.Params)...)})
		s.named[i] = core.Fun(f.Params, &core.Call{Def: def, Args: core.Terms(f.Params)})
	}
	return s
}

func (s *tester) spent() bool { return s.machine.Fuel <= 0 || s.ctx.Err() != nil }

// trial returns the patch of a family that gives some functions these changes, and has the followers follow.
func (s *tester) trial(f *family, changes map[int]core.Term) *trial {
	made := &trial{family: f, change: core.Terms(s.Unknowns())}
	for i, change := range changes {
		made.change[i] = change
	}
	leaders := slices.Clone(made.change)
	for i, g := range f.followers {
		made.change[i] = core.Fun(s.Functions[i].Params, s.folded(core.Replace(g.after, f.After, leaders)))
	}
	return made
}

// after returns the changed functions, which are closed unless the start is any solution.
func (s *tester) after(tr *trial) []core.Term {
	return lo.Map(tr.change, func(change core.Term, _ int) core.Term { return s.about(s.named, change) })
}

// values binds those of vars to which fns give a value.
func (s *tester) values(vars []*core.Var, fns []core.Term) (env core.Bindings) {
	for i, fn := range fns {
		if lambda, ok := fn.(*core.Lambda); ok {
			env = append(env, core.Binding{Var: vars[i], Value: lambda})
		} else if vars[i].T.Involves((*core.Type).IsMap) {
			continue // the value of a map does not keep its layout
		} else if v, err := s.machine.Run(fn, nil); err == nil {
			env = append(env, core.Binding{Var: vars[i], Value: v})
		}
	}
	return env
}

// env binds all that the obligations of a trial are about.
func (s *tester) env(tr *trial) core.Bindings {
	return slices.Concat(s.values(s.Unknowns(), s.named), s.values(tr.After, s.after(tr)), tr.holes)
}

// over returns a formula of an obligation with the trial's patch in it, and with fns for the unchanged functions.
func (s *tester) over(fns []core.Term, tr *trial, formula core.Term) core.Term {
	return s.folded(s.about(fns, core.Replace(tr.holes.Apply(formula), tr.After, tr.change)))
}

// varsOf returns the variables that are free in a formula of an obligation.
func (s *tester) varsOf(o patch.Obligation, formula core.Term) []*core.Var {
	free := core.FreeVars(formula)
	return lo.Filter(slices.Concat(s.Unknowns(), o.Vars), func(v *core.Var, _ int) bool {
		return slices.Contains(free, v)
	})
}

func (s *tester) stoppedBy(each *part) {
	s.order = slices.Insert(lo.Without(s.order, each), 0, each)
}

func (s *tester) rejectedBy(each *part) {
	s.stoppedBy(each)
	s.needed = lo.Union(s.needed, []*part{each})
}

// passes tests a patch. It reports false too once the fuel is gone.
func (s *tester) passes(tr *trial) bool {
	type pending struct {
		*part
		patch.Obligation
	}
	var later []pending
	env := s.env(tr)
	tr.open = 0
	for _, each := range s.order {
		for _, o := range tr.of(each) {
			outcome := s.settle(o, env)
			likely := slices.Contains(s.needed, each)
			if outcome == verdict.Found || outcome == verdict.Open && likely && s.breaks(tr, o) {
				s.rejectedBy(each)
				return false
			}
			if outcome == verdict.Open {
				tr.open++
			}
			if outcome == verdict.Open && !likely {
				later = append(later, pending{each, o})
			}
		}
	}
	for _, o := range later {
		if s.breaks(tr, o.Obligation) {
			s.rejectedBy(o.part)
			return false
		}
	}
	return !s.spent()
}

// settle evaluates an obligation. One that was too long to evaluate for an earlier patch gets a short try.
func (s *tester) settle(o patch.Obligation, env core.Bindings) verdict.Outcome {
	defer func() { s.machine.PerRun = patchRun }()
	if s.long[o.Breach] {
		s.machine.PerRun = shortRun
	}
	before := s.machine.Fuel
	outcome := decide.Settle(s.machine, o.Breach, env).Outcome()
	if before-s.machine.Fuel >= patchRun {
		s.long[o.Breach] = true
	}
	return outcome
}

// breaks searches for a false instance among those of an obligation.
func (s *tester) breaks(tr *trial, o patch.Obligation) bool {
	if s.spent() {
		return false
	}
	s.machine.Fuel -= searchPrice
	formula := s.over(s.named, tr, core.And(o.Given, core.Not(o.Claim)))
	return len(s.mentioned(formula)) == 0 && s.probe(s.varsOf(o, formula), formula) != nil
}

// proves is None if the patch turns the start into a solution, given that it is one.
// Otherwise it returns the part at which that stood too.
func (s *tester) proves(tr *trial, effort decide.Effort) (verdict.Evidence, *part) {
	all, env := verdict.All(), s.env(tr)
	for _, each := range s.order {
		for _, o := range tr.of(each) {
			a := decide.Settle(&eval.Machine{Fuel: 4 * patchRun, Done: s.ctx.Done()}, o.Breach, env)
			if !a.Settled() {
				a = s.meets(tr, each, o, effort)
			}
			if a.Outcome() == verdict.Found {
				s.rejectedBy(each)
			}
			if a.Outcome() != verdict.None {
				s.stoppedBy(each)
				return a, each
			}
			all = verdict.All(all, a)
		}
	}
	for i := range s.Functions {
		if g, follows := tr.followers[i]; follows {
			a := s.follows(i, g)
			if a.Outcome() != verdict.None {
				return a, g.rules[0]
			}
			all = verdict.All(all, a)
		}
	}
	return all, nil
}

// meets searches for a false instance among those of an obligation. A proof may show that there is no such instance
// at all, may compute with the start's functions, or may know only that they are a solution.
func (s *tester) meets(tr *trial, each *part, o patch.Obligation, effort decide.Effort) verdict.Evidence {
	meaning := "values on which a changed function breaks " + each.clause.Name
	ask := func(formula core.Term, examples bool, effort decide.Effort) verdict.Evidence {
		goal := s.goal(verdict.Determined+"-patch", meaning, s.varsOf(o, formula), formula, effort)
		goal.Given, goal.NoExample, goal.Unshown = core.True, !examples, true
		return s.decider.Find(s.ctx, goal)
	}
	anySolution := core.Terms(s.Unknowns())
	breach := core.And(o.Given, o.Before, core.Not(o.Claim))
	opaque := s.over(anySolution, tr, breach)
	a := ask(opaque, false, decide.Glance)
	if a.Settled() {
		return a
	}
	if s.from.Fns != nil {
		if given := s.over(s.named, tr, o.Given); s.probe(s.varsOf(o, given), given) == nil {
			if unreached := ask(given, false, effort); unreached.Settled() {
				return unreached
			}
		}
		a = ask(s.over(s.named, tr, breach), true, effort)
	}
	if a.Settled() || effort == decide.Glance && s.from.Fns != nil {
		return a
	}
	if proof := ask(core.And(termOf(s.bearingOn(opaque)), opaque), false, effort); proof.Settled() {
		return proof
	}
	return a
}

const maxAssumed = 12

// bearingOn returns the easiest parts that speak only of functions in a formula.
func (s *tester) bearingOn(formula core.Term) []*part {
	names := s.mentioned(formula)
	parts := lo.Filter(s.parts(), func(each *part, _ int) bool {
		overFunctions := slices.ContainsFunc(each.Vars, func(v *core.Var) bool { return v.T.HasFunc() })
		return len(each.names) > 0 && lo.Every(names, each.names) && !overFunctions
	})
	return parts[:min(len(parts), maxAssumed)]
}

const drawsPerObligation = 200

// tests counts different instances that reach a patch, meet their hypotheses, and hold. It is 0 if one does not hold.
func (s *tester) tests(tr *trial) (passed int) {
	env := s.env(tr)
	for _, each := range s.order {
		for _, o := range tr.of(each) {
			m := &eval.Machine{Fuel: 2 * patchRun, PerRun: patchRun, Done: s.ctx.Done()}
			seen := map[string]bool{}
			drawn := eval.NewSampler(o.Breach, s.decider.Seed).Inputs(o.Vars, 1, 4)
			for input := range eval.Take(drawsPerObligation, drawn) {
				key, values := input.String(), slices.Concat(env, input)
				if !seen[key] && m.Is(true, o.Given, values) {
					switch claim, _ := m.Run(o.Claim, values); claim {
					case core.Bool(false):
						return 0
					case core.Bool(true):
						passed++
					}
				}
				seen[key] = true
			}
		}
	}
	return passed
}
