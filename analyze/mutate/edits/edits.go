// Package edits makes the mutants of a function in Python, JavaScript or Go.
//
// The language's own parser lists the sites of the function, and of what it uses in its
// file: operators, conditions, constants and statements. One table then gives the changes
// for all languages (operators.go). A change replaces a stretch of text, so the rest of
// the file stays byte for byte as it is. Go's mutants are type-checked, and only those that compile are kept.
package edits

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/runner"
	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/analyze/mutate"
	"github.com/tightspec/tightspec/core"
)

// An Edit is one change to a file.
type Edit struct {
	Operator     mutate.Operator
	In           string // the function or the constant that it changes
	Line, Column int
	From, To     string // the line or the stretch that changes, before and after
	Text         string // the whole file after it
}

// IsStub reports whether the edit leaves a function that does nothing.
func (e Edit) IsStub() bool { return e.Operator == mutate.Stub || e.Operator == mutate.Argument }

// A Subject is a function to mutate.
type Subject struct {
	Place    wire.Place // its file has an absolute path
	Text     string     // of its file
	WorkDir  string
	Function *core.Function
}

// A kind says what a site is.
type kind string

// The kinds. The range of a site is the whole of what is named, unless it says otherwise.
const (
	operator  kind = "operator"  // the range lies between the operands, and Word is the operator
	condition kind = "condition" // of a branch
	loop      kind = "loop"      // the condition of one
	operand   kind = "operand"   // of the connective Word
	negation  kind = "negation"  // the sign alone
	number    kind = "number"
	text      kind = "string"
	name      kind = "name" // a word that may have an opposite: true, min, ++
	statement kind = "statement"
	body      kind = "body" // of the subject; in Go, the empty range at its start
)

// A site is a place that can be changed. Its range counts bytes.
type site struct {
	Kind       kind
	Start, End int
	Word       string
	In         string
	Params     []string // of a body
}

// A language is what differs between them.
type language struct {
	yes, no, nothing string // true, false, and a statement that does nothing
	noValue          string
	returns          string // the format of a body that returns something
	sites            []site
	// stubs, if not nil, are the results to try in the place of those that the spec's type suggests.
	stubs    []string
	compiles func(text string) bool
}

// Of returns the mutants of a function: its stubs, and then the others in the order of the file.
func Of(ctx context.Context, s Subject) ([]Edit, error) {
	readers := map[string]func(context.Context, Subject) (language, error){
		"Python": readPython, "JavaScript": readJavaScript, "Go": readGo,
	}
	written, _ := runner.LanguageOf(s.Place.File)
	l, err := readers[written.Name](ctx, s)
	if err != nil {
		return nil, err
	}
	rank := func(s site) int { return lo.Ternary(s.Kind == body, -1, s.Start) }
	slices.SortStableFunc(l.sites, func(a, b site) int { return cmp.Compare(rank(a), rank(b)) })
	var all []Edit
	seen := map[string]bool{s.Text: true}
	for _, at := range l.sites {
		for _, c := range l.changes(s, at) {
			edit, ok := l.apply(s.Text, at, c)
			if ok && !seen[edit.Text] {
				all, seen[edit.Text] = append(all, edit), true
			}
		}
	}
	return all, ctx.Err()
}

// apply returns the edit with the first of a change's texts that compiles.
func (l language) apply(file string, at site, c change) (Edit, bool) {
	for _, replacement := range c.texts {
		after := file[:c.start] + replacement + file[c.end:]
		if l.compiles != nil && !l.compiles(after) {
			continue
		}
		lineStart := strings.LastIndexByte(file[:c.start], '\n') + 1
		before := file[lineStart:c.start]
		rest, _, _ := strings.Cut(file[c.end:], "\n")
		e := Edit{Operator: c.operator, Text: after, Line: 1 + strings.Count(file[:c.start], "\n")}
		e.Column, e.In = 1+len([]rune(before)), fmt.Sprintf("%s, line %d", at.In, e.Line)
		e.From, e.To = oneLine(before+file[c.start:c.end]+rest), oneLine(before+replacement+rest)
		if at.Kind == body {
			e.From, e.To = "the body", oneLine(replacement)
		}
		return e, true
	}
	return Edit{}, false
}

func oneLine(code string) string { return strings.Join(strings.Fields(code), " ") }
