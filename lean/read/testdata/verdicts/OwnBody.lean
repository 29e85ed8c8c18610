/-! A hypothesis that names a function is judged for its body, or else for any function that meets its other theorems. -/

-- want satisfiable free_ride: refuted
-- want reachable free_ride: unknown
-- want satisfiable cheap_ride: proved
def fare (zones : Nat) : Nat := zones + zones + 3
theorem free_ride (zones : Nat) (h : fare zones = 0) : zones = 99 := sorry
theorem cheap_ride (zones : Nat) (h : fare zones < 9) : zones < 3 := sorry

-- want satisfiable toll_free: refuted
-- want satisfiable toll_cheap: proved
def toll (zones : Nat) : Nat := sorry
theorem toll_eq (zones : Nat) : toll zones = 2 * zones + 3 := sorry
theorem toll_free (zones : Nat) (h : toll zones = 0) : zones = 99 := sorry
theorem toll_cheap (zones : Nat) (h : toll zones < 9) : zones < 3 := sorry

-- The body exists, but cannot be read.
-- want satisfiable looped_free: unknown
def looped (n : Nat) : Nat := Id.run do
  let mut k := n + 1
  while k < 5 do k := k + 1
  return k
theorem looped_free (n : Nat) (h : looped n = 0) : n = 99 := sorry

-- want nondegenerate doubled_small: refuted
def doubled (xs : List Nat) : Nat := 2 * xs.length
theorem doubled_small (xs : List Nat) (h : doubled xs < 2) : xs.sum ≤ 5 := sorry
