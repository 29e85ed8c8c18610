package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/tightspec/tightspec/sys/proc"
	"github.com/tightspec/tightspec/sys/tools"
)

// A question is all that a program is told, but for where to answer. With the
// next type it is Job in TightspecElab.lean.
type question struct {
	Path   string `json:"path"`
	Source string `json:"source"`
	setups
	// Imported has the file's compiled module stand for it.
	Imported bool `json:"imported"`
	// Crowd has the modules that are imported, if those are more than the file's own: see crowd.go.
	Crowd    []string `json:"crowd"`
	Quiet    bool     `json:"quiet"`
	Packages []string `json:"packages"`
	Request  any      `json:"request"`

	lean    *tools.Lean
	modules []*module // of the program
	file    File

	workspace *workspace // or nil
	image     string     // the file, as Lake knows it there
}

type order struct {
	question
	Output  string `json:"output"`
	Journal string `json:"journal"`
	More    bool   `json:"more"`
	Subject string `json:"subject"`
}

// place returns a question about a file that has its toolchain and its workspace, and no more.
func (r *Runner) place(ctx context.Context, file File) (q question, err error) {
	q = question{Path: "<input>", Source: file.Source, Quiet: file.Quiet, file: file}
	if file.Path != "" {
		// Lean runs at the project's root, and include_str starts from this.
		q.Path, err = filepath.Abs(file.Path)
		if err != nil {
			return q, err
		}
	}
	q.lean, err = r.Lean(ctx, file.Path)
	if err != nil || Root(file.Path) == "" {
		return q, err
	}
	open := func(root string) (*workspace, error) { return r.openProject(ctx, q.lean, root) }
	q.workspace, err = r.workspace(file.Path, open)
	return q, err
}

func (r *Runner) ask(ctx context.Context, program Program, file File, request any) (question, error) {
	q, err := r.place(ctx, file)
	if err == nil && q.workspace != nil {
		q.setups, err = r.setupsOf(ctx, q)
		q.Packages = q.workspace.packages(q.Setup, q.FullSetup)
	}
	if err != nil {
		return q, err
	}
	// A file that is not sealed may have come out otherwise than when it was built.
	asBuilt, acts := r.acting.Load(q.Path)
	q.Request, q.Imported = request, r.imported && q.Built != nil && (!acts || asBuilt == true)
	q.modules, err = remembered(&r.fitted, fmt.Sprintln(q.lean.Prefix, program.Main, program.Needs),
		func() ([]*module, error) { return r.fit(ctx, q.lean, program, nil) })
	return q, err
}

// remembered returns what work gave for a key, the first time that it did not fail.
func remembered[V any](memory *sync.Map, key string, work func() (V, error)) (V, error) {
	if known, ok := memory.Load(key); ok {
		return known.(V), nil
	}
	v, err := work()
	if err == nil {
		memory.Store(key, v)
	}
	return v, err
}

// Run passes the elaborated file and request to the program,
// and decodes the program's answer into reply. Both travel as JSON. Errors in
// the file are messages, and the program still runs, unless an import failed.
func (r *Runner) Run(ctx context.Context, program Program, file File, request, reply any) ([]Message, error) {
	q, err := r.ask(ctx, program, file, request)
	if err != nil {
		return nil, err
	}
	if wide, ok := r.widened(q); ok {
		if answer, err := r.answer(ctx, wide); err == nil && !answer.ImportsFailed {
			return answer.decode(file.Path, reply)
		}
		r.crowds.disperse(q)
	}
	answer, err := r.recall(q, func() (*answer, error) { return r.answer(ctx, q) })
	if err != nil {
		return nil, err
	}
	if answer.AsBuilt && (answer.Initialized || !answer.Open) && !q.Imported {
		r.crowds.admit(q)
	}
	switch {
	case answer.Sealed:
	case answer.AsBuilt:
		r.acting.LoadOrStore(q.Path, true)
	case q.Built != nil: // an edited copy says nothing of the module
		r.acting.Store(q.Path, false)
	}
	return answer.decode(file.Path, reply)
}

// answer has a process answer a question.
func (r *Runner) answer(ctx context.Context, q question) (*answer, error) {
	job, err := r.prepare(ctx, q, !r.alone)
	if err != nil {
		return nil, err
	}
	defer job.Close()
	answer, err := r.pool.do(ctx, job)
	if stop, ok := errors.AsType[*Stopped](err); ok {
		stop.Journal = job.journal()
	}
	return answer, err
}

// A Job is Run in parts, for a caller that starts the process itself.
type Job struct {
	Command proc.Command
	order
}

// Prepare returns the job that Run would start. The caller must close it.
func (r *Runner) Prepare(ctx context.Context, program Program, file File, request any) (*Job, error) {
	q, err := r.ask(ctx, program, file, request)
	if err != nil {
		return nil, err
	}
	j, err := r.prepare(ctx, q, false)
	if err != nil {
		return nil, err
	}
	line, err := json.Marshal(j.order)
	if err != nil {
		j.Close()
		return nil, err
	}
	j.Command.Stdin = string(line) + "\n"
	return j, nil
}

func (r *Runner) prepare(ctx context.Context, q question, more bool) (*Job, error) {
	main := q.lean.Prefix + string(q.modules[len(q.modules)-1].digest)
	command, err := remembered(&r.started, main, func() (proc.Command, error) {
		modules, err := r.compile(ctx, q.lean, q.modules, q.file.Path, nil)
		if err != nil {
			return proc.Command{}, err
		}
		return r.start(ctx, q.lean, modules), stopped(ctx.Err())
	})
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "tightspec-")
	if err != nil {
		return nil, err
	}
	reply, journal := filepath.Join(scratch, "reply.json"), filepath.Join(scratch, "journal")
	j := &Job{command, order{question: q, Output: reply, Journal: journal, More: more}}
	j.Command.Dir = Root(q.file.Path)
	return j, nil
}

func (j *Job) journal() []byte {
	text, _ := os.ReadFile(j.Journal) // most questions keep none
	return text
}

// Finish reads the answer of a job whose process has ended.
func (j *Job) Finish(out proc.Output, reply any) ([]Message, error) {
	answer, err := j.answer(out)
	if err != nil {
		return nil, err
	}
	return answer.decode(j.file.Path, reply)
}

func (j *Job) answer(out proc.Output) (*answer, error) {
	data, err := os.ReadFile(j.Output)
	if err != nil || out.ExitCode != 0 {
		return nil, &Stopped{Cause: fmt.Errorf("did not finish: it %w", out.Failure())}
	}
	return parseAnswer(data)
}

// Close removes the job's files.
func (j *Job) Close() { _ = os.RemoveAll(filepath.Dir(j.Output)) }
