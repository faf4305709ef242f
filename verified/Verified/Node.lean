import Verified.Goal

/-! # Nodes of a proof tree, and the rules that narrow or close one without a sum -/

/-- A set of labels. -/
structure Domain where
  (start inside wall outside : Bool := true)

namespace Domain

def has (domain : Domain) : Label → Bool
  | .start => domain.start
  | .inside => domain.inside
  | .wall => domain.wall
  | .outside => domain.outside

def inter (a b : Domain) : Domain :=
  ⟨a.start && b.start, a.inside && b.inside, a.wall && b.wall, a.outside && b.outside⟩

def complement (a : Domain) : Domain := ⟨!a.start, !a.inside, !a.wall, !a.outside⟩

@[inline] def mayBeInside (domain : Domain) : Bool := domain.start || domain.inside

@[inline] def mustBeInside (domain : Domain) : Bool := !(domain.wall || domain.outside)

variable {domain other : Domain} {label : Label}

@[simp] theorem has_inter : (domain.inter other).has label = (domain.has label && other.has label) := by
  cases label <;> rfl

@[simp] theorem has_complement : domain.complement.has label = !domain.has label := by cases label <;> rfl

theorem may (has : domain.has label) (inside : label.isInside) : domain.mayBeInside := by
  cases label <;> simp_all [Domain.has, Label.isInside, mayBeInside]

theorem must (has : domain.has label) (sure : domain.mustBeInside) : label.isInside := by
  cases label <;> simp_all [Domain.has, Label.isInside, mustBeInside]

end Domain

/-- The labels that each vertex may still have. -/
structure Domains where
  table : Array Domain

namespace Domains

@[inline] def of (domains : Domains) (v : Nat) : Domain := domains.table.getD v {}

def Fit (domains : Domains) (label : Nat → Label) : Prop := ∀ v, (domains.of v).has (label v)

def narrow (domains : Domains) (v : Nat) (allowed : Domain) : Domains := ⟨domains.table.modify v allowed.inter⟩

def narrowAll (domains : Domains) (vertices : List Nat) (allowed : Domain) : Domains :=
  vertices.foldl (narrow · · allowed) domains

variable {domains : Domains} {site : Site} {goal : Goal} {label : Nat → Label} {allowed : Domain}

theorem Fit.narrow (fit : domains.Fit label) {v : Nat} (has : allowed.has (label v)) :
    (domains.narrow v allowed).Fit label := by
  intro u
  have := fit u
  simp only [of, Domains.narrow, Array.getD_eq_getD_getElem?, Array.getElem?_modify] at *
  split
  · cases h : domains.table[u]? <;> simp_all
  · exact this

theorem Fit.narrowAll (fit : domains.Fit label) {vertices : List Nat} (has : ∀ v ∈ vertices, allowed.has (label v)) :
    (domains.narrowAll vertices allowed).Fit label :=
  List.foldlRecOn (motive := (Fit · label)) _ _ fit fun _ fit v h => fit.narrow (has v h)

/-- Inside never touches outside, and both a wall and an inside vertex touch the inside. -/
def propagate (site : Site) (domains : Domains) (v : Nat) : Domains :=
  let around := site.around v
  let touches := around.any fun u => (domains.of u).mayBeInside
  let inside := touches && around.all fun u => (domains.of u).mayBeInside || (domains.of u).wall
  domains.narrow v ⟨inside, inside, touches, !around.any fun u => (domains.of u).mustBeInside⟩

theorem Fit.propagate (meets : site.Meets goal label) (fit : domains.Fit label) (v : Nat) :
    (domains.propagate site v).Fit label := by
  apply fit.narrow
  have touches (used : label v ≠ .outside) : (site.around v).any fun u => (domains.of u).mayBeInside :=
    (meets.touched v used).elim fun u h => List.any_eq_true.2 ⟨u, h.1, Domain.may (fit u) h.2⟩
  have sealed (inside : insideOf label v) :
      (site.around v).all fun u => (domains.of u).mayBeInside || (domains.of u).wall :=
    List.all_eq_true.2 fun u near => by
      have := meets.sealed v u near inside
      have := fit u
      cases h : label u <;> simp_all [Domain.has, Domain.mayBeInside]
  cases h : label v
  case outside =>
    simpa [Domain.has] using fun u near => Bool.eq_false_iff.2 fun sure =>
      meets.sealed u v (Graph.around_symm near) (Domain.must (fit u) sure) h
  case wall => exact touches (by simp [h])
  all_goals exact Bool.and_eq_true_iff.2 ⟨touches (by simp [h]), sealed (by simp [insideOf, h, Label.isInside])⟩

/-- Takes an island out of the inside. The `root` must be inside and elsewhere, and no neighbour may be inside. -/
def cutOff (site : Site) (domains : Domains) (root : Nat) (island : List Nat) : Option Domains :=
  let after := domains.narrowAll island { start := false, inside := false }
  let isCut := island.all fun v => v != root && (site.around v).all fun u => !(after.of u).mayBeInside
  if (domains.of root).mustBeInside && isCut then some after else none

theorem of_narrowAll {vertices : List Nat} {v : Nat} (spared : v ∉ vertices) :
    (domains.narrowAll vertices allowed).of v = domains.of v := by
  induction vertices generalizing domains with
  | nil => rfl
  | cons u rest ih =>
    rw [narrowAll, List.foldl_cons, ← narrowAll, ih (by grind)]
    have : u ≠ v := by grind
    simp [of, narrow, Array.getElem?_modify, this]

theorem Fit.cutOff (meets : site.Meets goal label) (fit : domains.Fit label) {root : Nat} {island : List Nat}
    {after : Domains} (checked : domains.cutOff site root island = some after) : after.Fit label := by
  simp only [Domains.cutOff, Option.ite_none_right_eq_some, Bool.and_eq_true, List.all_eq_true, Option.some.injEq]
    at checked
  obtain ⟨⟨sure, closed⟩, rfl⟩ := checked
  refine fit.narrowAll fun v member => ?_
  have : ¬ insideOf label v := fun inside => by
    have has_root := meets.connected (· ∈ island) (fun u w near _ inside member => Decidable.by_contra fun spared => by
      have := (closed u member).2 w near
      simp [of_narrowAll spared, Domain.may (fit w) inside] at this) v root inside (Domain.must (fit root) sure) member
    simpa using (closed root has_root).1
  cases h : label v <;> simp_all [insideOf, Label.isInside, Domain.has]

/-- Whether `v` has no label left. -/
def isVoidAt (domains : Domains) (v : Nat) : Bool := !(domains.of v).mayBeInside && (domains.of v).mustBeInside

theorem Fit.not_void (fit : domains.Fit label) (v : Nat) : ¬ domains.isVoidAt v := by
  have := fit v
  cases h : label v <;> simp_all [isVoidAt, Domain.has, Domain.mayBeInside, Domain.mustBeInside]

/-- Whether counting leaves none of the goal's pairs to the start, which is the `known` vertex, or else any. -/
def lacksPair (site : Site) (goal : Goal) (domains : Domains) (known : Option Nat) : Bool :=
  let must (v : Nat) := (domains.of v).mustBeInside
  let may (v : Nat) := (domains.of v).mayBeInside
  let (least, most) := (site.volume must, site.volume may)
  let pairs := goal.pairs.filter fun pair => least ≤ 2 * pair.2 && 2 * pair.2 ≤ most
  let suits (v : Nat) := (domains.of v).start && site.mayStart v &&
    pairs.any fun pair => site.degree must v ≤ pair.1 && pair.1 ≤ site.degree may v
  match known with
  | some v => must v && !(domains.of v).inside && !suits v
  | none => !site.vertices.any suits

theorem Fit.has_pair (meets : site.Meets goal label) (fit : domains.Fit label) (known : Option Nat) :
    ¬ domains.lacksPair site goal known := by
  have below (v) := Domain.must (fit v)
  have above (v) := Domain.may (fit v)
  have suits (v) (start : label v = .start) : (domains.of v).start ∧ site.mayStart v ∧ ∃ pair ∈ goal.pairs,
      (site.volume (domains.of · |>.mustBeInside) ≤ 2 * pair.2 ∧
        2 * pair.2 ≤ site.volume (domains.of · |>.mayBeInside)) ∧
      site.degree (domains.of · |>.mustBeInside) v ≤ pair.1 ∧ pair.1 ≤ site.degree (domains.of · |>.mayBeInside) v := by
    obtain ⟨allowed, pair, member, degree, volume⟩ := meets.starts v start
    exact ⟨by simpa [start, Domain.has] using fit v, allowed, pair, member,
      ⟨volume ▸ site.volume_mono below, volume ▸ site.volume_mono above⟩,
      degree ▸ site.degree_mono below v, degree ▸ site.degree_mono above v⟩
  cases known with
  | none =>
    obtain ⟨v, start⟩ := meets.has_start
    have := meets.lt_size (v := v) (by simp [start])
    simp only [lacksPair, Bool.not_eq_true', Bool.not_eq_false]
    refine List.any_eq_true.2 ⟨v, by simpa, ?_⟩
    simpa [List.any_filter, and_assoc] using suits v start
  | some v =>
    have start (sure : (domains.of v).mustBeInside) (only : !(domains.of v).inside) : label v = .start := by
      have := fit v
      cases h : label v <;> simp_all [Domain.has, Domain.mustBeInside]
    simp only [lacksPair, Bool.and_eq_true]
    rintro ⟨⟨sure, only⟩, unsuited⟩
    refine absurd unsuited ?_
    rw [Bool.not_eq_true', Bool.not_eq_false]
    simpa [List.any_filter, and_assoc] using suits v (start sure only)

end Domains

/-- The labellings that fit the domains, and have a wall on each track that is `hit`. -/
structure Node where
  domains : Domains
  hit : List (List Nat)

structure Node.Has (node : Node) (label : Nat → Label) : Prop where
  fit : node.domains.Fit label
  hit : ∀ track ∈ node.hit, ∃ v ∈ track, label v = .wall
