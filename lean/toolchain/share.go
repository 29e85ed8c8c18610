package toolchain

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/tightspec/tightspec/sys/proc"
)

// Sharing returns a Runner whose Run may give one process several files in turn,
// and a function that ends those processes. Starting Lean and importing is most
// of the cost of a small file.
//
// A process takes another file only after a sealed one, and only with the same
// setup and imports. Each starts from the same environment, which nothing can
// change, as each edit of a file does in Lean's language server.
func (r *Runner) Sharing() (_ *Runner, stop func()) {
	sharing := *r
	sharing.pool = &pool{}
	return &sharing, func() {
		for w := sharing.pool.take(); w != nil; w = sharing.pool.take() {
			_, _ = w.Stop(0)
		}
	}
}

// shares reports whether other files can have the setup of q's. A module of a library has its own name there.
func (r *Runner) shares(q question) bool {
	var setup struct{ Name string }
	return r.pool != nil && (q.Setup == nil || json.Unmarshal(q.Setup, &setup) == nil && setup.Name == "_unknown")
}

// filesInProcess limits what a process can gather of the memory of earlier files.
const filesInProcess = 50

// A pool holds the processes that wait for a file. They are no more than were at work at once.
type pool struct {
	mu   sync.Mutex
	idle []*worker
}

type worker struct {
	*proc.Stream
	kind  string // what its files have in common
	files int
}

func (p *pool) take() (w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if n := len(p.idle); n > 0 {
		w, p.idle = p.idle[n-1], p.idle[:n-1]
	}
	return w
}

func (p *pool) do(ctx context.Context, job *Job) (*answer, error) {
	kind := fmt.Sprintln(job.Command.Path, job.Command.Args, job.Command.Dir, string(job.Setup))
	if w := p.take(); w != nil && w.kind == kind && w.files < filesInProcess {
		// It ends without an answer if the imports differ. Nor is a file blamed for the memory of others.
		if a, err := p.give(ctx, w, job); err == nil || errors.Is(err, proc.ErrTimeout) || ctx.Err() != nil {
			return a, err
		}
	} else if w != nil {
		_, _ = w.Stop(0)
	}
	c := job.Command
	c.MaxOutput = proc.DefaultMaxOutput
	stream, err := proc.Start(ctx, c, proc.Standard)
	if err != nil {
		return nil, stopped(err)
	}
	return p.give(ctx, &worker{Stream: stream, kind: kind}, job)
}

// give has w do the job. It is then back in the pool, or has ended.
func (p *pool) give(ctx context.Context, w *worker, job *Job) (*answer, error) {
	w.files++
	w.Forget()
	deadline := time.Now().Add(job.Command.Timeout)
	_, _ = w.Requests.SetDeadline(deadline), w.Replies.SetDeadline(deadline) // pipes have deadlines
	_, err := io.WriteString(w.Requests, job.Command.Stdin)
	if err == nil {
		err = await(w.Replies, job.Output)
	}
	if err == nil {
		p.mu.Lock()
		p.idle = append(p.idle, w)
		p.mu.Unlock()
		return job.answer(proc.Output{})
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		_, _ = w.Stop(0)
		return nil, stopped(proc.ErrTimeout)
	}
	out, err := w.Stop(time.Until(deadline))
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, stopped(err)
	}
	return job.answer(out)
}

// await reads up to the line with which the program asks for more, past whatever a file's code prints.
func await(printed io.Reader, line string) error {
	for reader := bufio.NewReaderSize(printed, 1<<16); ; {
		read, err := reader.ReadSlice('\n')
		if bytes.HasSuffix(read, []byte(line+"\n")) {
			return nil
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}
