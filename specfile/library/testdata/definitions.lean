structure Item where
  price : Int
  count : Nat
  deriving DecidableEq, Inhabited

inductive Shape where
  | dot
  | line (length : Nat)
  | pair (left right : Shape)
  deriving DecidableEq, Inhabited

def Shape.size : Shape → Nat
  | .dot => 1
  | .line n => n
  | .pair l r => l.size + r.size

def clamp (low high x : Int) : Int := max low (min high x)

def twice {α : Type} (f : α → α) (x : α) : α := f (f x)
