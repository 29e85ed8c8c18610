package elab

import (
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// A value is an expression with its type. build may run once all types are solved.
type value struct {
	typ   *core.Type
	build func() core.Term
}

func constant(t core.Term) value { return value{t.Type(), func() core.Term { return t }} }

func buildAll(values []value) []core.Term {
	return lo.Map(values, func(v value, _ int) core.Term { return v.build() })
}

// An elaborator is one attempt at one declaration or clause.
type elaborator struct {
	lenient bool
	// unknowns holds every copy of each unsolved type. Solving overwrites them,
	// so a type never needs looking up.
	unknowns map[string][]*core.Type
	origins  []origin
	agenda
	hurried bool // inside a forced match, where Lean lets no other match wait
	spent   int  // terms elaborated or copied
	trials

	self   *core.Def   // the definition being elaborated, or nil
	needs  classes     // of its type variables
	lifted []*core.Def // its local recursive functions
}

// A match that Lean forces is on trial: if it fails, Lean undoes it and goes on to the defaults.
// Here it is undone by starting again. The same trials then come up in the same order, so they go by number.
type trials struct {
	begun   int
	current int   // the innermost one under way, or 0
	failed  []int // in earlier attempts
}

// maxAttempts limits how often failed trials make elaboration start again.
const maxAttempts = 32

// An origin says where an unknown type comes from.
type origin struct {
	typ  *core.Type
	pos  core.Pos
	what string
}

// An agenda is the work that waits for types.
type agenda struct {
	jobs              []*job
	negated, numerals []*core.Type
}

// A job is work that is put off until ready.
type job struct {
	ready func() bool
	run   func()
	// forced says at which stage the job runs though it is not ready.
	forced func() stage
}

// A stage is a way to go on when no job is ready, the gentlest first.
type stage int

const (
	stageNegation stage = iota // leniently: an operator with no known type, which a minus sign will make an Int
	stageMatch
	stageOperator      // with a type known among its operands and result
	stageBlindOperator // with none
	stageLast          // after numerals have their defaults
)

// attempt runs work in Lean's order and, if that fails, in the lenient one.
func attempt(work func(e *elaborator)) *core.Error {
	run := func(e *elaborator) *core.Error {
		e.unknowns, e.needs = map[string][]*core.Type{}, classes{}
		return parse.Catch(func() { work(e) })
	}
	var failed []int
	for range maxAttempts {
		e := &elaborator{trials: trials{failed: failed}}
		if run(e) == nil {
			return nil
		}
		if e.current == 0 || e.spent > MaxTerms {
			break
		}
		inner := func(trial int) bool { return trial > e.current }
		failed = append(slices.DeleteFunc(failed, inner), e.current)
	}
	return run(&elaborator{lenient: true})
}

func (e *elaborator) fresh(pos core.Pos, what string) *core.Type {
	t := core.TypeParam("?" + strconv.Itoa(len(e.origins)))
	e.unknowns[t.Name] = []*core.Type{t}
	e.origins = append(e.origins, origin{t, pos, what})
	return t
}

func (e *elaborator) orFresh(t *core.Type, pos core.Pos) *core.Type {
	if t == nil {
		return e.fresh(pos, "this expression")
	}
	return t
}

func unknown(t *core.Type) bool {
	return t == nil || t.Kind == core.KindParam && strings.HasPrefix(t.Name, "?")
}

// show returns t for a message, with _ for what is unknown.
func show(t *core.Type) string {
	var holes, blanks []*core.Type
	t.Mentions(func(u *core.Type) bool {
		if unknown(u) {
			holes, blanks = append(holes, u), append(blanks, core.TypeParam("_"))
		}
		return false
	})
	return t.Subst(holes, blanks).String()
}

// compatible reports whether t and u agree wherever both are known.
func compatible(t, u *core.Type) bool {
	return unknown(t) || unknown(u) ||
		t.Kind == u.Kind && t.Data == u.Data && t.Name == u.Name && slices.EqualFunc(t.Args, u.Args, compatible)
}

func (e *elaborator) unify(t, u *core.Type) bool {
	switch {
	case !compatible(t, u):
		return false
	case !unknown(t) && !unknown(u):
		return slices.EqualFunc(t.Args, u.Args, e.unify)
	case t.Equal(u):
		return true
	case !unknown(t), unknown(u) && len(e.unknowns[t.Name]) > len(e.unknowns[u.Name]):
		t, u = u, t
	}
	if u.Mentions(t.Equal) {
		return false
	}
	copies := e.unknowns[t.Name]
	delete(e.unknowns, t.Name)
	for _, c := range copies {
		*c = *u
	}
	if unknown(u) {
		e.unknowns[u.Name] = append(e.unknowns[u.Name], copies...)
	}
	return true
}

// postpone returns work's value now if j is ready, and otherwise a stand-in of
// type want for it. Unless j says otherwise, it is forced at the last stage.
func (e *elaborator) postpone(pos core.Pos, want *core.Type, j job, work func(want *core.Type) value) value {
	if j.ready() {
		return work(want)
	}
	want = e.orFresh(want, pos)
	var result value
	j.run = func() { result = e.coerce(work(want), want, pos, "") }
	e.jobs = append(e.jobs, &j)
	return value{want, func() core.Term { return result.build() }}
}

// once is postpone until t is known. If it never is, work finds it unknown.
func (e *elaborator) once(t *core.Type, pos core.Pos, want *core.Type, work func(want *core.Type) value) value {
	if unknown(t) {
		e.resume()
	}
	return e.postpone(pos, want, job{ready: func() bool { return !unknown(t) }}, work)
}

// runFirst runs the oldest job that is due, and reports whether there was one.
func (e *elaborator) runFirst(due func(*job) bool) bool {
	i := slices.IndexFunc(e.jobs, due)
	if i < 0 {
		return false
	}
	j := e.jobs[i]
	e.jobs = slices.Delete(e.jobs, i, i+1)
	e.apart(j.run)
	return true
}

// apart runs work out of reach of what is on the agenda now.
func (e *elaborator) apart(work func()) {
	outer := e.agenda
	e.agenda = agenda{}
	work()
	e.agenda = agenda{
		append(outer.jobs, e.jobs...),
		append(outer.negated, e.negated...),
		append(outer.numerals, e.numerals...),
	}
}

// resume runs the jobs that are ready.
func (e *elaborator) resume() {
	for e.runFirst(func(j *job) bool { return j.ready() }) {
		continue
	}
}

func (e *elaborator) force(s stage) bool {
	defer func(old bool) { e.hurried = old }(e.hurried)
	e.hurried = s == stageMatch && !e.lenient
	outer := e.current
	ran := e.runFirst(func(j *job) bool {
		due := s == stageLast || j.forced != nil && j.forced() == s
		return due && (!e.hurried || e.beginTrial())
	})
	e.current = outer // a failure does not get here, and leaves its trial for attempt to find
	return ran
}

// beginTrial starts the next trial, unless that is known to fail.
func (e *elaborator) beginTrial() bool {
	e.begun++
	if slices.Contains(e.failed, e.begun) {
		return false
	}
	e.current = e.begun
	return true
}

// settle gives the first unknown one of types its default.
func (e *elaborator) settle(types *[]*core.Type, to *core.Type) bool {
	for ; len(*types) > 0; *types = (*types)[1:] {
		if t := (*types)[0]; unknown(t) {
			return e.unify(t, to)
		}
	}
	return false
}

// applyDefault takes the first step that Lean's default instances would.
func (e *elaborator) applyDefault() bool {
	if e.force(stageOperator) {
		return true
	}
	joined := false
	for e.force(stageBlindOperator) { // no step to Lean, whose defaults find nothing here
		joined = true
	}
	return e.settle(&e.negated, core.IntType) || e.settle(&e.numerals, core.NatType) || joined
}

// nudge applies one default early, as Lean does at a match and at xs[0]. That
// can make a Nat of a name that a later use would have made an Int.
func (e *elaborator) nudge() {
	e.resume()
	if !e.lenient && e.applyDefault() {
		e.resume()
	}
}

// drain finishes the agenda.
func (e *elaborator) drain() {
	for more := true; more; {
		e.resume()
		more = e.lenient && (e.settle(&e.negated, core.IntType) || e.force(stageNegation)) ||
			e.force(stageMatch) || e.applyDefault() || e.force(stageLast)
	}
}

// isolated elaborates something to the end, with no help from what surrounds it.
func (e *elaborator) isolated(work func() value) value {
	var v value
	e.apart(func() {
		v = work()
		e.drain()
	})
	return v
}

// solve ends the first phase.
func (e *elaborator) solve() {
	e.drain()
	for _, o := range e.origins {
		if unknown(bounded(o.typ, o.pos)) {
			undetermined(o.pos, o.what)
		}
	}
}

func undetermined(pos core.Pos, what string) {
	parse.Fail(pos, "cannot tell the type of %s: state it, as in (x : Int)", what)
}

// coercible reports whether Lean converts a value of one type to the other.
func coercible(from, to *core.Type) bool {
	return from.Kind == core.KindNat && to.Kind == core.KindInt ||
		to.Is(core.OptionData) && !to.Mentions(unknown) && (from.Equal(to.Args[0]) || coercible(from, to.Args[0]))
}

// coerce returns v at the type want. role, if any, says what v is for.
func (e *elaborator) coerce(v value, want *core.Type, pos core.Pos, role string) value {
	switch {
	case want == nil || e.unify(v.typ, want):
		return v
	case (want.Is(core.OptionData) || want.Is(core.ExceptData)) && v.typ.Is(want.Data) && !coercible(v.typ, want):
		return e.coerceInside(v, want, pos, role)
	case want.Is(core.OptionData) && unknown(want.Args[0]):
		return e.once(want.Args[0], pos, want, func(want *core.Type) value {
			if unknown(want.Args[0]) && !e.unify(want.Args[0], v.typ) {
				mismatch(pos, role, v.typ, want)
			}
			return e.coerce(v, want, pos, role)
		})
	case !coercible(v.typ, want):
		mismatch(pos, role, v.typ, want)
	case want.Kind == core.KindInt:
		return value{want, func() core.Term { return prim(core.OpToInt, v.build()) }}
	}
	inner := e.coerce(v, want.Args[0], pos, role)
	return value{want, func() core.Term { return construct(want, core.Some, inner.build()) }}
}

// coerceInside converts what an Option or an Except holds, as Lean does in any monad.
func (e *elaborator) coerceInside(v value, want *core.Type, pos core.Pos, role string) value {
	last := len(want.Args) - 1
	if !coercible(v.typ.Args[last], want.Args[last]) ||
		!slices.EqualFunc(v.typ.Args[:last], want.Args[:last], e.unify) {
		mismatch(pos, role, v.typ, want)
	}
	failure, held := core.VarsOf("e", v.typ.Fields(0)), core.VarsOf("x", v.typ.Fields(1))
	converted := e.coerce(constant(held[0]), want.Args[last], pos, role)
	return value{want, func() core.Term {
		return &core.Match{On: v.build(), Cases: []core.Case{
			{Vars: failure, Body: construct(want, 0, core.Terms(failure)...)},
			{Vars: held, Body: construct(want, 1, converted.build())}}}
	}}
}

func mismatch(pos core.Pos, role string, got, want *core.Type) {
	hint := ""
	switch {
	case got.Kind == core.KindInt && want.Kind == core.KindNat:
		hint = "; convert with .toNat, or cast the Nat beside it, as in (n : Int)"
	case got.Numeric() && want.Kind == core.KindFloat:
		hint = "; convert a Nat with .toFloat, and an Int with Float.ofInt"
	case got.Kind == core.KindFunc && want.Kind != core.KindFunc:
		hint = "; an argument is missing"
	}
	if role != "" {
		role += ": "
	}
	parse.Fail(pos, "%sgot %s, want %s%s", role, show(got), show(want), hint)
}
