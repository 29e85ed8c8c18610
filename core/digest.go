package core

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"reflect"
)

// Digest returns a hash of all that the spec holds or reaches, with its names and
// places, but for the Library. It goes by reflection, so no field is forgotten.
func (s *Spec) Digest() [sha256.Size]byte {
	d := digester{seen: map[pointer]int{}}
	d.value(reflect.ValueOf(s))
	return sha256.Sum256(d.bytes)
}

type digester struct {
	bytes []byte
	seen  map[pointer]int // numbered in order, from 1
}

type pointer struct {
	to      reflect.Type
	address uintptr
}

func (d *digester) number(n int) { d.bytes = binary.AppendVarint(d.bytes, int64(n)) }

func (d *digester) text(s string) {
	d.number(len(s))
	d.bytes = append(d.bytes, s...)
}

func (d *digester) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[Library]():
	case v.IsZero():
		d.bytes = append(d.bytes, '0')
	case kind == reflect.Bool:
		d.bytes = append(d.bytes, 't')
	case v.CanInt():
		d.bytes = binary.AppendVarint(append(d.bytes, 'i'), v.Int())
	case v.CanUint():
		d.bytes = binary.AppendUvarint(append(d.bytes, 'u'), v.Uint())
	default:
		d.bytes = append(d.bytes, '(')
		d.compound(v)
	}
}

func (d *digester) compound(v reflect.Value) {
	switch v.Kind() {
	case reflect.String:
		d.text(v.String())
	case reflect.Slice:
		d.number(v.Len())
		for i := range v.Len() {
			d.value(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			d.value(v.Field(i))
		}
	case reflect.Interface:
		d.text(v.Elem().Type().String())
		d.value(v.Elem())
	case reflect.Pointer:
		d.pointer(v)
	default:
		panic(fmt.Sprintf("core: no digest for %v", v.Type()))
	}
}

func (d *digester) pointer(v reflect.Value) {
	// Which of two equal types a term points to depends on what else has been read.
	if p := (pointer{v.Type(), v.Pointer()}); p.to != reflect.TypeFor[*Type]() {
		d.number(d.seen[p])
		if d.seen[p] > 0 {
			return
		}
		d.seen[p] = len(d.seen) + 1
	}
	if v.Type() != reflect.TypeFor[*Def]() {
		d.value(v.Elem())
		return
	}
	// The other unexported fields of a Def are derived on demand.
	def := v.Interface().(*Def)
	d.value(reflect.ValueOf(def.generic))
	if def.generic != nil {
		d.value(reflect.ValueOf(def.TypeArgs))
		return
	}
	d.value(reflect.ValueOf(def.code))
	for i := range v.Elem().NumField() {
		if field := v.Elem().Field(i); field.CanInterface() {
			d.value(field)
		}
	}
}
