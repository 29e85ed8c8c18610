package report

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/rivo/uniseg"
)

var styling = regexp.MustCompile("\x1b\\[[0-9;]*m")

// width returns the columns that text takes on a terminal.
func width(text string) int { return uniseg.StringWidth(styling.ReplaceAllString(text, "")) }

// fit splits text so that the first part takes at most so many columns.
// It breaks at a space outside a string literal, if there is one in the second half.
func fit(text string, columns int) (first, rest string) {
	used, space, quoted := 0, 0, false
	for letters := uniseg.NewGraphemes(text); letters.Next(); {
		at, _ := letters.Positions()
		switch letter := letters.Str(); {
		case letter == `"` && !strings.HasSuffix(text[:at], `\`):
			quoted = !quoted
		case letter == " " && !quoted && 2*used > columns:
			space = at
		}
		used += letters.Width()
		if used > columns && space > 0 {
			return text[:space], text[space+1:]
		} else if used > columns && at > 0 {
			return text[:at], text[at:]
		}
	}
	return text, ""
}

// wrapped writes text after head, in lines that fit the brief report. It clips a line that would take too many.
func (t *printer) wrapped(head string, style Style, text, indent string) {
	const clip = " … (--verbose has the rest)"
	for line := range strings.SplitSeq(Indented(text, ""), "\n") {
		for n := 1; n == 1 || line != ""; n++ {
			room := max(briefWidth-width(head), briefWidth/4)
			part, rest := fit(line, room)
			if n == detailLines && rest != "" {
				part, _ = fit(line, room-width(clip))
				part, rest = part+clip, ""
			}
			fmt.Fprintln(t, strings.TrimRight(head+t.Paint(style, part), " "))
			head, line = indent, rest
		}
	}
}

// phrases writes them with semicolons between, in as few lines as they fit.
func (t *printer) phrases(all []string) {
	line := ""
	for _, phrase := range all {
		switch {
		case line == "":
			line = phrase
		case width(line+"; "+phrase+";") > briefWidth:
			fmt.Fprintln(t, line+";")
			line = phrase
		default:
			line += "; " + phrase
		}
	}
	fmt.Fprintln(t, line)
}
