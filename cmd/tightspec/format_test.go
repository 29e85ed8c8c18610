package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tightspec/tightspec/report"
)

// The files in testdata/format1 are as a user of the first release has them. They are never edited.
func savedReports(t *testing.T) map[string]any {
	paths, _ := filepath.Glob("testdata/format1/*.json")
	if len(paths) == 0 {
		t.Fatal("found no saved report")
	}
	reports := map[string]any{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		must(t, err)
		reports[path] = decoded(t, string(data))
	}
	return reports
}

func decoded(t *testing.T, text string) (value any) {
	must(t, json.Unmarshal([]byte(text), &value))
	return value
}

// replayed runs `tightspec report` in this process, so that a panic is not caught.
func replayed(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	root := newRoot(newApp(t.Context(), &out, io.Discard))
	root.SetArgs(append([]string{"report"}, args...))
	err := root.Execute()
	return out.String(), err
}

// lost returns the path of a part of old that now lacks or has changed, or "".
func lost(old, now any) string {
	switch old := old.(type) {
	case map[string]any:
		fields, _ := now.(map[string]any)
		for name, value := range old {
			if path := lost(value, fields[name]); path != "" {
				return "." + name + path
			}
		}
	case []any:
		items, ok := now.([]any)
		if !ok || len(items) != len(old) {
			return " has another length"
		}
		for i, item := range old {
			if path := lost(item, items[i]); path != "" {
				return fmt.Sprintf("[%d]%s", i, path)
			}
		}
	default:
		if old != now {
			return fmt.Sprintf(" was %v, and is %v", old, now)
		}
	}
	return ""
}

func TestSavedReportsKeepEveryField(t *testing.T) {
	for path, saved := range savedReports(t) {
		out, err := replayed(t, path, "--format", "json")
		must(t, err)
		if what := lost(saved, decoded(t, out)); what != "" {
			t.Errorf("%s: %s", path, what)
		}
	}
}

// damage calls visit with each kind of list and object in turn gone, and then empty.
func damage(value any, path string, seen map[string]bool, visit func(path string)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			damage(item, path, seen, visit)
		}
	case map[string]any:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			whole, path := value[name], path+"."+name
			var broken []any
			switch whole.(type) {
			case []any:
				broken = []any{nil, []any{nil}}
			case map[string]any:
				broken = []any{nil, map[string]any{}}
			case float64:
				broken = []any{0}
			}
			for _, value[name] = range broken {
				if !seen[path] {
					visit(path)
				}
			}
			value[name], seen[path] = whole, true
			damage(whole, path, seen, visit)
		}
	}
}

func TestADamagedReportIsRefusedOrShown(t *testing.T) {
	file, seen := filepath.Join(t.TempDir(), "damaged.json"), map[string]bool{}
	reports := savedReports(t)
	for _, name := range slices.Sorted(maps.Keys(reports)) {
		damage(reports[name], "", seen, func(path string) {
			defer func() {
				if cause := recover(); cause != nil {
					t.Errorf("%s with %s damaged: %v", name, path, cause)
				}
			}()
			data, err := json.Marshal(reports[name])
			must(t, err)
			must(t, os.WriteFile(file, data, 0o600))
			for _, format := range []string{"text", "sarif", "html"} {
				if _, err := replayed(t, file, "--format", format); err != nil && !strings.Contains(err.Error(), "damaged, or is not") {
					t.Errorf("%s with %s damaged, as %s: %v", name, path, format, err)
				}
			}
		})
	}
}

// A field counts as documented where a page has its name as code, in a section that speaks of JSON.
func TestEveryFieldOfTheJSONIsDocumented(t *testing.T) {
	var manual string
	for _, page := range pages(t) {
		for section := range strings.SplitSeq(page, "\n## ") {
			if strings.Contains(section, "JSON") {
				manual += section
			}
		}
	}
	seen := map[reflect.Type]bool{}
	var walk func(reflect.Type)
	walk = func(kind reflect.Type) {
		for slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Map}, kind.Kind()) {
			kind = kind.Elem()
		}
		if kind.Kind() != reflect.Struct || seen[kind] {
			return
		}
		seen[kind] = true
		for field := range kind.Fields() {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if name == "-" || !field.IsExported() {
				continue
			}
			if !field.Anonymous && !strings.Contains(manual, "`"+name+"`") {
				t.Errorf("the field %q, which is %v.%s, is not documented", name, kind, field.Name)
			}
			walk(field.Type)
		}
	}
	walk(reflect.TypeFor[report.Bench]())
}
