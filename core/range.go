package core

// A Range is an interval of integers whose ends may be missing. Its arithmetic
// gives a range that holds every result. The zero Range is all integers.
type Range struct {
	Lo, Hi       Int
	HasLo, HasHi bool
}

// Between returns the range from lo to hi, both included.
func Between(lo, hi Int) Range { return Range{lo, hi, true, true} }

// Exactly returns the range that holds n alone.
func Exactly(n Int) Range { return Between(n, n) }

// AtLeast returns the range from lo up.
func AtLeast(lo Int) Range { return Range{Lo: lo, HasLo: true} }

// AtMost returns the range from hi down.
func AtMost(hi Int) Range { return Range{Hi: hi, HasHi: true} }

// Finite reports whether r has both ends.
func (r Range) Finite() bool { return r.HasLo && r.HasHi }

// Empty reports whether r holds nothing.
func (r Range) Empty() bool { return r.Finite() && r.Lo.Cmp(r.Hi) > 0 }

// Point reports whether r holds r.Lo alone.
func (r Range) Point() bool { return r.Finite() && r.Lo.Cmp(r.Hi) == 0 }

// Within reports whether r holds at most n integers.
func (r Range) Within(n int) bool { return r.Finite() && r.Hi.Sub(r.Lo).Cmp(IntOf(int64(n))) < 0 }

// Natural reports whether r holds no negative integer.
func (r Range) Natural() bool { return r.HasLo && r.Lo.Sign() >= 0 }

// Contains reports whether r holds n.
func (r Range) Contains(n Int) bool { return !r.Meet(Exactly(n)).Empty() }

// Below reports whether everything in r is less than everything in s.
func (r Range) Below(s Range) bool { return r.HasHi && s.HasLo && r.Hi.Cmp(s.Lo) < 0 }

// NotAbove reports whether nothing in r is greater than anything in s.
func (r Range) NotAbove(s Range) bool { return r.HasHi && s.HasLo && r.Hi.Cmp(s.Lo) <= 0 }

// Meet returns what both ranges hold.
func (r Range) Meet(s Range) Range {
	if s.HasLo && (!r.HasLo || s.Lo.Cmp(r.Lo) > 0) {
		r.Lo, r.HasLo = s.Lo, true
	}
	if s.HasHi && (!r.HasHi || s.Hi.Cmp(r.Hi) < 0) {
		r.Hi, r.HasHi = s.Hi, true
	}
	return r
}

// Join returns the least range that holds both.
func (r Range) Join(s Range) Range {
	r.HasLo = r.HasLo && s.HasLo
	if s.Lo.Cmp(r.Lo) < 0 {
		r.Lo = s.Lo
	}
	r.HasHi = r.HasHi && s.HasHi
	if s.Hi.Cmp(r.Hi) > 0 {
		r.Hi = s.Hi
	}
	return r
}

// Neg returns the range of -x.
func (r Range) Neg() Range { return Range{r.Hi.Neg(), r.Lo.Neg(), r.HasHi, r.HasLo} }

// Add returns the range of x + y.
func (r Range) Add(s Range) Range {
	return Range{r.Lo.Add(s.Lo), r.Hi.Add(s.Hi), r.HasLo && s.HasLo, r.HasHi && s.HasHi}
}

// Clamp returns the range of max x 0.
func (r Range) Clamp() Range {
	if r.HasHi && r.Hi.Sign() <= 0 {
		return Exactly(Int{})
	}
	return r.Meet(AtLeast(Int{}))
}

// Mul returns the range of x * y.
func (r Range) Mul(s Range) Range {
	switch {
	case max(r.Lo.BitLen(), r.Hi.BitLen())+max(s.Lo.BitLen(), s.Hi.BitLen()) > MaxBits:
		return Range{}
	case r.Point() && r.Lo.Sign() == 0, s.Point() && s.Lo.Sign() == 0:
		return Exactly(Int{})
	case r.Finite() && s.Finite():
		times := func(n Int) Range { return Exactly(n.Mul(s.Lo)).Join(Exactly(n.Mul(s.Hi))) }
		return times(r.Lo).Join(times(r.Hi))
	case r.Natural() && s.Natural():
		return AtLeast(r.Lo.Mul(s.Lo))
	case !r.Natural() && r.Neg().Natural():
		return r.Neg().Mul(s).Neg()
	case !s.Natural() && s.Neg().Natural():
		return r.Mul(s.Neg()).Neg()
	}
	return Range{}
}

// Div returns the range of Lean's x / y.
func (r Range) Div(s Range) Range {
	switch {
	case r.Natural() && r.Below(s):
		return Exactly(Int{})
	case s.Point() && s.Lo.Sign() > 0:
		r.Lo, _ = r.Lo.DivMod(s.Lo)
		r.Hi, _ = r.Hi.DivMod(s.Lo)
		return r
	case r.Natural() && s.Natural():
		return r.Join(Exactly(Int{}))
	}
	return r.Join(r.Neg()).Join(Exactly(Int{}))
}

// Mod returns the range of Lean's x % y.
func (r Range) Mod(s Range) Range {
	if r.Natural() && r.Below(s) {
		return r
	}
	out := AtLeast(Int{})
	if s.Finite() {
		out = Between(Int{}, s.Join(s.Neg()).Hi.Plus(-1)).Join(Exactly(Int{}))
	}
	if s.Contains(Int{}) {
		out = out.Join(r)
	}
	if r.Natural() {
		out = out.Meet(r.Join(Exactly(Int{})))
	}
	return out
}
