package core

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

// identifier matches a name that Lean reads without « and ».
var identifier = func() *regexp.Regexp {
	const letter = `A-Za-z_α-κμ-ωΑ-ΟΡΤ-Ωϊ-ϻἀ-῾℀-⅏À-ÖØ-öø-ſ`
	return regexp.MustCompile(`^[` + letter + `][` + letter + `0-9'!?₀-₉ₐ-ₜᵢ-ᵪⱼ]*$`)
}()

//go:embed keywords.txt
var keywordList string

// keywords are the words that Lean does not take as names, and Mathlib's lemma.
var keywords = append(strings.Fields(keywordList), "lemma")

// Quote returns a name, perhaps with dots in it, with « and » around each part that needs them.
func Quote(name string) string {
	parts := strings.Split(name, ".")
	for i, part := range parts {
		if !strings.HasPrefix(part, "«") && (!identifier.MatchString(part) || slices.Contains(keywords, part)) {
			parts[i] = "«" + part + "»"
		}
	}
	return strings.Join(parts, ".")
}

// Primed returns name, quoted, with as few primes added as make it one that is not taken.
func Primed(name string, taken func(quoted string) bool) string {
	for taken(Quote(name)) {
		name += "'"
	}
	return Quote(name)
}

// A printer holds the names of the variables in scope.
type printer struct {
	names    map[*Var]string
	free     []string // the names of the free variables
	taken    []string // what no binder may be called here
	deciding bool     // Lean must compute the proposition that is being printed
}

func newPrinter(t Term) *printer {
	const reserved = "none some true false default decide toString Int Char String"
	p := &printer{names: map[*Var]string{}, taken: strings.Fields(reserved)}
	for _, v := range FreeVars(t) {
		p.names[v] = Quote(v.Name)
		p.free = append(p.free, p.names[v])
	}
	p.taken = append(p.taken, p.free...)
	Walk(t, func(t Term) bool {
		if call, ok := t.(*Call); ok {
			head, _, _ := strings.Cut(call.Def.Name, ".")
			p.taken = append(p.taken, head)
		}
		return true
	})
	return p
}

// bind names vars apart from all in scope, until leave is called. One that has
// no readable name is x, or _ if body does not use it.
func (p *printer) bind(vars []*Var, body Term) (names []string, leave func()) {
	outer, hidden, used := len(p.taken), make([]string, len(vars)), FreeVars(body)
	for i, v := range vars {
		name := v.Name
		switch {
		case name != "_" && identifier.MatchString(name):
		case slices.Contains(used, v):
			name = "x"
		default:
			name = "_"
		}
		name = Primed(name, func(quoted string) bool { return name != "_" && slices.Contains(p.taken, quoted) })
		hidden[i], p.names[v] = p.names[v], name
		names, p.taken = append(names, name), append(p.taken, name)
	}
	return names, func() {
		for i, v := range slices.Backward(vars) {
			p.names[v] = hidden[i]
		}
		p.taken = p.taken[:outer]
	}
}
