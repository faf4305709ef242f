import Std.Data.HashMap
import Verified.Placement
import Verified.Tree

/-!
# The checker's state

It holds the open nodes of one proof tree, and what the finished trees have shown. Its type says that both are right,
so no order of instructions, and no fault in reading them, can make it hold anything false.
-/

/-- By size and pair: every labelling has more walls than this. -/
structure Facts (query : Query) where
  table : Std.HashMap ((Nat × Nat) × Nat × Nat) Nat
  sound : ∀ size pair walls, table[(size, pair)]? = some walls →
    ∃ goal : Goal, pair ∈ goal.pairs ∧ goal.mostWalls = walls ∧ ∀ label, ¬ (query.site size).Meets goal label

def Facts.add {query : Query} (facts : Facts query) (size : Nat × Nat) (goal : Goal)
    (refuted : ∀ label, ¬ (query.site size).Meets goal label) : Facts query :=
  goal.pairs.attach.foldl (init := facts) fun ⟨table, sound⟩ ⟨pair, member⟩ =>
    if table[(size, pair)]?.any (goal.mostWalls ≤ ·) then ⟨table, sound⟩ else
    ⟨table.insert (size, pair) goal.mostWalls, fun size' pair' walls found => by
      rw [Std.HashMap.getElem?_insert] at found
      split at found
      next same =>
        obtain ⟨rfl, rfl⟩ : size = size' ∧ pair = pair' := by simpa using same
        exact ⟨goal, member, Option.some.inj found, refuted⟩
      · exact sound _ _ _ found⟩

structure Checker (query : Query) where
  facts : Facts query
  size : Nat × Nat
  network : Network
  symmetries : network.Symmetries
  goal : Goal
  nodes : List Node
  is_site : network.toSite = query.site size
  covers : network.Covers goal nodes

inductive Instruction
  /-- Begins a tree. One that is unfinished is dropped. -/
  | begin (size : Nat × Nat) (goal : Goal)
  | step (step : Step)

namespace Checker
variable {query : Query}

/-- It has no goal: nothing meets an empty list of pairs. -/
def initial (query : Query) : Checker query where
  facts := ⟨{}, by simp⟩
  size := (0, 0)
  network := (query.site (0, 0)).network
  symmetries := ⟨[], by simp⟩
  goal := ⟨[], 0⟩
  nodes := []
  is_site := rfl
  covers _ meets := meets.has_start.elim fun v start => by simpa using (meets.starts v start).2

/-- `none` if the instruction does not hold. -/
def follow (checker : Checker query) : Instruction → Option (Checker query)
  | .begin size goal =>
    if checker.size = size then
      some { checker with goal, nodes := [checker.network.root], covers := checker.network.root_covers goal }
    else
      let network := (query.site size).network
      some ⟨checker.facts, size, network, ⟨[], by simp⟩, goal, [network.root], rfl, network.root_covers goal⟩
  | .step step =>
    match checker with
    | { nodes := [], .. } => none
    | { facts, size, network, symmetries, goal, nodes := node :: rest, is_site, covers } =>
      let symmetries := if let .mirror images _ := step then symmetries.add images else symmetries
      match checked : step.children network symmetries goal node rest.isEmpty with
      | none => none
      | some children =>
        have covers := Step.covers covers checked
        let facts := if closed : (children ++ rest).isEmpty then
          facts.add size goal fun label meets => by simpa [List.isEmpty_iff.1 closed] using covers label (is_site ▸ meets)
        else facts
        some { facts, size, network, symmetries, goal, nodes := children ++ rest, is_site, covers }

end Checker
