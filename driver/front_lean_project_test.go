package driver

import (
	"slices"
	"testing"
)

func TestAnImportIsFoundHoweverItIsWritten(t *testing.T) {
	for text, module := range map[string]string{
		"import C\r\nimport A.B\r\n":                  "A.B",
		"module\npublic meta import all A.B -- why\n": "A.B",
		"import /- old /- x -/ was -/ A.B":            "A.B",
		"import all/- why -/\n  -- because\n  A.B":    "A.B",
		"import A.B@[simp] theorem t : True := ⟨⟩":    "A.B",
		"-- what to import\nimport A.B--C":            "A.B",
		"import C import«My Lib».«A-B».C₁":            "My Lib.A-B.C₁",
		"import allies":                               "allies",
	} {
		if got := importsIn(text); !slices.Contains(got, module) {
			t.Errorf("%q: got %q, want %s", text, got, module)
		}
	}
}

func TestANamespaceIsNoImport(t *testing.T) {
	if got := importsIn("import Lib.Basic -- for Lib\nnamespace Lib\nopen Other"); !slices.Equal(got, []string{"Lib.Basic"}) {
		t.Errorf("got %q, want only Lib.Basic", got)
	}
}
