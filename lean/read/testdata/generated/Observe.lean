import Lean
import Std.Data.ExtHashMap
import Std.Data.ExtTreeMap

/-!
The start of each generated file. `#observe` runs a function or decides a theorem, as Lean elaborated it, at
drawn values. It shares no code with the reader.
-/
set_option compiler.extract_closed false
set_option linter.all false
set_option linter.deprecated false
set_option linter.unusedVariables false
set_option autoImplicit false
set_option synthInstance.maxSize 2000
set_option maxErrors 100000

section
open Lean

/-- Values without their proofs: a number, an array of items, or a constructor's number and its fields. -/
class Erased (α : Type) where
  erase : α → Json
  /-- An erased value, and the `α` that it stands for. It stands for none if it breaks an invariant. -/
  draw : IO (Json × Option α)

open Erased

def oneOf {α : Type} (first : α) (others : List α) : IO α :=
  return others.getD (← IO.rand 0 others.length) first

@[instance_reducible] def Erased.plain {α : Type} (erase : α → Json) (draw : IO α) : Erased α :=
  ⟨erase, do let a ← draw; return (erase a, some a)⟩

/-- An `α` is erased as its `parts` are. -/
@[instance_reducible] def Erased.via {α : Type} (β : Type) [Erased β] (parts : α → β) (build : β → Option α) :
    Erased α :=
  ⟨(erase <| parts ·), do let (erased, b) ← draw (α := β); return (erased, b.bind build)⟩

def drawNat : IO Nat := do
  match ← IO.rand 0 11 with
  | 0 => oneOf 127 [128, 255, 256, 65535, 4294967296, 18446744073709551615]
  | 1 => IO.rand 0 100
  | _ => IO.rand 0 5

instance : Erased Nat := .plain toJson drawNat
instance : Erased Int := .plain toJson do return (← drawNat) * (← oneOf 1 [-1])
instance : Erased Bool := .plain (toJson ·.toNat) (oneOf true [false])
instance : Erased Char := .plain (toJson ·.toNat) (oneOf 'a' "aabbZ07 ,\né∀".toList)

instance {n : Nat} : Erased (Fin n) where
  erase i := toJson i.val
  draw := do
    let i ← match ← IO.rand 0 15 with
      | 0 => oneOf n [n + 1]
      | 1 | 2 => oneOf (n - 1) [n / 2, n / 2 - 1]
      | 3 | 4 | 5 | 6 => IO.rand 0 (n - 1)
      | _ => IO.rand 0 (min 5 (n - 1))
    return (toJson i, if h : i < n then some ⟨i, h⟩ else none)

instance {α : Type} [Erased α] : Erased (List α) where
  erase xs := .arr (xs.map erase).toArray
  draw := do
    let items ← (List.range (← oneOf 0 [1, 2, 2, 3, 3, 4])).mapM fun _ => draw (α := α)
    return (.arr (items.map (·.1)).toArray, items.mapM (·.2))

def node (ctor : Nat) (fields : List Json) : Json := .arr (toJson ctor :: fields).toArray

instance {α β : Type} [Erased α] [Erased β] : Erased (α × β) where
  erase p := node 0 [erase p.1, erase p.2]
  draw := do
    let (first, a) ← draw (α := α)
    let (second, b) ← draw (α := β)
    return (node 0 [first, second], do return (← a, ← b))

instance {α : Type} [Erased α] : Erased (Option α) where
  erase | none => node 0 [] | some a => node 1 [erase a]
  draw := do
    if (← IO.rand 0 3) == 0 then return (node 0 [], some none)
    let (erased, a) ← draw (α := α)
    return (node 1 [erased], a.map some)

/-- A structure of one field. -/
@[instance_reducible] def Erased.field {α : Type} (β : Type) [Erased β] (get : α → β) (build : β → Option α) :
    Erased α :=
  ⟨fun a => node 0 [erase (get a)], do let (erased, b) ← draw (α := β); return (node 0 [erased], b.bind build)⟩

/-- A function is drawn as a step: its value below 2, and its value from there on. -/
instance {α : Type} [Erased α] : Erased (Nat → α) :=
  .via (α × α) (fun f => (f 0, f 2)) fun (low, high) => some fun n => if n < 2 then low else high

instance {α : Type} [Erased α] : Erased (Array α) := .via (List α) (·.toList) (some ·.toArray)
instance : Erased String := .via (List Char) (·.toList) (some <| .ofList ·)
instance {α : Type} {p : α → Prop} [Erased α] [DecidablePred p] : Erased (Subtype p) :=
  .via α (·.val) fun a => if h : p a then some ⟨a, h⟩ else none
instance {α : Type} {n : Nat} [Erased α] : Erased (Vector α n) where
  erase v := erase v.toList
  draw := do
    let items ← (List.range (← oneOf (n + 1) ((n - 1) :: .replicate 12 n))).mapM fun _ => draw (α := α)
    return (.arr (items.map (·.1)).toArray, do
      let xs := (← items.mapM (·.2)).toArray
      if h : xs.size = n then some ⟨xs, h⟩ else none)

instance : Erased Unit := .plain (fun _ => toJson 0) (pure ())

/-- The entries of a map, which are sorted by key. A few that are drawn are not. -/
structure Entries (α β : Type) where
  list : List (α × β)

instance {α β : Type} [Erased α] [Erased β] [Ord α] : Erased (Entries α β) where
  erase entries := erase (entries.list.mergeSort fun p q => (compare p.1 q.1).isLE)
  draw := do
    let (erased, list) ← draw (α := List (α × β))
    let some list := list | return (erased, none)
    let list := if (← IO.rand 0 9) == 0 then list else (Std.TreeMap.ofList list).toList
    return (erase list, if list.Pairwise (compare ·.1 ·.1 = .lt) then some ⟨list⟩ else none)

/-- A map is its entries and a layout, which is written as a unit. -/
instance {α β : Type} [Erased α] [Erased β] [Ord α] [BEq α] [Hashable α] : Erased (Std.HashMap α β) :=
  .via (Entries α β × Unit) (fun m => (⟨m.toList⟩, ())) (some <| .ofList ·.1.list)
instance {α β : Type} [Erased α] [Erased β] [Ord α] : Erased (Std.TreeMap α β) :=
  .via (Entries α β × Unit) (fun m => (⟨m.toList⟩, ())) (some <| .ofList ·.1.list)

/-- Decides what the logic gives no way to, by a look at how the values are stored. -/
def byStorage (p : Prop) (same : Bool) : Decidable p := unsafe if same then isTrue lcProof else isFalse lcProof

instance {α β : Type} [DecidableEq α] [DecidableEq β] [Hashable α] : DecidableEq (Std.HashMap α β) := fun a b =>
  byStorage _ (a.toList == b.toList && Std.HashMap.Internal.numBuckets a == Std.HashMap.Internal.numBuckets b)

def shapeOf {α : Type} {β : α → Type} : Std.DTreeMap.Internal.Impl α β → List Nat
  | .leaf => [0]
  | .inner size _ _ left right => size :: shapeOf left ++ shapeOf right

instance {α β : Type} [DecidableEq α] [DecidableEq β] [Ord α] : DecidableEq (Std.TreeMap α β) := fun a b =>
  byStorage _ (a.toList == b.toList && shapeOf a.inner.inner == shapeOf b.inner.inner)

instance {n : Nat} : Decidable (NeZero n) := decidable_of_iff (n ≠ 0) neZero_iff.symm

/-- Lean's own instance trusts `LawfulBEq`, of which some here are false. -/
instance (priority := high) {α : Type} [DecidableEq α] (a : α) (xs : List α) : Decidable (a ∈ xs) :=
  decidable_of_iff (∃ x ∈ xs, x = a) (by simp)
instance (priority := high) {α : Type} [DecidableEq α] (a : α) (xs : Array α) : Decidable (a ∈ xs) :=
  decidable_of_iff (a ∈ xs.toList) (by simp)

/-- Goes on from the values drawn so far. A row has no `result` if a binder could not be met. -/
def Observation := List (String × Json) → IO (List (String × Json))

def Observation.stop : Observation := fun values => return [("values", .mkObj values)]

@[noinline, nospecialize]
def Observation.value {α : Type} [Erased α] (name : String) (next : α → Observation) : Observation := fun values => do
  let (erased, a) ← draw (α := α)
  a.elim .stop next ((name, erased) :: values)

@[noinline, nospecialize]
def Observation.proof (p : Prop) [Decidable p] (next : p → Observation) : Observation :=
  if h : p then next h else .stop

/-- Also draws a stranger: some erased result, which the type may or may not admit. -/
@[noinline, nospecialize]
def Observation.result {α : Type} [Erased α] (a : α) : Observation := fun values => do
  let (stranger, admitted) ← draw (α := α)
  return [("values", .mkObj values), ("result", erase a), ("stranger", stranger), ("admitted", admitted.isSome)]

open Meta in
def observation (info : ConstantInfo) : MetaM Expr := forallTelescope info.type fun xs body => do
  let result ← if ← isProp body then mkDecide body else pure (mkAppN (.const info.name []) xs)
  xs.foldrM (init := ← mkAppM ``Observation.result #[result]) fun x rest => do
    let next ← mkLambdaFVars #[x] rest
    let type ← inferType x
    if ← isProp type then return ← mkAppOptM ``Observation.proof #[type, none, next]
    -- The field of an instance goes by its own name.
    let name ← match ← isClass? type with
      | some cls => pure (cls ++ (getStructureFields (← getEnv) cls)[0]!)
      | none => x.fvarId!.getUserName
    mkAppOptM ``Observation.value #[type, none, toExpr name.toString, next]

elab "#observe " name:ident seed:num count:num path:str : command => Elab.Command.liftTermElabM do
  let term ← observation (← getConstInfo name.getId)
  if (← instantiateMVars term).hasSorry then throwError "{name} does not compile"
  let observe ← unsafe Meta.evalExpr Observation (.const ``Observation []) term
  IO.setRandSeed seed.getNat
  -- A panic writes a message, and goes on with the default.
  let (_, rows) ← IO.FS.withIsolatedStreams (m := IO) <| (List.range count.getNat).mapM fun _ => observe []
  IO.FS.writeFile path.getString (Json.arr (rows.map Json.mkObj).toArray).compress

end
