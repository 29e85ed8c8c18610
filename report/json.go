package report

import (
	"encoding/json"
	"io"
)

// JSON writes a report, or a value that embeds one, as one JSON document.
func JSON(w io.Writer, report any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
