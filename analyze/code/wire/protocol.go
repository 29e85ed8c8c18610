package wire

import (
	"bytes"
	"encoding/json"
	"strconv"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// AppendRequest appends the line that asks for one call.
func (s Spelling) AppendRequest(out []byte, id int, input core.Bindings) []byte {
	out = append(strconv.AppendInt(append(out, `{"id":`...), int64(id), 10), `,"args":`...)
	args := lo.Map(input, func(b core.Binding, _ int) core.Value { return b.Value })
	return append(s.appendArray(out, args, func(i int) *core.Type { return input[i].Var.T }), "}\n"...)
}

// A Reply is a line from a runner: first Ready or Fault, then for each request
// its ID with one of Result, Error and Refused.
type Reply struct {
	Ready   bool            `json:"ready"`
	Fault   string          `json:"fault"` // why the function cannot be called at all
	ID      int             `json:"id"`
	Result  json.RawMessage `json:"result"`
	Error   *string         `json:"error"`   // what the function raised
	Refused *string         `json:"refused"` // why a value cannot cross
}

// maxStarts bounds the work on a long line that is full of braces.
const maxStarts = 32

// ParseReply finds the reply that ends a line. What precedes it, and any line
// without one, is something that the code printed.
func ParseReply(line []byte) (Reply, bool) {
	for range maxStarts {
		start := bytes.IndexByte(line, '{')
		if start < 0 {
			break
		}
		var r Reply
		if json.Unmarshal(line[start:], &r) == nil {
			answers := r.Result != nil || r.Error != nil || r.Refused != nil
			return r, r.Ready || r.Fault != "" || r.ID > 0 && answers
		}
		line = line[start+1:]
	}
	return Reply{}, false
}
