package specfile

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
)

// expectation marks a line of a fixture with the text that an error points at, and part of its message.
var expectation = regexp.MustCompile(`(?:#|--) error at «(.*?)»: (.*)`)

// chunks returns the specs of a fixture. Each starts at a line "# ---", shares
// the lines before the first such, and keeps its line numbers.
func chunks(text string) []string {
	parts := strings.Split("\n"+text, "\n# ---")
	specs, gap := make([]string, 0, len(parts)), ""
	for _, part := range parts[1:] {
		specs = append(specs, (parts[0] + gap + "\n#" + part)[1:])
		gap += strings.Repeat("\n", 1+strings.Count(part, "\n"))
	}
	return specs
}

func fixtures(tb testing.TB, pattern string) []string {
	tb.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		tb.Fatalf("no files match %s: %v", pattern, err)
	}
	return paths
}

func TestErrors(t *testing.T) {
	for _, path := range fixtures(t, "testdata/errors/*.toml") {
		for _, spec := range chunks(content(t, path)) {
			checkErrors(t, path, spec, spec)
			checkErrors(t, path, spec, "\uFEFF"+strings.ReplaceAll(spec, "\n", "\r\n"))
		}
	}
}

func checkErrors(t *testing.T, path, text, saved string) {
	t.Helper()
	spec, errs := Read(path, []byte(saved))
	if spec != nil {
		t.Errorf("%s: got a spec, want none", path)
	}
	byLine := map[int]*core.Error{}
	for _, err := range errs {
		if byLine[err.Pos.Line] != nil || err.Pos.File != path || err.Pos.Line == 0 {
			t.Errorf("unexpected: %v", err)
		}
		byLine[err.Pos.Line] = err
	}
	for i, line := range strings.Split(text, "\n") {
		switch want, got := expectation.FindStringSubmatch(line), byLine[i+1]; {
		case want == nil && got == nil:
		case want == nil:
			t.Errorf("unexpected: %v", got)
		case got == nil:
			t.Errorf("%s:%d: no error, want %q", path, i+1, want[2])
		case !strings.Contains(got.Message, want[2]) || !strings.HasPrefix(string([]rune(line)[got.Pos.Column-1:]), want[1]):
			t.Errorf("%v\n\twant %q at %q", got, want[2], want[1])
		}
	}
}

func assertError(t *testing.T, errs []*core.Error, want string) {
	t.Helper()
	if len(errs) != 1 || !strings.Contains(errs[0].Error(), want) {
		t.Errorf("got %.300s, want one error with %q", fmt.Sprint(errs), want)
	}
}

func TestLimits(t *testing.T) {
	const deep = 200_000
	clause := func(expr string) string { return "function = 'f (n : Nat) : Nat'\nensures.a = '''" + expr + "'''" }
	doubling := "abbrev T0 := Nat\n"
	for i := range 9 {
		doubling += fmt.Sprintf("abbrev T%d := T%d × T%[2]d\n", i+1, i)
	}
	// chain returns forty declarations, in which %[1]d is the number of each, and %[2]d that of the one before.
	chain := func(first, next string) string {
		for i := range 40 {
			first += "\n" + fmt.Sprintf(next, i+1, i)
		}
		return withDefinitions(first)
	}
	fields := func(text string) string {
		return chain("structure T0 (α : Type) where\n a : α", "structure T%[1]d (α : Type) where\n "+text)
	}
	calls := func(text string) string {
		return chain("def d0 {α : Type} (x : α) : Nat := 1", "def d%[1]d {α : Type} (x : α) : Nat := "+text)
	}
	for name, c := range map[string]struct{ source, want string }{
		"large fields": {fields("a : T%[2]d (α × α)"), "more parts than the limit of 1000"},
		"many fields":  {fields("a : T%[2]d (List α)\n b : T%[2]d (Option α)"), "generic types than the limit of 500"},
		"deep fields":  {fields("a : T%[2]d (T%[2]d α)"), "generic types than the limit of 500"},
		"functions":    {fields("a : T%[2]d (List α) → T%[2]d (Option α)"), "generic types than the limit of 500"},
		"large calls":  {calls("d%[2]d (x, x)"), "more parts than the limit of 1000"},
		"many calls":   {calls("d%[2]d [x] + d%[2]d (some x)"), "generic definitions than the limit of 500"},
		"file":         {strings.Repeat("#", 1<<20+1), "limit of 1048576 bytes"},
		"parentheses":  {clause(strings.Repeat("(", deep) + "true" + strings.Repeat(")", deep)), "limit of 1000 levels"},
		"brackets":     {clause(strings.Repeat("[", deep)), "limit of 1000 levels"},
		"negations":    {clause(strings.Repeat("¬", deep) + "true"), "limit of 1000 levels"},
		"casts":        {clause(strings.Repeat("↑", deep) + "n"), "limit of 1000 levels"},
		"sum":          {clause("0 = 1" + strings.Repeat("+1", deep)), "limit of 1000 levels"},
		"projections":  {clause("n" + strings.Repeat(".1", deep)), "limit of 1000 levels"},
		"dotted name":  {clause("n" + strings.Repeat(".a", deep)), "limit of 1000"},
		"unknown name": {clause("a" + strings.Repeat(".a", deep)), "limit of 1000"},
		"arguments":    {clause("id" + strings.Repeat(" id", deep)), "limit of 1000"},
		"binders":      {clause("∀" + strings.Repeat(" a", deep) + ", true"), "limit of 1000 levels"},
		"alternatives": {clause("match n with" + strings.Repeat("|0", deep) + "=>true"), "limit of 1000 alternatives"},
		"numeral":      {clause("n = " + strings.Repeat("9", deep)), "limit of 1000 digits"},
		"list":         {clause("n ∈ [0" + strings.Repeat(",0", deep) + "]"), "limit of 10000 elements"},
		"string":       {clause(`"" = "` + strings.Repeat("a", deep) + `"`), "limit of 10000 characters"},
		"offset":       {clause("match n with | _ + 9999 => true | _ => false"), "limit of 256"},
		"expansion":    {clause(strings.Repeat("∃! a : Nat, ", 40) + "true"), "limit of 250000 terms"},
		"shared":       {clause(strings.Repeat("match n with | 1 | 2 | _ => ", 40) + "true"), "limit of 250000 terms"},
		"type":         {withDefinitions(doubling), "limit of 1000"},
		"inferred":     {clause("let a := n; " + strings.Repeat("let a := (a, a); ", 60) + "a = a"), "limit of 1000"},
		"TOML lists":   {"a = " + strings.Repeat("[", deep), "limit of 32 lists and tables"},
		"TOML tables":  {"a = " + strings.Repeat("{a=", deep), "limit of 32 lists and tables"},
		"TOML keys":    {strings.Repeat("a.", deep) + "a = 1", "limit of 32 lists and tables"},
	} {
		t.Run(name, func(t *testing.T) {
			_, errs := Read("spec.toml", []byte(c.source))
			assertError(t, errs, c.want)
		})
	}
}

func TestJustWithinLimits(t *testing.T) {
	assertTrue(t, "", []string{
		strings.Repeat("(", 990) + "true" + strings.Repeat(")", 990),
		"990 = 0" + strings.Repeat(" + 1", 990),
		"[-1" + strings.Repeat(", -1", 9999) + "].length = 10000",
		"0 < " + strings.Repeat("9", 1000),
		"1 = " + strings.Repeat("min 1 (", 300) + "2" + strings.Repeat(")", 300),
	})
}

func TestErrorsAreCapped(t *testing.T) {
	source := "function = 'f : Nat'\n[ensures]\n"
	for i := range MaxErrors + 5 {
		source += fmt.Sprintf("c%d = 'nothing'\n", i)
	}
	_, errs := Read("spec.toml", []byte(source))
	assertError(t, errs[MaxErrors:], "spec.toml:23:8: 5 more errors")
}

func folder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestInclude(t *testing.T) {
	including := func(list string) string { return "function = 'f : Nat'\ninclude = " + list + "\n" }
	files := map[string]string{
		"diamond.toml":   including(`['lib/left.toml', 'lib\right.toml']`) + "definitions = 'def top := left + right'",
		"lib/left.toml":  "include = 'base.lean'\ndefinitions = 'def left := base'",
		"lib/right.toml": "function = 'g : Nat'\ninclude = '../lib/base.lean'\ndefinitions = 'def right := base'",
		"lib/base.lean":  "\uFEFFdef base := 1\r\n",
		"missing.toml":   including("'lib/bse.lean'"),
		"folder.toml":    including("'lib'"),
		"self.toml":      including("'self.toml'"),
		"circle.toml":    including("'lib/back.toml'"),
		"lib/back.toml":  "include = '../circle.toml'",
		"faulty.toml":    including("'lib/bad.lean'"),
		"lib/bad.lean":   "def a := 1\ndef b := c0ffee",
		"keyed.toml":     including("'lib/key.toml'"),
		"lib/key.toml":   "defintions = ''",
	}
	for i := range MaxIncludeDepth + 1 {
		files[fmt.Sprintf("%d.toml", i)] = including(fmt.Sprintf("'%d.toml'", i+1))
	}
	files["17.toml"] = ""
	folder(t, files)
	spec, errs := ReadFile("diamond.toml")
	if errs != nil || len(spec.Defs) != 4 || spec.Defs[0].Pos.String() != "lib/base.lean:1:5" || spec.Defs[3].Name != "top" {
		t.Errorf("diamond: got %v, %v", spec, errs)
	}
	for path, want := range map[string]string{
		"missing.toml": "missing.toml:2:11: cannot find the included file lib/bse.lean; did you mean `base.lean`?",
		"folder.toml":  "folder.toml:2:11: cannot include lib: want a plain file",
		"self.toml":    "self.toml:2:11: circular include: self.toml → self.toml",
		"circle.toml":  "lib/back.toml:1:11: circular include: circle.toml → lib/back.toml → circle.toml",
		"faulty.toml":  "lib/bad.lean:2:10: unknown name `c0ffee`",
		"keyed.toml":   "lib/key.toml:1:1: unknown key `defintions`",
		"0.toml":       "16.toml:2:11: includes are nested deeper than the limit of 16 files",
		"17.toml":      "17.toml:1:1: the key function is missing",
		"absent.toml":  "absent.toml: cannot read the file: no such file",
		"lib":          "lib: cannot read the file: is a directory",
	} {
		_, errs := ReadFile(path)
		assertError(t, errs, want)
	}
}
