"""Classical facts about divisibility. The methods prove and apply these themselves, so no claim needs to name them."""

from proofs import Claim
from proofs.claims.result import Source
from proofs.library.entries import entry

CLASSICAL = Source("Classical", "Elementary number theory")
INTEGERS = {"a": "int", "b": "int"}

bezout = entry(
    "numbers.bezout",
    "The greatest common divisor of two integers is a combination of them",
    CLASSICAL.at("Bezout's lemma"),
    Claim("a*i + b*j == gcd(a, b)", forall=INTEGERS, exists={"i": "int", "j": "int"}),
    idea="Induction along Euclid's algorithm: a combination of b and a % b is one of a and b.",
    near_miss={"holds": "a*i + b*j == gcd(a, b) + 1"},
)

euclid = entry(
    "numbers.euclid",
    "A prime that divides a product divides one of its factors",
    CLASSICAL.at("Euclid's lemma"),
    Claim("a % p == 0 or b % p == 0", forall={**INTEGERS, "p": "2.."}, assume="prime(p) and a*b % p == 0"),
    idea="If p does not divide a, then 1 is a combination of a and p. Multiply that by b.",
    near_miss={"assume": "a*b % p == 0"},
)

fermat = entry(
    "numbers.fermat",
    "A prime p divides a**p - a",
    CLASSICAL.at("Fermat's little theorem"),
    Claim("(a**p - a) % p == 0", forall={"a": "int", "p": "2.."}, assume="prime(p)"),
    idea="Induction on a. The prime divides every inner term of the binomial expansion of (a + 1)**p.",
    near_miss={"assume": "p % 2 == 1"},
)

root_two = entry(
    "numbers.root-two",
    "The square root of 2 is irrational",
    CLASSICAL.at("the irrationality of the square root of 2"),
    Claim("sqrt(2) != a/b", forall={"a": "int", "b": "1.."}),
    idea="If a**2 == 2*b**2, then a and b have a common factor, and dividing by it gives a smaller solution.",
    near_miss={"holds": "sqrt(4) != a/b"},
)
