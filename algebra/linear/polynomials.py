"""Polynomials over GF(2) as Python integers: bit i is the coefficient of x**i, so XOR adds them."""

from algebra.limits import Deadline

_STEPS_BETWEEN_CHECKS = 1024


def degree(polynomial: int) -> int:
    """The degree, which for the zero polynomial is -1."""
    return polynomial.bit_length() - 1


def multiply(first: int, second: int) -> int:
    """The product, in one addition for each term of the first factor.

    >>> bin(multiply(0b11, 0b111))
    '0b1001'
    """
    _require_polynomials(first, second)
    product = 0
    while first:
        product ^= second << degree(first)
        first ^= 1 << degree(first)
    return product


def square(polynomial: int) -> int:
    """p(x)**2, which in characteristic two is p(x**2): the same digits, read in base four."""
    _require_polynomials(polynomial)
    return int(f"{polynomial:b}", 4)


def gcd(first: int, second: int, deadline: Deadline | None = None) -> int:
    """The greatest common divisor, by Euclid's algorithm, in time quadratic in the degree.

    >>> bin(gcd(0b1001, 0b101))  # x**3 + 1 and x**2 + 1 share x + 1
    '0b11'
    """
    _require_polynomials(first, second)
    steps = 0
    while second:
        length = second.bit_length()
        while (shift := first.bit_length() - length) >= 0:
            first ^= second << shift if shift else second
            if deadline and steps % _STEPS_BETWEEN_CHECKS == 0:
                deadline.check()
            steps += 1
        first, second = second, first
    return first


def _require_polynomials(*polynomials: int) -> None:
    if min(polynomials) < 0:
        raise ValueError("a polynomial over GF(2) is a non-negative integer")
