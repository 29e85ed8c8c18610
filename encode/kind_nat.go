package encode

import "github.com/tightspec/tightspec/smt"

// The methods of intKind keep to the values of the type that they are given.
type natKind struct{ intKind }

func (natKind) open(e *encoder, v *value) *value {
	zero := e.Le(v.term, e.Small(0))
	pred := scalar(v.t, e.Clamp(e.Sub(v.term, e.Small(1))))
	return &value{t: v.t, is: []*smt.Term{zero, e.Not(zero)}, fields: [][]*value{nil, {pred}}}
}
