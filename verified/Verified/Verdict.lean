import Verified.Checker
import Verified.Witness

/-! # From facts to claims: the list of cases, counting, and the main theorem -/

/-- What counting says of one size. -/
structure Tally where
  size : Nat × Nat
  (volume mostMoves blocked : Nat)

def largest {ι : Type} (list : List ι) (f : ι → Nat) : Nat := (list.map f).max?.getD 0

theorem le_largest {ι : Type} {list : List ι} (f : ι → Nat) {i : ι} (member : i ∈ list) : f i ≤ largest list f :=
  List.le_max?_getD_of_mem (List.mem_map_of_mem member)

def Query.tally (query : Query) (size : Nat × Nat) : Tally :=
  let site := query.site size
  ⟨size, site.volume fun _ => true, largest site.vertices (site.degree fun _ => true), (query.empty size).obstacles⟩

/-- The tallies of all sizes, which are worked out once. -/
structure Census (query : Query) where
  tallies : List Tally
  (volume mostMoves : Nat)
  sound : ∀ size ∈ query.sizes,
    query.tally size ∈ tallies ∧ (query.tally size).volume ≤ volume ∧ (query.tally size).mostMoves ≤ mostMoves

def Query.census (query : Query) : Census query :=
  let tallies := query.sizes.map query.tally
  ⟨tallies, largest tallies (·.volume), largest tallies (·.mostMoves), fun _ member =>
    have member := List.mem_map_of_mem (f := query.tally) member
    ⟨member, le_largest (·.volume) member, le_largest (·.mostMoves) member⟩⟩

/-- The cost of a board of this size with so many obstacles. -/
def Query.costOf (query : Query) (size : Nat × Nat) (obstacles : Nat) : Nat :=
  match query.objective with
  | .obstacles => obstacles
  | .area => size.1 * size.2
  | .side => max size.1 size.2

/-- Whether a board of the tally's size with this pair cannot be, or else costs at least `least`. -/
def Facts.settle {query : Query} (facts : Facts query) (least : Option Nat) (tally : Tally) (pair : Nat × Nat) : Bool :=
  tally.volume < 2 * pair.2 || tally.mostMoves < pair.1 || pair.2 < pair.1 || query.degrees.any (pair.1 ∉ ·) ||
    let obstacles := tally.blocked + (facts.table[(tally.size, pair)]?.map (· + 1)).getD 0
    tally.size.1 * tally.size.2 < obstacles || query.mostObstacles.any (· < obstacles) ||
      least.any (· ≤ query.costOf tally.size obstacles)

def valueOf (pair : Nat × Nat) : Rat := (2 * pair.2 : Nat) / pair.1

namespace Census
variable {query : Query} (census : Census query)

def degrees : List Nat := List.range' 1 census.mostMoves

/-- Each pair that counting allows. -/
def pairs : List (Nat × Nat) :=
  census.degrees.flatMap fun degree => (List.range (census.volume / 2 + 1)).map (degree, ·)

/-- The pairs that have the value `t`. -/
def pairsOf (t : Rat) : List (Nat × Nat) :=
  (census.degrees.map fun (degree : Nat) => (degree, (t * degree).num.toNat / 2)).filter (valueOf · == t)

/-- The cases of a claim: pairs, and the cost that a board with one of them must have, if there may be any. -/
def cases : Claim → List (Nat × Nat) × Option Nat
  | .attained .. => ([], none)
  | .atLeast t k => (census.pairsOf t, some k)
  | .impossible t => (census.pairsOf t, none)
  | .hole t degree => ((census.pairsOf t).filter (·.1 == degree), none)
  | .spectrum values => (census.pairs.filter (valueOf · ∉ values), none)

/-- The first size and pair that the claim needs to be settled, and that are not. -/
def openCase (facts : Facts query) (claim : Claim) : Option ((Nat × Nat) × Nat × Nat) :=
  let (pairs, least) := census.cases claim
  census.tallies.findSome? fun tally => (pairs.find? (!facts.settle least tally ·)).map (tally.size, ·)

def accepts (facts : Facts query) : Claim → Bool
  | .attained t k witness => query.Allows witness && query.cost witness == k && witness.hasReturnTime query.rules t
  | claim => (census.openCase facts claim).isNone

end Census

section
variable {query : Query} {board : Board} {t : Rat}

/-- The start's edges are among the edges, so the volume is at least twice its degree. -/
theorem Graph.degree_le_edges (graph : Graph) (set : Nat → Bool) {s : Nat} (inside : set s) (within : s < graph.size) :
    2 * graph.degree set s ≤ graph.volume set := by
  have star : (graph.arcSum fun u v => if u = s ∧ set v then 1 else 0) = graph.degree set s := by
    rw [← sum_single (c := graph.degree set s) List.nodup_range (List.mem_range.2 within)]
    exact sum_congr fun u _ => by by_cases h : u = s <;> simp [h, degree, countP_eq_sum, sum_zero]
  rw [Nat.two_mul, ← star, ← arcSum_both_ways, volume_eq_arcSum]
  exact Nat.sum_le fun u _ => Nat.sum_le fun v near => by have := graph.proper u v (graph.mem_around.1 near); grind

theorem Query.Placement.counts (placement : query.Placement board t) :
    2 * placement.edges ≤ (query.tally (board.rows, board.columns)).volume ∧
    board.degree query.rules ≤ (query.tally (board.rows, board.columns)).mostMoves ∧
      board.degree query.rules ≤ placement.edges := by
  let site := query.site (board.rows, board.columns)
  have meets := placement.meets ⟨[(board.degree query.rules, placement.edges)], _⟩ (.head _) (Nat.le_refl _)
  obtain ⟨v, start⟩ := meets.has_start
  obtain ⟨_, pair, member, degree, volume⟩ := meets.starts v start
  obtain rfl := List.mem_singleton.1 member
  have within := meets.lt_size (v := v) (by simp [start])
  have := site.degree_le_edges (insideOf placement.label) (by simp [insideOf, start, Label.isInside]) within
  have := site.volume_mono (small := insideOf placement.label) (large := fun _ => true) (by simp)
  have := site.degree_mono (small := insideOf placement.label) (large := fun _ => true) (by simp) v
  have := le_largest (site.degree fun _ => true) (List.mem_range.2 within)
  simp only [Query.tally, site, Graph.vertices] at *
  omega

theorem Facts.settle_sound {facts : Facts query} {least : Option Nat} (allowed : query.Allows board)
    (placement : query.Placement board t)
    (settled : facts.settle least (query.tally (board.rows, board.columns))
      (board.degree query.rules, placement.edges)) :
    ∃ k ∈ least, k ≤ query.cost board := by
  have counts := placement.counts
  have known :
      (facts.table[((board.rows, board.columns), board.degree query.rules, placement.edges)]?.map (· + 1)).getD 0 ≤
      (query.site (board.rows, board.columns)).walls placement.label := by
    cases found : facts.table[((board.rows, board.columns), board.degree query.rules, placement.edges)]? with
    | none => simp
    | some walls =>
      obtain ⟨goal, member, rfl, refuted⟩ := facts.sound _ _ _ found
      exact Nat.not_le.1 fun few => refuted _ (placement.meets goal member few)
  have walls := placement.walls
  have full : board.obstacles ≤ board.rows * board.columns :=
    Nat.le_trans List.countP_le_length (by simp [Board.squares])
  obtain ⟨_, _, _, _, degrees, most⟩ := allowed
  have cheaper (obstacles) (le : obstacles ≤ board.obstacles) :
      query.costOf (board.rows, board.columns) obstacles ≤ query.cost board := by
    unfold Query.costOf Query.cost; split <;> simp_all
  simp only [Facts.settle, Query.tally, Bool.or_eq_true, Option.any_eq_true, decide_eq_true_eq] at settled counts
  rcases settled with (((h | h) | h) | ⟨list, given, h⟩) | (h | ⟨k, given, h⟩) | ⟨k, given, h⟩
  iterate 2 · have := of_decide_eq_true h; omega
  · omega
  · exact absurd (degrees list given) (by simpa using h)
  · have := of_decide_eq_true h; omega
  · have := of_decide_eq_true h; have := most k given; omega
  · exact ⟨k, given, Nat.le_trans (of_decide_eq_true h) (cheaper _ (by omega))⟩

theorem Census.mem_pairs (census : Census query) (allowed : query.Allows board) (placement : query.Placement board t) :
    (board.degree query.rules, placement.edges) ∈ census.pairs ∧
      (board.degree query.rules, placement.edges) ∈ census.pairsOf t := by
  have := placement.counts
  have := census.sound _ allowed.1
  have leaves := placement.leaves
  have degree : board.degree query.rules ∈ census.degrees := by simp only [degrees, List.mem_range'_1]; omega
  refine ⟨List.mem_flatMap.2 ⟨_, degree, List.mem_map_of_mem (List.mem_range.2 (by omega))⟩,
    List.mem_filter.2 ⟨List.mem_map.2 ⟨_, degree, ?_⟩, ?_⟩⟩
  · have product : t * board.degree query.rules = (2 * placement.edges : Nat) := by
      conv => lhs; lhs; rw [placement.value]
      exact Rat.div_mul_cancel (by simpa using leaves)
    rw [product, Rat.num_natCast]
    congr 1; omega
  · exact beq_iff_eq.2 placement.value.symm

/-- **Soundness.** A claim that the checker accepts, after any instructions at all, is true. -/
theorem sound (census : Census query) (checker : Checker query) (claim : Claim)
    (accepted : census.accepts checker.facts claim) :
    claim.Holds query := by
  have settled (closed : (census.openCase checker.facts claim).isNone) (board t) (allowed : query.Allows board)
      (placement : query.Placement board t)
        (member : (board.degree query.rules, placement.edges) ∈ (census.cases claim).1) :
      ∃ k ∈ (census.cases claim).2, k ≤ query.cost board := by
    simp only [Census.openCase, Option.isNone_iff_eq_none, List.findSome?_eq_none_iff, Option.map_eq_none_iff,
      List.find?_eq_none] at closed
    exact Facts.settle_sound allowed placement (by simpa using closed _ (census.sound _ allowed.1).1 _ member)
  cases claim with
  | attained t k witness =>
    simp only [Census.accepts, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at accepted
    exact ⟨⟨accepted.1.1, Board.hasReturnTime_sound accepted.2⟩, accepted.1.2⟩
  | atLeast t k | impossible t =>
    rintro board ⟨allowed, value⟩
    obtain ⟨placement⟩ := Query.exists_placement allowed value
    simpa [Census.cases] using settled accepted board t allowed placement (census.mem_pairs allowed placement).2
  | hole t degree =>
    rintro board ⟨allowed, value⟩ rfl
    obtain ⟨placement⟩ := Query.exists_placement allowed value
    simpa [Census.cases] using settled accepted board t allowed placement
      (List.mem_filter.2 ⟨(census.mem_pairs allowed placement).2, by simp⟩)
  | spectrum values =>
    rintro board t ⟨allowed, value⟩
    obtain ⟨placement⟩ := Query.exists_placement allowed value
    refine Decidable.by_contra fun missing => ?_
    have same : valueOf (board.degree query.rules, placement.edges) = t := placement.value.symm
    simpa [Census.cases] using
      settled accepted board t allowed placement
      (List.mem_filter.2 ⟨(census.mem_pairs allowed placement).1, by simpa [same]⟩)

end
