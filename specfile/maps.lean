/-
The operations of Lean's maps, on a list of entries that is sorted by `before`. Each has the operands
of its namesake, with a list for a map or an array. A list named `inOrder` is in the order of iteration.
This file is also plain Lean: a test has Lean prove the facts.
-/

/-! Those that recurse -/

def Entries.get? [DecidableEq α] (m : List (α × β)) (k : α) : Option β :=
  match m with
  | [] => none
  | p :: rest => if p.1 = k then some p.2 else Entries.get? rest k

/-- Adds an entry before the first that it precedes. -/
def Entries.place (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) : List (α × β) :=
  match m with
  | [] => [(k, v)]
  | p :: rest => if before k p.1 then (k, v) :: p :: rest else p :: Entries.place before rest k v

def Entries.overwrite [DecidableEq α] (m : List (α × β)) (k : α) (v : β) : List (α × β) :=
  match m with
  | [] => []
  | p :: rest => if p.1 = k then (k, v) :: rest else p :: Entries.overwrite rest k v

def Entries.erase [DecidableEq α] (m : List (α × β)) (k : α) : List (α × β) :=
  match m with
  | [] => []
  | p :: rest => if p.1 = k then Entries.erase rest k else p :: Entries.erase rest k

def Entries.above (before : α → α → Bool) (m : List (α × β)) (k : α) : Bool :=
  match m with
  | [] => true
  | p :: rest => before k p.1 && Entries.above before rest k

def Entries.valid (before : α → α → Bool) (m : List (α × β)) : Bool :=
  match m with
  | [] => true
  | p :: rest => Entries.above before rest p.1 && Entries.valid before rest

/-! Reading -/

def Entries.contains [DecidableEq α] (m : List (α × β)) (k : α) : Bool := (Entries.get? m k).isSome

def Entries.getKey? [DecidableEq α] (m : List (α × β)) (k : α) : Option α := if Entries.contains m k then some k else none

def Entries.size (m : List (α × β)) : Nat := m.length

def Entries.isEmpty (m : List (α × β)) : Bool := m.isEmpty

def Entries.all (m : List (α × β)) (test : α → β → Bool) : Bool := m.all (fun p => test p.1 p.2)

def Entries.any (m : List (α × β)) (test : α → β → Bool) : Bool := m.any (fun p => test p.1 p.2)

def Entries.beq [DecidableEq α] [DecidableEq β] (m other : List (α × β)) : Bool := m = other

def Entries.Equiv (m other : List (α × β)) : Prop := m = other

def Entries.minEntry? (m : List (α × β)) : Option (α × β) := m.head?

def Entries.maxEntry? (m : List (α × β)) : Option (α × β) := m.getLast?

def Entries.minKey? (m : List (α × β)) : Option α := m.head?.map (fun p => p.1)

def Entries.maxKey? (m : List (α × β)) : Option α := m.getLast?.map (fun p => p.1)

/-! Iterating -/

def Entries.toList (inOrder : List (α × β)) : List (α × β) := inOrder

def Entries.toArray (inOrder : List (α × β)) : List (α × β) := inOrder

def Entries.keys (inOrder : List (α × β)) : List α := inOrder.map (fun p => p.1)

def Entries.keysArray (inOrder : List (α × β)) : List α := Entries.keys inOrder

def Entries.values (inOrder : List (α × β)) : List β := inOrder.map (fun p => p.2)

def Entries.valuesArray (inOrder : List (α × β)) : List β := Entries.values inOrder

def Entries.fold (step : γ → α → β → γ) (start : γ) (inOrder : List (α × β)) : γ :=
  inOrder.foldl (fun state p => step state p.1 p.2) start

def Entries.foldl (step : γ → α → β → γ) (start : γ) (inOrder : List (α × β)) : γ := Entries.fold step start inOrder

def Entries.foldr (step : α → β → γ → γ) (start : γ) (inOrder : List (α × β)) : γ :=
  inOrder.foldr (fun p state => step p.1 p.2 state) start

/-! Changing one key -/

def Entries.insert [DecidableEq α] (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) : List (α × β) :=
  if Entries.contains m k then Entries.overwrite m k v else Entries.place before m k v

def Entries.insertIfNew [DecidableEq α] (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) : List (α × β) :=
  if Entries.contains m k then m else Entries.place before m k v

def Entries.containsThenInsert [DecidableEq α] (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) :
    Bool × List (α × β) :=
  (Entries.contains m k, Entries.insert before m k v)

def Entries.containsThenInsertIfNew [DecidableEq α] (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) :
    Bool × List (α × β) :=
  (Entries.contains m k, Entries.insertIfNew before m k v)

def Entries.getThenInsertIfNew? [DecidableEq α] (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) :
    Option β × List (α × β) :=
  (Entries.get? m k, Entries.insertIfNew before m k v)

def Entries.modify [DecidableEq α] (m : List (α × β)) (k : α) (f : β → β) : List (α × β) :=
  match Entries.get? m k with
  | none => m
  | some v => Entries.overwrite m k (f v)

def Entries.alter [DecidableEq α] (before : α → α → Bool) (m : List (α × β)) (k : α) (f : Option β → Option β) :
    List (α × β) :=
  match f (Entries.get? m k) with
  | none => Entries.erase m k
  | some v => Entries.insert before m k v

/-! Changing many -/

def Entries.insertMany [DecidableEq α] (before : α → α → Bool) (m more : List (α × β)) : List (α × β) :=
  more.foldl (fun built p => Entries.insert before built p.1 p.2) m

def Entries.insertManyIfNewUnit [DecidableEq α] (before : α → α → Bool) (m : List (α × Unit)) (more : List α) :
    List (α × Unit) :=
  more.foldl (fun built k => Entries.insertIfNew before built k ()) m

def Entries.eraseMany [DecidableEq α] (m : List (α × β)) (ks : List α) : List (α × β) :=
  ks.foldl (fun built k => Entries.erase built k) m

def Entries.ofList [DecidableEq α] (before : α → α → Bool) (given : List (α × β)) : List (α × β) :=
  Entries.insertMany before [] given

def Entries.ofArray [DecidableEq α] (before : α → α → Bool) (given : List (α × β)) : List (α × β) :=
  Entries.ofList before given

def Entries.unitOfList [DecidableEq α] (before : α → α → Bool) (given : List α) : List (α × Unit) :=
  Entries.insertManyIfNewUnit before [] given

def Entries.unitOfArray [DecidableEq α] (before : α → α → Bool) (given : List α) : List (α × Unit) :=
  Entries.unitOfList before given

def Entries.filter (test : α → β → Bool) (m : List (α × β)) : List (α × β) := m.filter (fun p => test p.1 p.2)

def Entries.partition (test : α → β → Bool) (m : List (α × β)) : List (α × β) × List (α × β) :=
  m.partition (fun p => test p.1 p.2)

def Entries.map (f : α → β → γ) (m : List (α × β)) : List (α × γ) := m.map (fun p => (p.1, f p.1 p.2))

def Entries.filterMap (f : α → β → Option γ) (m : List (α × β)) : List (α × γ) :=
  m.filterMap (fun p => (f p.1 p.2).map (fun v => (p.1, v)))

def Entries.union [DecidableEq α] (before : α → α → Bool) (m other : List (α × β)) : List (α × β) :=
  Entries.insertMany before m other

def Entries.inter [DecidableEq α] (m other : List (α × β)) : List (α × β) := m.filter (fun p => Entries.contains other p.1)

def Entries.diff [DecidableEq α] (m other : List (α × β)) : List (α × β) := m.filter (fun p => !Entries.contains other p.1)

def Entries.mergeWith [DecidableEq α] (before : α → α → Bool) (f : α → β → β → β) (m other : List (α × β)) :
    List (α × β) :=
  other.foldl (fun built p => Entries.insert before built p.1 ((Entries.get? built p.1).elim p.2 (fun v => f p.1 v p.2))) m

/-! Facts -/

theorem Entries.get?.fact_mem [DecidableEq α] (m : List (α × β)) (k : α) :
    ∀ v : β, Entries.get? m k = some v → (k, v) ∈ m := by
  induction m <;> grind [Entries.get?]

theorem Entries.get?.fact_absent [DecidableEq α] (m : List (α × β)) (k : α) :
    (Entries.get? m k).isNone → ∀ p ∈ m, p.1 ≠ k := by
  induction m <;> grind [Entries.get?]

theorem Entries.place.fact_get [DecidableEq α] (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) :
    (Entries.get? m k).isNone →
      ∀ a : α, Entries.get? (Entries.place before m k v) a = if a = k then some v else Entries.get? m a := by
  induction m <;> grind [Entries.get?, Entries.place]

theorem Entries.place.fact_length (before : α → α → Bool) (m : List (α × β)) (k : α) (v : β) :
    (Entries.place before m k v).length = m.length + 1 := by
  induction m <;> grind [Entries.place]

theorem Entries.overwrite.fact_get [DecidableEq α] (m : List (α × β)) (k : α) (v : β) :
    (Entries.get? m k).isSome →
      ∀ a : α, Entries.get? (Entries.overwrite m k v) a = if a = k then some v else Entries.get? m a := by
  induction m <;> grind [Entries.get?, Entries.overwrite]

theorem Entries.overwrite.fact_length [DecidableEq α] (m : List (α × β)) (k : α) (v : β) :
    (Entries.overwrite m k v).length = m.length := by
  induction m <;> grind [Entries.overwrite]

theorem Entries.erase.fact_get [DecidableEq α] (m : List (α × β)) (k : α) :
    ∀ a : α, Entries.get? (Entries.erase m k) a = if a = k then none else Entries.get? m a := by
  induction m <;> grind [Entries.get?, Entries.erase]

theorem Entries.erase.fact_length [DecidableEq α] (m : List (α × β)) (k : α) :
    (Entries.erase m k).length ≤ m.length := by
  induction m <;> grind [Entries.erase]

theorem Entries.erase.fact_absent [DecidableEq α] (m : List (α × β)) (k : α) :
    (Entries.get? m k).isNone → Entries.erase m k = m := by
  induction m <;> grind [Entries.get?, Entries.erase]
