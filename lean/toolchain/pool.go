package toolchain

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/tightspec/tightspec/sys/proc"
)

// filesInProcess limits what a process can gather of the memory of earlier files.
const filesInProcess = 50

// A pool holds the processes that wait for a question. They are no more than were at work at once.
type pool struct {
	mu   sync.Mutex
	idle []*worker // the one that has waited longest comes first
}

// A worker is a process, with the last file that it elaborated.
//
// It answers any further question about that file. It takes another file only after a
// sealed one, and only with the same setup and imports. Each starts from the same
// environment, which nothing can change, as each edit does in Lean's language server.
type worker struct {
	*proc.Stream
	setting string // the program, and the setup of its files
	file    string
	files   int
	fit     bool // for another file
}

func (j *Job) setting() string {
	return fmt.Sprintln(j.Command.Path, j.Command.Args, j.Command.Dir, string(j.Setup), string(j.FullSetup))
}

func (j *Job) subject() string {
	return fmt.Sprintf("%s %x", j.Path, sha256.Sum256([]byte(j.Source)))
}

// take returns the worker that holds the job's file, or else one that may take it, or else any, or nil.
func (p *pool) take(job *Job) (_ *worker, suits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil, false
	}
	setting, file := job.setting(), job.subject()
	at := slices.IndexFunc(p.idle, func(w *worker) bool { return w.setting == setting && w.file == file })
	if at < 0 {
		at = slices.IndexFunc(p.idle, func(w *worker) bool {
			return w.setting == setting && w.fit && w.files < filesInProcess
		})
	}
	w := p.idle[max(at, 0)]
	p.idle = slices.DeleteFunc(p.idle, func(other *worker) bool { return other == w })
	return w, at >= 0
}

func (p *pool) put(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, w)
}

func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.idle {
		_, _ = w.Stop(0)
	}
	p.idle = nil
}

func (p *pool) do(ctx context.Context, job *Job) (*answer, error) {
	if w, suits := p.take(job); suits {
		// It ends without an answer if the imports differ. Nor is a question blamed for the memory of others.
		a, err := p.give(ctx, w, job)
		if err == nil || errors.Is(err, proc.ErrTimeout) || ctx.Err() != nil || len(job.journal()) > 0 {
			return a, err
		}
	} else if w != nil {
		_, _ = w.Stop(0)
	}
	c := job.Command
	c.MaxOutput = proc.DefaultMaxOutput
	stream, err := proc.Start(context.WithoutCancel(ctx), c, proc.Standard) // it may outlast this question
	if err != nil {
		return nil, stopped(err)
	}
	return p.give(ctx, &worker{Stream: stream, setting: job.setting()}, job)
}

// give has w do the job. It is then back in the pool, or has ended.
func (p *pool) give(ctx context.Context, w *worker, job *Job) (*answer, error) {
	job.Again = w.file == job.subject()
	if !job.Again {
		w.file = job.subject()
		w.files++
	}
	deadline := time.Now().Add(job.Command.Timeout)
	err := w.exchange(ctx, job.order, deadline)
	if err == nil {
		a, err := job.answer(proc.Output{})
		w.fit = err == nil && a.Fit
		p.put(w)
		return a, err
	}
	if ctx.Err() != nil || errors.Is(err, os.ErrDeadlineExceeded) {
		_, _ = w.Stop(0)
		return nil, stopped(cmp.Or(ctx.Err(), proc.ErrTimeout))
	}
	out, err := w.Stop(time.Until(deadline))
	if err != nil {
		return nil, stopped(err)
	}
	return job.answer(out)
}

// exchange sends an order, and waits until the process asks for the next.
func (w *worker) exchange(ctx context.Context, o order, deadline time.Time) error {
	w.Forget()
	waitUntil := func(t time.Time) { _, _ = w.Requests.SetDeadline(t), w.Replies.SetDeadline(t) } // pipes have those
	waitUntil(deadline)
	release := context.AfterFunc(ctx, func() { waitUntil(time.Now()) })
	err := json.NewEncoder(w.Requests).Encode(o)
	if err == nil {
		err = await(w.Replies, o.Output)
	}
	if !release() {
		return ctx.Err()
	}
	return err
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
