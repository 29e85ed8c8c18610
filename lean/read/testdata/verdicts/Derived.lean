import Std.Tactic.BVDecide

/-!
A theorem that is proved from the others, with the function left folded, holds of any second function that meets those.
In each namespace `last` does not translate once `half` is unknown. Where `last_eq` stands, it pins `half` down.
-/

-- The theorem about the caller uses only `half_le`.
-- want determined Cited.half/: refuted
namespace Cited
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
theorem last_le (n k : Nat) : last n k ≤ n := by
  fun_induction last n k with
  | case1 => exact half_le n
  | case2 _ _ same => exact same
end Cited

-- The kernel looks into the body.
-- want determined Unfolded.half/: unknown
namespace Unfolded
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
theorem last_eq (n k : Nat) : last n k = n / 2 := by
  fun_induction last n k with
  | case1 => rfl
  | case2 _ _ same => exact same
end Unfolded

-- An equation of the body is used.
-- want determined Rewritten.half/: unknown
namespace Rewritten
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
theorem last_eq (n k : Nat) : last n k = n / 2 := by
  fun_induction last n k with
  | case1 => simp only [half]
  | case2 _ _ same => exact same
end Rewritten

-- The lemma that is cited is set aside, so no second function is held to it.
-- want determined Restated.half/: unknown
namespace Restated
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
theorem half_def (n : Nat) : half n = n / 2 := rfl
theorem last_eq (n k : Nat) : last n k = n / 2 := by
  fun_induction last n k with
  | case1 => exact half_def n
  | case2 _ _ same => exact same
end Restated

-- The body is opened in a definition that holds a proof.
-- want determined Hidden.half/: unknown
namespace Hidden
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
def known (n : Nat) : {m // half n = m ∧ m = n / 2} := ⟨n / 2, rfl, rfl⟩
theorem last_eq (n k : Nat) : last n k = n / 2 := by
  fun_induction last n k with
  | case1 => exact (known n).2.1.trans (known n).2.2
  | case2 _ _ same => exact same
end Hidden

-- `sorry` unfolds nothing.
-- want determined Unproved.half/: unknown
namespace Unproved
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
theorem last_eq (n k : Nat) : last n k = n / 2 := by
  have := half_le n
  sorry
end Unproved

-- Nor does an axiom.
-- want determined Assumed.half/: unknown
namespace Assumed
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
axiom anything (p : Prop) : p
theorem last_eq (n k : Nat) : last n k = n / 2 := anything _
end Assumed

-- Nor does an axiom that only has the name of a certificate.
-- want determined Forged.half/: unknown
namespace Forged
def half (n : Nat) : Nat := n / 2
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
def last (n k : Nat) : Nat := if k = 0 then half n else last n (k / 2)
axiom last_eq._native.bv_decide.ax_1 : false = true
theorem last_eq (n k : Nat) : last n k = n / 2 := nomatch last_eq._native.bv_decide.ax_1
end Forged

-- Compiled code looks into the body, unseen by the kernel.
-- want determined Native.flip/: unknown
namespace Native
def flip (b : Bool) : Bool := !b
theorem flip_twice (b : Bool) : flip (flip b) = b := by simp [flip]
def last (b : Bool) (k : Nat) : Bool := if k = 0 then flip b else last b (k / 2)
theorem last_eq : ∀ b, last b 0 = !b := by native_decide
end Native

-- A certificate of `bv_decide` is checked again, and then counts.
-- want conforms Bits.mask: proved
-- want determined Bits.mask/: refuted
namespace Bits
def mask (x : UInt8) : UInt8 := x / 2
theorem mask_le (x : UInt8) : (mask x).toNat ≤ x.toNat := by simp [mask]; omega
theorem xor_twice (x y : UInt32) : x ^^^ y ^^^ y = x := by bv_decide
theorem mask_xor (x : UInt8) (y : UInt32) : (mask x).toUInt32 ^^^ y ^^^ y = (mask x).toUInt32 := xor_twice _ _
end Bits

-- What follows from a false theorem is no proof that the function conforms.
-- want conforms Wrong.double: refuted
namespace Wrong
def double (n : Nat) : Nat := n + n
theorem double_le (n : Nat) : double n ≤ n := sorry
theorem double_lt (n : Nat) : double n < n + 1 := Nat.lt_succ_of_le (double_le n)
end Wrong

-- The translation reads the type of a constant with the user's own function, so that type cannot stand for a lemma.
-- want determined Sealed.half/: unknown
namespace Sealed
def half (n : Nat) : Nat := n / 2
opaque copy (n : Nat) : {m // m = half n} := ⟨half n, rfl⟩
theorem half_le (n : Nat) : half n ≤ n := by unfold half; omega
theorem copy_eq (n : Nat) : (copy n).1 = n / 2 := (copy n).2
theorem half_length {α} (xs : List α) : half xs.length = xs.length / 2 := (copy _).2.symm.trans (copy_eq _)
end Sealed

-- want determined Typed.cost/: unknown
namespace Typed
def cost (n : Nat) : Nat := n + 1
def price (n : Nat) : {m // m = cost n} := ⟨cost n, rfl⟩
theorem price_eq (n : Nat) : (price n).1 - 1 = n ∧ 0 < (price n).1 := ⟨rfl, Nat.succ_pos _⟩
theorem cost_length {α} (xs : List α) : cost xs.length = (price xs.length).1 := (price _).2.symm
end Typed

-- A theorem about one function of a mutual block is about the others too.
-- want determined Mutual.even/: unknown|proved|bounded
namespace Mutual
mutual
def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => false | n + 1 => even n
end
theorem even_zero : (even 0 && true) = true := rfl
theorem odd_iff (n : Nat) : odd n = (n % 2 == 1) ∧ odd (n + 1) = (n % 2 == 0) := sorry
end Mutual
