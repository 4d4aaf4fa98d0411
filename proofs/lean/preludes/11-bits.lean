/-! Bit operators on integers. As in Python, a negative number has endless ones before its digits: -(m + 1) has the
digits of m, all flipped. -/

def bitXor : Int → Int → Int
  | .ofNat m, .ofNat n | .negSucc m, .negSucc n => .ofNat (m ^^^ n)
  | .ofNat m, .negSucc n | .negSucc m, .ofNat n => .negSucc (m ^^^ n)
infixl:58 " ⊻ " => bitXor

def bitAnd : Int → Int → Int
  | .ofNat m, .ofNat n => .ofNat (m &&& n)
  | .ofNat m, .negSucc n | .negSucc n, .ofNat m => .ofNat (m ^^^ (m &&& n))
  | .negSucc m, .negSucc n => .negSucc (m ||| n)
infixl:60 " ⊓ " => bitAnd

def bitOr (a b : Int) : Int := a + b - (a ⊓ b)
infixl:55 " ⊔ " => bitOr
