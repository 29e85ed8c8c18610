package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/core/hazard"
)

// addSites records each site once: the elaborator notes an operation at every step of expanding its notation.
func (u *unit) addSites(sites []site) {
	for _, s := range sites {
		within := u.pos(s.Within)
		same := func(known site) bool { return known.Key == s.Key && known.Line == s.Line && known.Column == s.Column }
		if !slices.ContainsFunc(u.sites[within], same) {
			u.sites[within] = append(u.sites[within], s)
		}
	}
}

// locate returns where the declaration has its next operation of that key. A
// match renames its variables, so an operation that is the only one of its kind
// will do. In doubt it returns the declaration's own position.
func (b *builder) locate(key string) core.Pos {
	kind := func(key string) string { operation, _, _ := strings.Cut(key, " "); return operation }
	alike := slices.DeleteFunc(slices.Clone(b.sites[b.pos]), func(s site) bool { return kind(s.Key) != kind(key) })
	if len(alike) > 1 {
		alike = slices.DeleteFunc(alike, func(s site) bool { return s.Key != key })
	}
	if len(alike) == 0 {
		return b.pos
	}
	s := alike[b.visits[key]%len(alike)]
	b.visits[key]++
	return b.scope.pos(&place{Module: s.Within.Module, Line: s.Line, Column: s.Column})
}

// mayFail reports whether t can divide by zero or read out of range. Such a term must stay behind its guards.
func mayFail(t core.Term) bool { return !core.IsBool(hazard.Possible(t, hazard.Undefined), false) }

// here returns the position of the operation being read.
func (b *builder) here() core.Pos { return cmp.Or(b.site, b.pos) }
