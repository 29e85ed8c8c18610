import TightspecFile

/-! For work that may hang or crash the process: what was done up to then still reaches the caller. -/
open Lean

namespace Tightspec

structure Journal where
  private handle : IO.FS.Handle
  /-- The most milliseconds from one entry to the next. -/
  private clock : Nat
  /-- None once the work is over. -/
  private deadline : IO.Ref (Option Nat)

/-- Adds an entry, and starts the clock again. -/
def Journal.write [ToJson α] (journal : Journal) (entry : α) : IO Unit := do
  journal.handle.putStrLn (toJson entry).compress
  journal.handle.flush
  journal.deadline.set (some ((← IO.monoMsNow) + journal.clock))

private partial def Journal.watch (journal : Journal) : IO Unit := do
  let some time ← journal.deadline.get | return
  if time < (← IO.monoMsNow) then
    journal.handle.putStrLn "late"
    journal.handle.flush
    IO.Process.forceExit 1
  IO.sleep 100
  journal.watch

/-- Runs `work`, and gives its entries. If `clock` passes without one, the process ends. -/
def Elaborated.journaled (file : Elaborated) (clock : Nat) (work : Journal → IO Unit) : IO String := do
  let deadline ← IO.mkRef (some ((← IO.monoMsNow) + clock))
  let journal : Journal := { handle := ← IO.FS.Handle.mk file.journal .append, clock, deadline }
  discard <| IO.asTask journal.watch .dedicated
  try work journal finally deadline.set none
  IO.FS.readFile file.journal

end Tightspec
