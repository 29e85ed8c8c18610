/-!
Constructed by a model to take these views. The coupon stays with the items that are kept.
A whole order gets its shipping back. Shipping is charged again when what is kept falls under
the threshold. The coupon stops at the goods.
-/

def price (items : List Nat) (coupon : Nat) : Nat :=
  (items.sum - coupon) + if items.isEmpty ∨ items.sum ≥ 5000 then 0 else 499

def refund (kept returned : List Nat) (coupon : Nat) : Nat :=
  price (kept ++ returned) coupon - price kept coupon
