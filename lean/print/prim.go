package print

import "github.com/tightspec/tightspec/core"

// prim prints a primitive: as a Prop, if it is a formula.
func (p *Printer) prim(t *core.Prim, at place) (string, int) {
	in, _ := t.Op.Infix()
	switch t.Op {
	case core.OpNot:
		return p.negation(plain(t.Args[0]))
	case core.OpAnd, core.OpOr, core.OpImplies:
		return p.connective(in, t.Args, true)
	case core.OpEq:
		if t.Args[0].Type().Kind == core.KindBool && (core.IsProp(plain(t.Args[0])) || core.IsProp(plain(t.Args[1]))) {
			return p.connective(core.Iff(), t.Args, true)
		}
		return p.infix(in, t.Args, false)
	case core.OpLt, core.OpLe:
		return p.infix(in, t.Args, false)
	case core.OpAdd, core.OpSub, core.OpMul, core.OpDiv, core.OpMod:
		return p.infix(in, t.Args, at.known)
	case core.OpPow:
		return p.operand(t.Args[0], in.Left, false) + " ^ " + p.count(t.Args[1], in.Right), in.Level
	case core.OpNeg:
		return "-" + p.operand(t.Args[0], core.LevelApply, at.known), core.LevelSum
	case core.OpToInt:
		return p.cast(plain(t.Args[0])), core.LevelAtom
	case core.OpToNat:
		return p.receiver(t.Args[0]) + ".toNat", core.LevelAtom
	case core.OpToChar:
		return p.applied("Char.ofNat", t.Args)
	case core.OpLength:
		of, name := core.Measured(t.Args[0])
		return p.receiver(of) + "." + name, core.LevelAtom
	case core.OpIndex, core.OpNth:
		of := p.receiver(core.Unwrapped(t.Args[0], core.ArrayData))
		return of + "[" + p.count(t.Args[1], core.LevelOpen) + "]!", core.LevelAtom
	case core.OpMem:
		return p.membership("∈", t.Args)
	case core.OpOccurs:
		return "True", core.LevelAtom
	case core.OpDefault, core.OpLayout:
		return p.ascribed("Inhabited.default", core.LevelAtom, t.T, place{})
	}
	panic("emit: unknown primitive")
}

func (p *Printer) membership(symbol string, args []core.Term) (string, int) {
	return p.apart(core.Relation(symbol), args[0], core.Unwrapped(args[1], core.ArrayData))
}

// apart prints an operator whose operands must each give their own type.
func (p *Printer) apart(in core.Infix, left, right core.Term) (string, int) {
	return in.Between(p.operand(left, in.Left, false), p.operand(right, in.Right, false)), in.Level
}

func (p *Printer) negation(t core.Term) (string, int) {
	if args, ok := core.Operands(t, core.OpEq); ok && args[0].Type().Kind != core.KindBool {
		return p.infix(core.Relation("≠"), args, false)
	}
	if args, ok := core.Operands(t, core.OpMem); ok {
		return p.membership("∉", args)
	}
	if isBool(t) {
		return p.operand(t, core.LevelCompare+1, false) + " = false", core.LevelCompare
	}
	return "¬ " + p.at(t, propAt(core.LevelCompare+1)), core.LevelNot
}

// decided prints a proposition as a Bool.
func (p *Printer) decided(t core.Term) (string, int) {
	if args, ok := core.Operands(t, core.OpAnd); ok {
		return p.connective(core.Leftward("&&", 35), args, false)
	}
	if args, ok := core.Operands(t, core.OpOr); ok {
		return p.connective(core.Leftward("||", 30), args, false)
	}
	if args, ok := core.Operands(t, core.OpNot); ok {
		return "!" + p.Value(args[0]), core.LevelNot
	}
	if args, ok := core.Operands(t, core.OpEq); ok && !args[0].Type().Has(isFunction) && !args[0].Type().HasFloat() {
		return p.infix(core.Relation("=="), args, false)
	}
	p.makeDecidable(t)
	return p.global("decide", "Decidable.decide") + " " + p.at(t, propAt(core.LevelAtom)), core.LevelApply
}

func isFunction(t *core.Type) bool { return t.Kind == core.KindFunc }

func (p *Printer) connective(in core.Infix, args []core.Term, prop bool) (string, int) {
	return in.Between(p.at(args[0], place{prop, true, in.Left}), p.at(args[1], place{prop, true, in.Right})), in.Level
}

// infix prints an operator whose operands have one type, which one of them must give unless it is known.
func (p *Printer) infix(in core.Infix, args []core.Term, known bool) (string, int) {
	second := known || !anchored(args[0]) && anchored(args[1])
	return in.Between(p.operand(args[0], in.Left, second), p.operand(args[1], in.Right, known || !second)), in.Level
}

// operand prints what stands beside an operator. Lean looks at it before it
// knows its type, so the branches of a choice have to say theirs.
func (p *Printer) operand(t core.Term, level int, known bool) string {
	return p.at(t, place{known: known && !isChoice(plain(t)), level: level})
}

// anchored reports whether t gives its own type with no ascription. It errs on the side of no.
func anchored(t core.Term) bool {
	switch t := t.(type) {
	case *core.Lit, *core.Construct:
		return false
	case *core.Prim:
		if _, infix := t.Op.Infix(); infix || t.Op == core.OpNeg {
			return anchored(t.Args[0]) || t.Op != core.OpPow && anchored(t.Args[len(t.Args)-1])
		}
		return true
	default:
		return true
	}
}

// count prints an index or an exponent, where a bare numeral is a Nat.
func (p *Printer) count(t core.Term, level int) string {
	_, literal := t.(*core.Lit)
	return p.operand(t, level, literal)
}

// cast prints a Nat as an Int. Lean would push a bare ascription down to the
// leaves of arithmetic, which changes what subtraction means.
func (p *Printer) cast(t core.Term) string {
	_, variable := t.(*core.Var)
	_, field := t.(*core.Field)
	if _, length := core.Operands(t, core.OpLength); variable || field || length {
		return "(" + p.at(t, place{}) + " : Int)"
	}
	return "((" + p.at(t, place{known: true}) + " : Nat) : Int)"
}
