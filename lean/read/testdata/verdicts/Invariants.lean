/-! What a type says binds like a clause: on parameters, on results and on bound variables. -/

-- want determined flipped: proved
def flipped (i : Fin 2) : Fin 2 := i.rev
theorem flipped_ne (i : Fin 2) : flipped i ≠ i := by revert i; decide

-- want determined other: refuted
def other (i : Fin 3) : Fin 3 := i + 1
theorem other_ne : ∀ i, other i ≠ i := by decide

-- want determined lowest: proved
def lowest (n : Nat) : {k : Nat // n ≤ k} := ⟨n, Nat.le_refl n⟩
theorem lowest_le (n : Nat) : (lowest n).val ≤ n := Nat.le_refl n

structure Span where
  lo : Nat
  hi : Nat
  ordered : lo ≤ hi

-- want determined Span.width: proved
def Span.width (s : Span) : Nat := s.hi - s.lo
theorem Span.width_add (s : Span) : s.lo + s.width = s.hi := sorry

-- want determined Span.around: refuted
def Span.around (n : Nat) : Span := ⟨n, n, Nat.le_refl n⟩
theorem Span.around_lo (n : Nat) : (Span.around n).lo = n := rfl

-- want determined halve: refuted
def halve (b : UInt8) : UInt8 := b / 2
theorem halve_double (b : UInt8) (h : b % 2 = 0) : halve b * 2 = b := sorry
-- want determined halve/within-hypotheses: refuted

-- want determined zeros: proved
def zeros (_ : Unit) : Option (Fin 1) := some 0
theorem zeros_some : (zeros ()).isSome := rfl

-- want satisfiable capped_big: refuted
def capped (b : UInt8) : Nat := b.toNat
theorem capped_big (b : UInt8) (h : b.toNat > 255) : capped b = 0 := sorry

-- want determined predecessor: proved
def predecessor (n : Nat) (_ : n > 0) : Nat := n - 1
theorem predecessor_succ (n : Nat) (h : n > 0) : predecessor n h + 1 = n := by unfold predecessor; omega

-- The proof inside the statement says that there is a value.
-- want determined boxed: proved
def boxed (n : Nat) : Option Nat := some n
theorem boxed_get (n : Nat) : (boxed n).get rfl = n := rfl
