import Verified.Node

/-!
# Closing a node by a sum

Write i(v) and w(v) for 1 if v is inside, or a wall, and else 0. Along an edge, i(u) − i(u)·i(v) lies
between 0 and w(v). Multiply that by any *pull*, the limit on walls by the cost of a wall, the number of
edges by any *price*, and each hit track's wall by a *credit*. The sum has a term for each vertex and one for each
edge, and the node is empty if even their least values are too large. All sums here are doubled, since
each edge is met from both ends.
-/

/-- An edge as one end sees it, with the places of its own pull and of the far end's. -/
structure Link where
  (far own back : Nat)

/-- A site, with the place of each pull worked out. -/
structure Network extends Site where
  place : Nat → Nat → Nat
  links : Array (List Link)
  links_eq : ∀ u, links.getD u [] = (around u).map fun v => ⟨v, place u v, place v u⟩

/-- Pulls come by vertices and then by neighbours, both in ascending order. -/
def Site.network (site : Site) : Network :=
  let firsts := site.vertices.foldl (fun firsts u => firsts.push (firsts.back! + (site.around u).length)) #[0]
  let place (u v : Nat) := firsts.getD u 0 + (site.around u).idxOf v
  { site with
    place
    links := tabulate site.size fun u => (site.around u).map fun v => ⟨v, place u v, place v u⟩
    links_eq := fun u => tabulate_getD fun beyond => by simp [site.around_beyond beyond] }

structure Multipliers where
  wall : Nat
  price : Int
  /-- In the order of the node's hit tracks. -/
  credits : List Nat
  /-- Each in two bytes, the low one first, and raised by 2¹⁵. Any that are missing are 0. -/
  pulls : ByteArray

@[inline] def pullAt (pulls : ByteArray) (place : Nat) : Int :=
  if h : 2 * place + 1 < pulls.size then
    ((pulls[2 * place].toNat + 256 * pulls[2 * place + 1].toNat : Nat) : Int) - 32768
  else 0

/-- The least of `inside`·i(v) + `wall`·w(v). -/
@[inline] def Domain.least (domain : Domain) (inside wall : Int) : Int :=
  let some := if domain.outside then 0 else if domain.wall then wall else inside
  min (if domain.wall then min wall some else some) (if domain.mayBeInside then inside else some)

/-- The least of `weight`·i(u)·i(v). -/
@[inline] def Domain.leastOfEdge (u v : Domain) (weight : Int) : Int :=
  if !(u.mayBeInside && v.mayBeInside) then 0 else if u.mustBeInside && v.mustBeInside then weight else min weight 0

/-- The terms of one vertex and its edges. The three sums are carried along, as nearly all the time is spent here. -/
def leastAround (domains : @& Domains) (pulls : @& ByteArray) (price : @& Int) (here : @& Domain) :
    @& List Link → (inside wall edges : Int) → Int
  | [], inside, wall, edges => 2 * here.least inside wall + edges
  | link :: rest, inside, wall, edges =>
    let (own, back) := (pullAt pulls link.own, pullAt pulls link.back)
    leastAround domains pulls price here rest (inside + own) (wall - max back 0)
      (edges + here.leastOfEdge (domains.of link.far) (price - own - back))

def addCredit (credits : Array Nat) (track : List Nat × Nat) : Array Nat :=
  track.1.foldl (fun credits v => credits.modify v (· + track.2)) credits

def Node.isRefutedBy (node : Node) (network : Network) (goal : Goal) (multipliers : Multipliers) : Bool :=
  let { wall, price, pulls, .. } := multipliers
  let tracks := node.hit.zip multipliers.credits
  let credits := tracks.foldl addCredit (Array.replicate network.size 0)
  let terms (u : Nat) :=
    let wall := (wall : Int) - credits.getD u 0
    leastAround node.domains pulls price (node.domains.of u) (network.links.getD u []) 0 wall 0
  let least := sumBelow terms 0 network.size
  let surplus := least + 2 * (sum tracks (·.2) : Nat) - 2 * (wall * goal.mostWalls : Nat)
  goal.pairs.all fun pair => price * (2 * pair.2 : Nat) < surplus

section
variable {label : Nat → Label}

def indicator (p : Prop) [Decidable p] : Int := if p then 1 else 0

theorem Domain.least_le {domain : Domain} {label : Label} (has : domain.has label) (inside wall : Int) :
    domain.least inside wall ≤ inside * indicator label.isInside + wall * indicator (label = .wall) := by
  cases label <;> simp_all [Domain.has, least, mayBeInside, indicator, Label.isInside] <;> grind

theorem Domain.leastOfEdge_le {u v : Domain} {a b : Label} (has_a : u.has a) (has_b : v.has b) (weight : Int) :
    u.leastOfEdge v weight ≤ weight * indicator (a.isInside ∧ b.isInside) := by
  have := may has_a; have := may has_b; have := must has_a; have := must has_b
  grind [leastOfEdge, indicator]

/-- What an edge adds to the sum at its end `u`. -/
def arcTerm (label : Nat → Label) (price own back : Int) (u v : Nat) : Int :=
  2 * own * indicator (insideOf label u) - 2 * max back 0 * indicator (label u = .wall) +
    (price - own - back) * indicator (insideOf label u ∧ insideOf label v)

theorem leastAround_le {domains : Domains} (fit : domains.Fit label) (pulls : ByteArray) (price : Int) (u : Nat)
    (links : List Link) (inside wall edges : Int) :
    leastAround domains pulls price (domains.of u) links inside wall edges ≤
      2 * (inside * indicator (insideOf label u) + wall * indicator (label u = .wall)) + edges +
      sum links fun link => arcTerm label price (pullAt pulls link.own) (pullAt pulls link.back) u link.far := by
  induction links generalizing inside wall edges with
  | nil => have := Domain.least_le (fit u) inside wall; simp only [leastAround, sum_nil, insideOf]; omega
  | cons link rest ih =>
    refine Int.le_trans (ih ..) ?_
    have := Domain.leastOfEdge_le (fit u) (fit link.far) (price - pullAt pulls link.own - pullAt pulls link.back)
    rw [sum_cons]
    generalize (sum rest _ : Int) = others
    simp only [arcTerm, insideOf]
    grind

/-- Whatever the pulls are, they cancel or lower the sum. -/
theorem arcTerms_le {site : Site} {goal : Goal} (meets : site.Meets goal label) (price : Int) (pull : Nat → Nat → Int) :
    (site.arcSum fun u v => arcTerm label price (pull u v) (pull v u) u v) ≤ price * site.volume (insideOf label) := by
  have both := site.arcSum_both_ways fun u v => arcTerm label price (pull u v) (pull v u) u v
  suffices (site.arcSum fun u v =>
      arcTerm label price (pull u v) (pull v u) u v + arcTerm label price (pull v u) (pull u v) v u) ≤
    2 * (price * site.volume (insideOf label)) by omega
  simp only [Graph.volume_eq_arcSum, Graph.arcSum, Int.sum_cast, ← Int.sum_mul]
  refine Int.sum_le fun u _ => Int.sum_le fun v near => ?_
  have := meets.sealed u v near
  have := meets.sealed v u (Graph.around_symm near)
  cases hu : label u <;> cases hv : label v <;> simp_all [arcTerm, indicator, insideOf, Label.isInside] <;> omega

theorem addCredit_spec (credits : Array Nat) (track : List Nat) (credit u : Nat) :
    (addCredit credits (track, credit)).size = credits.size ∧
    credits.getD u 0 + (if u ∈ track ∧ u < credits.size then credit else 0) ≤
      (addCredit credits (track, credit)).getD u 0 := by
  induction track generalizing credits with
  | nil => simp [addCredit]
  | cons v rest ih =>
    have later := ih (credits.modify v (· + credit))
    have here : (credits.modify v (· + credit)).getD u 0 =
        credits.getD u 0 + if v = u ∧ u < credits.size then credit else 0 := by
      by_cases within : u < credits.size <;> by_cases same : v = u <;> simp [Array.getElem_modify, within, same]
    rw [show addCredit credits (v :: rest, credit) = addCredit (credits.modify v (· + credit)) (rest, credit) from rfl]
    simp only [here, Array.size_modify, List.mem_cons] at later ⊢
    generalize credits.getD u 0 = before, (addCredit _ _).getD u 0 = after at later ⊢
    grind

/-- The walls collect the credit of every hit track. -/
theorem credits_le {size : Nat} (tracks : List (List Nat × Nat))
    (hit : ∀ track ∈ tracks, ∃ v ∈ track.1, v < size ∧ label v = .wall)
    (credits : Array Nat) (sized : credits.size = size) :
    sum tracks (·.2) + (sum (List.range size) fun u => if label u = .wall then credits.getD u 0 else 0) ≤
    sum (List.range size) fun u => if label u = .wall then (tracks.foldl addCredit credits).getD u 0 else 0 := by
  induction tracks generalizing credits with
  | nil => simp
  | cons track rest ih =>
    obtain ⟨v, member, within, wall⟩ := hit track (by simp)
    have spec := addCredit_spec credits track.1 track.2
    refine Nat.le_trans ?_ (ih (fun t h => hit t (by simp [h])) (addCredit credits track) ((spec 0).1.trans sized))
    have step := Nat.sum_le (list := List.range size)
      (f := fun u => (if u = v then track.2 else 0) + if label u = .wall then credits.getD u 0 else 0)
      (g := fun u => if label u = .wall then (addCredit credits track).getD u 0 else 0)
        fun u _ => by have := (spec u).2; grind
    rw [sum_add, sum_single List.nodup_range (by simpa using within)] at step
    rw [sum_cons]
    omega

theorem Node.Has.not_refuted {node : Node} {network : Network} {goal : Goal} (meets : network.Meets goal label)
    (has : node.Has label) (multipliers : Multipliers) : ¬ node.isRefutedBy network goal multipliers := by
  obtain ⟨wall, price, given, pulls⟩ := multipliers
  obtain ⟨_, start⟩ := meets.has_start
  obtain ⟨_, pair, member, _, volume⟩ := meets.starts _ start
  intro refuted
  have exceeds := of_decide_eq_true (List.all_eq_true.1 refuted pair member)
  have collected := credits_le (label := label) (size := network.size) (node.hit.zip given) (fun track h =>
    (has.hit track.1 (List.of_mem_zip h).1).imp fun v h => ⟨h.1, meets.lt_size (by simp [h.2]), h.2⟩)
      (.replicate network.size 0) (by simp)
  simp only [sumBelow_eq] at exceeds
  generalize (node.hit.zip given).foldl addCredit (.replicate network.size 0) = credits at exceeds collected
  have arcs := arcTerms_le meets price fun u v => pullAt pulls (network.place u v)
  have total := Int.sum_le (list := network.vertices)
    (f := fun u => leastAround node.domains pulls price (node.domains.of u) (network.links.getD u [])
      0 ((wall : Int) - credits.getD u 0) 0 +
      2 * ((if label u = .wall then credits.getD u 0 else 0 : Nat) : Int))
    (g := fun u => 2 * (wall * ((if decide (label u = .wall) then 1 else 0 : Nat) : Int)) +
      sum (network.around u) fun v =>
        arcTerm label price (pullAt pulls (network.place u v)) (pullAt pulls (network.place v u)) u v)
    fun u _ => by
      have := leastAround_le has.fit pulls price u (network.links.getD u []) 0 ((wall : Int) - credits.getD u 0) 0
      simp only [network.links_eq, sum_map] at this ⊢
      by_cases h : label u = .wall <;>
        simp only [indicator, h, decide_true, decide_false, if_true, if_false, Bool.false_eq_true] at this ⊢ <;> omega
  simp only [sum_add, Int.sum_mul, ← Int.sum_cast, ← countP_eq_sum] at total
  have walls := Int.ofNat_le.2 (Nat.mul_le_mul_left wall meets.walls)
  simp only [volume, Graph.arcSum, Graph.walls, Graph.vertices, Int.natCast_mul] at *
  omega

end
