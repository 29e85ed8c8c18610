package mutate

import "github.com/tightspec/tightspec/core"

// source returns a test as it is written in the spec's file.
func (r *run) source(test core.Term) string { return r.Notation.Test(r.Spec, test) }
