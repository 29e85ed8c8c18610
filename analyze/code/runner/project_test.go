package runner

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

// projects writes out the small projects of testdata, and returns their folder.
func projects(t *testing.T) string {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/projects.txtar")
	dir := t.TempDir()
	if err == nil {
		err = txtar.Write(archive, dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

const calendarTypes = `
structure Date where
  year : Nat
  month : Nat
  day : Nat
structure Cart where
  items : Int
`

// show calls a function on arguments that are written as in a spec.
func show(t *testing.T, r *Runner, spec *core.Spec, arguments string) Outcome {
	t.Helper()
	var input core.Bindings
	for i, text := range strings.Split(arguments, "; ") {
		param := spec.Only().Params[i]
		term, err := specfile.Expr(text, specfile.Scope{Datas: spec.Datas}, param.T)
		if err != nil {
			t.Fatal(err)
		}
		v, _ := eval.Run(term, nil)
		input = append(input, core.Binding{Var: param, Value: v})
	}
	outcome, err := r.Show(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// Each case gives the signature, or "" to have it inferred; then arguments, the outcome, and the call as source.
func TestRealCodeLoadsAndItsValuesCross(t *testing.T) {
	dir := projects(t)
	for _, c := range []struct {
		target, signature string
		calls             [][3]string
	}{
		{"py/src/shop/fees.py:fee", "", [][3]string{{"0.1; true", "50.2", "fee(Decimal('0.1'), rush=True) == Decimal('50.2')"},
			{"1.0 / 0.0; true", "(refused: a Decimal is given finite", ""}}},
		{"py/src/shop/fees.py:scaled", "f (x offset : Int) : Int", [][3]string{{"1; 5", "15", "scaled(1, offset=5) == 15"}}},
		{"py/src/shop/fees.py:due", "", [][3]string{
			{"⟨⟨2024, 2, 28⟩, .GOLD⟩", "{ year := 2024, month := 2, day := 29 }",
				"due(Order(placed=datetime.date(2024, 2, 28), tier=Tier.GOLD)) == datetime.date(2024, 2, 29)"},
			{"⟨⟨2023, 2, 29⟩, .GOLD⟩", "(refused: it is no date", ""}}},
		{"py/src/shop/fees.py:stocked", "", [][3]string{{`[("b", 1), ("c", 0), ("a", 2)]`, `["a", "b"]`, "stocked({'b': 1, 'c': 0, 'a': 2}) == {'a', 'b'}"},
			{`[("a", 1), ("a", 2)]`, "(refused: a list with a repeat is no dict", ""}}},
		{"py/src/shop/fees.py:inverse", "f (d : List (Int × Int)) : List (Int × Int)", [][3]string{{"[(1, 9), (2, 8)]", "[(8, 2), (9, 1)]", ""}}},
		{"py/src/shop/fees.py:Cart.total", "", [][3]string{{"⟨3⟩; 2", "6", "Cart(items=3).total(2) == 6"}}},
		{"py/src/shop/fees.py:Counter.bump", "", [][3]string{{"1", "1", "Counter().bump(1) == 1"}, {"1", "1", ""}}},
		{"py/src/shop:fee", "f (x : Int) (rush : Bool) : Int", [][3]string{{"1; false", "51", ""}}},
		{"py/loose/part.py", "weekday (d : Date) : Int", [][3]string{{"⟨2024, 1, 2⟩", "51", ""}, {"⟨2024, 13, 2⟩", "(refused: it is no date", ""}}},
		{"py/loose/part.py", "gap (a b : Date) : Int", [][3]string{{"⟨2024, 2, 1⟩; ⟨2024, 3, 1⟩", "29", ""}}},
		{"py/loose/part.py", "price (prices : List (String × Int)) (name : String) : Int", [][3]string{{`[("a", 7)]; "a"`, "7", ""}}},
		{"js/node_modules/pad", "f (s : String) : String", [][3]string{{`"a"`, `" a"`, `pad("a") === " a"`}}},
		{"js/cart.mjs:Cart.total", "f (cart : Cart) (price : Int) : Int", [][3]string{{"⟨3⟩; 2", "6", ""}}},
		{"js/cart.mjs:label", "f (s : String) : String", [][3]string{{`"a"`, `" a!"`, ""}}},
		{"js/tools.cjs:stocked", "f (m : List (String × Int)) : List String", [][3]string{
			{`[("b", 1), ("a", 2)]`, `["a", "b"]`, `util.isDeepStrictEqual(stocked(new Map([["b", 1], ["a", 2]])), new Set(["b", "a"]))`}}},
		{"js/tools.cjs:doubled", "f (m : List (String × Int)) : List (String × Int)", [][3]string{{`[("b", 1), ("a", 2)]`, `[("a", 4), ("b", 2)]`, ""}}},
		{"js/tools.cjs:tomorrow", "f (d : Date) : Date", [][3]string{{"⟨2023, 2, 28⟩", "{ year := 2023, month := 3, day := 1 }", ""},
			{"⟨2023, 2, 29⟩", "(refused: it is no Date", ""}}},
		{"go/cart:Cart.Due", "", [][3]string{
			{`⟨[("a", 2)], .Gold, ⟨2024, 2, 28, 0, 0, 0⟩⟩`, `({ year := 2024, month := 3, day := 2, hour := 0, minute := 0, second := 0 }, ["a"])`, ""},
			{`⟨[], .Plain, ⟨2024, 2, 28, 0, 0, 0⟩⟩`, "(raised: empty", ""}}},
	} {
		t.Run(c.target, func(t *testing.T) {
			target := ParseTarget(filepath.Join(dir, c.target))
			o := Options{Name: target.Name, Timeout: time.Minute}
			var err error
			if c.signature == "" {
				o.Spec, err = Infer(t.Context(), target.Path, o)
			} else {
				o.Spec, _ = specfile.Read("spec.toml", []byte("function = '"+c.signature+"'\ndefinitions = '''"+calendarTypes+"'''"))
			}
			if err != nil {
				t.Fatal(err)
			}
			r, err := open(t, target.Path, o)
			if err != nil {
				t.Fatal(err)
			}
			for _, call := range c.calls {
				outcome := show(t, r, o.Spec, call[0])
				got := outcome.Format(o.Spec.Only().Result.T)
				if got != call[1] && (outcome.Kind == Returned || !strings.HasPrefix(got, call[1])) {
					t.Errorf("on %s: got %s, want %s", call[0], got, call[1])
				}
				if call[2] != "" && outcome.Holds != call[2] {
					t.Errorf("on %s: got the source %s, want %s", call[0], outcome.Holds, call[2])
				}
			}
		})
	}
}

func TestASignatureThatCannotBeInferred(t *testing.T) {
	dir := projects(t)
	for text, want := range map[string]string{
		"py/src/shop/fees.py":           "does not have just one function: name one",
		"py/src/shop/fees.py:absent":    "has no function named absent; found: ",
		"py/src/shop/fees.py:inverse":   "the parameter d of inverse has no annotation",
		"py/src/shop/fees.py:apply":     "the parameter f of apply has the type Callable[[int], int], which cannot cross",
		"js/tools.cjs:stocked":          "no signature is read from JavaScript",
		"go/cart/rates.go:Apply":        "the parameter f of Apply has the type func(int) int, which cannot cross",
		"go/cart/rates.go:Cart.Missing": "has no function named Cart.Missing",
	} {
		target := ParseTarget(filepath.Join(dir, text))
		_, err := Infer(t.Context(), target.Path, Options{Name: target.Name})
		if _, ok := errors.AsType[*core.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an input error with %q", text, err, want)
		}
	}
}

func TestTheProjectsVirtualEnvironmentIsUsed(t *testing.T) {
	dir := t.TempDir()
	python, err := Python(filepath.Join(dir, "a.py"), dir)
	if err == nil {
		err = exec.Command(python, "-m", "venv", "--without-pip", filepath.Join(dir, ".venv")).Run()
	}
	packages, _ := filepath.Glob(filepath.Join(dir, ".venv", "lib", "*", "site-packages"))
	if err != nil || packages == nil {
		t.Fatal("no virtual environment was made: ", err)
	}
	t.Setenv("TIGHTSPEC_PYTHON3", "")
	write(t, filepath.Join(packages[0], "only_here.py"), "RATE = 7")
	write(t, filepath.Join(dir, "pyproject.toml"), "")
	path := write(t, filepath.Join(dir, "src", "a.py"), "from only_here import RATE\ndef f(x): return x * RATE")
	r, err := open(t, path, options(t, "f (x : Int) : Int"))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, r, "2", "14")
}
