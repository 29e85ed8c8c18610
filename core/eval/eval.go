package eval

import (
	"errors"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// Stuck says why a term has no value here.
type Stuck struct{ Reason string }

func (s *Stuck) Error() string { return s.Reason }

// OutOfFuel reports whether err says that evaluation took too many steps.
func OutOfFuel(err error) bool { return errors.Is(err, outOfFuel) }

// IsValue lets a *Stuck stand where the value would.
func (*Stuck) IsValue() {}

var (
	outOfFuel = &Stuck{"evaluation ran out of fuel"}
	tooLarge  = &Stuck{"a number grew too large to compute"}
	endless   = &Stuck{"a quantifier ranges over too many values to try"}
	functions = &Stuck{"a function is too large to write down"}
	anyType   = &Stuck{"a type variable has no values to try"}
	unwieldy  = &Stuck{"a value is too large to write down"}
)

// Fuel is the number of steps that Run may take.
const Fuel = 3_000_000

const (
	maxDepth = 50_000
	// Steps are slow on a stack that has outgrown the processor's caches. So a run that
	// goes this deep, and uses up its share of the fuel, takes so many shares more from later runs.
	slowDepth, slowShares = 10_000, 4
	// maxParts is the size of the largest value that Run returns. A few steps can
	// build a far larger one out of shared parts, which nothing could print or compare.
	maxParts = 1_000_000
	// A look at Done is due whenever these bits of the fuel are zero.
	checkMask = 1<<10 - 1
)

// Run returns the value of t, whose free variables env binds. The error is a *Stuck.
// A map in the value has the right entries, and the usual layout.
func Run(t core.Term, env core.Bindings) (core.Value, error) {
	return (&Machine{Fuel: Fuel}).Run(t, env)
}

// A Machine runs terms out of one supply of fuel. It is not safe for concurrent use.
type Machine struct {
	Fuel int // steps left
	// PerRun, if not 0, is the most that one Run may use.
	PerRun int
	// Done, if not nil, takes all the fuel away once it is closed.
	Done <-chan struct{}
	// Afresh has each constant computed at each use, as Lean's kernel does, and not just once.
	Afresh bool

	stack   core.Bindings
	frame   int // where the running function's variables start
	depth   int
	deepest int // the greatest depth in this run
	probing int // quantifiers whose variable now stands for many values

	unwieldy map[*core.Type]bool // of the types that quantifiers range over
}

// Run is the function Run, on m's fuel.
func (m *Machine) Run(t core.Term, env core.Bindings) (core.Value, error) {
	v := m.partial(t, env)
	stuck, _ := incomplete(v)
	if stuck == functions || stuck == layouts {
		v = (&writer{left: maxWritten}).value(v)
		stuck, _ = incomplete(v)
	}
	if stuck != nil {
		return nil, stuck
	}
	return v, nil
}

// Is reports whether the formula t evaluates to want.
func (m *Machine) Is(want bool, t core.Term, env core.Bindings) bool {
	return m.partial(t, env) == core.Bool(want)
}

func (m *Machine) partial(t core.Term, env core.Bindings) core.Value {
	m.heedDone()
	reserve := 0
	if m.PerRun > 0 {
		reserve = max(m.Fuel-m.PerRun, 0)
	}
	m.Fuel -= reserve
	m.stack, m.frame, m.deepest = append(m.stack[:0], env...), 0, 0
	v := m.eval(t)
	if m.Fuel < 0 && m.deepest > slowDepth {
		reserve = max(reserve-slowShares*m.PerRun, 0)
	}
	m.Fuel = max(m.Fuel, 0) + reserve
	return v
}

// incomplete returns why v is not a plain value, or nil, and how many of its parts it looked at.
func incomplete(v core.Value) (stuck *Stuck, parts int) {
	stuck = firstGap(v, &parts)
	return stuck, parts
}

func firstGap(v core.Value, parts *int) *Stuck {
	for *parts++; *parts <= maxParts; *parts++ {
		switch u := v.(type) {
		case core.Int, *core.Lambda:
			return nil
		case *closure:
			return functions
		case *core.Node:
			if len(u.Fields) == 0 {
				return nil
			}
			last := len(u.Fields) - 1
			for _, f := range u.Fields[:last] {
				if stuck := firstGap(f, parts); stuck != nil {
					return stuck
				}
			}
			v = u.Fields[last] // a long list must not need a deep stack
		case core.Atom:
			return nil
		default:
			return stuckOn(v)
		}
	}
	return unwieldy
}

// plain reports whether v is a plain value, and pays for finding out.
func (m *Machine) plain(v core.Value) bool {
	stuck, parts := incomplete(v)
	m.Fuel -= parts / 16
	return stuck == nil
}

// stuckOn returns the reason why one of vs could not be inspected.
func stuckOn(vs ...core.Value) *Stuck {
	for _, v := range vs {
		if stuck, ok := v.(*Stuck); ok {
			return stuck
		}
		if v == (someLayout{}) {
			return layouts
		}
	}
	return endless
}

func (m *Machine) heedDone() {
	select {
	case <-m.Done:
		m.Fuel = 0
	default:
	}
}

func (m *Machine) eval(t core.Term) core.Value {
	if m.Fuel&checkMask == 0 {
		m.heedDone()
	}
	m.Fuel--
	if m.Fuel < 0 {
		return outOfFuel
	}
	switch t := t.(type) {
	case *core.Var:
		for i := len(m.stack) - 1; i >= m.frame; i-- {
			if m.stack[i].Var == t {
				return m.stack[i].Value
			}
		}
		return &Stuck{t.Name + " has no value"}
	case *core.Lit:
		return t.Value
	case *core.Prim:
		return m.prim(t)
	case *core.Construct:
		return m.construct(t)
	case *core.Field:
		of := m.eval(t.Of)
		if node, ok := of.(*core.Node); ok {
			return node.Fields[t.Index]
		}
		return stuckOn(of)
	case *core.Match:
		return m.match(t)
	case *core.If:
		switch cond := m.eval(t.Cond); cond {
		case core.Bool(true):
			return m.eval(t.Then)
		case core.Bool(false):
			return m.eval(t.Else)
		default:
			return stuckOn(cond)
		}
	case *core.Let:
		return m.with(t.Body, []*core.Var{t.Var}, m.eval(t.Value))
	case *core.Lambda:
		m.Fuel -= (len(m.stack) - m.frame) / 4
		return &closure{t, slices.Clone(m.stack[m.frame:])}
	case *core.Apply:
		fn := m.eval(t.Fn)
		if lambda, env := codeOf(fn); lambda != nil {
			return m.call(env, lambda.Params, t.Args, lambda.Body)
		}
		return stuckOn(fn)
	case *core.Call:
		return m.defined(t)
	case *core.Quant:
		return m.quantifier(t)
	}
	panic("eval: unknown term")
}

func (m *Machine) construct(t *core.Construct) core.Value {
	if len(t.Args) == 0 || len(t.Args) > 2 {
		return &core.Node{Ctor: t.Ctor, Fields: m.all(t.Args, make([]core.Value, 0, len(t.Args)))}
	}
	// Most nodes are small, and one allocation holds such a node with its fields.
	small := new(struct {
		core.Node
		room [2]core.Value
	})
	small.Node = core.Node{Ctor: t.Ctor, Fields: slices.Clip(m.all(t.Args, small.room[:0]))}
	return &small.Node
}

func (m *Machine) all(ts []core.Term, into []core.Value) []core.Value {
	for _, t := range ts {
		into = append(into, m.eval(t))
	}
	return into
}

func (m *Machine) with(body core.Term, vars []*core.Var, values ...core.Value) core.Value {
	top := len(m.stack)
	for i, v := range vars {
		m.stack = append(m.stack, core.Binding{Var: v, Value: values[i]})
	}
	result := m.eval(body)
	m.stack = m.stack[:top]
	return result
}

func (m *Machine) call(env core.Bindings, params []*core.Var, args []core.Term, body core.Term) core.Value {
	if m.depth >= maxDepth {
		return outOfFuel
	}
	var room [6]core.Value
	return m.enter(env, params, m.all(args, room[:0]), body)
}

// enter runs the body of a function that was made in env.
func (m *Machine) enter(env core.Bindings, params []*core.Var, values []core.Value, body core.Term) core.Value {
	frame, top := m.frame, len(m.stack)
	m.frame, m.stack = top, append(m.stack, env...)
	m.depth++
	m.deepest = max(m.deepest, m.depth)
	result := m.with(body, params, values...)
	m.depth--
	m.frame, m.stack = frame, m.stack[:top]
	return result
}

func (m *Machine) match(t *core.Match) core.Value {
	on := m.eval(t.On)
	if node, ok := on.(*core.Node); ok {
		return m.with(t.Cases[node.Ctor].Body, t.Cases[node.Ctor].Vars, node.Fields...)
	}
	if _, isNat := rangeOf(on); !isNat {
		return stuckOn(on)
	}
	switch m.equal(on, boxed(core.Int{})) {
	case core.Bool(true):
		return m.eval(t.Cases[0].Body)
	case core.Bool(false):
		return m.with(t.Cases[1].Body, t.Cases[1].Vars, m.arithmetic(core.OpSub, on, boxed(core.IntOf(1))))
	}
	return endless
}
