/-! Mastermind with one silent change of a pin: the rules, and then how a strategy is read from text. -/

/-- All codes. A code is the list of its pins' colours, which count from 1. -/
def allCodes (pins colours : Int) : List (List Int) :=
  pins.toNat.repeat (fun rests => (range 1 (colours + 1)).flatMap fun c => rests.map (c :: ·)) [[]]

/-- The answer: the hits, which are right in colour and place, and the other pins that pair off by colour. -/
def pegs (secret guess : List Int) : Nat × Nat :=
  let hits := (List.zipWith (· == ·) secret guess).count true
  let unpaired := guess.foldl List.erase secret
  (hits, secret.length - unpaired.length - hits)

/-- The codes that differ from this one in just one pin. -/
def recoloured (colours : Int) (code : List Int) : List (List Int) :=
  code.zipIdx.flatMap fun (old, place) => ((range 1 (colours + 1)).erase old).map (code.set place)

/-- The breaker makes a guess, and goes on by the answer to it, knowing nothing else. -/
inductive Breaker
  | resigns
  | guesses (guess : List Int) (next : Nat × Nat → Breaker)

/-- The breaker hits the secret within so many guesses, and the one that hits counts. A maker who `mayChange` can
recolour one pin after any answer, once and silently. -/
def Breaks (pins colours : Int) : Nat → Breaker → (mayChange : Bool) → (secret : List Int) → Bool
  | d + 1, .guesses guess next, mayChange, secret =>
    guess.length = pins.toNat && guess.all (fun c => 1 ≤ c && c ≤ colours) &&
    (guess == secret ||
      let onward := next (pegs secret guess)
      Breaks pins colours d onward mayChange secret &&
      (!mayChange || (recoloured colours secret).all (Breaks pins colours d onward false)))
  | _, _, _, _ => false

/-- One strategy finishes within d guesses against every secret in `kept`, which the maker may still change, and
against every secret in `changed`, which the maker may not. -/
def Finishes (kept changed : List (List Int)) (d pins colours : Int) : Prop :=
  ∃ breaker, (∀ secret ∈ kept, Breaks pins colours d.toNat breaker true secret) ∧
    (∀ secret ∈ changed, Breaks pins colours d.toNat breaker false secret)

/-- Each word is a node, and stands after its branches. Its signs are the hits and the blows that lead to it, the
number of its branches in two digits, and the guess, with `a` for 0 throughout. -/
def readBreaker (text : String) : Breaker :=
  let read (stack : List (Nat × Breaker)) (word : String) :=
    match word.toList.map (·.toNat - 'a'.toNat) with
    | hits :: blows :: tens :: units :: guess =>
      let (branches, rest) := stack.splitAt (10 * tens + units)
      let table := branches.foldl (fun table (said, branch) => table.set! said branch)
        (Array.replicate (branches.foldl (fun most branch => max most branch.1) 0 + 1) .resigns)
      (9 * hits + blows, .guesses (guess.map Int.ofNat) fun (h, b) => table.getD (9 * h + b) .resigns) :: rest
    | _ => stack
  match ((text.splitOn "\n").flatMap (·.splitOn " ")).foldl read [] with
  | (_, breaker) :: _ => breaker
  | [] => .resigns
