package core

import (
	"fmt"
	"strings"
)

// FormatValue returns v, of type t, as Lean source.
func FormatValue(v Value, t *Type) string {
	text, _ := formatValue(v, t)
	return text
}

// FormatArgument is FormatValue with the parentheses that an argument needs.
func FormatArgument(v Value, t *Type) string {
	text, level := formatValue(v, t)
	if level == LevelAtom {
		return text
	}
	return "(" + text + ")"
}

func (bs Bindings) String() string {
	parts := make([]string, len(bs))
	for i, b := range bs {
		parts[i] = b.Var.Name + " = " + FormatValue(b.Value, b.Var.T)
	}
	return strings.Join(parts, ", ")
}

func formatValue(v Value, t *Type) (text string, level int) {
	if v == nil { // as Bindings.Of gives for a variable without a value
		return fmt.Sprint(v), LevelAtom
	}
	return t.kind().formatValue(t, v)
}
