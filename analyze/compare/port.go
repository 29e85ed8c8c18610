package compare

import (
	"maps"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// A porter restates the terms of one spec in the types and definitions of
// another, its home. What the two declare alike becomes one pointer, so that a
// solver needs no induction to see that an unchanged helper is unchanged. What
// differs, and whatever rests on it, stays apart.
type porter struct {
	library   core.Library
	homeDatas []*core.Data
	homeDefs  []*core.Def

	// forgets picks the definitions whose bodies are left behind. Two of one name are then one function.
	forgets func(*core.Def) bool
	// sameOpaque reports whether the definitions of that name, which have no translation, mean the same.
	sameOpaque func(name string) bool

	from, to []*core.Type // type variables that the signatures pair up
	datas    map[*core.Data]*core.Data
	defs     map[*core.Def]*core.Def
	vars     map[*core.Var]*core.Var
}

func newPorter(home *core.Spec) *porter {
	p := &porter{
		library:    home.Library,
		forgets:    func(*core.Def) bool { return false },
		sameOpaque: func(string) bool { return false },
		datas:      map[*core.Data]*core.Data{},
		defs:       map[*core.Def]*core.Def{},
		vars:       map[*core.Var]*core.Var{},
	}
	terms := core.Terms(home.Unknowns())
	for _, c := range clausesOf(home) {
		terms = append(terms, c.Term)
	}
	for _, t := range terms {
		core.WalkDeep(t, core.AnyCode, func(t core.Term) {
			p.homeDatas = datasIn(t.Type(), p.homeDatas)
			if q, ok := t.(*core.Quant); ok {
				p.homeDatas = datasIn(q.Var.T, p.homeDatas)
			} else if call, ok := t.(*core.Call); ok && !slices.Contains(p.homeDefs, call.Def.Generic()) {
				p.homeDefs = append(p.homeDefs, call.Def.Generic())
			}
		})
	}
	return p
}

// clausesOf returns all that a spec says.
func clausesOf(s *core.Spec) []core.Clause { return append(s.Clauses(), s.UpTo()...) }

// datasIn adds to known the data types that t is made of.
func datasIn(t *core.Type, known []*core.Data) []*core.Data {
	for _, arg := range t.Args {
		known = datasIn(arg, known)
	}
	if t.Kind == core.KindData && !slices.Contains(known, t.Data) {
		known = append(known, t.Data)
		for _, part := range t.Parts() {
			known = datasIn(part, known)
		}
	}
	return known
}

// pairTypeVariables notes which of home's type variables stands where each of t's does.
func (p *porter) pairTypeVariables(t, home *core.Type) {
	variables := t.Kind == core.KindParam && home.Kind == core.KindParam
	if variables && !slices.ContainsFunc(p.from, t.Equal) && !slices.ContainsFunc(p.to, home.Equal) {
		p.from, p.to = append(p.from, t), append(p.to, home)
	}
	for i := range min(len(t.Args), len(home.Args)) {
		p.pairTypeVariables(t.Args[i], home.Args[i])
	}
}

func (p *porter) typ(t *core.Type) *core.Type { return p.declared(t).Subst(p.from, p.to) }

// declared is typ for a type within a declaration, whose variables are its own.
func (p *porter) declared(t *core.Type) *core.Type {
	out := &core.Type{Kind: t.Kind, Name: t.Name, Args: each(t.Args, p.declared)}
	if t.Kind == core.KindData {
		out.Data = p.data(t.Data)
	}
	return out
}

// trial reports whether test passes, and otherwise forgets what it ported.
func (p *porter) trial(test func() bool) bool {
	datas, defs, vars := maps.Clone(p.datas), maps.Clone(p.defs), maps.Clone(p.vars)
	if test() {
		return true
	}
	p.datas, p.defs, p.vars = datas, defs, vars
	return false
}

func (p *porter) data(d *core.Data) *core.Data {
	if known := p.datas[d]; known != nil {
		return known
	}
	if slices.Contains(p.homeDatas, d) {
		return d
	}
	// A type is its own image unless it holds one that has a twin: so the built-in ones stay themselves.
	for _, twin := range append(slices.Clone(p.homeDatas), d) {
		same := func() bool {
			p.datas[d] = twin
			return p.sameData(d, twin)
		}
		if twin.Name == d.Name && p.trial(same) {
			return twin
		}
	}
	out := &core.Data{Name: d.Name, Pos: d.Pos, Params: d.Params, Structure: d.Structure, Defaults: d.Defaults}
	p.datas[d] = out
	slot := func(s core.Slot) core.Slot { return core.Slot{Name: s.Name, Type: p.declared(s.Type)} }
	out.Ctors = each(d.Ctors, func(c core.Ctor) core.Ctor {
		return core.Ctor{Name: c.Name, Fields: each(c.Fields, slot)}
	})
	return out
}

func (p *porter) sameData(d, twin *core.Data) bool {
	return len(d.Params) == len(twin.Params) && slices.EqualFunc(d.Defaults, twin.Defaults, core.EqualValues) &&
		slices.EqualFunc(d.Ctors, twin.Ctors, func(a, b core.Ctor) bool {
			return a.Name == b.Name && slices.EqualFunc(a.Fields, b.Fields, func(x, y core.Slot) bool {
				// A structure's fields are read by name, so two that trade names trade meanings.
				sameName := x.Name == y.Name || !d.Structure
				return sameName && p.declared(x.Type).Subst(d.Params, twin.Params).Equal(y.Type)
			})
		})
}

// def ports a generic or plain definition.
func (p *porter) def(d *core.Def) *core.Def {
	if known := p.defs[d]; known != nil {
		return known
	}
	if p.library[d.Name] == d || slices.Contains(p.homeDefs, d) {
		return d
	}
	// What d calls is settled first, so that a failed trial does not undo it.
	for _, callee := range callees(d) {
		if callee != d && !slices.Contains(callees(callee), d) {
			p.def(callee)
		}
	}
	for _, namesake := range []bool{true, false} {
		for _, twin := range p.homeDefs {
			same := func() bool {
				p.defs[d] = twin
				return p.sameCode(d, twin)
			}
			if (twin.Name == d.Name) == namesake && p.fits(d, twin) && p.trial(same) {
				return twin
			}
		}
	}
	out := &core.Def{
		Name: d.Name, Pos: d.Pos, TypeArgs: d.TypeArgs, Params: each(d.Params, p.variable), Result: p.typ(d.Result),
		Prop: d.Prop, Library: d.Library, Local: d.Local, Identity: d.Identity, Float: d.Float, Compared: d.Compared,
	}
	p.defs[d] = out
	code := d.Code()
	if p.forgets(d) {
		code = &core.Code{}
	}
	out.Define(core.Code{Body: p.term(code.Body), Measure: each(code.Measure, p.term), Needs: p.term(code.Needs)})
	return out
}

// callees returns the generic or plain definitions that d reaches.
func callees(d *core.Def) (all []*core.Def) {
	if d.Body() != nil {
		all = defsUnder(d.Body())
	}
	return all
}

func defsUnder(t core.Term) (all []*core.Def) {
	core.WalkDeep(t, core.AnyCode, func(t core.Term) {
		if call, ok := t.(*core.Call); ok && !slices.Contains(all, call.Def.Generic()) {
			all = append(all, call.Def.Generic())
		}
	})
	return all
}

func (p *porter) fits(d, twin *core.Def) bool {
	typeOf := func(d *core.Def) *core.Type { return core.FuncOf(core.TypesOf(d.Params), d.Result) }
	return len(d.TypeArgs) == len(twin.TypeArgs) && (d.Body() == nil || p.forgets(d)) == (twin.Body() == nil) &&
		p.typ(typeOf(d)).Equal(typeOf(twin).Subst(twin.TypeArgs, d.TypeArgs))
}

// sameCode assumes that d is twin, and reports whether their bodies bear that
// out. Both terminate, so they are then one function.
func (p *porter) sameCode(d, twin *core.Def) bool {
	switch {
	case p.forgets(d):
		return d.Name == twin.Name
	case d.Body() == nil && d.Identity != "":
		return d.Identity == twin.Identity
	case d.Body() == nil:
		// The text of a stand-in says which variable goes where, and not in which order it takes them.
		inOrder := slices.EqualFunc(d.Params, twin.Params, func(a, b *core.Var) bool { return a.Name == b.Name })
		return d.Name == twin.Name && (inOrder || !isStandIn(d.Name)) && p.sameOpaque(d.Name)
	}
	at := twin.At(d.TypeArgs...)
	return core.Same(p.term(core.Fun(d.Params, d.Body())), core.Fun(at.Params, at.Body()))
}

func (p *porter) variable(v *core.Var) *core.Var {
	if p.vars[v] == nil {
		t := p.typ(v.T)
		p.vars[v] = &core.Var{Name: v.Name, T: t}
	}
	return p.vars[v]
}

// term ports t, which may be nil.
func (p *porter) term(t core.Term) core.Term {
	if t == nil {
		return nil
	}
	// Map has made each node afresh, but for the leaves.
	switch t := core.Map(t, p.term).(type) {
	case *core.Var:
		return p.variable(t)
	case *core.Lit:
		return &core.Lit{Value: t.Value, T: p.typ(t.T)}
	case *core.Prim:
		t.T = p.typ(t.T)
		return t
	case *core.Construct:
		t.T = p.typ(t.T)
		return t
	case *core.Match:
		for i, c := range t.Cases {
			t.Cases[i].Vars = each(c.Vars, p.variable)
		}
		return t
	case *core.Let:
		t.Var = p.variable(t.Var)
		return t
	case *core.Lambda:
		t.Params = each(t.Params, p.variable)
		return t
	case *core.Quant:
		t.Var = p.variable(t.Var)
		return t
	case *core.Call:
		t.Def = p.def(t.Def.Generic()).At(each(t.Def.TypeArgs, p.typ)...)
		return t
	case *core.Field, *core.If, *core.Apply:
		return t
	}
	return nil
}

func each[X, Y any](xs []X, f func(X) Y) []Y {
	var ys []Y
	for _, x := range xs {
		ys = append(ys, f(x))
	}
	return ys
}
