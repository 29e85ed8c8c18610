/-! Predicates on a nested record, with helpers that take it. -/
structure Counter where
  start : Nat
  step : Nat → Nat

structure Codec where
  wrap : Nat → Option Nat
  spare : Bool → Bool

structure App where
  counter : Counter
  codec : Codec

def bump (n : Nat) : Nat := n + 1
def reference : App := ⟨⟨0, bump⟩, ⟨fun n => some n, id⟩⟩
def lazy : App := { reference with counter := ⟨0, id⟩ }

def run (app : App) : Nat → Nat
  | 0 => app.counter.start
  | n + 1 => app.counter.step (run app n)
def halve (app : App) (n : Nat) : Nat := if n = 0 then 0 else app.counter.step (halve app (n / 2))
partial def spin (app : App) (n : Nat) : Nat := if app.codec.spare true then n else spin app n

def spec_start (app : App) : Prop := app.counter.start = 0
def spec_step (counter : Counter) : Prop := ∀ n, n < 100 → counter.step n = n + 1
def spec_run (app : App) : Prop := run app 2 = 2
def spec_halve (app : App) : Prop := halve app 2 = 2
def spec_wrap (app : App) : Prop := ∀ n, app.codec.wrap n = some n
def spec_types (app : App) : Prop := ∃ α : Type, Nonempty α ∧ app.codec.wrap 0 = some 0
def spec_spin (app : App) : Prop := spin app 0 = 0

def spec_number (n : Nat) : Prop := n = 0
def spec_at (app : App) (n : Nat) : Prop := app.counter.step n = 0
