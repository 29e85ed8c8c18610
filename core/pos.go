// Package core holds the types, terms, values and specs that every other
// package speaks. Both readers, TOML and Lean, produce them.
//
// Terms are fully typed and immutable. A variable is its *Var pointer, so names
// never clash. Functions have an exact arity: readers eta-expand partial
// applications. Bool and Prop are one type. Lists, arrays and strings are
// ordinary data, shaped as in Lean's logic.
package core

import (
	"fmt"

	"github.com/tightspec/tightspec/sys/text"
)

// A Pos is a place in a user's file. Line and Column count from 1, and Column
// counts characters. The zero Pos is no place.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// An Error is a fault in the user's input.
type Error struct {
	Pos     Pos
	Message string
}

// Errorf returns the fault at pos.
func Errorf(pos Pos, format string, args ...any) *Error {
	return &Error{Pos: pos, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string {
	if e.Pos.File == "" {
		return e.Message
	}
	return e.Pos.String() + ": " + e.Message
}

// Decode returns the text of the file at path, or an error at the first byte that is no text.
func Decode(path string, data []byte) (string, *Error) {
	decoded, bad := text.Decode(data)
	if bad != nil {
		return "", &Error{Pos: Pos{File: path, Line: bad.Line, Column: bad.Column}, Message: bad.Message}
	}
	return decoded, nil
}
