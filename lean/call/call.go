// Package call has Lean compile one function of a file, and run it on values that come down a pipe.
package call

import (
	"context"

	"github.com/tightspec/tightspec/lean"
	"github.com/tightspec/tightspec/lean/toolchain"
)

// A Function says which function of a file is meant.
type Function struct {
	Name  string `json:"function"`
	Arity int    `json:"arity"`
	// Exact says that Name is the full one, and that the rest of the file need not compile.
	Exact bool `json:"exact"`
}

// Prepare returns the job that serves calls of f on descriptors 3 and 4. If it ends
// before it is ready, its reply is a string that says why.
func Prepare(ctx context.Context, s lean.Session, f Function) (*toolchain.Job, error) {
	wire, err := lean.Sources.ReadFile("call/TightspecWire.lean")
	if err != nil {
		return nil, err
	}
	return s.Prepare(ctx, lean.Call, struct {
		Function
		Wire string `json:"wire"`
	}{f, string(wire)})
}
