package parse

import "github.com/tightspec/tightspec/core"

// An Expr is an expression, a type or a pattern.
//
//sumtype:decl
type Expr interface {
	Pos() core.Pos
	isExpr()
}

// At is the position of a node.
type At core.Pos

// Pos returns the position.
func (a At) Pos() core.Pos { return core.Pos(a) }
func (At) isExpr()         {}

type (
	// An Ident is a name, perhaps with dots in it, or the hole _.
	Ident struct {
		At
		Name string
	}

	// A Number is a numeral.
	Number struct {
		At
		Value core.Int
	}

	// A Decimal is a numeral with a point or an exponent.
	Decimal struct {
		At
		Value core.Float
	}

	// A Text is a string, or a character literal.
	Text struct {
		At
		Value string
		Char  bool
	}

	// A Dot is .name, resolved in the namespace of the expected type.
	Dot struct {
		At
		Name string
	}

	// A Proj is e.name or e.1.
	Proj struct {
		At
		Of   Expr
		Name string
	}

	// An App is a function and its arguments.
	App struct {
		At
		Fn    Expr
		Args  []Expr
		Named []Assign
	}

	// A Binary is an infix operation, with Op in its Unicode spelling. Its
	// position is the operator's.
	Binary struct {
		At
		Op          string
		Left, Right Expr
	}

	// A Unary is ¬, - or ↑.
	Unary struct {
		At
		Op string
		Of Expr
	}

	// An Ascribe is (e : T).
	Ascribe struct {
		At
		Of, Type Expr
	}

	// A List is a literal [a, b] or #[a, b].
	List struct {
		At
		Elems []Expr
		Array bool
	}

	// An Anonymous is ⟨a, b⟩.
	Anonymous struct {
		At
		Args []Expr
	}

	// A Struct is { base with name := e }. Base may be nil.
	Struct struct {
		At
		Base   Expr
		Fields []Assign
		Rest   bool // ends in .., as a pattern may
	}

	// An Index is xs[i], with Mark "!", "?" or "".
	Index struct {
		At
		Of, Index Expr
		Mark      string
	}

	// An If is if c then a else b.
	If struct {
		At
		Cond, Then, Else Expr
	}

	// A Let is a local definition and the expression that sees it.
	Let struct {
		At
		Def   *Def
		Rec   bool
		Later []string // the helpers that follow in the same where
		Body  Expr
	}

	// A Match has one pattern for each discriminant in each alternative.
	Match struct {
		At
		On   []Expr
		Alts []Alt
	}

	// A Fun is a function of at least one parameter.
	Fun struct {
		At
		Params []Binder
		Body   Expr
	}

	// A Quant is "∀", "∃" or "∃!" over one binder.
	Quant struct {
		At
		Op   string
		Var  Binder
		Body Expr
	}
)

// An Assign is name := value.
type Assign struct {
	At
	Name  string
	Value Expr
}

// An Alt is one row of a match.
type Alt struct {
	Patterns []Expr
	Body     Expr
	Optional bool // the parser made it up, so it may be unreachable
}

// A Binder introduces a name. Type and Default may be nil.
type Binder struct {
	At
	Name          string
	Type, Default Expr
	Implicit      bool
}

// A Decl is a declaration.
//
//sumtype:decl
type Decl interface {
	Head() *Header
	isDecl()
}

// A Header is what all declarations have.
type Header struct {
	At
	Name   string   // in full
	Open   []string // the namespaces that its names are looked up in, innermost first
	Params []Binder
	Result Expr // or nil
}

// Head returns h.
func (h *Header) Head() *Header { return h }
func (*Header) isDecl()         {}

// A Def is a def, an abbrev or a local definition. In the library it may also
// be a theorem, whose Body is its statement.
type Def struct {
	Header
	Body      Expr
	Measure   Expr     // from termination_by, or nil
	Renamed   []Binder // the names in termination_by a b => …
	Needs     Expr     // the library's requires
	Attribute string   // the library's @[inline] or @[primitive]
	Theorem   bool
}

// A Data is an inductive type, or a structure, which has one constructor.
type Data struct {
	Header
	Ctors     []Header
	Structure bool
}

// Start returns the position of e's first token.
func Start(e Expr) core.Pos {
	for {
		var first Expr
		if b, ok := e.(*Binary); ok {
			first = b.Left
		} else if p, ok := e.(*Proj); ok {
			first = p.Of
		} else if i, ok := e.(*Index); ok {
			first = i.Of
		} else if a, ok := e.(*App); ok {
			first = a.Fn
		} else {
			return e.Pos()
		}
		e = first
	}
}
