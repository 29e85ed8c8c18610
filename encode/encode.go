package encode

import (
	"cmp"
	"context"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/smt"
)

// An Encoding is a formula in SMT, with what may be concluded from it.
type Encoding struct {
	// Exact says that every model of Examples makes the formula true.
	Exact bool
	// Faithful says that each does so for some choice of the type variables and of the opaque definitions.
	Faithful bool
	// Cut says that some recursion was not followed to its end, so that Examples
	// has fewer models than Covering.
	Cut bool
	// Sized holds a variable for each type whose values were limited. With none,
	// unsat for Covering is a proof.
	Sized []*core.Var
	// Vacuous says that unsat for Covering shows nothing.
	Vacuous bool
	// Steps is the work that it took.
	Steps int

	e       *encoder
	inputs  []*value
	vars    []*core.Var
	formula *smt.Term
}

// Limits says how far Bounded goes.
type Limits struct {
	// Size is the greatest length of a list and depth of a tree.
	Size int
	// Numbers limits the variables' numbers to that magnitude too.
	Numbers bool
	// Steps, if not 0, is the most work that the encoder may do.
	Steps int
}

// Bounded encodes formula for small values of vars. It gives up when ctx ends.
func Bounded(ctx context.Context, vars []*core.Var, formula core.Term, limits Limits) (*Encoding, error) {
	e := newEncoder()
	e.bounded, e.limits = true, limits
	return e.run(ctx, vars, formula)
}

// Unfolding says what Unbounded tells of each recursive call.
type Unfolding struct {
	// Depth is how far its equation is followed.
	Depth int
	// NoFacts leaves out the library's facts. They can swamp a proof that needs only the equations.
	NoFacts bool
	// Steps is as in Limits.
	Steps int
}

// Unbounded encodes formula for all values of vars. It gives up when ctx ends.
func Unbounded(ctx context.Context, vars []*core.Var, formula core.Term, unfolding Unfolding) (*Encoding, error) {
	e := newEncoder()
	e.unfolding = unfolding
	return e.run(ctx, vars, formula)
}

// Examples is satisfied by values that make the formula true, as far as the encoding is Exact.
func (c *Encoding) Examples() smt.Script {
	return c.e.Script(c.e.And(c.formula, c.e.Not(c.e.cut), c.e.And(c.e.facts...), c.e.And(c.e.observations...)))
}

// Covering has a model if any values within the limits make the formula true.
func (c *Encoding) Covering() smt.Script {
	return c.e.Script(c.e.And(c.e.Or(c.formula, c.e.cut), c.e.And(c.e.facts...), c.e.And(c.e.observations...)))
}

// Bare is Covering without the means to read a model.
func (c *Encoding) Bare() smt.Script {
	return c.e.Script(c.e.And(c.e.Or(c.formula, c.e.cut), c.e.And(c.e.facts...)))
}

// Empty reports whether folding has already shown that Covering has no model.
func (c *Encoding) Empty() bool { return c.formula == c.e.False && !c.Cut }

// Quantified reports whether the formula itself leaves a quantifier to the solver.
func (c *Encoding) Quantified() bool { return c.formula.Quantified() }

// Abstract reports whether lists, trees or recursion were left uninterpreted.
func (c *Encoding) Abstract() bool { return c.e.abstract }

// Recursive reports whether a greater depth of unfolding would say more.
func (c *Encoding) Recursive() bool { return c.e.folded }

// Facts reports whether any of the library's facts was assumed.
func (c *Encoding) Facts() bool { return c.e.knowing }

// An encoder makes one encoding.
type encoder struct {
	*smt.Builder
	bounded   bool
	limits    Limits
	unfolding Unfolding

	facts []*smt.Term // true in every intended model
	cut   *smt.Term   // holds where the value at hand may be wrong
	approximation
	observations []*smt.Term // each equates a term with a constant

	steps, depth int
	types        typeTable
	keys         map[string]int
	funs         map[string][]*smt.Fun
	done         map[string]bool
	calls        map[string]*outcome
	defs         map[*core.Def]*definition
	lambdas      map[*core.Lambda]abstraction
	fusions      map[core.Term]core.Term
	templates    []*template
	stored       []*core.Type // the types of function whose values are references
	observed     map[*smt.Term]*smt.Term
	pending      []func()
	level        int  // how many unfoldings lie behind the term at hand
	laws         bool // a variable is a function
	pow          *core.Def
}

// approximation records how the encoding departs from the formula.
type approximation struct {
	inexact, generic, vacuous, abstract, folded, knowing bool
	sized                                                []*core.Var
}

func newEncoder() *encoder {
	b := smt.NewBuilder()
	return &encoder{Builder: b, cut: b.False, types: typeTable{byPointer: map[*core.Type]*shape{}},
		keys: map[string]int{}, funs: map[string][]*smt.Fun{}, done: map[string]bool{}, calls: map[string]*outcome{},
		defs: map[*core.Def]*definition{}, lambdas: map[*core.Lambda]abstraction{}, observed: map[*smt.Term]*smt.Term{},
		fusions: map[core.Term]core.Term{}}
}

// A refusal unwinds the encoder from a formula that it cannot or will not encode.
type refusal = core.GaveUp

const (
	maxSteps = 1_500_000
	maxDepth = 20_000
	// maxWork counts the builder's steps too, and each look at a part of a value.
	maxWork = 60_000_000
)

func (e *encoder) step() {
	e.steps++
	if e.steps > maxSteps || e.depth > maxDepth {
		panic(core.TooLarge)
	}
	e.Meter.Spend(1)
}

func (e *encoder) run(ctx context.Context, vars []*core.Var, formula core.Term) (c *Encoding, err error) {
	steps := min(maxWork, cmp.Or(e.limits.Steps, e.unfolding.Steps, maxWork))
	e.Meter = &core.Meter{Left: steps, Done: ctx.Done()}
	err = core.Attempt(func() {
		c = e.encode(vars, formula)
		c.Steps = steps - e.Meter.Left
	})
	e.Meter = nil // writing a script takes a few more terms, and must not fail
	return c, err
}

func (e *encoder) encode(vars []*core.Var, formula core.Term) *Encoding {
	c := &Encoding{e: e, vars: vars}
	if !e.bounded {
		e.noteStored(vars, formula)
	}
	for _, v := range vars {
		c.inputs = append(c.inputs, e.variable(v))
	}
	c.formula = e.byStretches(formula, vars, c.inputs)
	for ; len(e.pending) > 0; e.pending = e.pending[1:] {
		e.pending[0]()
	}
	if !e.abstract {
		for _, input := range c.inputs {
			e.observe(input)
		}
	}
	c.Faithful = !e.inexact && !e.abstract
	c.Exact, c.Cut, c.Sized, c.Vacuous = c.Faithful && !e.generic, e.cut != e.False, e.sized, e.vacuous
	return c
}

func (e *encoder) variable(v *core.Var) *value {
	if v.T.Unwieldy() {
		panic(refusal("a value of " + v.T.String() + " is too large to encode"))
	}
	if v.T.Kind == core.KindFunc {
		e.laws = true
	}
	if v.T.Kind == core.KindFunc && !e.isStored(v.T) {
		return &value{t: v.T, unknown: &unknown{name: v.Name, key: e.unique()}}
	}
	narrow := core.Between(core.IntOf(int64(-e.limits.Size)), core.IntOf(int64(e.limits.Size)))
	made := e.build(v.T, func(t *core.Type, d smt.Domain) *smt.Term {
		if e.limits.Numbers && t.Numeric() {
			d.Range = d.Range.Meet(narrow)
			e.limit(t)
		}
		return e.Const(v.Name, d)
	})
	e.assume(e.inhabits(made))
	return made
}

func (e *encoder) assume(fact *smt.Term) { e.facts = append(e.facts, fact) }

// limit notes that only some values of t are considered.
func (e *encoder) limit(t *core.Type) {
	for _, v := range e.sized {
		if v.T.Equal(t) {
			return
		}
	}
	e.sized = append(e.sized, &core.Var{T: t})
}

// once reports whether key is new.
func (e *encoder) once(key string) bool {
	isNew := !e.done[key]
	e.done[key] = true
	return isNew
}
