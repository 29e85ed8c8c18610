structure Shop where
  price : Nat → Nat
  total : List Nat → Nat

def priceOf : Nat → Nat
  | 0 => 0
  | n + 1 => priceOf n + 2 * n + 1

def shop : Shop := { price := priceOf, total := fun items => (items.map priceOf).sum }

def Arithmetic.square (n : Nat) := n * n
open Arithmetic

def spec_square (s : Shop) : Prop := ∀ n, 0 < n → s.price n = square n
def spec_grows (s : Shop) : Prop := ∀ m n, 0 < m → m ≤ n → s.price m ≤ s.price n
def spec_one (s : Shop) : Prop := ∀ n, 0 < n → s.total [n] = s.price n
def spec_more (s : Shop) : Prop := ∀ n items, 0 < n → items ≠ [] → s.total items < s.total (n :: items)
