package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/verdict"
)

// A study is the work on a comparison in a spec of several functions, or whose clauses relate
// several inputs. Two allowed results then show nothing: a witness is two whole solutions.
type study struct {
	comparison
	r verdict.Draft
	// gaps holds, for each function that is not yet pinned, the search for two results that its demands allow.
	gaps     map[int]searchedGap
	proofs   map[int]verdict.Evidence
	bounds   map[int]verdict.Evidence // from the instances of the laws at small inputs
	patchers []*patcher
	failure  verdict.Evidence
}

type searchedGap struct {
	gap
	search verdict.Evidence
}

const allAgree = "any two functions that meet the spec agree"

func (q comparison) newStudy(r verdict.Draft) *study {
	vars, _, two := q.textbook()
	r.Claim = core.Not(core.Exists(vars, two))
	s := &study{comparison: q, r: r, gaps: map[int]searchedGap{}}
	s.proofs, s.bounds = map[int]verdict.Evidence{}, map[int]verdict.Evidence{}
	if !q.observes {
		q.known.studies[q.compared[0].f.Var] = s
	}
	return s
}

// textbook returns the formula that two solutions differ, with all its variables, and those of the second solution.
func (q comparison) textbook() (vars, second []*core.Var, two core.Term) {
	second = q.secondCopy(func(v *core.Var) bool { return q.Function(v.Name).Auxiliary })
	differ := q.differ(core.Terms(second), core.Terms(q.Unknowns()))
	two = core.And(core.All(q.Closed()), q.whole(core.Terms(second)), differ)
	return slices.Concat(lo.Union(q.Unknowns(), second), q.params()), second, two
}

// A route is one way to a verdict. It reports whether it got there.
type route func() (verdict.Draft, bool)

// follow takes the routes in turn, and says what is known if none settles the question.
func (s *study) follow(routes ...route) verdict.Draft {
	if r, settled := s.take(routes...); settled {
		return r
	}
	return s.unsettled()
}

func (s *study) take(routes ...route) (r verdict.Draft, settled bool) {
	for _, try := range routes {
		// What is too large for one route may suit the next.
		_ = core.Attempt(func() { r, settled = try() })
		if s.failure.Failed() {
			return s.r.On(s.failure, ""), true
		}
		if settled {
			return r, true
		}
	}
	return s.r, false
}

// run tries every route, cheapest first.
func (s *study) run() verdict.Draft {
	proofs := []route{s.byEasySlices, s.byEarlierFindings, s.byShapes, s.byOneInput}
	first := append(slices.Clip(proofs), s.byImplementations)
	sparing := s.sparing && !s.Interface
	// A long try at a proof is wasted on a function that a patch refutes, and so is one at the wrong patch.
	if sparing {
		first = slices.Concat([]route{s.withShortTries(first)}, proofs, []route{s.bySurvivors})
	}
	if r, settled := s.take(first...); settled {
		return r
	}
	// What a patch so nearly refutes is unlikely to be proved, and no whole function will be easier than the patch.
	if sparing && s.nearlyOpen() {
		return s.follow(s.byProposals, s.byAnySolution)
	}
	return s.follow(s.byProposals, s.byNearInstances, s.bySlicedLaws, s.byWholeSpec, s.byAnySolution, s.bySmallInputs)
}

func (s *study) nearlyOpen() bool {
	return slices.ContainsFunc(s.patchers, func(p *patcher) bool { return len(p.survivors) > 0 })
}

// withShortTries is the route that takes others with short tries alone, and forgets the searches that they leave open.
func (s *study) withShortTries(routes []route) route {
	return func() (verdict.Draft, bool) {
		whole := s.comparison
		s.comparison = whole.in(s.briefly())
		s.known = whole.known
		defer func() {
			s.comparison = whole
			clear(s.known.tried)
			maps.DeleteFunc(s.gaps, func(_ int, g searchedGap) bool { return !g.search.Settled() })
		}()
		return s.take(routes...)
	}
}

// resume tries again the routes that gain from what has since been found about other functions.
// q is the same question, with time of its own.
func (s *study) resume(q comparison) verdict.Draft {
	s.comparison = q
	return s.follow(s.byEasySlices, s.byEarlierFindings, s.byShapes, s.byOneInput, s.byNearInstances,
		s.bySlicedLaws, s.bySmallInputs)
}

// open returns the compared functions that are not yet shown to be determined.
func (s *study) open() []*target {
	return lo.Filter(s.compared, func(t *target, _ int) bool {
		return s.proofs[t.index].Outcome() != verdict.None && s.known.pins[t.f.Var] == nil
	})
}

// proving puts a search for a proof to each open function, and is settled if none is left.
func (s *study) proving(search func(*target) verdict.Evidence) (verdict.Draft, bool) {
	for _, t := range s.open() {
		s.proofs[t.index] = search(t)
		if s.proofs[t.index].Failed() {
			s.failure = s.proofs[t.index]
		}
	}
	if len(s.open()) > 0 {
		return s.r, false
	}
	r := s.r.Absent(verdict.All(lo.Map(s.compared, func(t *target, _ int) verdict.Evidence {
		if known := s.known.pins[t.f.Var]; known != nil {
			return known.Evidence
		}
		return s.proofs[t.index]
	})...), allAgree)
	if known := s.known.pins[s.compared[0].f.Var]; s.Interface && known != nil && len(clausesOf(known.from)) > 0 {
		r.Details = []string{"it follows from " + some(clausesOf(known.from))}
	}
	return r, true
}

func (s *study) byEasySlices() (verdict.Draft, bool) {
	s.pinEasily()
	return s.proving(func(t *target) verdict.Evidence {
		if t.f == s.Functions[t.index] {
			return verdict.Evidence{}
		}
		return s.easily(t)
	})
}

func (s *study) byShapes() (verdict.Draft, bool) { return s.proving(s.byShape) }

func (s *study) byNearInstances() (verdict.Draft, bool) { return s.proving(s.byInstances) }

// bySmallInputs finds a bound for each function that has none from its demands. It proves one with few inputs.
func (s *study) bySmallInputs() (verdict.Draft, bool) {
	return s.proving(func(t *target) verdict.Evidence {
		// A candidate says more than a bound that it lies beyond.
		if s.gaps[t.index].search.Outcome() != verdict.NoneSmall && !s.nearlyOpen() {
			s.bounds[t.index] = s.onSmallInputs(t)
		}
		return s.bounds[t.index]
	})
}

// byOneInput searches for two results that the clauses about one input allow.
func (s *study) byOneInput() (verdict.Draft, bool) {
	return s.proving(func(t *target) verdict.Evidence {
		demands := s.demandsOn(t)
		g, effort := t.gapOf(demands), decide.Proof
		if s.allLocal && len(s.Functions) == 1 {
			g, effort = t.pointwise(), decide.Full
		}
		if old, ok := s.gaps[t.index]; ok && core.Same(old.allowed(), g.allowed()) {
			return verdict.Evidence{}
		}
		a := g.search(effort)
		s.gaps[t.index] = searchedGap{g, a}
		switch {
		case a.Outcome() == verdict.None:
			return s.pinned(t, a, partsOf(demands), nil)
		case a.Settled():
			return a.OnlyAbsence("")
		}
		return s.withOneHard(t)
	})
}

func (s *study) bySlicedLaws() (verdict.Draft, bool) {
	var reference []core.Term
	if len(s.patchers) > 0 {
		reference = s.patchers[0].from.Fns
	}
	return s.proving(func(t *target) verdict.Evidence {
		var needed []*part
		if at := slices.IndexFunc(s.patchers, func(p *patcher) bool { return p.t.index == t.index }); at >= 0 {
			needed = s.patchers[at].needed
			// A proof is unlikely of what a patch so nearly refutes.
			if s.large() && len(s.patchers[at].survivors) > 0 && s.gaps[t.index].search.Outcome() == verdict.Found {
				return s.bySlice(t, needed, nil)
			}
		}
		return s.bySlices(t, needed, reference)
	})
}

// byEarlierFindings looks for a difference between two solutions that were found for another function.
func (s *study) byEarlierFindings() (verdict.Draft, bool) {
	for _, earlier := range s.known.findings {
		for _, t := range s.open() {
			if earlier.other.Change[t.index] == core.Term(t.f.Var) {
				continue
			}
			found := *earlier
			found.decoders = nil
			found.differ = s.find(verdict.Determined+"-changed", "an input on which a patch changes a function",
				t.f.Params, s.folded(t.differ(found.one.Fns, found.other.Fns)), decide.Glance)
			if found.differ.Outcome() == verdict.Found {
				return t.refute(s.r, found), true
			}
		}
	}
	return s.r, false
}

// byImplementations compares the user's implementations with each other, and patches the first that may conform.
func (s *study) byImplementations() (verdict.Draft, bool) {
	solutions := lo.FilterMap(s.given, func(impl *proposal, _ int) (*verdict.Solution, bool) {
		return impl.solution(), impl.Fns != nil && impl.solution() != nil
	})
	for _, other := range lo.Drop(solutions, 1) {
		if found := s.achieves(s.differingFrom(*solutions[0]), other.Fns); found.Outcome() == verdict.Found {
			if r, ok := s.twoFunctions(*solutions[0], *other, found); ok {
				return r, true
			}
		}
	}
	if from, ok := s.implemented(); ok {
		return s.byPatches(from)
	}
	return s.r, false
}

// longFunction is the size from which a patch is easier to read than a whole function.
const longFunction = 40

// byProposals does the same with the functions that follow the spec's equations.
func (s *study) byProposals() (verdict.Draft, bool) {
	if !s.synthesizes() || s.base() == nil {
		return s.r, false
	}
	base := *s.base()
	var whole verdict.Draft
	var differs bool
	if other, found := s.obvious(s.differingFrom(base)); other != nil {
		whole, differs = s.twoFunctions(base, *other, found)
		short := func(fn core.Term) bool { return core.Size(fn, longFunction) < longFunction }
		if differs && lo.EveryBy(other.Fns, short) {
			return whole, true
		}
	}
	if base.Name == "" {
		if r, ok := s.byPatches(start{Solution: base}); ok {
			return r, true
		}
	}
	if differs {
		return whole, true
	}
	// Whether there is a gap may depend on what the auxiliary functions are.
	for _, each := range s.proposals() {
		if s.hasAuxiliary() && each.solution() != nil && !s.sameSetting(base, *each.solution()) {
			if r, ok := s.byPatches(start{Solution: *each.solution()}); ok {
				return r, true
			}
		}
	}
	return s.r, false
}

func (s *study) newPatcher(t *target, from start) *patcher {
	inputs := t.usualInputs()
	var results []core.Value
	if g := s.gaps[t.index]; g.search.Outcome() == verdict.Found {
		example := g.search.Example()
		inputs, results = append(inputs, example.Only(t.f.Params)), []core.Value{example.Of(g.a), example.Of(g.b)}
	}
	return s.comparison.newPatcher(t, from, inputs, results)
}

func (s *study) byPatches(from start) (verdict.Draft, bool) {
	encoders, others := lo.FilterReject(s.open(), func(t *target, _ int) bool { return len(t.decoders()) > 0 })
	for _, t := range slices.Concat(encoders, others) {
		p := s.newPatcher(t, from)
		s.patchers = append(s.patchers, p)
		if r, ok := s.byPatch(t, p, p.search()); ok {
			return r, true
		}
	}
	return s.r, false
}

// bySurvivors gives long tries to the patches that have passed their tests.
func (s *study) bySurvivors() (verdict.Draft, bool) {
	for _, p := range s.patchers {
		p.pass = s.pass
		t, open := lo.Find(s.open(), func(t *target) bool { return t.index == p.t.index })
		if !open {
			continue
		}
		if r, ok := s.byPatch(t, p, p.again()); ok {
			return r, true
		}
	}
	return s.r, false
}

// byPatch refutes that t is determined, if a patcher has found a second solution.
func (s *study) byPatch(t *target, p *patcher, found *finding) (verdict.Draft, bool) {
	if p.failure.Failed() {
		s.failure = p.failure
	}
	if found == nil || found.differ.Outcome() != verdict.Found {
		return s.r, false
	}
	s.known.findings = append(s.known.findings, found)
	return t.refute(s.r, *found), true
}

const twoThatDiffer = "two functions that meet the spec, and an input on which they differ"

func (q comparison) differingFrom(base verdict.Solution) synthesisGoal {
	return synthesisGoal{verdict.Determined, twoThatDiffer, q.params(), q.differ(base.Fns, core.Terms(q.Unknowns()))}
}

// byWholeSpec puts all the clauses to the solver at once: for a proof, to fit a second solution, and for two tables.
func (s *study) byWholeSpec() (verdict.Draft, bool) {
	if !s.synthesizes() {
		return s.r, false
	}
	vars, second, two := s.textbook()
	base := s.base()
	prover := s.pass
	// Whatever equals one solution equals the others, and the one gives an induction more to go on.
	if base != nil && !slices.ContainsFunc(s.compared, func(t *target) bool { return t.f.UpTo != nil }) {
		a := s.proof(verdict.Determined+"-solution", "a function that meets the spec and differs from a known solution",
			slices.Concat(s.Unknowns(), s.params()), core.And(core.All(s.Closed()), s.differingFrom(*base).formula),
			decide.Proof)
		if a.Outcome() == verdict.None {
			return s.r.Absent(a, allAgree), true
		}
		prover = s.briefly()
	}
	proof := prover.proof(verdict.Determined+"-functions", twoThatDiffer, vars, two, decide.Proof)
	if proof.Outcome() == verdict.None {
		return s.r.Absent(proof, allAgree), true
	}
	if base != nil {
		if other, found := s.solutionWhere(s.differingFrom(*base)); other != nil {
			if r, ok := s.twoFunctions(*base, *other, found); ok {
				return r, true
			}
		}
	}
	a := s.find(verdict.Determined+"-tables", twoThatDiffer, vars, two, decide.Glance)
	if a.Outcome() == verdict.Found {
		return s.twoFunctions(*s.solutionIn(a, s.Unknowns()), *s.solutionIn(a, second), a)
	}
	return s.r.Absent(a, allAgree), a.Settled() || a.SolverTrouble() && s.bounded().Outcome() != verdict.NoneSmall
}

// byAnySolution looks for a change that turns any solution into two, so that none has to be written down.
func (s *study) byAnySolution() (verdict.Draft, bool) {
	var assumes []string
	if s.realizable().Verdict() != verdict.Proved {
		assumes = []string{verdict.Realizable}
	}
	if s.instance || s.certain && assumes != nil {
		return s.r, false
	}
	for _, t := range s.open() {
		g := s.gaps[t.index]
		if g.search.Outcome() != verdict.Found {
			continue
		}
		// Where no law relates two inputs, none minds a change at one.
		found := g.search
		if !s.allLocal || len(s.Functions) > 1 {
			found = s.newPatcher(t, start{assumes: assumes}).twoResults(g.gap)
		}
		if found.Outcome() == verdict.Found {
			return assuming(g.report(s.r, found, s.allLocal && len(s.Functions) == 1), assumes), true
		}
	}
	return s.r, false
}

// bounded combines the searches of the open functions for two allowed results.
func (s *study) bounded() verdict.Evidence {
	return verdict.All(lo.Map(s.open(), func(t *target, _ int) verdict.Evidence {
		if bound := s.bounds[t.index]; bound.Outcome() == verdict.NoneSmall {
			return bound
		}
		return s.gaps[t.index].search.OnlyAbsence("")
	})...)
}

// unsettled says how far the study came, and what stood in its way.
func (s *study) unsettled() verdict.Draft {
	local := s.bounded()
	if len(s.open()) > 0 && (local.Outcome() == verdict.NoneSmall || local.SolverTrouble()) {
		return s.r.Absent(local, allAgree)
	}
	for _, p := range s.patchers {
		if r, ok := p.candidate(s.r); ok {
			return r
		}
	}
	needed := lo.Uniq(lo.FlatMap(s.patchers, func(p *patcher, _ int) []*part { return p.needed }))
	advice := "two implementations that conform and differ would refute it"
	if !s.Interface {
		advice += ", and --certify may prove it"
	}
	var r verdict.Draft
	switch {
	case s.ctx.Err() != nil:
		r = s.r.Unknown("%v", core.OutOfTime)
	case len(clausesOf(needed)) > 0:
		r = s.r.Unknown("every change that was tried breaks a clause, and no proof was found that all do; %s", advice)
		r.Details = []string{"a proof would have to come from " + some(clausesOf(needed))}
	default:
		r = s.r.Unknown("neither a second function nor a proof was found; %s", advice)
		r.Details = s.whyNoPatch()
	}
	return r
}

// whyNoPatch says why no change was tested, and which clauses then were in the way.
func (s *study) whyNoPatch() []string {
	parts := lo.FlatMap(s.open(), func(t *target, _ int) []*part { return t.own(func(*core.Var) bool { return true }) })
	why := "no function is known to meet " + cmp.Or(some(clausesOf(parts)), "the spec") + ", so there is none to change"
	if len(s.patchers) > 0 {
		why = "the known solution could not be run on any input, so no change to it was tested"
	}
	if slices.ContainsFunc(s.patchers, func(p *patcher) bool { return p.unfit }) {
		why = "the implementation breaks the spec where it was to be changed"
	}
	if s.opaque != "" {
		why += fmt.Sprintf("; %s is opaque", s.opaque)
	}
	return []string{why}
}

const mostNames = 4

// some lists the first few of names.
func some(names []string) string {
	if len(names) > mostNames+1 {
		names = append(slices.Clone(names[:mostNames]), fmt.Sprint(len(names)-mostNames, " more"))
	}
	return words.List(names)
}
