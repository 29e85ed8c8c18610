theorem Ladder.list_ext {α : Type} [Inhabited α] {a b : List α} (length : a.length = b.length)
    (items : ∀ i, i < a.length → a[i]! = b[i]!) : a = b := by
  refine List.ext_getElem length fun i ha hb => ?_
  simpa only [getElem!_pos a i ha, getElem!_pos b i hb] using items i ha

theorem Ladder.array_ext {α : Type} [Inhabited α] {a b : Array α} (size : a.size = b.size)
    (items : ∀ i, i < a.size → a[i]! = b[i]!) : a = b := by
  refine Array.ext size fun i ha hb => ?_
  simpa only [getElem!_pos a i ha, getElem!_pos b i hb] using items i ha

theorem Ladder.index_of_mem {α : Type} [Inhabited α] (l : List α) (x : α) (h : x ∈ l) :
    ∃ i, i < l.length ∧ l[i]! = x := by
  obtain ⟨i, hi, rfl⟩ := List.getElem_of_mem h
  exact ⟨i, hi, getElem!_pos l i hi⟩

theorem Ladder.mem_of_index {α : Type} [Inhabited α] (l : List α) (i : Nat) (h : i < l.length) :
    l[i]! ∈ l := by
  simp [h]

theorem Ladder.pairwise_iff_index {α : Type} [Inhabited α] {R : α → α → Prop} {l : List α} :
    l.Pairwise R ↔ ∀ i j, i < j → j < l.length → R l[i]! l[j]! := by
  rw [List.pairwise_iff_getElem]
  refine ⟨fun h i j hij hj => ?_, fun h i j hi hj hij => ?_⟩
  · rw [getElem!_pos l j hj, getElem!_pos l i (by omega)]
    exact h i j (by omega) hj hij
  · simpa only [getElem!_pos l j hj, getElem!_pos l i hi] using h i j hij hj

theorem Ladder.pairwise_of_adjacent {α : Type} [Inhabited α] {R : α → α → Prop} {l : List α}
    (trans : ∀ a b c, R a b → R b c → R a c) (h : ∀ i, i + 1 < l.length → R l[i]! l[i + 1]!) :
    l.Pairwise R := by
  refine Ladder.pairwise_iff_index.mpr fun i j hij => ?_
  induction hij with
  | refl => exact h i
  | step _ ih => exact fun hj => trans _ _ _ (ih (by omega)) (h _ hj)

theorem Ladder.nodup_eraseDups {α : Type} [BEq α] [LawfulBEq α] (l : List α) : l.eraseDups.Nodup := by
  induction h : l.length using Nat.strongRecOn generalizing l with
  | ind n ih =>
    cases l with
    | nil => simp
    | cons x l =>
      rw [List.eraseDups_cons, List.nodup_cons]
      exact ⟨by simp, ih _ (h ▸ Nat.lt_succ_of_le (List.length_filter_le ..)) _ rfl⟩

theorem Ladder.snoc_induction {α : Type} {motive : List α → Prop} (nil : motive [])
    (snoc : ∀ front last, motive front → motive (front ++ [last])) (l : List α) : motive l := by
  rw [← l.reverse_reverse]
  induction l.reverse with
  | nil => exact nil
  | cons x l ih => exact List.reverse_cons ▸ snoc _ x ih

theorem Ladder.length_induction {α : Type} {motive : List α → Prop}
    (step : ∀ l, (∀ shorter : List α, shorter.length < l.length → motive shorter) → motive l)
    (l : List α) : motive l := by
  induction h : l.length using Nat.strongRecOn generalizing l with
  | ind n ih => exact step l fun shorter lt => ih _ (h ▸ lt) shorter rfl

theorem Ladder.int_induction {motive : Int → Prop} (zero : motive 0)
    (up : ∀ n, 0 ≤ n → motive n → motive (n + 1)) (down : ∀ n, n ≤ 0 → motive n → motive (n - 1))
    (n : Int) : motive n := by
  have both (k : Nat) : motive k ∧ motive (-k) := by
    induction k with
    | zero => exact ⟨zero, zero⟩
    | succ k ih =>
      rw [show -((k + 1 : Nat) : Int) = -k - 1 by omega]
      exact ⟨up k (by omega) ih.1, down _ (by omega) ih.2⟩
  obtain ⟨k, rfl | rfl⟩ := n.eq_nat_or_neg
  · exact (both k).1
  · exact (both k).2

theorem Ladder.array_index_of_mem {α : Type} [Inhabited α] (l : Array α) (x : α) (h : x ∈ l) :
    ∃ i, i < l.size ∧ l[i]! = x := by
  obtain ⟨i, hi, rfl⟩ := Array.getElem_of_mem h
  exact ⟨i, hi, getElem!_pos l i hi⟩

theorem Ladder.array_mem_of_index {α : Type} [Inhabited α] (l : Array α) (i : Nat) (h : i < l.size) :
    l[i]! ∈ l :=
  getElem!_pos l i h ▸ Array.getElem_mem h

theorem Ladder.head_mem {α : Type} [Inhabited α] : ∀ l : List α, l ≠ [] → l.head! ∈ l
  | [], h => absurd rfl h
  | _ :: _, _ => .head _

theorem Ladder.prefix_items {α : Type} [Inhabited α] {a l : List α} (h : a <+: l) :
    a.length ≤ l.length ∧ ∀ i, i < a.length → l[i]! ∈ a ∧ l[i]! = a[i]! := by
  refine ⟨h.length_le, fun i hi => ?_⟩
  rw [getElem!_pos l i (Nat.lt_of_lt_of_le hi h.length_le), getElem!_pos a i hi, ← h.getElem hi]
  exact ⟨List.getElem_mem hi, rfl⟩

theorem Ladder.filter_of_sublist {α : Type} {p : α → Bool} {l : List α} (a : List α) (h : a.Sublist l)
    (all : ∀ x ∈ a, p x) (length : a.length = l.countP p) : a = l.filter p :=
  (List.filter_eq_self.mpr all ▸ h.filter p).eq_of_length (length.trans List.countP_eq_length_filter)

theorem Ladder.parts_of_append {α : Type} (a b : List α) :
    a = (a ++ b).take a.length ∧ b = (a ++ b).drop a.length :=
  ⟨List.take_left.symm, List.drop_left.symm⟩

theorem Ladder.toNat_ofNat (n : Nat) (h : n < 0xd800) : (Char.ofNat n).toNat = n := by
  simp [Char.ofNat, Nat.isValidChar, h, Char.ofNatAux]

theorem Ladder.toNat_toLower (c : Char) :
    c.toLower.toNat = if 65 ≤ c.toNat ∧ c.toNat ≤ 90 then c.toNat + 32 else c.toNat := by
  simp only [Char.toLower, ge_iff_le, UInt32.le_iff_toNat_le, Char.toNat_val, Char.reduceToNat]
  split
  · simp only [← Char.toNat_val, UInt32.toNat_add] at *
    simp
    omega
  · rfl

theorem Ladder.toNat_toUpper (c : Char) :
    c.toUpper.toNat = if 97 ≤ c.toNat ∧ c.toNat ≤ 122 then c.toNat - 32 else c.toNat := by
  simp only [Char.toUpper, UInt32.le_iff_toNat_le, Char.toNat_val, Char.reduceToNat]
  split
  · simp only [← Char.toNat_val, UInt32.toNat_add] at *
    simp
    omega
  · rfl
