//go:build go1.18

package serve

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"unicode/utf8"
)

// write returns a result as data for package json. The wanted shape settles
// what Go leaves open; whether the result fits it is judged elsewhere.
func (s *server) write(v reflect.Value, want shape) any {
	switch {
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		return s.writePointer(v, want)
	case want.Kind == "option":
		return s.write(v, s.Shapes[want.Parts[0].Shape])
	case v.Type() == timeType && want.Kind == "record":
		return writeTime(v, want)
	case v.Kind() == reflect.Map && want.Kind == "list":
		return s.writeMap(v, s.element(want, 0))
	case v.Kind() == reflect.Struct:
		return s.writeStruct(v, want)
	case want.Kind == "choice":
		for _, p := range want.Parts {
			if c, ok := s.constant(v.Type(), want, p.Name); ok && c.Interface() == v.Interface() {
				return p.Name
			}
		}
	case want.Kind == "char" && v.CanInt() && utf8.ValidRune(rune(v.Int())),
		want.Kind == "char" && v.Kind() == reflect.Uint8,
		want.Kind == "string" && v.Kind() == reflect.Slice && v.CanConvert(reflect.TypeOf("")):
		v = v.Convert(reflect.TypeOf(""))
	}
	switch {
	case v.Kind() == reflect.Bool:
		return v.Bool()
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return v.Uint()
	case v.CanFloat() && want.Kind == "float":
		return map[string]string{"$float": fmt.Sprint(v.Float())}
	case v.CanFloat() && math.Abs(v.Float()) < 1<<53:
		return v.Float()
	case v.Kind() == reflect.String && utf8.ValidString(v.String()):
		return v.String()
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		return s.writeSeveral(v.Len(), v.Index, want)
	case v.Kind() == reflect.Map:
		fields := map[string]any{}
		for _, key := range v.MapKeys() {
			fields[fmt.Sprint(key)] = s.write(v.MapIndex(key), s.named(want, fmt.Sprint(key)))
		}
		return fields
	}
	return map[string]string{"$foreign": fmt.Sprintf("the %s %#v", v.Type(), v)}
}

func (s *server) writePointer(v reflect.Value, want shape) any {
	empty, full, like := nilOrFields(want)
	like = like && v.Kind() == reflect.Pointer
	switch {
	case like && v.IsNil():
		return empty.Name
	case like:
		return map[string]any{full.Name: s.write(v.Elem(), s.Shapes[full.Shape])}
	case v.IsNil():
		return nil
	}
	return s.write(v.Elem(), want)
}

func (s *server) writeSeveral(n int, at func(int) reflect.Value, want shape) []any {
	out := make([]any, n)
	for i := range out {
		out[i] = s.write(at(i), s.element(want, i))
	}
	return out
}

func (s *server) writeStruct(original reflect.Value, want shape) any {
	v := reflect.New(original.Type()).Elem()
	v.Set(original)
	at := func(i int) reflect.Value { return exposed(v.Field(i)) }
	if n, ok := v.Addr().Interface().(*big.Int); ok {
		return n
	} else if want.Kind == "tuple" {
		return s.writeSeveral(v.NumField(), at, want)
	}
	fields := map[string]any{}
	for i := 0; i < v.NumField(); i++ {
		name := v.Type().Field(i).Name
		if want.Kind == "choice" && at(i).Kind() == reflect.Bool && at(i).Bool() {
			return name
		} else if want.Kind != "choice" || !at(i).IsZero() {
			fields[name] = s.write(at(i), s.named(want, name))
		}
	}
	return fields
}

// named returns the shape of a field or of a constructor's fields, or none.
func (s *server) named(of shape, name string) shape {
	for _, p := range of.Parts {
		if p.Shape >= 0 && fold(p.Name) == fold(name) {
			return s.Shapes[p.Shape]
		}
	}
	return shape{}
}
