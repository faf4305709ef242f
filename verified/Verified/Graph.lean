import Verified.Statement
import Verified.Sum

/-! # Graphs, and the graph of a board's moves -/

/-- A simple graph on the vertices below `size`. -/
structure Graph where
  size : Nat
  joins : Nat → Nat → Bool
  /-- The neighbours of a vertex. It is a field, so that it can be a table. -/
  around : Nat → List Nat
  around_eq : ∀ u, around u = (List.range size).filter (joins u)
  symm : ∀ u v, joins u v = joins v u
  proper : ∀ u v, joins u v → u ≠ v ∧ v < size

/-- The values of `f` below `size`. -/
def tabulate {α : Type} (size : Nat) (f : Nat → α) : Array α := (Array.range size).map f

theorem tabulate_getD {α : Type} {size u : Nat} {f : Nat → α} {other : α} (beyond : size ≤ u → f u = other) :
    (tabulate size f).getD u other = f u := by
  by_cases within : u < size <;> simp [tabulate, within]
  exact (beyond (by omega)).symm

namespace Graph
variable (graph : Graph) {u v : Nat}

abbrev vertices : List Nat := List.range graph.size

theorem mem_around : v ∈ graph.around u ↔ graph.joins u v := by
  have := graph.proper u v
  grind [graph.around_eq]

variable {graph} in
theorem around_symm (near : v ∈ graph.around u) : u ∈ graph.around v := by
  rw [mem_around] at *; rwa [graph.symm]

variable {graph} in
theorem lt_size (near : v ∈ graph.around u) : u < graph.size :=
  (graph.proper v u (graph.mem_around.1 (around_symm near))).2

theorem around_beyond (beyond : graph.size ≤ u) : graph.around u = [] :=
  List.eq_nil_iff_forall_not_mem.2 fun _ near => by have := lt_size near; omega

/-- A sum over all edges, each in both directions. -/
def arcSum {α : Type} [Add α] [Zero α] (f : Nat → Nat → α) : α :=
  sum graph.vertices fun u => sum (graph.around u) (f u)

section
variable {α : Type} [Add α] [Zero α] {f g : Nat → Nat → α}

theorem arcSum_congr (same : ∀ u, ∀ v ∈ graph.around u, f u v = g u v) : graph.arcSum f = graph.arcSum g :=
  sum_congr fun u _ => sum_congr (same u)

variable [Std.LawfulIdentity (α := α) (· + ·) 0] [Std.Associative (α := α) (· + ·)] [Std.Commutative (α := α) (· + ·)]

/-- Each edge comes once in each direction. -/
theorem arcSum_both_ways (f : Nat → Nat → α) :
    (graph.arcSum fun u v => f u v + f v u) = graph.arcSum f + graph.arcSum f := by
  simp only [arcSum, sum_add]
  congr 1
  simp only [graph.around_eq, sum_filter]
  rw [sum_swap]
  exact sum_congr fun u _ => sum_congr fun v _ => by rw [graph.symm]

end

/-- The neighbours of `u` in a set. -/
@[specialize] def degree (set : Nat → Bool) (u : Nat) : Nat := (graph.around u).countP set

/-- The sum of the degrees within a set. -/
@[specialize] def volume (set : Nat → Bool) : Nat := sum graph.vertices fun u => if set u then graph.degree set u else 0

/-- The edges with both ends in a set. -/
def edges (set : Nat → Bool) : Nat := graph.arcSum fun u v => if u < v ∧ set u ∧ set v then 1 else 0

theorem volume_eq_arcSum (set : Nat → Bool) :
    graph.volume set = graph.arcSum fun u v => if set u ∧ set v then 1 else 0 :=
  sum_congr fun u _ => by cases h : set u <;> simp [h, degree, countP_eq_sum, sum_zero]

theorem handshake (set : Nat → Bool) : graph.volume set = 2 * graph.edges set := by
  rw [Nat.two_mul, edges, ← arcSum_both_ways, volume_eq_arcSum]
  exact graph.arcSum_congr fun u v near => by have := graph.proper u v (graph.mem_around.1 near); grind

variable {small large : Nat → Bool}

theorem degree_mono (subset : ∀ v, small v → large v) (u : Nat) : graph.degree small u ≤ graph.degree large u :=
  List.countP_mono_left fun v _ => subset v

theorem volume_mono (subset : ∀ v, small v → large v) : graph.volume small ≤ graph.volume large :=
  Nat.sum_le fun u _ => by have := graph.degree_mono subset u; grind

end Graph

namespace Board
variable (board : Board) (rules : Rules)

theorem isMove_symm (u v : Nat) : board.isMove rules u v = board.isMove rules v u := by
  have apart (length distance a b) : rules.areApart length distance a b = rules.areApart length distance b a :=
    Bool.or_comm ..
  simp only [isMove, apart _ _ (u / _), apart _ _ (u % _)]
  grind

theorem isOpen_of_isMove {u v : Nat} (move : board.isMove rules u v) : u ≠ v ∧ board.isOpen u ∧ board.isOpen v := by
  simp only [isMove, Bool.and_eq_true] at move
  grind

/-- The same as `moves`, but quick to pass over the rows that no leap gets to. -/
def quickMoves (squares : List Nat) (u : Nat) : List Nat :=
  let isNear (row : Nat) := rules.leaps.any fun (m, n) =>
    [m, n].any (rules.areApart board.rows · (u / board.columns) row)
  let rows := tabulate board.rows isNear
  squares.filter fun v => rows.getD (v / board.columns) true && board.isMove rules u v

theorem quickMoves_eq : board.quickMoves rules board.squares = board.moves rules := by
  refine funext fun u => List.filter_congr fun v _ => Bool.and_eq_right_iff_imp.2 fun move => ?_
  simp only [isMove, Bool.and_eq_true, List.any_eq_true] at move
  obtain ⟨_, ⟨m, n⟩, member, goes⟩ := move
  by_cases within : v / board.columns < board.rows <;> simp [tabulate, within]
  exact ⟨m, n, member, by grind⟩

def graph : Graph :=
  let size := board.rows * board.columns
  let table := tabulate size (board.quickMoves rules board.squares)
  { size, joins := board.isMove rules, around := (table.getD · [])
    symm := board.isMove_symm rules
    proper := fun u v move => by have := board.isOpen_of_isMove rules move; grind [isOpen]
    around_eq := fun u => by
      simp only [table, quickMoves_eq]
      exact tabulate_getD fun beyond => List.filter_eq_nil_iff.2 fun v _ move => by
        have := board.isOpen_of_isMove rules move; grind [isOpen] }

@[simp] theorem graph_around (u : Nat) : (board.graph rules).around u = board.moves rules u :=
  (board.graph rules).around_eq u

variable {board rules} {u v : Nat}

theorem mem_moves : v ∈ board.moves rules u ↔ board.isMove rules u v :=
  board.graph_around rules u ▸ (board.graph rules).mem_around

theorem moves_symm (move : v ∈ board.moves rules u) : u ∈ board.moves rules v := by
  rw [mem_moves] at *; rwa [isMove_symm]

/-- Once the start has a move, so has every square that is reached. -/
theorem Reaches.has_move (leaves : board.moves rules board.start ≠ []) (reached : board.Reaches rules u) :
    ∃ v, v ∈ board.moves rules u := by
  cases reached with
  | start => exact List.exists_mem_of_ne_nil _ leaves
  | move _ move => exact ⟨_, moves_symm move⟩

end Board
