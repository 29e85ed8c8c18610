package wire

import (
	"fmt"
	"strconv"
	"unicode/utf16"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// Append appends v, of type t, as JSON on one line.
func (s Spelling) Append(out []byte, v core.Value, t *core.Type) []byte {
	switch KindOf(t) {
	case Bool:
		return strconv.AppendBool(out, bool(v.(core.Bool)))
	case Int:
		return append(out, v.(core.Int).String()...)
	case Float:
		return s.appendFloat(out, v.(core.Float))
	case Char:
		return appendString(out, string(runeOf(v)))
	case String:
		chars := lo.Map(core.Elements(t, v), func(c core.Value, _ int) rune { return runeOf(c) })
		return appendString(out, string(chars))
	case List:
		return s.appendArray(out, core.Elements(t, v), func(int) *core.Type { return t.Args[0] })
	case Option:
		if node := v.(*core.Node); node.Ctor == core.Some {
			return s.Append(out, node.Fields[0], t.Args[0])
		}
		return append(out, "null"...)
	case Tuple:
		types := tupleTypes(t)
		parts := make([]core.Value, len(types))
		for i := range parts {
			parts[i] = v
			if i < len(parts)-1 {
				parts[i], v = v.(*core.Node).Fields[0], v.(*core.Node).Fields[1]
			}
		}
		return s.appendArray(out, parts, func(i int) *core.Type { return types[i] })
	case Record:
		return s.appendFields(out, v.(*core.Node), t)
	default:
		return s.appendChoice(out, v.(*core.Node), t)
	}
}

func (s Spelling) appendChoice(out []byte, v *core.Node, t *core.Type) []byte {
	name := spell(s.Ctors, t.Ctors()[v.Ctor].Name)
	if len(v.Fields) == 0 {
		return appendString(out, name)
	}
	out = append(appendString(append(out, '{'), name), ':')
	if bare(t) {
		return append(s.Append(out, v.Fields[0], t.Fields(v.Ctor)[0]), '}')
	}
	return append(s.appendFields(out, v, t), '}')
}

func (s Spelling) appendArray(out []byte, elems []core.Value, typeOf func(int) *core.Type) []byte {
	out = append(out, '[')
	for i, e := range elems {
		if i > 0 {
			out = append(out, ',')
		}
		out = s.Append(out, e, typeOf(i))
	}
	return append(out, ']')
}

func (s Spelling) appendFields(out []byte, v *core.Node, t *core.Type) []byte {
	out = append(out, '{')
	for i, field := range t.Fields(v.Ctor) {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(appendString(out, spell(s.Fields, t.Ctors()[v.Ctor].Fields[i].Name)), ':')
		out = s.Append(out, v.Fields[i], field)
	}
	return append(out, '}')
}

func runeOf(v core.Value) rune {
	n, _ := v.(core.Int).Small()
	return rune(n)
}

func appendString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, r := range text {
		out = appendChar(out, r)
	}
	return append(out, '"')
}

// appendChar leaves characters beyond U+FFFF as they are, since some JSON
// readers do not join surrogate pairs, and escapes all else that is not plain.
func appendChar(out []byte, r rune) []byte {
	switch {
	case r == '"' || r == '\\':
		return append(out, '\\', byte(r))
	case ' ' <= r && r <= '~' || utf16.RuneLen(r) == 2:
		return append(out, string(r)...)
	}
	return fmt.Appendf(out, `\u%04x`, r)
}
