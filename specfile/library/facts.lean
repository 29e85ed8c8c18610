/-
What a solver may assume of a library function at every size. A fact has the parameters of the
definition that it is named after. This file is also plain Lean: a test has Lean prove each
fact of its own function of that name.
-/

/-! Building -/

theorem List.append.fact_length (xs ys : List α) : (xs ++ ys).length = xs.length + ys.length := by
  grind

theorem List.append.fact_index [Inhabited α] (xs ys : List α) :
    ∀ i < xs.length + ys.length, (xs ++ ys)[i]! = if i < xs.length then xs[i]! else ys[i - xs.length]! := by
  grind

theorem List.append.fact_mem (xs ys : List α) : ∀ a : α, a ∈ xs ++ ys ↔ a ∈ xs ∨ a ∈ ys := by
  grind

theorem List.replicate.fact_length (n : Nat) (a : α) : (List.replicate n a).length = n := by
  grind

theorem List.replicate.fact_index [Inhabited α] (n : Nat) (a : α) : ∀ i < n, (List.replicate n a)[i]! = a := by
  grind

theorem List.range'.fact_length (start len step : Nat) : (List.range' start len step).length = len := by
  grind

theorem List.range'.fact_index (start len step : Nat) :
    ∀ i < len, (List.range' start len step)[i]! = if step = 1 then start + i else start + step * i := by
  grind

theorem List.range'.fact_mem (start len step : Nat) :
    step = 1 → ∀ a : Nat, a ∈ List.range' start len step ↔ start ≤ a ∧ a < start + len := by
  rintro rfl a; exact List.mem_range'_1

/-! Slicing -/

theorem List.take.fact_length (n : Nat) (xs : List α) : (xs.take n).length = min n xs.length := by
  grind

theorem List.take.fact_index [Inhabited α] (n : Nat) (xs : List α) :
    ∀ i < (xs.take n).length, (xs.take n)[i]! = xs[i]! := by
  grind

theorem List.drop.fact_length (n : Nat) (xs : List α) : (xs.drop n).length = xs.length - n := by
  grind

theorem List.drop.fact_index [Inhabited α] (n : Nat) (xs : List α) :
    ∀ i < (xs.drop n).length, (xs.drop n)[i]! = xs[n + i]! := by
  grind

theorem List.takeWhile.fact_take (p : α → Bool) (xs : List α) :
    xs.takeWhile p = xs.take (xs.findIdx (fun x => !p x)) :=
  List.takeWhile_eq_take_findIdx_not

theorem List.dropWhile.fact_drop (p : α → Bool) (xs : List α) :
    xs.dropWhile p = xs.drop (xs.findIdx (fun x => !p x)) :=
  List.dropWhile_eq_drop_findIdx_not

theorem List.reverse.fact_length (xs : List α) : xs.reverse.length = xs.length := by
  grind

theorem List.reverse.fact_index [Inhabited α] (xs : List α) :
    ∀ i < xs.length, xs.reverse[i]! = xs[xs.length - 1 - i]! := by
  grind

theorem List.reverse.fact_mem (xs : List α) : ∀ a : α, a ∈ xs.reverse ↔ a ∈ xs := by
  grind

/-! Changing elements -/

theorem List.set.fact_length (xs : List α) (i : Nat) (a : α) : (xs.set i a).length = xs.length := by
  grind

theorem List.set.fact_index [Inhabited α] (xs : List α) (i : Nat) (a : α) :
    ∀ j < xs.length, (xs.set i a)[j]! = if j = i then a else xs[j]! := by
  grind

theorem List.insertIdx.fact_length (xs : List α) (i : Nat) (a : α) :
    (xs.insertIdx i a).length = if i ≤ xs.length then xs.length + 1 else xs.length := by
  grind

theorem List.insertIdx.fact_index [Inhabited α] (xs : List α) (i : Nat) (a : α) :
    ∀ j < (xs.insertIdx i a).length,
      (xs.insertIdx i a)[j]! = if j < i then xs[j]! else if j = i then a else xs[j - 1]! := by
  grind

theorem List.eraseIdx.fact_length (xs : List α) (i : Nat) :
    (xs.eraseIdx i).length = if i < xs.length then xs.length - 1 else xs.length := by
  grind

theorem List.eraseIdx.fact_index [Inhabited α] (xs : List α) (i : Nat) :
    ∀ j < (xs.eraseIdx i).length, (xs.eraseIdx i)[j]! = if j < i then xs[j]! else xs[j + 1]! := by
  grind

theorem List.erase.fact_eraseIdx [DecidableEq α] (xs : List α) (a : α) : xs.erase a = xs.eraseIdx (xs.idxOf a) :=
  List.erase_eq_eraseIdx_of_idxOf rfl

theorem List.eraseDups.fact_mem [DecidableEq α] (xs : List α) : ∀ a : α, a ∈ xs.eraseDups ↔ a ∈ xs :=
  fun _ => List.mem_eraseDups

theorem List.eraseDups.fact_nodup [DecidableEq α] (xs : List α) :
    xs.eraseDups.length ≤ xs.length ∧ xs.eraseDups.Nodup := by
  induction h : xs.length using Nat.strongRecOn generalizing xs with
  | _ n ih =>
    cases xs with
    | nil => simp
    | cons x rest =>
      have shorter := List.length_filter_le (fun b => !b == x) rest
      have := ih _ (by grind) (rest.filter (fun b => !b == x)) rfl
      simp [List.eraseDups_cons]
      grind

/-! Mapping -/

theorem List.map.fact_length (f : α → β) (xs : List α) : (xs.map f).length = xs.length := by
  grind

theorem List.map.fact_index [Inhabited α] [Inhabited β] (f : α → β) (xs : List α) :
    ∀ i < xs.length, (xs.map f)[i]! = f xs[i]! := by
  grind

theorem List.filter.fact_length (p : α → Bool) (xs : List α) : (xs.filter p).length = xs.countP p :=
  List.countP_eq_length_filter.symm

theorem List.filter.fact_mem (p : α → Bool) (xs : List α) : ∀ a : α, a ∈ xs.filter p ↔ a ∈ xs ∧ p a := by
  grind

theorem List.filter.fact_all (p : α → Bool) (xs : List α) : (xs.filter p).length = xs.length → xs.filter p = xs := by
  simp

theorem List.filterMap.fact_length (f : α → Option β) (xs : List α) : (xs.filterMap f).length ≤ xs.length :=
  List.length_filterMap_le f xs

theorem List.filterMap.fact_mem (f : α → Option β) (xs : List α) :
    ∀ b : β, b ∈ xs.filterMap f ↔ ∃ a ∈ xs, f a = some b := by
  simp

theorem List.flatten.fact_mem (parts : List (List α)) : ∀ a : α, a ∈ parts.flatten ↔ ∃ xs ∈ parts, a ∈ xs := by
  simp

theorem List.flatMap.fact_mem (f : α → List β) (xs : List α) : ∀ b : β, b ∈ xs.flatMap f ↔ ∃ a ∈ xs, b ∈ f a := by
  simp

theorem List.scanl.fact_length (f : β → α → β) (init : β) (xs : List α) :
    (xs.scanl f init).length = xs.length + 1 := by
  simp

theorem List.scanl.fact_index [Inhabited α] [Inhabited β] (f : β → α → β) (init : β) (xs : List α) :
    (xs.scanl f init)[0]! = init ∧ ∀ i < xs.length, (xs.scanl f init)[i + 1]! = f (xs.scanl f init)[i]! xs[i]! := by
  refine ⟨by simp, fun i h => ?_⟩
  have := List.getElem_succ_scanl (f := f) (b := init) (l := xs) (i := i) (by simpa)
  grind

/-! Pairing -/

theorem List.zipWith.fact_length (f : α → β → γ) (xs : List α) (ys : List β) :
    (List.zipWith f xs ys).length = min xs.length ys.length := by
  grind

theorem List.zipWith.fact_index [Inhabited α] [Inhabited β] [Inhabited γ] (f : α → β → γ) (xs : List α) (ys : List β) :
    ∀ i < min xs.length ys.length, (List.zipWith f xs ys)[i]! = f xs[i]! ys[i]! := by
  grind

theorem List.zip.fact_length (xs : List α) (ys : List β) : (xs.zip ys).length = min xs.length ys.length := by
  grind

theorem List.zip.fact_index [Inhabited α] [Inhabited β] (xs : List α) (ys : List β) :
    ∀ i < min xs.length ys.length, (xs.zip ys)[i]! = (xs[i]!, ys[i]!) := by
  grind

theorem List.zipIdx.fact_length (xs : List α) (start : Nat) : (xs.zipIdx start).length = xs.length := by
  simp

theorem List.zipIdx.fact_index [Inhabited α] (xs : List α) (start : Nat) :
    ∀ i < xs.length, (xs.zipIdx start)[i]! = (xs[i]!, start + i) := by
  grind

/-! Searching and counting -/

theorem List.count.fact_bounds [DecidableEq α] (a : α) (xs : List α) :
    xs.count a ≤ xs.length ∧ (0 < xs.count a ↔ a ∈ xs) ∧ (xs.count a = xs.length ↔ ∀ x ∈ xs, a = x) :=
  ⟨List.count_le_length, List.count_pos_iff, List.count_eq_length⟩

theorem List.count.fact_apart [DecidableEq α] (a : α) (xs : List α) :
    ∀ b : α, b ≠ a → xs.count a + xs.count b ≤ xs.length := by
  induction xs <;> grind

theorem List.count.fact_twice [Inhabited α] [DecidableEq α] (a : α) (xs : List α) :
    1 < xs.count a → ∃ j < xs.length, xs.idxOf a < j ∧ xs[j]! = a := by
  induction xs with
  | nil => simp
  | cons x rest ih =>
    intro h
    by_cases same : x = a
    · obtain ⟨j, _, _⟩ := List.getElem_of_mem (a := a) (l := rest) (by grind [List.count_pos_iff])
      exact ⟨j + 1, by grind⟩
    · obtain ⟨j, _⟩ := ih (by grind)
      exact ⟨j + 1, by grind⟩

theorem List.countP.fact_sublist (p : α → Bool) (xs : List α) :
    ∀ ys : List α, List.Sublist ys xs → ys.length = xs.countP p → (∀ y ∈ ys, p y) → ys = xs.filter p := by
  intro ys within long all
  have kept := List.filter_eq_self.mpr all ▸ within.filter p
  exact kept.eq_of_length (by rw [long, List.countP_eq_length_filter])

theorem List.countP.fact_bounds (p : α → Bool) (xs : List α) :
    xs.countP p ≤ xs.length ∧ (0 < xs.countP p ↔ ∃ x ∈ xs, p x) ∧ (xs.countP p = xs.length ↔ ∀ x ∈ xs, p x) :=
  ⟨List.countP_le_length, List.countP_pos_iff, List.countP_eq_length⟩

theorem List.findIdx.fact_first [Inhabited α] (p : α → Bool) (xs : List α) :
    xs.findIdx p ≤ xs.length ∧ (xs.findIdx p < xs.length → p xs[xs.findIdx p]!) ∧
      ∀ i < xs.findIdx p, ¬ p xs[i]! := by
  have bound := List.findIdx_le_length (p := p) (xs := xs)
  refine ⟨bound, fun h => ?_, fun i h => ?_⟩
  · simpa [h] using List.findIdx_getElem (w := h)
  · have := List.not_of_lt_findIdx h
    grind

theorem List.idxOf.fact_first [Inhabited α] [DecidableEq α] (a : α) (xs : List α) :
    xs.idxOf a ≤ xs.length ∧ (xs.idxOf a < xs.length → xs[xs.idxOf a]! = a) ∧ ∀ i < xs.idxOf a, xs[i]! ≠ a := by
  simpa only [List.idxOf, beq_iff_eq] using List.findIdx.fact_first (· == a) xs

/-! Relations and order -/

theorem List.Perm.fact_mem (xs ys : List α) : List.Perm xs ys → ∀ a : α, a ∈ xs ↔ a ∈ ys :=
  fun h _ => h.mem_iff

theorem List.Perm.fact_nodup (xs ys : List α) :
    xs.Nodup → ys.Nodup → (∀ a : α, a ∈ xs ↔ a ∈ ys) → List.Perm xs ys :=
  fun p q h => (List.perm_ext_iff_of_nodup p q).mpr h

theorem List.Perm.fact_rising [LE α] [Std.IsLinearOrder α] (xs ys : List α) :
    List.Perm xs ys → xs.Pairwise (fun a b => a ≤ b) → ys.Pairwise (fun a b => a ≤ b) → xs = ys :=
  fun h p q => h.eq_of_pairwise (fun _ _ _ _ => Std.le_antisymm) p q

theorem List.Perm.fact_falling [LE α] [Std.IsLinearOrder α] (xs ys : List α) :
    List.Perm xs ys → xs.Pairwise (fun a b => b ≤ a) → ys.Pairwise (fun a b => b ≤ a) → xs = ys :=
  fun h p q => h.eq_of_pairwise (fun _ _ _ _ above below => Std.le_antisymm below above) p q

theorem List.Sublist.fact_within (xs ys : List α) :
    List.Sublist xs ys → xs.length ≤ ys.length ∧ (xs.length = ys.length → xs = ys) ∧ ∀ x ∈ xs, x ∈ ys :=
  fun h => ⟨h.length_le, h.eq_of_length, fun _ mem => h.subset mem⟩

theorem List.Sublist.fact_trivial (xs ys : List α) : xs.length = 0 ∨ xs = ys → List.Sublist xs ys := by
  rintro (h | h) <;> simp_all

theorem List.lt.fact_total [LT α] [Std.Trichotomous (α := α) (· < ·)] [Std.Asymm (α := α) (· < ·)] (xs ys : List α) :
    List.lt xs ys ∨ xs = ys ∨ List.lt ys xs :=
  Std.lt_trichotomy xs ys

theorem List.min?.fact_least [Min α] [LE α] [Std.IsLinearOrder α] [Std.LawfulOrderMin α] (xs : List α) :
    match xs.min? with
    | none => xs.length = 0
    | some m => m ∈ xs ∧ ∀ x ∈ xs, m ≤ x := by
  split <;> simp_all [List.min?_eq_some_iff]

theorem List.max?.fact_greatest [Max α] [LE α] [Std.IsLinearOrder α] [Std.LawfulOrderMax α] (xs : List α) :
    match xs.max? with
    | none => xs.length = 0
    | some m => m ∈ xs ∧ ∀ x ∈ xs, x ≤ m := by
  split <;> simp_all [List.max?_eq_some_iff]

theorem List.merge.fact_elements (xs ys : List α) (le : α → α → Bool) :
    (List.merge xs ys le).length = xs.length + ys.length ∧ ∀ a : α, a ∈ List.merge xs ys le ↔ a ∈ xs ∨ a ∈ ys := by
  simp [List.mem_merge]

theorem List.mergeSort.fact_elements [DecidableEq α] (xs : List α) (le : α → α → Bool) :
    (xs.mergeSort le).length = xs.length ∧
      ∀ a : α, (a ∈ xs.mergeSort le ↔ a ∈ xs) ∧ (xs.mergeSort le).count a = xs.count a :=
  ⟨List.length_mergeSort xs, fun a => ⟨List.mem_mergeSort, (List.mergeSort_perm xs le).count_eq a⟩⟩

theorem List.mergeSort.fact_sorted (xs : List α) (le : α → α → Bool) :
    (∀ a b c : α, le a b → le b c → le a c) → (∀ a b : α, le a b || le b a) →
      (xs.mergeSort le).Pairwise (fun a b => le a b) :=
  fun transitive total => List.pairwise_mergeSort transitive total xs

theorem List.mergeSort.fact_unchanged (xs : List α) (le : α → α → Bool) :
    xs.Pairwise (fun a b => le a b) → xs.mergeSort le = xs :=
  List.mergeSort_of_pairwise

/-! Numbers -/

theorem Nat.gcd.fact_divides (m n : Nat) : Nat.gcd m n ∣ m ∧ Nat.gcd m n ∣ n :=
  Nat.gcd_dvd m n

theorem Nat.gcd.fact_greatest (m n : Nat) : ∀ d : Nat, d ∣ m → d ∣ n → d ∣ Nat.gcd m n :=
  fun _ => Nat.dvd_gcd

theorem Nat.gcd.fact_bounds (m n : Nat) :
    (Nat.gcd m n = 0 ↔ m = 0 ∧ n = 0) ∧ (0 < m → Nat.gcd m n ≤ m) ∧ (0 < n → Nat.gcd m n ≤ n) :=
  ⟨Nat.gcd_eq_zero_iff, Nat.gcd_le_left n, Nat.gcd_le_right m⟩

theorem Nat.log2.fact_bounds (n : Nat) : n.log2 ≤ n ∧ (n ≠ 0 → 2 ^ n.log2 ≤ n) ∧ n < 2 ^ (n.log2 + 1) :=
  ⟨Nat.log2_le_self n, Nat.log2_self_le, Nat.lt_log2_self⟩

theorem Nat.sqrt.fact_bounds (n : Nat) : n.sqrt * n.sqrt ≤ n ∧ n < (n.sqrt + 1) * (n.sqrt + 1) :=
  ⟨Nat.sqrt_le n, Nat.lt_succ_sqrt n⟩

theorem Nat.land.fact_bounds (m n : Nat) : m &&& n ≤ m ∧ m &&& n ≤ n :=
  ⟨Nat.and_le_left, Nat.and_le_right⟩
