package core

import (
	"regexp"
	"slices"
	"strings"
)

// How a comparison is written with its operands exchanged, and when negated.
var (
	mirrored = map[Op]string{OpLt: ">", OpLe: "≥"}
	negated  = map[Op]string{OpLt: "≥", OpLe: ">", OpEq: "≠", OpMem: "∉"}
)

// binderLike matches text that ends as (n : Int) does, which before → would be read as a binder.
var binderLike = regexp.MustCompile(`\([^ ().]+ : [^:]*\)$`)

func (in Infix) join(left, right phrase) phrase {
	if in.Symbol == "→" && binderLike.MatchString(left.text) {
		left.level = LevelOpen
	}
	if right.greedy && (right.level == LevelOpen || right.level >= in.Right) {
		return phrase{in.Between(left.at(in.Left), right.text), in.Level, true}
	}
	return phrase{text: in.Between(left.at(in.Left), right.at(in.Right)), level: in.Level}
}

// leaves returns the operands that have the type of t, if t is arithmetic.
func (t *Prim) leaves() []Term {
	switch t.Op {
	case OpAdd, OpSub, OpMul, OpDiv, OpMod, OpNeg:
		return t.Args
	case OpPow:
		return t.Args[:1]
	default:
		return nil
	}
}

// promotes reports whether t is or has, as a leaf of its arithmetic, a variable
// or the like whose type Lean knows at once to be Int.
func promotes(t Term) bool {
	if prim, ok := t.(*Prim); ok && prim.leaves() != nil {
		return slices.ContainsFunc(prim.leaves(), promotes)
	}
	return t.Type().Kind == KindInt && plain(t)
}

// plain reports whether the type that is expected of t can change nothing inside it.
func plain(t Term) bool {
	return like[*Var](t, nil) || like[*Field](t, nil) || like[*Apply](t, nil) ||
		like(t, func(c *Call) bool { return len(c.Def.TypeArgs) == 0 && !isInfix(c.Def) }) ||
		like(t, func(p *Prim) bool { return p.Op == OpLength || p.Op == OpToNat })
}

func isInfix(d *Def) bool {
	_, ok := d.Infix()
	return ok
}

// pair prints two operands of one type, in a place that has mode m for that type.
func (p *printer) pair(in Infix, left, right Term, m mode) phrase {
	first, second := m, m
	switch {
	case m == promoted:
	case in.Symbol == "∣" && Contains(right, func(p *Prim) bool { return p.Op == OpIndex || p.Op == OpNth }):
		second = typed // Lean may learn the type of an element too late for the left side
	case left.Type().Kind == KindData && (hurries(left) || hurries(right)): // and no cast would mend it
		first, second = untyped, typed
		if hurries(right) {
			second = untyped
		}
	case (promotes(left) || promotes(right)) && in.Symbol != "∣":
		first, second = promoted, promoted
	case m != untyped || evident(right):
		first, second = typed, typed
	default:
		second = typed
	}
	return in.join(p.term(left, first), p.term(right, second))
}

func (p *printer) prim(t *Prim, m mode) phrase {
	if m == asBool {
		defer func(old bool) { p.deciding = old }(p.deciding)
		p.deciding = true
	}
	in := infixes[t.Op]
	switch t.Op {
	case OpNot:
		if inner, ok := t.Args[0].(*Prim); ok && negated[inner.Op] != "" && !isIff(inner) {
			return p.comparison(inner, negated[inner.Op])
		}
		return phrase{text: "¬" + p.term(t.Args[0], asProp).at(LevelApply), level: LevelNot}
	case OpAnd, OpOr, OpImplies:
		low, ok := t.Args[0].(*Prim)
		if ok && t.Op == OpAnd && mirrored[low.Op] != "" && limitsAbove(t.Args[1], low.Args[1]) {
			return in.join(p.comparison(low, infixes[low.Op].Symbol), p.term(t.Args[1], asProp))
		}
		return in.join(p.term(t.Args[0], asProp), p.term(t.Args[1], asProp))
	case OpEq, OpLt, OpLe, OpMem:
		if isIff(t) {
			return Iff().join(p.term(t.Args[0], asProp), p.term(t.Args[1], asProp))
		}
		if mirrored[t.Op] != "" && like[*Lit](t.Args[0], nil) && !like[*Lit](t.Args[1], nil) {
			return p.pair(Relation(mirrored[t.Op]), t.Args[1], t.Args[0], untyped)
		}
		return p.comparison(t, in.Symbol)
	case OpAdd, OpSub, OpMul, OpDiv, OpMod:
		return p.pair(in, t.Args[0], t.Args[1], m)
	case OpPow:
		return in.join(p.term(t.Args[0], m), p.term(t.Args[1], typed))
	case OpNeg:
		return phrase{text: "-" + p.term(t.Args[0], m).at(LevelNeg+1), level: LevelNeg}
	case OpToInt:
		return p.cast(t.Args[0], m)
	case OpToNat:
		return p.dotted(t.Args[0], "toNat")
	case OpToChar:
		return applied("Char.ofNat", p.term(t.Args[0], typed))
	case OpLength:
		return p.dotted(Measured(t.Args[0]))
	case OpIndex, OpNth:
		return p.index(Unwrapped(t.Args[0], ArrayData), t.Args[1], "!")
	case OpOccurs: // true of every map that can be written
		return atom("True")
	case OpDefault, OpLayout:
	}
	return ascribed(atom("default"), t.T)
}

// isIff reports whether t equates truth values, and reads better with ↔ than with =.
func isIff(t *Prim) bool {
	return t.Op == OpEq && t.Args[0].Type().Kind == KindBool && (IsProp(t.Args[0]) || IsProp(t.Args[1]))
}

// limitsAbove reports whether t starts by saying that x is below something.
func limitsAbove(t, x Term) bool {
	if args, ok := Operands(t, OpAnd); ok {
		t = args[0]
	}
	return like(t, func(p *Prim) bool { return mirrored[p.Op] != "" && Same(p.Args[0], x) })
}

func (p *printer) comparison(t *Prim, symbol string) phrase {
	if t.Op != OpMem {
		return p.pair(Relation(symbol), t.Args[0], t.Args[1], untyped)
	}
	element, among := t.Args[0], Unwrapped(t.Args[1], ArrayData)
	isData := func(u *Type) bool { return u.Kind == KindData }
	if like[*Lit](among, nil) && evident(element) && !element.Type().Has(isData) {
		return Relation(symbol).join(p.term(element, typed), p.term(among, typed))
	}
	return Relation(symbol).join(p.term(element, typed), p.term(among, untyped))
}

func (p *printer) cast(n Term, m mode) phrase {
	switch {
	case !plain(n):
		return applied("Int.ofNat", p.term(n, typed))
	case m == promoted:
		return p.term(n, typed)
	}
	return ascribed(p.term(n, typed), IntType)
}

func (p *printer) index(of, i Term, mark string) phrase {
	return atom(p.term(of, untyped).at(LevelAtom) + "[" + p.term(i, typed).text + "]" + mark)
}

func (p *printer) call(t *Call, m mode) phrase {
	d := t.Def.Generic()
	namespace, short, _ := strings.Cut(d.Name, ".")
	if in, ok := d.Infix(); ok {
		if short == "append" && m == untyped { // Lean is slow to learn its type from one side
			return in.join(p.term(t.Args[0], m), p.term(t.Args[1], m))
		}
		return p.pair(in, t.Args[0], t.Args[1], untyped)
	}
	switch {
	case d.Float == FloatNeg:
		return phrase{text: "-" + p.term(t.Args[0], untyped).at(LevelNeg+1), level: LevelNeg}
	case d.Conversion():
		return p.dotted(t.Args[0], short)
	case d.Library && short == "getElem?":
		return p.index(Unwrapped(t.Args[0], ArrayData), t.Args[1], "?")
	case d.IsMapOperation() && len(t.Args) > 0 && t.Args[0].Type().IsMap() && evident(t.Args[0]):
		return p.dotted(t.Args[0], d.Name[strings.LastIndexByte(d.Name, '.')+1:], p.arguments(t, 0)[1:]...)
	case d.Library && short == "toString":
		return applied("toString", p.term(t.Args[0], untyped))
	case slices.Contains(p.free, namespace) && t.Def.Inlinable():
		// A variable hides the name, as a parameter called max does.
		return p.term(t.Spelt(), untyped)
	}
	receiver := d.Receiver(namespace)
	unclear := receiver >= 0 && len(d.TypeArgs) == 0 && !evident(t.Args[receiver])
	if !d.Library || strings.Contains(short, ".") || prefixed[short] || unclear {
		receiver = -1
	}
	args := p.arguments(t, receiver)
	if receiver >= 0 {
		return p.dotted(t.Args[receiver], short, slices.Delete(args, receiver, receiver+1)...)
	}
	if _, inferable := d.For(TypesOf(t.Args)...); !inferable {
		return ascribed(applied(Quote(d.Name), args...), t.Type())
	}
	return applied(Quote(d.Name), args...)
}

// prefixed are the library functions that read badly after a dot.
var prefixed = map[string]bool{"intercalate": true, "zipWith": true, "toDigits": true}

// arguments prints those of t but the receiver, so that they tell every type argument.
func (p *printer) arguments(t *Call, receiver int) []phrase {
	d := t.Def.Generic()
	var told []*Type
	tells := func(declared *Type) { told = append(told, declared) }
	known := func(declared *Type) bool {
		return !slices.ContainsFunc(d.TypeArgs, func(v *Type) bool {
			return Occurs(v, declared) && !slices.ContainsFunc(told, func(u *Type) bool { return Occurs(v, u) })
		})
	}
	modeOf := func(declared *Type) mode {
		if known(declared) {
			return expecting(declared)
		}
		return untyped
	}
	for i, arg := range t.Args {
		if i == receiver || evident(arg) {
			tells(d.Params[i].T)
		}
	}
	args := make([]phrase, len(t.Args))
	waits := false // Lean may settle a lambda's numerals before it has the type of an argument beside it
	for i, arg := range t.Args {
		if i != receiver && !like[*Lambda](arg, nil) {
			waits = waits || hurries(arg)
			args[i] = p.decided(arg, modeOf(d.Params[i].T))
			tells(d.Params[i].T)
		}
	}
	for i, arg := range t.Args {
		fn, ok := arg.(*Lambda)
		declared := d.Params[i].T
		if !ok && declared.Kind == KindFunc && d.Library && d.Prop { // Lean casts a Bool to a Prop, but not a function
			params := VarsOf("x", arg.Type().Params())
			fn, ok = &Lambda{params, App(arg, Terms(params)...)}, true
		}
		if ok && declared.Kind == KindFunc {
			inputs := FuncOf(declared.Params(), UnitType)
			generic := slices.ContainsFunc(d.TypeArgs, func(v *Type) bool { return Occurs(v, inputs) })
			body := modeOf(declared.Result())
			if body == asBool && d.Prop {
				body = asProp
			}
			args[i] = p.lambda(fn, !known(inputs) || generic && (waits || misleading(fn)), body)
		} else if ok {
			args[i] = p.term(fn, untyped)
		}
		tells(declared)
	}
	return args
}

// hurries reports whether Lean, as it reads t, may make a Nat of an earlier numeral whose type
// is still open. It does so at a match, and at an index that does not show its type.
func hurries(t Term) bool {
	return Contains[*Match](t, nil) ||
		Contains(t, func(p *Prim) bool { return (p.Op == OpIndex || p.Op == OpNth) && !plain(p.Args[1]) }) ||
		Contains(t, func(c *Call) bool { return strings.HasSuffix(c.Def.Name, ".getElem?") && !plain(c.Args[1]) })
}

// misleading reports whether Lean, which reads fn before it knows the types of
// the parameters, could take a Nat among them for an Int, or a Bool for a Prop.
// Where the body hurries it, it could take an Int for a Nat.
func misleading(fn *Lambda) bool {
	return Contains(fn.Body, func(p *Prim) bool { return p.Op == OpToInt }) || hurries(fn.Body) ||
		slices.ContainsFunc(fn.Params, func(v *Var) bool { return Occurs(BoolType, v.T) })
}
