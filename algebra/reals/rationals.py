"""Sizes, powers and factors of rational numbers."""

import math
from fractions import Fraction

from algebra.errors import TooLarge
from algebra.limits import NUMBER_BITS

Rational = int | Fraction

_SMALL_PRIMES = [n for n in range(2, 256) if all(n % d for d in range(2, math.isqrt(n) + 1))]


def plain(value: Rational) -> Rational:
    """The same value, as an int when it is whole."""
    return value.numerator if value.denominator == 1 else value


def size(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def check_size(bits: float, budget: int = NUMBER_BITS) -> None:
    if bits > budget:
        raise TooLarge(f"a number would need more than {NUMBER_BITS} bits")


def rational_power(base: Rational, exponent: int) -> Rational:
    """base**exponent, where a zero base has no negative exponent."""
    largest = max(abs(base.numerator), base.denominator)
    if largest == 1:
        return base.numerator ** (2 - exponent % 2) if exponent else 1
    check_size(abs(exponent))
    check_size(abs(exponent) * math.log2(largest))
    return plain(Fraction(base) ** exponent)


def factors(n: int, degree: int) -> dict[int, int]:
    """Write n >= 1 as a product of base**count, far enough to show whether it is a perfect degree-th power.

    The bases are small primes and at most one cofactor, which need be neither prime nor square-free.
    """
    found = {}
    for prime in _SMALL_PRIMES:
        if n % prime == 0:
            n, found[prime] = _divide_out(n, prime)
    if n > 1:
        count = 1
        for k in sorted({degree, *(prime for prime in _SMALL_PRIMES if degree % prime == 0)}):
            while 1 < k < n.bit_length() and (root := _integer_root(n, k)) ** k == n:
                n, count = root, count * k
        found[n] = count
    return found


def _divide_out(n: int, divisor: int) -> tuple[int, int]:
    """(m, count) with n = m * divisor**count and count greatest, in logarithmically many divisions."""
    if n % divisor:
        return n, 0
    n, pairs = _divide_out(n // divisor, divisor * divisor)
    return (n, 2 * pairs + 1) if n % divisor else (n // divisor, 2 * pairs + 2)


def _integer_root(n: int, k: int) -> int:
    """The floor of the k-th root of n >= 1, by Newton's method from the root of the leading half."""
    if k == 2:
        return math.isqrt(n)

    def step(x: int) -> int:
        return int(((k - 1) * x + n // x ** (k - 1)) // k)

    half = n.bit_length() // k // 2
    guess = (_integer_root(n >> half * k, k) + 1) << half if half > 20 else int(2 ** (math.log2(n) / k)) + 1
    root = step(guess)  # By AM-GM, a step from any guess does not end below the answer.
    while root**k > n:
        root = step(root)
    return root
