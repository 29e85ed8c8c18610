package wire

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/tightspec/tightspec/core"
)

// appendFloat writes a finite f as a number with a point or an exponent. JSON has no others, so they are named.
func (s Spelling) appendFloat(out []byte, f core.Float) []byte {
	name := "NaN"
	switch x := f.Float64(); {
	case s.Bits:
		return fmt.Appendf(out, `{"$bits":%d}`, math.Float64bits(x))
	case f.Finite():
		return append(out, f.String()...)
	case x > 0:
		name = "Infinity"
	case x < 0:
		name = "-Infinity"
	}
	return fmt.Appendf(out, `{"$float":%q}`, name)
}

// decodeFloat reads what appendFloat writes. Any float may be given by name or in digits under $float.
func decodeFloat(raw json.RawMessage) (core.Float, bool) {
	var object struct {
		Text string  `json:"$float"`
		Bits *uint64 `json:"$bits"`
	}
	if json.Unmarshal(raw, &object) != nil {
		object.Text = string(raw)
	} else if object.Bits != nil {
		return core.FloatOf(math.Float64frombits(*object.Bits)), true
	}
	x, err := strconv.ParseFloat(object.Text, 64)
	return core.FloatOf(x), err == nil
}
