// Package lean is the one way in which the tool speaks to Lean about a file.
//
// There is one Lean program, whose modules lie beside the Go code that reads their
// answers. It elaborates a file once, and then answers questions about it: what it
// states, what its theorems rest on, whether a goal can be proved at its end.
//
// No question changes what the next one sees. So a Session needs no process of its
// own. Package toolchain gives each question to the process that still holds the
// file, or starts another, or recalls the answer from an earlier run. A question that
// hangs or crashes Lean costs only itself.
//
// An edited copy of a file is a Session with the same path and another source.
package lean

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/tools"
)

// Sources holds the modules of the program.
//
//go:embed Tightspec.lean audit/*.lean call/*.lean certify/*.lean evaluate/*.lean mutants/*.lean
//go:embed prove/Ladder*.lean read/program/*.lean shape/*.lean survey/*.lean
var Sources embed.FS

// A Verb is a kind of question. Tightspec.lean says which module answers each.
type Verb string

// The questions, in the order in which a run may come to them.
const (
	Audit  Verb = "audit"  // what each declaration rests on
	Try    Verb = "try"    // whether replaced code differs from its definition
	Read   Verb = "read"   // the audit, and the statements with all that is under them
	Shape  Verb = "shape"  // the statements in pieces, by which two versions are laid side by side
	State  Verb = "state"  // findings, as theorems about the user's own terms
	Search Verb = "search" // values at which a statement holds or fails
	Review Verb = "review" // whether statements have, at given values, the truth that the translation has
	Gap    Verb = "gap"    // two results, or two functions, that the statements allow
	Stand  Verb = "stand"  // whether the proofs of an edited file still stand
	Prove  Verb = "prove"  // theorems at the end of the file
	Survey Verb = "survey" // the lines and the time of each command
	Call   Verb = "call"   // run one function on values that come down a pipe
	// Mutants asks which changes to a function the tests and the theorems notice.
	Mutants Verb = "mutants"
)

// A Session is a file, and the Lean that answers questions about it.
type Session struct {
	Runner *toolchain.Runner
	File   toolchain.File
}

// Open returns a session on the file at path.
func Open(runner *toolchain.Runner, path string) (Session, error) {
	file, err := toolchain.ReadFile(path)
	return Session{runner, file}, err
}

// Alone returns s for a question that runs more of the user's code than the file has: see toolchain.Runner.Alone.
func (s Session) Alone() Session { return Session{s.Runner.Alone(), s.File} }

// Among returns s for a question that other modules of the project cannot sway: see toolchain.Runner.Among.
func (s Session) Among() Session { return Session{s.Runner.Among(), s.File} }

type question struct {
	Verb    Verb `json:"verb"`
	Request any  `json:"request"`
}

// A feature is a module that may be left out, on a Lean that does not compile it. Its questions then end
// as a *toolchain.Stopped. Review is none: a verdict would stand although its translation went unchecked.
type feature struct {
	module, purpose string
	verbs           []Verb
}

func features() []feature {
	return []feature{
		{"TightspecTrial", "testing replaced code", []Verb{Try}},
		{"TightspecShape", "comparing statements", []Verb{Shape}},
		{"TightspecState", "stating findings for --certify", []Verb{State}},
		{"TightspecGap", "finding gaps by evaluation", []Verb{Gap, Stand}},
		{"LadderMain", "searching for proofs", []Verb{Prove}},
		{"TightspecSurvey", "listing and timing commands", []Verb{Survey}},
		{"TightspecCall", "running Lean functions", []Verb{Call}},
		{"TightspecMutants", "running mutants in Lean", []Verb{Mutants}},
	}
}

// program returns the program, as it is needed for a question.
func program(verb Verb) toolchain.Program {
	p := toolchain.Program{Sources: Sources, Main: "Tightspec", Optional: map[string]string{}}
	for _, f := range features() {
		p.Optional[f.module] = f.purpose
		if slices.Contains(f.verbs, verb) {
			p.Needs = f.module
		}
	}
	return p
}

// Compile makes the program ready for a Lean, as the first question would.
func Compile(ctx context.Context, runner *toolchain.Runner, lean *tools.Lean, progress *report.Progress) error {
	return runner.Compile(ctx, lean, program(Read), progress)
}

// Ask decodes the answer to a question into reply. It also returns what Lean said of the file itself.
// An error is one of package toolchain's.
func (s Session) Ask(ctx context.Context, verb Verb, request, reply any) ([]toolchain.Message, error) {
	if verb.reach(nil) < Written {
		s.Runner = s.Runner.Imported()
	}
	messages, err := s.Runner.Run(ctx, program(verb), s.File, question{verb, request}, reply)
	TrailOf(ctx).Extend(verb.reach(err))
	return messages, err
}

// Prepare returns a question as a job, for a caller that starts the process itself.
func (s Session) Prepare(ctx context.Context, verb Verb, request any) (*toolchain.Job, error) {
	return s.Runner.Prepare(ctx, program(verb), s.File, question{verb, request})
}

// Journal asks a question that is answered entry by entry, at most clock apart.
// With a *toolchain.Stopped, it still returns the entries that were written.
func Journal[Entry any](
	ctx context.Context, s Session, verb Verb, request any, clock time.Duration,
) (entries []Entry, messages []toolchain.Message, err error) {
	var journal string
	messages, err = s.Ask(ctx, verb, request, &journal)
	if stop, ok := errors.AsType[*toolchain.Stopped](err); ok {
		journal = string(stop.Journal)
		if bytes.HasSuffix(stop.Journal, []byte("late\n")) {
			err = &toolchain.Stopped{Cause: fmt.Errorf("was stopped after %v", clock)}
		}
	}
	for line := range strings.Lines(journal) {
		var entry Entry
		if json.Unmarshal([]byte(line), &entry) == nil { // a crash may cut the last line short
			entries = append(entries, entry)
		}
	}
	return entries, messages, err
}
