package shape

import (
	"slices"

	"github.com/samber/lo"
)

// Subjects name the functions whose bodies are no part of a statement's meaning, as it is about them.
type Subjects []string

// A walk matches the constants of one version with those of another.
type walk struct {
	subjects Subjects
	seen     map[[2]*Constant]bool
	changed  []*Constant // of the later version
}

func (s Subjects) walk() *walk { return &walk{subjects: s, seen: map[[2]*Constant]bool{}} }

// pieces compares two pieces that lie within a written constant of the later version.
func (w *walk) pieces(then, now Piece, within *Constant) {
	if then.Digest != now.Digest || len(then.under) != len(now.under) {
		w.note(within)
		// The uses no longer correspond by position, and a namesake may have changed as well.
		for _, c := range now.under {
			if old, ok := lo.Find(then.under, func(old *Constant) bool { return old.Name == c.Name }); ok {
				w.constants(old, c, within)
			}
		}
		return
	}
	for i, c := range now.under {
		w.constants(then.under[i], c, within)
	}
}

func (w *walk) constants(then, now, within *Constant) {
	// A pair that is met again is taken to match: if it does not, that shows where it was first met.
	if w.seen[[2]*Constant{then, now}] {
		return
	}
	w.seen[[2]*Constant{then, now}] = true
	if within == nil || !now.Generated && then.Name == now.Name {
		within = now
	}
	switch wasSubject, isSubject := slices.Contains(w.subjects, then.Name), slices.Contains(w.subjects, now.Name); {
	case !wasSubject && !isSubject:
		w.pieces(then.Whole, now.Whole, within)
	case then.Name == now.Name:
		w.pieces(then.Signature, now.Signature, within)
	default:
		w.note(within)
	}
}

func (w *walk) note(c *Constant) {
	if !slices.Contains(w.changed, c) {
		w.changed = append(w.changed, c)
	}
}

// Same reports whether two pieces mean the same, given that their variables correspond in order.
func (s Subjects) Same(then, now Piece) bool {
	if then.Digest != now.Digest {
		return false
	}
	w := s.walk()
	w.pieces(then, now, nil)
	return len(w.changed) == 0
}

// SameConstant reports whether two constants are known, and mean the same.
func (s Subjects) SameConstant(then, now *Constant) bool {
	if then == nil || now == nil {
		return false
	}
	w := s.walk()
	w.constants(then, now, nil)
	return len(w.changed) == 0
}

// alike reports whether two pieces read the same, though a constant under them may have changed.
func (s Subjects) alike(then, now Piece) bool {
	return then.Digest == now.Digest && slices.EqualFunc(then.under, now.under, func(a, b *Constant) bool {
		return a.Name == b.Name || s.SameConstant(a, b)
	})
}

// Beneath returns the constants of now that both statements name, and those under them, that have changed.
func (s Subjects) Beneath(then, now *Statement) []*Constant {
	old := lo.KeyBy(then.uses(), func(c *Constant) string { return c.Name })
	w := s.walk()
	for _, c := range now.uses() {
		if namesake := old[c.Name]; namesake != nil {
			w.constants(namesake, c, nil)
		}
	}
	// A projection or a constructor stands for its type.
	written := lo.Reject(w.changed, func(c *Constant, _ int) bool { return c.Generated })
	return lo.Ternary(len(written) > 0, written, w.changed)
}

func (s *Statement) uses() []*Constant {
	return lo.FlatMap(s.pieces(), func(p *Piece, _ int) []*Constant { return p.under })
}

// Reaches reports whether the statement names a constant, also through definitions other than the subjects.
func (s Subjects) Reaches(statement *Statement, name string) bool {
	seen := map[*Constant]bool{}
	var leads func(c *Constant) bool
	leads = func(c *Constant) bool {
		if seen[c] {
			return false
		}
		seen[c] = true
		below := lo.Ternary(slices.Contains(s, c.Name), c.Signature, c.Whole)
		return c.Name == name || slices.ContainsFunc(below.under, leads)
	}
	return slices.ContainsFunc(statement.uses(), leads)
}
