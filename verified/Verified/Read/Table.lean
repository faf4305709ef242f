import Verified.Read.Query

/-! # Reads the rows of a table in CSV as claims, and writes claims back -/

/-- The fields of one line. A comma between double quotes parts nothing. -/
def splitFields (line : String) : List String :=
  let (_, field, fields) := line.foldl (init := (false, "", #[])) fun (isQuoted, field, fields) mark =>
    if mark == '"' then (!isQuoted, field, fields)
    else if mark == ',' && !isQuoted then (isQuoted, "", fields.push field)
    else (isQuoted, field.push mark, fields)
  (fields.push field).toList.map (·.trimAscii.copy)

def readValue (text : String) : Except String Rat :=
  match (text.splitOn "/").mapM readNumber with
  | .ok (0 :: _) => throw "the theorem does not cover the value 0, of a start with no move"
  | .ok [whole] => pure whole
  | .ok [numerator, denominator + 1] => pure (numerator / (denominator + 1 : Nat))
  | _ => throw s!"{text.quote} is no fraction, such as 22/3"

/-- FEN, with `N` for the start and `*` for an obstacle. -/
def readBoard (text : String) : Except String Board := do
  let rows ← (text.splitOn "/").mapM fun row =>
    (row.toList.splitBy fun a b => a.isDigit && b.isDigit).flatMapM fun
      | ['N'] => pure ['N']
      | ['*'] => pure ['*']
      | run => match (String.ofList run).toNat?.filter (· ≤ 4096) with
        | some length => pure (List.replicate length '.')
        | none => throw s!"a board has only N, *, / and runs of open squares, and not {(String.ofList run).quote}"
  let (marks, columns) := (rows.flatten.toArray, rows.head!.length)
  if rows.any (·.length != columns) then throw "the board's rows differ in length"
  if marks.count 'N' != 1 then throw "a board needs exactly one N"
  return ⟨rows.length, columns, marks.idxOf 'N', (marks.getD · '.' == '*')⟩

def Board.describe (board : Board) : String :=
  let mark (v : Nat) := if board.isObstacle v then '*' else if v == board.start then 'N' else '.'
  let row (index : Nat) :=
    let runs := ((List.range' (index * board.columns) board.columns).map mark).splitBy (· == ·)
    String.join <| runs.map fun run => if run.head! == '.' then toString run.length else String.ofList run
  "/".intercalate ((List.range board.rows).map row)

def Claim.describe : Claim → String
  | attained t k witness => s!"attained {t} {k} {witness.describe}"
  | atLeast t k => s!"atLeast {t} {k}"
  | impossible t => s!"impossible {t}"
  | hole t degree => s!"hole {t} {degree}"
  | spectrum values => s!"spectrum of the {values.length} values with a board"

/-- A bound comes before its witness, which takes longer to check. -/
def readRow (query : Query) (hasBounds : Bool) (cell : String → String) : Except String (List Claim) := do
  let (t, name) := (← readValue (cell "target"), query.objective.name)
  let number (column : String) := (readNumber (cell column)).mapError (s!"{column}: {·}")
  match (cell "status").toLower, hasBounds with
  | "infeasible", _ => return [.impossible t]
  | "feasible", false =>
    let witness ← readBoard (cell "board")
    return [.attained t (← if cell name == "" then pure (query.cost witness) else number name) witness]
  | status@"feasible", true | status@"optimal", true =>
    let (k, least) := (← number name, ← number s!"{name}_lower_bound")
    return [.atLeast t (if status == "optimal" then max k least else least), .attained t k (← readBoard (cell "board"))]
  | "optimal", false => throw s!"an optimal row needs the column {name}_lower_bound"
  | status, _ => throw s!"the status {status.quote} claims nothing here"

/-- The claims of each row, and the columns that were not read. -/
def readTable (query : Query) (text : String) : Except String (List (List Claim) × List String) := do
  let text := ((text.dropPrefix "\uFEFF").copy.replace "\r\n" "\n").replace "\r" "\n"
  let lines := (text.splitOn "\n").map splitFields |>.zipIdx 1 |>.filter (·.1.any (· != ""))
  let (header, _) :: rows@(_ :: _) := lines | throw "the table has no rows"
  let (header, name) := (header.map String.toLower, query.objective.name)
  let bounds := header.filter (·.endsWith "_lower_bound")
  if let some other := bounds.find? (· != s!"{name}_lower_bound") then
    throw s!"the table has the column {other.quote}, but the query's one objective is {name}"
  let wanted := ["target", "status", "board"] ++ bounds ++ if bounds != [] || name ∈ header then [name] else []
  if let some missing := wanted.find? (header.count · != 1) then
    throw s!"the first line must name the column {missing} once, with commas between the columns"
  let claims ← rows.mapM fun (fields, number) => Except.mapError (s!"line {number}: {·}") do
    if fields.length != header.length then
      throw s!"there are {fields.length} fields, and the header has {header.length}"
    readRow query (bounds != []) fun name => fields.getD (header.idxOf name) ""
  return (claims, header.filter (· ∉ wanted))
