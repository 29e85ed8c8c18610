package toolchain

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/samber/lo"
)

// Once an import has run an initializer, as those of Mathlib do, a process suits few other modules. A question about
// each might then pay for an import. So one that does not mind is put to a process that has them all.

// A crowd is the built modules of a workspace that may need a process each, and have the same options.
type crowd struct {
	artifacts map[string]json.RawMessage // of the modules, and of all under them
	modules   map[string]bool
	clashes   bool // they cannot be imported together
}

type crowds struct {
	mu  sync.Mutex
	all map[crowdKey]*crowd
}

type crowdKey struct {
	workspace *workspace
	fixed     string
}

func (q question) crowdKey() crowdKey { return crowdKey{q.workspace, q.fixed()} }

// A moduleSetup is the part of Lake's setup that names modules.
type moduleSetup struct {
	Name       string
	ImportArts map[string]json.RawMessage
}

// module returns the name of a built file, and all that is under it.
func (s setups) module() (said moduleSetup, built bool) {
	built = s.Built != nil && json.Unmarshal(lo.Ternary(s.FullSetup == nil, s.Setup, s.FullSetup), &said) == nil
	return said, built
}

// Among returns a Runner for an Imported question whose answer does not depend on what else is imported.
func (r *Runner) Among() *Runner {
	among := *r
	among.among = true
	return &among
}

// admit adds the module of a question to its crowd.
func (c *crowds) admit(q question) {
	own, built := q.module()
	if !built {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.all == nil {
		c.all = map[crowdKey]*crowd{}
	}
	if c.all[q.crowdKey()] == nil {
		c.all[q.crowdKey()] = &crowd{artifacts: map[string]json.RawMessage{}, modules: map[string]bool{}}
	}
	joined := c.all[q.crowdKey()]
	maps.Copy(joined.artifacts, own.ImportArts)
	joined.artifacts[own.Name], joined.modules[own.Name] = q.Built, true
}

// widened returns a question about a module as one about its whole crowd, if it is in one.
func (r *Runner) widened(q question) (_ question, ok bool) {
	if !r.among || !q.Imported {
		return q, false
	}
	own, built := q.module()
	r.crowds.mu.Lock()
	defer r.crowds.mu.Unlock()
	joined := r.crowds.all[q.crowdKey()]
	if !built || joined == nil || !joined.modules[own.Name] || len(joined.modules) == 1 || joined.clashes {
		return q, false
	}
	setup, err := withField(q.Setup, "importArts", joined.artifacts)
	q.FullSetup, q.Crowd = setup, slices.Sorted(maps.Keys(joined.modules))
	return q, err == nil
}

// disperse has the modules of a question's crowd imported one by one from now on.
func (c *crowds) disperse(q question) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.all[q.crowdKey()].clashes = true
}
