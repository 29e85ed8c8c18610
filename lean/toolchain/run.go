package toolchain

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/proc"
	"github.com/tightspec/tightspec/tools"
)

// A session is one file, ready to be given to Lean.
type session struct {
	lean    *tools.Lean
	setup   json.RawMessage // Lake's, or nil
	scratch string          // a folder of its own
}

func (r *Runner) open(ctx context.Context, file File) (s session, err error) {
	if s.lean, err = r.Lean(ctx, file.Path); err != nil {
		return s, err
	}
	if s.setup, err = r.setup(ctx, s.lean, file, ""); err != nil {
		return s, err
	}
	s.scratch, err = os.MkdirTemp("", "tightspec-")
	return s, err
}

func (s session) close() { _ = os.RemoveAll(s.scratch) }

// Check gives the file to plain lean, and returns what it says. After a
// *Stopped, those are the messages until then.
func (r *Runner) Check(ctx context.Context, file File) ([]Message, error) {
	s, err := r.open(ctx, file)
	if err != nil {
		return nil, err
	}
	defer s.close()
	c := r.command(s.lean, "lean", nil, "--json", "--stdin", "-DmaxErrors=0")
	c.Dir, c.Stdin = Root(file.Path), file.Source
	if s.setup != nil {
		setup := filepath.Join(s.scratch, "setup.json")
		if err := os.WriteFile(setup, s.setup, 0o600); err != nil {
			return nil, err
		}
		c.Args = append(c.Args, "--setup", setup)
	}
	out, err := proc.Run(ctx, c)
	var messages []Message
	for line := range strings.Lines(out.Stdout) {
		var m jsonMessage
		if json.Unmarshal([]byte(line), &m) == nil && m.Severity != "" {
			messages = append(messages, m.in(file.Path))
		}
	}
	if explained := out.ExitCode == 1 && Errors(messages) != nil; err == nil && out.ExitCode != 0 && !explained {
		err = proc.Output{Stderr: out.Stderr, ExitCode: out.ExitCode}.Failure()
	}
	return messages, stopped(err)
}

// Run elaborates the file once, passes the outcome and request to the program,
// and decodes the program's answer into reply. Both travel as JSON. Errors in
// the file are messages, and the program still runs, unless an import failed.
func (r *Runner) Run(ctx context.Context, program Program, file File, request, reply any) ([]Message, error) {
	job, err := r.Prepare(ctx, program, file, request)
	if err != nil {
		return nil, err
	}
	defer job.Close()
	out, err := proc.Run(ctx, job.Command)
	if err != nil {
		return nil, stopped(err)
	}
	return job.Finish(out, reply)
}

// A Job is Run in parts, for a caller that starts the process itself.
type Job struct {
	Command proc.Command

	session      session
	path, output string
}

// Prepare returns the job that Run would start. The caller must close it.
func (r *Runner) Prepare(ctx context.Context, program Program, file File, request any) (_ *Job, err error) {
	s, err := r.open(ctx, file)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	modules, err := r.compile(ctx, s.lean, program, file.Path)
	if err != nil {
		return nil, err
	}
	fullSetup, err := r.fullSetup(ctx, s.lean, file, s.setup)
	if err != nil {
		return nil, err
	}
	output := filepath.Join(s.scratch, "reply.json")
	job, err := json.Marshal(struct {
		Path      string          `json:"path"`
		Source    string          `json:"source"`
		Setup     json.RawMessage `json:"setup"`
		FullSetup json.RawMessage `json:"fullSetup"`
		Request   any             `json:"request"`
		Output    string          `json:"output"`
	}{cmp.Or(file.Path, "<input>"), file.Source, s.setup, fullSetup, request, output})
	if err != nil {
		return nil, err
	}
	c := r.start(ctx, s.lean, modules)
	c.Dir, c.Stdin = Root(file.Path), string(job)
	return &Job{c, s, file.Path, output}, nil
}

// Finish reads the answer of a job whose process has ended.
func (j *Job) Finish(out proc.Output, reply any) ([]Message, error) {
	data, err := os.ReadFile(j.output)
	if err != nil || out.ExitCode != 0 {
		return nil, &Stopped{fmt.Errorf("did not finish: it %w", out.Failure())}
	}
	return decode(data, j.path, reply)
}

// Close removes the job's files.
func (j *Job) Close() { j.session.close() }

func decode(data []byte, path string, reply any) ([]Message, error) {
	var outcome struct {
		Messages      []jsonMessage
		ImportsFailed bool
		Failure       string
		Reply         json.RawMessage
	}
	if err := json.Unmarshal(data, &outcome); err != nil {
		return nil, fmt.Errorf("reading Lean's reply: %w", err)
	}
	var messages []Message
	for _, m := range outcome.Messages {
		messages = append(messages, m.in(path))
	}
	switch errs := Errors(messages); {
	case outcome.ImportsFailed && errs != nil:
		return nil, explainImport(errs[0])
	case outcome.Reply == nil:
		return messages, fmt.Errorf("the Lean program failed: %s", outcome.Failure)
	}
	if err := json.Unmarshal(outcome.Reply, reply); err != nil {
		return messages, fmt.Errorf("reading Lean's reply: %w", err)
	}
	return messages, nil
}

// explainImport puts the cure for a missing import in the place of Lean's search path.
func explainImport(err *core.Error) error {
	missing := regexp.MustCompile(`^unknown module prefix '(.*)'`).FindStringSubmatch(err.Message)
	switch root := Root(err.Pos.File); {
	case missing == nil:
	case root == "":
		err.Message = fmt.Sprintf("%s: the file is in no Lake project, so it can import only Lean's own modules "+
			"and those on LEAN_PATH. Put it in a project that has %s, and run `lake build` there", missing[0], missing[1])
	default:
		err.Message = fmt.Sprintf("%s: require its package in the lakefile, then run `lake update` and `lake build` in %s",
			missing[0], root)
	}
	return err
}
