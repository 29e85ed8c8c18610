// Package words has the phrases that the messages of several commands share.
package words

import (
	"strconv"
	"strings"

	"github.com/samber/lo"
	"github.com/tightspec/tightspec/core"
)

// Names returns the names of clauses.
func Names(clauses []core.Clause) []string {
	return lo.Map(clauses, func(c core.Clause, _ int) string { return c.Name })
}

// List joins words as a, b and c.
func List(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// Text returns a clause as it was written, on one line.
func Text(c core.Clause) string {
	if text := strings.Join(strings.Fields(c.Text), " "); text != "" {
		return text
	}
	return core.Format(c.Term)
}

// Quote shows clauses, one a line, with who decided them.
func Quote(clauses ...core.Clause) []string {
	lines := make([]string, len(clauses))
	for i, c := range clauses {
		lines[i] = c.Name + ": " + Text(c)
		if c.Source != "" {
			lines[i] += " (source: " + c.Source + ")"
		}
	}
	return lines
}

// On starts a sentence about an input.
func On(input core.Bindings) string {
	if len(input) == 0 {
		return ""
	}
	return "on " + input.String() + " "
}

// FirstLine returns the first line of text that is not blank.
func FirstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

// Counted puts a number before a noun, in the plural unless it is 1.
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
