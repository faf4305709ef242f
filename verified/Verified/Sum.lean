/-! # Finite sums -/

/-- The sum of `f` over a list, with no list of its values in between. -/
@[specialize] def sum {ι α : Type} [Add α] [Zero α] (list : List ι) (f : ι → α) : α :=
  match list with
  | [] => 0
  | i :: rest => f i + sum rest f

section
variable {ι κ α : Type} [Add α] [Zero α] {list : List ι} {f g : ι → α}

@[simp] theorem sum_nil : sum [] f = 0 := rfl

@[simp] theorem sum_cons {i : ι} : sum (i :: list) f = f i + sum list f := rfl

theorem sum_eq : sum list f = (list.map f).sum := by induction list <;> simp_all

theorem sum_congr (same : ∀ i ∈ list, f i = g i) : sum list f = sum list g := by
  rw [sum_eq, sum_eq, List.map_congr_left same]

theorem sum_map {list : List κ} {h : κ → ι} : sum (list.map h) f = sum list fun i => f (h i) := by
  simp [sum_eq, Function.comp_def]

variable [zero : Std.LawfulIdentity (α := α) (· + ·) 0]

theorem sum_zero (vanishes : ∀ i ∈ list, f i = 0) : sum list f = 0 := by
  induction list <;> simp_all [zero.left_id]

theorem sum_filter {p : ι → Bool} : sum (list.filter p) f = sum list fun i => if p i then f i else 0 := by
  induction list with
  | nil => rfl
  | cons i list ih => cases h : p i <;> simp [h, ih, zero.left_id]

theorem sum_single {list : List Nat} {k : Nat} {c : α} (distinct : list.Nodup) (has : k ∈ list) :
    (sum list fun i => if i = k then c else 0) = c := by
  induction list with
  | nil => simp at has
  | cons i list ih =>
    by_cases h : i = k
    · rw [sum_cons, sum_zero (by grind), if_pos h, zero.right_id]
    · rw [sum_cons, ih (by grind) (by grind), if_neg h, zero.left_id]

variable [Std.Associative (α := α) (· + ·)] [Std.Commutative (α := α) (· + ·)]

/-- The sum over `List.range`, with no such list. It is added to `total`. -/
@[specialize] def sumBelow (f : Nat → α) (total : α := 0) : Nat → α
  | 0 => total
  | size + 1 => sumBelow f (f size + total) size

omit [Std.Commutative (α := α) (· + ·)] in
theorem sumBelow_eq (f : Nat → α) (size : Nat) : sumBelow f 0 size = sum (List.range size) f := by
  have onto (list : List Nat) (total : α) : list.foldr (f · + ·) total = sum list f + total := by
    induction list <;> simp_all [zero.left_id, Std.Associative.assoc (op := fun a b : α => a + b)]
  have fold (total : α) : sumBelow f total size = (List.range size).foldr (f · + ·) total := by
    induction size generalizing total with
    | zero => rfl
    | succ size ih => rw [sumBelow, ih, List.range_succ, List.foldr_append]; rfl
  rw [fold, onto, zero.right_id]

theorem sum_add : (sum list fun i => f i + g i) = sum list f + sum list g := by
  induction list with
  | nil => exact (zero.left_id 0).symm
  | cons i list ih => simp only [sum_cons, ih]; ac_rfl

theorem sum_swap {other : List κ} {f : ι → κ → α} :
    (sum list fun i => sum other (f i)) = sum other fun k => sum list (f · k) := by
  induction list with
  | nil => exact (sum_zero fun _ _ => rfl).symm
  | cons i list ih => simp only [sum_cons, ih, sum_add]

end

variable {ι : Type} {list : List ι}

instance : Std.Associative (α := Rat) (· + ·) := ⟨Rat.add_assoc⟩
instance : Std.Commutative (α := Rat) (· + ·) := ⟨Rat.add_comm⟩
instance : Std.LawfulIdentity (α := Rat) (· + ·) 0 where
  left_id := Rat.zero_add
  right_id := Rat.add_zero

theorem countP_eq_sum {p : ι → Bool} : list.countP p = sum list fun i => if p i then 1 else 0 := by
  induction list <;> grind [sum_nil, sum_cons]

theorem Nat.sum_le {f g : ι → Nat} (le : ∀ i ∈ list, f i ≤ g i) : sum list f ≤ sum list g := by
  induction list <;> grind [sum_nil, sum_cons]

theorem Int.sum_le {f g : ι → Int} (le : ∀ i ∈ list, f i ≤ g i) : sum list f ≤ sum list g := by
  induction list <;> grind [sum_nil, sum_cons]

theorem Int.sum_mul {f : ι → Int} {c : Int} : (sum list fun i => c * f i) = c * sum list f := by
  induction list <;> grind [sum_nil, sum_cons]

theorem Int.sum_cast {f : ι → Nat} : ((sum list f : Nat) : Int) = sum list fun i => (f i : Int) := by
  induction list <;> simp_all

theorem Rat.sum_mul {f : ι → Rat} {c : Rat} : (sum list fun i => c * f i) = c * sum list f := by
  induction list <;> grind [sum_nil, sum_cons]

theorem Rat.sum_cast {f : ι → Nat} : ((sum list f : Nat) : Rat) = sum list fun i => (f i : Rat) := by
  induction list <;> simp_all

theorem Rat.sum_nonneg {f : ι → Rat} (nonneg : ∀ i, 0 ≤ f i) : 0 ≤ sum list f := by
  induction list <;> grind [sum_nil, sum_cons]

theorem Rat.eq_zero_of_sum {f : ι → Rat} (nonneg : ∀ i, 0 ≤ f i) (total : sum list f = 0) : ∀ i ∈ list, f i = 0 := by
  induction list with
  | nil => simp
  | cons i list ih =>
    have := Rat.sum_nonneg (list := list) nonneg
    have := nonneg i
    grind [sum_cons]
