package runner

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tightspec/tightspec/analyze/code/shell"
	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/specfile"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

func options(t testing.TB, signature string) Options {
	t.Helper()
	spec, errs := specfile.Read("spec.toml", fmt.Appendf(nil, "function = %q", signature))
	if errs != nil {
		t.Fatal(errs)
	}
	return Options{Spec: spec, Timeout: time.Minute}
}

func write(t testing.TB, path, code string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(code), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// open loads a file, or runs it as a command if its name ends in .sh.
func open(t testing.TB, path string, o Options) (r *Runner, err error) {
	t.Helper()
	switch filepath.Ext(path) {
	case ".sh":
		r, err = Exec(t.Context(), shell.Parse("sh "+path), o)
	case ".lean":
		o.Lean = toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
		fallthrough
	default:
		r, err = Open(t.Context(), path, o)
	}
	if err == nil {
		t.Cleanup(r.Close)
	}
	return r, err
}

func load(t testing.TB, name, code string, o Options) *Runner {
	t.Helper()
	r, err := open(t, write(t, filepath.Join(t.TempDir(), name), code), o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func callAll(t testing.TB, r *Runner, inputs []core.Bindings) (all []Outcome) {
	t.Helper()
	for len(all) < len(inputs) {
		outcomes, err := r.Call(t.Context(), inputs[len(all):], r.timeout)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, outcomes...)
	}
	return all
}

// expect calls a function of one parameter on each argument, and wants each outcome to start as given.
func expect(t *testing.T, r *Runner, argumentsAndOutcomes ...string) {
	t.Helper()
	var inputs []core.Bindings
	for pair := range slices.Chunk(argumentsAndOutcomes, 2) {
		term, err := specfile.Expr(pair[0], specfile.Scope{}, r.function.Params[0].T)
		if err != nil {
			t.Fatal(err)
		}
		v, _ := eval.Run(term, nil)
		inputs = append(inputs, core.Bindings{{Var: r.function.Params[0], Value: v}})
	}
	for i, outcome := range callAll(t, r, inputs) {
		got, want := outcome.Format(r.function.Result.T), argumentsAndOutcomes[2*i+1]
		if got != want && (outcome.Kind == Returned || !strings.HasPrefix(got, want)) {
			t.Errorf("on %s: got %s, want %s", inputs[i], got, want)
		}
	}
}

func TestValuesCrossUnharmed(t *testing.T) {
	spec, errs := specfile.ReadFile("testdata/order.toml")
	if errs != nil {
		t.Fatal(errs)
	}
	sampler := eval.NewSampler(core.True, 1)
	sampler.Numbers = []core.Int{core.IntOf(1 << 53), core.IntOfBig(new(big.Int).Lsh(big.NewInt(3), 200))}
	for _, c := range "\x01\n\"\\\u2028é日\uFFFD😀" {
		sampler.Chars = append(sampler.Chars, core.IntOf(int64(c)))
	}
	var inputs []core.Bindings
	for range 300 {
		inputs = append(inputs, sampler.Input(spec.Only().Params))
	}
	for _, file := range []string{"order.py", "order_classes.py", "order.js", "order.go", "order.lean"} {
		t.Run(file, func(t *testing.T) {
			r, err := open(t, filepath.Join("testdata", file), Options{Spec: spec, Timeout: time.Minute})
			if err != nil {
				t.Fatal(err)
			}
			for i, got := range callAll(t, r, inputs) {
				want := &core.Node{Fields: slices.Clone(inputs[i][0].Value.(*core.Node).Fields)}
				want.Fields[0] = want.Fields[0].(core.Int).Plus(1)
				want.Fields[2] = &core.Node{Ctor: 1 - want.Fields[2].(*core.Node).Ctor}
				if !core.EqualValues(got.Value, want) {
					t.Fatalf("on %s\ngot %s", inputs[i], got.Format(r.function.Result.T))
				}
			}
		})
	}
}

func TestIdioms(t *testing.T) {
	const huge = "9007199254740993"
	for _, c := range []struct {
		file, signature, code string
		calls                 []string
	}{
		{"float.py", "f (x : Int) : Nat", "def f(x): return x / 2", []string{
			"4", "2", "3", "(wrong type: got 1.5, want Nat", "-2", "(wrong type: got -1.0, want Nat", huge + "0", "(wrong type: got the float"}},
		{"kinds.py", "f (x : Nat) : Int", "def f(x): return [True, None, '1', {1}, float('nan')][x]", []string{
			"0", "(wrong type: got true", "1", "(wrong type: got null", "2", `(wrong type: got "1"`, "3", "(wrong type: got the set {1}",
			"4", "(wrong type: got the float nan", "5", "(raised: IndexError"}},
		{"script.py", "f (x : Nat) : List Nat", "\uFEFFasync def F(x):\r\n  return (i for i in range(x))\r\nif __name__ == '__main__': input()\r\n", []string{"2", "[0, 1]"}},
		{"number.js", "f (x : Int) : Int", "function f(x) { return x * 2 }", []string{
			"-0", "0", huge, "(refused: " + huge + " is beyond 2^53", "2^52", "(refused: the result 9007199254740992 is beyond"}},
		{"converts.js", "f (x : Int) : Int", "exports.f = (x) => x === 0 ? 7 : BigInt(x) * 2n", []string{"0", "7", huge, "18014398509481986"}},
		{"mixes.js", "f (x : Int) : Int", "module.exports = (x) => x + BigInt(1)", []string{"1", "2"}},
		{"half.cjs", "f (s : String) : String", "#!/usr/bin/env node\nconst f = (s) => s[0]\nif (require.main === module) throw 1", []string{
			`"ab"`, `"a"`, `"😀"`, `(wrong type: got a string with the lone surrogate \ud83d`, `""`, "(wrong type: got null"}},
		{"default.mjs", "parseInt (s : String) : Option Int", "export default (s) => s ? s.length : undefined", []string{`"ab"`, "some 2", `""`, "none"}},
		{"narrow.go", "f (x : Int) : Option (Int × Char)", "//go:build ignore\n\npackage p\nfunc F(x int8) (int8, byte, bool) { return 6 / x, 'a', x > 0 }", []string{
			"2", "some (3, 'a')", "-1", "none", "0", "(raised: panic: runtime error: integer divide", "128", "(refused: 128 does not fit in Go's int8"}},
		{"deep.go", "f (x : Nat) : Nat", "package p\nfunc f(x int) int { if x == 0 { return 0 }; return f(x) + 1 }", []string{
			"1", "(crashed: exited with code 2: fatal error: stack overflow", "0", "0"}},
		{"bytes.go", "f (s : String) : Except String String", "import \"errors\"\nfunc f(s []byte) (string, error) {\n" +
			"if len(s) == 0 { return \"\", errors.New(\"empty\") }\nreturn string(s[:1]), nil }", []string{
			`"ab"`, `.ok "a"`, `""`, `.error "empty"`, `"é"`, `(wrong type: got the string "\xc3"`}},
	} {
		t.Run(c.file, func(t *testing.T) { expect(t, load(t, c.file, c.code, options(t, c.signature)), c.calls...) })
	}
}

func TestAClassThatNeedsMoreIsNotBuilt(t *testing.T) {
	spec, _ := specfile.Read("spec.toml", []byte("function = \"f (b : Box) : Int\"\ndefinitions = \"structure Box where\\n  size : Int\""))
	r := load(t, "box.py", "class Box:\n  def __init__(self, size, owner): pass\ndef f(b): return b.size", Options{Spec: spec, Timeout: time.Minute})
	input := core.Bindings{{Var: r.function.Params[0], Value: &core.Node{Fields: []core.Value{core.IntOf(7)}}}}
	if got := callAll(t, r, []core.Bindings{input})[0].Format(core.IntType); got != "7" {
		t.Errorf("got %s, want 7", got)
	}
}

func TestGoFileImportsFromItsModule(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.mod"), "module example.test/shop\n\ngo 1.18\n")
	write(t, filepath.Join(dir, "internal", "rates", "rates.go"), "package rates\nconst Shipping = 499\n")
	path := write(t, filepath.Join(dir, "cart", "cart.go"), "package cart\nimport \"example.test/shop/internal/rates\"\nfunc F(x int) int { return x + rates.Shipping }")
	r, err := open(t, path, options(t, "f (x : Int) : Int"))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, r, "1", "500")
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the user's folder now holds %v", entries)
	}
}
