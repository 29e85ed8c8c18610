/-! A gap that opens only on longer inputs, over characters that the precondition picks. -/

def windows (s : String) : List String :=
  (List.range (s.length - 4)).map fun i => String.ofList ((s.toList.drop i).take 5)

-- want determined window: refuted
def window (s : String) (_ : s.length ≥ 5 ∧ s.all fun c => c = 'x' ∨ c = '#') : String := (windows s).head!
theorem window_mem (s : String) (h) :
    window s h ∈ (if s.length > 7 then windows s else (windows s).take 1) := sorry
