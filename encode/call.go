package encode

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/smt"
)

// A definition is the encoder's record of a core.Def.
type definition struct {
	*core.Def
	unknown
	steering []int // the numeric parameters that decide how the recursion goes on
	blind    int   // open calls that are not sure to end
}

// An outcome is the value of a call, and where that was cut short.
type outcome struct {
	value *value
	cut   *smt.Term
}

func (e *encoder) call(def *core.Def, args []*value) *value {
	if def.Float != 0 {
		return e.float(def, args)
	}
	if def.IsBitwiseAnd() {
		if v := e.bitwiseAnd(args[0].term, args[1].term); v != nil {
			return scalar(def.Result, v)
		}
	}
	d := e.defs[def]
	if d == nil {
		d = &definition{Def: def, unknown: unknown{name: def.Name, key: e.unique()}, steering: steering(def)}
		e.defs[def] = d
	}
	key := d.key + e.keyOf(args)
	known, seen := e.calls[key]
	if seen && known == nil {
		return e.endless(d, args)
	}
	if !seen {
		e.calls[key], known = nil, &outcome{}
		known.value, known.cut = e.apart(func() *value {
			if v := eval.Constant(def); v != nil && !def.Result.HasFunc() {
				return e.literal(v, def.Result)
			}
			if e.bounded {
				return e.unroll(d, args)
			}
			return e.abstractCall(d, args)
		})
		e.calls[key] = known
	}
	e.cut = e.Or(e.cut, known.cut)
	return known.value
}

func (e *encoder) inline(d *core.Def, args []*value) *value {
	return e.eval(d.Body(), (*env)(nil).bindAll(d.Params, args))
}

// endless stands for a call that is not followed.
func (e *encoder) endless(d *definition, args []*value) *value {
	if !e.bounded {
		return e.folding(d, args)
	}
	e.cut = e.True
	return e.defaultOf(d.Result)
}

func (e *encoder) unroll(d *definition, args []*value) *value {
	switch {
	case d.Body() == nil:
		e.generic, e.inexact = true, e.inexact || len(d.Facts) > 0
		if !e.shape(d.Result).flat {
			return e.endless(d, args)
		}
		return e.applyUnknown(&d.unknown, args, d.Result)
	case !d.Recursive(), ends(d.Def, args, longestCount):
		return e.inline(d.Def, args)
	}
	// Taking a small number case by case lets conditions on it fold.
	for _, i := range d.steering {
		if r := args[i].term.Range(); !r.Point() && r.Within(4*e.limits.Size+2) {
			var guards []*smt.Term
			for n := r.Lo; n.Cmp(r.Hi) <= 0; n = n.Plus(1) {
				guards = append(guards, e.Eq(args[i].term, e.Number(n)))
			}
			guards[len(guards)-1] = e.Not(e.Or(guards[:len(guards)-1]...))
			return e.cases(guards, func(c int) *value {
				fixed := slices.Clone(args)
				fixed[i] = scalar(args[i].t, e.Number(r.Lo.Plus(int64(c))))
				return e.call(d.Def, fixed)
			})
		}
	}
	limit := e.limits.Size + 2
	unlimited := func(v *value) bool { return v.t.Numeric() && !v.term.Range().Finite() }
	if e.limits.Numbers || !slices.ContainsFunc(args, unlimited) {
		limit = 4*e.limits.Size + 2
		if !slices.ContainsFunc(d.steering, func(i int) bool { return !args[i].term.Literal() }) {
			limit += longestCount / 4
		}
	}
	if d.blind >= limit && !e.everywhere((*smt.Term).Literal, args...) {
		return e.endless(d, args)
	}
	d.blind++
	defer func() { d.blind-- }()
	return e.inline(d.Def, args)
}

const longestCount = 300

// ends reports whether d recurses on cells that are laid out, or on a Nat below longest.
func ends(d *core.Def, args []*value, longest int) bool {
	i, structural := d.Structural()
	if !structural {
		return false
	}
	on := args[i]
	for on.term == nil && on.t.Data.Structure && len(on.fields[0]) == 1 {
		on = on.fields[0][0]
	}
	limit := core.Exactly(core.IntOf(int64(longest)))
	return on.term == nil || on.t.Kind == core.KindNat && on.term.Range().Below(limit)
}

// steering returns the numeric parameters that d tests, and changes as it recurses.
func steering(d *core.Def) []int {
	if _, structural := d.Structural(); structural || !d.Recursive() {
		return nil
	}
	tests, changed := slices.Clone(d.Code().Measure), map[int]bool{}
	core.Walk(d.Body(), func(t core.Term) bool {
		if branch, ok := t.(*core.If); ok && len(d.Code().Measure) == 0 {
			tests = append(tests, branch.Cond)
		} else if match, ok := t.(*core.Match); ok && len(d.Code().Measure) == 0 {
			tests = append(tests, match.On)
		} else if call, ok := t.(*core.Call); ok && call.Def == d {
			for i, arg := range call.Args {
				changed[i] = changed[i] || arg != core.Term(d.Params[i])
			}
		}
		return true
	})
	var params []int
	for i, p := range d.Params {
		reads := func(t core.Term) bool { return core.Mentions(t, p) }
		if p.T.Numeric() && changed[i] && slices.ContainsFunc(tests, reads) {
			params = append(params, i)
		}
	}
	return params
}
