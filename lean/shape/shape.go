// Package shape lays the statements of two versions of a Lean file side by side, with no translation.
//
// Lean cuts each elaborated statement into pieces: the type of each variable, and each
// conjunct of the hypotheses and of the conclusion. It hashes every piece without its
// proofs and without the user's names, which it lists beside the hash. It does the same
// for each constant that a piece uses, at any depth.
//
// So the constants of a version form a graph. Two pieces mean the same if their hashes
// are equal, their variables correspond, and their graphs match node for node (same.go).
// That holds whatever they are called, in whichever order they are declared, and however
// they are proved. Where the graphs differ, the walk names the definition that changed.
package shape

import (
	"cmp"
	"context"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// A File is the statements of one file, and the constants under them and in it.
type File struct {
	Statements []*Statement
	Constants  map[string]*Constant // by Lean's name
}

// A Statement is ∀ Variables, Hypotheses → Conclusion.
type Statement struct {
	ID          string // as in core.Declaration
	Name        string
	Kind        StatementKind
	Pos         toolchain.Position
	IsPrivate   bool
	Text        string
	Variables   []Variable
	Params      int // how many of the first variables are parameters of a declaration, so that their order matters
	Hypotheses  []Piece
	Conclusion  []Piece
	Quantifiers []string // such as "∀ n" and "∃ k", from the outside in
	// Code is the values of those other fields that a proof field is about. They are no part of its pieces.
	Code Piece
}

// A StatementKind says how a statement was declared.
type StatementKind string

// The kinds of statements.
const (
	Theorem   StatementKind = "theorem"
	Axiom     StatementKind = "axiom"
	Field     StatementKind = "field"     // a proof field of a constant
	Promise   StatementKind = "type"      // the type of a definition, which has proofs deeper inside
	Law       StatementKind = "law"       // a proof field in the declaration of a structure or a class
	Condition StatementKind = "predicate" // the body of a definition that gives a proposition
)

// A Variable is a binder that is no proof.
type Variable struct {
	Name               string
	Type               Piece
	IsType, IsInstance bool
}

// A Piece is a term.
type Piece struct {
	Text   string
	Digest string
	Vars   []int    // the statement's variables in it, in the order in which they are met
	Uses   []string // likewise, the constants that are not Lean's own
	OfCode bool     // in a proof field: it speaks of the Code
	Binder int      // for a hypothesis: which of the binders that are proofs it is a conjunct of

	under []*Constant // for Uses
}

// A Constant is a declaration of the user's, or of a dependency.
type Constant struct {
	Name      string // as it was written
	Kind      ConstantKind
	Generated bool // Lean made it for another declaration
	// Instanced says that it takes an instance. Its name and its type then do not say which function it is.
	Instanced        bool
	Signature, Whole Piece
}

// A ConstantKind says what a constant is for.
type ConstantKind string

// The kinds of constants.
const (
	Function   ConstantKind = "function"
	Value      ConstantKind = "value"      // any that is no number and no function
	Number     ConstantKind = "number"     // one natural number or integer
	Predicate  ConstantKind = "predicate"  // or a definition of a type, or a record that holds a predicate
	Type       ConstantKind = "type"       // nothing but its constructors and their data
	Refinement ConstantKind = "refinement" // a type with a proof field or an index
	Relation   ConstantKind = "relation"   // an inductive predicate
	Class      ConstantKind = "class"
	Dependency ConstantKind = "dependency" // anything of another package, hashed with all that is under it
)

// Hidden reports whether c can change with no trace in a translation.
func (c *Constant) Hidden() bool {
	return slices.Contains([]ConstantKind{Refinement, Relation, Class, Dependency}, c.Kind)
}

// Read asks Lean for the shapes in a file. An error is one of package toolchain's.
func Read(ctx context.Context, s lean.Session) (*File, error) {
	var f File
	if _, err := s.Ask(ctx, lean.Shape, struct{}{}, &f); err != nil {
		return nil, err
	}
	for _, c := range f.Constants {
		f.link(&c.Signature)
		f.link(&c.Whole)
	}
	for _, statement := range f.Statements {
		for _, p := range append(statement.pieces(), &statement.Code) {
			f.link(p)
		}
	}
	slices.SortFunc(f.Statements, func(a, b *Statement) int {
		return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, cmp.Compare(a.ID, b.ID))
	})
	return &f, nil
}

func (f *File) link(p *Piece) {
	p.under = lo.Map(p.Uses, func(name string, _ int) *Constant {
		return cmp.Or(f.Constants[name], &Constant{Name: name, Whole: Piece{Digest: name}})
	})
}

func (s *Statement) pieces() (all []*Piece) {
	for i := range s.Variables {
		all = append(all, &s.Variables[i].Type)
	}
	for i := range s.Hypotheses {
		all = append(all, &s.Hypotheses[i])
	}
	for i := range s.Conclusion {
		all = append(all, &s.Conclusion[i])
	}
	return all
}

// Named returns the one constant that was written with that name, or nil.
func (f *File) Named(name string) *Constant {
	if c := f.Constants[name]; c != nil {
		return c
	}
	found := lo.Filter(lo.Values(f.Constants), func(c *Constant, _ int) bool { return c.Name == name })
	if len(found) != 1 {
		return nil
	}
	return found[0]
}
