package compare

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/lean/shape"
	"github.com/tightspec/tightspec/verdict"
)

// A loss is the search for something that one version of a theorem says, and another does not.
type loss struct {
	verdict.Evidence
	// The rest is set if it was Found on some values.
	narrowed bool              // they fail a hypothesis; otherwise they meet the conclusion
	part     string            // that hypothesis, or the part of the first one's conclusion that they fail
	input    core.Bindings     // if the solver found them
	printed  map[string]string // if Lean did
	shown    string            // the values, as the opening of a sentence
	// together says that the theorems of NEW make up for it, and by names them if it is known which.
	together bool
	by       []string
}

func undecided(reason string) loss { return loss{Evidence: verdict.Undecided(reason)} }

// readOff settles the directions in which one version has all of the other, word for word.
func (e *Edit) readOff() {
	e.forward, e.backward = undecided(""), undecided("")
	if e.Then == nil || e.paired() && e.lineup.Implies() {
		e.forward = loss{Evidence: verdict.InText(false)}
	}
	if e.Now == nil || e.paired() && e.lineup.Follows() {
		e.backward = loss{Evidence: verdict.InText(false)}
	}
}

// A Judge compares the versions of a statement by the values that they admit.
type Judge struct {
	Decider *decide.Decider
	Library core.Library
	After   []*Statement // all of NEW
}

// Judge settles what the translations of the two versions can.
func (j Judge) Judge(ctx context.Context, e *Edit) {
	err := core.Attempt(func() {
		if e.paired() && !e.forward.Settled() {
			e.forward = j.weigh(ctx, e)
		}
		if !e.forward.Holds() && !e.forward.Failed() {
			rest := j.rest(ctx, e)
			if rest.Holds() || rest.Failed() {
				rest.together = true
				e.forward = rest
			}
		}
		if e.paired() && !e.backward.Settled() {
			e.backward = j.weigh(ctx, newEdit(e.Now, e.Then))
		}
	})
	if err != nil && !e.forward.Settled() {
		e.forward = undecided(err.Error())
	}
}

// weigh looks for something that the earlier version of a statement says, and the later does not.
func (j Judge) weigh(ctx context.Context, e *Edit) loss {
	then, now := e.Then.Read, e.Now.Read
	if then == nil || now == nil {
		return undecided("it has no translation")
	}
	l := undecided("it does not translate: " + cmp.Or(now.Unread, then.Unread))
	if then.Unread+now.Unread == "" {
		l = j.weighAt(ctx, e, then.Theorem, now.Theorem)
	}
	if !l.Settled() && then.Sample != nil && now.Sample != nil {
		sample := j.weighAt(ctx, e, *then.Sample, *now.Sample)
		if sample.Outcome() == verdict.Found || sample.Failed() {
			return sample
		}
	}
	if reason := e.unseen(); reason != "" {
		l.Evidence = l.OnlyExample(reason)
	}
	return l
}

// weighAt is weigh for one reading of the two versions: in general, or at sample types.
func (j Judge) weighAt(ctx context.Context, e *Edit, then, now core.Theorem) loss {
	m := e.masked(then, now)
	if m.showsCode && !e.keepsCode() {
		return undecided("the fields that it is about have changed too")
	}
	w := j.weigher(ctx, e.subjects, e.Then, e.Now)
	w.swapped, w.subjects = e.swapsQuantifiers(), slices.Concat(w.subjects, m.unknowns)
	goal, porter := w.home(m.then)
	l := w.implies(claimOf(m.now, porter), goal)
	if m.showsCode {
		l.Evidence = l.OnlyExample("the two versions agree on the fields that are given, and need not on others")
	}
	return l
}

func (e *Edit) keepsCode() bool { return shape.Subjects(nil).Same(e.Then.Code, e.Now.Code) }

// unseen says what a translation may hide that would make the later version say less, or gives "".
func (e *Edit) unseen() string {
	one, other, l := e.Then, e.Now, e.lineup
	if c, ok := lo.Find(e.beneath, (*shape.Constant).Hidden); ok {
		return shifted(e.Now, c)
	}
	if !l.Conclusion.Kept() && isFolded(one) {
		return "part of its conclusion is true as it stands, and that both versions are true does not relate them"
	}
	hadOtherTypes := slices.ContainsFunc(l.Variables.Lost, func(i int) bool { return one.Variables[i].IsType })
	for _, i := range l.Variables.Gained {
		if v := other.Variables[i]; v.IsInstance || v.IsType && hadOtherTypes {
			return "only one version has the variable " + v.Name + " : " + v.Type.Text
		}
	}
	return ""
}

// isFolded reports whether the translation has computed a part of the conclusion away.
func isFolded(s *Statement) bool {
	return s.Read.Unread == "" && len(without(core.Conjuncts(s.Read.Conclusion), nil)) < len(s.Conclusion)
}

func shifted(s *Statement, c *shape.Constant) string {
	return s.Name + " rests on " + c.Name + ", which is not declared as it was"
}

// rest asks whether the theorems of NEW together give OLD's statement.
func (j Judge) rest(ctx context.Context, e *Edit) loss {
	old := e.Then
	rest := lo.Filter(j.After, func(s *Statement, _ int) bool {
		isProved := s.Read != nil && (s.Read.Clean || old.Read != nil && !old.Read.Clean)
		return s.Kind == shape.Theorem && s.Unit == e.latest().Unit && isProved
	})
	if old.Kind != shape.Theorem {
		return undecided("")
	}
	if names, ok := stateEachPart(rest, old); ok {
		return loss{Evidence: verdict.InText(false), by: names}
	}
	if old.Read == nil || old.Read.Unread != "" || isFolded(old) {
		return undecided("")
	}
	// A function is the same unknown on both sides only if NEW still has theorems about it.
	specified := lo.FlatMap(rest, func(s *Statement, _ int) []string { return s.subjects() })
	subjects := lo.Intersect(old.subjects(), specified)
	w := j.weigher(ctx, subjects, old, e.latest())
	w.sameOpaque = func(string) bool { return false }
	goal, porter := w.home(old.Read.Theorem)
	var facts []fact
	for _, s := range rest {
		// An unproved theorem may be false, and give anything. It counts only as part of the spec of the same function.
		isTrusted := s.Read.Clean || s == e.Now || len(sharedSubjects(old, s)) > 0
		if !isTrusted || s.Read.Unread != "" || !assumesNoMore(s, old) {
			continue
		}
		instances := claimOf(s.Read.Theorem, porter).instancesAt(goal)
		if len(instances) > 0 && len(subjects.Beneath(old.Statement, s.Statement)) == 0 {
			facts = append(facts, each(instances, func(i instance) fact { return fact{s.Name, i} })...)
		}
	}
	return w.together(facts, goal)
}

// stateEachPart returns theorems that, word for word, give each part of old's conclusion from its hypotheses.
func stateEachPart(rest []*Statement, old *Statement) (names []string, ok bool) {
	for i, part := range old.Conclusion {
		s, found := lo.Find(rest, func(s *Statement) bool {
			if !slices.ContainsFunc(s.Conclusion, func(p shape.Piece) bool { return p.Digest == part.Digest }) {
				return false
			}
			alone := *old.Statement
			alone.Conclusion = old.Conclusion[i : i+1]
			l := sharedSubjects(old, s).LineUp(&alone, s.Statement)
			// An unproved theorem that does without a hypothesis may be false for the lack of it.
			return l.Implies() && (s.Read.Clean || l.Hypotheses.Kept())
		})
		if !found {
			return nil, false
		}
		names = append(names, s.Name)
	}
	return lo.Uniq(names), true
}

// assumesNoMore reports whether each instance that s takes is one that old takes. A translation leaves them out.
func assumesNoMore(s, old *Statement) bool {
	return lo.EveryBy(s.Variables, func(v shape.Variable) bool {
		return !v.IsInstance || slices.ContainsFunc(old.Variables, func(own shape.Variable) bool {
			return own.Type.Text == v.Type.Text && shape.Subjects(nil).Same(own.Type, v.Type)
		})
	})
}

func (j Judge) weigher(ctx context.Context, subjects shape.Subjects, then, now *Statement) *weigher {
	isPlain := func(name string) bool {
		c := then.Shapes.Named(name)
		return c != nil && !c.Instanced
	}
	// With other parameters it is another function, and its results cannot be set beside the old ones.
	isShared := func(name string, _ int) bool {
		return isPlain(name) && shape.Subjects{name}.SameConstant(then.Shapes.Named(name), now.Shapes.Named(name))
	}
	readsTrue := sameWhereItReadsTheSame(subjects, then, now)
	return &weigher{
		ctx: ctx, decider: j.Decider, library: j.Library,
		subjects: lo.Filter(subjects, isShared),
		sameOpaque: func(name string) bool {
			if isStandIn(name) {
				return readsTrue
			}
			return isPlain(name) && subjects.SameConstant(then.Shapes.Named(name), now.Shapes.Named(name))
		},
	}
}

// isStandIn reports whether a definition stands for a condition that does not translate. It is named by its text.
func isStandIn(name string) bool { return strings.HasPrefix(name, "(") }

// sameWhereItReadsTheSame reports whether any two pieces of the statements that have one text have one meaning.
// The name of a stand-in does not say to which type a value is cast, so any two with a cast may have one text.
func sameWhereItReadsTheSame(subjects shape.Subjects, then, now *Statement) bool {
	pieces := slices.Concat(now.Hypotheses, now.Conclusion)
	for _, old := range slices.Concat(then.Hypotheses, then.Conclusion) {
		isSame := func(piece shape.Piece) bool { return subjects.Same(old, piece) }
		misleads := func(piece shape.Piece) bool { return old.Text == piece.Text && !isSame(piece) }
		losesCast := strings.Contains(old.Text, "↑") && !slices.ContainsFunc(pieces, isSame)
		if losesCast || slices.ContainsFunc(pieces, misleads) {
			return false
		}
	}
	return true
}
