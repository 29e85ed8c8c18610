package decide

import (
	"slices"

	"github.com/tightspec/tightspec/core"
)

// Uninterpreted replaces each call that needs recursion or a quantifier by a call of a new function variable, and
// returns those. Whatever is proved for all such functions holds of t. Many specs fix a result by their shape alone,
// as "it is canonical, and any canonical value is it" does, and the definitions would only lead a solver astray.
// If sparing, the user's plain definitions are written out, and the library's stay unless they recurse with a function.
func Uninterpreted(t core.Term, sparing bool) (core.Term, []*core.Var) {
	t = core.Subst(t, nil)
	s := symbols{free: core.FreeVars(t), sparing: sparing}
	return s.replace(t), s.vars
}

type symbols struct {
	free     []*core.Var
	sparing  bool
	meanings []core.Term // a function, for each of vars
	vars     []*core.Var
}

func (s *symbols) replace(t core.Term) core.Term {
	if s.sparing {
		if inlined, ok := core.Inline(t); ok {
			return s.replace(inlined)
		}
	}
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
	if call.Def.Library && s.sparing {
		takesFunction := slices.ContainsFunc(call.Args, func(arg core.Term) bool { return arg.Type().HasFunc() })
		return takesFunction && call.Def.Recursive()
	}
	return hard(&core.Call{Def: call.Def, Args: core.Terms(call.Def.Params)})
}

// abstracted returns a call as a function of its plain arguments and of the values that its other ones capture.
func (s *symbols) abstracted(call *core.Call) (meaning core.Term, args []core.Term, ok bool) {
	var holes []*core.Var
	punch := func(t core.Term) core.Term {
		holes, args = append(holes, &core.Var{Name: "argument", T: t.Type()}), append(args, t)
		return holes[len(holes)-1]
	}
	general := &core.Call{Def: call.Def, Args: slices.Clone(call.Args)}
	for i, arg := range call.Args {
		if !arg.Type().HasFunc() {
			general.Args[i] = punch(arg)
			continue
		}
		outer := core.FreeVars(arg)
		general.Args[i] = core.MapDown(arg, func(t core.Term) core.Term {
			if t.Type().HasFunc() || core.Over(t) || !core.Over(t, outer...) {
				return nil
			}
			return punch(t)
		})
	}
	meaning = core.Fun(holes, general)
	// Two maps may be equal and yet list their keys differently, so no call is a function of those.
	unfit := func(t *core.Type) bool { return t.HasFunc() || t.HasFloat() || t.Involves((*core.Type).IsMap) }
	fit := len(holes) > 0 && !unfit(call.Type()) && !slices.ContainsFunc(core.TypesOf(holes), unfit)
	return meaning, args, fit && core.Over(meaning, s.free...)
}
