import Verified.Node

/-!
# Symmetry

A symmetry maps the labellings that meet a goal onto one another. So once all of them are in one node,
whatever that says of a vertex or a track also holds for its image.
-/

structure Site.IsSymmetry (site : Site) (image : Nat → Nat) : Prop where
  vertices : (site.vertices.map image).Perm site.vertices
  around : ∀ u, ((site.around u).map image).Perm (site.around (image u))
  pins : ∀ u, site.mayStart (image u) = site.mayStart u ∧ site.mayBeWall (image u) = site.mayBeWall u

def imageBy (table : Array Nat) (v : Nat) : Nat := table.getD v v

def Site.isSymmetry (site : Site) (table : Array Nat) : Bool :=
  let image := imageBy table
  table.size == site.size && (site.vertices.map image).mergeSort == site.vertices &&
    site.vertices.all fun u => ((site.around u).map image).isPerm (site.around (image u)) &&
      site.mayStart (image u) == site.mayStart u && site.mayBeWall (image u) == site.mayBeWall u

variable {site : Site} {goal : Goal} {label : Nat → Label} {image : Nat → Nat}

theorem Site.isSymmetry_sound {table : Array Nat} (checked : site.isSymmetry table) :
    site.IsSymmetry (imageBy table) := by
  simp only [isSymmetry, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, List.isPerm_iff, List.mem_range] at checked
  obtain ⟨⟨sized, sorted⟩, each⟩ := checked
  have fixed (u) (beyond : ¬ u < site.size) : imageBy table u = u := by grind [imageBy]
  refine ⟨(List.mergeSort_perm ..).symm.trans (.of_eq sorted), fun u => ?_, fun u => by grind⟩
  by_cases within : u < site.size
  · exact (each u within).1.1
  · simp [fixed u within, site.around_beyond (Nat.not_lt.1 within)]

namespace Site.IsSymmetry

theorem injective (symmetry : site.IsSymmetry image) {u v : Nat} (hu : u < site.size) (hv : v < site.size)
    (same : image u = image v) : u = v := by
  have distinct := List.pairwise_iff_getElem.1 (symmetry.vertices.nodup_iff.2 List.nodup_range)
  have := distinct u v (by simpa) (by simpa)
  have := distinct v u (by simpa) (by simpa)
  grind

theorem meets (symmetry : site.IsSymmetry image) (meets : site.Meets goal label) : site.Meets goal (label ∘ image) := by
  have near (u w) : w ∈ site.around (image u) ↔ ∃ v ∈ site.around u, image v = w := by
    simp [← (symmetry.around u).mem_iff]
  have touched (u) (used : label (image u) ≠ .outside) : ∃ v ∈ site.around u, insideOf label (image v) := by
    have := meets.touched _ used; grind
  have degree (u) : site.degree (insideOf (label ∘ image)) u = site.degree (insideOf label) (image u) := by
    simp only [Graph.degree, ← (symmetry.around u).countP_eq, List.countP_map]; rfl
  have volume : site.volume (insideOf (label ∘ image)) = site.volume (insideOf label) := by
    rw [eq_comm, Graph.volume, sum_eq, ← (symmetry.vertices.map _).sum_nat, ← sum_eq, sum_map]
    exact sum_congr fun u _ => by rw [degree]; rfl
  refine { touched, sealed := fun u v h => meets.sealed _ _ ((near ..).2 ⟨v, h, rfl⟩)
           connected := ?_, walls := ?_, has_start := ?_
           pinned := fun v wall => (symmetry.pins v).2 ▸ meets.pinned _ wall
           starts := fun v start => by rw [degree, volume, ← (symmetry.pins v).1]; exact meets.starts _ start }
  · intro P passes u v hu hv holds
    have within (u) (inside : insideOf label (image u)) : u < site.size :=
      (touched u fun h => by simp [insideOf, h, Label.isInside] at inside).elim fun _ h => Graph.lt_size h.1
    obtain ⟨w, same, holds⟩ := meets.connected (fun x => ∃ w, image w = x ∧ P w) (by
      rintro _ y h ha hb ⟨a, rfl, holds⟩
      obtain ⟨b, edge, rfl⟩ := (near ..).1 h
      exact ⟨b, rfl, passes a b edge ha hb holds⟩) _ _ hu hv ⟨u, rfl, holds⟩
    exact symmetry.injective (within w (same ▸ hv)) (within v hv) same ▸ holds
  · have := meets.walls
    rwa [Graph.walls, ← symmetry.vertices.countP_eq, List.countP_map] at this
  · obtain ⟨w, start⟩ := meets.has_start
    have within : w ∈ site.vertices := List.mem_range.2 (meets.lt_size (by simp [start]))
    obtain ⟨v, _, rfl⟩ := List.mem_map.1 (symmetry.vertices.mem_iff.2 within)
    exact ⟨v, start⟩

end Site.IsSymmetry

/-- Adds the image of each domain, and those of the `tracks` that hold the image of a hit one. -/
def Node.mirror (node : Node) (site : Site) (image : Nat → Nat) (tracks : List (List Nat)) : Node where
  domains := site.vertices.foldl (fun domains v => domains.narrow (image v) (node.domains.of v)) node.domains
  hit := tracks.filter (fun track => node.hit.any (·.all (image · ∈ track))) ++ node.hit

theorem Node.Has.mirror {node : Node} (has : node.Has label) (has_image : node.Has (label ∘ image))
    (tracks : List (List Nat)) :
    (node.mirror site image tracks).Has label where
  fit := List.foldlRecOn (motive := (Domains.Fit · label)) _ _ has.fit fun _ fit v _ => fit.narrow (has_image.fit v)
  hit track member := by
    have := has.hit; have := has_image.hit
    simp only [Node.mirror, List.mem_append, List.mem_filter, List.any_eq_true, List.all_eq_true] at member
    grind

/-- Those that have been checked. A proof uses the same few again and again. -/
abbrev Site.Symmetries (site : Site) :=
  { tables : List (Array Nat) // ∀ table ∈ tables, site.IsSymmetry (imageBy table) }

def Site.Symmetries.add (known : site.Symmetries) (table : Array Nat) : site.Symmetries :=
  if checked : table ∉ known.val && site.isSymmetry table then
    ⟨table :: known, List.forall_mem_cons.2 ⟨isSymmetry_sound (Bool.and_eq_true_iff.1 checked).2, known.property⟩⟩
  else known
