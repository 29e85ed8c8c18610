package report

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

// JSON writes a report, or a value that embeds one, as one JSON document that is
// safe to show on a terminal.
func JSON(w io.Writer, report any) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(report); err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	for _, r := range text.String() {
		if r > '~' && unprintable(r) { // the encoder escapes those below, and these are all in strings
			fmt.Fprintf(out, `\u%04x`, r)
		} else {
			_, _ = out.WriteRune(r) // Flush tells
		}
	}
	return out.Flush()
}
