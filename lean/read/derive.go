package read

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// Most theorems about a function are proved from a few others, which alone look into its body. A second function
// that meets those few meets the rest by the user's own proofs, even the ones that do not translate.
// This file finds which are which, from what the kernel had to unfold when it accepted each constant.

// A footing is all that the kernel needed for a constant, down to the theorems of one spec.
type footing struct {
	cites   []*theorem
	unfolds []string // those of the spec's functions and theorems whose bodies it needed
	// unsure says that part of it is an axiom, was not accepted, or lies in a file that was not read.
	unsure bool
	// upstream says that part of it was not read, and cannot name the functions: their files import it.
	upstream bool
}

// A deriver walks from the theorems of a draft through their proofs.
type deriver struct {
	*draft
	clauses map[string]*theorem // by the ID of their constants
	known   map[string]footing
}

func (t *theorem) constantID() string { return t.file.reply.Module + ":" + t.ID }

// deriver reports false if the draft's functions are not all definitions that the kernel accepted.
func (d *draft) deriver() (deriver, bool) {
	// Beyond a precondition a second function is not held to the theorems that others are derived from.
	unfit := func(f *function) bool {
		return !lo.HasKey(d.steps, f.ID) || len(d.settings.Of(f.Name).Requires) > 0
	}
	if d.sample || d.predicate || slices.ContainsFunc(d.functions, unfit) {
		return deriver{}, false
	}
	// Clauses go by their names, which two private theorems may share.
	named := lo.FindUniquesBy(d.theorems, func(t *theorem) string { return t.Name })
	proved := lo.Filter(named, func(t *theorem, _ int) bool { return t.Kind == isTheorem })
	return deriver{d, lo.KeyBy(proved, (*theorem).constantID), map[string]footing{}}, true
}

// derivations returns the derivation of each theorem whose proof leaves some function of the draft folded.
func (d *draft) derivations() []core.Derivation {
	w, ok := d.deriver()
	return lo.FilterMap(d.theorems, func(t *theorem, _ int) (core.Derivation, bool) {
		if !ok || w.clauses[t.constantID()] != t {
			return core.Derivation{}, false
		}
		return w.derivation(t)
	})
}

// leavesWellTyped reports whether the kernel would accept the callers with any functions
// in the place of the draft's that meet those of its theorems which are kept.
func (d *draft) leavesWellTyped(callers []*function, kept func(*theorem) bool) bool {
	w, ok := d.deriver()
	return ok && lo.EveryBy(callers, func(f *function) bool {
		found := w.footingOf(f.ID)
		return !found.unsure && len(found.unfolds) == 0 && lo.EveryBy(found.cites, kept)
	})
}

func (w deriver) derivation(t *theorem) (core.Derivation, bool) {
	found := w.footingOf(t.constantID())
	// A function that is unfolded calls the user's own functions, not others in their place.
	needed := lo.Filter(w.functions, func(f *function, _ int) bool {
		return slices.ContainsFunc(w.functions, func(g *function) bool {
			return slices.Contains(found.unfolds, g.ID) && (g == f || slices.Contains(g.Reaches, f.ID))
		})
	})
	opensProof := slices.ContainsFunc(found.unfolds, func(id string) bool { return w.clauses[id] != nil })
	if found.unsure || found.upstream && !t.clean || opensProof || len(needed) == len(w.functions) {
		return core.Derivation{}, false
	}
	from := lo.Map(found.cites, func(cited *theorem, _ int) string { return cited.Name })
	slices.Sort(from)
	return core.Derivation{Clause: t.Name, From: from, Unfolds: namesOf(needed)}, true
}

func (w deriver) footingOf(id string) footing {
	if found, seen := w.known[id]; seen {
		return found
	}
	step, checked := w.steps[id]
	if !checked {
		return footing{unsure: !w.isUpstream(id), upstream: true}
	}
	w.known[id] = footing{unsure: true}
	var found footing
	for _, unfolded := range step.Unfolds {
		if w.clauses[unfolded] != nil || w.includes([]string{unfolded}) {
			found.unfolds = append(found.unfolds, unfolded)
		}
	}
	for _, used := range slices.Concat(step.Uses, step.Unfolds) {
		if cited := w.clauses[used]; cited != nil {
			found.cites = union(found.cites, []*theorem{cited})
			continue
		}
		below := w.footingOf(used)
		found.cites, found.unfolds = union(found.cites, below.cites), union(found.unfolds, below.unfolds)
		found.unsure, found.upstream = found.unsure || below.unsure, found.upstream || below.upstream
	}
	w.known[id] = found
	return found
}

// isUpstream reports whether the file of each function imports that of a constant.
func (w deriver) isUpstream(id string) bool {
	return lo.EveryBy(w.functions, func(f *function) bool {
		home, _ := lo.Find(w.files, func(file *File) bool { return f.Place != nil && file.Module() == f.Place.Module })
		return home != nil && slices.ContainsFunc(home.reply.Imports, func(module string) bool {
			return strings.HasPrefix(id, module+":")
		})
	})
}
