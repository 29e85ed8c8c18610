package library_test

import (
	"cmp"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/oracle"
	"github.com/tightspec/tightspec/specfile"
)

var update = flag.Bool("update", false, "rewrite the list of functions in the manual")

// entry returns how the manual shows a call of d.
func entry(d *core.Def) string {
	var words []string
	vars, names := oracle.Arguments(oracle.Instance(d))
	for i, param := range d.Params {
		name := param.Name
		if name == "x" && param.T.Is(core.ListData) { // a definition by equations gives it no name
			name = "xs"
		}
		shorter := d.Name + " " + strings.Join(names[:i], " ")
		if _, err := specfile.Expr(shorter, specfile.Scope{Vars: vars}, oracle.Instance(d).Result); err == nil {
			words = append(words, "["+name+"]")
		} else {
			words = append(words, name)
		}
	}
	call := oracle.Written(d, d.Name[strings.Index(d.Name, ".")+1:], words)
	if d.Code().Needs != nil {
		return "`" + call + "`†"
	}
	return "`" + call + "`"
}

// listing returns the library by namespace, each in the order of its source.
func listing() string {
	defs := oracle.Offered()
	slices.SortStableFunc(defs, func(a, b *core.Def) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line))
	})
	entries := map[string][]string{}
	for _, d := range defs {
		namespace, _, dotted := strings.Cut(d.Name, ".")
		if !dotted {
			namespace = "General"
		}
		entries[namespace] = append(entries[namespace], entry(d))
	}
	var page strings.Builder
	for _, namespace := range slices.Sorted(maps.Keys(entries)) {
		page.WriteString("\n### " + namespace + "\n\n")
		line := entries[namespace][0]
		for _, e := range entries[namespace][1:] {
			if len(line)+len(e) > 115 {
				page.WriteString(line + ",\n")
				line = e
			} else {
				line += ", " + e
			}
		}
		page.WriteString(line + "\n")
	}
	return page.String()
}

func TestManualListsTheLibrary(t *testing.T) {
	const path, start, end = "../../docs/library.md", "-update -->\n", "\n## Differences"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, started := strings.Cut(string(page), start)
	listed, after, ended := strings.Cut(rest, end)
	switch want := listing(); {
	case !started || !ended:
		t.Fatalf("%s has no list between %q and %q", path, start, end)
	case *update:
		if err := os.WriteFile(path, []byte(before+start+want+end+after), 0o644); err != nil {
			t.Fatal(err)
		}
	case listed != want:
		t.Errorf("%s is out of date; run: go test ./specfile/library -run TestManual -update", path)
	}
}
