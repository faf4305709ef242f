import Verified.Checker

/-! # Reads a stream of proof trees. `docs/verified.md` defines it. Nothing here is trusted -/

def signature : ByteArray := "returned-knight trees 1\n".toUTF8

/-- An instruction with more bytes is no proof of ours, and would only fill the memory. -/
def mostBytes : Nat := 1 <<< 22

@[inline] def wordAt (bytes : ByteArray) (index : Nat) : Nat :=
  bytes[2 * index]!.toNat + 256 * bytes[2 * index + 1]!.toNat

/-- `none` if the bytes are no instruction. -/
def decode (bytes : ByteArray) : Option Instruction := do
  let count := bytes.size / 2
  let word (index : Nat) := if index < count then some (wordAt bytes index) else none
  let words (first last : Nat) := (List.range' first (min last count - first)).map (wordAt bytes)
  match ← word 0 with
  | 0 =>
    let pairs := (List.range' 4 (count / 2 - 2) 2).map fun index => (wordAt bytes index, wordAt bytes (index + 1))
    return .begin (← word 1, ← word 2) ⟨pairs, ← word 3⟩
  | 1 =>
    let has := (← word 2).testBit
    return .step (.split (← word 1) { inside := has 0, wall := has 1, outside := has 2, start := has 3 })
  | 2 => return .step (.splitTrack (words 1 count))
  | 3 => return .step (.propagate (words 1 count))
  | 4 => return .step (.cutOff (← word 1) (words 2 count))
  | 5 =>
    let track := 2 + (← word 1)
    return .step (.mirror (words 2 track).toArray (if track < count then [words track count] else []))
  | 6 => return .step (.void (← word 1))
  | 7 => return .step (.count (word 1))
  | 8 =>
    let pulls := 4 + (← word 3)
    return .step (.bound ⟨← word 1, ((← word 2 : Nat) : Int) - 32768,
      words 4 pulls, bytes.extract (2 * pulls) bytes.size⟩)
  | _ => none

/-- Follows every instruction of the input. Only the open nodes and the facts stay in memory. -/
def followStream (query : Query) (input : IO.FS.Stream) : ExceptT String IO (Checker query) := do
  if (← input.read signature.size.toUSize) != signature then throw "the input is no stream of proof trees in format 1"
  let mut (checker, number) := (Checker.initial query, 0)
  repeat
    let head ← input.read 4
    if head.isEmpty then break
    number := number + 1
    let length := if head.size == 4 then wordAt head 0 + 65536 * wordAt head 1 else 0
    let bytes ← input.read (min length mostBytes).toUSize
    let some instruction := if bytes.size == length then decode bytes else none
      | throw s!"instruction {number} is damaged or cut short"
    if let .begin size _ := instruction then
      if size ∉ query.sizes then throw s!"instruction {number} is about a size that the query does not allow"
    let some next := checker.follow instruction | throw s!"instruction {number} does not hold"
    checker := next
  return checker
