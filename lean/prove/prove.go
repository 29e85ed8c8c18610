// Package prove has Lean prove theorems at the end of a file.
//
// A goal is given as text. Lean searches for a script among the tactics,
// or takes a written one, and then judges it: the theorem is elaborated afresh,
// must have the type that was fixed before the script ran, is replayed in the
// kernel, and may rest on the standard axioms only. The search is not trusted.
//
// All goals of a job share one process. One that ends it, by the clock or
// otherwise, costs only itself: another process takes up the rest.
package prove

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/audit"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/verdict"
)

const (
	// DefaultBudget is what the search for one proof may spend, in the unit of
	// Lean's maxHeartbeats. It does not depend on the machine or its load.
	DefaultBudget = 100_000
	// DefaultClock stops a search or a script that heartbeats do not.
	DefaultClock = 2 * time.Minute
	// traceVariable names a file to which each tactic tried is appended.
	traceVariable = "TIGHTSPEC_LADDER_TRACE"
)

// A Job is a file, and theorems to prove after its last line, in order. Each
// may use those before it.
type Job struct {
	File    toolchain.File // may have errors
	Prelude string         // declarations of ours that follow File. If Lean rejects one, no goal is proved
	Closing string         // ends the sections that File leaves open
	Goals   []Goal
	Clock   time.Duration // 0 means DefaultClock
	Audit   audit.Options // how far the imports are trusted; no axiom is allowed whatever it says
}

// A Goal is a theorem to prove.
type Goal struct {
	Name      string // a Lean identifier, unique in the job
	Doc       string
	Statement string
	// Openings are tactics from which the search starts, each tried in turn.
	// An empty one, or none at all, leaves the prover to itself.
	Openings []string
	// Script, if not empty, is the whole proof, and nothing is searched for.
	Script string
	// Unless skips the goal once one of the goals named is proved.
	Unless []string
	// Lemmas name goals that are tried only if this one fails without them.
	Lemmas []string
	Budget int // 0 means DefaultBudget
}

// An Answer is what became of a goal.
type Answer struct {
	Name   string
	Proved bool
	Script string   // the proof found or given, even one that does not count
	Reason string   // why the goal is not proved
	Faults []Fault  // Lean's errors
	Axioms []string // all that the script rests on, through earlier goals too
	Uses   []string // the earlier goals that the proof rests on directly
	// Malformed says that the faults lie in the statement.
	Malformed bool

	Attempts   int // tactics that the search ran
	Heartbeats int
	Time       time.Duration
}

// Evidence is None if the kernel accepted the goal, so that it has no counterexample.
func (a Answer) Evidence() verdict.Evidence {
	if !a.Proved {
		return verdict.Undecided(a.Reason)
	}
	return verdict.Excluded(verdict.ByKernel)
}

// A Fault is an error at a line of a script, counted from 1; or 0 for the whole.
type Fault struct {
	Line    int
	Message string
}

// An Outcome holds the answers to a job, in the order in which they came.
type Outcome struct {
	Job      Job
	Answers  []Answer
	Messages []toolchain.Message // about Job.File
}

// Answer returns the answer to the goal of that name.
func (o *Outcome) Answer(name string) Answer {
	if i := slices.IndexFunc(o.Answers, func(a Answer) bool { return a.Name == name }); i >= 0 {
		return o.Answers[i]
	}
	return Answer{Name: name, Reason: "it was not tried"}
}

// Prove settles the goals of a job. A Lean that stops is no error: the goals
// that it left are not proved, and say why.
func Prove(ctx context.Context, runner *toolchain.Runner, job Job) (*Outcome, error) {
	o := &Outcome{Job: job}
	for {
		working, err := o.resume(ctx, lean.Session{Runner: runner, File: job.File})
		stop, ok := errors.AsType[*toolchain.Stopped](err)
		if !ok {
			return o, err
		}
		if working == "" || ctx.Err() != nil || errors.Is(err, proc.ErrTimeout) {
			for _, g := range job.Goals {
				if !slices.ContainsFunc(o.Answers, func(a Answer) bool { return a.Name == g.Name }) {
					o.Answers = append(o.Answers, Answer{Name: g.Name, Reason: stop.Error()})
				}
			}
			return o, nil
		}
		o.Answers = append(o.Answers, Answer{Name: working, Reason: stop.Error()})
	}
}

// An entry is a line of the journal that the Lean program keeps.
type entry struct {
	Answer
	Begun        bool
	Foreign      []string
	Milliseconds int64
}

// resume runs one process on the goals that have no answer. It returns the
// goal that was at work when the process stopped, if it did.
func (o *Outcome) resume(ctx context.Context, session lean.Session) (working string, err error) {
	if err := o.Job.admitted(ctx, session.Runner); err != nil {
		return "", err
	}
	request := o.request()
	if request.Trace != "" {
		session = session.Alone() // the search is to be watched
	}
	var entries []entry
	entries, o.Messages, err = lean.Journal[entry](ctx, session, lean.Prove, request, o.Job.clock())
	for _, e := range entries {
		working = e.Name
		if !e.Begun {
			working = ""
			o.Answers = append(o.Answers, o.complete(e))
		}
	}
	return working, err
}

// admitted fails for a job that was printed from a spec file, if its text may mean something else to this Lean.
func (j Job) admitted(ctx context.Context, runner *toolchain.Runner) error {
	if j.File.Path != "" {
		return nil
	}
	copies, err := oracle.For(ctx, runner, "")
	if err != nil {
		return err
	}
	source := j.File.Source + j.Prelude
	for _, g := range j.Goals {
		source += "\n" + g.Statement
	}
	return copies.Admit(source)
}

func (j Job) clock() time.Duration { return cmp.Or(j.Clock, DefaultClock) }

// clutter matches omega's restatement of a goal in letters of its own, up to the goal itself.
var clutter = regexp.MustCompile(`(?s)(\n)(a possible counterexample.*\n)?remaining goal:\n+`)

func (o *Outcome) complete(e entry) Answer {
	a := e.Answer
	a.Time = time.Duration(e.Milliseconds) * time.Millisecond
	for _, earlier := range a.Uses {
		a.Axioms = append(a.Axioms, o.Answer(earlier).Axioms...)
	}
	slices.Sort(a.Axioms)
	a.Axioms = slices.Compact(a.Axioms)
	for i := range a.Faults {
		a.Faults[i].Message = clutter.ReplaceAllString(strings.TrimSpace(a.Faults[i].Message), "${1}remaining goal:\n")
	}
	switch {
	case a.Proved:
	case a.Malformed:
		a.Reason = "Lean rejects the statement: " + a.Faults[0].Message
	case len(a.Faults) > 0:
		a.Reason = "the script fails"
	case a.Script != "":
		a.Reason = "the script rests on " + strings.Join(e.Foreign, " and ") + ", which is not allowed"
	default:
		a.Reason = "the tactics found no proof"
	}
	return a
}
