package read_test

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed testdata/generated/forms.txt
var formsText string

// A form is Lean source with holes; forms.txt explains the notation.
type form struct {
	line         int    // in forms.txt, and the same at each type that a generic form stands for
	typ          string // as written
	text         string
	declarations string
	mayBeRefused bool
	delicate     bool
	holes        []string // the keys of their types
	needs        []string // the keys of all the types that it mentions
}

// A grammar is the content of forms.txt.
type grammar struct {
	types []form
	// forms has, for each type's key, the entries of that type, each at all the types that it stands for.
	forms map[string][][]form
	// roots are the entries that can be the whole body of a function.
	roots [][]form
}

// A variable is anything that can stand for a hole of its type.
type variable struct{ text, typ string }

var (
	holePattern = regexp.MustCompile(`‹([^›|]+)(?:\|([^›]*))?›`)
	formPattern = regexp.MustCompile(`^(.+?) ([:?!])= (.*)$`)
	// A type variable needs parentheses as the argument of a type.
	argumentPattern = regexp.MustCompile(`(List|Array|Option) ([αβ])`)
)

// key is the same for all spellings of a type.
func key(typ string) string { return strings.NewReplacer("(", "", ")", "", " ", "").Replace(typ) }

func parseVariables(list string) (vars []variable) {
	for entry := range strings.SplitSeq(list, ";") {
		text, typ, found := strings.Cut(entry, " : ")
		if found {
			vars = append(vars, variable{strings.TrimSpace(text), strings.TrimSpace(typ)})
		}
	}
	return vars
}

func parseGrammar() *grammar {
	g := &grammar{forms: map[string][][]form{}}
	ranges := map[string][]string{}
	lines := strings.Split(formsText, "\n")
	for i, line := range lines {
		if line == "" || strings.HasPrefix(line, "--") || strings.HasPrefix(line, " ") {
			continue
		}
		f := form{line: i + 1}
		for _, under := range lines[i+1:] {
			if !strings.HasPrefix(under, " ") {
				break
			}
			f.declarations += under[2:] + "\n"
		}
		switch word, rest, _ := strings.Cut(line, " "); word {
		case "type":
			f.typ = rest
			g.types = append(g.types, f)
		case "for":
			name, types, _ := strings.Cut(rest, " in ")
			ranges[name] = strings.Split(types, "; ")
			if types == "*" {
				ranges[name] = g.valueTypes()
			}
		default:
			parts := formPattern.FindStringSubmatch(line)
			f.typ, f.text = parts[1], parts[3]
			f.mayBeRefused, f.delicate = parts[2] == "?", parts[2] == "!"
			g.add(specialise(specialise([]form{f}, "α", ranges["α"]), "β", ranges["β"]))
		}
	}
	return g
}

// valueTypes returns all types but the first, which is Prop.
func (g *grammar) valueTypes() (types []string) {
	for _, t := range g.types[1:] {
		types = append(types, t.typ)
	}
	return types
}

// specialise returns the forms with each of the types in the place of a type variable.
func specialise(forms []form, name string, types []string) (all []form) {
	for _, f := range forms {
		if !strings.Contains(f.typ+f.text, name) {
			all = append(all, f)
			continue
		}
		for _, typ := range types {
			at := func(s string) string {
				return strings.ReplaceAll(argumentPattern.ReplaceAllString(s, "$1 ($2)"), name, typ)
			}
			special := f
			special.typ, special.text, special.declarations = at(f.typ), at(f.text), at(f.declarations)
			all = append(all, special)
		}
	}
	return all
}

// add files the forms of one entry by their types, and leaves out those that mention a type which is not listed.
func (g *grammar) add(entry []form) {
	listed := map[string]bool{"binder": true}
	for _, t := range g.types {
		listed[key(t.typ)] = true
	}
	byType := map[string][]form{}
	var roots []form
	for _, f := range entry {
		f.needs = []string{key(f.typ)}
		for _, hole := range holePattern.FindAllStringSubmatch(f.text+f.declarations, -1) {
			f.holes, f.needs = append(f.holes, key(hole[1])), append(f.needs, key(hole[1]))
			for _, v := range parseVariables(hole[2]) {
				f.needs = append(f.needs, key(v.typ))
			}
		}
		if slices.ContainsFunc(f.needs, func(k string) bool { return !listed[k] }) {
			continue
		}
		byType[key(f.typ)] = append(byType[key(f.typ)], f)
		if f.typ != "binder" && !f.isLeaf() {
			roots = append(roots, f)
		}
	}
	if roots != nil {
		g.roots = append(g.roots, roots)
	}
	for k, forms := range byType {
		g.forms[k] = append(g.forms[k], forms)
	}
}

func (f form) isLeaf() bool { return !holePattern.MatchString(f.text) }

// isStep reports whether f only relates or converts values.
func (f form) isStep() bool {
	return !f.isLeaf() && len(f.holes) <= 2 && f.declarations == "" && !slices.Contains(f.holes, "Prop")
}
