// Package inputs makes the inputs on which implementations are compared: small
// values, constants and their boundaries, and seeded random values. Its memory
// does not grow with the number of inputs.
package inputs

import (
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// A Generator makes distinct inputs that meet a condition.
type Generator struct {
	// Tried counts distinct candidates, and Discarded those of them that were
	// not shown to meet the condition.
	Tried, Discarded int

	vars      []*core.Var
	condition core.Term
	hints     *Hints
	dated     bool // a variable holds a date or a time
	rand      *rand.Rand
	sampler   *eval.Sampler
	machine   eval.Machine
	valid     []core.Bindings // a sample of those that met the condition
	seen      []uint64        // hashes; a newer one may push out an older
}

const (
	maxValid = 256
	seenSize = 1 << 18
	fuel     = 500_000 // for one condition
	// patience is how many candidates a stage may offer for each input that it owes.
	patience = 8
	// maxRepeats in a row show that a stage has nothing new.
	maxRepeats = 3000
)

// New returns a generator for vars, whose types hold only data.
func New(vars []*core.Var, condition core.Term, hints *Hints, seed uint64) *Generator {
	g := &Generator{vars: vars, condition: condition, hints: hints, rand: rand.New(rand.NewPCG(seed, 1)),
		sampler: eval.NewSampler(core.True, seed), seen: make([]uint64, seenSize)}
	g.sampler.Chars, g.sampler.Others, g.sampler.Size = hints.chars, hints.others, 6
	g.dated = slices.ContainsFunc(vars, func(v *core.Var) bool { return v.T.Has(isMoment) })
	g.sampler.Floats = hints.floats
	return g
}

// With returns a generator that has other hints, and makes none of the inputs that g has seen.
func (g *Generator) With(hints *Hints) *Generator {
	other := New(g.vars, g.condition, hints, g.rand.Uint64())
	other.seen, other.valid = g.seen, g.valid
	return other
}

// Meets reports whether an input is shown to meet the condition.
func (g *Generator) Meets(input core.Bindings) bool {
	g.machine.Fuel = fuel
	return g.machine.Is(true, g.condition, input)
}

// Fresh reports whether an input is new, and remembers it.
func (g *Generator) Fresh(input core.Bindings) bool {
	hash := hashOf(input)
	for probe := range uint64(8) {
		switch slot := &g.seen[(hash+probe)%seenSize]; *slot {
		case hash:
			return false
		case 0:
			*slot = hash
			return true
		}
	}
	g.seen[hash%seenSize] = hash
	return true
}

// Learn offers a valid input as a start for others.
func (g *Generator) Learn(input core.Bindings) {
	const heaviest = 600
	switch {
	case Weight(input) > heaviest && len(g.valid) > 0:
	case len(g.valid) < maxValid:
		g.valid = append(g.valid, input)
	case g.oneIn(8):
		g.valid[g.rand.IntN(maxValid)] = input
	}
}

// Generate yields up to n inputs; fewer if the domain is small, if few
// candidates meet the condition, or once ctx is done.
func (g *Generator) Generate(ctx context.Context, n int) iter.Seq[core.Bindings] {
	type share struct {
		stage   stage
		percent int
	}
	shares := []share{{g.smallest, 5}, {g.constants(n / 4), 25}, {g.phrases, 20}, {g.boundaries, 25}, {g.random, 100}}
	if slices.ContainsFunc(Features(g.vars), func(f Feature) bool { return f.Length }) {
		shares = slices.Insert(shares, 4, share{g.lengths, 2})
	}
	return func(yield func(core.Bindings) bool) {
		left := n
		for _, s := range shares {
			owed := min((n*s.percent+99)/100, left)
			offers, repeats := owed*patience, 0
			for input := range s.stage {
				offers--
				if offers < 0 || owed == 0 || repeats > maxRepeats || ctx.Err() != nil {
					break
				}
				input = g.withRealDates(input)
				if !g.Fresh(input) {
					repeats++
					continue
				}
				g.Tried++
				repeats = 0
				if !g.Meets(input) {
					g.Discarded++
					continue
				}
				g.Learn(input)
				owed--
				left--
				if !yield(input) {
					return
				}
			}
		}
	}
}
