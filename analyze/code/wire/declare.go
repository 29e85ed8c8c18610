package wire

import (
	"fmt"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
)

// Declare writes a signature that was read from code as a spec file would: the
// header of a function of that name, and the definitions of its types. A shape
// of kind Int is a Nat if that is its name.
func (s Signature) Declare(name string) (header, definitions string) {
	d := declarer{shapes: s.Shapes, declared: map[int]bool{}}
	header = core.Quote(name)
	for _, p := range s.Params {
		if p.Name == "result" {
			p.Name += "'"
		}
		header += fmt.Sprintf(" (%s : %s)", core.Quote(p.Name), d.typeOf(p.Shape))
	}
	return header + " : " + d.typeOf(s.Result), d.text.String()
}

type declarer struct {
	shapes   []Shape
	declared map[int]bool
	text     strings.Builder
}

func (d *declarer) typeOf(i int) string {
	switch shape := d.shapes[i]; shape.Kind {
	case Int:
		return lo.Ternary(shape.Name == "Nat", "Nat", "Int")
	case List, Option:
		return fmt.Sprintf("(%s %s)", lo.Capitalize(string(shape.Kind)), d.typeOf(shape.Parts[0].Shape))
	case Tuple:
		if len(shape.Parts) == 0 {
			return "Unit"
		}
		parts := lo.Map(shape.Parts, func(p Part, _ int) string { return d.typeOf(p.Shape) })
		return "(" + strings.Join(parts, " × ") + ")"
	case Record, Choice:
		d.declare(i)
		return core.Quote(shape.Name)
	default:
		return lo.Capitalize(string(shape.Kind))
	}
}

// declare writes a type once, after those that it uses.
func (d *declarer) declare(i int) {
	if d.declared[i] {
		return
	}
	d.declared[i] = true
	shape := d.shapes[i]
	lines := []string{lo.Ternary(shape.Kind == Record, "structure ", "inductive ") + core.Quote(shape.Name) + " where"}
	for _, p := range shape.Parts {
		if shape.Kind == Record {
			lines = append(lines, core.Quote(p.Name)+" : "+d.typeOf(p.Shape))
		} else {
			lines = append(lines, "| "+core.Quote(p.Name))
		}
	}
	d.text.WriteString(strings.Join(lines, "\n  ") + "\n")
}
