package cases

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

// literal reads a value in the spec language, which is how reports show values.
func (r *reader) literal(text string, t *core.Type) (core.Value, bool) {
	term, errs := specfile.Expr(text, specfile.Scope{Defs: r.spec.Defs, Datas: r.spec.Datas, Pos: r.pos(1)}, t)
	if errs != nil {
		return nil, false
	}
	v, err := eval.Run(term, nil)
	return v, err == nil
}
