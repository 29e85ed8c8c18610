package check_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/samber/lo"

	reader "github.com/tightspec/tightspec/lean/read"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/lean/toolchain"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
	"github.com/tightspec/tightspec/verdict"
)

// Only a Lean file can name a finite map, so these random interfaces go through the Lean reader too.

const mapDefinitions = `
deriving instance DecidableEq for Color
abbrev Flags := Std.ExtHashMap Bool Unit
def bits (m : Flags) : Nat := (if m.contains false then 1 else 0) + (if m.contains true then 2 else 0)
`

var mapType = smallType{name: "Flags", asNumber: "(bits %s)", values: []string{
	"(∅ : Flags)", "((∅ : Flags).insert false ())", "((∅ : Flags).insert true ())",
	"(((∅ : Flags).insert true ()).insert false ())",
}}

func newRandomMapInterface(seed uint64) *randomInterface {
	draw := generator{Rand: rand.New(rand.NewPCG(seed, 4))}
	s := &randomInterface{a: oneOf(draw.Rand, boolType, colorType), b: mapType}
	if draw.IntN(2) == 0 {
		s.a, s.b = s.b, s.a
	}
	s.draw(draw, lawNames[:4])
	return s
}

func (s *randomInterface) inLean(namespace string) string {
	text := fmt.Sprintf("namespace %s\nstructure Pair where\n  f : %s → %s\n  g : %[3]s → %[2]s\n", namespace, s.a.name, s.b.name)
	text += fmt.Sprintf("def own : Pair := ⟨fun x => %s, fun x => %s⟩\n", tableText(s.a, s.b, s.own.f), tableText(s.b, s.a, s.own.g))
	for _, name := range lawNames {
		if law, ok := s.laws[name]; ok {
			text += fmt.Sprintf("def spec_%s (p : Pair) : Prop := %s\n", name, strings.NewReplacer("(f ", "(p.f ", "(g ", "(p.g ").Replace(law.text))
		}
	}
	return text + "end " + namespace + "\n"
}

func TestRandomMapsAgreeWithBruteForce(t *testing.T) {
	t.Parallel()
	options, wanted := withZ3(t), reader.Options{Specs: []string{"spec_*"}}
	runner := toolchain.New(toolchain.Options{Finder: toolstest.Finder(t)})
	counts := map[string]int{}
	for seeds := range slices.Chunk(lo.RangeFrom(*firstSeed, int(*randomSpecs/10)), 50) {
		source, randoms := "import Std\n"+smallDefinitions+mapDefinitions, map[string]*randomInterface{}
		for _, seed := range seeds {
			name := fmt.Sprint("Seed", seed)
			randoms[name] = newRandomMapInterface(seed)
			source += randoms[name].inLean(name)
		}
		path := filepath.Join(t.TempDir(), "Random.lean")
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := reader.Elaborate(t.Context(), runner, path, &settings.File{}, wanted)
		if err != nil || len(file.Errors) > 0 {
			t.Fatal(err, file.Errors, source)
		}
		for _, target := range reader.Specs([]*reader.File{file}, wanted, func(string) bool { return true }).Targets {
			counts["specs"]++
			for _, r := range run(t, target.Spec, options, verdict.Determined) {
				name, field, _ := strings.Cut(r.Function, ".Pair.")
				if r.Subject != "" {
					continue
				}
				counts[r.Verdict().String()]++
				r.Function, r.Witness = field, &verdict.Witness{} // its functions have no table here
				if fault := randoms[name].fault(t, target.Spec, r, false); fault != "" || r.Failed() {
					t.Errorf("%s is %v (%s), and %s\n%s", field, r.Verdict(), r.Message, fault, randoms[name].inLean(name))
				}
			}
		}
	}
	t.Log(counts)
	if counts["proved"] == 0 || counts["refuted"] == 0 {
		t.Errorf("want both verdicts, got %v", counts)
	}
}
