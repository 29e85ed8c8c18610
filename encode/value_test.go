package encode_test

import (
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/encode"
)

// Nothing meters what the encoder works out about types, so it must stay cheap at the deepest that can be written.
func TestDeeplyNestedTypesAreEncoded(t *testing.T) {
	deep := core.NatType
	for range 600 {
		deep = core.OptionData.Of(deep)
	}
	x, y := &core.Var{Name: "x", T: deep}, &core.Var{Name: "y", T: deep}
	enc, err := encode.Unbounded(t.Context(), []*core.Var{x, y}, core.Eq(x, y), encode.Unfolding{Depth: 1})
	if err != nil || !enc.Exact {
		t.Fatalf("got the error %v, want an exact encoding", err)
	}
}
