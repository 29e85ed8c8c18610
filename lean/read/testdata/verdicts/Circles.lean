/-! Functions that pin each other down only in a circle are judged together. -/

-- want determined price/: refuted
-- want determined cost/: refuted
def price (n : Nat) : Nat := n - n
def cost (n : Nat) : Nat := 0 * n
theorem price_eq (n : Nat) : price n = cost n := sorry
theorem cost_eq (n : Nat) : cost n = price n := sorry

-- want determined up/: refuted
-- want determined down/: refuted
def up (n : Nat) : Nat := n - n
def down (n : Nat) : Nat := 0 * n
def viaUp (n : Nat) : Nat := 0 + up n
def viaDown (n : Nat) : Nat := 0 + down n
theorem up_eq (n : Nat) : up n = viaDown n := sorry
theorem down_eq (n : Nat) : down n = viaUp n := sorry

-- The second theorem of `back` says too little, and the first is borrowed.
-- want determined back/: refuted
def front (n : Nat) : Nat := n - n
def back (n : Nat) : Nat := 0 * n
def Matches (n result : Nat) : Prop := result = back n
theorem front_matches (n : Nat) : Matches n (front n) := sorry
theorem back_small (n : Nat) : back n ≤ 100 := sorry

-- want determined fast/: proved
-- want determined slow/: proved
def slow (n : Nat) : Nat := n + n
def fast (n : Nat) : Nat := n * 2
theorem fast_eq (n : Nat) : fast n = slow n := sorry
theorem slow_eq (n : Nat) : slow n = 2 * n := sorry

-- Neither theorem is enough alone, and together they are.
-- want determined left/: proved
-- want determined right/: proved
def left (n : Int) : Int := n + n
def right (n : Int) : Int := n + 0
theorem left_eq (n : Int) : left n = 3 * n - right n := sorry
theorem right_eq (n : Int) : right n = left n - n := sorry

-- A helper is no fixed reference if its own theorem leads back.
-- want determined outer/: refuted
def inner (n : Nat) : Nat := 1 * n
def outer (n : Nat) : Nat := inner n + 0 * n
theorem inner_eq (n : Nat) : inner n = outer n := sorry
theorem outer_eq (n : Nat) : outer n = inner n := sorry

-- The table is pinned down by `mix`, and `mix` is left open: only one of its branches need be taken.
-- want determined mix/: refuted
-- want determined mixed/: refuted
def mix (n : Nat) : Nat := if n % 2 = 1 then n / 2 + 8 else n / 2
def mixed : List Nat := (List.range 4).map fun n => mix (mix n)
theorem mixed_length : mixed.length = 4 := by simp [mixed]
theorem mixed_at (i : Nat) (h : i < mixed.length) : mixed[i] = mix (mix i) := by simp [mixed]
theorem mix_shift (n : Nat) : mix (n + 2) = mix n + 1 := by simp only [mix]; split <;> split <;> omega
theorem mix_zero : mix 0 = 0 := by decide

-- A number that other theorems measure by is fixed, and no part of the circle.
-- want determined start/: proved
def modulus : Nat := 7
def start : Nat × Nat := (1, 0)
def run (s : Nat × Nat) (xs : List Nat) : Nat × Nat := xs.foldl (fun s x => (s.1 + x, s.2 + 1)) s
theorem modulus_pos : 0 < modulus := by decide
theorem start_lt : start.1 < modulus ∧ start.2 < modulus := by decide
theorem run_nil (s : Nat × Nat) : run s [] = s := by simp [run]
theorem run_start : (run start []).1 % modulus = 1 ∧ (run start []).2 % modulus = 0 := by decide

-- A change to `halve` would break the type of `halved`, which pins `bumped` down.
-- want determined bumped/: proved
def halve (n : Nat) : Nat := n / 2
def bumped (n : Nat) : Nat := halve n + 1
def halved (n : Nat) : {m // m = n / 2} := ⟨halve n, rfl⟩
theorem bumped_eq (n : Nat) : bumped n = (halved n).1 + 1 := rfl
theorem halved_eq (n : Nat) : (halved n).1 = bumped n - 1 := rfl
theorem halve_eq (n : Nat) : halve n = bumped n - 1 := rfl
