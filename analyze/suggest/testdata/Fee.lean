namespace Shop

def Priced (price : Nat) : Prop := 0 < price

def fee (price : Nat) (_h : Priced price) (cap : Nat) : Nat := min price cap

theorem fee_low (price cap : Nat) (h : Priced price) : price ≤ cap → fee price h cap = price := by
  unfold fee; omega

theorem fee_capped (price cap : Nat) (h : Priced price) : fee price h cap ≤ cap := by
  unfold fee; omega

end Shop
