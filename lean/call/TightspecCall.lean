import TightspecFile
import TightspecWire

/-!
Calls one function of a Lean file for `tightspec diverge`. It writes readers and writers for the
function's own types, compiles them after the file, and then answers on descriptors 3 and 4.
-/
open Lean Meta Tightspec.Wire

namespace Tightspec.Call

structure Request where
  function : String
  arity : Nat
  /-- The name is the full one, and the rest of the file need not compile. -/
  exact : Bool
  /-- The source of `TightspecWire`. -/
  wire : String
  deriving FromJson

/-- Source for a type's reader and writer. -/
structure Codec where
  read : String
  write : String
  deriving Inhabited

structure Glue where
  types : Array Expr := #[]
  definitions : Array String := #[]

abbrev GlueM := StateRefT Glue MetaM

def sourceOf (e : Expr) : MetaM String :=
  withOptions (·.setBool `pp.all true) do return s!"({(← ppExpr e).pretty 100000})"

def lastName (name : Name) : String := (privateToUserName name).eraseMacroScopes.getString!

def commas (parts : Array String) : String := ", ".intercalate parts.toList

mutual

partial def codec (type : Expr) : GlueM Codec := do
  let type ← whnfD type
  let applied (name : String) (parts : List Expr) (flag := "") : GlueM Codec := do
    let parts ← parts.mapM codec
    let all (side : Codec → String) := " ".intercalate (parts.map side)
    return ⟨s!"(read{name} {all (·.read)})", s!"(write{name} {flag} {all (·.write)})"⟩
  match type.getAppFn.constName?, type.getAppArgs.toList with
  | ``Bool, _ => return ⟨"readBool", "Value.bool"⟩
  | ``Int, _ => return ⟨"readInt", "Value.int"⟩
  | ``Nat, _ => return ⟨"readNat", "(fun n => Value.int (.ofNat n))"⟩
  | ``Float, _ => return ⟨"readFloat", "writeFloat"⟩
  | ``String, _ => return ⟨"readString", "Value.text"⟩
  | ``Char, _ => return ⟨"readChar", "(fun c => Value.text (String.singleton c))"⟩
  | ``PUnit, _ => return ⟨"readUnit", "(fun _ => Value.array [])"⟩
  | ``List, [a] => applied "List" [a]
  | ``Array, [a] => applied "Array" [a]
  | ``Option, [a] => if (← whnfD a).isAppOf ``Option then dataCodec type else applied "Option" [a]
  | ``Prod, [a, b] => applied "Prod" [a, b] (toString ((← whnfD b).isAppOf ``Prod))
  | _, _ => dataCodec type

/-- Defines, once, the reader and the writer of a structure or an inductive type. -/
partial def dataCodec (type : Expr) : GlueM Codec := do
  let named (i : Nat) : Codec := ⟨s!"read{i}", s!"write{i}"⟩
  if let some i := (← get).types.idxOf? type then return named i
  let self := named (← get).types.size
  modify fun glue => { glue with types := glue.types.push type }
  let some (.inductInfo info) := type.getAppFn.constName?.bind (← getEnv).find?
    | throwError "values of type {type} cannot be passed"
  let isRecord := isStructure (← getEnv) info.name
  let isBare := info.name == ``Except || info.name == ``Option
  let mut reads := ""
  let mut writes := ""
  for ctor in info.ctors do
    let head := mkAppN (.const ctor type.getAppFn.constLevels!) type.getAppArgs
    let fields ← forallTelescope (← inferType head) fun fields _ => fields.mapM fun field => do
      let fieldType ← inferType field
      if fieldType.hasFVar || (← isProp fieldType) then throwError "values of type {type} cannot be passed"
      return (lastName (← field.fvarId!.getUserName), ← codec fieldType)
    let name := (lastName ctor).quote
    let built := s!"do return @{privateToUserName ctor}" ++ String.join (List.replicate info.numParams " _") ++
      String.join (fields.toList.map fun (field, c) =>
        if isBare then s!" (← {c.read} v)" else s!" (← readField {(fold field).quote} {c.read} v)")
    let written := fields.mapIdx fun i (field, c) => if isBare then s!"{c.write} x{i}" else s!"({field.quote}, {c.write} x{i})"
    let payload := if isBare then commas written else s!".object [{commas written}]"
    let whole := if isRecord then payload else if fields.isEmpty then s!".text {name}" else s!".object [({name}, {payload})]"
    reads := reads ++ if isRecord then built else s!"if let some v := member {(fold (lastName ctor)).quote} v then ({built}) else "
    writes := writes ++ s!" | @{privateToUserName ctor}" ++ String.join (List.replicate info.numParams " _") ++
      String.join ((List.range fields.size).map (s!" x{·}")) ++ s!" => {whole}"
  unless isRecord do reads := reads ++ s!"misfit {(lastName info.name).quote}"
  let source ← sourceOf type
  let definitions := #[s!"unsafe def {self.read} (v : Value) : Except String {source} := {reads}",
    s!"unsafe def {self.write} (x : {source}) : Value := match x with{writes}"]
  modify fun glue => { glue with definitions := glue.definitions ++ definitions }
  return self

end

def findFunction (file : Elaborated) (request : Request) : MetaM ConstantInfo := do
  let wanted := request.function
  let defined ← file.declared.filterM fun info => do
    return (info.isDefinition || info matches .opaqueInfo _) && !(privateToUserName info.name).isInternalDetail &&
      (file.position? info.name).isSome && !(← isProjectionFn info.name)
  let alike := defined.filter fun info =>
    if request.exact then (privateToUserName info.name).toString == wanted else fold (lastName info.name) == fold wanted
  let exact := alike.filter (privateToUserName ·.name == .mkSimple wanted)
  let list (infos : Array ConstantInfo) :=
    if infos.isEmpty then "none" else commas ((infos.map (toString <| privateToUserName ·.name)).qsort (· < ·))
  match exact, alike with
  | #[info], _ | _, #[info] => return info
  | _, #[] => throwError "has no function named {wanted}; found: {list defined}"
  | _, _ => throwError "has several functions named {wanted}; found: {list alike}"

/-- Source that defines `Tightspec.Wire.server`. A proof parameter is met by the spec's preconditions. -/
def glue (file : Elaborated) (request : Request) : MetaM String := do
  let info ← findFunction file request
  let name := privateToUserName info.name
  if (← collectAxioms info.name).contains ``sorryAx then throwError "{name} rests on sorry"
  let (call, state) ← StateRefT'.run (s := ({} : Glue)) <| forallTelescopeReducing info.type fun parameters result => do
    let mut call := s!"@_root_.{name}"
    let mut count := 0
    for parameter in parameters do
      if ← isProof parameter then
        call := call ++ " lcProof"
      else
        call := call ++ s!" (← {(← codec (← inferType parameter)).read} (arguments.getD {count} .null))"
        count := count + 1
    if count != request.arity then throwError "{name} takes {count} arguments, and the spec has {request.arity}"
    return s!"{(← codec result).write} ({call})"
  let definitions := "\n".intercalate state.definitions.toList
  return s!"{request.wire}\nnamespace Tightspec.Wire\n" ++ (if definitions.isEmpty then "" else s!"mutual\n{definitions}\nend\n") ++
    s!"unsafe def server : Server := loop fun arguments => do return {call}\n"

partial def ofJson : Json → Value
  | .null => .null
  | .bool b => .bool b
  | .num n => .int n.mantissa
  | .str s => .text s
  | .arr elements => .array (elements.toList.map ofJson)
  | .obj members => .object (members.toList.map fun (key, v) => (fold key, ofJson v))

partial def asJson : Value → Json
  | .null => .null
  | .bool b => .bool b
  | .int n => .num (.fromInt n)
  | .text s => .str s
  | .array elements => .arr (elements.map asJson).toArray
  | .object members => .mkObj (members.map fun (key, v) => (key, asJson v))

def run (file : Elaborated) (request : Request) : IO Unit := do
  if !request.exact && file.messages.any (·.severity == .error) then return
  let (env, messages) ← Elab.process (← file.runMeta (glue file request)) file.env {}
  if let some error := messages.toList.find? (·.severity == .error) then
    throw (.userError s!"cannot be called: {← error.data.toString}")
  let name := `Tightspec.Wire.server
  let name := if env.header.isModule then mkPrivateName env name else name
  let server ← IO.ofExcept (unsafe env.evalConst Server {} name (checkMeta := false))
  let requests ← IO.FS.Handle.mk "/dev/fd/3" .read
  let replies ← IO.FS.Handle.mk "/dev/fd/4" .write
  let send (members : List (String × Json)) : IO Unit := do
    replies.putStrLn (Json.mkObj members).compress
    replies.flush
  let id ← IO.mkRef Json.null
  let next : IO (Option (Array Value)) := do
    let .ok request := Json.parse (← requests.getLine) | return none
    id.set (request.getObjValD "id")
    return (← IO.ofExcept (request.getObjValD "args").getArr?).map ofJson
  send [("ready", true)]
  server next fun
    | .ok result => do send [("id", ← id.get), ("result", asJson result)]
    | .error reason => do send [("id", ← id.get), ("refused", reason)]

/-- The reply, if the process ends before it is ready, says why. -/
def answer (file : Elaborated) (request : Request) : IO String :=
  try run file request; pure "" catch error => pure error.toString

end Tightspec.Call
