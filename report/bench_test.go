package report

import (
	"encoding/csv"
	"io"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/report/cost"
)

func rendered(t *testing.T, format func(Bench, io.Writer) error, names ...string) string {
	t.Helper()
	run := &cost.Run{}
	for _, name := range names {
		run.Rows = append(run.Rows, cost.Row{Function: name, File: name, Outcome: cost.Open, Reason: name,
			Tests: &cost.Tests{Lines: 3}, Proof: &cost.Proof{StatementLines: 5}})
	}
	run.Totals = cost.Sum(run.Rows)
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

func TestBenchFiguresCarryTheUndecidedMutants(t *testing.T) {
	run := &cost.Run{Rows: []cost.Row{
		{Function: "f", Outcome: cost.Written, Mutants: &cost.Mutants{Faced: 8, Undecided: 32, Equivalent: 5},
			Tests: &cost.Tests{Lines: 1, Caught: new(4)}, Proof: &cost.Proof{StatementLines: 1, Caught: new(8)}},
		{Function: "g", Outcome: cost.Open, Proof: &cost.Proof{}},
	}}
	run.Totals = cost.Sum(run.Rows)
	words := []string{"8/40 (32 undecided)", "4 of 40 mutants caught (32 undecided)", "in 1 of these functions",
		"the 1 of 2 functions", "2.00×: 8 over 4, of 40 (32 undecided)", "5 mutants proved equivalent"}
	for format, wanted := range map[string][]string{
		"text": words, "markdown": words, "html": append([]string{"width: 20%"}, words...),
		"csv": {",8,5,32,40,"}, "json": {`"mutants_undecided": 32`, `"mutants_total": 40`},
	} {
		var out strings.Builder
		if err := (Bench{New(), run}).Write(&out, format); err != nil {
			t.Fatal(err)
		}
		for _, want := range wanted {
			if !strings.Contains(out.String(), want) {
				t.Errorf("%s lacks %q:\n%s", format, want, &out)
			}
		}
	}
}
