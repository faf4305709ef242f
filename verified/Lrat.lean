import Std.Tactic.BVDecide.LRAT

/-! # The command `lrat FORMULA PROOF`, which runs the verified LRAT checker that comes with Lean -/

open Std.Sat Std.Tactic.BVDecide

/-- DIMACS with one clause on each line, as a certificate has it. -/
def readFormula (lines : Array String) : Option (CNF Nat) :=
  CNF.mk <$> (lines.filter fun line => !line.startsWith "c" && !line.startsWith "p").mapM fun line => do
    let 0 :: literals ← (line.splitOn " ").reverse.mapM String.toInt? | none
    guard (0 ∉ literals)
    return literals.reverse.map fun literal => (literal.natAbs - 1, literal > 0)

def main (words : List String) : IO UInt32 := do
  let [formula, proof] := words | IO.eprintln "usage: lrat FORMULA PROOF"; return 2
  let some clauses := readFormula (← IO.FS.lines formula)
    | IO.eprintln s!"error: {formula} is not one clause on each line"; return 2
  if LRAT.check (← LRAT.loadLRATProof proof) clauses then return 0
  IO.eprintln s!"rejected: {proof} does not refute {formula}"
  return 1
