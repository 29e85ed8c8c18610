package cases

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/specfile"
)

func specOf(t testing.TB, params string) *core.Spec {
	t.Helper()
	spec, errs := specfile.Read("spec.toml", []byte(`function = "f `+params+` : Int"
definitions = """
inductive Status | onHold | shipped
structure Account where
  balance : Int
  frozen : Bool
"""`))
	if errs != nil {
		t.Fatal(errs)
	}
	return spec
}

func summary(table Table) string {
	var parts []string
	for _, c := range table.Cases {
		parts = append(parts, strings.TrimSpace(c.Label+" "+c.Input.String()))
	}
	for _, e := range table.Errors {
		parts = append(parts, fmt.Sprintf("error %d: %s", e.Pos.Line, e.Message))
	}
	for _, w := range table.Warnings {
		parts = append(parts, fmt.Sprintf("warning %d: %s", w.Pos.Line, w.Message))
	}
	return strings.Join(parts, "; ")
}

const (
	order = "(unitPrice : Int) (who : String)"
	clean = "unit_price,who\n4900,José\n-150,Bo\n"
)

func savedForms() map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	return map[string]string{
		"clean":        clean,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":       utf16,
		"semicolons":   "sep=;\nunit_price;who\n4 900,00;José\n−150;Bo",
		"title":        "Orders, by who and when\n\"Exported\",\"today\"\n,\n" + clean,
		"empty rows":   "\nunit_price,who\n,\n4900,José\n  \n# a comment\n-150,Bo\n,,\n",
		"header case":  " WHO ,Unit Price,\nJosé,\"4,900\",\nBo,(150),\n",
		"padded":       "unit_price, who\n4900.0, \"José\"\n-150, Bo\n",
		"Markdown":     "```\nunit_price|who\n---|---\n４９００|José\n-150|Bo\n```\n",
		"two pages":    "unit_price,who\n4900,José\nunit_price,who\n-150,Bo\n",
		"JSON":         `[{"unitPrice": 4900, "who": "Jos\u00e9"}, {"Who": "Bo", "unit_price": "-150"}]`,
		"JSON arrays":  `{"cases": [[4900, "José"], [-150.0, "Bo"]]}`,
		"JSON Lines":   "{\"unitPrice\": 4900, \"who\": \"José\"}\r\n\r\n{\"unitPrice\": -150, \"who\": \"Bo\"}",
	}
}

func TestSavedForms(t *testing.T) {
	spec := specOf(t, order)
	for name, text := range savedForms() {
		if got, want := summary(Read("cases", []byte(text), spec)), `unitPrice = 4900, who = "José"; unitPrice = -150, who = "Bo"`; got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestRead(t *testing.T) {
	for _, c := range [][3]string{
		{"(a : Account) (s : Status)", "case,a.balance,Frozen,s\nx,5,YES,On hold", "x a = { balance := 5, frozen := true }, s = .onHold"},
		{"(a : Account) (s : Status)", "a;s\n{ balance := 5, frozen := false };.shipped", "a = { balance := 5, frozen := false }, s = .shipped"},
		{"(a b : Account)", "balance,frozen,b.balance\n", "error 1: the header has no column for a.balance, a.frozen, b.frozen; others are balance, frozen"},
		{"(xs : List Nat) (p : Int × Char)", "xs\tp\n[1,234]\t(-1, 'a')", "xs = [1, 234], p = (-1, 'a')"},
		{"(n : Option Int) (s : Option String)", "n,s\n,none\nsome 3,\nNULL,x", `n = none, s = some "none"; n = some 3, s = none; n = none, s = some "x"; ` +
			`warning 2: "none" is read as that text: for no value, leave the cell empty`},
		{"(s : String)", "s\n#1\n\"\"", `s = "#1"; s = ""`},
		{"(n N : Nat)", "N,n\n1,2", "n = 2, N = 1"},
		{"(n : Nat)", "n\n1\n-1\n2.5\n10²\n3", `n = 1; n = 3; error 3: row 3: n: got -1, want Nat; error 4: row 4: n: got "2.5", want a whole number; ` +
			`error 5: row 5: n: got "10²", want a whole number`},
		{"(n : Nat)", "n\n1,234", "error 2: row 2: got 2 cells, want 1 as in the header; a cell that holds ',' goes in quotes"},
		{"(n : Nat)", "name;n\na;1.000\nb;1.000.000", "b n = 1000000; error 2: row 2: n: 1.000 may be thousands or a fraction: write the number without a separator"},
		{"(n : Nat)", "n\n1.23457E+11", "error 2: row 2: n: 1.23457E+11 may have lost digits: format the column as text, and write the number in full"},
		{"(n : Nat)", "n\n4.9E+03", "n = 4900; warning 2: 4.9E+03 is read as 4900, but may have been rounded"},
		{"(n : Nat)", "case,n,expected\na,1,2\nsum,2,2\nTotal,,4",
			"a n = 1; sum n = 2; warning 1: these columns name no parameter, and were not read: expected; " +
				"warning 4: row 4 is a total, and was not read as a case"},
		{"(xs : List Nat)", "xs\n1 234", `error 2: row 2: xs: got "1 234", want List Nat written as JSON or as in a spec`},
		{order, "unit_price,who\n1,Jos\xe9", "error 2: found bytes that are not UTF-8: save the file as UTF-8"},
		{"(n : Nat)", "n\x00\n\x001\x00",
			"error 1: found a NUL, as in UTF-32 or in UTF-16 with no byte order mark: save the file as UTF-8"},
		{order, "unit_price,who\n1,Bo ", `unitPrice = 1, who = "Bo "; warning 2: "Bo " is read with its outer or no-break spaces`},
		{order, "unit_price,who\n,Bo", "error 2: row 2: unitPrice: the cell is empty, want Int"},
		{order, "unit_price,who\n1,\"Bo\n2,Cy", `error 2: row 2: extraneous or missing " in quoted-field: put the cell in quotes, and write each " inside it as ""`},
		{order, "unit_price,Unit Price,who\n1,2,Bo", "error 1: the header has more than one column for unitPrice"},
		{order, "1,Bo", "error 1: no header row: want one that names unitPrice, who"},
		{order, "unit_price,who\n", "error 0: holds no cases"},
		{order, "PK\x03\x04", "error 0: is a workbook: save its sheet as CSV"},
		{order, "[\n{\"who\": \"a\"},\n[1]]", "error 2: case 1 has no key for unitPrice; error 3: case 2: got [1], want an object with a key for each parameter, or an array of 2 arguments"},
		{order, "[\n[1, \"a\"],\n]", "error 3: is not JSON: invalid character ']' looking for beginning of value"},
	} {
		if got := summary(Read("cases", []byte(c[1]), specOf(t, c[0]))); got != c[2] {
			t.Errorf("%q\n got %s\nwant %s", c[1], got, c[2])
		}
	}
}

// FuzzRead wants cases or a reason, and each case to be a value of its type.
func FuzzRead(f *testing.F) {
	specs := []*core.Spec{specOf(f, order), specOf(f, "(a : Account) (s : Option Status) (xs : List Nat)")}
	for _, text := range savedForms() {
		f.Add([]byte(text))
	}
	f.Add([]byte("balance;frozen;s;xs\n1,0E3;no;some .onHold;[1, 2]"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, spec := range specs {
			table := Read("cases", data, spec)
			if table.Cases == nil && table.Errors == nil {
				t.Fatal("no case and no error")
			}
			for _, c := range table.Cases {
				for _, b := range c.Input {
					if _, ok := (&reader{spec: spec}).literal(core.FormatValue(b.Value, b.Var.T), b.Var.T); !ok && len(data) < 200 {
						t.Fatalf("%s is no value of its type", c.Input)
					}
				}
			}
		}
	})
}
