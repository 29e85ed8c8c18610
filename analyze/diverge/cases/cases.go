// Package cases reads a user's table of inputs, from CSV or JSON, in the forms
// in which people and spreadsheets save one. What it cannot read with
// certainty it refuses, with the row and the cause.
package cases

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/sys/text"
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
	Cases []Case
	report.Diagnostics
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
		var t Table
		t.Reject(core.Pos{File: path}, "cannot be read: %v", errors.Unwrap(err))
		return t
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
	source, ok := r.decode(data)
	if !ok {
		return r.Table
	}
	source = fenced.ReplaceAllString(source, "$1$2")
	namedJSON := strings.Contains(strings.ToLower(path), ".json")
	if startJSON.MatchString(source) || namedJSON && strings.HasPrefix(source, "[") {
		r.readJSON(source)
	} else {
		r.readCSV(source)
	}
	if r.Cases == nil && r.Errors == nil {
		r.fail(0, "holds no cases")
	}
	return r.Table
}

// decode returns a file as text, with its lines ended by \n.
func (r *reader) decode(data []byte) (source string, ok bool) {
	if start := string(data[:min(len(data), 4)]); start == "PK\x03\x04" || start == "\xD0\xCF\x11\xE0" {
		r.fail(0, "is a workbook: save its sheet as CSV")
		return "", false
	}
	source, bad := text.Decode(data)
	if bad != nil {
		r.Reject(core.Pos{File: r.path, Line: bad.Line, Column: bad.Column}, "%s", bad.Message)
		return "", false
	}
	// Files that were joined each bring their byte order mark.
	return strings.ReplaceAll(text.UnixLines(source), "\n\uFEFF", "\n"), true
}

func lineAt(source string, offset int) int {
	line, _ := text.Locate(source, offset)
	return line
}

func (r *reader) pos(line int) core.Pos {
	return core.Pos{File: r.path, Line: line, Column: min(line, 1)}
}

const maxErrors = 20

func (r *reader) fail(line int, format string, args ...any) {
	if len(r.Errors) < maxErrors {
		r.Reject(r.pos(line), format, args...)
	} else if len(r.Errors) == maxErrors {
		r.Reject(r.pos(line), "more rows are bad, from this one on")
	}
}

// caution warns of a cell in the row that is being read.
func (r *reader) caution(format string, args ...any) {
	if len(r.Warnings) < maxErrors {
		r.Warn(r.pos(r.line), format, args...)
	}
}

// A cellReader reads one column of a row as a value of a type.
type cellReader func(column int, t *core.Type) (core.Value, error)

// add reads one row.
func (r *reader) add(line int, row string, l *layout, label string, value cellReader) {
	c := Case{Pos: r.pos(line), Label: strings.TrimSpace(label), Total: totalRow.MatchString(label)}
	r.line = line
	var first error
	for i, p := range r.spec.Only().Params {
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
		r.Warn(r.pos(line), "%s is a total, and was not read as a case", row)
	default:
		r.fail(line, "%s: %v", row, first)
	}
}
