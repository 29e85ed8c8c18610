/-! A record over `Fin 2` and over a type whose equality Lean cannot decide, with a law that calls it under a binder. -/

abbrev Bit := Fin 2

inductive Shape where
  | dot (weight : Nat)
  | pair (left right : Shape)

structure Kit where
  flip : List Bit → List Bit
  weigh : Shape → Nat
  rank : Nat → Nat

def weightOf : Shape → Nat
  | .dot weight => weight
  | .pair left right => weightOf left + weightOf right

def kit : Kit := { flip := List.map (1 - ·), weigh := weightOf, rank := fun n => n + 1 }

def spec_flip (k : Kit) : Prop := ∀ n, k.flip (List.replicate n 0) = List.replicate n 1

def spec_weigh (k : Kit) : Prop := ∀ weight, k.weigh (.dot weight) = weight

def spec_rank (k : Kit) : Prop :=
  ∀ start count, 1 ≤ start → (List.range count).map (fun i => k.rank (start + i)) = (List.range count).map (start + · + 1)
