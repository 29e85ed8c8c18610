package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// HasSet reports whether raw may hold, at any depth, {"$set": [...]}: the members of a set, or a dictionary's entries.
func HasSet(raw json.RawMessage) bool { return bytes.Contains(raw, []byte(`"$set"`)) }

func isSet(raw json.RawMessage) bool {
	if !HasSet(raw[:min(len(raw), 16)]) {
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
	return core.SequenceOf(t, slices.SortedStableFunc(slices.Values(core.Elements(t, list)), compare)), nil
}

// Sorted returns v, of type t, with every list in it in ascending order.
func Sorted(v core.Value, t *core.Type) core.Value {
	switch KindOf(t) {
	case List:
		elements := lo.Map(core.Elements(t, v), func(e core.Value, _ int) core.Value { return Sorted(e, t.Args[0]) })
		slices.SortStableFunc(elements, compare)
		return core.SequenceOf(t, elements)
	case Option, Tuple, Record, Choice:
		node := v.(*core.Node)
		fields := lo.Map(node.Fields, func(f core.Value, i int) core.Value { return Sorted(f, t.Fields(node.Ctor)[i]) })
		return &core.Node{Ctor: node.Ctor, Fields: fields}
	default:
		return v
	}
}

// mostOrders is the most that Orders lists: those of four members.
const mostOrders = 24

// Orders returns the values that raw, which Decode accepts, stands for: one for
// each order of each set in it. If they are too many, it returns none.
func Orders(raw json.RawMessage, t *core.Type) []core.Value {
	return lo.FilterMap(listings(raw), func(text string, _ int) (core.Value, bool) {
		v, err := Decode([]byte(text), t)
		return v, err == nil
	})
}

// listings returns raw with an array in the place of each set, in every order; or none.
func listings(raw json.RawMessage) []string {
	members := Members(raw)
	if !HasSet(raw) || raw[0] == '"' {
		return []string{string(raw)}
	}
	format, parts := "[%s]", []json.RawMessage(nil)
	switch {
	case isSet(raw):
		_ = json.Unmarshal(members[0].Value, &parts) // Decode has read it
	case members == nil:
		_ = json.Unmarshal(raw, &parts)
	default:
		format, parts = "{%s}", lo.Map(members, func(m Member, _ int) json.RawMessage { return m.Value })
	}
	rows := [][]string{nil}
	for i, part := range parts {
		key := ""
		if format == "{%s}" {
			key = string(appendString(nil, members[i].Key)) + ":"
		}
		rows = extended(rows, key, listings(part), isSet(raw))
		if len(rows) > mostOrders {
			return nil
		}
	}
	return lo.Map(rows, func(row []string, _ int) string { return fmt.Sprintf(format, strings.Join(row, ",")) })
}

// extended returns each row with each of some texts added after a prefix: at its end, or else anywhere.
func extended(rows [][]string, prefix string, texts []string, anywhere bool) (longer [][]string) {
	for _, row := range rows {
		for _, text := range texts {
			for at := lo.Ternary(anywhere, 0, len(row)); at <= len(row); at++ {
				longer = append(longer, slices.Insert(slices.Clone(row), at, prefix+text))
			}
		}
	}
	return longer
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
