import Verified.Value

/-! # The return time of one board, computed -/

namespace Graph
variable (graph : Graph)

/-- Marks, in one pass, each vertex that has a marked neighbour. -/
def spread (marks : Array Bool) : Array Bool :=
  graph.vertices.foldl (init := marks) fun marks u =>
    if (graph.around u).any (marks.getD · false) then marks.setIfInBounds u true else marks

def isClosed (marks : Array Bool) : Bool :=
  graph.vertices.all fun u => !marks.getD u false || (graph.around u).all (marks.getD · false)

def closure (marks : Array Bool) : (passes : Nat) → Array Bool
  | 0 => marks
  | passes + 1 => if graph.isClosed marks then marks else closure (graph.spread marks) passes

theorem closure_induction {P : Nat → Prop} (step : ∀ u, ∀ v ∈ graph.around u, P v → P u) (passes : Nat)
    {marks : Array Bool} (marked : ∀ v, marks.getD v false → P v) :
    ∀ v, (graph.closure marks passes).getD v false → P v := by
  induction passes generalizing marks with
  | zero => exact marked
  | succ passes ih =>
    unfold closure
    split
    · exact marked
    refine ih (List.foldlRecOn (motive := fun marks : Array Bool => ∀ v, marks.getD v false → P v) _ _ marked
      fun marks marked u _ => ?_)
    split
    next touched =>
      obtain ⟨v, near, has⟩ := List.any_eq_true.1 touched
      intro w
      by_cases same : u = w
      · exact fun _ => same ▸ step u v near (marked v has)
      · simpa [Array.getElem?_setIfInBounds, same] using marked w
    · exact marked

end Graph

namespace Board

def hasReturnTime (board : Board) (rules : Rules) (t : Rat) : Bool :=
  let graph := board.graph rules
  let marks := graph.closure (tabulate graph.size (· == board.start)) graph.size
  marks.getD board.start false && graph.isClosed marks && board.degree rules != 0 &&
    t == (2 * graph.edges (marks.getD · false) : Nat) / board.degree rules

theorem hasReturnTime_sound {board : Board} {rules : Rules} {t : Rat} (checked : board.hasReturnTime rules t) :
    board.HasReturnTime rules t := by
  simp only [hasReturnTime, Bool.and_eq_true, bne_iff_ne, beq_iff_eq] at checked
  obtain ⟨⟨⟨has_start, closed⟩, leaves⟩, value⟩ := checked
  refine (return_time (fun v => ⟨?_, fun reached => ?_⟩) t).2 ⟨leaves, value⟩
  · refine Graph.closure_induction _ (fun u v near reached => reached.move (moves_symm (by simpa using near)))
      _ (fun v marked => ?_) v
    obtain rfl : v = board.start := by
      by_cases within : v < (board.graph rules).size <;> simp_all [tabulate]
    exact .start
  · induction reached with
    | start => exact has_start
    | @move u v _ move ih =>
      have near : v ∈ (board.graph rules).around u := by simpa using move
      have at_u := List.all_eq_true.1 closed u (by simpa using Graph.lt_size near)
      rw [ih] at at_u
      exact List.all_eq_true.1 at_u v near

end Board
