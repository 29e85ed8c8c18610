package cases

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/eval"
	"github.com/tightspec/tightspec/syntax"
)

// literal reads a value in the spec language, which is how reports show values.
func (r *reader) literal(text string, t *core.Type) (core.Value, bool) {
	term, errs := syntax.Expr(text, syntax.Scope{Defs: r.spec.Defs, Datas: r.spec.Datas, Pos: r.pos(1)}, t)
	if errs != nil {
		return nil, false
	}
	v, err := eval.Run(term, nil)
	return v, err == nil
}
