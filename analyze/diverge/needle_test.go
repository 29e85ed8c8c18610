package diverge

import (
	"cmp"
	"fmt"
	"regexp"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"
	"time"
)

// Each pair differs where a condition holds that only one source states.
func TestNeedles(t *testing.T) {
	const types = "definitions = \"\"\"\nstructure Box where\n  width : Nat\n  label : String\n  sealed : Bool\ninductive Mode | air | sea | rail\n\"\"\"\n"
	for _, c := range []struct{ params, requires, condition, witness string }{
		{"(x : Int)", "", "x == -48_611", "x = -48611"},
		{"(x : Int)", "", "x == 0xBEEF", "x = 48879"},
		{"(x : Int)", "", "x == 7 * 24 * 3600", "x = 604800"},
		{"(x : Int)", "", "3 * x + 11 == 70214", "x = 23401"},
		{"(x : Nat)", "", "x == 2**70 + 9", "x = 1180591620717411303433"},
		{"(a b c d : Int)", "", "d == 5150 and b == 271 and a == -33 and c == 90001", "a = -33, b = 271, c = 90001, d = 5150"},
		{"(a b : Nat)", "b ≤ a", "a - b == 6121 and b > 9", "a = 6131, b = 10"},
		{"(a b : Nat)", "2 * b < a ∧ a % 10 = 0", "b == 44017", "b = 44017"},
		{"(xs : List Int) (k : Int)", "", "k == 77 and xs == [31, 4, -15, 92, 6]", "xs = [31, 4, -15, 92, 6], k = 77"},
		{"(xs : List Nat)", "xs.length ≥ 3", "sum(xs) == 81233", "xs = ["},
		{"(xs : List Nat)", "", "len(xs) == 137", "xs = [0, 0, 0,"},
		{"(xs : List Int)", "xs.Pairwise (· < ·)", "len(xs) > 2 and xs[1] == 5077", ", 5077, "},
		{"(s : String) (n : Nat)", "", `s == "Zoë\\t7" and n == 412`, `s = "Zoë\\t7", n = 412`},
		{"(s : String)", "", `s.startswith("VIP-") and s.endswith("/x")`, `s = "VIP-/x"`},
		{"(s : String)", "", `__import__("re").fullmatch("^(admin|root)$", s) is not None and s > "b"`, `s = "root"`},
		{"(s : String)", "", "list(s.encode()) == [0x51, 0x37, 0x7a]", `s = "Q7z"`},
		{"(y m d : Nat)", "m ≤ 12 ∧ d ≤ 31", "y * 10000 + m * 100 + d == 20240229", "y = 2024, m = 2, d = 29"},
		{"(a b : Int)", "", "a + b == 90210 and a - b == 1044", "a = 45627, b = 44583"},
		{"(c : Char)", "", "ord(c) == 0x20AC", "c = '€'"},
		{"(o : Option Int) (m : Mode)", "", `m == "rail" and o == 9973`, "o = some 9973, m = .rail"},
		{"(bs : List Box)", "", `any(b.width == 3301 and b.label == "glass" and b.sealed for b in bs)`, `[{ width := 3301, label := "glass", sealed := true }]`},
	} {
		t.Run(c.condition, func(t *testing.T) {
			spec := fmt.Sprintf("function = \"f %s : Bool\"\n%s[requires]\nr = \"True ∧ %s\"", c.params, types, cmp.Or(c.requires, "True"))
			names := strings.Fields(regexp.MustCompile(`\(|:[^)]*\)`).ReplaceAllString(c.params, ""))
			code := fmt.Sprintf("def f(%s): return %s", strings.Join(names, ", "), c.condition)
			says(t, compare(t, spec, Options{Inputs: DefaultInputs / 5}, "a.py", code, "b.js", "const f = () => BigInt(0) > 0"), "refuted agrees", c.witness)
		})
	}
}

// Neither source holds the threshold, so only bisection can land on it.
func TestComputedThreshold(t *testing.T) {
	says(t, compare(t, oneInt, Options{Inputs: 3000},
		"a.py", "import math\ndef f(x): return x + (9 if x > math.factorial(8) else 0)",
		"b.py", "import math\ndef f(x): return x + (9 if x >= math.factorial(8) else 0)"), "when x = 40320?")
}

// BenchmarkMemory reports the largest live heap over a comparison, at two numbers of inputs.
func BenchmarkMemory(b *testing.B) {
	peak := func(inputs int) float64 {
		runtime.GC()
		done, largest := make(chan struct{}), make(chan uint64)
		go func() {
			sample, most := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(0)
			for {
				select {
				case <-done:
					largest <- most
					return
				case <-time.After(5 * time.Millisecond):
					metrics.Read(sample)
					most = max(most, sample[0].Value.Uint64())
				}
			}
		}()
		c := compare(b, `function = "f (xs : List Int) (n : Int) : Int"`, Options{Inputs: inputs},
			"a.py", "def f(xs, n): return sum(xs) // (n or 7)", "b.js", "const f = (xs, n) => Math.trunc(xs.reduce((a, b) => a + b, 0) / (n || 7))")
		if close(done); c.Counts.Run < inputs*8/10 {
			b.Fatalf("ran %d of %d inputs", c.Counts.Run, inputs)
		}
		return float64(<-largest) / (1 << 20)
	}
	for b.Loop() {
		few, many := peak(DefaultInputs), peak(10*DefaultInputs)
		b.ReportMetric(few, "MiB")
		b.ReportMetric(many, "MiB-at-10x")
		b.ReportMetric(many/few, "growth")
	}
}
