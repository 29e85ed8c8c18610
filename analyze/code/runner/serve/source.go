//go:build go1.18

package serve

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"sort"
	"strings"
)

// callSource returns a call as a test in the function's own package would write it.
func (s *server) callSource(args []reflect.Value, spreads bool) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = s.source(arg)
	}
	name := s.function.Name
	if s.function.Method {
		name, texts = "("+texts[0]+")"+name[strings.Index(name, "."):], texts[1:]
	}
	if spreads {
		texts[len(texts)-1] += "..."
	}
	return name + "(" + strings.Join(texts, ", ") + ")"
}

// statementSource returns a statement that makes a call, and fails a test if that gives an error.
func statementSource(call string, t reflect.Type) string {
	last := t.NumOut() - 1
	if last < 0 || t.Out(last) != errorType {
		return call
	}
	return "if " + strings.Repeat("_, ", last) + "err := " + call + "; err != nil { t.Error(err) }"
}

// conditionSource returns the condition that call gives the results out.
func (s *server) conditionSource(call string, out []reflect.Value) string {
	if len(out) == 1 {
		return s.equals(call, out[0])
	}
	var names, conditions []string
	for i, v := range out {
		name := fmt.Sprint("r", i+1)
		names, conditions = append(names, name), append(conditions, s.equals(name, v))
	}
	return fmt.Sprintf("func() bool { %s := %s; return %s }()",
		strings.Join(names, ", "), call, strings.Join(conditions, " && "))
}

func (s *server) equals(expression string, v reflect.Value) string {
	switch kind := v.Kind(); {
	case v.Type() == errorType && !v.IsNil():
		return expression + " != nil"
	case (kind == reflect.Slice || kind == reflect.Map) && v.Len() == 0:
		return "len(" + expression + ") == 0"
	case v.CanFloat() && math.IsNaN(v.Float()):
		return "math.IsNaN(" + expression + ")"
	case kind < reflect.Array || kind == reflect.String || kind != reflect.Struct && v.IsZero():
		return expression + " == " + s.source(v)
	}
	return "reflect.DeepEqual(" + expression + ", " + s.source(v) + ")"
}

func (s *server) source(original reflect.Value) string {
	v := reflect.New(original.Type()).Elem()
	v.Set(original)
	name := strings.ReplaceAll(v.Type().String(), "main.", "")
	for _, c := range s.constants {
		if v.Type().PkgPath() != "" && reflect.TypeOf(c.Value) == v.Type() && c.Value == v.Interface() {
			return c.Name
		}
	}
	var parts []string
	switch kind := v.Kind(); {
	case (kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Slice) && v.IsNil():
		return "nil"
	case v.Type() == reflect.TypeOf(new(big.Int)):
		return fmt.Sprintf("func() *big.Int { n, _ := new(big.Int).SetString(\"%v\", 10); return n }()", v.Interface())
	case kind == reflect.Interface:
		return s.source(v.Elem())
	case kind == reflect.Pointer && v.Elem().Kind() == reflect.Struct && v.Elem().Type() != timeType:
		return "&" + s.source(v.Elem())
	case kind == reflect.Pointer:
		return fmt.Sprintf("&[]%s{%s}[0]", name[1:], s.source(v.Elem()))
	case kind == reflect.Slice || kind == reflect.Array:
		for i := 0; i < v.Len(); i++ {
			parts = append(parts, s.source(v.Index(i)))
		}
	case kind == reflect.Map:
		for it := v.MapRange(); it.Next(); {
			parts = append(parts, s.source(it.Key())+": "+s.source(it.Value()))
		}
		sort.Strings(parts)
	case kind == reflect.Struct && v.Type() != timeType:
		for i := 0; i < v.NumField(); i++ {
			if !v.Field(i).IsZero() {
				parts = append(parts, v.Type().Field(i).Name+": "+s.source(exposed(v.Field(i))))
			}
		}
	case v.CanFloat():
		return floatSource(v.Float())
	case v.CanUint():
		return fmt.Sprint(v.Uint())
	default:
		return fmt.Sprintf("%#v", v.Interface())
	}
	return name + "{" + strings.Join(parts, ", ") + "}"
}

func floatSource(x float64) string {
	switch {
	case math.IsNaN(x):
		return "math.NaN()"
	case math.IsInf(x, 0):
		return fmt.Sprintf("math.Inf(%v)", math.Copysign(1, x))
	case x == 0 && math.Signbit(x):
		return "math.Copysign(0, -1)"
	}
	return fmt.Sprint(x)
}
