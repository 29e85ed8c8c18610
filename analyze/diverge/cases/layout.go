package cases

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/tightspec/tightspec/analyze/code/wire"
	"github.com/tightspec/tightspec/core"
)

// A layout says which column holds what.
type layout struct {
	params   []*slot
	label    int // -1 if there is none
	found    int // columns that hold a parameter or a field
	missing  []string
	repeated []string
	unused   []string
}

// A slot is a parameter or a field. It has a column, or else a slot for each of its own fields.
type slot struct {
	path   string
	t      *core.Type
	column int
	fields []*slot
}

func (s *slot) build(read func(*slot) core.Value) core.Value {
	if s.column >= 0 {
		return read(s)
	}
	node := &core.Node{}
	for _, field := range s.fields {
		node.Fields = append(node.Fields, field.build(read))
	}
	return node
}

// layOut matches headers with parameters. A structure may have a column for
// each field, headed account.balance or, where that is unambiguous, balance.
func layOut(params []*core.Var, headers []string) *layout {
	l, used := &layout{}, make([]bool, len(headers))
	uses := map[string]int{}
	for _, p := range params {
		countNames(uses, p.Name, p.T)
	}
	find := func(name string) (columns []int) {
		// Parameters whose names differ only in spelling need exact headers.
		isTwin := func(p *core.Var) bool { return p.Name != name && fold(p.Name) == fold(name) }
		exact := slices.ContainsFunc(params, isTwin)
		for i, h := range headers {
			if strings.TrimSpace(h) == name || !exact && fold(h) == fold(name) {
				columns = append(columns, i)
			}
		}
		return columns
	}
	var place func(path, name string, t *core.Type) *slot
	place = func(path, name string, t *core.Type) *slot {
		s, columns := &slot{path: path, t: t, column: -1}, find(path)
		if columns == nil && uses[fold(name)] == 1 {
			columns = find(name)
		}
		switch {
		case len(columns) > 1 || len(columns) == 1 && used[columns[0]]:
			l.found, l.repeated = l.found+1, append(l.repeated, path)
		case len(columns) == 1:
			l.found, s.column, used[columns[0]] = l.found+1, columns[0], true
		case wire.KindOf(t) == wire.Record:
			for i, field := range t.Fields(0) {
				name := t.Ctors()[0].Fields[i].Name
				s.fields = append(s.fields, place(path+"."+name, name, field))
			}
		default:
			l.missing = append(l.missing, path)
		}
		return s
	}
	for _, p := range params {
		l.params = append(l.params, place(p.Name, p.Name, p.T))
	}
	l.label = -1
	for i, h := range headers {
		switch {
		case used[i] || strings.TrimSpace(h) == "":
		case l.label < 0 && slices.Contains(labelHeaders, fold(h)):
			l.label = i
		default:
			l.unused = append(l.unused, wire.Excerpt(h))
		}
	}
	return l
}

func fold(name string) string { return wire.Fold(norm.NFKC.String(name)) }

func countNames(uses map[string]int, name string, t *core.Type) {
	uses[fold(name)]++
	if wire.KindOf(t) == wire.Record {
		for i, field := range t.Fields(0) {
			countNames(uses, t.Ctors()[0].Fields[i].Name, field)
		}
	}
}

// fault says why the layout cannot be used, or nothing. A noun is "column" or "key".
func (l *layout) fault(noun string) string {
	switch {
	case l.repeated != nil:
		return fmt.Sprintf("more than one %s for %s", noun, strings.Join(l.repeated, ", "))
	case l.missing != nil && l.unused != nil:
		missing, unused := strings.Join(l.missing, ", "), strings.Join(l.unused, ", ")
		return fmt.Sprintf("no %s for %s; others are %s", noun, missing, unused)
	case l.missing != nil:
		return fmt.Sprintf("no %s for %s", noun, strings.Join(l.missing, ", "))
	}
	return ""
}

// labelHeaders head a column that names the cases.
var labelHeaders = []string{"case", "name", "label", "description", "scenario", "note", "id"}
