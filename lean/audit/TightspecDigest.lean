import TightspecReplay

/-!
Hashes what declarations say, so that `compare` sees one change under its name. A digest covers all
that the declaration rests on. It leaves out proofs by name, and the names of variables and of definitions.
-/
open Lean

namespace Tightspec.Audit

structure Digests where
  constants : NameMap UInt64 := {}

abbrev DigestM := ReaderT World (StateRefT Digests IO)

private def levelDigest (params : List Name) : Level → UInt64
  | .param name => hash (params.idxOf name)
  | .succ level => mixHash 1 (levelDigest params level)
  | .max a b => mixHash 2 (mixHash (levelDigest params a) (levelDigest params b))
  | .imax a b => mixHash 3 (mixHash (levelDigest params a) (levelDigest params b))
  | _ => 4

mutual

private partial def termDigest (params : List Name) (e : Expr) : MonadCacheT ExprStructEq UInt64 DigestM UInt64 :=
  checkCache (ExprStructEq.mk e) fun _ => do
    let node (tag : UInt64) (parts : List Expr) :=
      parts.foldlM (fun all part => mixHash all <$> termDigest params part) tag
    match e with
    | .const name levels => return levels.foldl (mixHash · <| levelDigest params ·) (← digestOf name)
    | .sort level => return mixHash 1 (levelDigest params level)
    | .app f a => node 2 [f, a]
    | .lam _ type body _ => node 3 [type, body]
    | .forallE _ type body _ => node 4 [type, body]
    | .letE _ type value body _ => node 5 [type, value, body]
    | .proj _ index inner => node (mixHash 6 (hash index)) [inner]
    | .mdata _ inner => termDigest params inner
    | .lit (.natVal n) => return mixHash 7 (hash (toString n))
    | .lit (.strVal text) => return mixHash 8 (hash text)
    | .bvar index => return mixHash 9 (hash index)
    | _ => return 10

partial def digestOf (name : Name) : DigestM UInt64 := do
  if let some known := (← get).constants.find? name then return known
  let world ← read
  let some info := world.find? name | return 0
  if info.isTheorem then return 0
  let own (c : ConstantInfo) :=
    if c matches .defnInfo _ && world.origin c.name != .toolchain then 0 else hash (display c.name)
  if world.origin name == .toolchain then return own info
  let block := world.block info
  let settle (shared : UInt64) : DigestM Unit := block.forM fun c =>
    modify fun s => { s with constants := s.constants.insert c.name (mixHash shared (own c)) }
  settle 0 -- the members of a block mention each other
  let mut shared : UInt64 := 0
  for c in block do
    for part in #[c.type] ++ (c.value? (allowOpaque := true)).toArray do
      shared := mixHash shared (← (termDigest c.levelParams part).run)
  -- The body of a `partial` definition is kept apart.
  if info matches .opaqueInfo _ then shared := mixHash shared (← digestOf (Compiler.mkUnsafeRecName name))
  settle shared
  return mixHash shared (own info)

end

/-- The digest of a constant, which for a theorem is that of its statement. -/
def meaningOf (name : Name) : DigestM UInt64 := do
  let some (.thmInfo info) := (← read).find? name | digestOf name
  (termDigest info.levelParams info.type).run

end Tightspec.Audit
