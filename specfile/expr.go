package specfile

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/elab"
	"github.com/tightspec/tightspec/specfile/parse"
)

// A Scope is what an expression may mention besides the library.
type Scope struct {
	Vars  []*core.Var
	Defs  []*core.Def
	Datas []*core.Data
	Pos   core.Pos // of the expression's first character
}

// Expr reads one expression of type want, or of any type if want is nil. A local
// recursive function in it is not proved to terminate, so no solver may be given one.
func Expr(source string, scope Scope, want *core.Type) (core.Term, *core.Error) {
	x, err := parse.Expression(parse.Source{Text: source, Origin: scope.Pos})
	if err != nil {
		return nil, err
	}
	env := standard().env.Extend()
	env.Adopt(scope.Datas, scope.Defs)
	t, _, err := env.Term(x, elab.Context{Vars: scope.Vars}, want)
	return t, err
}
