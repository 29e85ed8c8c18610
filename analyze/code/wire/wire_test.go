package wire

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/eval"
	"github.com/tightspec/tightspec/specfile"
)

const everything = `function = """f (n : Nat) (c : Char) (s : String) (xs : Array Int) (o : Option Unit) (oo : Option (Option Bool))
  (p : (Int × Int) × Bool × Unit) (e : Except String Int) (r : Item) (t : Tree) : Int"""
definitions = """
structure Item where
  unitPrice : Nat
  note : Option String
inductive Tree where
  | leaf
  | node (left : Tree) (value : Int)
"""`

func params(t testing.TB) []*core.Var {
	t.Helper()
	spec, errs := specfile.Read("spec.toml", []byte(everything))
	if errs != nil {
		t.Fatal(errs)
	}
	return spec.Only().Params
}

func TestDecode(t *testing.T) {
	types := map[string]*core.Type{}
	for _, p := range params(t) {
		types[p.Name] = p.T
	}
	for _, c := range [][3]string{
		{"n", `123456789012345678901234567890`, "123456789012345678901234567890"},
		{"n", `1.5e3`, "1500"},
		{"n", `-0`, "0"},
		{"n", `1e22`, "got 1e22, want Nat"},
		{"n", `-1`, "got -1, want Nat"},
		{"c", `"\ud83d\ude00"`, "'😀'"},
		{"c", `"ab"`, `got "ab", want Char`},
		{"s", `"\\ud800\ufffd"`, "\"\\\\ud800\uFFFD\""},
		{"s", `"\ud800"`, `got a string with the lone surrogate \ud800, want Unicode text`},
		{"s", "\"\xff\"", "got a string that is not UTF-8, want Unicode text"},
		{"xs", `[1, "2"]`, `element 2: got "2", want Int`},
		{"o", `[]`, "some ()"},
		{"oo", `{"some": null}`, "some none"},
		{"oo", `"none"`, "none"},
		{"p", `[[1, 2], true, null]`, "((1, 2), true, ())"},
		{"p", `[1, 2]`, "got [1, 2], want (Int × Int) × Bool × Unit"},
		{"e", `{"Ok": 3}`, ".ok 3"},
		{"r", `{"UNIT_PRICE": 3}`, "{ unitPrice := 3, note := none }"},
		{"r", `{"note": "a"}`, `got {"note": "a"}, want Item with the field unitPrice`},
		{"r", `{"unitPrice": 1, "unit_price": 2}`, `got {"unitPrice": 1, "unit_price": 2}, want Item with the fields unitPrice, note, once each`},
		{"t", `{"node": {"value": 1, "left": "LEAF"}}`, ".node .leaf 1"},
		{"t", `"node"`, `got "node", want Tree: one of leaf, node`},
	} {
		var got string
		if v, err := Decode([]byte(c[1]), types[c[0]]); err != nil {
			got = err.Error()
		} else {
			got = core.FormatValue(v, types[c[0]])
		}
		if got != c[2] {
			t.Errorf("%s as %s:\n got %s\nwant %s", c[1], types[c[0]], got, c[2])
		}
	}
}

func survives(t *testing.T, v core.Value, of *core.Type) {
	t.Helper()
	text := Spelling{}.Append(nil, v, of)
	if back, err := Decode(text, of); !json.Valid(text) || err != nil || !core.EqualValues(v, back) {
		t.Fatalf("%s was written as %s, and did not come back: %v", core.FormatValue(v, of), text, err)
	}
}

func TestValuesSurvive(t *testing.T) {
	sampler, vars := eval.NewSampler(core.True, 1), params(t)
	sampler.Chars = []core.Int{core.IntOf(1), core.IntOf('"'), core.IntOf(0x2028), core.IntOf(0xFFFD), core.IntOf(core.MaxChar)}
	for range 300 {
		for _, b := range sampler.Input(vars) {
			survives(t, b.Value, b.Var.T)
		}
	}
}

func TestParseReply(t *testing.T) {
	for line, want := range map[string]bool{
		`{"ready": true}`:                   true,
		`{"result": null, "id": 1}`:         true,
		`debug {x} {"id": 2, "error": ""} `: true,
		`{"id": 1}`:                         false,
		`{"result": 1}`:                     false,
		`{"id": 1, "result": 1`:             false,
		strings.Repeat("{", 1<<16):          false,
	} {
		if _, got := ParseReply([]byte(line)); got != want {
			t.Errorf("%.40s: is a reply: %v, want %v", line, got, want)
		}
	}
}

// FuzzReply wants any line to be ignored, refused, or read as a value of the type asked for.
func FuzzReply(f *testing.F) {
	vars := params(f)
	for _, b := range eval.NewSampler(core.True, 1).Input(vars) {
		f.Add(append(Spelling{}.Append([]byte(`{"id":1,"result":`), b.Value, b.Var.T), '}'))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		reply, _ := ParseReply(line)
		for _, p := range vars {
			if v, err := Decode(reply.Result, p.T); err == nil {
				survives(t, v, p.T)
			}
		}
	})
}
