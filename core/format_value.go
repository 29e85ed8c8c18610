package core

import (
	"fmt"
	"strings"
	"unicode"
)

// FormatValue returns v, of type t, as Lean source.
func FormatValue(v Value, t *Type) string {
	text, _ := formatValue(v, t)
	return text
}

// FormatArgument is FormatValue with the parentheses that an argument needs.
func FormatArgument(v Value, t *Type) string {
	text, atom := formatValue(v, t)
	if atom {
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

func formatValue(v Value, t *Type) (text string, atom bool) {
	switch v := v.(type) {
	case Int:
		if t.Kind == KindChar {
			return "'" + escape(v, '\'') + "'", true
		}
		return v.String(), v.Sign() >= 0
	case Float:
		return v.String(), v.Level() == LevelAtom
	case *Node:
		return formatNode(v, t)
	case *Lambda:
		return Format(v), false
	}
	return fmt.Sprint(v), true
}

func formatNode(v *Node, t *Type) (text string, atom bool) {
	var parts []string
	if elem, ok := t.Sequence(); ok {
		for _, e := range Elements(t, v) {
			if t.Is(StringData) {
				parts = append(parts, escape(e.(Int), '"'))
			} else {
				parts = append(parts, FormatValue(e, elem))
			}
		}
		switch {
		case t.Is(StringData):
			return `"` + strings.Join(parts, "") + `"`, true
		case t.Is(ArrayData):
			return "#[" + strings.Join(parts, ", ") + "]", true
		}
		return "[" + strings.Join(parts, ", ") + "]", true
	}
	ctor := t.Ctors()[v.Ctor]
	switch {
	case t.Is(UnitData):
		return "()", true
	case t.Is(ProdData):
		rest := FormatValue(v.Fields[1], t.Args[1])
		if t.Args[1].Is(ProdData) {
			rest = rest[1 : len(rest)-1]
		}
		return "(" + FormatValue(v.Fields[0], t.Args[0]) + ", " + rest + ")", true
	case t.Data.Structure:
		for i, field := range t.Fields(0) {
			parts = append(parts, ctor.Fields[i].Name+" := "+FormatValue(v.Fields[i], field))
		}
		return "{ " + strings.Join(parts, ", ") + " }", true
	case t.Is(OptionData):
		parts = []string{ctor.Name}
	default:
		parts = []string{"." + ctor.Name}
	}
	for i, field := range t.Fields(v.Ctor) {
		parts = append(parts, FormatArgument(v.Fields[i], field))
	}
	return strings.Join(parts, " "), len(v.Fields) == 0
}

// escape returns a character as it stands between quotes. Lean has no escape
// beyond four hex digits, so a higher character stands as it is.
func escape(code Int, quote rune) string {
	n, _ := code.Small()
	switch r := rune(n); {
	case r == quote || r == '\\':
		return `\` + string(r)
	case r == '\n':
		return `\n`
	case r == '\t':
		return `\t`
	case unicode.IsPrint(r) || r > 0xFFFF:
		return string(r)
	case r < 0x100:
		return fmt.Sprintf(`\x%02x`, r)
	default:
		return fmt.Sprintf(`\u%04x`, r)
	}
}
