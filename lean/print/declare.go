package print

import (
	"slices"
	"strings"

	"github.com/tightspec/tightspec/core"
)

// width is the most characters of a body that stay on one line.
const width = 80

func isBuiltIn(d *core.Data) bool {
	names := make([]string, len(d.Ctors))
	for i, c := range d.Ctors {
		names[i] = c.Name + strings.Repeat(" _", len(c.Fields))
	}
	ofCore := []*core.Data{
		core.ListData, core.OptionData, core.ExceptData, core.ProdData, core.UnitData, core.ArrayData, core.StringData,
	}
	return d.Name == "Ordering" && slices.Equal(names, []string{"lt", "eq", "gt"}) || slices.Contains(ofCore, d)
}

// dataName returns the name of a type, which it declares on first use.
func (p *Printer) dataName(d *core.Data) string {
	if name, ok := p.datas[d]; ok {
		return name
	}
	if isBuiltIn(d) {
		p.datas[d] = d.Name
		if d == core.ExceptData {
			p.declarations = append(p.declarations, "deriving instance DecidableEq for Except\n")
		}
		return d.Name
	}
	name := p.Claim(d.Name)
	p.datas[d] = name
	text := "inductive " + name
	if d.Structure {
		text = "structure " + name
	}
	for _, param := range d.Params {
		text += " (" + param.Name + " : Type)"
	}
	text += " where\n"
	for _, c := range d.Ctors {
		text += p.constructor(d, name, c)
	}
	classes := "DecidableEq, Inhabited"
	if d.Of(d.Params...).Has(lacksEquality) {
		classes = "Inhabited"
	}
	p.declarations = append(p.declarations, text+"  deriving "+classes+"\n")
	return name
}

func (p *Printer) constructor(d *core.Data, owner string, c core.Ctor) string {
	p.taken[owner+"."+core.Quote(c.Name)] = true
	var text string
	for i, field := range c.Fields {
		name, typ := core.Quote(field.Name), p.typeName(field.Type)
		switch {
		case d.Structure:
			p.taken[owner+"."+name] = true
			if d.Defaults != nil && d.Defaults[i] != nil { // which the derived Inhabited uses
				typ += " := " + p.Value(core.Literal(d.Defaults[i], field.Type))
			}
			text += "  " + name + " : " + typ + "\n"
		case field.Name == "" || field.Name == "_":
			text += " (_ : " + typ + ")"
		default:
			text += " (" + name + " : " + typ + ")"
		}
	}
	if d.Structure {
		return text
	}
	return "  | " + core.Quote(c.Name) + text + "\n"
}

// lacksEquality reports whether Lean cannot derive DecidableEq for t itself:
// a function, or a type that recurs inside another.
func lacksEquality(t *core.Type) bool {
	return isFunction(t) || t.Kind == core.KindData && !isBuiltIn(t.Data) &&
		slices.ContainsFunc(t.Parts(), func(part *core.Type) bool { return !part.Equal(t) && part.Holds(t.Equal) })
}

func (p *Printer) defName(d *core.Def) string {
	if p.defs[d] == "" {
		preferred := d.Name
		if p.taken[preferred] && len(d.TypeArgs) > 0 {
			for _, t := range d.TypeArgs {
				preferred += "_" + Identifier(t.String())
			}
		}
		p.defs[d] = p.Claim(preferred)
	}
	return p.defs[d]
}

// Defined returns the name of a user's definition, which it declares on first use.
func (p *Printer) Defined(d *core.Def) string {
	if !p.declared[d] {
		p.declare(d, "", func() string { return p.block(d.Body(), place{d.Prop, true, core.LevelOpen}, "  ") })
	}
	return p.global(p.defName(d), p.namespace+"."+p.defName(d))
}

// declare adds a definition, after those that it uses. body prints what follows `:=`.
func (p *Printer) declare(d *core.Def, doc string, body func() string) {
	p.declared[d] = true
	p.inside(d, func(params string) string {
		result := p.typeName(d.Result)
		if d.Prop {
			result = p.typeName(d.Result)[:len(result)-len("Bool")] + "Prop"
		}
		signature := p.defName(d) + params + " : " + result
		if d.Body() == nil {
			return "opaque " + signature + "\n"
		}
		return doc + "def " + signature + " :=" + body() + "\n" + p.termination(d)
	})
}

// inside adds the declaration that write returns, with d's parameters in scope and given as binders.
func (p *Printer) inside(d *core.Def, write func(params string) string) {
	outer := p.frame
	p.frame = frame{within: p.defName(d)}
	body := d.Body()
	if body == nil {
		body = core.True
	}
	names, _ := p.Bind(d.Params, body)
	text := write(strings.TrimRight(" "+p.binders(d.Params, names), " "))
	p.frame, p.declarations = outer, append(p.declarations, text)
}

// division teaches grind that dividing by a variable makes a number smaller.
const division = `local grind_pattern Nat.mod_lt => x % y
local grind_pattern Nat.div_lt_self => n / k
local grind_pattern Int.emod_lt => a % b
local grind_pattern Int.emod_nonneg => a % b
`

func (p *Printer) termination(d *core.Def) string {
	measure := d.Code().Measure
	if len(measure) == 0 || !d.Recursive() {
		return ""
	}
	text := p.listed(measure, false)
	if len(measure) > 1 {
		text = "(" + text + ")"
	}
	var helpers []string
	help := func(name string) {
		if !slices.Contains(helpers, name) {
			helpers = append(helpers, name)
		}
	}
	for _, t := range append([]core.Term{d.Body()}, measure...) {
		core.WalkDeep(t, func(callee *core.Def) bool {
			if callee.Name == "List.filter" { // whose list Lean marks with proofs of membership here
				help("List.length_unattach")
			} else if callee != d && !callee.Library {
				help(p.defName(callee))
			}
			return callee != d && !callee.Library
		}, func(t core.Term) {
			prim, ok := t.(*core.Prim)
			divides := ok && (prim.Op == core.OpMod || prim.Op == core.OpDiv)
			if divides && anchored(prim.Args[1]) && !slices.Contains(p.declarations, division) {
				p.declarations = append(p.declarations, division)
			}
		})
	}
	text = "termination_by " + text + "\ndecreasing_by all_goals first | decreasing_tactic | grind"
	if helpers != nil {
		text += " [" + strings.Join(helpers, ", ") + "]"
	}
	return text + "\n"
}

// block prints a body with the space before it, a branch a line where it is long.
func (p *Printer) block(t core.Term, at place, margin string) string {
	t = plain(t)
	_, match := t.(*core.Match)
	if text := p.at(t, at); !isChoice(t) || !match && len(text) <= width {
		if margin == "  " {
			return "\n  " + text
		}
		return " " + text
	}
	return "\n" + margin + p.choice(t, at, func(branch core.Term, at place) string {
		if _, let := t.(*core.Let); let {
			return "\n" + margin + strings.TrimLeft(p.block(branch, at, margin), "\n ")
		}
		return p.block(branch, at, margin+"  ")
	}, "\n"+margin)
}

// makeDecidable lets Lean compute the user's propositions in t, which a program tests.
func (p *Printer) makeDecidable(t core.Term) {
	core.Walk(t, func(t core.Term) bool {
		call, ok := t.(*core.Call)
		if !ok {
			return true
		}
		d := call.Def
		if d.Prop && !d.Library && d.Inlinable() && d.Result.Kind == core.KindBool && !p.decidable[d] {
			p.decidable[d] = true
			p.Defined(d)
			p.makeDecidable(d.Body())
			p.inside(d, func(params string) string {
				p.within = ""
				applied, _ := p.applied(p.defName(d), core.Terms(d.Params))
				proof := "by\n  unfold " + p.defName(d) + "\n  infer_instance\n"
				return "instance" + params + " : Decidable (" + applied + ") := " + proof
			})
		}
		return true
	})
}
