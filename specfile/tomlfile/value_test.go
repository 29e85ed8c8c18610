package tomlfile

import (
	"fmt"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

const sample = `z = "a\tb\u00e9é!" # = "[
"quoted\u002Ekey" = 'c:\!'
long = """
 x \
   y""!"""""
raw = '''\''!'''
list = [ 1, # ]
  true, { k.deep = "!" }, 1979-05-27 07:32:00 ]
[[step]]
say = "!"
[[step]]
[step.inner]
say = "!"
[ a . 'b' ]
`

func describe(v *Value) string {
	text := fmt.Sprintf("%s@%d:%d", v.Key, v.KeyPos.Line, v.KeyPos.Column)
	if i := strings.Index(v.Source.Text, "!"); i >= 0 {
		return fmt.Sprintf("%s=%q!%v", text, v.Source.Text, v.Source.Places[i])
	}
	if v.Kind != Array && v.Kind != Table {
		return fmt.Sprintf("%s=%s(%d %v)", text, v.Kind, v.Integer, v.Boolean)
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = describe(item)
	}
	return text + "[" + strings.Join(items, " ") + "]"
}

func TestPlaces(t *testing.T) {
	root, err := Parse("a.toml", []byte(sample))
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		`z@1:1="a\tbéé!"!{1 17}`,
		`quoted.key@2:1="c:\\!"!{2 25}`,
		`long@3:1=" x y\"\"!\"\""!{5 7}`,
		`raw@6:1="\\''!"!{6 13}`,
		`list@7:1[list@7:1=an integer(1 false) list@7:1=a boolean(0 true) list@7:1[k@8:11[deep@8:13="!"!{8 21}]] ` +
			`list@7:1=a fraction or a date(0 false)]`,
		`step@9:3[step@9:3[say@10:1="!"!{10 8}] step@9:3[inner@12:7[say@13:1="!"!{13 8}]]]`,
		`a@14:3[b@14:7[]]`,
	}
	if len(root.Items) != len(want) {
		t.Fatalf("got %s", describe(root))
	}
	for i, item := range root.Items {
		if got := describe(item); got != want[i] {
			t.Errorf("got  %s\nwant %s", got, want[i])
		}
	}
}

// The scanner places every string of a file that the decoder accepts.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	var placed func(*Value) bool
	placed = func(v *Value) bool {
		ok := v.Kind != String || v.Source.Places != nil
		for _, item := range v.Items {
			ok = ok && placed(item)
		}
		return ok
	}
	f.Fuzz(func(t *testing.T, source string) {
		root, err := Parse("a.toml", []byte(source))
		if err != nil && err.Pos.Line < 1 || err == nil && !placed(root) {
			t.Fatalf("a place is missing: %v", err)
		}
		if _, fault := toml.Decode(source, &struct{}{}); fault == nil && err != nil &&
			!strings.Contains(err.Message, "limit") && !strings.Contains(err.Message, "defined twice") && !strings.Contains(err.Message, "UTF") {
			t.Fatalf("the decoder accepts this, and we say: %v", err)
		}
	})
}
