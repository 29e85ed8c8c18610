// Package mutants has Lean make the mutants of its own definitions, and run them. Nothing is translated.
//
// A mutant is one change to a term (TightspecChanges.lean) that Lean's kernel accepts with the proofs
// that the definition already has. It is compiled with a limit on its loops and its recursion
// (TightspecFuel.lean). Tests and theorems are compiled once, and take the mutant as an argument
// (TightspecProbes.lean).
//
// Tests and theorems may lie in several modules. Each is asked about its own, and since all see the
// same definitions, all make the same mutants. A mutant that hangs or crashes Lean costs only itself.
package mutants

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/words"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/evaluate"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/verdict"
)

// A Subject is what to mutate, and what the mutants face.
type Subject struct {
	// Functions are the full names. If the theorems are predicates on a record, the first is a constant of its type.
	Functions []string
	Theorems  []read.Stated
	Tests     []Test
}

// A Test is a #guard or a closed example.
type Test struct {
	File *read.File
	Line int
}

// Pos returns where the test starts.
func (t Test) Pos() core.Pos { return core.Pos{File: t.File.Source().Path, Line: t.Line, Column: 1} }

// A Change is the edit that makes a mutant.
type Change struct {
	Key           string // the same in each module
	Operator      string
	Definition    string
	Before, After string
}

// A Breach is values at which a theorem is false.
type Breach struct {
	Name      string
	Values    []evaluate.Value
	Claim     string // the theorem at those values
	Decidable bool   // the claim can be a #guard
}

// A Fate is what the tests and the theorems made of one program.
type Fate struct {
	Fails   *Test   // the first test that was seen to fail, or nil
	Passes  bool    // every test was run, and passed
	Breach  *Breach // or nil
	Samples int     // the values at which it broke no theorem
	Trouble string  // why some of that was not run to its end, or ""
}

// Broken is the search for values at which a theorem is false. It is never None.
func (f Fate) Broken() verdict.Evidence {
	switch {
	case f.Breach != nil:
		return verdict.Witnessed(verdict.ByReplay, nil)
	case f.Trouble != "":
		return verdict.Undecided("it was not seen to break a theorem, and " + f.Trouble)
	}
	return verdict.Undecided("it broke no theorem on " + words.Counted(f.Samples, "sample") + ", which proves nothing")
}

// A Mutant is a change, with its fate.
type Mutant struct {
	Change
	Fate
}

// A Refusal says why Lean cannot run the functions at all.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// The types down to entry mirror TightspecMutants.lean.

type theorem struct {
	Name   string `json:"name"`
	ID     string `json:"id"`
	Proved bool   `json:"proved"`
}

type request struct {
	Functions []string  `json:"functions"`
	Theorems  []theorem `json:"theorems"`
	Tests     []int     `json:"tests"`
	Done      int       `json:"done"`
	Small     bool      `json:"small"`
	Clock     int64     `json:"clock"`
}

type outcome struct {
	Fails     int
	Passes    bool
	Breach    *Breach
	Samples   int
	Exhausted bool
}

type entry struct {
	Failure  string
	Original *outcome
	Changes  []Change
	Outcome  *outcome
	Refused  bool
}

// clock stops a mutant that its fuel does not, as one that never leaves a loop of the library's.
const clock = 10 * time.Second

// Run returns the fate of the functions as they are, and of each mutant. Past ctx's deadline, the rest are in Trouble.
// An error is a Refusal, or the tool's own failure.
func Run(ctx context.Context, s Subject) (original Fate, all []Mutant, err error) {
	files := slices.Concat(
		lo.Map(s.Theorems, func(t read.Stated, _ int) *read.File { return t.File }),
		lo.Map(s.Tests, func(t Test, _ int) *read.File { return t.File }))
	for i, file := range lo.Uniq(files) {
		t := trial{file: file, request: s.requestFor(file)}
		if err := t.run(ctx); err != nil {
			return original, nil, err
		}
		if i == 0 {
			original, all = t.original, t.mutants
		} else {
			original, all = original.and(t.original), t.joined(all)
		}
		all = lo.Reject(all, func(m Mutant, _ int) bool { return slices.Contains(t.refused, m.Key) })
	}
	return original, all, nil
}

func (s Subject) requestFor(file *read.File) request {
	r := request{Functions: s.Functions, Clock: clock.Milliseconds()}
	for _, t := range s.Theorems {
		if t.File == file {
			r.Theorems = append(r.Theorems, theorem{t.Name, t.ID, t.Clean})
		}
	}
	for _, t := range s.Tests {
		if t.File == file {
			r.Tests = append(r.Tests, t.Line)
		}
	}
	return r
}

// and returns the fate of a program in two modules together.
func (f Fate) and(g Fate) Fate {
	return Fate{
		Fails: cmp.Or(f.Fails, g.Fails), Passes: f.Passes && g.Passes, Breach: cmp.Or(f.Breach, g.Breach),
		Samples: f.Samples + g.Samples, Trouble: cmp.Or(f.Trouble, g.Trouble),
	}
}

// A trial is the work in one module.
type trial struct {
	file     *read.File
	request  request
	original Fate
	mutants  []Mutant
	refused  []string // the keys of the changes that Lean does not accept
}

// run asks until each change has had its turn. A process that stops is followed by one that goes on after it.
func (t *trial) run(ctx context.Context) error {
	var changes []Change
	for {
		entries, _, err := lean.Journal[entry](ctx, t.file.Session(), lean.Mutants, t.request, clock)
		stop, stopped := errors.AsType[*toolchain.Stopped](err)
		if err != nil && !stopped && ctx.Err() == nil {
			return err
		}
		trouble, began := "the time for this function ran out; a larger --budget may help", false
		if stopped && ctx.Err() == nil {
			trouble = words.FirstLine(stop.Error())
		}
		for _, e := range entries {
			switch {
			case e.Failure != "":
				return Refusal(words.FirstLine(e.Failure))
			case e.Original != nil:
				t.original, changes, began = t.fate(*e.Original), e.Changes, true
			case e.Refused:
				t.refused = append(t.refused, changes[t.request.Done].Key)
				t.request.Done++
			case e.Outcome != nil:
				t.record(changes, t.fate(*e.Outcome))
			}
		}
		switch {
		case began || changes != nil:
		case t.request.Small || ctx.Err() != nil:
			return Refusal(trouble)
		default: // the functions as they are may take too long on a large sample
			t.request.Small = true
			continue
		}
		if t.request.Done < len(changes) {
			t.record(changes, t.troubled(trouble))
		}
		for (ctx.Err() != nil || !began) && t.request.Done < len(changes) {
			t.record(changes, t.troubled(trouble))
		}
		if t.request.Done == len(changes) {
			return nil
		}
	}
}

func (t *trial) record(changes []Change, f Fate) {
	t.mutants = append(t.mutants, Mutant{changes[t.request.Done], f})
	t.request.Done++
}

func (t *trial) troubled(reason string) Fate {
	return Fate{Passes: len(t.request.Tests) == 0, Trouble: reason}
}

func (t *trial) fate(o outcome) Fate {
	f := Fate{Passes: o.Passes, Breach: o.Breach, Samples: o.Samples}
	if o.Fails > 0 {
		f.Fails = &Test{t.file, o.Fails}
	}
	if o.Exhausted {
		f.Trouble = "it ran out of fuel, so it may never end"
	}
	return f
}

// joined adds this module's word to the mutants of the others.
func (t *trial) joined(others []Mutant) []Mutant {
	own := lo.KeyBy(t.mutants, func(m Mutant) string { return m.Key })
	return lo.Map(others, func(m Mutant, _ int) Mutant {
		same, made := own[m.Key]
		if !made {
			same.Fate = t.troubled("it could not be made in " + t.file.Source().Path)
		}
		return Mutant{m.Change, m.and(same.Fate)}
	})
}
