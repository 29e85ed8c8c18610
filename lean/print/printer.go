package print

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tightspec/tightspec/core"
)

// reserved are the names that printed terms and tactics use, which nothing may shadow.
const reserved = `And Array Bool Char Classical Decidable DecidableEq Except False Float Inhabited Int Ladder List
	Max Min Nat Option Or Ord Ordering Prod String ToString True Unit compare decide default false max min mt none
	rfl some this toString true`

// A Printer prints terms, and collects the declarations that they need.
type Printer struct {
	namespace    string
	taken        map[string]bool // the names of declarations, and the reserved ones
	defs         map[*core.Def]string
	datas        map[*core.Data]string
	declared     map[*core.Def]bool
	decidable    map[*core.Def]bool
	declarations []string
	frame
}

// A frame is what is in scope within one declaration.
type frame struct {
	within string // the declaration's name, whose prefixes Lean opens
	locals []local
}

type local struct {
	v    *core.Var
	name string
}

// NewPrinter returns a printer whose declarations go in a namespace named after title.
func NewPrinter(title string) *Printer {
	p := &Printer{
		namespace: namespaceFor(title),
		taken:     map[string]bool{},
		defs:      map[*core.Def]string{},
		datas:     map[*core.Data]string{},
		declared:  map[*core.Def]bool{},
		decidable: map[*core.Def]bool{},
	}
	for name := range strings.FieldsSeq(reserved) {
		p.taken[name] = true
	}
	return p
}

// Identifier returns the words of text joined by underscores, such as conforms_binary.
func Identifier(text string) string { return strings.Join(words(text), "_") }

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// namespaceFor returns a name such as SortByKeySpec, which is none of Lean's own.
func namespaceFor(title string) string {
	var name string
	for _, word := range words(title) {
		first, size := utf8.DecodeRuneInString(word)
		name += string(unicode.ToUpper(first)) + word[size:]
	}
	return core.Quote(name + "Spec")
}

// Preamble returns the start of a file: all that was declared so far.
func (p *Printer) Preamble() string {
	head := "set_option autoImplicit false\nset_option linter.all false\nopen scoped Classical\n\n" +
		"noncomputable section\nnamespace " + p.namespace + "\n"
	return strings.Join(append([]string{head}, p.declarations...), "\n")
}

// Closing returns the end of a file that starts with Preamble.
func (p *Printer) Closing() string { return "end " + p.namespace + "\nend\n" }

// bare returns a name without its quotes, so that it can be added to.
func bare(name string) string { return strings.NewReplacer("«", "", "»", "").Replace(name) }

// Claim reserves a name for a declaration: the preferred one, or one like it.
func (p *Printer) Claim(preferred string) string {
	name := core.Primed(bare(preferred), func(name string) bool { return p.taken[name] })
	p.taken[name] = true
	return name
}

// global returns name, or full where a namespace that is open here hides it.
func (p *Printer) global(name, full string) string {
	for i, c := range p.within {
		if c == '.' && p.taken[p.within[:i+1]+name] {
			return full
		}
	}
	return name
}

// Bind brings variables into scope for the terms printed until release is
// called, and returns their names. These hide nothing that body uses.
func (p *Printer) Bind(vars []*core.Var, body core.Term) (names []string, release func()) {
	top := len(p.locals)
	used := map[string]bool{}
	core.Walk(body, func(t core.Term) bool {
		if call, ok := t.(*core.Call); ok && !call.Def.Library {
			first, _, _ := strings.Cut(p.defName(call.Def), ".")
			used[first] = true
		}
		return true
	})
	for _, v := range vars {
		preferred := bare(v.Name)
		if preferred == "_" || preferred == "" {
			preferred = "x"
		}
		name := core.Primed(preferred, func(name string) bool { return used[name] || p.hides(name) })
		p.locals = append(p.locals, local{v, name})
		names = append(names, name)
	}
	return names, func() { p.locals = p.locals[:top] }
}

func (p *Printer) hides(name string) bool {
	for _, data := range p.datas {
		if data == name {
			return true
		}
	}
	return slices.Contains(strings.Fields(reserved), name) || p.global(name, "") == "" ||
		slices.ContainsFunc(p.locals, func(l local) bool { return l.name == name })
}

func (p *Printer) variable(v *core.Var) string {
	for _, l := range slices.Backward(p.locals) {
		if l.v == v {
			return l.name
		}
	}
	return core.Quote("unbound " + v.Name) // which Lean rejects
}

// binders returns named variables as `(a b : T) (c : U)`.
func (p *Printer) binders(vars []*core.Var, names []string) string {
	var groups []string
	for start, i := 0, 0; i < len(vars); i++ {
		if i+1 == len(vars) || !vars[i+1].T.Equal(vars[i].T) {
			group := strings.Join(names[start:i+1], " ")
			groups = append(groups, fmt.Sprintf("(%s : %s)", group, p.typeName(vars[i].T)))
			start = i + 1
		}
	}
	return strings.Join(groups, " ")
}

// typeName returns t as source, with the user's types declared and under their names here.
func (p *Printer) typeName(t *core.Type) string { return p.renamed(t).String() }

func (p *Printer) renamed(t *core.Type) *core.Type {
	out := &core.Type{Kind: t.Kind, Data: t.Data, Name: t.Name}
	if t.Kind == core.KindData && p.dataName(t.Data) != t.Data.Name {
		out.Data = &core.Data{Name: p.dataName(t.Data)}
	}
	for _, arg := range t.Args {
		out.Args = append(out.Args, p.renamed(arg))
	}
	return out
}
