package prove

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

// library holds general lemmas, a paragraph each, every one after those that it uses.
//
//go:embed lemmas.lean
var library string

func (g Goal) signature() string { return g.Name + " :\n" + Indent(g.Statement, 4) }

// Theorem returns the goal as Lean source, with script as its proof.
func (g Goal) Theorem(script string) string {
	return Doc(g.Doc) + "theorem " + g.signature() + " := by\n" + Indent(script, 2) + "\n"
}

// Indent moves every line of text to the right.
func Indent(text string, columns int) string {
	margin := strings.Repeat(" ", columns)
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin)
}

// Doc returns text as a doc comment and a line break, or nothing for no text.
func Doc(text string) string {
	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	// Twice, since the marks can overlap.
	apart := strings.NewReplacer("-/", "- /", "/-", "/ -", "\r", "")
	return "/-- " + apart.Replace(apart.Replace(text)) + " -/\n"
}

// Certificate returns a file for plain lean: the job's file, and the theorems that were proved.
func (o *Outcome) Certificate() string { return o.File() }

// File is Certificate with further declarations after the theorems.
func (o *Outcome) File(further ...string) string {
	source := strings.TrimRight(o.Job.File.Source, "\n") + "\n"
	parts := append([]string{source, o.Job.Prelude, o.snippet(strings.Join(further, "\n"))}, further...)
	parts = slices.DeleteFunc(append(parts, o.Job.Closing), func(part string) bool { return part == "" })
	return strings.Join(parts, "\n")
}

// Snippet returns the theorems that were proved, after the lemmas that they use.
func (o *Outcome) Snippet() string { return o.snippet("") }

// snippet is Snippet with the lemmas that later text uses too.
func (o *Outcome) snippet(later string) string {
	var parts []string
	// A script may name a lemma that its proof turns out not to need.
	named := func(lemma string) bool {
		return regexp.MustCompile(regexp.QuoteMeta(lemma) + `(\W|$)`).MatchString(strings.Join(parts, "") + later)
	}
	for _, a := range slices.Backward(o.Answers) {
		if a.Proved && (!o.Job.isLemma(a.Name) || named(a.Name)) {
			goal := o.Job.Goals[slices.IndexFunc(o.Job.Goals, func(g Goal) bool { return g.Name == a.Name })]
			parts = append(parts, goal.Theorem(a.Script))
		}
	}
	name := regexp.MustCompile(`theorem (\S+)`)
	for _, lemma := range slices.Backward(strings.Split(library, "\n\n")) {
		if named(name.FindStringSubmatch(lemma)[1]) {
			parts = append(parts, strings.TrimSpace(lemma)+"\n")
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, "\n")
}
