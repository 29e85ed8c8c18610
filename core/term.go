package core

// A Term is a typed expression.
//
//sumtype:decl
type Term interface {
	Type() *Type
	isTerm()
}

type (
	// A Var is a variable. The functions that a spec is about are variables too.
	Var struct {
		Name string
		T    *Type
	}

	// A Lit is a value that holds no function.
	Lit struct {
		Value Value
		T     *Type
	}

	// A Prim applies a primitive operation. Pos is set where one can be ill-defined.
	Prim struct {
		Op   Op
		Args []Term
		T    *Type
		Pos  Pos
	}

	// A Construct applies a constructor of the data type T.
	Construct struct {
		T    *Type
		Ctor int
		Args []Term
	}

	// A Field reads from a value of a type that has one constructor.
	Field struct {
		Of    Term
		Index int
	}

	// A Match has one case for each of On.Type().Ctors(), in that order.
	Match struct {
		On    Term
		Cases []Case
	}

	// An If chooses between two terms.
	If struct{ Cond, Then, Else Term }

	// A Let names a value. It is not recursive.
	Let struct {
		Var         *Var
		Value, Body Term
	}

	// A Lambda is a function of at least one parameter.
	Lambda struct {
		Params []*Var
		Body   Term
	}

	// An Apply gives a function value all of its arguments.
	Apply struct {
		Fn   Term
		Args []Term
	}

	// A Call gives a definition, already at its type arguments, all of its arguments.
	Call struct {
		Def  *Def
		Args []Term
		Pos  Pos
	}

	// A Quant is ∀ or ∃ over all values of Var's type. A bounded quantifier is
	// ∀ x, guard → body, or ∃ x, guard ∧ body.
	Quant struct {
		Exists bool
		Var    *Var
		Body   Term
	}
)

// A Case binds every field of its constructor.
type Case struct {
	Vars []*Var
	Body Term
}

func (*Var) isTerm()       {}
func (*Lit) isTerm()       {}
func (*Prim) isTerm()      {}
func (*Construct) isTerm() {}
func (*Field) isTerm()     {}
func (*Match) isTerm()     {}
func (*If) isTerm()        {}
func (*Let) isTerm()       {}
func (*Lambda) isTerm()    {}
func (*Apply) isTerm()     {}
func (*Call) isTerm()      {}
func (*Quant) isTerm()     {}

func (t *Var) Type() *Type       { return t.T }
func (t *Lit) Type() *Type       { return t.T }
func (t *Prim) Type() *Type      { return t.T }
func (t *Construct) Type() *Type { return t.T }
func (t *Field) Type() *Type     { return t.Of.Type().Fields(0)[t.Index] }
func (t *Match) Type() *Type     { return t.Cases[0].Body.Type() }
func (t *If) Type() *Type        { return t.Then.Type() }
func (t *Let) Type() *Type       { return t.Body.Type() }
func (t *Lambda) Type() *Type    { return FuncOf(TypesOf(t.Params), t.Body.Type()) }
func (t *Apply) Type() *Type     { return t.Fn.Type().Result() }
func (t *Call) Type() *Type      { return t.Def.Result }
func (t *Quant) Type() *Type     { return BoolType }

// Joint returns what joins the guard of a bounded quantifier to the rest: → for ∀, and ∧ for ∃.
func (t *Quant) Joint() Op {
	if t.Exists {
		return OpAnd
	}
	return OpImplies
}

// Bound reads t as ∀ x, x op bound → rest, or its like with ∃, where bound does not mention x.
func (t *Quant) Bound(op Op) (bound, rest Term, ok bool) {
	if parts, guarded := Operands(t.Body, t.Joint()); guarded {
		sides, ok := Operands(parts[0], op)
		if ok && sides[0] == Term(t.Var) && !Mentions(sides[1], t.Var) {
			return sides[1], parts[1], true
		}
	}
	return nil, nil, false
}

// An Op is a primitive operation, with Lean's meaning. Everything else is
// defined from these in the library.
type Op int

// The primitives. A number is an Int or a Nat, and both operands have one type.
const (
	OpNot     Op = iota
	OpAnd        // two operands, read left to right
	OpOr         // likewise
	OpImplies    // likewise
	OpEq         // any type; on Bool it is ↔
	OpLt         // numbers and characters
	OpLe         // likewise
	OpAdd
	OpSub // stops at 0 on Nat
	OpMul
	OpDiv     // Euclidean; x / 0 = 0
	OpMod     // Euclidean; x % 0 = x
	OpPow     // a number to a Nat
	OpNeg     // Int
	OpToInt   // Nat to Int
	OpToNat   // Int to Nat, negatives to 0; or a Char to its code
	OpToChar  // Char.ofNat: a code that is no character gives the character 0
	OpLength  // of a List
	OpIndex   // xs[i]! on a List: out of range it is ill-defined, and the default
	OpNth     // as OpIndex, where the reader knows that i is in range
	OpMem     // x ∈ xs on a List, operands in that order
	OpDefault // no operands
	// OpLayout is the layout of the map that an operation makes. It is some function of
	// the operands, of which the first is a literal that names the operation.
	OpLayout
	OpOccurs // some tree map has these entries and this layout
)
