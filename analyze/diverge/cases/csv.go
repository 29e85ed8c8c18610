package cases

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
)

// A dialect is a way to cut text into cells.
type dialect struct {
	separator rune
	padded    bool // a space follows each separator, and is not part of the cell
}

func (d dialect) reader(text string) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = d.separator, -1, d.padded
	return r
}

// A header is the row that names the columns.
type header struct {
	dialect
	*layout
	cells []string
	line  int
}

// maxTitle is how many lines may precede the header.
const maxTitle = 50

// findHeader returns the first row that names every parameter, or else the one that names most.
func (r *reader) findHeader(lines []string) (best header) {
	for i, line := range lines[:min(len(lines), maxTitle)] {
		for _, separator := range ",;\t|" {
			d := dialect{separator, separator != '\t' && strings.Contains(line, string(separator)+" ")}
			cells, err := d.reader(line).Read()
			if err != nil {
				continue
			}
			h := header{d, layOut(r.spec.Only().Params, cells), cells, i + 1}
			wider := best.layout != nil && h.found == best.found && h.line == best.line && len(cells) > len(best.cells)
			if best.layout == nil || h.found > best.found || wider {
				best = h
			}
		}
		if best.layout != nil && best.missing == nil {
			break
		}
	}
	return best
}

var (
	ruler    = regexp.MustCompile(`^\s*:?(-{3,}|={3,}):?\s*$`)
	totalRow = regexp.MustCompile(`(?i)^\s*(grand )?(totals?|sum):?\s*$`)
)

func (r *reader) readCSV(text string) {
	lines := strings.SplitAfter(text, "\n")
	h := r.findHeader(lines)
	if strings.TrimSpace(text) == "" {
		return
	} else if h.layout == nil || h.found == 0 {
		wanted := layOut(r.spec.Only().Params, nil).missing
		r.fail(1, "no header row: want one that names %s", strings.Join(wanted, ", "))
		return
	} else if fault := h.fault("column"); fault != "" {
		r.fail(h.line, "the header has %s", fault)
		return
	} else if h.unused != nil {
		r.Warn(r.pos(h.line), "these columns name no parameter, and were not read: %s", strings.Join(h.unused, ", "))
	}
	r.commaGroups = h.separator == ',' && len(h.cells) > 1
	body := strings.Join(lines[h.line:], "")
	rows := h.reader(body)
	for offset := int64(0); ; offset = rows.InputOffset() {
		cells, err := rows.Read()
		raw := strings.Trim(body[offset:rows.InputOffset()], "\n")
		bad, _ := errors.AsType[*csv.ParseError](err)
		switch {
		case errors.Is(err, io.EOF):
			return
		case bad != nil && strings.HasPrefix(raw, "#"):
		case bad != nil:
			row := h.line + bad.StartLine
			r.fail(row, `row %d: %v: put the cell in quotes, and write each " inside it as ""`, row, bad.Err)
		default:
			line, _ := rows.FieldPos(0)
			r.readRow(h, h.line+line, cells, raw)
		}
	}
}

func (r *reader) readRow(h header, line int, cells []string, raw string) {
	blank := func(cell string) bool { return strings.TrimSpace(cell) == "" }
	ruled := func(cell string) bool { return blank(cell) || ruler.MatchString(cell) }
	width := len(h.cells)
	for width > 1 && blank(h.cells[width-1]) {
		width--
	}
	row, label := fmt.Sprint("row ", line), ""
	if h.label >= 0 && h.label < len(cells) {
		label = cells[h.label]
	}
	switch {
	case lo.EveryBy(cells, blank) && (raw != `""` || width > 1), slices.Equal(cells, h.cells) && width > 1:
	case width > 1 && !lo.EveryBy(cells, blank) && lo.EveryBy(cells, ruled):
	case strings.HasPrefix(raw, "#") && !strings.HasPrefix(raw, "#[") && lo.EveryBy(cells[1:], blank) &&
		(width > 1 || !r.takesText()):
	case totalRow.MatchString(label) && len(cells) < width:
		r.Warn(r.pos(line), "%s is a total, and was not read as a case", row)
	case len(cells) < width || !lo.EveryBy(cells[width:], blank):
		r.fail(line, "%s: got %d cells, want %d as in the header; a cell that holds %q goes in quotes",
			row, len(cells), width, h.separator)
	default:
		cell := func(column int, t *core.Type) (core.Value, error) { return r.cell(cells[column], t) }
		r.add(line, row, h.layout, label, cell)
	}
}

// takesText reports whether a row that starts with # could be a case.
func (r *reader) takesText() bool {
	return slices.ContainsFunc(r.spec.Only().Params, func(p *core.Var) bool {
		return p.T.Has(func(t *core.Type) bool { return wire.KindOf(t) == wire.Char })
	})
}
