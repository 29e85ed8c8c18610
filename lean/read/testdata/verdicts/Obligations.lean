/-! A proof inside another definition that needs a function's body says more than the function's theorems do. -/

-- want determined sub: unknown
-- want rejects-stubs sub: unknown
def sub (n : Nat) : Nat := n / 2
theorem sub_le (n : Nat) : sub n ≤ n := by unfold sub; omega
def bySubtype (n : Nat) : {m : Nat // m = n / 2} := ⟨sub n, rfl⟩

-- want determined fin: unknown
def fin (n : Nat) : Nat := n % 1
theorem fin_le (n : Nat) : fin n ≤ n := Nat.mod_le ..
def byFin (n : Nat) : Fin 1 := ⟨fin n, by unfold fin; omega⟩

-- want determined idx: unknown
def idx (n : Nat) : Nat := n % 1
theorem idx_le (n : Nat) : idx n ≤ n := Nat.mod_le ..
def byIndex (n : Nat) : Nat := #[7][idx n]'(by simp [idx]; omega)

-- want determined dec: unknown
def dec (n : Nat) : Nat := n / 2
theorem dec_le (n : Nat) : dec n ≤ n := by unfold dec; omega
def byEnd (n : Nat) : Nat := if n = 0 then 0 else byEnd (dec n) + 1
decreasing_by unfold dec; omega

-- want determined owed: unknown
def owed (n : Nat) : Nat := n / 2
theorem owed_le (n : Nat) : owed n ≤ n := by unfold owed; omega
def bySorry (n : Nat) : {m : Nat // m = n / 2} := ⟨owed n, sorry⟩

-- want determined native: unknown
def native (b : Bool) : Nat := if b then 1 else 0
theorem native_le (b : Bool) : native b ≤ 1 := by cases b <;> decide
def byNative : {f : Bool → Nat // ∀ b, f b = b.toNat} := ⟨native, by native_decide⟩

-- want determined mixed: unknown
def mixed (n : Nat) : Nat := n % 1
theorem mixed_le (n : Nat) : mixed n ≤ n := Nat.mod_le ..
structure Slot (n : Nat) where
  place : Fin 1
  size : Nat
  small : size ≤ n
def byBoth (n : Nat) : Slot n := ⟨⟨mixed n, by unfold mixed; omega⟩, mixed n, mixed_le n⟩

-- want determined aside: unknown
def aside (n : Nat) : Nat := n / 2
theorem aside_le (n : Nat) : aside n ≤ n := by unfold aside; omega
theorem aside_eq (n : Nat) : aside n = n / 2 := rfl
def byAside (n : Nat) : {m : Nat // m = n / 2} := ⟨aside n, aside_eq n⟩

-- want determined width: unknown
def width (n : Nat) : Nat := n / 2
theorem width_le (n : Nat) : width n ≤ n := by unfold width; omega
def byType (v : Vector Nat 2) : Vector Nat (width 4) := v

-- want determined cited: refuted
-- want rejects-stubs cited: refuted
def cited (n : Nat) : Nat := n / 2
theorem cited_le (n : Nat) : cited n ≤ n := by unfold cited; omega
def byTheorem (n : Nat) : Fin (n + 1) := ⟨cited n, Nat.lt_succ_of_le (cited_le n)⟩

-- want determined field: refuted
def field (n : Nat) : Nat := n / 2
theorem field_le (n : Nat) : field n ≤ n := by unfold field; omega
structure Part (n : Nat) where
  size : Nat
  small : 2 * size ≤ n
def byField (n : Nat) : Part n := ⟨field n, by unfold field; omega⟩

-- want determined plain: refuted
def plain (n : Nat) : Nat := n / 2
theorem plain_le (n : Nat) : plain n ≤ n := by unfold plain; omega
inductive Tree | leaf | node (l r : Tree) deriving DecidableEq
def byNone : Tree → Nat
  | .leaf => match plain 4 with | 0 => 1 | k + 1 => k
  | .node l r => if h : plain (byNone l) < 2 then #[1, 2][plain (byNone l)] else byNone r
def wf (n : Nat) : Nat := if n = 0 then plain 3 else wf (n / 2)
partial def loop (n : Nat) : Nat := loop (plain n)
def io : IO Unit := do for i in [0:plain 9] do IO.println (plain i)
instance : Inhabited Tree := ⟨if plain 2 = 1 then .leaf else .node .leaf .leaf⟩

-- want determined exact: proved
def exact (n : Nat) : Nat := n / 2
theorem exact_eq (n : Nat) : 2 * exact n + n % 2 = n := by unfold exact; omega
def byExact (n : Nat) : {m : Nat // m = n / 2} := ⟨exact n, rfl⟩

-- want determined looped: unknown
def looped (n : Nat) : Nat := n / 2
theorem looped_le (n : Nat) : looped n ≤ n := Nat.div_le_self ..
partial def byLoop (xs : Array Nat) (n : Nat) : Nat :=
  if h : n < 2 * xs.size then byLoop xs (xs[looped n]'(by unfold looped; omega)) else n

-- want determined preset: unknown
def preset (n : Nat) : Nat := n / 2
theorem preset_le (n : Nat) : preset n ≤ n := Nat.div_le_self ..
structure ByDefault (n : Nat) where
  mid : {m : Nat // m = n / 2} := ⟨preset n, rfl⟩

-- want determined index: unknown
def index (n : Nat) : Nat := n / 2
theorem index_le (n : Nat) : index n ≤ n := Nat.div_le_self ..
inductive ByConstructor : (n : Nat) → {m : Nat // m = n / 2} → Type
  | mk (n : Nat) : ByConstructor n ⟨index n, rfl⟩

-- want determined cast': unknown
def cast' (n : Nat) : Nat := n / 2
theorem cast_le (n : Nat) : cast' n ≤ n := Nat.div_le_self ..
structure Buffer where
  data : Vector Nat 2
  used : Nat
  fits : used ≤ 2
def byCast (v : Vector Nat (cast' 4)) : Buffer := ⟨v, 0, Nat.zero_le _⟩

-- want determined repeated: unknown
def repeated (n : Nat) : Nat := n / 2
theorem repeated_le (n : Nat) : repeated n ≤ n := Nat.div_le_self ..
structure Half (n : Nat) where
  m : Nat
  ok : m = n / 2
def byRepeating (n : Nat) : Half n := ⟨repeated n, rfl⟩

-- want determined beside: refuted
def beside (n : Nat) : Nat := n / 2
theorem beside_le (n : Nat) : beside n ≤ n := Nat.div_le_self ..
axiom price : Nat → Nat
noncomputable def besideAxiom (n : Nat) : Nat := price (beside n)
unsafe def besideUnsafe (n : Nat) : Nat := beside n
def besideNative (n : Nat) : Nat := beside n + (⟨3, by native_decide⟩ : Fin 10).1
partial def besideLoop (n : Nat) : IO Unit := do for i in [0:beside n] do besideLoop i
