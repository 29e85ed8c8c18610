package runner

import "testing"

func TestFloatsCrossUnharmed(t *testing.T) {
	for name, code := range map[string]string{
		"f.py":   "def f(xs): return [-x for x in xs]",
		"f.js":   "const f = (xs) => xs.map((x) => -x)",
		"f.go":   "package p\nfunc F(xs []float64) (ys []float64) { for _, x := range xs { ys = append(ys, -x) }; return }",
		"f.lean": "def f (xs : List Float) := xs.map (- ·)",
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, load(t, name, code, options(t, "f (xs : List Float) : List Float")),
				"[0, -0.0, 1, 0.1]", "[-0.0, 0.0, -1.0, -0.1]",
				"[0 / 0, 1 / 0, -1 / 0]", "[0.0 / 0.0, -1.0 / 0.0, 1.0 / 0.0]",
				"[0.30000000000000004, 9007199254740994, -1.7976931348623157e308, 5e-324, 1.5e-7]",
				"[-0.30000000000000004, -9007199254740994.0, 1.7976931348623157e308, -5e-324, -1.5e-7]")
		})
	}
	narrow := load(t, "f.go", "package p\nfunc F(x float32) float32 { return x }", options(t, "f (x : Float) : Float"))
	expect(t, narrow, "0.1", "(refused: a Float does not fit in Go's float32")
}
