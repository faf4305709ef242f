/-!
# What is claimed

A piece walks at random on a board with obstacles. This file defines its expected return time, and what a
table of such times claims. It depends on no other file, and the theorem `sound` is about nothing else.
-/

/-- A leap `(m, n)` goes m squares along one axis and n along the other. The knight has the one leap `(1, 2)`. -/
structure Rules where
  leaps : List (Nat × Nat)
  isTorus : Bool

/-- Whether the places `a` and `b`, on an axis of this `length`, are `distance` apart. -/
def Rules.areApart (rules : Rules) (length distance a b : Nat) : Bool :=
  let beyond (place : Nat) := if rules.isTorus then (place + distance) % length else place + distance
  beyond a == b || beyond b == a

/-- Squares are numbered row by row: square `v` is in row `v / columns` and column `v % columns`. -/
structure Board where
  rows : Nat
  columns : Nat
  start : Nat
  isObstacle : Nat → Bool

namespace Board
variable (board : Board) (rules : Rules)

def squares : List Nat := List.range (board.rows * board.columns)

def isOpen (v : Nat) : Bool := v < board.rows * board.columns && !board.isObstacle v

/-- A move is a leap from an open square to another. What lies between them does not matter. -/
def isMove (u v : Nat) : Bool :=
  let goes (down across : Nat) :=
    rules.areApart board.rows down (u / board.columns) (v / board.columns) &&
    rules.areApart board.columns across (u % board.columns) (v % board.columns)
  u != v && board.isOpen u && board.isOpen v && rules.leaps.any fun (m, n) => goes m n || goes n m

def moves (u : Nat) : List Nat := board.squares.filter (board.isMove rules u)

/-- The squares that the piece can get to. -/
inductive Reaches : Nat → Prop
  | start : Reaches board.start
  | move {u v : Nat} : Reaches u → v ∈ board.moves rules u → Reaches v

/-- The mean of `f` over the squares that one move from `u` leads to. Each is equally likely. -/
def mean (f : Nat → Rat) (u : Nat) : Rat :=
  ((board.moves rules u).map f).sum / (board.moves rules u).length

/-- The first-step equations for `time v`, the expected number of moves from `v` to the start. -/
def IsHittingTime (time : Nat → Rat) : Prop :=
  time board.start = 0 ∧ ∀ v, board.Reaches rules v → v ≠ board.start → time v = 1 + board.mean rules time v

/-- The piece can leave its start, and is then back after `t` moves on average. -/
def HasReturnTime (t : Rat) : Prop :=
  board.moves rules board.start ≠ [] ∧
  ∃ time, board.IsHittingTime rules time ∧ t = 1 + board.mean rules time board.start

/-- The number of moves from the start. -/
def degree : Nat := (board.moves rules board.start).length

def obstacles : Nat := board.squares.countP board.isObstacle

end Board

inductive Objective | obstacles | area | side

/-- Which boards a table is about, and what it minimises. The last five fields restrict nothing unless given. -/
structure Query where
  rules : Rules
  /-- As rows and columns. -/
  sizes : List (Nat × Nat)
  objective : Objective
  start : Option Nat := none
  opened : List Nat := []
  blocked : List Nat := []
  degrees : Option (List Nat) := none
  mostObstacles : Option Nat := none

abbrev Query.Allows (query : Query) (board : Board) : Prop :=
  (board.rows, board.columns) ∈ query.sizes ∧
  (∀ v ∈ query.start, board.start = v) ∧
  (∀ v ∈ query.opened, board.isObstacle v = false) ∧
  (∀ v ∈ query.blocked, board.isObstacle v = true) ∧
  (∀ degrees ∈ query.degrees, board.degree query.rules ∈ degrees) ∧
  (∀ most ∈ query.mostObstacles, board.obstacles ≤ most)

def Query.cost (query : Query) (board : Board) : Nat :=
  match query.objective with
  | .obstacles => board.obstacles
  | .area => board.rows * board.columns
  | .side => max board.rows board.columns

/-- A row that is `optimal` at k claims `attained` and `atLeast` with k. An `infeasible` one claims `impossible`. -/
inductive Claim
  | attained (t : Rat) (k : Nat) (witness : Board)
  | atLeast (t : Rat) (k : Nat)
  | impossible (t : Rat)
  | hole (t : Rat) (degree : Nat)
  | spectrum (values : List Rat)

def Claim.Holds (query : Query) (claim : Claim) : Prop :=
  let Solves (board : Board) (t : Rat) := query.Allows board ∧ board.HasReturnTime query.rules t
  match claim with
  | attained t k witness => Solves witness t ∧ query.cost witness = k
  | atLeast t k => ∀ board, Solves board t → k ≤ query.cost board
  | impossible t => ∀ board, ¬ Solves board t
  | hole t degree => ∀ board, Solves board t → board.degree query.rules ≠ degree
  | spectrum values => ∀ board t, Solves board t → t ∈ values
