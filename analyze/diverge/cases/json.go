package cases

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
)

// readJSON reads an array of cases, an object that holds one, or one case a line.
func (r *reader) readJSON(text string) {
	var values []json.RawMessage
	for d := json.NewDecoder(strings.NewReader(text)); ; {
		var v json.RawMessage
		err := d.Decode(&v)
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			r.fail(lineAt(text, max(int(bad.Offset)-1, 0)), "is not JSON: %v", err)
			return
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			r.fail(lineAt(text, len(strings.TrimSpace(text))), "is not JSON: it ends too early")
			return
		}
		values = append(values, v)
	}
	if len(values) == 1 {
		values = r.unwrap(values[0])
	}
	offset, unused := 0, []string(nil)
	for i, v := range values {
		offset += strings.Index(text[offset:], string(v))
		unused = lo.Union(unused, r.readObject(lineAt(text, offset), fmt.Sprint("case ", i+1), v))
		offset += len(v)
	}
	if len(unused) > 0 {
		r.Warn(r.pos(0), "these keys name no parameter, and were not read: %s", strings.Join(unused, ", "))
	}
}

func keys(members []wire.Member) []string {
	return lo.Map(members, func(m wire.Member, _ int) string { return m.Key })
}

func (r *reader) unwrap(v json.RawMessage) []json.RawMessage {
	members := wire.Members(v)
	if layOut(r.spec.Only().Params, keys(members)).found == 0 {
		members = slices.DeleteFunc(members, func(m wire.Member) bool { return m.Value[0] != '[' })
		if len(members) == 1 {
			v = members[0].Value
		}
	}
	var values []json.RawMessage
	if v[0] != '[' || json.Unmarshal(v, &values) != nil {
		return []json.RawMessage{v}
	}
	return values
}

// readObject reads a case that is an object, or an array of the arguments in
// order. It returns the keys that it had no use for.
func (r *reader) readObject(line int, row string, v json.RawMessage) (unused []string) {
	params, members := r.spec.Only().Params, wire.Members(v)
	if v[0] != '{' {
		var args []json.RawMessage
		if json.Unmarshal(v, &args) != nil || len(args) != len(params) {
			r.fail(line, "%s: got %s, want an object with a key for each parameter, or an array of %d arguments",
				row, wire.Excerpt(string(v)), len(params))
			return nil
		}
		for i, arg := range args {
			members = append(members, wire.Member{Key: params[i].Name, Value: arg})
		}
	}
	l, label := layOut(params, keys(members)), ""
	if fault := l.fault("key"); fault != "" {
		r.fail(line, "%s has %s", row, fault)
		return nil
	}
	if l.label >= 0 {
		label = string(members[l.label].Value)
		if label[0] == '"' {
			label, _ = wire.Text(members[l.label].Value) // a label that is not text is left out
		}
	}
	r.add(line, row, l, label, func(column int, t *core.Type) (core.Value, error) {
		raw := members[column].Value
		value, err := wire.Decode(raw, t)
		if text, notText := wire.Text(raw); err != nil && notText == nil && raw[0] == '"' {
			return r.cell(text, t)
		} else if err == nil && t.Is(core.StringData) && strings.ContainsRune(text, '\u00a0') {
			r.noteSpaces(text)
		}
		return value, err
	})
	return l.unused
}
