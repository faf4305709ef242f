import Verified.Graph

/-!
# The return time is 2E/d

The first-step equations say that the Laplacian of the hitting time is the degree, except at the start.
A Laplacian adds up to 0 over a component, which gives the value. That the equations have a solution
follows by adding one unknown at a time, since only 0 solves them with no right side.
-/

namespace Graph
variable (graph : Graph)

def laplacian (f : Nat → Rat) (u : Nat) : Rat := sum (graph.around u) fun v => f u - f v

theorem laplacian_eq (f : Nat → Rat) (u : Nat) :
    graph.laplacian f u = (graph.around u).length * f u - sum (graph.around u) f := by
  unfold laplacian
  induction graph.around u with
  | nil => simp; grind
  | cons v list ih => simp; grind

theorem laplacian_add (f g : Nat → Rat) (c : Rat) (u : Nat) :
    graph.laplacian (fun v => f v + c * g v) u = graph.laplacian f u + c * graph.laplacian g u := by
  simp only [laplacian_eq, sum_add, Rat.sum_mul]
  grind

/-- Green's identity. -/
theorem green (f g : Nat → Rat) :
    (graph.arcSum fun u v => (g u - g v) * (f u - f v)) =
    2 * sum graph.vertices fun u => g u * graph.laplacian f u := by
  have both := graph.arcSum_both_ways fun u v => g u * (f u - f v)
  rw [graph.arcSum_congr (g := fun u v => (g u - g v) * (f u - f v)) (by grind)] at both
  rw [both]
  simp only [arcSum, Rat.sum_mul, laplacian]
  grind

/-- A function that is harmonic wherever it is not 0 does not change along an edge. -/
theorem eq_of_harmonic {f : Nat → Rat} (harmonic : ∀ u, f u * graph.laplacian f u = 0) {u v : Nat}
    (near : v ∈ graph.around u) : f u = f v := by
  have square (x : Rat) : 0 ≤ x * x := by
    rcases Rat.le_total (a := 0) (b := x) with h | h
    · exact Rat.mul_nonneg h h
    · have := Rat.mul_nonneg (a := -x) (b := -x); grind
  have energy := graph.green f f
  rw [sum_zero fun u _ => harmonic u, Rat.mul_zero] at energy
  have at_u := Rat.eq_zero_of_sum (fun _ => Rat.sum_nonneg fun _ => square _) energy u (by simpa using lt_size near)
  have := Rat.mul_eq_zero.1 (Rat.eq_zero_of_sum (fun _ => square _) at_u v near)
  grind

end Graph

namespace Board
variable {board : Board} {rules : Rules}

/-- The Dirichlet problem has a solution on any reached squares other than the start. -/
theorem solve_dirichlet (unknowns : List Nat) (reached : ∀ v ∈ unknowns, board.Reaches rules v ∧ v ≠ board.start)
    (right : Nat → Rat) :
    ∃ f : Nat → Rat, (∀ v ∉ unknowns, f v = 0) ∧ ∀ v ∈ unknowns, (board.graph rules).laplacian f v = right v := by
  induction unknowns generalizing right with
  | nil => exact ⟨fun _ => 0, by simp⟩
  | cons u rest ih =>
    replace ih := ih fun v h => reached v (by simp [h])
    obtain ⟨f, f_beyond, f_solves⟩ := ih right
    by_cases repeated : u ∈ rest
    · exact ⟨f, by grind, by grind⟩
    let graph := board.graph rules
    -- `g` is 1 at the new unknown, and adding it disturbs none of the other equations.
    let unit (v : Nat) : Rat := if v = u then 1 else 0
    obtain ⟨e, e_beyond, e_solves⟩ := ih fun v => -graph.laplacian unit v
    let g (v : Nat) := e v + 1 * unit v
    have g_beyond : ∀ v ∉ u :: rest, g v = 0 := by grind
    have g_solves : ∀ v ∈ rest, graph.laplacian g v = 0 := fun v h => by rw [graph.laplacian_add, e_solves v h]; grind
    have pivot : graph.laplacian g u ≠ 0 := fun vanishes => by
      have harmonic (v) : g v * graph.laplacian g v = 0 := by by_cases v ∈ u :: rest <;> grind
      have zero (v) (h : board.Reaches rules v) : g v = 0 := by
        induction h with
        | start => exact g_beyond _ fun h => (reached _ h).2 rfl
        | move _ move ih => rw [← graph.eq_of_harmonic harmonic (by simpa [graph] using move), ih]
      have := zero u (reached u (by simp)).1
      grind
    refine ⟨fun v => f v + (right u - graph.laplacian f u) / graph.laplacian g u * g v, by grind, fun v h => ?_⟩
    rw [graph.laplacian_add]
    rcases List.mem_cons.1 h with rfl | h
    · rw [Rat.div_mul_cancel pivot]; grind
    · rw [g_solves v h, f_solves v h]; grind

theorem mean_mul {f : Nat → Rat} {u v : Nat} (move : v ∈ board.moves rules u) :
    ((board.moves rules u).length : Rat) ≠ 0 ∧
    board.mean rules f u * (board.moves rules u).length = sum (board.moves rules u) f := by
  have : ((board.moves rules u).length : Rat) ≠ 0 := by simpa using List.ne_nil_of_mem move
  exact ⟨this, (Rat.div_mul_cancel this).trans sum_eq.symm⟩

/-- The first-step equations have a solution. -/
theorem exists_hitting_time (leaves : board.moves rules board.start ≠ []) : ∃ time, board.IsHittingTime rules time := by
  classical
  obtain ⟨time, beyond, solves⟩ := solve_dirichlet (board := board) (rules := rules)
    (board.squares.filter fun v => board.Reaches rules v ∧ v ≠ board.start) (by simp)
    fun v => (board.moves rules v).length
  refine ⟨time, beyond _ (by simp), fun v reached other => ?_⟩
  obtain ⟨w, move⟩ := reached.has_move leaves
  have within : v ∈ board.squares := (List.mem_filter.1 (moves_symm move)).1
  have equation := solves v (by simp [*])
  rw [Graph.laplacian_eq, graph_around] at equation
  have := mean_mul (f := time) move
  grind

/-- The set is that of the squares that the piece can get to. -/
def IsComponent (board : Board) (rules : Rules) (set : Nat → Bool) : Prop := ∀ v, set v ↔ board.Reaches rules v

theorem IsComponent.eq_of_move {set : Nat → Bool} (component : board.IsComponent rules set) {u v : Nat}
    (move : v ∈ board.moves rules u) : set u = set v :=
  Bool.eq_iff_iff.2 <| by rw [component, component]; exact ⟨(·.move move), (·.move (moves_symm move))⟩

/-- Every solution gives the same return time. -/
theorem HasReturnTime.mul_degree {set : Nat → Bool} {t : Rat} (value : board.HasReturnTime rules t)
    (component : board.IsComponent rules set) : t * board.degree rules = (board.graph rules).volume set := by
  obtain ⟨leaves, time, ⟨at_start, elsewhere⟩, rfl⟩ := value
  let graph := board.graph rules
  let t := 1 + board.mean rules time board.start
  have flux := graph.green time fun v => if set v then 1 else 0
  rw [Graph.arcSum, sum_zero fun u _ => sum_zero fun v near => by
    rw [component.eq_of_move (by simpa [graph] using near : v ∈ board.moves rules u)]; grind] at flux
  have each (u : Nat) : (((if set u then graph.degree set u else 0 : Nat)) : Rat) =
      (if set u then 1 else 0) * graph.laplacian time u + if u = board.start then t * board.degree rules else 0 := by
    by_cases inside : set u
    · have reached := (component u).1 inside
      obtain ⟨v, move⟩ := reached.has_move leaves
      have all : graph.degree set u = (board.moves rules u).length := by
        simpa [Graph.degree, graph] using fun v move => component.eq_of_move move ▸ inside
      have := mean_mul (f := time) move
      have := elsewhere u reached
      simp only [inside, if_true, all, Graph.laplacian_eq, graph, graph_around, degree]
      by_cases u = board.start <;> grind
    · have : u ≠ board.start := fun h => inside ((component u).2 (h ▸ .start))
      simp [inside, this]; grind
  obtain ⟨v, move⟩ := List.exists_mem_of_ne_nil _ leaves
  have within : board.start ∈ graph.vertices := (List.mem_filter.1 (moves_symm move)).1
  rw [Graph.volume, Rat.sum_cast, sum_congr fun u _ => each u, sum_add, sum_single List.nodup_range within]
  grind

/-- **The return time is 2E/d**, where d counts the start's moves, and E the edges among the reached squares. -/
theorem return_time {set : Nat → Bool} (component : board.IsComponent rules set) (t : Rat) :
    board.HasReturnTime rules t ↔
    board.degree rules ≠ 0 ∧ t = (2 * (board.graph rules).edges set : Nat) / board.degree rules := by
  have forward (t) (value : board.HasReturnTime rules t) :
      board.degree rules ≠ 0 ∧ t = (2 * (board.graph rules).edges set : Nat) / board.degree rules := by
    have leaves : board.degree rules ≠ 0 := by simpa [degree] using value.1
    rw [← Graph.handshake, ← value.mul_degree component, Rat.mul_div_cancel (by simpa using leaves)]
    exact ⟨leaves, rfl⟩
  refine ⟨forward t, fun ⟨positive, equal⟩ => ?_⟩
  have leaves : board.moves rules board.start ≠ [] := by simpa [degree] using positive
  obtain ⟨time, solves⟩ := exists_hitting_time leaves
  exact ⟨leaves, time, solves, equal.trans (forward _ ⟨leaves, time, solves, rfl⟩).2.symm⟩

end Board
