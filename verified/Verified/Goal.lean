import Verified.Graph

/-!
# What a proof tree refutes

From here to `Tree.lean`, nothing knows of boards. It is all about labellings of any graph.
-/

/-- The start and the other `inside` vertices are those that the walk reaches. Their other neighbours are walls. -/
inductive Label | start | inside | wall | outside
  deriving DecidableEq

def Label.isInside : Label → Bool
  | start | inside => true
  | wall | outside => false

/-- A graph with its pins. -/
structure Site extends Graph where
  mayStart : Nat → Bool
  mayBeWall : Nat → Bool

/-- "Some labelling has one of these pairs (d, E), and at most so many walls." -/
structure Goal where
  pairs : List (Nat × Nat)
  mostWalls : Nat

abbrev insideOf (label : Nat → Label) (v : Nat) : Bool := (label v).isInside

def Graph.walls (graph : Graph) (label : Nat → Label) : Nat := graph.vertices.countP (label · = .wall)

/-- The labelling meets the goal. -/
structure Site.Meets (site : Site) (goal : Goal) (label : Nat → Label) : Prop where
  sealed : ∀ u, ∀ v ∈ site.around u, insideOf label u → label v ≠ .outside
  touched : ∀ u, label u ≠ .outside → ∃ v ∈ site.around u, insideOf label v
  /-- What passes along the inside edges gets from any inside vertex to any other. -/
  connected : ∀ P : Nat → Prop, (∀ u, ∀ v ∈ site.around u, insideOf label u → insideOf label v → P u → P v) →
    ∀ u v, insideOf label u → insideOf label v → P u → P v
  pinned : ∀ v, label v = .wall → site.mayBeWall v
  walls : site.walls label ≤ goal.mostWalls
  has_start : ∃ v, label v = .start
  starts : ∀ v, label v = .start → site.mayStart v ∧
    ∃ pair ∈ goal.pairs, site.degree (insideOf label) v = pair.1 ∧ site.volume (insideOf label) = 2 * pair.2

theorem Site.Meets.lt_size {site : Site} {goal : Goal} {label : Nat → Label} (meets : site.Meets goal label) {v : Nat}
    (used : label v ≠ .outside) : v < site.size :=
  (meets.touched v used).elim fun _ h => Graph.lt_size h.1
