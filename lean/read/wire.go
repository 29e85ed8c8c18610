package read

import (
	"encoding/json"

	"github.com/tightspec/tightspec/lean/audit"
)

// This file mirrors the structures of the Lean program in the folder program.

type request struct {
	Library   map[string]pattern        `json:"library"`
	Functions []string                  `json:"functions"`
	Specs     []string                  `json:"specs"`
	Settings  map[string]SourceSettings `json:"settings"`
	Audit     audit.Request             `json:"audit"`
	Tests     bool                      `json:"tests"`
}

// SourceSettings are the settings that Lean must elaborate.
type SourceSettings struct {
	Requires        []string `json:"requires,omitempty"`
	UpTo            string   `json:"upTo,omitempty"`
	Implementations []string `json:"implementations,omitempty"`
}

// A reply is what Lean read in one file.
type reply struct {
	Module      string
	Imports     []string // the modules of the project under it
	Audit       audit.File
	Faults      []fault
	BrokenTests []brokenTest
	Names       []string   // of all that the file declares
	Theorems    []*theorem // with the axioms and the proof fields
	Unknowns    []*unknown
	Specs       []*theorem   // the predicates of request.Specs, applied to unknowns
	Interfaces  []*described // the interfaces of request.Specs, once for each predicate
	Parameters  []*function  // the unknowns of Specs and Interfaces
	Matched     []string     // the patterns of request.Specs that chose something
	Offered     []*theorem   // the interfaces that were not asked for, by name and place only
	Records     []*record
	Refused     []refusal // those that are no predicates on functions
	Tests       []*test
	Functions   []*function
	Callers     []*function // the definitions of the file that call one of Functions
	Dependents  []*dependent
	Definitions map[string]*definition // by key: the ID, and after @ a digest of the static arguments
	Datas       map[string]*data
	Sites       []site
	Bodies      map[string]json.RawMessage // where the source has the value of each function, by its full name
	Typed       []*function                // those whose result is a subtype, by name and place only
}

// A node is a type, a term or a binder.
//
// A type's kind is data (Name, Args), function (Args: parameters, then result),
// param (Name), or wrapper (Vars: the fields, of which one has a Type).
//
// A term's kind is var (Index), number, float, string (Name), bool (Index), default
// (Type), op, library, front, back, call, site (Name, Args), map (Name, Type, Args), apply,
// if, index, panic, outside (Args), construct, field (Index, Args), match (Args: the value, then
// each case), or one that binds Vars: fun, let, case, forall, exists, rule.
type node struct {
	Kind  string  `json:"k"`
	Name  string  `json:"n"`
	Index int     `json:"i"`
	Type  *node   `json:"t"`
	Vars  []*node `json:"v"`
	Args  []*node `json:"a"`
}

// A place counts columns from 0.
type place struct {
	Module       string
	Line, Column int
}

// A site is where a declaration has an operation that can be at fault.
type site struct {
	Key          string // the operation, and after a space the variables of its operands
	Within       *place
	Line, Column int
}

type fault struct {
	Line, Column int
	Message      string
	Within       string // the declaration whose proof or body failed; empty when a statement did
	Statement    string // the source of the theorem around it, if any
	Command      string // the source of the command around it
	InTest       bool   // it lies in a brokenTest
}

// A brokenTest is a #guard, a #guard_msgs or an example that Lean rejects.
type brokenTest struct {
	Line, Column int
	Text, Error  string
}

type refusal struct {
	Place  *place
	Reason string
}

type definition struct {
	Name      string
	Place     *place // nil outside the user's project
	Params    []*node
	Result    *node
	Prop      bool
	Reaches   []string
	Body      *node // nil when it is opaque, for Reason
	Reason    string
	Obstacle  obstacle
	Inversion bool
	Author    author
	Needs     *node // if not nil, a call is ill-defined where this is false
	Fact      *node // what the type of an opaque one says of its result, or nil
	Free      bool  // the logic has no body for it either
	Respects  *node // if not nil, says of a function of its type that it gives equal results on equal arguments
	Unproved  bool  // Lean's proof that its recursion ends is not complete
}

// An obstacle says why a definition is opaque. Any other is a construct that does not translate.
type obstacle string

const (
	unfinished obstacle = "unfinished" // its body is sorry in part, or does not compile
	bodiless   obstacle = "bodiless"   // it is opaque, partial or an axiom
	method     obstacle = "method"     // of an instance variable
)

// An author says whose code a definition is. Any other is the user or a dependency.
type author string

const (
	byLean   author = "lean"   // at Lean's own instances
	byReader author = "reader" // to spell out what a type says
)

type data struct {
	Name        string
	Place       *place
	Params      []string
	Ctors       []*node
	IsStructure bool
}

type condition struct {
	Name, Text string
	Typing     bool
	Term       *node // nil when it is opaque, for Reason
	Reason     string
	Identity   string // of one that is opaque: its Text hides types and instances
	Needs      []int
	Reaches    []string
}

// A statement is ∀ Vars, Conditions → Body. That of a function calls it on Vars.
type statement struct {
	Statics    int
	Vars       []*node
	Conditions []*condition
	Body       *node // nil when it does not translate, for Reason
	Reason     string
	Conclusion *condition // of a theorem, if its Vars translate. It has no Term
	Types      []string   // those of a sample, in order; Int stands for any that it lacks
	Result     *node
	Invariant  *node
	Requires   []*condition
	UpTo       *condition
	Others     []*condition // the further implementations of the settings, each a closed function
}

// readings are a declaration with nothing known of its type variables and, if
// it has any, with Int for each.
type readings struct{ General, Sample *statement }

func (r readings) at(sample bool) *statement {
	if sample && r.Sample != nil {
		return r.Sample
	}
	return r.General
}

// A theorem is also an axiom, a proof field, or a predicate that is read as one.
type theorem struct {
	readings
	ID, Name, Text              string
	Kind                        theoremKind
	Form                        form
	Owner                       string // the name of the constant that it is, or is a field of
	IsPrivate, Generated        bool
	Place                       *place
	Mentions, Subjects, Reaches []string // by function.ID
	Applies                     []string // where it just says that a constant meets a predicate: the IDs of those two
	Joint, Restates             bool
	Meaning                     string // a hash of what it says in Lean, and of all under that

	file  *File
	clean bool // it passed the audit
}

type theoremKind string

const (
	isTheorem theoremKind = "theorem"
	isAxiom   theoremKind = "axiom"
	isField   theoremKind = "field"
)

// A described is an interface, as one predicate or structure gives it.
type described struct {
	Name       string     // of the record
	Types      int        // how many types the record takes or holds
	Fields     []string   // by function.ID
	Structures []string   // the record itself, and then those within it
	Laws       []*theorem // their Mentions are the fields on which they can depend
	Own        []string   // the IDs of those laws that every value of the record's type has
}

// A record is a constant whose type is a record of functions.
type record struct {
	ID, Name   string
	Place      *place
	Structures []string            // as in a described
	Parts      map[string]readings // its function at each field, by the field's function.ID

	file *File
}

// An unknown is a constant of the user's that has no body.
type unknown struct {
	ID, Name  string
	Place     *place
	Unwritten bool // its body is sorry; otherwise it is opaque or an axiom
}

type function struct {
	readings
	ID, Name  string // the ID has the module too
	Constant  string // its full name in Lean
	Place     *place
	Reaches   []string
	Abstract  bool // it rests on an opaque constant of the user's
	IsPrivate bool
	Within    string // the definition in whose `where` or `let rec` it is declared
	Meaning   string // as for a theorem

	file        *File
	isParameter bool // of a predicate, or a field of an interface
}
