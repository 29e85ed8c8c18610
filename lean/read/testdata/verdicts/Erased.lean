/-! What erasure takes out of a statement still binds. -/

/-! The laws of a class. -/

class Limits where
  cap : Nat
  big : 100 < cap
  small : cap < 10

-- want satisfiable fee_exact: refuted
def fee [Limits] (n : Nat) : Nat := n + 0
theorem fee_exact [Limits] (n : Nat) : fee n = 7 * n := sorry

-- want satisfiable levy_exact: refuted
def levy (n : Nat) : Nat := n + 0
theorem levy_exact [Limits] (n : Nat) : levy n = 7 * n := sorry

-- An empty type meets the hypothesis.
-- want satisfiable sized_zero: unknown|proved
def sized {α : Type} (xs : List α) : Nat := xs.length
theorem sized_zero {α : Type} (xs : List α) (h : ∀ x : α, x ≠ x) : sized xs = 0 := sorry

class Floor where
  cap : Nat
  big : 100 < cap
class Band extends Floor where
  small : cap < 10

-- An instance that is `sorry` is no example.
-- want satisfiable toll_exact: refuted
instance : Band := sorry
def toll [Band] (n : Nat) : Nat := n + 0
theorem toll_exact [Band] (n : Nat) : toll n = 7 * n := sorry

class Dial where
  turn : Nat → Fin 3

-- want satisfiable dialled_high: refuted
def dialled [Dial] (n : Nat) : Nat := n + 0
theorem dialled_high [Dial] (n : Nat) (h : 5 < (Dial.turn n).val) : dialled n = 1 := sorry

-- A proposition stands where the structure takes a type.
-- want satisfiable lifted_eq: proved|unknown
def lifted (n : Nat) : Nat := 0 + n
theorem lifted_eq [Inhabited (PLift (1 < 2))] (n : Nat) : lifted n = n := sorry

class Never where
  it : Empty

-- want satisfiable never_one: unknown
def never [Never] (n : Nat) : Nat := n + 0
theorem never_one [Never] (n : Nat) : never n = 1 := sorry

class Step where
  size : Nat
  positive : 0 < size
instance : Step := ⟨2, by decide⟩

-- The law is what pins the function down.
-- want determined strides: proved
-- want satisfiable strides_size: proved
def strides [Step] (n : Nat) : Nat := 1 * n
theorem strides_size [Step] (n : Nat) : 0 < Step.size → strides n = n := sorry

/-! The invariant of a result. -/

structure Account where
  balance : Int
  ok : 0 ≤ balance

-- want satisfiable withdraw_safe: refuted
-- want reachable withdraw_safe: refuted
def withdraw (a : Account) : Account := ⟨a.balance - a.balance, by omega⟩
theorem withdraw_safe (a : Account) (h : (withdraw a).balance < 0) : a.balance = 7 := sorry

-- want satisfiable opened_safe: refuted
def opened (n : Nat) : Option Account := sorry
theorem opened_safe (n : Nat) (a : Int) (h : (opened n).map (·.balance) = some a) (l : a < 0) : n = 7 := sorry

-- want satisfiable audited_safe: refuted
def audited (n : Nat) : Nat := n + 0
theorem audited_safe (g : Nat → Account) (n : Nat) (h : (g n).balance < 0) : audited n = 7 := sorry

opaque secret : Nat → Fin 3

-- want satisfiable guessed_high: refuted
def guessed (n : Nat) : Nat := n + 0
theorem guessed_high (n : Nat) (h : 5 < (secret n).val) : guessed n = 1 := sorry

/-! What termination rests on. Where it fails, the equation would prove anything. -/

def steps (d : Nat) [NeZero d] (n : Nat) : Nat := if h : n = 0 then 0 else 1 + steps d (n - d)
termination_by n
decreasing_by have := NeZero.ne d; omega

-- want determined pages/: refuted|unknown
def pages (a n : Nat) : Nat := a + n
theorem pages_spec (a n : Nat) [NeZero (5000 - a)] : pages a n = steps (5000 - a) (n + 1) := sorry

def walk [Step] (n : Nat) : Nat := if h : n = 0 then 0 else 1 + walk (n - Step.size)
termination_by n
decreasing_by have := Step.positive; omega

-- want determined walked/: refuted|unknown
def walked (a n : Nat) : Nat := a + n
theorem walked_spec (a n : Nat) (h : 0 < 5000 - a) : walked a n = @walk ⟨5000 - a, h⟩ (n + 1) := sorry

def spin (n : Nat) : Nat := spin (n + 0 * n) + 1
termination_by n
decreasing_by sorry

-- want determined spun/: unknown
def spun (n : Nat) : Nat := n + 0
theorem spun_near (n : Nat) : spun n ≤ spin n ∧ spin n ≤ spun n + 1 := sorry

/-! The identity of a slice. -/

structure Token where
  text : String.Slice

-- want satisfiable width_spec: proved
def width (_ : Token) : Nat := 0
theorem width_spec (a b : Token) (h : a.text == b.text) (ne : a ≠ b) : width a = width b := rfl

-- want determined whole/: refuted
def whole (s : String) : String.Slice := s.toSlice
theorem whole_spec (s : String) : (whole s).copy = s := sorry

-- want determined margin/: refuted|unknown
def margin (s : String.Slice) : Nat := s.copy.length - s.copy.length
theorem margin_whole (s : String) : margin s.toSlice = 0 := sorry

-- want determined rest: proved
def rest (s : String) : String.Slice := s.toSlice.drop 1
theorem rest_eq (s : String) : rest s = s.drop 1 := sorry

/-! A function in a structure is compared on its own domain. -/

structure Table where
  entry : Fin 1 → Bool

-- want determined filled: proved|bounded|unknown
def filled (b : Bool) : Table := ⟨fun _ => b⟩
theorem filled_entry (b : Bool) : (filled b).entry 0 = b := rfl

-- want satisfiable counted_apart: refuted|unknown
def counted (n : Nat) : Nat := n + 0
theorem counted_apart (s t : Table) (h : s.entry 0 = t.entry 0) (ne : s ≠ t) : counted 0 = 1 := sorry
