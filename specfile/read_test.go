package specfile

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/tightspec/tightspec/check"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
)

// Each of these specs has one implementation, and tests.
func TestSpecsMeanWhatTheirTestsSay(t *testing.T) {
	for _, path := range fixtures(t, "testdata/specs/*.toml") {
		spec := mustRead(t, content(t, path))
		specWellTyped(t, spec)
		holds := func(c core.Clause, formula core.Term) {
			closed := core.Replace(formula, spec.Unknowns(), spec.Lambdas(spec.Implementations[0].Bodies))
			if v, err := eval.Run(closed, nil); v != core.Bool(true) {
				t.Errorf("%s: %s gives %v, %v", path, c.Name, v, err)
			}
		}
		for _, test := range spec.Tests {
			holds(test, test.Term)
			sides, _ := core.Operands(test.Term, core.OpEq)
			f := spec.Functions[0]
			for _, c := range append(spec.Requires(), spec.Ensures()...) {
				input := core.Replace(c.Term, f.Params, sides[0].(*core.Apply).Args)
				holds(c, core.Replace(input, []*core.Var{f.Result}, sides[1:]))
			}
		}
	}
}

const everyKey = `# A comment.
requirement = """
Halve a number.
"""
function = "half (größe : Nat) : Nat"
definitions = """
def twice (n : Nat) : Nat :=
  let m := n
  m + n
"""
up_to = "fun a b => größe = 0 ∨ a = b"

[ensures]
zulu = "twice result ≤ größe"
alpha = { expr = "größe / result ≠ 1", source = "a decision" }
"with space".expr = 'True'

[requires.positive]
expr = "0 < größe"

[laws]
zero = "half 0 = 0"

[expect]
small = "∀ n, half n ≤ n"

[implementations]
shift = "größe / 2"

[tests]
four = "2 = half 4"

[proofs]
"conforms shift" = """
  intro n\u000A  simp
  omega"""

[waive]
well-defined = "known"
"reachable  with space" = "meant"
`

// outline returns all that a spec holds, with or without its positions.
func outline(spec *core.Spec, positions bool) string {
	var out strings.Builder
	add := func(pos core.Pos, parts ...string) {
		if positions {
			fmt.Fprintf(&out, "%d:%d ", pos.Line, pos.Column)
		}
		fmt.Fprintln(&out, strings.TrimRight(strings.Join(parts, " | "), " |"))
	}
	add(spec.Pos, spec.Name(), spec.Requirement)
	for _, d := range spec.Defs {
		add(d.Pos, d.Name, core.Format(d.Body()))
	}
	for _, group := range [][]core.Clause{{*spec.Only().UpTo}, spec.Requires(), spec.Ensures(), spec.Laws, spec.Expect, spec.Tests} {
		for _, c := range group {
			add(c.Pos, c.Name, core.Format(c.Term), c.Source)
			core.Walk(c.Term, func(t core.Term) bool {
				if p, ok := t.(*core.Prim); ok && p.Op == core.OpDiv {
					add(p.Pos, "division")
				}
				return true
			})
		}
	}
	for _, impl := range spec.Implementations {
		add(impl.Pos, impl.Name, core.Format(impl.Bodies[0]))
	}
	for _, p := range spec.Proofs {
		for i, line := range strings.Split(p.Script, "\n") {
			add(p.Lines[i], p.Name, strings.TrimSpace(line))
		}
	}
	for _, w := range spec.Waivers {
		add(w.Pos, w.Check, w.Subject, w.Reason)
	}
	return out.String()
}

func TestEveryKey(t *testing.T) {
	const want = `5:1 half | Halve a number.
7:5 twice | let m := n; m + n
11:1 up_to | fun a b => größe = 0 ∨ a = b
18:11 positive | größe > 0
14:1 zulu | twice result ≤ größe
15:1 alpha | größe / result ≠ 1 | a decision
15:25 division
16:1 with space | true
22:1 zero | half 0 = 0
25:1 small | ∀ n : Nat, half n ≤ n
31:1 four | half 4 = 2
28:1 shift | größe / 2
35:1 conforms shift | intro n
35:16 conforms shift | simp
36:1 conforms shift | omega
39:1 well-defined |  | known
40:1 reachable | with space | meant
`
	if got := outline(mustRead(t, everyKey), true); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func inUTF16(text string, low int) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		halves := [2]byte{byte(unit & 0xFF), byte(unit >> 8)}
		out = append(out, halves[low], halves[1-low])
	}
	return string(out)
}

func TestSavedAnyWay(t *testing.T) {
	want := outline(mustRead(t, everyKey), false)
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(everyKey) }
	for name, saved := range map[string]string{
		"BOM":                "\uFEFF" + everyKey,
		"two BOMs":           "\uFEFF\uFEFF" + everyKey,
		"CRLF":               replace("\n", "\r\n"),
		"CR":                 replace("\n", "\r"),
		"CRCRLF":             replace("\n", "\r\r\n"),
		"DOS end mark":       everyKey + "\x1a",
		"comments":           replace("]\n", "] # é 👩\n"),
		"no last line end":   strings.TrimSpace(everyKey),
		"tabs":               replace("\n  ", "\n\t", " = ", "\t=\t"),
		"indented":           replace("\n", "\n    "),
		"trailing spaces":    replace("\n[", " \t\n[", "n\n", "n  \n"),
		"blank lines":        replace("\n[", "\n\n \n[", ":=\n", ":=\n\n"),
		"UTF-16":             inUTF16("\uFEFF"+replace("\n", "\r\n"), 0),
		"UTF-16, big-endian": inUTF16("\uFEFF"+everyKey, 1),
		"decomposed":         norm.NFD.String(everyKey),
		"no-break spaces":    replace(" ≤ ", "\u00a0≤\u202f"),
		"ASCII":              replace("≤", "<=", "≠", "!=", "∨", "||", "∀", "forall"),
	} {
		spec, errs := Read("spec.toml", []byte(saved))
		if errs != nil {
			t.Errorf("%s: %v", name, errs)
		} else if got := outline(spec, false); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
	_, errs := Read("spec.toml", []byte("function = 'f (gr\xf6sse : Nat) : Nat'"))
	assertError(t, errs, "spec.toml:1:18: found bytes that are not UTF-8: save the file as UTF-8")
	_, errs = Read("spec.toml", []byte(inUTF16(everyKey, 0)))
	assertError(t, errs, "found a NUL, as in UTF-32 or in UTF-16 with no byte order mark: save the file as UTF-8")
}

func TestProseStaysText(t *testing.T) {
	const prose = "Zoë, Иван, 返品, 환불, 👩‍👧, 46 % & <b> # \\n \"quoted\""
	spec := mustRead(t, "function = 'f : String'\nrequirement = '"+prose+"'\nensures.a = { expr = 'true', source = '"+prose+"' }")
	if spec.Requirement != prose || spec.Ensures()[0].Source != prose {
		t.Errorf("got %q and %q", spec.Requirement, spec.Ensures()[0].Source)
	}
}

func TestManualsExamplesRead(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(toml|lean)[^\n]*\n(.*?)```").FindAllStringSubmatch(content(t, "../docs/spec-format.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("found no examples")
	}
	for _, block := range blocks {
		if block[1] == "lean" {
			block[2] = withDefinitions(block[2])
		}
		specWellTyped(t, mustRead(t, block[2]))
	}
}

func TestSignatureAlone(t *testing.T) {
	spec := mustRead(t, "function = 'fee (grams : Nat) : Int'\nrequirement = 'Some prose.'")
	if got := spec.Functions[0].Var.T.String(); got != "Nat → Int" || spec.Requirement != "Some prose." || len(spec.Closed()) > 0 {
		t.Errorf("got the type %s, and %+v", got, spec)
	}
}

func TestUserNamesComeFirst(t *testing.T) {
	assertTrue(t, `
def max (a b : Int) : Int := a - b
def List.sum (xs : List Int) : Int := 7
def List.append (xs ys : List Int) : List Int := []
def List.second (xs : List Int) : Int := xs[1]!
inductive Ordering | up | down
`, []string{"max 1 2 = -1", "[1].sum = 7", "[1] ++ [2] = [1, 2]", "[1, 2].second = 2", "Ordering.up ≠ .down", "compare 1 2 = .lt"})
}

func TestIsSpec(t *testing.T) {
	for source, want := range map[string]bool{
		"function = 'f : Nat'": true, "not toml": true, "fuction = 'f : Nat'\n[ensures]": true,
		"": false, "definitions = ''": false, "[package]\nfunction = 1": false,
	} {
		if got := IsSpec([]byte(source)); got != want {
			t.Errorf("IsSpec(%q) = %v", source, got)
		}
	}
}

func TestExpr(t *testing.T) {
	spec := mustRead(t, withDefinitions("def List.top (xs : List α) : Option α := xs.max?\ninductive Side | left | right"))
	scope := Scope{Vars: []*core.Var{{Name: "n", T: core.NatType}}, Defs: spec.Defs, Datas: spec.Datas,
		Pos: core.Pos{File: "a.toml", Line: 3, Column: 10}}
	var group sync.WaitGroup
	for source, want := range map[string]string{
		"([n].top, Side.left)": "Option Nat × Side",
		"-1":                   "Int",
		"n + m":                "a.toml:3:14: unknown name `m`",
		"n +\n  m":             "a.toml:4:3: unknown name `m`",
		"[Side.left].top":      "a.toml:3:22: List.top is used on Side, and works on Int, Nat or Char only",
	} {
		group.Go(func() {
			if term, err := Expr(source, scope, nil); err != nil && err.Error() != want || err == nil && term.Type().String() != want {
				t.Errorf("%s: got %v, %v, want %s", source, term, err, want)
			}
		})
	}
	group.Wait()
}

func BenchmarkRead(b *testing.B) {
	source := content(b, "testdata/specs/bank.toml")
	mustRead(b, source)
	for b.Loop() {
		mustRead(b, source)
	}
}

func TestEveryCheckCanBeWaived(t *testing.T) {
	for _, c := range check.Checks() {
		spec := mustRead(t, "function = 'f : Nat'\nwaive."+c.Name+" = 'a reason'")
		if spec.Waivers[0].Check != c.Name {
			t.Errorf("got %+v, want a waiver of %s", spec.Waivers, c.Name)
		}
	}
}
