package core

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"reflect"
)

// A Fingerprint stands for some values, wherever in their files those lie.
type Fingerprint struct {
	Sum [sha256.Size]byte
	// Places has each distinct place in the values. With the same Sum, they correspond in order.
	Places []Pos
}

// FingerprintOf hashes all that values hold or reach, but for a Library, lines and columns.
// It goes by reflection, so no field is forgotten.
func FingerprintOf(values ...any) Fingerprint {
	d := digester{seen: map[pointer]int{}, numbers: map[Pos]int{}}
	d.value(reflect.ValueOf(values))
	return Fingerprint{sha256.Sum256(d.bytes), d.places}
}

type digester struct {
	bytes   []byte
	seen    map[pointer]int // numbered in order, from 1
	places  []Pos
	numbers map[Pos]int // of the places, likewise
}

func (d *digester) place(pos Pos) {
	if d.numbers[pos] == 0 {
		d.places = append(d.places, pos)
		d.numbers[pos] = len(d.places)
	}
	d.bytes = append(d.bytes, 'p')
	d.text(pos.File)
	d.number(d.numbers[pos])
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
	case v.Type() == reflect.TypeFor[Pos]():
		d.place(Pos{File: v.Field(0).String(), Line: int(v.Field(1).Int()), Column: int(v.Field(2).Int())})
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
