package report

import (
	"fmt"
	"strings"
)

// A Comparison is a table of inputs against implementations.
type Comparison struct {
	Parameters      []string         `json:"parameters"`
	Implementations []Implementation `json:"implementations"`
	Rows            []Row            `json:"rows"`
	Inputs          InputCounts      `json:"inputs"`
}

// An Implementation is a column of a comparison.
type Implementation struct {
	Name   string `json:"name"`
	Source string `json:"source"` // its file, what identifies its command, or its place in the spec
}

// A Row is one input, with a cell for each implementation.
type Row struct {
	Label string            `json:"label"`
	Input map[string]string `json:"input"`
	Cells []Cell            `json:"cells"`
}

// A Cell is what one implementation did on one input.
type Cell struct {
	Outcome string   `json:"outcome"`
	Value   string   `json:"value,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Side    int      `json:"side"` // equal for results that count as the same; -1 for no result
	Broken  []string `json:"broken,omitempty"`
}

// CellStopped is the outcome of a call that a limit stopped. The cell's reason names the limit.
const CellStopped = "stopped"

// InputCounts say what became of the inputs of a comparison.
type InputCounts struct {
	Tried       int `json:"generated"` // distinct generated inputs
	Discarded   int `json:"discarded"` // of those, the ones that did not meet the preconditions
	Run         int `json:"run"`       // distinct inputs that were run, cases included
	Compared    int `json:"compared"`  // of those, the ones with two results or more
	Disagreeing int `json:"disagreeing"`
}

// maxCell is the widest cell in the text of a table. Findings and JSON have values in full.
const maxCell = 44

func (c Cell) text() string {
	switch {
	case c.Value != "":
		return c.Value
	case c.Outcome == CellStopped:
		return "(" + c.Reason + ")"
	}
	return "(" + c.Outcome + ")"
}

func clipped(text string) string {
	if runes := []rune(Plain(strings.ReplaceAll(text, "\t", " "))); len(runes) > maxCell {
		return string(runes[:maxCell-1]) + "…"
	}
	return Plain(strings.ReplaceAll(text, "\t", " "))
}

func (t *printer) comparison(c *Comparison) {
	lines := [][]string{append([]string{""}, c.Parameters...)}
	for _, impl := range c.Implementations {
		lines[0] = append(lines[0], clipped(impl.Name))
	}
	for _, row := range c.Rows {
		line, mark := []string{clipped(row.Label)}, ""
		for _, p := range c.Parameters {
			line = append(line, clipped(row.Input[p]))
		}
		for _, cell := range row.Cells {
			text := clipped(cell.text())
			if cell.Broken != nil {
				text += " ✗ " + clipped(strings.Join(cell.Broken, ", "))
			}
			line = append(line, text)
			if cell.Side > 0 {
				mark = "≠"
			}
		}
		lines = append(lines, append(line, mark))
	}
	t.paragraph()
	if len(c.Rows) > 0 {
		t.grid(lines)
	}
	n := c.Inputs
	fmt.Fprintf(t, "%d inputs run, %d with a disagreement", n.Run, n.Disagreeing)
	if n.Tried > 0 {
		fmt.Fprintf(t, "; the preconditions discarded %d%% of %d generated", n.Discarded*100/n.Tried, n.Tried)
	}
	fmt.Fprintln(t)
}

// grid writes lines in columns, the first as a heading.
func (t *printer) grid(lines [][]string) {
	widths := map[int]int{}
	for _, line := range lines {
		for i, cell := range line {
			widths[i] = max(widths[i], width(cell))
		}
	}
	for k, line := range lines {
		var text strings.Builder
		for i, cell := range line {
			text.WriteString(cell + strings.Repeat(" ", widths[i]-width(cell)+2))
		}
		if trimmed := strings.TrimRight(text.String(), " "); k == 0 {
			fmt.Fprintln(t, t.Paint(Bold, trimmed))
		} else {
			fmt.Fprintln(t, trimmed)
		}
	}
}
