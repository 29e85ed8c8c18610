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
	"maps"
	"os"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/sys/proc"
)

// What a process holds of earlier files is limited by their number, and by the bytes of their source.
// Of the built ones it holds only the last, and each leaves a little behind.
const (
	filesInProcess  = 50
	builtInProcess  = 200
	sourceInProcess = 200 << 10
)

// spareWorkers is how many processes may wait only because they hold files.
const spareWorkers = 6

// A pool holds the processes that wait for a question. A run reads all its files before it asks more
// about each, so a process that suits no new file is kept, while there are few.
type pool struct {
	mu   sync.Mutex
	idle []*worker // the one that has waited longest comes first
	// tracing has the modules that are known to leave a trace in a process.
	tracing []string
}

// A worker is a process, with the files that it has elaborated.
//
// It answers any further question about those. Each starts from an environment that has its own imports
// and nothing of the earlier files. Which others it takes depends on the code that has run in it.
type worker struct {
	*proc.Stream
	place   string   // see Job.place
	setting string   // that of its last file
	last    string   // the subject of that file
	files   []string // the subjects of the files that are not built
	source  int      // their bytes
	built   int      // how many others it has had
	aftermath
}

// holds reports whether w may answer about a file. One that is not sealed may have changed the process for the others.
func (w *worker) holds(subject string) bool {
	return w.last == subject || w.Fit && slices.Contains(w.files, subject)
}

// takes reports whether w may be given a new file. If that is built, under has the modules that it imports.
func (w *worker) takes(place, setting string, under []string) bool {
	hasRoom := len(w.files) < filesInProcess && w.source < sourceInProcess && w.built < builtInProcess
	return hasRoom && w.place == place && (w.Fit && w.setting == setting || w.Open && lo.Every(under, w.Traces))
}

// isSpent reports whether w holds only a built file, of which most further questions need just the compiled module.
func (w *worker) isSpent() bool { return len(w.files) == 0 }

// importing matches the lines that may be a file's imports. It is only a guess at which process suits:
// the process itself compares the real ones, and ends if they differ.
var importing = regexp.MustCompile(`(?m)^(\w+ )*import .*`)

// place stands for what a process cannot change: its program, its folder, its options and its native code.
func (j *Job) place() string {
	return fmt.Sprintf("%q %q %q %s", j.Command.Path, j.Command.Args, j.Command.Dir, j.fixed())
}

// fixed stands for the options and the native code of a file.
func (s setups) fixed() string {
	var fixed struct{ Options, Plugins, Dynlibs json.RawMessage }
	_ = json.Unmarshal(s.Setup, &fixed) // a file outside any project has no setup
	return fmt.Sprintf("%s", fixed)
}

// setting stands for the imports of the job's file.
func (j *Job) setting() string {
	if j.Crowd != nil {
		return fmt.Sprint(j.Crowd)
	}
	imports := importing.FindAllString(j.Source, -1)
	all := fmt.Appendln(nil, string(j.Setup), string(j.FullSetup), imports, j.Imported)
	return fmt.Sprintf("%x", sha256.Sum256(all))
}

// under returns the modules that the job imports at any depth, less Lean's own, if its file is built.
func (j *Job) under() []string {
	own, built := j.module()
	if !built {
		return nil
	}
	return slices.AppendSeq(lo.Ternary(j.Imported, []string{own.Name}, nil), maps.Keys(own.ImportArts))
}

func (j *Job) subject() string {
	return fmt.Sprintf("%s %s %x", j.Path, j.setting(), sha256.Sum256([]byte(j.Source)))
}

// take returns the worker that holds the job's file, or else one that may take it,
// or else one that has to make way for a new one, or nil.
func (p *pool) take(job *Job) (_ *worker, suits bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	place, file := job.place(), job.subject()
	at := slices.IndexFunc(p.idle, func(w *worker) bool { return w.place == place && w.holds(file) })
	if at < 0 {
		at = p.taker(job)
	}
	suits = at >= 0
	if !suits && len(p.idle) < spareWorkers {
		return nil, false
	}
	if !suits {
		at = slices.IndexFunc(p.idle, (*worker).isSpent)
	}
	if at < 0 {
		// Files are asked about in the order in which they were read, so the oldest are wanted first.
		at = len(p.idle) - 1
	}
	w := p.idle[at]
	p.idle = slices.Delete(p.idle, at, at+1)
	return w, suits
}

// taker returns the index of the worker for a new file, or -1. One that would gain a trace by it
// is then lost to its own kind of files, so a new one is better while there is room.
func (p *pool) taker(job *Job) int {
	place, setting, under := job.place(), job.setting(), job.under()
	takers := lo.Filter(p.idle, func(w *worker, _ int) bool { return w.takes(place, setting, under) })
	best := lo.MaxBy(takers, func(a, b *worker) bool { return len(a.Traces) > len(b.Traces) })
	if best == nil || len(p.idle) < spareWorkers && !lo.Every(best.Traces, lo.Intersect(p.tracing, under)) {
		return -1
	}
	return slices.Index(p.idle, best)
}

func (p *pool) put(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle, p.tracing = append(p.idle, w), lo.Union(p.tracing, w.Traces)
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
		// It ends without an answer if it cannot have those imports. Nor is a question blamed for the memory of others.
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
	return p.give(ctx, &worker{Stream: stream, place: job.place()}, job)
}

// give has w do the job. It is then back in the pool, or has ended.
func (p *pool) give(ctx context.Context, w *worker, job *Job) (*answer, error) {
	job.Subject = job.subject()
	if job.Subject != w.last && !slices.Contains(w.files, job.Subject) {
		w.admit(job)
	}
	deadline := time.Now().Add(job.Command.Timeout)
	err := w.exchange(ctx, job.order, deadline)
	if err == nil {
		a, err := job.answer(proc.Output{})
		before := w.aftermath
		w.aftermath = lo.FromPtr(a).aftermath
		if before.Open && !w.Open || len(w.Traces) > len(before.Traces) { // it has dropped its earlier files
			w.files = slices.DeleteFunc(w.files, func(subject string) bool { return subject != w.last })
		}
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

// admit records a new file.
func (w *worker) admit(job *Job) {
	w.last, w.setting = job.Subject, job.setting()
	if job.Built == nil {
		w.files, w.source = append(w.files, job.Subject), w.source+len(job.Source)
	} else {
		w.built++
	}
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
