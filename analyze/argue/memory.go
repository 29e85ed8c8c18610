package argue

import (
	"context"
	"encoding/json"
	"path/filepath"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/verdict"
)

// A Memory keeps what one run found for the next run of the same build of the
// tool. It may forget anything, and is used from several goroutines.
type Memory interface {
	Get(key string) ([]byte, bool)
	Put(key string, value []byte)
}

// A record is a settled obligation. One that is open is tried again, since the limits may have changed.
type record struct {
	Proof   verdict.Proof // empty where there is an example
	Uncited bool
	Lean    string   // the version whose kernel accepted the proof, if one did
	Example []string // as source, one for each variable
}

func (r *run) load(key string, into any) bool {
	if r.Memory == nil {
		return false
	}
	data, ok := r.Memory.Get(key)
	return ok && json.Unmarshal(data, into) == nil
}

func (r *run) store(key string, value any) {
	if data, err := json.Marshal(value); err == nil && r.Memory != nil {
		r.Memory.Put(key, data)
	}
}

// solverKey keeps a run with one solver from resting on the word of another.
func (r *run) solverKey(key string) string {
	if s := r.Decide.Solver; s != nil {
		return s.Name + " " + s.Version + "\n" + key
	}
	return "no solver\n" + key
}

// leanKey has the script in it, so that one which no longer works does not stay in the file unseen.
func (o *obligation) leanKey() string {
	key := "Lean\n" + o.view(everything).key
	if o.script != nil {
		key += "\n" + o.script.Script
	}
	return key
}

// leanVersion is no part of a key, so that a run which needs no Lean starts none.
func (r *run) leanVersion(ctx context.Context) string {
	lean, err := r.Lean.Lean.Lean(ctx, "")
	if err != nil {
		return ""
	}
	return lean.Version
}

func (r *run) remember(o *obligation, key string) {
	if o.Failed() {
		return
	}
	kept := record{Proof: o.Proof(), Uncited: o.uncited}
	for _, b := range o.Example() {
		kept.Example = append(kept.Example, core.FormatValue(b.Value, b.Var.T))
	}
	r.store(r.solverKey(key), kept)
}

// remembered gives o the outcome that an earlier run kept under key, if there is one.
func (r *run) remembered(ctx context.Context, o *obligation, key string) bool {
	var kept record
	if !r.load(key, &kept) || kept.Lean != "" && kept.Lean != r.leanVersion(ctx) {
		return false
	}
	if kept.Proof != "" {
		o.Evidence, o.uncited = verdict.Recall(kept.Proof), kept.Uncited && r.hidesCode(o)
	} else {
		o.Evidence = r.replayed(o, kept.Example)
	}
	o.reused = o.Settled()
	return o.reused
}

// replayed reads a kept counterexample, and is Found if it still is one.
func (r *run) replayed(o *obligation, sources []string) verdict.Evidence {
	if len(sources) != len(o.vars) {
		return verdict.Evidence{}
	}
	var example core.Bindings
	for i, v := range o.vars {
		t, bad := specfile.Expr(sources[i], specfile.Scope{Datas: r.Datas}, v.T)
		if bad != nil {
			return verdict.Evidence{}
		}
		value, err := eval.Run(t, nil)
		if err != nil {
			return verdict.Evidence{}
		}
		example = append(example, core.Binding{Var: v, Value: value})
	}
	return decide.Replay(o.breach(), example)
}

// recall tells each step how it stood in the last run on the file, and records how it stands now.
func (r *run) recall(steps []Step) {
	path, err := filepath.Abs(r.Pos.File)
	if err != nil {
		return
	}
	key, before, now := "states\n"+path, map[string]report.State{}, map[string]report.State{}
	r.load(key, &before)
	for i, s := range steps {
		steps[i].Was, now[s.Name] = before[s.Name], s.State
	}
	r.store(key, now)
}
