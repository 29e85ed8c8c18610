/-! Model-written: binary search by recursion on the width of the interval. -/

def lowerBound (xs : Array Int) (target : Int) (start width : Nat) : Nat :=
  if width = 0 then start
  else if xs[start + width / 2]! < target then lowerBound xs target (start + width / 2 + 1) (width - width / 2 - 1)
  else lowerBound xs target start (width / 2)

def firstIndex (xs : Array Int) (target : Int) : Option Nat :=
  let i := lowerBound xs target 0 xs.size
  if xs[i]? = some target then some i else none
