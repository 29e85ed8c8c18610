// Package parse turns text in the spec language, a subset of Lean 4, into
// syntax trees. It follows Lean's precedences and its rules on indentation, and
// expands the notation that Lean expands by macro: pipes, ·, ∀ x ∈ xs, if let,
// tuples and equation-style definitions. Types and patterns are parsed as
// expressions, as in Lean.
//
// The parser descends recursively, and reads operators by precedence climbing
// over the table in expr.go. Layout is a margin: an argument that starts a line
// belongs to the call above only if it stands right of that column. The lexer is
// a small value, so looking ahead is copying it and putting it back.
//
// Each node has its position in the user's file, even inside a TOML string with
// escapes. An error unwinds by Fail to the nearest Catch, and package elab fails
// in the same way. MaxDepth limits nesting, so no input overflows the stack.
package parse
