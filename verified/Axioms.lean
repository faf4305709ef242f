import Main

/-! `lake env lean Axioms.lean` prints what the theorems and the command rest on. These three axioms are Lean's own. -/

#print axioms Board.return_time
#print axioms sound
#print axioms main
