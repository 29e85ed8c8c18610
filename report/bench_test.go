package report

import (
	"encoding/csv"
	"io"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/bench"
)

func rendered(t *testing.T, format func(Bench, io.Writer) error, names ...string) string {
	t.Helper()
	run := &bench.Run{}
	for _, name := range names {
		run.Rows = append(run.Rows, bench.Row{Function: name, File: name, Outcome: bench.Open, Reason: name,
			Tests: &bench.Tests{Lines: 3}, Proof: &bench.Proof{StatementLines: 5}})
	}
	run.Totals = bench.Sum(run.Rows)
	var out strings.Builder
	if err := format(Bench{New(), run}, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestBenchNamesStayText(t *testing.T) {
	names := []string{"=1+1", "+a", "-a", "@a", " =a", "\t=a", `a,"b"`}
	records, err := csv.NewReader(strings.NewReader(rendered(t, Bench.CSV, names...))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"'=1+1", "'+a", "'-a", "'@a", "' =a", "'\t=a", `a,"b"`} {
		if got := records[i+1][0]; got != want {
			t.Errorf("got the cell %q, want %q", got, want)
		}
	}
	const name = "<b>a|b_</b>\n\x1b"
	if got := rendered(t, Bench.Markdown, name); !strings.Contains(got, `| \<b\>a\|b\_\</b\>\\n\\x1b | open |`) {
		t.Errorf("got %s", got)
	}
	if got := rendered(t, Bench.HTML, name, "other"); strings.Contains(got, "<b>") || strings.Count(got, "<circle") != 2 || strings.Contains(got, "NaN") {
		t.Errorf("want no markup of the user's, and a point a function; got %s", got)
	}
}
