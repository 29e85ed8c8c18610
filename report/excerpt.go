package report

import (
	"os"
	"strings"

	"github.com/tightspec/tightspec/sys/text"
)

// An Excerpt is the source around a finding.
type Excerpt struct {
	Line  int      `json:"line"` // of the first
	Lines []string `json:"lines"`
}

const (
	linesBefore, linesAfter = 2, 8
	widestLine              = 240
	largestQuoted           = 1 << 20 // bytes
)

// Quote gives each finding the source around it, so that the report can be
// shown where its files are absent.
func (r *Report) Quote() {
	files := map[string][]string{}
	for i, result := range r.Results {
		if !result.IsFinding() || result.Line == 0 {
			continue
		}
		if _, ok := files[result.File]; !ok {
			files[result.File] = sourceLines(result.File)
		}
		if lines := files[result.File]; result.Line <= len(lines) {
			first, last := max(result.Line-linesBefore, 1), min(result.Line+linesAfter, len(lines))
			for last > result.Line && strings.TrimSpace(lines[last-1]) == "" {
				last--
			}
			r.Results[i].Excerpt = &Excerpt{first, lines[first-1 : last]}
		}
	}
}

// sourceLines returns nil for what cannot be read a second time, such as a pipe.
func sourceLines(path string) []string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largestQuoted {
		return nil
	}
	data, _ := os.ReadFile(path) // then there is no text
	source, _ := text.Decode(data)
	source = strings.TrimRight(text.UnixLines(source), text.EndOfFile)
	if source == "" {
		return nil
	}
	lines := strings.Split(strings.TrimSuffix(source, "\n"), "\n")
	for i, line := range lines {
		if runes := []rune(line); len(runes) > widestLine {
			lines[i] = string(runes[:widestLine]) + "…"
		}
	}
	return lines
}
