package core

import (
	"fmt"
	"slices"
	"strings"
)

// Format returns t as source in the spec language.
func Format(t Term) string {
	p := &printer{names: map[*Var]string{}}
	for _, v := range FreeVars(t) {
		p.names[v] = v.Name
		p.scope = append(p.scope, v.Name)
	}
	return p.at(t, 0)
}

// Lean's precedences.
const (
	levelIff     = 20
	levelNot     = 40
	levelCompare = 50
	levelCons    = 67
	levelNeg     = 75
	levelApply   = 1023
	levelAtom    = 1024
)

// An Infix is a binary operator, with the least precedence of each operand.
type Infix struct {
	Symbol             string
	Level, Left, Right int
}

// Infix returns how op is written, if it stands between its operands.
func (op Op) Infix() (Infix, bool) {
	in, ok := infixes[op]
	return in, ok
}

var infixes = map[Op]Infix{
	OpImplies: {"→", 25, 26, 25}, OpOr: {"∨", 30, 31, 30}, OpAnd: {"∧", 35, 36, 35},
	OpEq: {"=", 50, 51, 51}, OpLt: {"<", 50, 51, 51}, OpLe: {"≤", 50, 51, 51}, OpMem: {"∈", 50, 51, 51},
	OpAdd: {"+", 65, 65, 66}, OpSub: {"-", 65, 65, 66},
	OpMul: {"*", 70, 70, 71}, OpDiv: {"/", 70, 70, 71}, OpMod: {"%", 70, 70, 71}, OpPow: {"^", 75, 76, 75},
}

type printer struct {
	names map[*Var]string
	scope []string
}

func (p *printer) at(t Term, context int) string {
	text, level := p.term(t)
	if level < context {
		return "(" + text + ")"
	}
	return text
}

// under names vars apart from all in scope, and formats body with them.
func (p *printer) under(vars []*Var, body Term, context int) (names []string, text string) {
	for _, v := range vars {
		name := v.Name
		if name == "_" && Mentions(body, v) {
			name = "x"
		}
		for name != "_" && slices.Contains(p.scope, name) {
			name += "'"
		}
		defer func(old string) { p.names[v] = old }(p.names[v])
		p.names[v] = name
		p.scope = append(p.scope, name)
	}
	names = slices.Clone(p.scope[len(p.scope)-len(vars):])
	text = p.at(body, context)
	p.scope = p.scope[:len(p.scope)-len(vars)]
	return names, text
}

func (p *printer) applied(head string, args []Term) (string, int) {
	if len(args) == 0 {
		return head, levelAtom
	}
	for _, arg := range args {
		head += " " + p.at(arg, levelAtom)
	}
	return head, levelApply
}

func (p *printer) term(t Term) (text string, level int) {
	switch t := t.(type) {
	case *Var:
		return p.names[t], levelAtom
	case *Lit:
		text, atom := formatValue(t.Value, t.T)
		if atom {
			return text, levelAtom
		}
		return text, levelNeg
	case *Prim:
		return p.prim(t)
	case *Construct:
		return p.construct(t)
	case *Field:
		if of := t.Of.Type(); !of.Is(ProdData) {
			return p.at(t.Of, levelAtom) + "." + of.Ctors()[0].Fields[t.Index].Name, levelAtom
		}
		return fmt.Sprintf("%s.%d", p.at(t.Of, levelAtom), t.Index+1), levelAtom
	case *Match:
		text = "match " + p.at(t.On, 1) + " with"
		for i, c := range t.Cases {
			names, body := p.under(c.Vars, c.Body, 1)
			text += " | " + pattern(t.On.Type(), i, names) + " => " + body
		}
	case *If:
		text = "if " + p.at(t.Cond, 1) + " then " + p.at(t.Then, 1) + " else " + p.at(t.Else, 0)
	case *Let:
		names, body := p.under([]*Var{t.Var}, t.Body, 0)
		text = "let " + names[0] + " : " + t.Var.T.String() + " := " + p.at(t.Value, 1) + "; " + body
	case *Lambda:
		names, body := p.under(t.Params, t.Body, 0)
		text = "fun " + strings.Join(names, " ") + " => " + body
	case *Apply:
		return p.applied(p.at(t.Fn, levelAtom), t.Args)
	case *Call:
		return p.applied(t.Def.Name, t.Args)
	case *Quant:
		names, body := p.under([]*Var{t.Var}, t.Body, 0)
		text = map[bool]string{false: "∀ ", true: "∃ "}[t.Exists] + names[0] + " : " + t.Var.T.String() + ", " + body
	}
	return text, 0
}

func pattern(t *Type, ctor int, names []string) string {
	switch {
	case t.Kind == KindNat && ctor == 0:
		return "0"
	case t.Kind == KindNat:
		return names[0] + " + 1"
	case t.Is(ListData) && ctor == Nil:
		return "[]"
	case t.Is(ListData):
		return strings.Join(names, " :: ")
	case t.Data.Structure:
		return "⟨" + strings.Join(names, ", ") + "⟩"
	}
	return strings.Join(append([]string{"." + t.Ctors()[ctor].Name}, names...), " ")
}

func (p *printer) construct(t *Construct) (string, int) {
	name := t.T.Ctors()[t.Ctor].Name
	switch {
	case t.T.Is(ListData) && t.Ctor == Nil:
		return "[]", levelAtom
	case t.T.Is(ListData):
		return p.at(t.Args[0], levelCons+1) + " :: " + p.at(t.Args[1], levelCons), levelCons
	case t.T.Is(ProdData):
		return "(" + p.at(t.Args[0], 0) + ", " + p.at(t.Args[1], 0) + ")", levelAtom
	case t.T.Is(OptionData):
		return p.applied(name, t.Args)
	}
	return p.applied(t.T.Data.Name+"."+name, t.Args)
}

func (p *printer) prim(t *Prim) (string, int) {
	if in, ok := t.Op.Infix(); ok {
		if _, literal := t.Args[len(t.Args)-1].(*Lit); t.Op == OpEq && t.Args[0].Type().Kind == KindBool && !literal {
			in = Infix{"↔", levelIff, levelIff + 1, levelIff + 1}
		}
		return p.infix(in, t.Args)
	}
	switch t.Op { //nolint:exhaustive // the rest are infix
	case OpNot:
		for op, symbol := range map[Op]string{OpEq: "≠", OpMem: "∉"} {
			if args, ok := Operands(t.Args[0], op); ok {
				return p.infix(Infix{symbol, levelCompare, levelCompare + 1, levelCompare + 1}, args)
			}
		}
		return "¬ " + p.at(t.Args[0], levelNot), levelNot
	case OpNeg:
		return "-" + p.at(t.Args[0], levelNeg+1), levelNeg
	case OpToInt:
		return p.applied("Int.ofNat", t.Args)
	case OpToNat:
		return p.applied(t.Args[0].Type().String()+".toNat", t.Args)
	case OpToChar:
		return p.applied("Char.ofNat", t.Args)
	case OpLength:
		return p.at(t.Args[0], levelAtom) + ".length", levelAtom
	case OpIndex, OpNth:
		return p.at(t.Args[0], levelAtom) + "[" + p.at(t.Args[1], 0) + "]!", levelAtom
	}
	return "(default : " + t.T.String() + ")", levelAtom
}

func (p *printer) infix(in Infix, args []Term) (string, int) {
	return p.at(args[0], in.Left) + " " + in.Symbol + " " + p.at(args[1], in.Right), in.Level
}
