"""Sums of rational multiples of square roots. Roots of different square-free numbers are independent."""

import math
from collections import Counter
from fractions import Fraction
from functools import total_ordering


class Beyond(Exception):
    """Brute force cannot tell: a number is too large, or of a kind that it lacks."""


def square_root(x):
    if x < 0:
        raise ValueError(x)
    if isinstance(x, Surd):
        raise Beyond
    n, outside = x.numerator * x.denominator, Fraction(1, x.denominator)
    if math.isqrt(n) ** 2 == n:
        return outside * math.isqrt(n)
    if n > 10**7:
        raise Beyond
    square = max(d for d in range(1, math.isqrt(n) + 1) if n % (d * d) == 0)
    return Surd({n // square**2: outside * square})


def _parts(x):
    return x.parts if isinstance(x, Surd) else {1: Fraction(x)}


def _number(pairs):
    parts = Counter()
    for root, factor in pairs:
        parts[root] += factor
    parts = {root: factor for root, factor in parts.items() if factor}
    return Surd(parts) if parts.keys() - {1} else parts.get(1, Fraction(0))


@total_ordering
class Surd:
    """Never rational. `parts` maps each square-free number to the factor of its root."""

    def __init__(self, parts):
        self.parts = parts

    def __add__(self, other):
        return _number([*self.parts.items(), *_parts(other).items()])

    def __mul__(self, other):
        pairs = [(r, f, s, g) for r, f in self.parts.items() for s, g in _parts(other).items()]
        return _number((r * s // math.gcd(r, s) ** 2, f * g * math.gcd(r, s)) for r, f, s, g in pairs)

    __radd__, __rmul__ = __add__, __mul__

    def __rtruediv__(self, other):
        common = max(self.parts)
        for root in self.parts:
            common = math.gcd(common, root) if math.gcd(common, root) > 1 else common
        conjugate = _number((root, -f if root % common == 0 else f) for root, f in self.parts.items())
        return other * conjugate / (self * conjugate)

    def __floor__(self):
        scale = 1 << 64
        while True:
            middle = sum(factor * math.isqrt(root * scale * scale) for root, factor in self.parts.items())
            error = sum(map(abs, self.parts.values()))
            if (middle - error) // scale == (middle + error) // scale:
                return middle // scale
            scale *= scale

    def __pow__(self, n):
        return math.prod([self if n > 0 else 1 / self] * abs(n))

    def __truediv__(self, other):
        return self * (Fraction(1) / other)

    def __floordiv__(self, other):
        return math.floor(self / other)

    def __rfloordiv__(self, other):
        return math.floor(other / self)

    def __mod__(self, other):
        return self - other * (self // other)

    def __rmod__(self, other):
        return other - self * (other // self)

    def __neg__(self):
        return self * -1

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __abs__(self):
        return max(self, -self)

    def __ceil__(self):
        return math.floor(self) + 1

    def __eq__(self, other):
        return isinstance(other, Surd) and self.parts == other.parts

    def __hash__(self):
        return hash(frozenset(self.parts.items()))

    def __lt__(self, other):
        return math.floor(self - other) < 0

    def __repr__(self):
        return " + ".join(f"{factor}*sqrt({root})" for root, factor in self.parts.items())
