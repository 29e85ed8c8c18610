package print

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// methods are the library definitions that belong to a class in Lean.
var methods = map[string]string{"min": "Min.min", "max": "Max.max", "compare": "Ord.compare"}

func (p *Printer) call(t *core.Call, at place) (string, int) {
	if !t.Def.Library {
		return p.applied(p.Defined(t.Def), t.Args)
	}
	name := t.Def.Name
	owner, last := "", name
	if dot := strings.LastIndex(name, "."); dot >= 0 {
		owner, last = name[:dot], name[dot+1:]
	}
	in, infix := t.Def.Infix()
	if name == "Int.shiftLeft" { // which Lean has as notation only
		in, infix = core.Leftward("<<<", 75), true
	}
	if infix {
		return p.apart(in, t.Args[0], t.Args[1])
	}
	switch {
	case t.Def.Conversion():
		return p.receiver(t.Args[0]) + strings.TrimPrefix(name, "Float"), core.LevelAtom
	case last == "getElem?":
		return p.receiver(t.Args[0]) + "[" + p.count(t.Args[1], core.LevelOpen) + "]?", core.LevelAtom
	case (name == "min" || name == "max") && t.Type().Kind == core.KindChar: // which Lean lacks
		return p.term(t.Spelt(), at)
	case last == "toString":
		return p.global(last, "ToString.toString") + " " + p.receiver(t.Args[0]), core.LevelApply
	case methods[last] != "":
		name, owner = p.global(last, methods[last]), ""
	}
	return p.libraryCall(t, name, owner, at)
}

// libraryCall prints a call with the first argument of the owner's type before a dot.
func (p *Printer) libraryCall(t *core.Call, name, owner string, at place) (string, int) {
	generic := t.Def.Generic()
	open := slices.Clone(generic.TypeArgs) // the type variables that no argument has fixed yet
	// fix reports whether Lean knows the type of an argument, as it will from then on.
	fix := func(param *core.Type) bool {
		before := len(open)
		open = slices.DeleteFunc(open, func(v *core.Type) bool { return core.Occurs(v, param) })
		return len(open) == before
	}
	receiver := generic.Receiver(owner)
	text, level := name, core.LevelAtom
	if receiver >= 0 {
		fix(generic.Params[receiver].T)
		text = p.receiver(t.Args[receiver]) + name[len(owner):]
	}
	for i, arg := range t.Args {
		if i != receiver {
			// A String function takes any pattern, so its argument has to say what it is.
			known := fix(generic.Params[i].T) && owner != "String"
			relation := t.Def.Prop && isFunction(arg.Type()) && arg.Type().Result().Kind == core.KindBool
			text, level = text+" "+p.at(arg, place{relation, known, core.LevelAtom}), core.LevelApply
		}
	}
	return p.ascribed(text, level, t.Type(), place{known: at.known || len(open) == 0})
}
