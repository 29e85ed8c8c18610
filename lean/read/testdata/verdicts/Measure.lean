-- `offset` only measures. The theorem is about `advance`, which it allows to fail on every input.
-- want determined Cursor.advance: refuted
structure Cursor where
  line : Nat
  col : Nat

def Cursor.offset (c : Cursor) : Nat := c.line * 80 + c.col

def Cursor.advance (c : Cursor) : Option Cursor :=
  if c.col < 79 then some { c with col := c.col + 1 } else none

theorem Cursor.offset_advance (c d : Cursor) (h : c.advance = some d) : d.offset = c.offset + 1 := by
  simp [advance] at h; simp [← h.2, offset]; omega
