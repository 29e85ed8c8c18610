package read

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
)

// A scope reads terms in which some functions are unknowns. A definition that
// calls one varies with it, and takes those that it calls as its first parameters.
type scope struct {
	*unit
	keys    []string // of the unknowns' definitions
	vars    []*core.Var
	entries map[string]*entry
	// generic says that the unknowns are parameters in the source, so Lean's proofs hold whatever they are.
	generic bool
	// writtenOut has the calls of the user's predicates that were replaced by their bodies.
	writtenOut []*core.Call
}

// An entry is a definition that has been read.
type entry struct {
	def     *core.Def
	inlined bool
	err     error
}

// inlineLimit is the most terms that a definition has which is copied to its calls.
const inlineLimit = 1000

func (s *scope) builder(pos core.Pos) *builder {
	return &builder{scope: s, vars: map[int]*core.Var{}, unknowns: s.vars, pos: pos, visits: map[string]int{}}
}

// constantOf returns the ID of the constant that a key specialises.
func constantOf(key string) string {
	if at := strings.LastIndexByte(key, '@'); at >= 0 && strings.Trim(key[at+1:], "0123456789") == "" {
		return key[:at]
	}
	return key
}

// among reports whether one of ids is an unknown, at whatever types.
func (s *scope) among(ids ...string) bool {
	return slices.ContainsFunc(s.keys, func(key string) bool { return slices.Contains(ids, constantOf(key)) })
}

func (s *scope) varies(key string) bool {
	return len(s.keys) > 0 && slices.ContainsFunc(append(s.callees(key), key), func(callee string) bool {
		d := s.source.Definitions[callee]
		return d != nil && s.among(d.Reaches...)
	})
}

// neededBy returns those of vars, which stand for the unknowns, that a definition calls at any depth.
func (s *scope) neededBy(key string, vars []*core.Var) []*core.Var {
	return lo.Filter(vars, func(_ *core.Var, i int) bool { return slices.Contains(s.callees(key), s.keys[i]) })
}

// callees returns the keys of the definitions that one calls, at any depth.
func (u *unit) callees(key string) []string {
	if known, ok := u.calls[key]; ok {
		return known
	}
	var found []string
	var visit func(n *node)
	enter := func(key string) {
		if d := u.source.Definitions[key]; d != nil && d.Body != nil {
			visit(d.Body)
		}
	}
	visit = func(n *node) {
		if n.Kind == "call" && !slices.Contains(found, n.Name) {
			found = append(found, n.Name)
			enter(n.Name)
		}
		for _, arg := range n.Args {
			visit(arg)
		}
	}
	enter(key)
	u.calls[key] = slices.Clip(found)
	return u.calls[key]
}

// errOtherTypes says that a polymorphic unknown is used where it is another function.
var errOtherTypes = errors.New("it uses the function at other types or instances")

func (b *builder) call(key string, args []core.Term) (core.Term, error) {
	if i := slices.Index(b.keys, key); i >= 0 {
		return apply(b.unknowns[i], args)
	}
	if b.among(constantOf(key)) {
		return nil, errOtherTypes
	}
	owner := b.fixed
	if b.varies(key) {
		owner, args = b.scope, append(core.Terms(b.neededBy(key, b.unknowns)), args...)
	}
	e := owner.entry(key)
	if e.err != nil {
		return nil, e.err
	}
	if err := expect(args, core.TypesOf(e.def.Params)...); err != nil {
		return nil, err
	}
	pos := b.here()
	// A method of an instance variable is like a function parameter, unless it divides or indexes.
	source := b.source.Definitions[key]
	if source.Author == byReader || source.Obstacle == method && !hazard.IsPartial(source.Name) {
		pos = core.Pos{}
	}
	if e.inlined && (pos == core.Pos{} || isSafe(e.def, args)) {
		if source.Prop && source.Place != nil && owner == b.fixed && b.scope != b.fixed {
			b.writtenOut = append(b.writtenOut, &core.Call{Def: e.def, Args: args})
		}
		return inline(e.def.Params, e.def.Body(), args), nil
	}
	return &core.Call{Def: e.def, Args: args, Pos: pos}, nil
}

func (s *scope) entry(key string) *entry {
	if e := s.entries[key]; e != nil {
		return e
	}
	source := s.source.Definitions[key]
	if source == nil {
		return &entry{err: fmt.Errorf("%s does not translate", constantOf(key))}
	}
	b := s.builder(s.placeOf(source))
	b.author = source.Author
	b.unknowns = core.Fresh(s.vars)
	params, err := each(source.Params, b.bind)
	result, resultErr := s.typeOf(source.Result)
	params = slices.Concat(s.neededBy(key, b.unknowns), params)
	e := &entry{err: errors.Join(err, resultErr), def: &core.Def{Name: source.Name, Pos: s.pos(source.Place),
		Params: params, Result: result, Prop: source.Prop, Library: source.Place == nil,
		Inductive: source.Inversion}}
	s.entries[key] = e
	if e.err != nil {
		return e
	}
	recursive := slices.Contains(s.callees(key), key)
	body, err := b.body(e.def, key, recursive)
	var code core.Code
	if err == nil {
		code, err = b.code(e.def, source, body, recursive)
	}
	switch {
	case err == nil:
		e.def.Define(code)
		small := !recursive && core.Size(body, inlineLimit+1) <= inlineLimit
		plainPredicate := source.Prop && !slices.ContainsFunc(params, isPredicate)
		e.inlined = small && (source.Place == nil || plainPredicate || len(s.keys) > 0)
	case len(s.keys) > 0:
		e.err = fmt.Errorf("%s: %w", source.Name, err)
	default:
		if source.Obstacle != method {
			s.opaque[e.def] = err.Error()
		}
		b.addFact(e.def, source.Fact)
		e.def.Free = source.Free && (source.Fact == nil || len(e.def.Facts) > 0)
		// Lean's own constants mean the same in every file, unless an instance of the user's is among their arguments.
		if source.Place == nil && (key == constantOf(key) || source.Obstacle == method) {
			e.def.Identity = key
		}
	}
	return e
}

// isPredicate reports whether v is a condition that is passed on, as a postcondition is. Checks need to see that.
func isPredicate(v *core.Var) bool {
	return v.T.Kind == core.KindFunc && v.T.Result().Kind == core.KindBool
}

// addFact tells the solver what the type of an opaque definition says of its result.
func (b *builder) addFact(def *core.Def, fact *node) {
	if fact == nil {
		return
	}
	if holds, err := b.formula(fact); err == nil {
		known := &core.Def{Name: def.Name + ".typed", Params: def.Params, Result: core.BoolType, Library: true}
		known.Define(core.Code{Body: holds})
		def.Facts = []*core.Def{known}
	}
}

func (b *builder) body(d *core.Def, key string, recursive bool) (core.Term, error) {
	source := b.source.Definitions[key]
	if source.Body == nil {
		return nil, errors.New(source.Reason)
	}
	body, err := b.formula(source.Body)
	if err != nil {
		return nil, err
	}
	// Lean's proof of termination does not cover other functions in the place of the unknowns.
	// An inversion needs none: it is true of its predicate, so unfolding it can only fail to end.
	if recursive && !source.Inversion && (len(b.keys) > 0 && !b.generic || source.Unproved) {
		callsBack := func(k string) bool { return k != key && slices.Contains(b.callees(k), key) }
		mutual := slices.ContainsFunc(b.callees(key), callsBack)
		switch {
		case !mutual && structural(d, body):
		case source.Unproved:
			return nil, errors.New("the proof that its recursion ends rests on sorry or an axiom")
		default:
			return nil, errors.New("its recursion is not structural, so it might not end")
		}
	}
	return body, expect([]core.Term{body}, d.Result)
}

// structural reports whether d would be structurally recursive with this body.
// It asks a stand-in, since a definition remembers the answer.
func structural(d *core.Def, body core.Term) bool {
	trial := &core.Def{Params: d.Params, Result: d.Result}
	var redirect func(core.Term) core.Term
	redirect = func(t core.Term) core.Term {
		t = core.Map(t, redirect)
		call, ok := t.(*core.Call)
		if !ok {
			return t
		}
		if call.Def == d {
			return &core.Call{Def: trial, Args: call.Args}
		}
		return &core.Call{Def: &core.Def{Params: call.Def.Params, Result: call.Def.Result}, Args: call.Args}
	}
	trial.Define(core.Code{Body: redirect(body)})
	_, descends := trial.Structural()
	return descends
}
