namespace Shop

inductive State | shipped | on_hold

inductive Tree (α : Type) | leaf | node (left : Tree α) (value : α) (right : Tree α)

inductive Payment | cash | card (lastFour : Nat) | split (first second : Nat)

abbrev Count := Int

structure Order where
  status : State
  item_count : Count
  items : Array String
  note : Option String
  grade : Char
  place : Int × Bool × Nat
  tree : Tree Int
  payment : Payment
  check : Except String Nat
  reply : Option (Option Bool)

#eval IO.println "noise"

private def next_order (order : Order) (_ : order.item_count = order.item_count) : Order :=
  { order with
    item_count := order.item_count + 1
    status := match order.status with | .shipped => .on_hold | .on_hold => .shipped }

def main : IO Unit := throw (.userError "never run")
