package read

import (
	"cmp"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// A Wording is a target in the user's own terms: all that is needed to state a finding about it in Lean.
// That of a polymorphic function is at Int.
type Wording struct {
	Name      string
	Spec      *core.Spec
	Functions []*WordedFunction
	Theorems  []*WordedTheorem
	Aside     []*WordedTheorem // those that only repeat a definition
	Shared    []core.Clause    // the hypotheses on the inputs that all theorems have
	Assumed   bool             // Shared are taken as preconditions

	unit *unit
}

// A WordedFunction is one function of a Wording.
type WordedFunction struct {
	ID, Name    string
	File        *File
	Polymorphic bool
	Core        *core.Function
	Params      []Variable // one for each of Core.Params
	Result      Variable
	Text        *FunctionText // nil if Lean gave none
}

// A WordedTheorem is one theorem of a Wording.
type WordedTheorem struct {
	Name    string
	File    *File
	Clean   bool     // it passed the audit
	Reaches []string // by WordedFunction.ID
	Vars    []Variable
	Text    *TheoremText // nil if Lean gave none
}

// A Variable has the type that the user gave it, before erasure. Only this package looks into that.
type Variable struct {
	Name string `json:"n"`
	Type *node  `json:"t"`
}

// The types from here to Subterm mirror TightspecReadWording.lean. Each text is a
// Lean function in the user's own terms, or empty where it could not be written.

// A TheoremText is a theorem, cut into parts that can be applied.
type TheoremText struct {
	Restatements []*Restatement
	Hypotheses   string // of the theorem's variables
	IsValue      []bool // for each of those: the others are types and instances
}

// A Restatement is a theorem with the functions Over taken out.
type Restatement struct {
	Over     []string
	Allows   string    // of the parameters and a result
	Meets    string    // of the functions
	Subterms []Subterm `json:"spots"` // of Allows if there is one, and else of Meets
}

// A FunctionText is what a function's type and its settings say.
type FunctionText struct {
	Requires      string // of the parameters
	Preconditions []Precondition
	Same          string // of the parameters and two results
	Gives         string // of the parameters and a result
	IsValue       []bool // for each argument that the function takes in Lean
}

// A Precondition is one part of FunctionText.Requires.
type Precondition struct {
	Name     string
	Subterms []Subterm `json:"spots"` // of the parameters
}

// A Subterm is a condition or an operation in a clause.
type Subterm struct {
	Kind SubtermKind
	Text string
	Vars []Variable
	// Reached takes the clause's arguments, and then Vars. It says that the
	// conditions on the way hold, and that this one does too, or this operation is at fault.
	Reached string
}

// A SubtermKind says what can be wrong with a Subterm.
type SubtermKind string

// A condition may never hold, a division may be by zero, and a read may be out of range.
const (
	ConditionSubterm SubtermKind = "condition"
	DivisionSubterm  SubtermKind = "division"
	ReadSubterm      SubtermKind = "read"
)

// Wording returns the wording of a target that has a Spec. It has texts only under Options.Certify.
func (t *Target) Wording() *Wording {
	d := cmp.Or(t.sample, t.general)
	w := &Wording{
		Name: t.name(), Spec: t.Spec, Theorems: worded(t.theorems), Aside: worded(t.aside),
		Shared: d.shared(), Assumed: d.options.AssumeHypotheses, unit: d.unit,
	}
	for i, f := range t.functions {
		signature := f.at(true)
		w.Functions = append(w.Functions, &WordedFunction{
			ID: f.ID, Name: f.Name, File: f.file, Polymorphic: f.Sample != nil, Core: d.base.Functions[i],
			Params: variables(signature.Vars), Result: Variable{Type: signature.Result}, Text: f.Wording,
		})
	}
	return w
}

func worded(theorems []*theorem) (out []*WordedTheorem) {
	for _, t := range theorems {
		out = append(out, &WordedTheorem{
			Name: t.Name, File: t.file, Clean: t.clean, Reaches: t.Reaches,
			Vars: variables(t.General.Vars), Text: t.Wording,
		})
	}
	return out
}

func variables(binders []*node) (out []Variable) {
	for _, b := range binders {
		out = append(out, Variable{b.Name, b.Type})
	}
	return out
}

// Argument writes a value of v as a Lean argument of the user's own type.
func (w *Wording) Argument(v Variable, value core.Value) (string, error) {
	return w.unit.argument(value, v.Type)
}

// Lambda writes a function that stands for f, over the values that f takes.
func (f *WordedFunction) Lambda(fn core.Term) string {
	params := f.Core.Params
	return core.Format(core.Fun(params, simplify(core.App(fn, core.Terms(params)...))))
}

// Erased reports whether the values of v hold a wrapper or a proof, which those of core lack.
func (w *Wording) Erased(v Variable) bool { return w.unit.erases(v.Type) }

// HasType reports whether the type of v translates to t.
func (w *Wording) HasType(v Variable, t *core.Type) bool {
	own, err := w.unit.typeOf(v.Type)
	return err == nil && own.Equal(t)
}

// Projection returns what follows the name of v to give its value in core: .val for a Fin, and mostly nothing.
func (v Variable) Projection() string {
	if v.Type.Kind != "wrapper" {
		return ""
	}
	return "." + v.Type.Vars[slices.IndexFunc(v.Type.Vars, isValue)].Name
}

// Source returns the file as Lean read it.
func (f *File) Source() toolchain.File { return f.source }

// Trust says how far the imports of the file are trusted.
func (f *File) Trust() audit.Options { return f.trust }
