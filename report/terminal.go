package report

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
)

// Plain returns s with each character that could drive a terminal, start a
// line or reorder the text around it spelled as an escape.
func Plain(s string) string {
	var b strings.Builder
	for _, r := range s { // a byte that is not UTF-8 comes out as U+FFFD
		switch {
		case r == '\n':
			b.WriteString(`\n`)
		case !unprintable(r):
			b.WriteRune(r)
		case r <= 0xff:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

func unprintable(r rune) bool {
	return r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Indented returns text as Plain lines, with indent before all but the first.
func Indented(text, indent string) string {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")
	for i, line := range lines {
		lines[i] = Plain(strings.TrimSuffix(line, "\r"))
	}
	return strings.Join(lines, "\n"+indent)
}

// IsTerminal reports whether w is a terminal that can redraw a line.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// A Palette colours text, or leaves it as it is.
type Palette struct{ Colour bool }

// PaletteFor returns the palette that suits w and NO_COLOR.
func PaletteFor(w io.Writer) Palette { return Palette{IsTerminal(w) && os.Getenv("NO_COLOR") == ""} }

// A Style is the parameter of an ANSI escape.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "1;31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

// Paint returns text in a style.
func (p Palette) Paint(style Style, text string) string {
	if !p.Colour || text == "" || style == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

func (v Verdict) style() Style {
	switch v {
	case Proved:
		return Green
	case Refuted:
		return Red
	default:
		return Yellow
	}
}
