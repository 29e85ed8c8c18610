package report

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/samber/lo"
)

// Text writes the measurement for a terminal. Errors and warnings are left to Problems.
func (b Bench) Text(w io.Writer, palette Palette) error {
	t := &printer{Writer: bufio.NewWriter(w), Palette: palette}
	for _, s := range b.sections() {
		t.paragraph()
		fmt.Fprintln(t, t.Paint(Cyan, Plain(s.Title)))
		if len(s.Table) > 1 {
			t.grid(cellwise(s.Table, Plain))
		}
		for _, line := range s.Lines {
			fmt.Fprintln(t, Plain(line))
		}
	}
	t.notes(b.Report)
	return t.Flush()
}

func cellwise(table [][]string, change func(string) string) [][]string {
	return lo.Map(table, func(line []string, _ int) []string {
		return lo.Map(line, func(cell string, _ int) string { return change(cell) })
	})
}

// Markdown writes the measurement as GitHub's Markdown.
func (b Bench) Markdown(w io.Writer) error {
	special := regexp.MustCompile("[][\\\\`*_|<>&~#!$]")
	escape := func(text string) string { return special.ReplaceAllString(Plain(text), `\$0`) }
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "# What proofs cost, against tests")
	var remarks comment
	for _, kind := range b.remarks() {
		remarks.remarks(kind)
	}
	fmt.Fprint(out, remarks.String())
	for _, s := range b.sections() {
		fmt.Fprintf(out, "\n## %s\n", escape(s.Title))
		for i, line := range cellwise(s.Table, escape) {
			if i > 0 {
				fmt.Fprintf(out, "| %s |\n", strings.Join(line, " | "))
			} else if len(s.Table) > 1 {
				fmt.Fprintf(out, "\n| %s |\n|%s\n", strings.Join(line, " | "), strings.Repeat("---|", len(line)))
			}
		}
		if s.Lines != nil {
			fmt.Fprintln(out)
		}
		for _, line := range s.Lines {
			fmt.Fprintln(out, "-", escape(line))
		}
	}
	return out.Flush()
}
