package read

import (
	"errors"
	"testing"
)

// Another Lean may give a type other constructors than those that are counted on here.
func TestAMatchWithTooFewCasesIsRefused(t *testing.T) {
	truth := &node{Kind: "bool"}
	match := &node{Kind: "match", Args: []*node{truth, {Kind: "case", Args: []*node{truth}}}}
	if _, err := new(builder).term(match); !errors.Is(err, errDependent) {
		t.Errorf("got %v, want %v", err, errDependent)
	}
}
