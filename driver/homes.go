package driver

import (
	"slices"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// The job of a theorem takes up where the specs left off. If it read the results of each spec that has the theorem,
// all those would have to go to one shard, and in a library that is most of them. So it reads only those of its
// home: the last spec that was to judge its hypotheses. All else that it needs is known before any check has run.

// homes says how the specs of a project hold its declarations.
type homes struct {
	last    map[declared]*core.Spec
	clauses map[declared][]*core.Spec
}

type declared struct{ name, file string }

func homesIn(project Project) homes {
	h := homes{map[declared]*core.Spec{}, map[declared][]*core.Spec{}}
	for _, spec := range project.Specs {
		for _, t := range spec.Theorems {
			h.last[declared{t.Name, t.Pos.File}] = spec
		}
		for _, o := range spec.Dropped {
			h.last[declared{o.Name, o.Pos.File}] = spec
		}
		for _, c := range slices.Concat(spec.Ensures(), spec.Laws) {
			key := declared{c.Name, c.Pos.File}
			h.clauses[key] = append(h.clauses[key], spec)
		}
	}
	return h
}

// of returns the home of a declaration, or nil.
func (h homes) of(d *core.Declaration) *core.Spec { return h.last[declared{d.Name, d.Pos.File}] }

// isClauseAbroad reports whether d is a clause of another spec than its home, which judges if it is well defined.
func (h homes) isClauseAbroad(d *core.Declaration) bool {
	return len(lo.Without(h.clauses[declared{d.Name, d.Pos.File}], h.of(d))) > 0
}

// sources returns the specs whose results the job of a declaration may read. Where its truth is in doubt,
// each spec that it is about has sought a counterexample.
func (h homes) sources(d *core.Declaration) []*core.Spec {
	if d.Clean || d.Certified || d.Kind == core.KindAxiom {
		return lo.Compact([]*core.Spec{h.of(d)})
	}
	return lo.Compact(append(slices.Clip(d.Specs), h.of(d)))
}
