package shape

import (
	"slices"

	"github.com/samber/lo"
)

// A Lineup pairs the variables and the pieces of two statements that read alike.
type Lineup struct {
	Variables, Hypotheses, Conclusion Pairing
}

// A Pairing says what became of each item of a list.
type Pairing struct {
	// Now has for each item of the earlier list its index in the later one, or -1.
	Now []int
	// Shifted are the paired items of the earlier list under which a constant has changed.
	Shifted []int
	// Lost are the items of the earlier list that have no partner, and Gained those of the later one.
	Lost, Gained []int
}

// Kept reports whether each item of the earlier list is in the later one, with the same meaning.
func (p Pairing) Kept() bool { return len(p.Lost)+len(p.Shifted) == 0 }

// Known reports whether each item of the later list was in the earlier one, with the same meaning.
func (p Pairing) Known() bool { return len(p.Gained)+len(p.Shifted) == 0 }

// Implies reports whether the later statement gives the earlier one as it stands:
// it asks for nothing more, and concludes nothing less.
func (l Lineup) Implies() bool {
	return l.Variables.Known() && l.Hypotheses.Known() && l.Conclusion.Kept()
}

// Follows reports whether the earlier statement gives the later one likewise.
func (l Lineup) Follows() bool {
	return l.Variables.Kept() && l.Hypotheses.Kept() && l.Conclusion.Known()
}

// Same reports whether the statements are one, but for names, order and proofs.
func (l Lineup) Same() bool { return l.Implies() && l.Follows() }

// maxSteps ends the search for the best lineup of two statements with many pieces that are alike.
const maxSteps = 5000

// A liner searches for the renaming of variables under which most pieces are alike.
type liner struct {
	Subjects
	then, now *Statement
	// The conclusions come first in each list, and then the hypotheses.
	old, new []Piece
	steps    int

	best      attempt
	bestScore int
}

// An attempt has for each variable and each piece of the earlier statement its partner, or -1.
type attempt struct{ variables, pieces []int }

// LineUp pairs as many pieces of two statements as it can, those of the conclusion first.
func (s Subjects) LineUp(then, now *Statement) Lineup {
	l := &liner{Subjects: s, then: then, now: now, bestScore: -1,
		old: slices.Concat(then.Conclusion, then.Hypotheses), new: slices.Concat(now.Conclusion, now.Hypotheses)}
	l.search(attempt{variables: slices.Repeat([]int{-1}, len(then.Variables))}, 0)
	l.pairTheRest()
	types := func(s *Statement) []Piece {
		return lo.Map(s.Variables, func(v Variable, _ int) Piece { return v.Type })
	}
	conclusion, hypotheses := l.best.pieces[:len(then.Conclusion)], l.best.pieces[len(then.Conclusion):]
	hypotheses = lo.Map(hypotheses, func(at, _ int) int { return max(at-len(now.Conclusion), -1) })
	return Lineup{
		Variables:  s.pairing(types(then), types(now), l.best.variables),
		Hypotheses: s.pairing(then.Hypotheses, now.Hypotheses, hypotheses),
		Conclusion: s.pairing(then.Conclusion, now.Conclusion, conclusion),
	}
}

func (s Subjects) pairing(then, now []Piece, partners []int) Pairing {
	p := Pairing{Now: partners, Gained: lo.Without(lo.Range(len(now)), partners...)}
	for i, at := range partners {
		if at < 0 {
			p.Lost = append(p.Lost, i)
		} else if !s.Same(then[i], now[at]) {
			p.Shifted = append(p.Shifted, i)
		}
	}
	return p
}

// weight makes a piece of the conclusion count for more than all hypotheses, and either for more than all names.
func (l *liner) weight(piece int) int {
	names := len(l.then.Variables) + 1
	if piece < len(l.then.Conclusion) {
		return names * (len(l.then.Hypotheses) + 1)
	}
	return names
}

// search extends an attempt to the next piece, in each way that could beat the best so far.
func (l *liner) search(a attempt, score int) {
	next := len(a.pieces)
	if next == len(l.old) {
		for i, at := range a.variables {
			if at >= 0 && l.then.Variables[i].Name == l.now.Variables[at].Name {
				score++
			}
		}
		if score > l.bestScore {
			l.best, l.bestScore = a, score
		}
		return
	}
	reach := score + len(a.variables) + lo.SumBy(lo.RangeFrom(next, len(l.old)-next), l.weight)
	l.steps++
	if l.bestScore >= 0 && (reach <= l.bestScore || l.steps > maxSteps) {
		return
	}
	for at, piece := range l.new {
		sameRole := (next < len(l.then.Conclusion)) == (at < len(l.now.Conclusion))
		variables := slices.Clone(a.variables)
		if sameRole && !slices.Contains(a.pieces, at) && l.unify(l.old[next], piece, variables) {
			l.search(attempt{variables, append(slices.Clip(a.pieces), at)}, score+l.weight(next))
		}
	}
	l.search(attempt{a.variables, append(slices.Clip(a.pieces), -1)}, score)
}

// unify pairs the variables of two pieces, and reports whether they are then alike.
func (l *liner) unify(then, now Piece, variables []int) bool {
	return l.alike(then, now) && slices.EqualFunc(then.Vars, now.Vars, func(i, at int) bool {
		return l.bind(i, at, variables)
	})
}

func (l *liner) bind(i, at int, variables []int) bool {
	if variables[i] >= 0 || slices.Contains(variables, at) {
		return variables[i] == at
	}
	if i != at && (i < l.then.Params || at < l.now.Params) {
		return false
	}
	variables[i] = at
	return l.unify(l.then.Variables[i].Type, l.now.Variables[at].Type, variables)
}

// pairTheRest pairs the variables that no paired piece has: by name, and then in order.
func (l *liner) pairTheRest() {
	for _, byName := range []bool{true, false} {
		for i, v := range l.then.Variables {
			for at, other := range l.now.Variables {
				variables := slices.Clone(l.best.variables)
				if (v.Name == other.Name || !byName) && l.bind(i, at, variables) {
					l.best.variables = variables
				}
			}
		}
	}
}
