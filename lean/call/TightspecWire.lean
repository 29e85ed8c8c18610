/-!
Values on their way between `tightspec diverge` and a user's function. This file is compiled
into the runner, and also elaborated after the user's file, so it imports nothing.
-/
namespace Tightspec.Wire

/-- JSON whose numbers are integers. -/
inductive Value where
  | null
  | bool (b : Bool)
  | int (n : Int)
  | text (s : String)
  | array (elements : List Value)
  | object (members : List (String × Value))
  deriving Inhabited

/-- A reader's error says why it refuses a value. -/
abbrev Reader (α : Type) := Value → Except String α

/-- What all spellings of a name share. -/
def fold (name : String) : String :=
  String.ofList (name.toLower.toList.filter fun c => c.isAlphanum || c.val > 127)

def misfit (type : String) : Except String α := .error ("an argument does not fit in Lean's " ++ type)

def readBool : Reader Bool | .bool b => .ok b | _ => misfit "Bool"
def readInt : Reader Int | .int n => .ok n | _ => misfit "Int"
def readNat : Reader Nat | .int (.ofNat n) => .ok n | _ => misfit "Nat"
def readString : Reader String | .text s => .ok s | _ => misfit "String"
def readChar : Reader Char | .text s => if s.length = 1 then .ok s.front else misfit "Char" | _ => misfit "Char"
def readUnit : Reader Unit := fun _ => .ok ()
def readList (a : Reader α) : Reader (List α) | .array vs => vs.mapM a | _ => misfit "List"
def readArray (a : Reader α) : Reader (Array α) := fun v => (readList a v).map List.toArray
def readOption (a : Reader α) : Reader (Option α) | .null => .ok none | v => (a v).map some
def readProd (a : Reader α) (b : Reader β) : Reader (α × β)
  | .array [x, y] => do return (← a x, ← b y)
  | .array (x :: rest) => do return (← a x, ← b (.array rest))
  | _ => misfit "tuple"

/-- The member whose folded name is `key`. A constructor without fields is its own member. -/
def member (key : String) : Value → Option Value
  | .object members => (members.find? (·.1 == key)).map (·.2)
  | .text name => if fold name == key then some .null else none
  | _ => none

def readField (key : String) (a : Reader α) : Reader α := fun v =>
  match member key v with
  | some field => a field
  | none => .error ("the spec has no field " ++ key)

def readFloat : Reader Float | .object [("bits", .int n)] => .ok (.ofBits n.toNat.toUInt64) | _ => misfit "Float"
def writeFloat (x : Float) : Value := .object [("$bits", .int x.toBits.toNat)]

def writeList (a : α → Value) (xs : List α) : Value := .array (xs.map a)
def writeArray (a : α → Value) (xs : Array α) : Value := writeList a xs.toList
def writeOption (a : α → Value) : Option α → Value | none => .null | some x => a x
def writeProd (flat : Bool) (a : α → Value) (b : β → Value) (p : α × β) : Value :=
  match flat, b p.2 with
  | true, .array rest => .array (a p.1 :: rest)
  | _, last => .array [a p.1, last]

/-- Takes the next request, and sends the reply to it. -/
abbrev Server := IO (Option (Array Value)) → (Except String Value → IO Unit) → IO Unit

/-- The loop runs on the user's side, where the interpreter then computes each constant once. -/
partial def loop (call : Array Value → Except String Value) : Server := fun next reply => do
  if let some arguments ← next then
    reply (call arguments)
    loop call next reply

end Tightspec.Wire
