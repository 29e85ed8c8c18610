package report

import (
	"embed"
	"html/template"
	"io"
)

//go:embed *.html.tmpl
var pages embed.FS

// writePage writes the frame that all pages share around a template file, which
// defines "title", "style" and "body". A page runs no script and loads nothing.
func writePage(w io.Writer, file string, data any) error {
	lines := func(text string) string { return Indented(text, "") }
	page, err := template.New("frame.html.tmpl").Funcs(template.FuncMap{"plain": lines}).ParseFS(pages, "frame.html.tmpl", file)
	if err != nil {
		return err
	}
	return page.Execute(w, data)
}
