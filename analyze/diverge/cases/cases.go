// Package cases reads a user's table of inputs, from CSV or JSON, in the forms
// in which people and spreadsheets save one. What it cannot read with
// certainty it refuses, with the row and the cause.
package cases

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/transform"

	"github.com/tightspec/tightspec/core"
)

// A Case is one row of a table.
type Case struct {
	Pos   core.Pos
	Label string // empty if the table has no column for it
	Input core.Bindings
	// Total says that the label is a spreadsheet's for a sum, so the row may not be meant as a case.
	Total bool
}

// A Table is what a file held. A bad row is an error, and the rest are still read.
type Table struct {
	Cases    []Case
	Errors   []*core.Error
	Warnings []*core.Error
}

type reader struct {
	Table
	path string
	spec *core.Spec
	// commaGroups says that 1,234 is a thousand and more: commas part the
	// file's cells, so they are not its decimal mark.
	commaGroups bool
	line        int // of the row that is being read
}

// ReadFile reads the cases in a file for the first function of spec.
func ReadFile(path string, spec *core.Spec) Table {
	data, err := os.ReadFile(path)
	if err != nil {
		return Table{Errors: []*core.Error{{Pos: core.Pos{File: path}, Message: fmt.Sprint("cannot be read: ", errors.Unwrap(err))}}}
	}
	return Read(path, data, spec)
}

var (
	fenced    = regexp.MustCompile("(?s)^(\\s*)```\\w*(\\n.*\\n)```\\s*$")
	startJSON = regexp.MustCompile(`^\s*(\{|\[\s*[\[{\]]|//|/\*)`)
)

// Read is ReadFile for the file's contents.
func Read(path string, data []byte, spec *core.Spec) Table {
	r := &reader{path: path, spec: spec}
	text, ok := r.decode(data)
	switch text = fenced.ReplaceAllString(text, "$1$2"); {
	case !ok:
	case startJSON.MatchString(text), strings.Contains(strings.ToLower(path), ".json") && strings.HasPrefix(text, "["):
		r.readJSON(text)
	default:
		r.readCSV(text)
	}
	if r.Cases == nil && r.Errors == nil {
		r.fail(0, "holds no cases")
	}
	return r.Table
}

// decode returns a file as text, with its lines ended by \n.
func (r *reader) decode(data []byte) (text string, ok bool) {
	decoder := unicode.BOMOverride(transform.Nop)
	switch start := string(data[:min(len(data), 4)]); {
	case start == "PK\x03\x04" || start == "\xD0\xCF\x11\xE0":
		r.fail(0, "is a workbook: save its sheet as CSV")
		return "", false
	case start == "\xFF\xFE\x00\x00" || start == "\x00\x00\xFE\xFF":
		decoder = utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewDecoder()
	case len(start) == 4 && start[1] == 0 && start[3] == 0:
		decoder = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case len(start) == 4 && start[0] == 0 && start[2] == 0:
		decoder = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	data, _, err := transform.Bytes(decoder, data)
	if at := bytes.IndexByte(data, 0); err != nil || at >= 0 {
		r.fail(lineAt(string(data), max(at, 0)), "is not text: save it as CSV or JSON in UTF-8")
		return "", false
	}
	if !utf8.Valid(data) {
		r.warn(0, "is not UTF-8, and was read as Windows-1252")
		data, _ = charmap.Windows1252.NewDecoder().Bytes(data) // every byte decodes
	}
	return strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\n\uFEFF", "\n").Replace(strings.TrimLeft(string(data), "\uFEFF")), true
}

func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

func (r *reader) pos(line int) core.Pos {
	return core.Pos{File: r.path, Line: line, Column: min(line, 1)}
}

const maxErrors = 20

func (r *reader) fail(line int, format string, args ...any) {
	if len(r.Errors) < maxErrors {
		r.Errors = append(r.Errors, &core.Error{Pos: r.pos(line), Message: fmt.Sprintf(format, args...)})
	} else if len(r.Errors) == maxErrors {
		r.Errors = append(r.Errors, &core.Error{Pos: r.pos(line), Message: "more rows are bad, from this one on"})
	}
}

func (r *reader) warn(line int, format string, args ...any) {
	r.Warnings = append(r.Warnings, &core.Error{Pos: r.pos(line), Message: fmt.Sprintf(format, args...)})
}

// caution warns of a cell in the row that is being read.
func (r *reader) caution(format string, args ...any) {
	if len(r.Warnings) < maxErrors {
		r.warn(r.line, format, args...)
	}
}

// add reads one row, whose cells value reads.
func (r *reader) add(line int, row string, l *layout, label string, value func(column int, t *core.Type) (core.Value, error)) {
	c := Case{Pos: r.pos(line), Label: strings.TrimSpace(label), Total: totalRow.MatchString(label)}
	r.line = line
	var first error
	for i, p := range r.spec.Functions[0].Params {
		c.Input = append(c.Input, core.Binding{Var: p, Value: l.params[i].build(func(s *slot) core.Value {
			v, err := value(s.column, s.t)
			if err != nil {
				first = cmp.Or(first, fmt.Errorf("%s: %w", s.path, err))
			}
			return v
		})})
	}
	switch {
	case first == nil:
		r.Cases = append(r.Cases, c)
	case c.Total:
		r.warn(line, "%s is a total, and was not read as a case", row)
	default:
		r.fail(line, "%s: %v", row, first)
	}
}
