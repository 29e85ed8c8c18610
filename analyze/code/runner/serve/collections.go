//go:build go1.18

package serve

import (
	"encoding/json"
	"reflect"
	"time"
)

// isSet reports whether a map stands for the list of its keys, whose shape is element.
func isSet(t reflect.Type, element shape) bool {
	pairs := element.Kind == "tuple" && len(element.Parts) == 2
	return t.Elem().Size() == 0 || t.Elem().Kind() == reflect.Bool && !pairs
}

func (s *server) readMap(to reflect.Value, raw json.RawMessage, element shape) {
	t := to.Type()
	var entries []json.RawMessage
	unmarshal(raw, &entries, t)
	to.Set(reflect.MakeMap(t))
	for _, entry := range entries {
		key, value := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		var pair []json.RawMessage
		switch {
		case isSet(t, element):
			s.read(key, entry, element)
			if value.Kind() == reflect.Bool {
				value.SetBool(true)
			}
		case json.Unmarshal(entry, &pair) != nil || len(pair) != 2:
			refuse("%.100s is no entry of Go's %s", entry, t)
		default:
			s.read(key, pair[0], s.element(element, 0))
			s.read(value, pair[1], s.element(element, 1))
		}
		to.SetMapIndex(key, value)
	}
	if to.Len() != len(entries) {
		refuse("a list with a repeat is no %s", t)
	}
}

func (s *server) writeMap(v reflect.Value, element shape) any {
	entries := []any{}
	for it := v.MapRange(); it.Next(); {
		switch {
		case !isSet(v.Type(), element):
			key, value := s.write(it.Key(), s.element(element, 0)), s.write(it.Value(), s.element(element, 1))
			entries = append(entries, []any{key, value})
		case it.Value().Kind() != reflect.Bool || it.Value().Bool():
			entries = append(entries, s.write(it.Key(), element))
		}
	}
	return map[string]any{"$set": entries}
}

var timeType = reflect.TypeOf(time.Time{})

func timeFields(t time.Time) map[string]int {
	return map[string]int{"year": t.Year(), "month": int(t.Month()), "day": t.Day(),
		"hour": t.Hour(), "minute": t.Minute(), "second": t.Second(), "microsecond": t.Nanosecond() / 1000}
}

func readTime(to reflect.Value, raw json.RawMessage) {
	var written map[string]int
	unmarshal(raw, &written, timeType)
	f := timeFields(time.Time{})
	for name, n := range written {
		f[fold(name)] = n
	}
	t := time.Date(f["year"], time.Month(f["month"]), f["day"],
		f["hour"], f["minute"], f["second"], f["microsecond"]*1000, time.UTC)
	if !reflect.DeepEqual(timeFields(t), f) {
		refuse("it is no time.Time that exists")
	}
	to.Set(reflect.ValueOf(t))
}

// writeTime gives the fields that are wanted, and any other that is not as in the zero time.
func writeTime(v reflect.Value, want shape) any {
	all, zero := timeFields(v.Interface().(time.Time)), timeFields(time.Time{})
	for _, p := range want.Parts {
		delete(zero, fold(p.Name))
	}
	for name, n := range zero {
		if all[name] == n {
			delete(all, name)
		}
	}
	return all
}
