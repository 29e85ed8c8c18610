package specfile

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/xeipuuv/gojsonschema"

	"github.com/tightspec/tightspec/verdict"
)

// TestSchema holds the schema for editors to what the reader takes.
func TestSchema(t *testing.T) {
	text, err := os.ReadFile("../schema/spec.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	schema, err := gojsonschema.NewSchema(gojsonschema.NewBytesLoader(text))
	if err != nil {
		t.Fatal(err)
	}
	faults := func(source string) []gojsonschema.ResultError {
		var document map[string]any
		if _, err := toml.Decode(source, &document); err != nil {
			t.Fatal(err)
		}
		result, err := schema.Validate(gojsonschema.NewGoLoader(document))
		if err != nil {
			t.Fatal(err)
		}
		return result.Errors()
	}

	var listed struct{ Properties map[string]json.RawMessage }
	if err := json.Unmarshal(text, &listed); err != nil {
		t.Fatal(err)
	}
	for _, key := range allKeys {
		if listed.Properties[key] == nil {
			t.Errorf("the schema lacks the key %s", key)
		}
	}

	top, _ := filepath.Glob("../specs/*.toml")
	nested, _ := filepath.Glob("../specs/*/*.toml")
	if len(top) == 0 {
		t.Fatal("found no specs")
	}
	for _, path := range slices.Concat(top, nested) {
		if source, err := os.ReadFile(path); err != nil {
			t.Error(err)
		} else if !IsSpec(source) {
			continue
		} else if found := faults(string(source)); len(found) > 0 {
			t.Errorf("%s: %v", path, found)
		}
	}

	const head = "function = 'f : Nat'\n"
	for _, check := range verdict.CheckNames() {
		if found := faults(head + "waive.'" + check + " subject' = 'why'"); len(found) > 0 {
			t.Errorf("a waiver of %s: %v", check, found)
		}
	}
	for _, source := range []string{"requirement = 'alone'", "function = 3", head + "ensure.a = 'true'", head + "ensures.a = 1",
		head + "ensures.a.source = 'me'", head + "ensures.a = { expr = 'true', by = 'me' }", head + "waive.determinate = 'why'", head + "waive.determined = ''"} {
		if _, errs := Read("spec.toml", []byte(source)); errs == nil || len(faults(source)) == 0 {
			t.Errorf("the reader and the schema must both refuse %q", source)
		}
	}
}
