package shell

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// stretch is how many bytes in a row of a private word count as that word, so
// that a key is found inside other text, and when it was cut short.
const stretch = 8

// atom matches the parts of a word between its punctuation, as of a URL or a header.
var atom = regexp.MustCompile(`[\pL\pN]+`)

// Redact returns what the command printed, with [redacted] for each private word and each part of one.
func (c Command) Redact(printed string) string {
	if c.private == nil {
		return printed
	}
	atoms, stretches := map[string]bool{}, map[string]bool{}
	for _, word := range c.private {
		for _, part := range atom.FindAllString(word, -1) {
			atoms[part] = true
		}
		for i := 0; i+stretch <= len(word); i++ {
			stretches[word[i:i+stretch]] = true
		}
	}
	hidden := make([]bool, len(printed))
	hide := func(from, to int) {
		for i := from; i < to; i++ {
			hidden[i] = true
		}
	}
	for i := 0; i+stretch <= len(printed); i++ {
		if stretches[printed[i:i+stretch]] {
			hide(i, i+stretch)
		}
	}
	for _, span := range atom.FindAllStringIndex(printed, -1) {
		if atoms[printed[span[0]:span[1]]] {
			hide(span[0], span[1])
		}
	}
	var out strings.Builder
	hiding := false
	for i, r := range printed {
		switch {
		case !hidden[i]:
			out.WriteRune(r)
		case !hiding:
			out.WriteString("[redacted]")
		}
		hiding = hidden[i]
	}
	return out.String()
}

var keyShaped = regexp.MustCompile(`[\w-]{8,}`)

// RedactCode is Redact for code that the command wrote. Short words are left,
// since a `1` or a `return` in code did not come from the command, and so are
// those of the prompt. Each of the others becomes a name of its own.
func (c Command) RedactCode(code, prompt string) string {
	var keys []string
	for _, word := range c.private {
		for _, key := range keyShaped.FindAllString(word, -1) {
			// A word with spaces may be a program that writes the code.
			mixed := strings.ContainsFunc(key, unicode.IsLetter) && strings.ContainsFunc(key, unicode.IsDigit)
			if (mixed || !strings.ContainsFunc(word, unicode.IsSpace)) && !strings.Contains(prompt, key) {
				keys = append(keys, key)
			}
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return len(b) - len(a) })
	var pairs []string
	for i, key := range keys {
		pairs = append(pairs, key, fmt.Sprint("redacted", i+1))
	}
	return strings.NewReplacer(pairs...).Replace(code)
}
