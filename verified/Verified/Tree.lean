import Verified.Bound
import Verified.Symmetry

/-!
# A proof tree, one step at a time

The open nodes are a stack, and each step is about its top. Every labelling that meets the goal stays in some
open node, so there is none once the stack is empty. `docs/verified.md` describes the steps.
-/

inductive Step
  /-- Branches: first `v` has one of these labels, and then another. -/
  | split (v : Nat) (labels : Domain)
  /-- Branches: first the track has no wall, and then it is hit. -/
  | splitTrack (track : List Nat)
  | propagate (vertices : List Nat)
  | cutOff (root : Nat) (island : List Nat)
  /-- Only while one node is open. -/
  | mirror (images : Array Nat) (tracks : List (List Nat))
  | void (v : Nat)
  | count (start : Option Nat)
  | bound (multipliers : Multipliers)

def Site.root (site : Site) : Node := ⟨⟨tabulate site.size fun v => { wall := site.mayBeWall v }⟩, []⟩

/-- The nodes that take the place of `node`; `none` if the step does not hold. -/
def Step.children (network : Network) (symmetries : network.Symmetries) (goal : Goal) (node : Node) (isOnly : Bool) :
    Step → Option (List Node)
  | split v labels =>
    some [{ node with domains := node.domains.narrow v labels },
      { node with domains := node.domains.narrow v labels.complement }]
  | splitTrack track =>
    some [{ node with domains := node.domains.narrowAll track { wall := false } },
      { node with hit := track :: node.hit }]
  | propagate vertices => some [{ node with domains := vertices.foldl (Domains.propagate network.toSite) node.domains }]
  | cutOff root island => (node.domains.cutOff network.toSite root island).map fun domains => [{ node with domains }]
  | mirror images tracks =>
    if isOnly && images ∈ symmetries.val then some [node.mirror network.toSite (imageBy images) tracks] else none
  | void v => if node.domains.isVoidAt v then some [] else none
  | count start => if node.domains.lacksPair network.toSite goal start then some [] else none
  | bound multipliers => if node.isRefutedBy network goal multipliers then some [] else none

/-- Every labelling that meets the goal is in one of the nodes. -/
def Site.Covers (site : Site) (goal : Goal) (nodes : List Node) : Prop :=
  ∀ label, site.Meets goal label → ∃ node ∈ nodes, node.Has label

theorem Site.root_covers (site : Site) (goal : Goal) : site.Covers goal [site.root] := by
  refine fun label meets => ⟨site.root, by simp, fun v => ?_, by simp [root]⟩
  have := meets.pinned v
  have : site.root.domains.of v = { wall := site.mayBeWall v } ∨ site.root.domains.of v = {} := by
    by_cases within : v < site.size <;> simp [root, Domains.of, tabulate, within]
  cases h : label v <;> grind [Domain.has]

theorem Step.covers {network : Network} {symmetries : network.Symmetries} {goal : Goal} {node : Node}
    {rest children : List Node} {step : Step}
    (covers : network.Covers goal (node :: rest))
      (checked : step.children network symmetries goal node rest.isEmpty = some children) :
    network.Covers goal (children ++ rest) := by
  intro label meets
  suffices node.Has label → ∃ child ∈ children, child.Has label by have := covers label meets; grind
  intro has
  cases step <;> simp only [Step.children, Option.ite_none_right_eq_some, Option.some.injEq, Option.map_eq_some_iff]
      at checked
  case split v labels =>
    subst checked
    by_cases first : labels.has (label v)
    · exact ⟨_, .head _, has.fit.narrow first, has.hit⟩
    · exact ⟨_, .tail _ (.head _), has.fit.narrow (by simpa using first), has.hit⟩
  case splitTrack track =>
    subst checked
    by_cases hit : ∃ v ∈ track, label v = .wall
    · exact ⟨_, .tail _ (.head _), has.fit, List.forall_mem_cons.2 ⟨hit, has.hit⟩⟩
    · exact ⟨_, .head _, has.fit.narrowAll fun v _ => by cases h : label v <;> grind [Domain.has], has.hit⟩
  case propagate vertices =>
    subst checked
    exact ⟨_, .head _, List.foldlRecOn (motive := (Domains.Fit · label)) _ _ has.fit
      fun _ fit v _ => fit.propagate meets v, has.hit⟩
  case cutOff =>
    obtain ⟨_, cut, rfl⟩ := checked
    exact ⟨_, .head _, has.fit.cutOff meets cut, has.hit⟩
  case mirror images tracks =>
    simp only [Bool.and_eq_true, List.isEmpty_iff, decide_eq_true_eq] at checked
    obtain ⟨⟨rfl, symmetry⟩, rfl⟩ := checked
    exact ⟨_, .head _, has.mirror (by simpa using covers _ ((symmetries.property _ symmetry).meets meets)) tracks⟩
  case void v => exact absurd checked.1 (has.fit.not_void v)
  case count start => exact absurd checked.1 (has.fit.has_pair meets start)
  case bound multipliers => exact absurd checked.1 (has.not_refuted meets multipliers)
