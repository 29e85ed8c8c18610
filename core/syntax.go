package core

import (
	"fmt"
	"slices"
	"strings"
)

// This file is what Format and package lean/print share: the facts of Lean's
// syntax, and the readings of a term that decide which of its forms fits.

// Lean's precedences.
const (
	LevelOpen    = 0 // reaches as far right as it can
	LevelNot     = 40
	LevelCompare = 50
	LevelSum     = 65
	LevelCons    = 67
	LevelNeg     = 75
	LevelApply   = 1023
	LevelAtom    = 1024
)

// An Infix is a binary operator, with the least precedence of each operand.
type Infix struct {
	Symbol             string
	Level, Left, Right int
}

// Between returns the operator between its operands.
func (in Infix) Between(left, right string) string { return left + " " + in.Symbol + " " + right }

// Leftward returns an operator that groups to the left.
func Leftward(symbol string, level int) Infix { return Infix{symbol, level, level, level + 1} }

func rightward(symbol string, level int) Infix { return Infix{symbol, level, level + 1, level} }

// Relation returns an operator that binds as = does.
func Relation(symbol string) Infix {
	return Infix{symbol, LevelCompare, LevelCompare + 1, LevelCompare + 1}
}

// Iff returns the operator that equates propositions.
func Iff() Infix { return Infix{"↔", 20, 21, 21} }

var infixes = map[Op]Infix{
	OpImplies: rightward("→", 25), OpOr: rightward("∨", 30), OpAnd: rightward("∧", 35),
	OpEq: Relation("="), OpLt: Relation("<"), OpLe: Relation("≤"), OpMem: Relation("∈"),
	OpAdd: Leftward("+", LevelSum), OpSub: Leftward("-", LevelSum),
	OpMul: Leftward("*", 70), OpDiv: Leftward("/", 70), OpMod: Leftward("%", 70), OpPow: rightward("^", 80),
}

// notations are by the last part of a library definition's name.
var notations = map[string]Infix{
	"append": Leftward("++", LevelSum), "dvd": Relation("∣"), "lt": Relation("<"), "le": Relation("≤"),
	"Subset": Relation("⊆"), "IsPrefix": Relation("<+:"), "IsSuffix": Relation("<:+"), "IsInfix": Relation("<:+:"),
	"lor": Leftward("|||", 55), "xor": Leftward("^^^", 58), "land": Leftward("&&&", 60),
}

// Infix returns how op is written, if it stands between its operands.
func (op Op) Infix() (Infix, bool) {
	in, ok := infixes[op]
	return in, ok
}

// Infix returns how d is written, if it is a library function that Lean has an operator for.
func (d *Def) Infix() (Infix, bool) {
	if in, ok := floatInfixes[d.Float]; ok {
		return in, true
	}
	_, short, _ := strings.Cut(d.Name, ".")
	in, ok := notations[short]
	return in, ok && d.Library
}

// IsProp reports whether t is printed as something that Lean types as a Prop.
func IsProp(t Term) bool {
	if call, ok := t.(*Call); ok {
		return call.Def.Prop
	}
	if prim, ok := t.(*Prim); ok {
		return prim.T.Kind == KindBool && prim.Op != OpIndex && prim.Op != OpNth && prim.Op != OpDefault
	}
	_, ok := t.(*Quant)
	return ok
}

// Unwrapped returns the Array or String that t is the list of, or else t.
func Unwrapped(t Term, wrapper *Data) Term {
	if field, ok := t.(*Field); ok && field.Of.Type().Is(wrapper) {
		return field.Of
	}
	return t
}

// Measured returns what the length of list is asked of, and the name that Lean has for it there.
func Measured(list Term) (of Term, name string) {
	if array := Unwrapped(list, ArrayData); array != list {
		return array, "size"
	}
	return Unwrapped(list, StringData), "length"
}

// Opened returns a literal of a data type as its constructor and arguments, and any other term as it is.
func Opened(t Term) Term {
	if lit, ok := t.(*Lit); ok {
		if node, ok := lit.Value.(*Node); ok {
			out := &Construct{T: lit.T, Ctor: node.Ctor}
			for i, field := range lit.T.Fields(node.Ctor) {
				out.Args = append(out.Args, Literal(node.Fields[i], field))
			}
			return out
		}
	}
	return t
}

// Front returns the elements that a list is written to start with, and the rest, or nil if that is empty.
func Front(list Term) (items []Term, rest Term) {
	for {
		cell, ok := Opened(list).(*Construct)
		if !ok {
			return items, list
		}
		if cell.Ctor == Nil {
			return items, nil
		}
		items, list = append(items, cell.Args[0]), cell.Args[1]
	}
}

// Selector returns what follows the dot: the name of the field, or its number where Lean uses that.
func (t *Field) Selector() string {
	if of := t.Of.Type(); of.Data.Structure && !of.Is(ProdData) {
		return Quote(of.Ctors()[0].Fields[t.Index].Name)
	}
	return fmt.Sprint(t.Index + 1)
}

// Symbol returns ∀ or ∃.
func (t *Quant) Symbol() string {
	if t.Exists {
		return "∃"
	}
	return "∀"
}

// Receiver returns the index of the parameter that stands before the dot for a definition in that namespace, or -1.
func (d *Def) Receiver(namespace string) int {
	return slices.IndexFunc(d.Params, func(v *Var) bool {
		if v.T.Kind == KindData {
			return v.T.Data.Name == namespace
		}
		return v.T.String() == namespace
	})
}

// Occurs reports whether v is t or is written in it.
func Occurs(v, t *Type) bool { return t.Mentions(v.Equal) }

// Pattern returns the case of a match on t for one constructor, whose fields have those names.
func Pattern(t *Type, ctor int, names []string) string {
	switch {
	case t.Kind == KindNat && ctor == 0:
		return "0"
	case t.Kind == KindNat:
		return names[0] + " + 1"
	case t.Is(ListData) && ctor == Nil:
		return "[]"
	case t.Is(ListData):
		return strings.Join(names, " :: ")
	}
	return strings.Join(append([]string{"." + Quote(t.Ctors()[ctor].Name)}, names...), " ")
}
