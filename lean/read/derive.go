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
	// varies says that it names one of the spec's functions, at any depth.
	varies bool
	// unsure says that part of it is an axiom, was not accepted, or lies in a file that was not read.
	// So is a constant whose type varies: the translation reads that type with the user's own functions.
	unsure bool
	// upstream says that part of it was not read, and cannot name the functions: their files import it.
	upstream bool
}

func (f footing) with(more footing) footing {
	return footing{
		cites: union(slices.Clip(f.cites), more.cites), unfolds: union(slices.Clip(f.unfolds), more.unfolds),
		varies: f.varies || more.varies, unsure: f.unsure || more.unsure, upstream: f.upstream || more.upstream,
	}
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

// derivations returns that of each clause whose proof is complete but for other clauses.
func (d *draft) derivations() (all []core.Derivation) {
	w, ok := d.deriver()
	if !ok {
		return nil
	}
	for _, t := range d.theorems {
		if w.clauses[t.constantID()] != t {
			continue
		}
		if found := w.footingOf(t.constantID()); !found.upstream || t.clean {
			all = append(all, w.derivation(t.Name, found)...)
		}
	}
	// The kernel's check of the definitions is the proof that their results have their types.
	var typed footing
	for _, f := range d.functions {
		typed = typed.with(w.footingOf(f.ID)).with(footing{unfolds: []string{f.ID}})
	}
	if typed.upstream {
		return all
	}
	return append(all, w.derivation(resultType, typed)...)
}

// certified returns a test of whether all under a theorem has come through the kernel, or is a valid certificate.
func (u *unit) certified() func(*theorem) bool {
	w := deriver{draft: &draft{scope: u.fixed}, known: map[string]footing{}}
	return func(t *theorem) bool {
		found := w.footingOf(t.constantID())
		return t.Kind == isTheorem && !found.unsure && !found.upstream
	}
}

// hasDependentTypes reports whether the type of one of the draft's functions speaks of another.
func (d *draft) hasDependentTypes() bool {
	w := deriver{draft: d, known: map[string]footing{}}
	return slices.ContainsFunc(d.functions, func(f *function) bool { return w.typeVaries(f.ID) })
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

// derivation returns that of a clause, or none.
func (w deriver) derivation(clause string, found footing) []core.Derivation {
	// A function that is unfolded calls the user's own functions, not others in their place.
	needed := lo.Filter(w.functions, func(f *function, _ int) bool {
		return slices.ContainsFunc(w.functions, func(g *function) bool {
			return slices.Contains(found.unfolds, g.ID) && (g == f || slices.Contains(g.Reaches, f.ID))
		})
	})
	opensProof := slices.ContainsFunc(found.unfolds, func(id string) bool { return w.clauses[id] != nil })
	if found.unsure || opensProof {
		return nil
	}
	from := lo.Map(found.cites, func(cited *theorem, _ int) string { return cited.Name })
	slices.Sort(from)
	return []core.Derivation{{Clause: clause, From: from, Unfolds: namesOf(needed)}}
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
	found := footing{varies: w.includes([]string{id}), unsure: w.typeVaries(id)}
	for _, unfolded := range step.Unfolds {
		if w.clauses[unfolded] != nil || w.includes([]string{unfolded}) {
			found.unfolds = append(found.unfolds, unfolded)
		}
	}
	for _, used := range slices.Concat(step.Uses, step.Unfolds) {
		found = found.with(w.use(used))
	}
	w.known[id] = found
	return found
}

// use returns what a constant adds to the footing of one that names it.
func (w deriver) use(id string) footing {
	if cited := w.clauses[id]; cited != nil {
		return footing{cites: []*theorem{cited}, varies: true}
	}
	return w.footingOf(id)
}

func (w deriver) typeVaries(id string) bool {
	return slices.ContainsFunc(w.steps[id].Signature, func(named string) bool { return w.use(named).varies })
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
