package core

import "maps"

// shape is what is known of a definition's recursion.
type shape struct {
	recursive  bool
	structural int
}

// Recursive reports whether d can call itself. All definitions that d reaches
// must be defined before it is asked.
func (d *Def) Recursive() bool { return d.recursion().recursive }

// Structural returns a parameter that every recursive call of d replaces by a
// part of it, which shows that d terminates.
func (d *Def) Structural() (param int, ok bool) {
	s := d.recursion()
	return s.structural, s.structural >= 0
}

func (d *Def) recursion() shape {
	g := d.Generic()
	g.shapeOnce.Do(func() {
		g.shape.structural = -1
		if g.Body() == nil {
			return
		}
		direct := true
		Walk(g.Body(), func(t Term) bool {
			if call, ok := t.(*Call); ok {
				if callee := call.Def.Generic(); callee == g {
					g.shape.recursive = true
				} else if (g.Library || !callee.Library) && reaches(callee, g, map[*Def]bool{}) {
					g.shape.recursive, direct = true, false
				}
			}
			return true
		})
		for i := 0; i < len(g.Params) && g.shape.recursive && direct && g.shape.structural < 0; i++ {
			if descends(g, i, g.Body(), map[*Var]int64{g.Params[i]: 0}) {
				g.shape.structural = i
			}
		}
	})
	return g.shape
}

func reaches(from, to *Def, seen map[*Def]bool) bool {
	if from == to {
		return true
	}
	if seen[from] || from.Body() == nil {
		return false
	}
	seen[from] = true
	return Contains(from.Body(), func(call *Call) bool { return reaches(call.Def.Generic(), to, seen) })
}

// descends reports whether each call of d in t passes something smaller as the
// parameter. depth says how many constructors below it each variable lies.
func descends(d *Def, param int, t Term, depth map[*Var]int64) bool {
	if call, ok := t.(*Call); ok && call.Def.Generic() == d {
		if n, known := depthOf(call.Args[param], depth); !known || n < 1 {
			return false
		}
	}
	var source Term
	var step int64
	if m, ok := t.(*Match); ok {
		source, step = m.On, 1
	} else if l, ok := t.(*Let); ok {
		source = l.Value
	}
	all := true
	Children(t, func(child Term, bound []*Var) {
		inner := depth
		if len(bound) > 0 {
			inner = maps.Clone(depth)
			n, known := depthOf(source, depth)
			for _, v := range bound {
				delete(inner, v)
				if known {
					inner[v] = n + step
				}
			}
		}
		all = all && descends(d, param, child, inner)
	})
	return all
}

// depthOf returns a least depth for t. It sees through n + 1, and through
// x :: rest rebuilt from parts, because a list has only one spine.
func depthOf(t Term, depth map[*Var]int64) (int64, bool) {
	if v, ok := t.(*Var); ok {
		n, known := depth[v]
		return n, known
	}
	if f, ok := t.(*Field); ok {
		n, known := depthOf(f.Of, depth)
		return n + 1, known
	}
	if c, ok := t.(*Construct); ok && c.T.Is(ListData) && c.Ctor == Cons && !c.T.Args[0].Holds(c.T.Equal) {
		n, known := depthOf(c.Args[1], depth)
		return n - 1, known
	}
	if args, ok := Operands(t, OpAdd); ok && t.Type().Kind == KindNat {
		if lit, ok := args[1].(*Lit); ok {
			k, small := lit.Value.(Int).Small()
			n, known := depthOf(args[0], depth)
			return n - k, known && small
		}
	}
	return 0, false
}
