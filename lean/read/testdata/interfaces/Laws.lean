/-! Structures and classes with laws. -/
structure Stack (α S : Type) where
  empty : S
  push : α → S → S
  top : S → Option α
  top_empty : top empty = none
  top_push : ∀ x s, top (push x s) = some x

structure Sealed where
  State : Type
  init : State
  read : State → Nat
  read_init : read init = 0

class Ticker (T : Type) where
  zero : T
  tick : T → T
  count : T → Nat

class LawfulTicker (T : Type) [Ticker T] : Prop where
  count_zero : Ticker.count (Ticker.zero : T) = 0
  count_tick : ∀ t : T, Ticker.count (Ticker.tick t) = Ticker.count t + 1

structure Doubler where
  run : Nat → Nat
  even : ∀ n, run n % 2 = 0

def doubling : Doubler := ⟨(2 * ·), by omega⟩

structure Shuffler (α : Type) where
  shuffle : List α → List α
  keeps : ∀ xs, (shuffle xs).length = xs.length

structure Lawless where
  run : Nat → Nat

/-! Two refinements of one record are two specs, and a value of one is no implementation of the other. -/
structure Base where
  f : Nat → Nat
  zero : f 0 = 0
structure Even extends Base where
  evens : f 2 = 0
structure Odd extends Base where
  odds : f 1 = 1
def flat : Even := { f := fun _ => 0, zero := rfl, evens := rfl }
