/-! Constants that do at every type, an example at Int, and a quantifier over functions. -/

def tag (xs : List α) : Nat × List α := (1, xs)
-- want rejects-stubs tag: refuted
theorem tag_pos (xs : List α) : (tag xs).1 = 1 := rfl

def parse (xs : List α) : Option (List α) := some xs
-- want rejects-stubs parse: refuted
theorem parse_some (xs : List α) : (parse xs).isSome := rfl

def twice (xs : List α) : Nat × List α := (xs.length, xs)
-- want rejects-stubs twice: proved
theorem twice_len (xs : List α) : (twice xs).1 = xs.length := rfl

def first (x : α) (xs : List α) : Option α := some x
-- want rejects-stubs first: proved
theorem first_some (x : α) (xs : List α) : (first x xs).isSome := rfl

def cnt [BEq α] (x : α) (xs : List α) : Nat := xs.length
-- want satisfiable cnt: proved
theorem cnt_le [BEq α] (x : α) (xs : List α) (h : xs.contains x) : cnt x xs ≤ xs.length := Nat.le_refl _

inductive Sum' | num (n : Int) | add (a b : Sum') | var (x : String)
def Sum'.eval (env : String → Int) : Sum' → Int
  | .num n => n
  | .add a b => a.eval env + b.eval env
  | .var x => env x
def tidy (e : Sum') : Sum' := e
-- want determined tidy: refuted
theorem tidy_sound (env) (e : Sum') : (tidy e).eval env = e.eval env := rfl
