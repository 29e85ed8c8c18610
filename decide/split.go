package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A structure that holds a function, or that is unwieldy, cannot be encoded
// whole. Its fields often can, and a formula seldom reads many of them.

// maxSplits limits the structures that one problem takes apart.
const maxSplits = 200

// split returns p with a variable for each field of such structures, and without
// the unwieldy variables that the formula does not read.
func (p problem) split() problem {
	for i, splits := 0, 0; i < len(p.vars) && splits < maxSplits; {
		v := p.vars[i]
		fields, value := p.fieldsOf(v)
		if value == nil {
			i++
			continue
		}
		splits++
		p.formula = core.Replace(project(p.formula, v, fields), []*core.Var{v}, []core.Term{value})
		p.vars = slices.Concat(p.vars[:i], fields, p.vars[i+1:])
		p.solved = append(p.solved, equation{v, value})
	}
	return p
}

// fieldsOf returns the variables that are to replace v, and its value in them; nil if v stays.
func (p problem) fieldsOf(v *core.Var) ([]*core.Var, core.Term) {
	if v.T.Kind != core.KindData {
		return nil, nil
	}
	unwieldy := v.T.Unwieldy()
	if unwieldy && !core.Mentions(p.formula, v) {
		return nil, &core.Prim{Op: core.OpDefault, T: v.T}
	}
	_, sequence := v.T.Sequence()
	if !unwieldy && !v.T.HasFunc() || sequence || len(v.T.Ctors()) > 1 || v.T.Recursive() {
		return nil, nil
	}
	fields := core.VarsOf(v.Name, v.T.Fields(0))
	if unwieldy && core.Mentions(project(p.formula, v, fields), v) {
		return nil, nil // it is used whole, so all of it is needed
	}
	return fields, &core.Construct{T: v.T, Args: core.Terms(fields)}
}

// project returns t with fields in the place of what it reads from v.
func project(t core.Term, v *core.Var, fields []*core.Var) core.Term {
	// Renewing the binders keeps v from being bound again inside.
	return core.MapDown(core.Subst(t, nil), func(t core.Term) core.Term {
		if field, ok := t.(*core.Field); ok && field.Of == core.Term(v) {
			return fields[field.Index]
		}
		return nil
	})
}
