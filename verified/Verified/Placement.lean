import Verified.Goal
import Verified.Value

/-! # From a board to a labelling of its site -/

/-- The board of a size that has only the obstacles which the query demands. -/
def Query.empty (query : Query) (size : Nat × Nat) : Board := ⟨size.1, size.2, 0, (· ∈ query.blocked)⟩

def Query.site (query : Query) (size : Nat × Nat) : Site where
  toGraph := (query.empty size).graph query.rules
  mayStart v := query.start.all (· == v)
  mayBeWall v := v ∉ query.opened

/-- A board's pair (d, E), with a labelling that has it, and no more walls than the board has obstacles. -/
structure Query.Placement (query : Query) (board : Board) (t : Rat) where
  edges : Nat
  label : Nat → Label
  value : t = (2 * edges : Nat) / board.degree query.rules
  leaves : board.degree query.rules ≠ 0
  walls : (query.site (board.rows, board.columns)).walls label + (query.empty (board.rows, board.columns)).obstacles ≤
    board.obstacles
  meets : ∀ goal : Goal, (board.degree query.rules, edges) ∈ goal.pairs →
    (query.site (board.rows, board.columns)).walls label ≤ goal.mostWalls →
      (query.site (board.rows, board.columns)).Meets goal label

theorem Query.exists_placement {query : Query} {board : Board} {t : Rat} (allowed : query.Allows board)
    (value : board.HasReturnTime query.rules t) : Nonempty (query.Placement board t) := by
  classical
  obtain ⟨_, start, opened, blocked, _⟩ := allowed
  let site := query.site (board.rows, board.columns)
  let Reached := board.Reaches query.rules
  have has_start : Reached board.start := .start
  obtain ⟨label, is_start, component, is_wall⟩ : ∃ label : Nat → Label, (∀ v, label v = .start ↔ v = board.start) ∧
      board.IsComponent query.rules (insideOf label) ∧
      ∀ v, label v = .wall ↔ ¬ Reached v ∧ ∃ u ∈ site.around v, Reached u := by
    obtain ⟨Touches, touches⟩ : ∃ Touches : Nat → Prop, ∀ v, (∃ u ∈ site.around v, Reached u) ↔ Touches v :=
      ⟨_, fun _ => .rfl⟩
    refine ⟨fun v =>
      if v = board.start then .start else if Reached v then .inside else if Touches v then .wall else .outside, ?_⟩
    simp only [touches, Board.IsComponent, insideOf]
    grind [Label.isInside]
  have around (u) : site.around u = (query.empty (board.rows, board.columns)).moves query.rules u :=
    Board.graph_around ..
  have is_move (u v) : v ∈ board.moves query.rules u ↔ v ∈ site.around u ∧ !board.isObstacle u ∧
      !board.isObstacle v := by
    simp only [around, Board.mem_moves, Board.isMove, Board.isOpen, Query.empty, Bool.and_eq_true]
    grind
  have is_open (u) (reached : Reached u) : !board.isObstacle u := (reached.has_move value.1).elim fun v h => by grind
  have wall_is_obstacle (v) (wall : label v = .wall) : board.isObstacle v ∧ v ∉ query.blocked := by
    obtain ⟨unreached, u, near, reached⟩ := (is_wall v).1 wall
    constructor
    · exact Decidable.by_contra fun h =>
        unreached (reached.move ((is_move u v).2 ⟨Graph.around_symm near, is_open u reached, by simpa using h⟩))
    · have := Board.isOpen_of_isMove _ _ (Board.mem_moves.1 (around v ▸ near))
      grind [Board.isOpen, Query.empty]
  have degree (u) (reached : Reached u) : site.degree (insideOf label) u = (board.moves query.rules u).length := by
    rw [Graph.degree, site.around_eq, List.countP_filter, Board.moves, ← List.countP_eq_length_filter]
    refine List.countP_congr fun v _ => ?_
    rw [Bool.and_eq_true, component, ← site.mem_around, ← Board.mem_moves]
    exact ⟨fun h => (is_move u v).2 ⟨h.2, is_open u reached, is_open v h.1⟩,
      fun h => ⟨reached.move h, ((is_move u v).1 h).1⟩⟩
  have volume : site.volume (insideOf label) = (board.graph query.rules).volume (insideOf label) :=
    sum_congr fun u _ => by
    split
    next inside =>
      rw [degree u ((component u).1 inside), eq_comm]
      simpa [Graph.degree] using fun v move => component.eq_of_move move ▸ inside
    · rfl
  obtain ⟨leaves, equal⟩ := (Board.return_time component t).1 value
  refine ⟨_, label, equal, leaves, ?_, fun goal member walls => ?_⟩
  · simp only [Graph.walls, Board.obstacles, countP_eq_sum]
    exact Nat.le_trans (Nat.le_of_eq sum_add.symm) (Nat.sum_le fun v _ => by grind [Query.empty])
  refine { walls, has_start := ⟨_, (is_start _).2 rfl⟩, sealed := ?_, touched := ?_, connected := ?_,
           pinned := ?_, starts := ?_ }
  · intro u v near inside outside
    have unreached : ¬ Reached v := fun h => by simpa [insideOf, outside, Label.isInside] using (component v).2 h
    simpa [outside] using (is_wall v).2 ⟨unreached, u, Graph.around_symm near, (component u).1 inside⟩
  · intro u used
    by_cases reached : Reached u
    · exact (reached.has_move value.1).imp fun v h => ⟨((is_move u v).1 h).1, (component v).2 (reached.move h)⟩
    · have wall : label u = .wall := by
        have := mt (component u).1 reached; cases h : label u <;> simp_all [insideOf, Label.isInside]
      obtain ⟨_, v, near, reached⟩ := (is_wall u).1 wall
      exact ⟨v, near, (component v).2 reached⟩
  · intro P passes u v hu hv
    have as_start (v) (reached : Reached v) : P v ↔ P board.start := by
      induction reached with
      | start => rfl
      | @move u v reached move ih =>
        have near := ((is_move u v).1 move).1
        have hu := (component u).2 reached
        have hv := (component v).2 (reached.move move)
        exact Iff.trans ⟨passes v u (Graph.around_symm near) hv hu, passes u v near hu hv⟩ ih
    rw [as_start u ((component u).1 hu), as_start v ((component v).1 hv)]
    exact id
  · intro v wall
    have := wall_is_obstacle v wall
    exact decide_eq_true fun h => by simp [opened v h] at this
  · intro v at_start
    obtain rfl := (is_start v).1 at_start
    refine ⟨?_, _, member, degree _ has_start, volume.trans (Graph.handshake ..)⟩
    simp only [Query.site, Option.all_eq_true, beq_iff_eq]
    exact fun v h => (start v h).symm
