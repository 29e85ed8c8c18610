package specfile

import (
	"slices"

	"github.com/tightspec/tightspec/specfile/parse"
	"github.com/tightspec/tightspec/specfile/spell"
	"github.com/tightspec/tightspec/specfile/tomlfile"
)

// IsSpec reports whether a folder walk takes a TOML file with this content. So
// that no slip hides a spec, any one sign of a spec is enough, however it is
// spelt, and so is a file that does not parse. Reading it then names the slip.
func IsSpec(source []byte) bool {
	root, err := tomlfile.Parse("", source)
	if err != nil || root.Get("function") != nil {
		return true
	}
	return slices.ContainsFunc(root.Items, holdsClauses) || holdsSignature(root)
}

// holdsClauses reports whether v is named like a part of a spec that other tools' files lack.
func holdsClauses(v *tomlfile.Value) bool {
	keys := []string{"ensures", "laws", "implementations"}
	_, near := spell.Closest(v.Key, keys)
	return near && v.Kind == tomlfile.Table || slices.Contains(keys, v.Key)
}

// holdsSignature reports whether a string anywhere in v is a function's signature.
func holdsSignature(v *tomlfile.Value) bool {
	if v.Kind != tomlfile.String {
		return slices.ContainsFunc(v.Items, holdsSignature)
	}
	header, err := parse.Signature(v.Source)
	typed := func(b parse.Binder) bool { return b.Type != nil }
	_, nearFunction := spell.Closest(v.Key, []string{"function"})
	return err == nil && (nearFunction || slices.ContainsFunc(header.Params, typed))
}
