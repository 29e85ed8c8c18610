package hazard

import (
	"regexp"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// The names of the definitions that stand for Lean's panics. Each takes the value that Lean gives instead.
const (
	PanicName       = "panic"
	OutOfBoundsName = "outOfBounds"
)

var (
	divisionName  = regexp.MustCompile(`(?i)(div|mod|modn|rem|inv|divInt|mkRat|zpow)$`)
	remainderName = regexp.MustCompile(`(mod|modn|rem)$`)
)

// IsPartial reports whether a function has the name of a division, or of one that can panic.
func IsPartial(name string) bool {
	return divisionName.MatchString(name) || strings.HasSuffix(name, "!")
}

// Divides reports whether the fault of an operation is a division by zero.
func Divides(t core.Term) bool {
	if call, ok := t.(*core.Call); ok {
		return divisionName.MatchString(call.Def.Name)
	}
	_, reads := core.Operands(t, core.OpIndex)
	return !reads
}

// Opaque is the Fault of calling a definition that cannot be looked into, and so may have any fault.
func Opaque(t core.Term) core.Term {
	call, ok := t.(*core.Call)
	if !ok || call.Pos == (core.Pos{}) || call.Def.Body() != nil || call.Def.Float != 0 {
		return nil
	}
	return core.True
}

// MayPanic reports whether a panic is written in t, or in the user's code under it.
func MayPanic(t core.Term) bool {
	panics := func(call *core.Call) bool { return call.Def.Library && call.Def.Name == PanicName }
	return core.ContainsDeep(t, core.UserCode, panics)
}

// Undefined is the Fault of dividing by zero, reading out of range, or calling a
// partial function outside its domain. An operation without a position has none.
func Undefined(t core.Term) core.Term {
	if Place(t) == (core.Pos{}) {
		return nil
	}
	if call, ok := t.(*core.Call); ok && call.Def.Code().Needs != nil {
		return core.Not(core.Replace(call.Def.Code().Needs, call.Def.Params, call.Args))
	}
	if args, ok := core.Operands(t, core.OpIndex); ok {
		return core.NewPrim(core.OpLe, core.NewPrim(core.OpLength, args[0]), args[1])
	}
	if p, ok := t.(*core.Prim); ok && (p.Op == core.OpDiv || p.Op == core.OpMod) {
		if lit, ok := p.Args[1].(*core.Lit); !ok || lit.Value.(core.Int).Sign() == 0 {
			return core.Eq(p.Args[1], core.Number(0, p.T))
		}
	}
	return nil
}

// operandsAtRisk returns the operands of t, where those of a % b = 0 are a and b.
// That says that b divides a, and it does so at b = 0 too.
func operandsAtRisk(t *core.Prim) []core.Term {
	if t.Op != core.OpEq {
		return t.Args
	}
	for i, side := range t.Args {
		if !core.Same(t.Args[1-i], core.Number(0, side.Type())) {
			continue
		}
		if args, ok := core.Operands(side, core.OpMod); ok {
			return args
		}
		call, ok := side.(*core.Call)
		if ok && call.Def.Library && call.Def.Code().Needs != nil && remainderName.MatchString(call.Def.Name) {
			return call.Args
		}
	}
	return t.Args
}

// Place returns where the operation at the top of t was written, if that is known.
func Place(t core.Term) core.Pos {
	if call, ok := t.(*core.Call); ok {
		return call.Pos
	}
	if p, ok := t.(*core.Prim); ok {
		return p.Pos
	}
	return core.Pos{}
}

// Ascends returns a condition on def's parameters that holds wherever it may
// call itself without its measure falling. The condition assumes nothing of def,
// which is not yet known to be a function at all. It fails for mutual recursion.
func Ascends(def *core.Def) (core.Term, bool) {
	self := &core.Def{Name: def.Name, Params: def.Params, Result: def.Result}
	measure := def.Code().Measure
	body := core.Redirect(def.Body(), def, self)
	recurs := func(call *core.Call) bool { return call.Def.Generic() == def.Generic() }
	for _, t := range append([]core.Term{body}, measure...) {
		if core.ContainsDeep(t, core.AnyCode, recurs) {
			return nil, false
		}
	}
	return Possible(body, func(t core.Term) core.Term {
		call, ok := t.(*core.Call)
		if !ok || call.Def != self {
			return nil
		}
		falls := core.False
		for i := len(measure) - 1; i >= 0; i-- {
			next := core.Replace(measure[i], def.Params, call.Args)
			falls = core.Or(core.NewPrim(core.OpLt, next, measure[i]), core.And(core.Eq(next, measure[i]), falls))
		}
		return core.Not(falls)
	}), true
}
