-- Int has no instance of the class, so the sample is at a type that has one.
-- want determined scaled: refuted
class Sized (α : Type) where
  size : α → Nat
structure Box where
  side : Nat
instance : Sized Box := ⟨(·.side)⟩

def scaled {α} [Sized α] (x : α) : Nat := 2 * Sized.size x
theorem scaled_ge {α} [Sized α] (x : α) : Sized.size x ≤ scaled x := by unfold scaled; omega
