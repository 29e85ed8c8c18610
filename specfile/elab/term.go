package elab

import (
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
)

// A Context is what a term may mention besides declarations.
type Context struct {
	Vars []*core.Var
	// Absent says, of names that a user may expect here, why they are not.
	Absent map[string]string
	// Role says what the term is, in a message on its type.
	Role string
}

// Term elaborates x at the type want, or at its own if want is nil. It also
// returns the definitions that it made of local recursive functions.
func (env *Env) Term(x parse.Expr, c Context, want *core.Type) (t core.Term, lifted []*core.Def, err *core.Error) {
	s := scope{env: env, absent: c.Absent}.withVars(c.Vars...)
	for _, v := range c.Vars {
		v.T.Mentions(func(t *core.Type) bool {
			if t.Kind == core.KindParam && s.local(t.Name) == nil {
				s = s.with(t.Name, value{typ: t})
			}
			return false
		})
	}
	err = attempt(func(e *elaborator) {
		v := e.check(s, x, want, c.Role)
		e.solve()
		t, lifted = e.finish(v, parse.Start(x)), e.lifted
	})
	return t, lifted, err
}

// Function elaborates the signature of a function that a spec is about.
func (env *Env) Function(h parse.Header) (f *core.Function, err *core.Error) {
	err = attempt(func(e *elaborator) {
		for i, b := range h.Params {
			switch {
			case b.Type == nil && !b.Implicit:
				parse.Fail(b.Pos(), "the parameter `%s` needs a type, as in (%[1]s : Int)", b.Name)
			case b.Name == "result":
				parse.Fail(b.Pos(), "`result` names the function's result: give the parameter another name")
			case b.Name == "_":
				parse.Fail(b.Pos(), "this parameter needs a name, to be shown in witnesses")
			case slices.ContainsFunc(h.Params[:i], func(other parse.Binder) bool { return other.Name == b.Name }):
				parse.Fail(b.Pos(), "the parameter `%s` is declared twice", b.Name)
			}
		}
		sig := e.signature(scope{env: env}, &h)
		e.solve()
		if len(sig.typeVars) > 0 {
			parse.Fail(h.Pos(), "the type variable `%s` is not supported in a spec's function: use a type such as Int",
				sig.typeVars[0])
		}
		if sig.result.Kind == core.KindFunc {
			parse.Fail(parse.Start(h.Result), "name each parameter before the colon, as in %s (x : %s) : ...",
				h.Name, sig.result.Args[0])
		}
		f = core.NewFunction(h.Name, h.Pos(), sig.vars, sig.result)
	})
	return f, err
}
