package mutate

import "github.com/tightspec/tightspec/core"

// Generate returns the mutants of an implementation, with no judgement of them.
func Generate(spec *core.Spec, impl core.Implementation) []*Mutant { return generate(spec, impl) }

// Program returns a mutant's functions, and the copies of definitions that they call in place of the originals.
func (m *Mutant) Program() (functions []core.Term, copies []*core.Def) { return m.fns, m.own }
