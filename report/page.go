package report

import (
	"embed"
	"html/template"
	"io"

	"github.com/tightspec/tightspec/verdict"
)

//go:embed *.html.tmpl
var pages embed.FS

// writePage writes the frame that all pages share around the template files, which
// define "title", "style" and "body". A page runs no script and loads nothing.
func writePage(w io.Writer, data any, files ...string) error {
	lines := func(text string) string { return Indented(text, "") }
	property := func(check string) string { return verdict.PropertyOf(check).Doc }
	page, err := template.New("frame.html.tmpl").Funcs(template.FuncMap{"plain": lines, "property": property}).
		ParseFS(pages, append(files, "frame.html.tmpl", "findings.html.tmpl")...)
	if err != nil {
		return err
	}
	return page.Execute(w, data)
}
