package read

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// An Outline names the parts of a target as Lean knows them, for further questions about it.
type Outline struct {
	Name        string
	Spec        *core.Spec
	Functions   []Function
	Settings    SourceSettings // of a function that is judged alone
	Theorems    []Theorem
	Aside       []Theorem // those that only repeat a definition
	IsPredicate bool      // the one theorem is a predicate, and the functions are its parameters
	// IsInterface says that the functions are the fields of a record, and the theorems its laws.
	// IsPredicate is set too.
	IsInterface bool
	Records     []string      // the implementations of an interface that the files of all its laws can name
	Polymorphic bool          // then Functions and Shared are at Int
	Shared      []core.Clause // the hypotheses on the inputs that all theorems have
	Assumed     bool          // Shared are taken as preconditions
}

// A Function is one function of an Outline.
type Function struct {
	*core.Function
	Constant string // its full name
	File     *File
	// Declared says that the settings give it preconditions, or a relation for its results.
	Declared bool
}

// A Theorem is one theorem of an Outline.
type Theorem struct {
	Name  string
	File  *File
	Clean bool // it passed the audit
}

// Outline returns the outline of a target that has a Spec.
func (t *Target) Outline() Outline {
	d := cmp.Or(t.sample, t.general)
	o := Outline{
		Name: t.name(), Spec: t.Spec, Theorems: outlined(t.theorems), Aside: outlined(t.aside),
		IsPredicate: t.predicate, IsInterface: t.record != nil, Shared: d.shared(), Assumed: d.options.AssumeHypotheses,
	}
	for i, f := range t.functions {
		given := sourceOf(d.settings.Of(f.Name))
		declared := given.UpTo != "" || len(given.Requires) > 0
		o.Functions = append(o.Functions, Function{d.base.Functions[i], f.Constant, f.file, declared})
		o.Polymorphic = o.Polymorphic || f.Sample != nil
	}
	for _, r := range d.source.Records {
		sees := func(law *theorem) bool {
			return law.file == r.file || slices.Contains(law.file.reply.Imports, r.file.reply.Module)
		}
		if t.record != nil && t.fits(r) && lo.EveryBy(t.theorems, sees) {
			o.Records = append(o.Records, r.Name)
		}
	}
	if len(t.functions) == 1 {
		o.Settings = sourceOf(d.settings.Of(t.functions[0].Name))
	}
	return o
}

func outlined(theorems []*theorem) (out []Theorem) {
	for _, t := range theorems {
		out = append(out, Theorem{t.Name, t.file, t.clean})
	}
	return out
}

// Source writes a function that stands for f, over the values that f takes.
func (f Function) Source(fn core.Term) string {
	return core.Format(core.Fun(f.Params, simplify(core.App(fn, core.Terms(f.Params)...))))
}

// Source returns the file as Lean read it.
func (f *File) Source() toolchain.File { return f.source }

// Session returns a session on the file as Lean read it.
func (f *File) Session() lean.Session { return lean.Session{Runner: f.runner, File: f.source} }

// Body returns where the file gives a function its value, for Lean to edit it; or nil.
func (f *File) Body(function Named) json.RawMessage { return f.reply.Bodies[function.ID] }

// Trust says how far the imports of the file are trusted.
func (f *File) Trust() audit.Options { return f.trust }
