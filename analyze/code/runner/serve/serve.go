//go:build go1.18

// Package serve calls one Go function for tightspec. Its source is
// compiled together with the user's file, perhaps as part of the user's module,
// so it imports only the standard library and keeps to Go 1.18.
package serve

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"unicode"
)

type part struct {
	Name  string
	Shape int
}

type shape struct {
	Kind, Name string
	Parts      []part
}

// A Constant is one that the user's file declares. Enumerations cross by their names.
type Constant struct {
	Name  string
	Value any
}

// A Function is the one to call. The first parameter of a method is a pointer to its receiver.
type Function struct {
	Name   string
	Value  any
	Method bool
}

type server struct {
	Params []part
	Result int
	Shapes []shape

	function  Function
	constants []Constant
	// fresh is 1 for a method that is not given its receiver, and so is called on a zero value.
	fresh int
}

var errorType = reflect.TypeOf((*error)(nil)).Elem()

// A refusal, as a panic, says that a value cannot cross unharmed.
type refusal string

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

// Serve answers requests until there are no more.
func Serve(requests io.Reader, replies io.Writer, signature string, function Function, constants []Constant) error {
	s := &server{function: function, constants: constants}
	if err := json.Unmarshal([]byte(signature), s); err != nil {
		return err
	}
	out := json.NewEncoder(replies)
	t := reflect.TypeOf(function.Value)
	if function.Method && t.NumIn() == len(s.Params)+1 {
		s.fresh = 1
	}
	if left := t.NumIn() - len(s.Params) - s.fresh; left != 0 && (left != 1 || !t.IsVariadic()) {
		return out.Encode(map[string]string{
			"fault": fmt.Sprintf("its function takes %d arguments, and the spec has %d", t.NumIn(), len(s.Params))})
	}
	err := out.Encode(map[string]bool{"ready": true})
	for in := json.NewDecoder(bufio.NewReader(requests)); err == nil; {
		var request struct {
			ID   int
			Args []json.RawMessage
			Show bool
		}
		err = in.Decode(&request)
		if err == nil {
			reply := map[string]any{"id": request.ID}
			s.answer(request.Args, request.Show, reply)
			err = out.Encode(reply)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *server) answer(raw []json.RawMessage, show bool, reply map[string]any) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case refusal:
			reply["refused"] = p
		default:
			reply["error"] = fmt.Sprintf("panic: %.500s", fmt.Sprint(p))
		}
	}()
	f := reflect.ValueOf(s.function.Value)
	var args []reflect.Value
	if s.fresh == 1 {
		args = append(args, reflect.New(f.Type().In(0).Elem()))
	}
	for i := range raw {
		arg := reflect.New(f.Type().In(len(args))).Elem()
		s.read(arg, raw[i], s.Shapes[s.Params[i].Shape])
		args = append(args, arg)
	}
	call, spreads := f.Call, f.Type().IsVariadic() && len(args) == f.Type().NumIn()
	if spreads {
		call = f.CallSlice
	}
	written := ""
	if show {
		written = s.callSource(args, spreads)
		reply["call"] = statementSource(written, f.Type())
	}
	out := call(args)
	key, value := s.results(out)
	reply[key] = value
	if show {
		reply["holds"] = s.conditionSource(written, out)
	}
}

// results reads Go's ways to return more than a value: with an error, with a
// bool for an option, and several for a tuple.
func (s *server) results(out []reflect.Value) (key string, value any) {
	want := s.Shapes[s.Result]
	if n := len(out) - 1; n >= 0 && out[n].Type() == errorType {
		switch err, failed := out[n].Interface().(error); {
		case failed && want.Name == "Except":
			return "result", map[string]string{"error": err.Error()}
		case failed:
			return "error", err.Error()
		case want.Name == "Except":
			return "result", map[string]any{"ok": s.writeAll(out[:n], s.Shapes[want.Parts[1].Shape])}
		}
		out = out[:n]
	}
	return "result", s.writeAll(out, want)
}

func (s *server) writeAll(out []reflect.Value, want shape) any {
	switch n := len(out); {
	case n == 1:
		return s.write(out[0], want)
	case n > 1 && want.Kind == "option" && out[n-1].Kind() == reflect.Bool:
		if !out[n-1].Bool() {
			return nil
		}
		return s.writeAll(out[:n-1], s.Shapes[want.Parts[0].Shape])
	}
	return s.writeSeveral(len(out), func(i int) reflect.Value { return out[i] }, want)
}

func fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// constant returns the constant of type t that stands for a constructor, as
// Shipped and StatusShipped do for shipped.
func (s *server) constant(t reflect.Type, of shape, ctor string) (reflect.Value, bool) {
	for _, c := range s.constants {
		if reflect.TypeOf(c.Value) != t {
			continue
		}
		for _, name := range []string{ctor, t.Name() + ctor, of.Name + ctor, ctor + t.Name()} {
			if fold(c.Name) == fold(name) {
				return reflect.ValueOf(c.Value), true
			}
		}
	}
	return reflect.Value{}, false
}

// nilOrFields returns the two constructors of a type that is like a pointer:
// one without fields, and one with.
func nilOrFields(of shape) (empty, full part, ok bool) {
	if of.Kind != "choice" || len(of.Parts) != 2 {
		return empty, full, false
	}
	empty, full = of.Parts[0], of.Parts[1]
	if empty.Shape >= 0 {
		empty, full = full, empty
	}
	return empty, full, empty.Shape < 0 && full.Shape >= 0
}
