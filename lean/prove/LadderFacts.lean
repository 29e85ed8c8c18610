import LadderGoal

/-! Facts that `grind` does not find by itself, each as the source of a proof term. -/

open Lean Meta

namespace Ladder

/-- The most facts of one kind that are offered at once. -/
def factLimit := 48

/-- The terms at which hypotheses are worth stating: the variables, and with `wide` their neighbours. -/
def instanceTerms (target : Expr) (wide : Bool) : MetaM (List Expr) := do
  let roots ← formulas target
  let variables := (← dataVariables).map (·.toExpr)
  let mut terms := variables.filter (·.occurs target) ++ variables
  -- Arguments and values of unknown functions.
  let calls (within : List Expr) := subterms within fun e => e.isApp && e.getAppFn.isFVar
  for call in if (calls [target]).isEmpty then calls roots else calls [target] do
    terms := terms ++ call.getAppArgs.toList ++ (if wide then [call] else [])
  unless wide do return terms.eraseDups
  let factors := subterms roots (·.int?.any (· > 1)) |>.filter fun k =>
    roots.any fun root => (root.find? fun e => (operands? ``HMul.hMul e).any fun (a, b) =>
      a == k && b.isBVar || b == k && a.isBVar).isSome
  for v in variables.filter (·.occurs target) do
    let type ← inferType v
    if type.isConstOf ``Nat || type.isConstOf ``Int then
      let one ← mkNumeral type 1
      terms := terms ++ [← mkSub v one, ← mkAdd v one, one, ← mkNumeral type 0]
      for k in factors do
        if (← inferType k) == type then terms := (← mkAppM ``HDiv.hDiv #[v, k]) :: terms
    terms := terms ++ [← mkListLit type [v]]
  for size in subterms roots fun e => e.isAppOfArity ``List.length 2 || e.isAppOfArity ``Array.size 2 do
    terms := terms ++ [mkNatLit 0, ← mkSub size (mkNatLit 1)]
  return (terms ++ subterms roots (·.isAppOf ``GetElem?.getElem!)).eraseDups

/-- The ways to fill a formula's quantifiers from `terms`; `none` stands for a premise. -/
partial def fillings (terms : List (Expr × String)) : Expr → MetaM (List (List (Option String)))
  | .forallE name type body _ => withLocalDeclD name type fun x => do
    let rest ← fillings terms (body.instantiate1 x)
    if ← isProp type then return rest.map fun args => if args.isEmpty then [] else none :: args
    let fitting := terms.filter (·.1 == type)
    return (fitting.flatMap fun (_, text) => rest.map (some text :: ·)).take factLimit
  | _ => return [[]]

/-- The quantified hypotheses, stated at terms of the goal. -/
def instances (target : Expr) (wide : Bool) : MetaM (List String) := do
  let terms ← (← instanceTerms target wide).mapM fun e => return (← instantiateMVars (← inferType e), ← source e)
  let each ← (← hypotheses).mapM fun h => do
    return (← fillings terms h.type).filter (!·.isEmpty) |>.map fun args =>
      let premises := (args.zipIdx.filter (·.1.isNone)).map fun (_, i) => s!"premise{i}"
      let call := " ".intercalate (s!"@{h.userName}" :: args.mapIdx fun i arg => arg.getD s!"premise{i}")
      if premises.isEmpty then call else s!"fun {" ".intercalate premises} => {call}"
  -- In turns, so that one hypothesis with many binders does not crowd out the rest.
  return ((List.range factLimit).flatMap fun i => each.filterMap (·[i]?)).take factLimit

/-- That products and powers grow with their operands, for each two of them in the goal. -/
def monotonicity (target : Expr) : MetaM (List String) := do
  let roots ← formulas target
  let mut facts := []
  let mut products := []
  for e in subterms roots fun e => (operands? ``HMul.hMul e).any fun (a, b) => a.int?.isNone && b.int?.isNone do
    products := products ++ [(← inferType e, e.appFn!.appArg!, e.appArg!)]
  let mut powers := []
  for e in subterms roots (·.isAppOfArity ``HPow.hPow 6) do
    let (base, exponent) := (e.appFn!.appArg!, e.appArg!)
    if exponent.nat? == some 2 then products := products ++ [(← inferType e, base, base)]
    else powers := powers ++ [(← inferType e, base, exponent)]
  for e in subterms roots fun e => [``HDiv.hDiv, ``HMod.hMod].any fun op => (operands? op e).any (·.2.int?.isNone) do
    products := products ++ [(← inferType e, ← mkAppM ``HDiv.hDiv #[e.appFn!.appArg!, e.appArg!], e.appArg!)]
  for (type, a, b) in products.eraseDups do
    let nat := type.isConstOf ``Nat
    let (x, y) := (← source a, ← source b)
    unless nat do facts := facts ++ [s!"@Int.mul_nonneg {x} {y}"]
    for (type', c, d) in products.eraseDups do
      if type != type' || (a, b) == (c, d) then continue
      match [(a, b, c, d), (a, b, d, c), (b, a, c, d), (b, a, d, c)].find? fun (_, k, _, k') => k == k' with
      | some (p, k, q, _) =>
        let (p, q, k) := (← source p, ← source q, ← source k)
        facts := facts ++ [p, s!"({p} + 1)"].flatMap fun p =>
          if nat then [s!"@Nat.mul_le_mul_right {p} {q} {k}"]
          else [s!"@Int.mul_le_mul_of_nonneg_right {p} {q} {k}", s!"@Int.mul_le_mul_of_nonpos_right {q} {p} {k}"]
      | none =>
        let (z, w) := (← source c, ← source d)
        facts := facts ++ [if nat then s!"@Nat.mul_le_mul {x} {y} {z} {w}" else s!"@Int.mul_le_mul {x} {y} {z} {w}"]
  for (type, a, m) in powers do
    for (type', b, n) in powers do
      if type != type' || !type.isConstOf ``Nat || (a, m) == (b, n) then continue
      if a == b then facts := facts ++ [s!"fun h => @Nat.pow_le_pow_right {← source a} h {← source m} {← source n}"]
      if m == n then facts := facts ++ [s!"fun h => @Nat.pow_le_pow_left {← source a} {← source b} h {← source n}"]
  return facts.take factLimit

/-- What the library says of an application, given its last two arguments. Those that do not fit are skipped. -/
def lemmasAbout (head : Name) (a b : String) : List String :=
  match head with
  | ``HDiv.hDiv | ``HMod.hMod =>
    [s!"Nat.div_add_mod {a} {b}", s!"@Nat.mod_lt {a} {b}",
     s!"Int.mul_ediv_add_emod {a} {b}", s!"@Int.emod_nonneg {a} {b}", s!"@Int.emod_lt {a} {b}"]
  | ``Dvd.dvd =>
    [s!"@Nat.le_of_dvd {a} {b}", s!"@Nat.dvd_antisymm {a} {b}", s!"@Nat.dvd_iff_mod_eq_zero {a} {b}",
     s!"@Int.le_of_dvd {a} {b}", s!"@Int.dvd_antisymm {a} {b}"]
  | ``Nat.gcd => [s!"Nat.gcd_dvd_left {a} {b}", s!"Nat.gcd_dvd_right {a} {b}", s!"fun k => @Nat.dvd_gcd k {a} {b}",
      s!"@Nat.gcd_eq_zero_iff {a} {b}"]
  | ``Nat.lcm => [s!"Nat.dvd_lcm_left {a} {b}", s!"Nat.dvd_lcm_right {a} {b}", s!"@Nat.lcm_dvd {a} {b}"]
  | ``Nat.sqrt => [s!"Nat.sqrt_le {b}", s!"Nat.lt_succ_sqrt {b}"]
  | ``Nat.log2 => [s!"@Nat.log2_self_le {b}", s!"@Nat.lt_log2_self {b}"]
  | ``List.mergeSort => [s!"List.mergeSort_perm {a} {b}", s!"@List.pairwise_mergeSort _ {b} (by grind) (by grind) {a}"]
  | ``List.eraseDups => [s!"Ladder.nodup_eraseDups {b}"]
  | ``List.idxOf? => [s!"fun i => List.idxOf?_eq_some_iff (l := {b}) (a := {a}) (i := i)"]
  | ``List.findIdx? => [s!"fun i => @List.findIdx?_eq_some_iff_getElem _ {b} {a} i"]
  | ``List.max? => [s!"fun m => List.max?_eq_some_iff (xs := {b}) (a := m)", s!"List.max?_eq_none_iff (xs := {b})"]
  | ``List.min? => [s!"fun m => List.min?_eq_some_iff (xs := {b}) (a := m)", s!"List.min?_eq_none_iff (xs := {b})"]
  | ``List.Perm => [s!"@List.Perm.length_eq _ {a} {b}", s!"fun h x => @List.Perm.mem_iff _ x {a} {b} h"]
  | ``List.IsPrefix => [s!"@Ladder.prefix_items _ _ {a} {b}"]
  | ``List.IsSuffix => [s!"@List.IsSuffix.length_le _ {a} {b}", s!"(@List.suffix_iff_eq_append _ {a} {b}).mp"]
  | ``Char.ofNat => [s!"Ladder.toNat_ofNat {b}"]
  | ``List.Sublist => [s!"@List.Sublist.eq_of_length _ {a} {b}"]
  | ``List.countP | ``List.filter => [s!"@Ladder.filter_of_sublist _ {a} {b}"]
  | ``HAppend.hAppend => [s!"Ladder.parts_of_append {a} {b}"]
  | ``List.length => [s!"@List.length_eq_zero_iff _ {b}"]
  | ``Array.size => [s!"@Array.size_eq_zero_iff _ {b}"]
  | ``List.head! => [s!"Ladder.head_mem {b}"]
  | ``HPow.hPow => [s!"@Nat.pow_pos {a} {b}"]
  | ``List.Pairwise => [s!"(Ladder.pairwise_iff_index (R := {a}) (l := {b})).mp"]
  | ``Membership.mem => [s!"Ladder.index_of_mem {a} {b}", s!"Ladder.array_index_of_mem {a} {b}"]
  | ``GetElem?.getElem! => [s!"Ladder.mem_of_index {a} {b}", s!"Ladder.array_mem_of_index {a} {b}"]
  | _ => []

/-- What the library says of the terms in the goal. -/
def libraryFacts (target : Expr) : MetaM (List String) := do
  let roots ← formulas target
  let mut facts := []
  for e in subterms roots fun e => e.isApp && (e.getAppFn.constName?.any (lemmasAbout · "" "" != [])) do
    let head := e.getAppFn.constName!
    let args := e.getAppArgs
    let linear := [``HDiv.hDiv, ``HMod.hMod].contains head && e.appArg!.int?.isSome
    let idle := [``Membership.mem, ``List.Pairwise].contains head && !indexed roots ||
      [``List.length, ``Array.size].contains head && !mentions roots [``List.nil] ||
      head == ``GetElem?.getElem! && !mentions roots [``Membership.mem]
    unless linear || idle do
      facts := facts ++ lemmasAbout head (← source args[args.size - 2]!) (← source e.appArg!)
    if head == ``HMod.hMod && mentions roots [``Dvd.dvd] then
      facts := facts ++ [s!"fun k => @Nat.dvd_mod_iff k {← source e.appFn!.appArg!} {← source e.appArg!}"]
  for h in ← hypotheses do
    if let .forallE _ _ (.forallE _ member same _) _ := h.type then
      if member.isAppOf ``Membership.mem && same.isEq then facts := facts ++ [s!"List.eq_replicate_of_mem {h.userName}"]
  return facts.eraseDups.take factLimit

end Ladder
