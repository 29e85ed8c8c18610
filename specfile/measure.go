package specfile

import (
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/elab"
)

// GuessMeasure returns a measure that seems to fall at each recursive call of
// def, or nil. It has only survived tests, and is yet to be proved.
func GuessMeasure(def *core.Def) []core.Term { return elab.GuessMeasure(def) }
