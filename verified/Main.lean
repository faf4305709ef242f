import Verified.Read.Stream
import Verified.Read.Table
import Verified.Verdict

/-! # The command `checker TABLE OPTIONS < STREAM` -/

def describeAll (claims : List Claim) : String := ", ".intercalate (claims.map Claim.describe)

/-- The only place that prints the word "accepted". It cannot be called without a proof. -/
def accept (query : Query) (claims : List Claim) (_ : ∀ claim ∈ claims, claim.Holds query) : IO Unit :=
  IO.println s!"accepted: {describeAll claims}"

def Census.whyNot {query : Query} (census : Census query) (facts : Facts query) (claim : Claim) : String :=
  match census.openCase facts claim with
  | some (size, degree, edges) =>
      s!"nothing settles {describeSize size} with d = {degree} and E = {edges}, for {valueOf (degree, edges)}"
  | none => "its board does not fit the query, or has another value or cost"

/-- Says whether all the claims are accepted. It prints them if so, and else only if they are `wanted`. -/
def judge {query : Query} (census : Census query) (checker : Checker query) (wanted : Bool) (claims : List Claim) :
    IO Bool :=
  match found : claims.find? (!census.accepts checker.facts ·) with
  | none => do
    accept query claims fun claim member =>
      sound census checker claim (by simpa using List.find?_eq_none.1 found claim member)
    return true
  | some claim => do
    if wanted then IO.println s!"unproven: {describeAll claims}: {census.whyNot checker.facts claim}"
    return false

def run (path : String) (words : List String) : ExceptT String IO UInt32 := do
  let options ← ExceptT.mk (pure (pairOptions words))
  let query ← ExceptT.mk (pure (readQuery options))
  let some text := String.fromUTF8? (← IO.FS.readBinFile path)
    | throw s!"{path}: this is not UTF-8; save it as CSV UTF-8"
  let (rows, unread) ← ExceptT.mk (pure ((readTable query text).mapError (s!"{path}: {·}")))
  let values := List.eraseDups <| rows.flatten.filterMap fun | .attained t .. => some t | _ => none
  let isSpectrum := options.any (·.1 == "--spectrum")
  let rows := if isSpectrum then rows ++ [[.spectrum values]] else rows
  IO.println s!"query: {query.describe}"
  if unread != [] then IO.println s!"columns that are not read: {unread}"
  if options.any (·.1 == "--list") then
    for claims in rows do IO.println s!"claimed: {describeAll claims}"
    return 0
  match ← ExceptT.lift (followStream query (← IO.getStdin)).run with
  | .error fault => IO.println s!"rejected: {fault}"; return 1
  | .ok checker =>
    let census := query.census
    for pair in if isSpectrum then census.pairs.filter fun (degree, edges) => degree ≤ edges else [] do
      discard <| judge census checker false [.hole (valueOf pair) pair.1]
    return if (← rows.mapM (judge census checker true ·)).all id then 0 else 1

def main (words : List String) : IO UInt32 := do
  let path :: options := words | IO.eprintln "usage: checker TABLE [OPTIONS] < STREAM"; return 2
  match ← (run path options).run.catchExceptions (pure <| .error <| toString ·) with
  | .ok code => return code
  | .error fault => IO.eprintln s!"error: {fault}"; return 2
