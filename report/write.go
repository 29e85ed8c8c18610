package report

import (
	"io"
	"path/filepath"
	"strings"
)

// Formats returns those in which every report can be written.
func Formats() []string { return []string{"text", "json", "sarif", "markdown", "html"} }

// FormatOf returns the format that a file's name suggests, or "".
func FormatOf(path string) string {
	name := strings.TrimSuffix(strings.ToLower(path), ".sarif.json")
	if len(name) < len(path) {
		return "sarif"
	}
	formats := map[string]string{
		".txt": "text", ".json": "json", ".sarif": "sarif", ".md": "markdown", ".html": "html", ".htm": "html",
		".csv": "csv", ".dot": "dot", ".mmd": "mermaid",
	}
	return formats[filepath.Ext(name)]
}

// Write writes the report in a format. Text leaves errors and warnings to Problems.
func (r *Report) Write(w io.Writer, format string) error {
	switch format {
	case "json":
		return JSON(w, r)
	case "sarif":
		return JSON(w, sarifOf(r))
	case "markdown":
		return Markdown(w, r)
	case "html":
		return HTML(w, r)
	case "dot":
		return dot(w, r)
	case "mermaid":
		return mermaid(w, r)
	}
	if r.isOfChecks() && !r.Verbose {
		return Brief(w, r, PaletteFor(w))
	}
	return Text(w, r, PaletteFor(w))
}

// Write writes the measurement in a format, of which csv is one.
func (b Bench) Write(w io.Writer, format string) error {
	switch format {
	case "json":
		return JSON(w, b)
	case "csv":
		return b.CSV(w)
	case "markdown":
		return b.Markdown(w)
	case "html":
		return b.HTML(w)
	case "text":
		return b.Text(w, PaletteFor(w))
	}
	return b.Report.Write(w, format)
}
