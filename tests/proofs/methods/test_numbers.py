"""Divisibility by a symbolic modulus, primes, and irrational roots."""

import pytest

from proofs import check
from tests.proofs.methods.twins import claim_of, has_counterexample, is_proved_by_arithmetic, twins

DIVISIBILITY = """
a:1.. b:1.. n | n % 2 == 1 | (a**n + b**n) % (a + b) == 0 | == 1 => == 0
m:1.. n | | ((m + 1)**n - m*n - 1) % m**2 == 0 | m**2 => m**3
a:1.. b | | (2**(a*b) - 1) % (2**a - 1) == 0 | a*b => a + b
m:1.. n | | P(n*m) % P(m) == 0 | P(n*m) % P(m) => L(n*m) % L(m)
m:1.. n | n % m == 0 | F(n) % F(m) == 0 | n % m == 0 => n >= m
a:2.. n | | (a + 1)**n % a == 1 | a:2.. => a:1..
a:int b:int m:1.. n | a % m == b % m | a**n % m == b**n % m | a**n % m == b**n => n**abs(a) % m == n**abs(b)
n:1.. | | (3**(2**n) - 1) % 2**(n + 2) == 0 | n:1.. => n
n:1.. | | ((n + 1)**n - 1) % n**2 == 0 | n**2 => n**3
n k:1.. | k <= n | factorial(n) % k == 0 | k <= n => k <= n + 1
n | | C(2*n, n) % (n + 1) == 0 | n + 1 => n + 2
a:int b:int m:1.. | gcd(a, m) == 1 and a*b % m == 0 | b % m == 0 | gcd(a, m) == 1 => a % m != 0
a b k | | gcd(k*a, k*b) == k*gcd(a, b) | b k => b k:int
"""

PRIMES = """
x:int p:2.. | all(p % d != 0 for d in range(2, isqrt(p) + 1)) and x*x % p == 1 | x % p in [1, p - 1] | p) + 1 => p)
a:int n p:2.. | not any(p % d == 0 for d in range(2, p)) and a**n % p == 0 | a % p == 0 | range(2, => range(3,
a:int p:2.. | all(d in [1, p] for d in range(1, p + 1) if p % d == 0) and a**3 % p == 0 | a % p == 0 | 1, p] => 1, 2, p]
p k | prime(p) and 0 < k < p | C(p, k) % p == 0 | k < p => k <= p
p a:int | prime(p) and a % p != 0 | a**(p - 1) % p == 1 | a % p != 0 => a != 0
p q | prime(p) and prime(q) and p != q | gcd(p, q) == 1 | p != q => p <= q
p n | prime(p) and (factorial(n) + 1) % p == 0 | p > n | + 1 => + 0
"""

IRRATIONALS = """
p:int q:1.. | | (p/q)**2 != 3 | 3 => 9/4
p:int q:1.. | | 5**(1/3)*q != p | 5** => 8**
p:int q:1.. | | sqrt(2) + sqrt(3) != p/q | sqrt(2) + sqrt(3) => sqrt(8) - 2*sqrt(2)
a:int b:int c:int d:int | a + b*sqrt(7) == c + d*sqrt(7) | a == c and b == d | d*sqrt(7) => d*sqrt(28)
a:int b:int c:int | a*a + b*b == 3*c*c | c == 0 | 3*c => 5*c
a:int b:1.. p | prime(p) | sqrt(p) != a/b | prime(p) => p >= 2
a:int b:1.. n | a*a == n*b*b | isqrt(n)**2 == n | b:1.. => b
"""


@pytest.mark.parametrize(("true", "false"), [*twins(DIVISIBILITY), *twins(PRIMES), *twins(IRRATIONALS)])
def test_only_the_true_twin_is_proved(true, false):
    assert is_proved_by_arithmetic(claim_of(true))
    assert has_counterexample(claim_of(false))
    assert not is_proved_by_arithmetic(claim_of(false))


# No search can show that there is no witness.
EXISTENCE = """
a:int b:int n ?k:int | | a**n - b**n == (a - b)*k | a - b => a + b
p a:int ?x:int | prime(p) and a % p != 0 | a*x % p == 1 | prime(p) => p >= 2
a:int b:int c:int ?i:int ?j:int | gcd(a, b) == 1 | a*i + b*j == c | == 1 => <= 2
| | not any(any(q != 0 and sqrt(6)*q == p for p in int) for q in int) | sqrt(6) => sqrt(9)
"""


@pytest.mark.parametrize(("true", "false"), [*twins(EXISTENCE)])
def test_witnesses(true, false):
    assert is_proved_by_arithmetic(claim_of(true))
    assert not is_proved_by_arithmetic(claim_of(false))


def test_a_modulus_that_can_be_zero_is_refuted():
    false = claim_of("a:int b:int n | | (a**n - b**n) % (a - b) == 0")
    assert not is_proved_by_arithmetic(false)
    assert check(false).cause == "undefined"
