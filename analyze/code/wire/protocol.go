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

// AppendShowing is AppendRequest for a call that the reply is to give as source too.
func (s Spelling) AppendShowing(out []byte, id int, input core.Bindings) []byte {
	return append(bytes.TrimSuffix(s.AppendRequest(out, id, input), []byte("}\n")), `,"show":true}`+"\n"...)
}

// A Place is where a function is written. Offset counts bytes, and is given for JavaScript alone.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Offset int    `json:"offset"`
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

	// The runners that are built in say more. With Ready:
	Signature *Signature `json:"signature"` // if it was asked for
	Sources   []string   `json:"sources"`   // the other files of the project that were loaded
	Guesses   []string   `json:"guesses"`
	Place     Place      `json:"place"`
	// And for AppendShowing, in the language of the code:
	Call  string `json:"call"`  // a statement that fails if the call does
	Holds string `json:"holds"` // the condition that the call gives this result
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
