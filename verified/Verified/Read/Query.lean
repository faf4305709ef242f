import Verified.Statement

/-! # Reads a query from the options of the command, and writes it back -/

def readNumber (text : String) : Except String Nat :=
  if text.all Char.isDigit && !text.isEmpty then pure text.toNat! else throw s!"{text.quote} is no whole number"

def readSize (text : String) : Except String (Nat × Nat) := do
  let size ← match ← (text.toLower.splitOn "x").mapM readNumber with
    | [side] => pure (side, side)
    | [rows, columns] => pure (rows, columns)
    | _ => throw s!"{text.quote} is no size, such as 8x8"
  if size.1 * size.2 == 0 || size.1 * size.2 > 4096 then
    throw s!"a board must have 1 to 4096 squares, which {text} has not"
  pure size

def namedPieces : List (String × List (Nat × Nat)) :=
  [("knight", [(1, 2)]), ("camel", [(1, 3)]), ("zebra", [(2, 3)]), ("giraffe", [(1, 4)]),
   ("wazir", [(0, 1)]), ("ferz", [(1, 1)]), ("king", [(0, 1), (1, 1)])]

def readLeaps (text : String) : Except String (List (Nat × Nat)) :=
  (text.toLower.splitOn "+").flatMapM fun piece =>
    match namedPieces.lookup piece, (piece.splitOn ",").mapM readNumber with
    | some leaps, _ => pure leaps
    | _, .ok [m, n] => pure [(m, n)]
    | _, _ => throw s!"the theorem covers only leapers, and {piece.quote} names none"

/-- Either `row,column` from the top left, or chess names with commas between them. -/
def readSquares (size : Nat × Nat) (text : String) : Except String (List Nat) := do
  let square (row column : Nat) :=
    if row < size.1 && column < size.2 then pure (row * size.2 + column) else throw s!"{text.quote} is off the board"
  if let .ok [row, column] := (text.splitOn ",").mapM readNumber then return [← square row column]
  (text.toLower.splitOn ",").mapM fun name => do
    let (file, rank) := name.toList.span Char.isAlpha
    let (_ :: _, some rank) := (file, (String.ofList rank).toNat?) | throw s!"{name.quote} is no square, such as b1"
    square (if rank ≤ size.1 then size.1 - rank else size.1)
      (file.foldl (fun sum letter => 26 * sum + (letter.toNat - 96)) 0 - 1)

def readDegrees (text : String) : Except String (List Nat) :=
  (text.splitOn ",").flatMapM fun item => do
    match ← (item.splitOn "..").mapM readNumber with
    | [degree] => pure [degree]
    | [least, most] => pure (List.range' least (min most 4096 + 1 - least))
    | _ => throw s!"{item.quote} is no degree"

def Objective.name : Objective → String
  | obstacles => "obstacles"
  | area => "area"
  | side => "side"

def readObjective (text : String) : Except String Objective :=
  match [Objective.obstacles, .area, .side].find? (·.name == text) with
  | some objective => pure objective
  | none => throw s!"the theorem covers one objective of obstacles, area and side, and not {text.quote}"

/-- Each option with its value, which is empty for a flag. -/
def pairOptions : List String → Except String (List (String × String))
  | [] => pure []
  | word :: rest => do
    let valued := ["--board", "--max-board", "--minimize", "--piece", "--start", "--open", "--blocked", "--degree",
      "--max-obstacles"]
    if word ∈ ["--torus", "--spectrum", "--list"] then return (word, "") :: (← pairOptions rest)
    let name :: value := word.splitOn "=" | throw "an option is empty"
    if name ∉ valued then throw s!"the theorem does not cover the option {name.quote}"
    match value, rest with
    | [], [] => throw s!"{name} needs a value"
    | [], value :: rest => return (name, value) :: (← pairOptions rest)
    | value, rest => return (name, "=".intercalate value) :: (← pairOptions rest)

def readQuery (options : List (String × String)) : Except String Query := do
  let all (name : String) := (options.filter (·.1 == name)).map (·.2)
  let one {α} (name : String) (read : String → Except String α) : Except String (Option α) :=
    if (all name).length > 1 then throw s!"{name} is given twice" else (all name).head?.mapM read
  let (exact, largest) := (← one "--board" readSize, ← one "--max-board" readSize)
  if exact.isSome && largest.isSome then throw "give --board or --max-board, not both"
  let (rows, columns) := largest.getD (30, 30)
  let squares (name : String) :=
    (all name).flatMapM fun text => exact.elim (throw s!"{name} needs --board") (readSquares · text)
  let start ← squares "--start"
  if start.length > 1 then throw "--start takes one square"
  let degrees ← (all "--degree").flatMapM readDegrees
  return {
    rules := { leaps := (← one "--piece" readLeaps).getD [(1, 2)], isTorus := all "--torus" != [] }
    sizes := exact.elim ((List.range' 1 rows).flatMap fun r => (List.range' 1 columns).map (r, ·)) ([·])
    objective := (← one "--minimize" readObjective).getD .obstacles
    start := start.head?, opened := ← squares "--open", blocked := ← squares "--blocked"
    degrees := if all "--degree" == [] then none else degrees
    mostObstacles := ← one "--max-obstacles" readNumber }

def describeSize (size : Nat × Nat) : String := s!"{size.1}x{size.2}"

/-- Every field, by its name in the statement. -/
def Query.describe (query : Query) : String :=
  let sizes := match query.sizes.map describeSize with
    | [size] => size
    | sizes => s!"{sizes.length} from {sizes.head!} to {sizes.getLast!}"
  let given (name : String) (values : List Nat) := if values.isEmpty then [] else [s!"{name} {values}"]
  "; ".intercalate <|
    [s!"leaps {query.rules.leaps}", if query.rules.isTorus then "a torus" else "no torus",
     s!"sizes {sizes}", s!"objective {query.objective.name}"] ++
    given "start" query.start.toList ++ given "opened" query.opened ++ given "blocked" query.blocked ++
    query.degrees.toList.map (s!"degrees {·}") ++ query.mostObstacles.toList.map (s!"most obstacles {·}")
