package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/tightspec/tightspec/core"
)

// Unordered reports whether raw is {"$set": [...]}: the members of a set, or the entries of a dictionary.
func Unordered(raw json.RawMessage) bool {
	if !bytes.Contains(raw[:min(len(raw), 16)], []byte(`"$set"`)) {
		return false
	}
	members := Members(raw)
	return len(members) == 1 && members[0].Key == "$set"
}

// decodeSet reads a list, and sorts it so that equal sets are equal values.
func decodeSet(raw json.RawMessage, t *core.Type) (core.Value, error) {
	list, err := Decode(raw, t)
	if err != nil {
		return nil, err
	}
	return Sorted(list, t), nil
}

// Sorted returns a list of type t in ascending order.
func Sorted(list core.Value, t *core.Type) core.Value {
	return core.SequenceOf(t, slices.SortedStableFunc(slices.Values(core.Elements(t, list)), compare))
}

// compare orders two values of one type: numbers by size, and others by constructor and then by field.
func compare(a, b core.Value) int {
	switch a := a.(type) {
	case core.Int:
		return a.Cmp(b.(core.Int))
	case core.Float:
		return cmp.Compare(a.Float64(), b.(core.Float).Float64())
	case core.Bool:
		rank := map[core.Value]int{core.Bool(true): 1}
		return rank[a] - rank[b]
	case *core.Node:
		other := b.(*core.Node)
		if a.Ctor != other.Ctor {
			return a.Ctor - other.Ctor
		}
		return slices.CompareFunc(a.Fields, other.Fields, compare)
	default:
		return 0
	}
}
