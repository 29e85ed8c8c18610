package read

import (
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/tightspec/tightspec/core"
	"github.com/tightspec/tightspec/lean/settings"
	"github.com/tightspec/tightspec/specfile/spell"
)

// known is what some files have, for a name or a pattern to match.
type known struct {
	names, functions, matched, interfaces []string
	unread                                bool // some file could not be read, and may have what the others lack
}

func knownIn(files []*File) (k known) {
	for _, f := range files {
		if f.reply == nil {
			k.unread = true
			continue
		}
		k.names, k.matched = append(k.names, f.reply.Names...), append(k.matched, f.reply.Matched...)
		k.functions = append(k.functions, namesOf(f.reply.Functions)...)
		for _, t := range f.reply.Offered {
			k.interfaces = append(k.interfaces, t.Name)
		}
	}
	return k
}

// checkFlags rejects each name and pattern that chooses nothing, be it of a flag or of the settings.
func (o *Outcome) checkFlags(files []*File, options Options, complete func(dir string) bool) {
	k := knownIn(files)
	for _, name := range options.Functions {
		switch {
		case slices.Contains(k.functions, name):
		case slices.Contains(k.names, name):
			o.reject(core.Pos{}, "--function %s: it is no definition of a function or a value; "+
				"for a predicate on functions, or the fields of a record, use --spec", name)
		case !k.unread:
			o.reject(core.Pos{}, "--function %s: the files define no such function%s", name, hint(name, k.names))
		}
	}
	for _, name := range options.Specs {
		if fault := k.whyNoSpec(name); fault != "" && !k.unread {
			o.reject(core.Pos{}, "--spec %s: %s", name, fault)
		}
	}
	if options.isAsked() {
		return
	}
	for _, config := range lo.Uniq(lo.Map(files, func(f *File, _ int) *settings.File { return f.settings })) {
		if len(config.Specs) == 0 {
			continue
		}
		k := knownIn(lo.Filter(files, func(f *File, _ int) bool { return f.settings == config }))
		for _, v := range config.Specs {
			// Where only some files were read, it may match in another.
			if fault := k.whyNoSpec(settings.TextOf(v)); fault != "" && !k.unread && complete(config.Dir) {
				o.reject(v.Pos, "`%s`: %s", settings.TextOf(v), fault)
			}
		}
	}
}

// whyNoSpec is empty for a name that is declared, and for a pattern that chose something.
func (k known) whyNoSpec(name string) string {
	switch {
	case slices.Contains(k.names, name) || slices.Contains(k.matched, name):
		return ""
	case !strings.Contains(name, "*"):
		return "the files define no such predicate" + hint(name, k.names)
	case len(k.interfaces) == 0:
		return "it matches no predicate on functions, and no structure with laws"
	}
	return "it matches no predicate on functions, and no structure with laws; did you mean `" +
		strings.Join(patternsFor(k.interfaces), ",") + "`?"
}

// patternsFor returns few names and patterns that cover names: those that share their first word share a pattern.
func patternsFor(names []string) (patterns []string) {
	stem := func(name string) string {
		last := name[strings.LastIndexByte(name, '.')+1:]
		if word, _, found := strings.Cut(last, "_"); found {
			return word + "_*"
		}
		return name
	}
	counts := lo.CountValuesBy(names, stem)
	for _, name := range names {
		patterns = append(patterns, lo.Ternary(counts[stem(name)] > 1, stem(name), name))
	}
	return slices.Compact(slices.Sorted(slices.Values(patterns)))
}

// hint suggests a name that is spelt alike, or one that has a namespace too.
func hint(name string, known []string) string {
	known = slices.Sorted(slices.Values(known))
	if full, ok := lo.Find(known, func(k string) bool { return strings.HasSuffix(k, "."+name) }); ok {
		return "; did you mean `" + full + "`?"
	}
	return spell.Hint(name, known)
}
