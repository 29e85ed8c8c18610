package driver

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/cache"
)

// A slot is the place in the cache for the outcome of one job. Its key has no line and no column,
// so the outcome follows the code when that moves. A slot with no cache keeps nothing.
type slot struct {
	cache *cache.Cache
	core.Fingerprint
	files []*read.File // those in which the job may ask Lean
	// trail says how much of those the outcome has come to depend on.
	trail lean.Trail
}

// An outcome is what a slot holds.
type outcome struct {
	Places []core.Pos
	Report *report.Report
}

// newSlot returns the slot of a job that depends on basis, and on what Lean says of files.
func newSlot(memory *cache.Cache, files []*read.File, basis ...any) *slot {
	s := &slot{cache: memory, files: files}
	if memory != nil {
		s.Fingerprint = core.FingerprintOf(basis...)
	}
	return s
}

func (s *slot) key(reach lean.Reach) string {
	key := fmt.Sprintf("%x %d", s.Sum, reach)
	for _, f := range s.files {
		if reach >= lean.Declared {
			key += f.Statements()
		}
		if reach >= lean.Written {
			key += f.Source().Source
		}
	}
	return key
}

// recall fills part with the outcome that is kept, and reports whether there is one.
func (s *slot) recall(part *report.Report) bool {
	for reach := lean.Asked; s.cache != nil && reach < lean.Chance; reach++ {
		var kept outcome
		text, ok := s.cache.Get(s.key(reach))
		if !ok || json.Unmarshal(text, &kept) != nil {
			continue
		}
		if slices.Equal(kept.Places, s.Places) || kept.Report.Move(kept.Places, s.Places) {
			*part = *kept.Report
			return true
		}
	}
	return false
}

// disturb notes that another run might give another outcome, as when a clock or a broken solver had a part in it.
func (s *slot) disturb() { s.trail.Extend(lean.Chance) }

// keep stores the outcome, if another run would give the same.
func (s *slot) keep(part *report.Report) {
	reach := s.trail.Reach()
	if s.cache != nil && reach < lean.Chance && part.Exit(report.Unknown) != report.ExitFailed {
		text, _ := json.Marshal(outcome{s.Places, part}) // it is strings and numbers
		s.cache.Put(s.key(reach), text)
	}
}
