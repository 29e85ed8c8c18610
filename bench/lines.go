package bench

import (
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tightspec/tightspec/core"
)

// textOf returns a file's text, whatever its encoding and its line ends.
func textOf(path string) (string, bool) {
	source, err := os.ReadFile(path)
	if err == nil {
		source, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source)
	}
	return strings.ReplaceAll(string(source), "\r\n", "\n"), err == nil
}

// codeLines returns the lines of Lean source, with comments blanked out.
func codeLines(source string) []string {
	stringOrComment := regexp.MustCompile(`'\\?"'|"(?:[^"\\\n]|\\.)*"|--.*|/-(?s:.*?)-/`)
	return strings.Split(stringOrComment.ReplaceAllStringFunc(source, func(part string) string {
		if part[0] == '-' || part[0] == '/' {
			return strings.Repeat("\n", strings.Count(part, "\n"))
		}
		return part
	}), "\n")
}

// countLines counts those that are neither blank nor comments.
func countLines(source string) (n int) {
	for _, line := range codeLines(source) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return n
}

func clauseLines(clauses []core.Clause) (n int) {
	for _, c := range clauses {
		n += countLines(c.Text)
	}
	return n
}

// declarationLines counts the lines of the declarations that start at places: each runs on while its lines are indented.
func declarationLines(places []core.Pos) int {
	counted := map[core.Pos]bool{}
	goesOn := regexp.MustCompile(`^(\||termination_by\b|decreasing_by\b|where\b|deriving\b)`)
	margin := func(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
	for _, pos := range places {
		text, _ := textOf(pos.File)
		raw := strings.Split(text, "\n")
		if pos.Line < 1 || pos.Line > len(raw) {
			continue
		}
		lines := codeLines(strings.Join(raw[pos.Line-1:], "\n"))
		for i, line := range lines {
			code := strings.TrimSpace(line)
			if code == `"""` || code == "'''" || i > 0 && code != "" && margin(line) <= margin(lines[0]) && !goesOn.MatchString(code) {
				break
			}
			if code != "" {
				counted[core.Pos{File: pos.File, Line: pos.Line + i}] = true
			}
		}
	}
	return len(counted)
}

// helperLines counts the lines of the definitions and types that only the statement or a script needs.
func helperLines(spec *core.Spec, statement []core.Clause, script string, others []core.Term) int {
	terms := make([]core.Term, len(statement))
	for i, c := range statement {
		terms[i] = c.Term
	}
	words := map[string]bool{}
	for _, word := range regexp.MustCompile(`[\pL\pN_'!?]+`).FindAllString(strings.Join(codeLines(script), "\n"), -1) {
		words[word] = true
	}
	for _, d := range spec.Defs {
		if words[d.Name[strings.LastIndexByte(d.Name, '.')+1:]] {
			terms = append(terms, &core.Call{Def: d, Args: core.Terms(d.Params)})
		}
	}
	shared := declarations(append(core.Terms(spec.Unknowns()), others...))
	var own []core.Pos
	for pos := range declarations(terms) {
		if !shared[pos] {
			own = append(own, pos)
		}
	}
	return declarationLines(own)
}

// declarations returns where the user's definitions and types under terms start.
func declarations(terms []core.Term) map[core.Pos]bool {
	places := map[core.Pos]bool{}
	var note func(*core.Type) bool
	note = func(t *core.Type) bool {
		if t.Kind == core.KindData && t.Data.Pos.Line > 0 {
			places[t.Data.Pos] = true
		}
		for _, arg := range t.Args {
			if t.Kind == core.KindFunc {
				arg.Has(note)
			}
		}
		return false
	}
	for _, t := range terms {
		core.WalkDeep(t, func(d *core.Def) bool { return !d.Library }, func(t core.Term) {
			if call, ok := t.(*core.Call); ok && !call.Def.Library {
				places[call.Def.Pos] = true
			}
			t.Type().Has(note)
		})
	}
	return places
}
