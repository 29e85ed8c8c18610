package source

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tightspec/tightspec/core"
)

func TestLiterals(t *testing.T) {
	const code = `if x == -7 or x - 8 == 0x1F: return 1_000n, 2e3, 007 # 99
		s = 'it\'s' + "\u00e9\u{1F600}\ud83d\ude00" + x2`
	var got []string
	for _, l := range Scan(code, Hashes).Literals() {
		if got = append(got, l.String); !l.Quoted {
			got[len(got)-1] = l.Number.String()
		}
	}
	if want := []string{"-7", "8", "31", "1000", "2000", "7", "it's", "é😀😀"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDerived(t *testing.T) {
	for code, want := range map[string]int64{
		"x == 60 * 60 * 24":                    86400,
		"x == (1 << 20) - 3":                   1<<20 - 3,
		"x == 10**9 + 7":                       1e9 + 7,
		"def a : Nat := 70\ndef b := a * 11":   770,
		"const A = 12; const B = A * A; B + 5": 149,
		`x == int("4321")`:                     4321,
		"free from $49.99":                     4999,
		"free from $50":                        5000,
		"x == 1 / 0 or x == 1 << 99999 or 5":   5,
	} {
		if got := Scan(code, Unknown).Derived(); !slices.ContainsFunc(got, func(n core.Int) bool { return n.Is(want) }) {
			t.Errorf("%s: got %v, want %d among them", code, got, want)
		}
	}
	if got := ScanProse("over 12,500 cents").Literals(); !got[len(got)-1].Number.Is(12500) {
		t.Errorf("got %v, want 12500 last", got)
	}
}

func TestFragments(t *testing.T) {
	if got := Scan(`/^(admin|root)$/.test(s) || s == "vip-gold" || c == [72, 105]`, Slashes).Fragments(); fmt.Sprint(got) != "[admin root vip gold Hi]" {
		t.Errorf("got %q", got)
	}
}

func TestFingerprint(t *testing.T) {
	original := Scan("def f(a, b):\n    return max(a - b, 0)", Hashes).Fingerprint()
	for code, same := range map[string]bool{
		"def f(x,y):  # mine\n  \"\"\"Doc.\"\"\"\n  return max(x-y, 0)": true,
		"def f(a, b): return max(b - a, 0)":                             false,
		"def f(a, b): return min(a - b, 0)":                             false,
		"def f(a, b): return max(a - b, 1)":                             false,
	} {
		if got := Scan(code, Hashes).Fingerprint() == original; got != same {
			t.Errorf("%q is a copy: %v, want %v", code, got, same)
		}
	}
}

func TestSpelling(t *testing.T) {
	data := &core.Data{Ctors: []core.Ctor{{Name: "onHold", Fields: []core.Slot{{Name: "unitPrice"}, {Name: "count"}}}, {Name: "none"}}}
	got := Scan(`UNIT_PRICE = r.unit_price; r.count; s == "ON_HOLD" or s is None`, Hashes).Spelling([]*core.Data{data})
	if want := "map[unitPrice:unit_price] map[onHold:ON_HOLD]"; fmt.Sprint(got.Fields, got.Ctors) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
