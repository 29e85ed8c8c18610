package diverge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

// compare runs a spec with files, given as name and contents in turn.
func compare(t testing.TB, spec string, o Options, files ...string) *Comparison {
	t.Helper()
	dir := t.TempDir()
	o.Budget = time.Hour // so that no result depends on the clock
	for file := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, file[0])
		if err := os.WriteFile(path, []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
		if strings.HasSuffix(path, ".csv") {
			o.Cases = append(o.Cases, path)
		} else {
			o.Files = append(o.Files, path)
		}
	}
	read, errs := specfile.Read("spec.toml", []byte(spec))
	if errs != nil {
		t.Fatal(errs)
	}
	c, err := Run(t.Context(), read, o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// transcript returns all that a comparison says, a line for each result and remark.
func transcript(c *Comparison) string {
	var text strings.Builder
	for _, r := range c.Results {
		fmt.Fprintf(&text, "%s %s: %s; %s; %s\n", r.Verdict(), r.Check, r.Message, strings.Join(strings.Fields(strings.Join(r.Details, "; ")), " "), r.Question)
	}
	for kind, remarks := range [][]*core.Error{c.Errors, c.Warnings, c.Notes} {
		for _, remark := range remarks {
			fmt.Fprintf(&text, "%s: %s\n", []string{"error", "warning", "note"}[kind], remark.Message)
		}
	}
	return text.String()
}

// says wants each phrase in the transcript, or absent from it if it starts with "!".
func says(t *testing.T, c *Comparison, phrases ...string) {
	t.Helper()
	text := transcript(c)
	for _, phrase := range phrases {
		if phrase, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, phrase) == absent {
			t.Errorf("has %q: %v, in:\n%s", phrase, absent, text)
		}
	}
}

// shipped runs one of the examples under specs.
func shipped(t *testing.T, spec, folder string, inputs int, tables ...string) *Comparison {
	t.Helper()
	const dir = "../../specs/divergence/"
	text, err := os.ReadFile(dir + spec)
	if err != nil {
		t.Fatal(err)
	}
	o := Options{Files: []string{dir + folder}, Inputs: inputs, Lean: toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})}
	for _, table := range tables {
		o.Cases = append(o.Cases, dir+table)
	}
	return compare(t, string(text), o)
}

func TestRefundOrders(t *testing.T) {
	c := shipped(t, "refund.toml", "refund", 0, "orders.csv")
	var got []string
	for _, row := range c.Rows[:8] {
		var paid []core.Value
		for _, cell := range row.Cells {
			paid = append(paid, cell.Value)
		}
		got = append(got, fmt.Sprint(paid))
	}
	// The columns are goods.go, recharge.js, reprice.lean and spread.py.
	want := []string{"[0 0 0 0]", "[1000 1000 1000 1000]", "[1000 900 1000 900]", "[1500 1350 1500 1350]",
		"[3000 3499 3499 3499]", "[150 0 0 150]", "[3000 2501 2501 3000]", "[0 0 499 499]"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	says(t, c, "!breaks", "!error")
}

func TestRefundHasFourOpenDecisions(t *testing.T) {
	says(t, shipped(t, "refund.toml", "refund", 5000),
		"goods.go, reprice.lean | recharge.js, spread.py; on kept = [",
		"goods.go | recharge.js, reprice.lean, spread.py; on kept = [], returned = [1], coupon = 0;",
		"goods.go, spread.py | recharge.js, reprice.lean; on kept = [", "kept.sum + returned.sum ≥ 5000", "kept.sum < 5000",
		"goods.go, recharge.js | reprice.lean, spread.py; on kept = [], returned = [1], coupon = 500;",
		"this is a gap in the spec", "!group 5", "!breaks", "!error")
}

func TestDecisionsTurnIntoBrokenClauses(t *testing.T) {
	says(t, shipped(t, "refund_decided.toml", "refund", 5000),
		"from goods.go and reprice.lean, which breaks coupon_spread_by_price", "from goods.go, which breaks shipping_refunded",
		"from recharge.js and reprice.lean, which breaks shipping_not_recharged", "from goods.go and recharge.js, which breaks goods_clamped_at_zero",
		"refuted conforms: goods.go breaks shipping_refunded", "source: legal", "!spread.py breaks", "!gap", "!what should")
}

func TestBinarySearchesAgree(t *testing.T) {
	says(t, shipped(t, "search.toml", "search", 3000),
		"unknown agrees: no disagreement among 4 implementations", "can share one mistake", "!refuted", "!warning", "!error")
}

const oneInt = "function = \"f (x : Int) : Int\"\n"

func TestCausesWithTheSameSidesAreKeptApart(t *testing.T) {
	says(t, compare(t, oneInt, Options{Inputs: 3000}, "a.py", "def f(x): return x", "b.js", "const f = (x) => x === 7351 ? 0 : Math.abs(x)"),
		"on x = -1; -1 from a.py; 1 from b.js; what should f return when x < 0?", "what should f return when x = 7351?", "!group 3")
}

func TestFailingIsACauseOfItsOwn(t *testing.T) {
	says(t, compare(t, `function = "f (xs : List Int) : Int"`, Options{Inputs: 1000},
		"a.py", "def f(xs): return min(xs)", "b.js", "const f = (xs) => xs.sort()[0] ?? 0"),
		"on xs = []; (raised: ValueError", "when xs.length = 0?", "group 2", "!group 3")
}

func TestRemaindersDescribeARegion(t *testing.T) {
	says(t, compare(t, `function = "f (y : Nat) : Bool"`, Options{Inputs: 3000},
		"a.py", "def f(y): return y % 4 == 0", "b.py", "def f(y): return y % 4 == 0 and (y % 100 > 0 or y % 400 == 0)"),
		"on y = 100;", "when y % 100 = 0 ∧ y % 400 ≠ 0?")
}

func TestTextShowsSeveralCharacters(t *testing.T) {
	c := compare(t, `function = "f (s : String) : String"`, Options{Inputs: 2000},
		"a.py", "def f(s): return s", "b.py", "def f(s): return s.replace('_', '').replace('é', 'e')")
	var shown []string
	for _, row := range c.Rows {
		shown = append(shown, row.Input.String())
	}
	if slices.Sort(shown); !slices.Equal(shown, []string{`s = "_"`, `s = "é"`}) {
		t.Errorf("got %v, want a row for each character", shown)
	}
}

func TestFailuresAreResults(t *testing.T) {
	says(t, compare(t, oneInt, Options{Inputs: 500},
		"a.py", "def f(x): return 6 // x * 0", "b.js", "function f(x) { if (!x) process.exit(9); return 0 }", "c.py", "def f(x): return 0"),
		"refuted agrees", "a.py, b.js | c.py; on x = 0; (raised: ZeroDivisionError", "!group 2")
}

func TestAFailureBreaksOnlyAClauseThatSpeaksThere(t *testing.T) {
	const spec = oneInt + "[ensures]\npositive = \"x > 0 → result = 0\"\n"
	files := []string{"a.py", "def f(x): return 6 // x * 0", "b.py", "def f(x): return 0"}
	c := compare(t, spec, Options{Inputs: 100}, files...)
	says(t, c, "this is a gap in the spec", "when x = 0?", "!breaks")
	if got := c.Results[0].Subject; got != "a.py | b.py" {
		t.Errorf("got the subject %q, want the sides", got)
	}
	says(t, compare(t, spec+"[laws]\nzero = \"f 0 = 0\"", Options{Inputs: 100}, files...), "a.py breaks zero", "!breaks positive", "!gap")
}

func TestAHangIsConfirmed(t *testing.T) {
	const loops = "def f(x):\n  while x < 0: __import__('time').sleep(1)\n  return x"
	says(t, compare(t, oneInt, Options{Inputs: 300, Timeout: time.Second}, "a.py", loops, "b.js", "const f = (x) => x"),
		"refuted answers: a.py gave no result within the limits", "x = -1 it timed out after 1s",
		"alone in a fresh process, it timed out after 5s", "warning: a.py was not run on", "no disagreement", "!error")
}

// The code hangs the first time that it sees 7, as a call on a busy machine may seem to.
func TestACallThatAnswersOnASecondTryIsCompared(t *testing.T) {
	code := fmt.Sprintf(`import os, time
def f(x):
  if x == 7 and not os.path.exists(%[1]q):
    os.mkdir(%[1]q)
    time.sleep(1000)
  return 0 if x == 7 else x`, filepath.Join(t.TempDir(), "seen"))
	says(t, compare(t, oneInt, Options{Inputs: 100, Timeout: time.Second}, "a.py", code, "b.py", "def f(x): return x"),
		"unknown answers: a.py passed a limit, and answered on a second try",
		"on x = 7; 0 from a.py", "!refuted answers", "!error")
}

func TestARunThatComparesTooLittleIsAnError(t *testing.T) {
	const same, raises, exits = "def f(x): return x", "def f(x): return x.days", "import os\ndef f(x): os._exit(3)"
	says(t, compare(t, oneInt, Options{Inputs: 50}, "a.py", raises, "b.py", exits),
		"error: a.py never returned: it raised on", "AttributeError", "error: b.py never returned: it crashed on", "code 3")
	says(t, compare(t, oneInt, Options{Inputs: 50}, "a.py", raises, "b.py", same),
		"refuted agrees", "error: a.py never returned", "AttributeError")
	says(t, compare(t, oneInt, Options{}, "a.py", same, "b.py", same), "error: no input was run")
	says(t, compare(t, oneInt, Options{Inputs: 100},
		"a.py", "import os\ndef f(x): return x if x >= 0 else os._exit(1)",
		"b.py", "def f(x): return x if x >= 0 else x.days"),
		"of which none returned", "error: a.py was not run on")
	says(t, compare(t, oneInt, Options{}, "a.py", same, "b.js", "const f = (x) => x",
		"rows.csv", "x\n1\n99999999999999999999"),
		"error: b.js was not compared on the case x = 99999999999999999999")
	says(t, compare(t, oneInt, Options{}, "a.py", same, "b.py", "def f(x): return 1", "rows.csv", "case,x\none,1\nsum,2"),
		"refuted agrees")
}

func TestUnrepeatableAnswersAreNamedAndLeftOut(t *testing.T) {
	for name, code := range map[string]string{
		"at one input":   "import random\ndef f(x): return x + (random.randrange(1, 99) if x == 777 else 0)",
		"in its type":    "seen = set()\ndef f(x):\n  if x in seen: return None\n  seen.add(x)\n  return x",
		"by its process": "import os\ndef f(x): return os.getpid()",
		"by its history": "seen = []\ndef f(x):\n  seen.append(x)\n  return x + (len(seen) == 50)",
	} {
		t.Run(name, func(t *testing.T) {
			says(t, compare(t, oneInt, Options{Inputs: 500}, "a.py", code, "b.py", "def f(x): return x", "c.py", "def f(x): return +x"),
				"refuted repeatable: a.py does not answer the same twice", "no disagreement among 2", "!refuted agrees")
		})
	}
}

func TestBadImplementationsAreNamedAndTheRestGoOn(t *testing.T) {
	says(t, compare(t, oneInt, Options{Inputs: 200}, "a.py", "def g(): pass", "b.py", "def f(x): return x or None",
		"c.py", "def f(x): return x", "d.py", "def f(y): # again\n  return y"),
		"error: has no function named f", "error: b.py returns the wrong type on 1 of", "x = 0: got null, want Int",
		"warning: d.py is a copy of c.py", "no disagreement among 3")
	says(t, compare(t, oneInt, Options{}, "a.py", "def f(x): return x"), "error: diverge needs two implementations or more, and has only a.py")
}

func TestResultsAreComparedUpTo(t *testing.T) {
	const spec = "function = \"f (xs : List Int) : List Int\"\n"
	files := []string{"a.py", "def f(xs): return sorted(xs)", "b.py", "def f(xs): return xs[::-1]"}
	says(t, compare(t, spec+`up_to = "fun a b => a.Perm b"`, Options{Inputs: 500}, files...), "no disagreement")
	says(t, compare(t, spec, Options{Inputs: 500}, files...), "on xs = [0, 1];")
	says(t, compare(t, spec+`up_to = "fun a b => a = b ∨ ∀ n m : Nat, n * n ≠ 4 * m + 2"`,
		Options{Inputs: 20}, files...),
		"error: up_to could not be evaluated")
}

func TestLawsAreChecked(t *testing.T) {
	says(t, compare(t, oneInt+`[laws]
monotone = "∀ a b : Int, a ≤ b → f a ≤ f b"
idempotent = "∀ a : Int, f (f a) = f a"
fixed = "f 41 = 41"
inner = "∀ a : Int, ∃ b : Int, f a ≤ f b"`, Options{Inputs: 500}, "a.py", "def f(x): return x", "b.py", "def f(x): return x - 2 if x > 40 else x"),
		"b.py breaks monotone; on a = 40, b = 41; f 40 = 40; f 41 = 39", "b.py breaks idempotent; on a = 43;", "b.py breaks fixed; on x = 41",
		"note: the law inner was not checked", "!a.py breaks", "!gap")
}

func TestPreconditions(t *testing.T) {
	const spec = "function = \"f (s : String) : Int\"\n[requires]\nlong = \"s.length = 3 ∧ s.toList.all (·.toNat % 37 = 5)\""
	c := compare(t, spec, Options{Inputs: 300}, "a.py", "def f(s): return 0", "b.py", "def f(s): return len(s) - 3", "rows.csv", "s\nOOO\nab")
	says(t, c, "warning: the preconditions discarded", `error: the case s = "ab" does not meet the precondition long`, "no disagreement")
	if c.Rows[0].Input.String() != `s = "OOO"` {
		t.Errorf("got the rows %v, want the valid case first", c.Rows)
	}
}
