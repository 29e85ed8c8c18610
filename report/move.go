package report

import (
	"regexp"

	"github.com/tightspec/tightspec/core"
)

// Move puts what r has at each place of from at the corresponding one of to. It reports whether that was all of r.
// If not, r is of no further use.
func (r *Report) Move(from, to []core.Pos) bool {
	moves, whole := map[string]Place{}, len(r.Edits)+len(r.Suggestions)+len(r.Arguments) == 0
	for i := range from {
		moves[from[i].String()] = Place(to[i])
	}
	written := placesIn(from)
	move := func(at *Place, texts ...*string) {
		if moved, ok := moves[at.String()]; ok {
			*at = moved
		} else if at.Line > 0 {
			whole = false
		}
		for _, text := range texts {
			*text = written.ReplaceAllStringFunc(*text, func(place string) string {
				moved, ok := moves[place]
				whole = whole && ok
				return moved.String()
			})
		}
	}
	for i := range r.Results {
		result := &r.Results[i]
		texts := []*string{&result.Message, &result.Question}
		for line := range result.Details {
			texts = append(texts, &result.Details[line])
		}
		move(&result.Place, texts...)
		whole = whole && result.Mutant == nil && result.JudgedTest == nil
	}
	for i := range r.Errors {
		move(&r.Errors[i].Place, &r.Errors[i].Message)
	}
	for _, remarks := range [][]Remark{r.Warnings, r.Notes} {
		for i := range remarks {
			move(&remarks[i].Place, &remarks[i].Message)
		}
	}
	return whole
}

// placesIn matches any place in the files of those given, and a bare line, which cannot be moved.
func placesIn(places []core.Pos) *regexp.Regexp {
	pattern, seen := `\bline \d+`, map[string]bool{}
	for _, pos := range places {
		if !seen[pos.File] {
			seen[pos.File], pattern = true, pattern+"|"+regexp.QuoteMeta(pos.File)+`(:\d+)+`
		}
	}
	return regexp.MustCompile(pattern)
}
