package eval

import (
	"context"
	"iter"

	"github.com/tightspec/tightspec/core"
)

// Candidates are values to try, in the order in which to try them. A search is
// a source of them (Smallest, Scope.Inputs, Sampler.Inputs), cut short by Take,
// tested by Machine.Satisfying, and tidied by Machine.Shrink.
type Candidates = iter.Seq[core.Bindings]

// Growing yields sizes from 0 to at most largest. Each step is 1, plus 1 for every pace sizes passed.
func Growing(largest, pace int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for size := 0; size <= largest; size += 1 + size/pace {
			if !yield(size) {
				return
			}
		}
	}
}

// Smallest yields the Inputs of each of sizes in turn. Each size repeats the values of those before it.
func Smallest(vars []*core.Var, sizes iter.Seq[int]) Candidates {
	return func(yield func(core.Bindings) bool) {
		for size := range sizes {
			for input := range Inputs(vars, size) {
				if !yield(input) {
					return
				}
			}
		}
	}
}

// Inputs draws values of vars without end, going round the sizes from least to most.
// It yields nothing if a variable has no values to draw.
func (s *Sampler) Inputs(vars []*core.Var, least, most int) Candidates {
	return func(yield func(core.Bindings) bool) {
		for round := 0; ; round++ {
			s.Size = least + round%(most-least+1)
			if input := s.Input(vars); input == nil || !yield(input) {
				return
			}
		}
	}
}

// Take yields the first n of candidates, and asks for no more than those.
func Take[T any](n int, candidates iter.Seq[T]) iter.Seq[T] {
	return func(yield func(T) bool) {
		left := n
		if left <= 0 {
			return
		}
		for values := range candidates {
			left--
			if !yield(values) || left == 0 {
				return
			}
		}
	}
}

// Satisfying yields those of candidates that make formula true, until the fuel is gone.
func (m *Machine) Satisfying(formula core.Term, candidates Candidates) Candidates {
	return func(yield func(core.Bindings) bool) {
		for values := range candidates {
			if m.Fuel <= 0 || m.Is(true, formula, values) && !yield(values) {
				return
			}
		}
	}
}

// Shrink is the function Shrink, for values that must keep formula true.
func (m *Machine) Shrink(ctx context.Context, formula core.Term, start core.Bindings, tries int) core.Bindings {
	return Shrink(ctx, start, tries, func(smaller core.Bindings) bool { return m.Is(true, formula, smaller) })
}
