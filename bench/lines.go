package bench

import (
	"os"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/sys/text"
)

// textOf returns a file's text, with its lines ended by \n.
func textOf(path string) (string, bool) {
	data, err := os.ReadFile(path)
	source, bad := text.Decode(data)
	return strings.ReplaceAll(source, "\r\n", "\n"), err == nil && bad == nil
}

// countLines counts the lines of spec source that hold a word: those that are neither blank nor comments.
func countLines(source string) int {
	lines := map[int]bool{}
	for word := range parse.Words(source) {
		for line := word.Line; line <= word.LastLine; line++ {
			lines[line] = true
		}
	}
	return len(lines)
}

func clauseLines(clauses []core.Clause) (n int) {
	for _, c := range clauses {
		n += countLines(c.Text)
	}
	return n
}

// declarationLines counts the lines of the declarations that start at places.
// Each runs on while its lines are indented.
func declarationLines(places []core.Pos) int {
	counted := map[core.Pos]bool{}
	goesOn := []string{"|", "termination_by", "decreasing_by", "where", "deriving"}
	for _, pos := range places {
		margin, last := -1, 0
		for word := range parse.Words(sourceFrom(pos)) {
			if margin < 0 {
				margin = word.Column
			} else if word.Line > last && word.Column <= margin && !slices.Contains(goesOn, word.Text) {
				break
			}
			for line := word.Line; line <= word.LastLine; line++ {
				counted[core.Pos{File: pos.File, Line: pos.Line + line}] = true
			}
			last = word.LastLine
		}
	}
	return len(counted)
}

// sourceFrom returns the definitions from the line of pos on, up to the end of the file or of the TOML string.
func sourceFrom(pos core.Pos) string {
	source, _ := textOf(pos.File)
	lines := strings.SplitAfter(source, "\n")
	if pos.Line < 1 || pos.Line > len(lines) {
		return ""
	}
	first := []rune(lines[pos.Line-1])
	at := min(max(pos.Column-1, 0), len(first))
	rest := string(first[at:]) + strings.Join(lines[pos.Line:], "")
	before := string(first[:at])
	for _, quotes := range []string{`"""`, "'''"} {
		rest, _, _ = strings.Cut(rest, quotes)
		if _, after, opens := strings.Cut(before, quotes); opens {
			before = after
		}
	}
	return before + rest
}

// helperLines counts the lines of the definitions and types that only the statement or a script needs.
func helperLines(spec *core.Spec, statement []core.Clause, script string, others []core.Term) int {
	terms := make([]core.Term, len(statement))
	for i, c := range statement {
		terms[i] = c.Term
	}
	words := map[string]bool{}
	for word := range parse.Words(script) {
		for part := range strings.SplitSeq(word.Text, ".") {
			words[part] = true
		}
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
