package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/decide/patch"
	"github.com/tightspec/tightspec/verdict"
)

// The second solution is sought as a patch to the first. A patch at one point is the easiest to prove, so it comes
// first, and is then widened if it can be. Where the laws carry a change from one input to others, the patch is to
// a region or to the whole function. Edits that would hurt come before those that would not, and ordinary inputs
// before corners.

// A finding is two solutions that differ.
type finding struct {
	one, other verdict.Solution
	differ     verdict.Evidence // the search for an input on which they do
	assumes    []string
	narrow     bool     // they differ on that input alone
	decoders   []string // the functions with which the compared one changes its format
}

// A survivor is a patch that passed its tests, and was not proved.
type survivor struct {
	*trial
	stood *part
	why   verdict.Evidence
}

// A patcher searches the patches to one function of one start.
type patcher struct {
	*tester
	t       *target
	at      []point
	edits   []core.Term
	regions []core.Term
	spot    patch.Point
	pointed *family // of the patches at spot
	// shows, if not nil, says whether a patch is of use.
	shows func(*trial) bool

	survivors []survivor
	failure   verdict.Evidence // of the tool
	// unfit says that the start was seen to break the spec.
	unfit bool
}

// Limits on the survivors of one kind of patch: those that are collected, and those that get every effort.
const maxSurvivors, maxProofs = 10, 2

func (q comparison) newPatcher(t *target, from start, inputs []core.Bindings, results []core.Value) *patcher {
	s := &patcher{tester: q.newTester(from), t: t}
	s.at, s.edits, s.regions = s.points(t, inputs), patch.Edits(t.f, q.Library), t.regions(q.demandsOn(t))
	s.spot = patch.PointOf(t.f)
	s.pointed = s.newFamily(s.shape(s.spot.Condition()))
	for _, v := range results {
		s.edits = core.AppendNew(s.edits, core.Literal(v, t.f.Result.T))
	}
	return s
}

func (s *patcher) done() bool { return s.spent() || s.unfit || s.failure.Failed() }

// search returns a second solution, or nil.
func (s *patcher) search() *finding {
	s.at = slices.DeleteFunc(s.at, func(at point) bool { return at.old == nil })
	if len(s.at) == 0 {
		return nil
	}
	if decoders := s.t.decoders(); len(decoders) > 0 {
		if tr, proof := s.first(s.swaps(decoders)); tr != nil {
			return s.finding(tr, proof)
		}
	}
	tr, proof := s.first(s.atPoints(s.pointed))
	if tr != nil {
		return s.widened(tr, proof)
	}
	if followed := s.followed(s.t, s.pointed.Shape); followed != nil {
		tr, proof = s.first(s.atPoints(followed))
	}
	if tr == nil && s.from.Fns != nil {
		tr, proof = s.first(s.inRegions([]core.Term{core.True}, patch.Branches(s.t.call(s.from.Fns)), s.at))
	}
	if tr == nil {
		tr, proof = s.first(s.inRegions(s.regions, s.edits, s.at))
	}
	if tr == nil {
		tr, proof = s.first(s.swaps(nil))
	}
	if tr == nil {
		return nil
	}
	return s.finding(tr, proof)
}

// again returns a second solution among the survivors that leave the least to prove, or nil.
func (s *patcher) again() *finding {
	waiting := lo.Map(s.survivors, func(each survivor, _ int) *trial { return each.trial })
	if tr, proof := s.easiest(waiting); tr != nil {
		return s.finding(tr, proof)
	}
	return nil
}

func (s *patcher) shape(where core.Term) patch.Shape {
	return patch.Nowhere(s.Spec).With(s.t.index, where)
}

// trials yields patches that change the function on their input.
type trials = func(yield func(*trial) bool)

// first returns the first of some patches that is proved, with the proof; or nil.
// A solver is asked about the first that passes its tests, and then about those that leave it the least to do.
func (s *patcher) first(patches trials) (*trial, verdict.Evidence) {
	var waiting []*trial
	// No kind of patch may use all the fuel.
	reserve := s.machine.Fuel / 2
	for tr := range patches {
		if s.done() || len(waiting) == maxSurvivors || s.machine.Fuel < reserve {
			break
		}
		same := func(other *trial) bool { return tr.open > 0 && other.input.String() == tr.input.String() }
		if !s.survives(tr) || lo.CountBy(waiting, same) > 1 {
			continue
		}
		if tr.open == 0 || len(waiting) == 0 {
			proof := s.confirms(tr, decide.Glance)
			if proof.Outcome() == verdict.None {
				return tr, proof
			}
			if proof.Settled() {
				s.machine.Fuel -= patchFuel / maxSurvivors / 2
				continue
			}
		}
		waiting = append(waiting, tr)
	}
	return s.easiest(waiting)
}

// easiest puts to the solver the patches that leave it the least to do, and returns one that is proved; or nil.
func (s *patcher) easiest(waiting []*trial) (*trial, verdict.Evidence) {
	slices.SortStableFunc(waiting, func(a, b *trial) int { return cmp.Compare(a.open, b.open) })
	left := maxProofs
	for _, tr := range waiting {
		if left == 0 || s.unfit {
			break
		}
		proof := s.confirms(tr, decide.Proof)
		if proof.Outcome() == verdict.None {
			return tr, proof
		}
		if !proof.Settled() {
			left--
		}
	}
	return nil, verdict.Evidence{}
}

// survives tests a patch. One that is not at a point is first tested on the instances that reach its input.
func (s *patcher) survives(tr *trial) bool {
	if s.shows != nil && !s.shows(tr) {
		return false
	}
	alone := lo.CountBy(s.Unknowns(), tr.Changes) == 1
	if tr.holes == nil && alone {
		aimed := s.atPoint(s.pointed, point{input: tr.input}, s.t.f.Result)
		if aimed == nil {
			return false
		}
		aimed.change = tr.change
		if !s.passes(aimed) {
			return false
		}
	}
	return s.passes(tr)
}

// confirms is None if a patch that passed its tests is a second solution.
func (s *patcher) confirms(tr *trial, effort decide.Effort) verdict.Evidence {
	s.survivors = slices.DeleteFunc(s.survivors, func(old survivor) bool { return old.trial == tr })
	proof, stood := s.proves(tr, effort)
	switch {
	case proof.Failed():
		s.failure = proof
	case proof.Outcome() == verdict.None && s.mends(tr):
		s.unfit = true
		return verdict.Evidence{}
	case !proof.Settled():
		s.survivors = append(s.survivors, survivor{tr, stood, proof})
	}
	return proof
}

// mends reports whether an instance that reaches the patch is false without it, though the start is assumed to conform.
func (s *patcher) mends(tr *trial) bool {
	if len(s.from.assumes) == 0 || s.from.Fns == nil {
		return false
	}
	again := s.newTester(s.from)
	again.passes(&trial{family: tr.family, change: core.Terms(s.Unknowns()), holes: tr.holes})
	return len(again.needed) > 0
}

// gives returns the value of an edit at a point, if it does not count as the same as the old one; or nil.
func (s *patcher) gives(edit core.Term, at point) core.Value {
	f := s.t.f
	env := slices.Concat(s.values(s.Unknowns(), s.named), at.input, core.Bindings{{Var: f.Result, Value: at.old}})
	v, err := s.machine.Run(edit, env)
	if err != nil || !s.machine.Is(false, f.Agree(f.Result, core.Literal(v, f.Result.T)), env) {
		return nil
	}
	return v
}

// atPoint returns the patch of a family that has value for the result at one point.
func (s *patcher) atPoint(f *family, at point, value core.Term) *trial {
	var holes core.Bindings
	for i, part := range s.spot.Parts {
		v, err := s.machine.Run(part, at.input)
		if err != nil {
			return nil
		}
		holes = append(holes, core.Binding{Var: s.spot.Holes[i], Value: v})
	}
	tr := s.trial(f, map[int]core.Term{s.t.index: patch.Edited(s.t.f, holes.Apply(s.spot.Condition()), value)})
	tr.holes, tr.input = holes, at.input
	return tr
}

func (s *patcher) atPoints(f *family) trials {
	resultType := s.t.f.Result.T
	// A value will do where the point fixes all the parameters.
	exact := !slices.ContainsFunc(s.t.f.Params, func(v *core.Var) bool { return v.T.HasFunc() })
	ordinary, corners := lo.FilterReject(s.at, func(at point, _ int) bool { return !at.corner })
	// The first few ordinary points are tried before the corners, and the rest after them.
	few := min(len(ordinary), pointsPerSource)
	return func(yield func(*trial) bool) {
		seen := map[string]bool{}
		for _, points := range [][]point{ordinary[:few], corners, ordinary[few:]} {
			for _, edit := range s.edits {
				for _, at := range points {
					v := s.gives(edit, at)
					if v == nil {
						continue
					}
					key, value := at.input.String()+core.FormatValue(v, resultType), edit
					if exact {
						value = core.Literal(v, resultType)
					}
					if seen[key] || len(key) > 2*longestPoint {
						continue
					}
					seen[key] = true
					tr := s.atPoint(f, at, value)
					if tr == nil {
						return
					}
					tr.edit = edit
					if !yield(tr) {
						return
					}
				}
			}
		}
	}
}

// inRegions yields each edit in each region, where it changes the result at one of the points.
func (s *patcher) inRegions(regions, edits []core.Term, points []point) trials {
	return func(yield func(*trial) bool) {
		for _, where := range regions {
			f := s.newFamily(s.shape(where))
			inside := lo.Filter(points, func(at point, _ int) bool { return s.machine.Is(true, where, at.input) })
			for _, edit := range edits {
				at, changes := lo.Find(inside, func(at point) bool { return s.gives(edit, at) != nil })
				if !changes {
					continue
				}
				tr := s.trial(f, map[int]core.Term{s.t.index: patch.Edited(s.t.f, where, edit)})
				tr.input = at.input
				if !yield(tr) {
					return
				}
			}
		}
	}
}

const maxSwaps = 40

// swaps yields patches that exchange a result with the next point's, or with an edit of it.
func (s *patcher) swaps(decoders map[int]int) trials {
	t := s.t.f.Result.T
	shape := s.shape(core.True)
	for i := range decoders {
		shape = shape.With(i, core.True)
	}
	f := s.newFamily(shape)
	for _, i := range slices.Sorted(maps.Keys(decoders)) {
		f.decoders = append(f.decoders, s.Functions[i].Var.Name)
	}
	return func(yield func(*trial) bool) {
		if t.HasFunc() || len(s.t.f.Params) == 0 {
			return
		}
		seen := map[string]bool{}
		for i, at := range s.at {
			next := core.Literal(s.at[(i+1)%len(s.at)].old, t)
			for _, edit := range slices.Concat([]core.Term{next}, s.edits) {
				v := s.gives(edit, at)
				if v == nil {
					continue
				}
				key := core.FormatValue(at.old, t) + core.FormatValue(v, t)
				if seen[key] || len(key) > longestPoint {
					continue
				}
				seen[key] = true
				tr := s.trial(f, s.t.swap(core.Literal(at.old, t), core.Literal(v, t), decoders))
				tr.input = at.input
				if len(seen) > maxSwaps || !yield(tr) {
					return
				}
			}
		}
	}
}

// widened returns the finding of a patch at a point, or that of the same edit in a region, if a glance proves it.
func (s *patcher) widened(tr *trial, proof verdict.Evidence) *finding {
	at, _ := lo.Find(s.at, func(at point) bool { return at.input.String() == tr.input.String() })
	s.machine.Fuel = patchFuel / 8
	left := maxProofs
	for wide := range s.inRegions(s.regions, []core.Term{tr.edit}, []point{at}) {
		if left == 0 || s.done() {
			break
		}
		if !s.survives(wide) {
			continue
		}
		left--
		if wider := s.confirms(wide, decide.Glance); wider.Outcome() == verdict.None {
			return s.finding(wide, wider)
		}
	}
	if s.unfit || s.failure.Failed() {
		return nil
	}
	return s.finding(tr, proof)
}

func (s *patcher) finding(tr *trial, proof verdict.Evidence) *finding {
	found := &finding{one: s.from.Solution, assumes: s.from.assumes, narrow: tr.holes != nil, decoders: tr.decoders}
	found.other = s.changed(s.from.Solution, tr.change)
	found.other.Breach = proof
	if len(found.assumes) == 0 {
		found.other.Breach = verdict.All(proof, found.one.Breach)
	}
	found.differ = decide.Replay(s.t.differ(found.one.Fns, found.other.Fns), tr.input)
	return found
}

// changed returns the functions that a change makes of a solution's. Nothing is yet known of them.
func (p *pass) changed(from verdict.Solution, change []core.Term) verdict.Solution {
	fns := lo.Map(change, func(fn core.Term, _ int) core.Term { return betaReduced(p.about(from.Fns, fn)) })
	return verdict.Solution{Fns: fns, Change: change}
}

// twoResults looks for an input and two results, such that any solution stays one if it is changed to give
// either there. It needs no solution to be written down. Its evidence shows the input, with g's variables.
func (s *patcher) twoResults(g gap) verdict.Evidence {
	constants := lo.Filter(s.edits, func(edit core.Term, _ int) bool { return core.Over(edit, s.t.f.Params...) })
	left := maxProofs
	for _, at := range s.at {
		var first core.Value
		var firstProof verdict.Evidence
		for _, edit := range constants {
			v, err := s.machine.Run(edit, at.input)
			if err != nil || s.done() || left == 0 {
				continue
			}
			example := slices.Concat(at.input, core.Bindings{{Var: g.a, Value: first}, {Var: g.b, Value: v}})
			var differ verdict.Evidence
			if first != nil {
				differ = decide.Replay(core.And(s.t.pre, core.Not(s.t.f.Agree(g.a, g.b))), example)
			}
			tr := s.atPoint(s.pointed, at, core.Literal(v, s.t.f.Result.T))
			if first != nil && differ.Outcome() != verdict.Found || tr == nil || !s.passes(tr) {
				continue
			}
			proof, _ := s.proves(tr, decide.Glance)
			switch {
			case proof.Outcome() != verdict.None:
				left--
			case first == nil:
				first, firstProof = v, proof
			default:
				return verdict.Exhibit(differ, firstProof, proof)
			}
		}
	}
	return verdict.Evidence{}
}
