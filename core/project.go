package core

import (
	"strings"

	"github.com/samber/lo"
)

// A Project is what a reader makes of some files.
type Project struct {
	Specs []*Spec
	// Declarations are all the theorems, axioms and proof fields, those in a spec too, in the order of the source.
	Declarations []*Declaration
	// Callers are the definitions that call a function which some theorem names. Each has its Own body.
	Callers []*Function
	// Library is the one that the declarations were read against. Each spec has its own.
	Library Library
}

// A Declaration is a statement of the user's. It is closed: a function that it names is a
// definition, which is opaque if it has no body or does not translate. Declarations that
// were read together share their definitions.
type Declaration struct {
	// Theorem has only its Name and Pos if the statement is Unread. A hypothesis or
	// a conclusion that does not translate is a call of an opaque definition.
	Theorem
	Kind DeclarationKind
	// ID tells it from all else in its file, also where Name does not. Questions to Lean name it so.
	ID string
	// Meaning is a hash of what it says in its own language, and of all under that. It has no part of a proof.
	Meaning string
	// Unit is the same for declarations that were read together: those of a Lake project, or of one file outside any.
	Unit string
	// Text is the whole statement as Lean prints it, and ConclusionText its end. Each hypothesis has its own.
	Text, ConclusionText string

	Private   bool
	Clean     bool // the audit passed its proof; never so for an axiom
	Certified bool // its proof rests on no more than certificates of bv_decide, which were checked again
	Generated bool // a command made it, and nobody wrote it
	Restates  bool // it only repeats an equation of a definition
	// Elsewhere says that it lies outside the given paths. It binds like any other, and is not reported.
	Elsewhere bool

	Form Form
	// Unread says why not even its variables translate. Its Sample may, all the same.
	Unread string
	// Opaque names each hypothesis, conclusion and definition under it of which only the type is known.
	Opaque []Omission
	// Unknowns are those definitions under it that could be any function: see Unknown.
	Unknowns []Unknown
	// Reaches names the user's definitions on which it depends, at any depth.
	Reaches []string
	// Subjects names those that it is about, as opposed to those with which it measures them.
	Subjects []string
	// Specs are those that have it among their Theorems, under the same Name.
	Specs []*Spec
	// Waivers are those under its name in the settings, but for the audit's.
	Waivers []Waiver
}

// A DeclarationKind says how a statement was declared.
type DeclarationKind int

// The kinds of declarations.
const (
	KindTheorem DeclarationKind = iota
	// KindAxiom is an axiom. Of one that declares a value, the statement is that its type has one.
	KindAxiom
	// KindProofField is a proof field of a constant, with the other fields' values put in.
	// Its name is the constant's, and then the field's.
	KindProofField
)

// An Unknown is a constant of the user's that has no body: it is `opaque`, an axiom, or just `sorry`.
type Unknown struct {
	Name      string
	Pos       Pos
	Unwritten bool // its body is `sorry`, so a later one may make a statement true
	// Defs stand for it in the statement and in its sample. There is none where it did not translate.
	Defs []*Def
}

// A Theorem is ∀ Vars, Hypotheses → Conclusion. In a spec, the spec's function variables are free in it.
type Theorem struct {
	Name       string
	Pos        Pos
	Vars       []*Var
	Hypotheses []Clause
	Conclusion Term
	// Sample is the theorem with Int for each type variable, or nil. In a spec it is nil, and the spec has the sample.
	Sample *Theorem
	// Types is set in a sample.
	Types SampleTypes
}

// Formula returns the whole statement.
func (t Theorem) Formula() Term { return Forall(t.Vars, Implies(All(t.Hypotheses), t.Conclusion)) }

// SampleTypes are the types that stand for the type variables of a sample, in order, as source
// text. It is empty where that is Int for each, as it is unless a class has no instance there.
type SampleTypes []string

// String completes "with ...".
func (s SampleTypes) String() string {
	if distinct := lo.Uniq(s); len(distinct) > 1 {
		return strings.Join(s, ", ") + " for the type variables"
	}
	return lo.FirstOr(s, "Int") + " for each type variable"
}
