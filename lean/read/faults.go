package read

import (
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
)

// The check well-defined judges an operation only if it has a position. So all
// that can be at fault gets one, in code that the user did not write too. A
// function of Lean's own is then given the condition under which it reaches
// none of them, so that a finding names the call that the user wrote.

// placeOf returns the position of the operations in a definition, or none where they are not judged.
func (u *unit) placeOf(source *definition) core.Pos {
	if pos := u.pos(source.Place); pos != (core.Pos{}) {
		return pos
	}
	if source.Author == byReader || source.Needs != nil {
		return core.Pos{}
	}
	return core.Pos{File: "the definition of " + source.Name}
}

// divisionPos returns the position of a division of Nats or Ints. Lean's own
// functions divide for their own ends, as when a UInt8 wraps around.
func (b *builder) divisionPos() core.Pos {
	if b.author == byLean {
		return core.Pos{}
	}
	return b.here()
}

// code returns the code of def, with the condition that its calls need. It sets
// def.Library to false where well-defined has to look inside instead.
func (b *builder) code(def *core.Def, source *definition, body core.Term, recursive bool) (core.Code, error) {
	code := core.Code{Body: body}
	var err error
	switch {
	case source.Needs != nil:
		code.Needs, err = b.formula(source.Needs)
	case !def.Library || source.Author == byReader:
	case recursive:
		def.Library = !b.holdsFault(source)
	case !core.IsBool(hazard.Possible(body, hazard.Opaque), false):
		def.Library = false
	case mayFail(body):
		fault, whole := hazard.Certain(body, hazard.Undefined)
		if whole && (source.Author == byLean || hazard.IsPartial(source.Name)) {
			code.Needs = core.Not(fault)
		} else {
			def.Library = false
		}
	case source.Author == byLean && strings.HasSuffix(source.Name, "!") && !strings.HasSuffix(source.Name, "set!"):
		// By its name it can panic, though its definition does not show where.
		code.Needs = &core.Call{Def: &core.Def{Name: "the domain of " + source.Name, Result: core.BoolType, Prop: true}}
	}
	return code, err
}

// holdsFault reports whether a definition, or one under it, has an operation that is judged.
func (u *unit) holdsFault(source *definition) bool {
	seen := map[*definition]bool{}
	var inDefinition func(*definition) bool
	var inNode func(*node, author) bool
	inDefinition = func(d *definition) bool {
		if d == nil || seen[d] || d.Author == byReader || d.Obstacle == method {
			return false
		}
		seen[d] = true
		return d.Body == nil || d.Needs != nil || inNode(d.Body, d.Author)
	}
	inNode = func(n *node, by author) bool {
		found := false
		switch n.Kind {
		case "panic", "index":
			found = true
		case "op":
			found = by != byLean && (n.Name == "div" || n.Name == "mod")
		case "library":
			found = u.library[n.Name].Code().Needs != nil && (by != byLean || strings.HasSuffix(n.Name, "!"))
		case "call":
			found = inDefinition(u.source.Definitions[n.Name])
		}
		for _, arg := range n.Args {
			found = found || inNode(arg, by)
		}
		return found
	}
	return inDefinition(source)
}

// isSafe reports whether a call of def is well defined whatever its variables are, as a division by 2 is.
func isSafe(def *core.Def, args []core.Term) bool {
	needs := def.Code().Needs
	return needs == nil || core.IsBool(simplify(inline(def.Params, needs, args)), true)
}

// partials are the definitions that mark a fault and give the value that Lean gives there.
type partials struct{ panicked, outside, read *core.Def }

func newPartials() partials {
	alpha := core.TypeParam("α")
	generic := func(name string, params ...*core.Var) *core.Def {
		return &core.Def{Name: name, TypeArgs: []*core.Type{alpha}, Params: params, Result: alpha, Library: true}
	}
	fallback := &core.Var{Name: "default", T: alpha}
	xs, i := &core.Var{Name: "xs", T: core.ListOf(alpha)}, &core.Var{Name: "i", T: core.NatType}
	inRange := core.NewPrim(core.OpLt, i, core.NewPrim(core.OpLength, xs))

	p := partials{
		panicked: generic(hazard.PanicName, fallback),
		outside:  generic(hazard.OutOfBoundsName, fallback),
		read:     generic("getElem!", xs, i, fallback),
	}
	p.panicked.Define(core.Code{Body: fallback, Needs: core.False})
	p.outside.Define(core.Code{Body: fallback, Needs: core.False})
	item := &core.If{Cond: inRange, Then: core.NewPrim(core.OpNth, xs, i), Else: fallback}
	p.read.Define(core.Code{Body: item, Needs: inRange})
	return p
}

// partial returns a call of one of the partials.
func (b *builder) partial(generic *core.Def, args ...core.Term) (core.Term, error) {
	def, ok := generic.For(core.TypesOf(args)...)
	if !ok {
		return nil, errDependent
	}
	return &core.Call{Def: def, Args: args, Pos: b.here()}, nil
}
