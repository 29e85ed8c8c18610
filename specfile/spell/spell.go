// Package spell finds what a mistyped name was meant to be.
package spell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Closest returns the known name that is most like name, if any is near.
func Closest(name string, known []string) (string, bool) {
	best, least := "", 2*max(1, min(3, (utf8.RuneCountInString(name)+1)/3))+1
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		if d := distance(fold(name), fold(candidate)); d < least && candidate != name {
			best, least = candidate, d
		}
	}
	return best, best != ""
}

// Hint returns "; did you mean `x`?" to end a message with, or "".
func Hint(name string, known []string) string {
	if best, ok := Closest(name, known); ok {
		return "; did you mean `" + best + "`?"
	}
	return ""
}

func fold(name string) string {
	return strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
}

// distance counts in half edits, so that two swapped letters cost less than two edits.
func distance(a, b string) int {
	x, y := []rune(a), []rune(b)
	if gap := max(len(x)-len(y), len(y)-len(x)); gap > 3 {
		return 2 * gap
	}
	edits := levenshtein.ComputeDistance(a, b)
	slices.Sort(x)
	slices.Sort(y)
	switch {
	case edits == 2 && slices.Equal(x, y):
		return 2
	case edits > 0 && edits >= max(len(x), len(y)):
		return 100 // nothing in common
	}
	return 2 * edits
}

// Choices is Hint, but lists the known names when none is near.
func Choices(name string, known []string) string {
	if hint := Hint(name, known); hint != "" {
		return hint
	}
	return "; want one of " + strings.Join(known, ", ")
}
