//go:build go1.18

package serve

import (
	"encoding/json"
	"math/big"
	"reflect"
	"strconv"
	"unicode/utf8"
	"unsafe"
)

// read stores the argument raw in to, or refuses it.
func (s *server) read(to reflect.Value, raw json.RawMessage, of shape) {
	switch t := to.Type(); {
	case of.Kind == "option" && string(raw) == "null":
		if t.Kind() != reflect.Pointer && t.Kind() != reflect.Interface {
			refuse("none does not fit in Go's %s: take a pointer", t)
		}
	case of.Kind == "option":
		s.read(to, raw, s.Shapes[of.Parts[0].Shape])
	case t.Kind() == reflect.Map && of.Kind == "list":
		s.readMap(to, raw, s.element(of, 0))
	case t == timeType && of.Kind == "record":
		readTime(to, raw)
	case t.Kind() == reflect.Interface || t.Kind() == reflect.Map:
		refuse("Go's %s cannot take %s: declare a type for it", t, of.Name)
	case t.Kind() == reflect.Pointer:
		s.readPointer(to, raw, of)
	case of.Kind == "int":
		readInt(to, raw)
	case of.Kind == "float":
		readFloat(to, raw)
	case of.Kind == "char" && t.Kind() != reflect.String:
		var text string
		unmarshal(raw, &text, t)
		r, _ := utf8.DecodeRuneInString(text)
		if t.Kind() == reflect.Uint8 && r >= utf8.RuneSelf {
			refuse("%q does not fit in one byte", r)
		}
		readInt(to, []byte(big.NewInt(int64(r)).String()))
	case of.Kind == "string" && t.Kind() == reflect.Slice && reflect.TypeOf("").ConvertibleTo(t):
		var text string
		unmarshal(raw, &text, t)
		to.Set(reflect.ValueOf(text).Convert(t))
	case of.Kind == "list" || of.Kind == "tuple":
		s.readSeveral(to, raw, of)
	case of.Kind == "record":
		var fields map[string]json.RawMessage
		unmarshal(raw, &fields, t)
		for _, p := range of.Parts {
			s.read(field(to, p.Name), fields[p.Name], s.Shapes[p.Shape])
		}
	case of.Kind == "choice":
		s.readChoice(to, raw, of)
	default:
		unmarshal(raw, to.Addr().Interface(), t)
	}
}

func unmarshal(raw json.RawMessage, to any, t reflect.Type) {
	if json.Unmarshal(raw, to) != nil {
		refuse("%.100s does not fit in Go's %s", raw, t)
	}
}

func readInt(to reflect.Value, raw json.RawMessage) {
	unmarshal(raw, to.Addr().Interface(), to.Type())
	if to.CanFloat() && big.NewFloat(to.Float()).Text('f', 0) != string(raw) {
		refuse("%s does not fit in Go's %s", raw, to.Type())
	}
}

func readFloat(to reflect.Value, raw json.RawMessage) {
	var named map[string]string
	if json.Unmarshal(raw, &named) == nil {
		raw = []byte(named["$float"])
	}
	x, err := strconv.ParseFloat(string(raw), 64)
	if err != nil || to.Kind() != reflect.Float64 {
		refuse("a Float does not fit in Go's %s: take a float64", to.Type())
	}
	to.SetFloat(x)
}

func (s *server) readPointer(to reflect.Value, raw json.RawMessage, of shape) {
	if _, full, ok := nilOrFields(of); ok {
		var one map[string]json.RawMessage
		if json.Unmarshal(raw, &one) != nil {
			return
		}
		raw, of = one[full.Name], s.Shapes[full.Shape]
	}
	to.Set(reflect.New(to.Type().Elem()))
	s.read(to.Elem(), raw, of)
}

func (s *server) readSeveral(to reflect.Value, raw json.RawMessage, of shape) {
	var elems []json.RawMessage
	unmarshal(raw, &elems, to.Type())
	at := to.Index
	switch {
	case to.Kind() == reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), len(elems), len(elems)))
	case to.Kind() == reflect.Struct && of.Kind == "tuple" && to.NumField() == len(elems):
		at = func(i int) reflect.Value { return exposed(to.Field(i)) }
	case to.Kind() != reflect.Array || to.Len() != len(elems):
		refuse("%.100s does not fit in Go's %s", raw, to.Type())
	}
	for i, e := range elems {
		s.read(at(i), e, s.element(of, i))
	}
}

// element returns the shape of a part of a list or a tuple, and none of anything else.
func (s *server) element(of shape, i int) shape {
	if of.Kind == "list" {
		i = 0
	}
	if of.Kind != "list" && of.Kind != "tuple" || i >= len(of.Parts) {
		return shape{}
	}
	return s.Shapes[of.Parts[i].Shape]
}

// readChoice fills a named constant, a string, or a struct that has one pointer a constructor.
func (s *server) readChoice(to reflect.Value, raw json.RawMessage, of shape) {
	var name string
	var one map[string]json.RawMessage
	if json.Unmarshal(raw, &name) != nil {
		unmarshal(raw, &one, to.Type())
	}
	for _, p := range of.Parts {
		if inner, ok := one[p.Name]; ok {
			to = field(to, p.Name)
			if to.Kind() == reflect.Pointer {
				to.Set(reflect.New(to.Type().Elem()))
				to = to.Elem()
			}
			s.read(to, inner, s.Shapes[p.Shape])
			return
		}
	}
	if c, ok := s.constant(to.Type(), of, name); ok {
		to.Set(c)
	} else if to.Kind() == reflect.String {
		to.SetString(name)
	} else if flag := field(to, name); flag.Kind() == reflect.Bool {
		flag.SetBool(true)
	} else {
		refuse("the field of %s for %s must be a bool", to.Type(), name)
	}
}

func field(of reflect.Value, name string) reflect.Value {
	for i := 0; of.Kind() == reflect.Struct && i < of.NumField(); i++ {
		if fold(of.Type().Field(i).Name) == fold(name) {
			return exposed(of.Field(i))
		}
	}
	refuse("Go's %s has no field or constant for %s", of.Type(), name)
	return of
}

// exposed lets an addressable field be read and set, exported or not.
func exposed(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}
