import Std.Data.HashMap
/-! `well-defined` follows a statement into Lean's own definitions, and passes over nothing. -/

structure Item where
  price : Nat
  deriving Inhabited

def tariff (n : Nat) : Nat := if n < 8 then 3 * n else panic! "too far"
def checked (n : Nat) : Nat := assert! n < 8; n
def sized : Nat → Nat | 0 => 1 | _ => unreachable!
partial def search (n : Nat) : Nat := search (100 / n)

structure Ratio where
  n : Nat
instance : Add Ratio := ⟨fun a b => ⟨a.n / b.n⟩⟩
instance : Zero Ratio := ⟨⟨1⟩⟩

-- want well-defined word_eq: refuted
def word (a b : UInt64) : Nat := 0
theorem word_eq (a b : UInt64) : word a b = (a / b).toNat := sorry

-- want well-defined signed_eq: refuted
def signed (a b : Int8) : Nat := 0
theorem signed_eq (a b : Int8) : signed a b = (a % b).toInt.natAbs := sorry

-- want well-defined residue_eq: refuted
def residue (a b : Fin 5) : Nat := 0
theorem residue_eq (a b : Fin 5) : residue a b = (a / b).val := sorry

-- want well-defined bits_eq: refuted
def bits (a b : BitVec 4) : Nat := 0
theorem bits_eq (a b : BitVec 4) : bits a b = (a.sdiv b).toNat := sorry

-- want well-defined fraction_eq: refuted
def fraction (a : Rat) : Nat := 0
theorem fraction_eq (a : Rat) : fraction a = a⁻¹.den := sorry

-- want well-defined unwrapped_eq: refuted
def unwrapped (o : Option Item) : Nat := 0
theorem unwrapped_eq (o : Option Item) : unwrapped o = o.get!.price := sorry

-- want well-defined headed_eq: refuted
def headed (xs : List Item) : Nat := 0
theorem headed_eq (xs : List Item) : headed xs = xs.head!.price := sorry

-- want well-defined last_eq: refuted
def last (xs : List Item) : Nat := 0
theorem last_eq (xs : List Item) : last xs = xs.getLast!.price := sorry

-- want well-defined rear_eq: refuted
def rear (xs : Array Item) : Nat := 0
theorem rear_eq (xs : Array Item) : rear xs = xs.back!.price := sorry

-- want well-defined cell_eq: refuted
def cell (v : Vector Nat 3) (i : Nat) : Nat := 0
theorem cell_eq (v : Vector Nat 3) (i : Nat) : cell v i = v[i]! := sorry

-- want well-defined byte_eq: refuted
def byte (bytes : ByteArray) (i : Nat) : Nat := 0
theorem byte_eq (bytes : ByteArray) (i : Nat) : byte bytes i = (bytes.get! i).toNat := sorry

-- want well-defined fallback_eq: refuted
def fallback (xs : List Nat) (i : Nat) : Nat := 0
theorem fallback_eq (xs : List Nat) (i : Nat) : fallback xs i = @getElem! _ _ _ _ _ ⟨7⟩ xs i := sorry

-- want well-defined panics_eq: refuted
def panics (n : Nat) : Nat := 0
theorem panics_eq (n : Nat) : panics n = tariff n := sorry

-- want well-defined asserts_eq: refuted
def asserts (n : Nat) : Nat := 0
theorem asserts_eq (n : Nat) : asserts n = checked n := sorry

-- want well-defined gives_eq: refuted
def gives (n : Nat) : Nat := 0
theorem gives_eq (n : Nat) : gives n = sized n := sorry

-- want well-defined summed_eq: refuted
def summed (xs : List Ratio) : Nat := 0
theorem summed_eq (xs : List Ratio) : summed xs = xs.sum.n := sorry

-- want well-defined searched_eq: unknown
def searched (n : Nat) : Nat := 0
theorem searched_eq (n : Nat) : searched n = search n := sorry

-- want well-defined mapped_eq: unknown|refuted
def mapped (k : Nat) : Nat := 0
theorem mapped_eq (k : Nat) : mapped k = (∅ : Std.HashMap Nat Nat)[k]! := sorry

-- want well-defined halved_eq: proved
def halved (a b : UInt8) : Nat := 0
theorem halved_eq (a b : UInt8) : halved a b = (a * b + a / 2 - (a <<< b) % 3).toNat := sorry

-- want well-defined guarded_eq: proved
def guarded (a b : UInt64) : Nat := 0
theorem guarded_eq (a b : UInt64) : guarded a b = if b = 0 then 0 else (a / b).toNat := sorry

-- want well-defined added_eq: proved
def added (a b : Rat) : Nat := 0
theorem added_eq (a b : Rat) : added a b = (a * b + a / 2).den := sorry

-- want well-defined inside_eq: proved
def inside (v : Vector Nat 3) (i : Nat) : Nat := 0
theorem inside_eq (v : Vector Nat 3) (i : Nat) : inside v i = v[i % 3]! := sorry

-- want well-defined calm_eq: proved
def calm (n : Nat) : Nat := 0
theorem calm_eq (n : Nat) : calm n = tariff (n % 8) := sorry

-- want well-defined shared_eq: refuted
def shared {α : Type} [Div α] (a _ : α) : α := a
theorem shared_eq {α : Type} [Div α] (a b : α) : shared a b = a / b := sorry

-- want well-defined alike_eq: unknown
def alike (n : Nat) : Nat := n
theorem alike_eq (n : Nat) : alike n = 7 / n ∧ ∀ α : Type, Nonempty (List α) := sorry

-- A panic as a statement, whose value nothing uses.
def stops (n : Nat) : Nat := Id.run do
  if n > 3 then unreachable!
  return n
def vet (n : Nat) : Id Unit := do
  if n > 3 then panic! "too far"
def vetted (n : Nat) : Nat := Id.run do
  vet n
  return n
def scanned (xs : List Nat) : Nat := Id.run do
  for x in xs do
    if x = 0 then panic! "zero"
  return xs.length

-- want well-defined halts_eq: refuted
def halts (n : Nat) : Nat := 0
theorem halts_eq (n : Nat) : halts n = stops n := sorry

-- want well-defined screens_eq: refuted
def screens (n : Nat) : Nat := 0
theorem screens_eq (n : Nat) : screens n = vetted n := sorry

-- want well-defined loops_eq: refuted
def loops (xs : List Nat) : Nat := 0
theorem loops_eq (xs : List Nat) : loops xs = scanned xs := sorry

-- want well-defined passes_eq: proved
def passes (n : Nat) : Nat := 0
theorem passes_eq (n : Nat) (h : n < 3) : passes n = stops n + vetted n := sorry

-- An operation in the type of a variable.
-- want well-defined quotient_eq: refuted
def quotient (a b : Nat) : Nat := 0
theorem quotient_eq (a b : Nat) (k : {k : Nat // k = a / b}) : quotient a b = k.val := sorry

-- want well-defined slot_lt: refuted
def slot (a b : Nat) : Nat := 0
theorem slot_lt (a b : Nat) : ∃ k : Fin (a / b + 1), slot a b = k.val := sorry

-- want well-defined half_lt: proved
def half (a : Nat) : Nat := 0
theorem half_lt (a : Nat) : ∃ k : Fin (a / 2 + 1), half a = k.val := sorry
