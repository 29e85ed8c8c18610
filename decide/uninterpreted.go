package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// Uninterpreted replaces each call that needs recursion or a quantifier by a call of a new function variable, and
// returns those. Whatever is proved for all such functions holds of t. Many specs fix a result by their shape alone,
// as "it is canonical, and any canonical value is it" does, and the definitions would only lead a solver astray.
// With keepLibrary, the library's functions stay, unless they take a function.
func Uninterpreted(t core.Term, keepLibrary bool) (core.Term, []*core.Var) {
	t = core.Subst(t, nil)
	s := symbols{free: core.FreeVars(t), keepLibrary: keepLibrary}
	return s.replace(t), s.vars
}

type symbols struct {
	free        []*core.Var
	keepLibrary bool
	meanings    []core.Term // a function, for each of vars
	vars        []*core.Var
}

func (s *symbols) replace(t core.Term) core.Term {
	call, isCall := t.(*core.Call)
	if !isCall || !s.hides(call) {
		return core.Map(t, s.replace)
	}
	meaning, args, ok := s.abstracted(call)
	if !ok {
		return core.Map(t, s.replace)
	}
	at := slices.IndexFunc(s.meanings, func(old core.Term) bool { return core.Same(old, meaning) })
	if at < 0 {
		at = len(s.vars)
		s.meanings, s.vars = append(s.meanings, meaning), append(s.vars, &core.Var{Name: "known", T: meaning.Type()})
	}
	symbol := s.vars[at]
	for i, arg := range args {
		args[i] = s.replace(arg)
	}
	return core.App(symbol, args...)
}

func (s *symbols) hides(call *core.Call) bool {
	takesFunction := slices.ContainsFunc(call.Args, func(arg core.Term) bool { return arg.Type().HasFunc() })
	alone := &core.Call{Def: call.Def, Args: core.Terms(call.Def.Params)}
	return len(call.Args) > 0 && hard(alone) && (!call.Def.Library || !s.keepLibrary || takesFunction)
}

// abstracted returns a call as a function of its plain arguments and of the variables in its other ones, with those.
func (s *symbols) abstracted(call *core.Call) (meaning core.Term, args []core.Term, ok bool) {
	var holes []*core.Var
	general := &core.Call{Def: call.Def, Args: slices.Clone(call.Args)}
	for i, arg := range call.Args {
		if !arg.Type().HasFunc() {
			hole := &core.Var{Name: "argument", T: arg.Type()}
			holes, args, general.Args[i] = append(holes, hole), append(args, arg), hole
			continue
		}
		for _, v := range core.FreeVars(arg) {
			if v.T.HasFunc() && slices.Contains(s.free, v) {
				continue
			}
			hole := &core.Var{Name: v.Name, T: v.T}
			holes, args = append(holes, hole), append(args, v)
			general.Args[i] = core.Subst(general.Args[i], map[*core.Var]core.Term{v: hole})
		}
	}
	// Two maps may be equal and yet list their keys differently, so no call is a function of those.
	unfit := func(t *core.Type) bool { return t.HasFunc() || t.HasFloat() || t.Involves((*core.Type).IsMap) }
	ok = len(holes) > 0 && !unfit(call.Type()) && !slices.ContainsFunc(core.TypesOf(holes), unfit)
	return core.Fun(holes, general), args, ok
}
