"""The form of an exact real: a sum of rational multiples of monomials, each a product of powers of atoms.

Arithmetic applies the identities that need no sign: whole powers of a root are multiplied out, and a product of
two cosines or sines becomes a sum. Equal forms have equal values. The converse fails; `signs` deals with that.
"""

import math
from collections.abc import Iterable, Mapping
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from weakref import WeakValueDictionary

from algebra.errors import TooLarge
from algebra.limits import NUMBER_BITS
from algebra.reals.rationals import Rational, check_size, plain, rational_power, size
from algebra.threads import cached_property, new_lock

HALF = Fraction(1, 2)
_MOST_TERMS = 5000
_MOST_PRODUCTS = 2500  # of two terms, in one multiplication; a larger one is left in brackets
_MOST_NESTING = 64
_FORM_BITS = 8 * NUMBER_BITS  # of all the parts of one form together


class Kind(IntEnum):
    """What an atom stands for, given its arguments, and the exponents that it may carry."""

    ROOT = 0  # x > 0; exponents in (0, 1) if x is an integer, else in (-1, 1)
    PI = 1
    POWER = 2  # x**y, with x > 0
    ANGLE = 3  # atan2(y, x), with y > 0 and x > 0
    COS_PI = 4  # cos(r*pi), with r rational in (0, 1/2); at most one in a monomial, with exponent 1
    COS = 5  # cos(x); at most one COS or SIN in a monomial, with exponent 1
    SIN = 6
    BRACKET = 7  # x, not multiplied out; whole exponents, negative only if x is not zero


class Atom:
    """A number that arithmetic does not look into. `atom` makes each only once, so equality is identity."""

    def __init__(self, kind: Kind, arguments: tuple["Polynomial", ...]) -> None:
        self.kind = kind
        self.arguments = arguments
        self.bits: int = 2 + sum(x.bits for x in arguments)
        self.depth: int = 1 + max((inner.depth for x in arguments for inner in x.atoms), default=0)
        self.positive = kind <= Kind.ANGLE
        self.algebraic: bool = kind in (Kind.ROOT, Kind.COS_PI, Kind.BRACKET) and all(x.algebraic for x in arguments)
        self.radicand = int(arguments[0].rational or 0) if kind is Kind.ROOT else 0  # 0 unless a root of an integer
        self._hash = hash((int(kind), arguments))  # the same in every process
        check_size(self.bits, _FORM_BITS)
        if self.depth > _MOST_NESTING:
            raise TooLarge(f"an irrational number would be nested more than {_MOST_NESTING} deep")

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return atom, (self.kind, *self.arguments)


Monomial = frozenset[tuple[Atom, Rational]]
UNIT: Monomial = frozenset()
_atoms: WeakValueDictionary[tuple[Kind, tuple["Polynomial", ...]], Atom] = WeakValueDictionary()
_sharing = new_lock()


def atom(kind: Kind, *arguments: "Polynomial") -> Atom:
    if known := _atoms.get((kind, arguments)):
        return known
    new = Atom(kind, arguments)
    with _sharing:
        return _atoms.setdefault((kind, arguments), new)


class Polynomial:
    """An immutable map from monomials to coefficients, none of them zero. `==` compares forms, not values."""

    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = terms

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(frozenset(self.terms.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Polynomial, (self.terms,)

    @property
    def rational(self) -> Rational | None:
        """The value, if there are no atoms."""
        return self.terms.get(UNIT, 0) if len(self.terms) == (UNIT in self.terms) else None

    @cached_property
    def atoms(self) -> frozenset[Atom]:
        """The outermost atoms."""
        return frozenset(base for monomial in self.terms for base, _ in monomial)

    @property
    def algebraic(self) -> bool:
        return all(base.algebraic for base in self.atoms)

    @cached_property
    def bits(self) -> int:
        """An estimate of the size when written out, in which x**n counts as n copies of x."""
        powers = sum(base.bits * math.ceil(max(e, -e)) + size(e) for monomial in self.terms for base, e in monomial)
        return powers + sum(map(size, self.terms.values()))

    @property
    def denominator(self) -> int:
        """The least common denominator of the coefficients."""
        common = 1
        for coefficient in self.terms.values():
            common = math.lcm(common, coefficient.denominator)
            check_size(common.bit_length())
        return common

    def __add__(self, other: "Polynomial") -> "Polynomial":
        return collect(other.terms.items(), self)

    def __neg__(self) -> "Polynomial":
        return Polynomial({monomial: -coefficient for monomial, coefficient in self.terms.items()})

    def __sub__(self, other: "Polynomial") -> "Polynomial":
        return self + -other

    def scaled(self, factor: Rational) -> "Polynomial":
        check_size(self._widest() + size(factor) - 1)
        return collect((monomial, coefficient * factor) for monomial, coefficient in self.terms.items())

    def __mul__(self, other: "Polynomial") -> "Polynomial":
        for x, y in (self, other), (other, self):
            if (factor := x.rational) is not None:
                return y.scaled(factor)
        m, n = len(self.terms), len(other.terms)
        if min(m, n) > 1 and m * n > _MOST_PRODUCTS:
            return single(Kind.BRACKET, self) * single(Kind.BRACKET, other)
        check_size(self._widest() + other._widest() - 1)
        check_size(n * self.bits + m * other.bits, _FORM_BITS)
        return collect(
            (monomial, a * b * c)
            for left, a in self.terms.items()
            for right, b in other.terms.items()
            for monomial, c in _product(left, right).terms.items()
        )

    def __pow__(self, exponent: int) -> "Polynomial":
        """A power with exponent >= 0, by repeated squaring."""
        result, square = ONE, self
        while exponent:
            if (widest := square._widest()) > 256:  # From here on, the coefficients' size is close to linear.
                check_size(widest * exponent)
            if exponent & 1:
                result *= square
            if exponent := exponent >> 1:
                square *= square
        return result

    def _widest(self) -> int:
        return max(map(size, self.terms.values()), default=0)


ZERO = Polynomial({})
ONE = Polynomial({UNIT: 1})


def collect(terms: Iterable[tuple[Monomial, Rational]], start: Polynomial = ZERO) -> Polynomial:
    """The sum of `start` and the terms."""
    total = start.terms.copy()
    for monomial, coefficient in terms:
        if monomial in total:
            coefficient += total.pop(monomial)
        if coefficient:
            check_size(size(coefficient))
            total[monomial] = plain(coefficient)
    if len(total) > _MOST_TERMS:
        raise TooLarge(f"an irrational number would have more than {_MOST_TERMS} terms")
    return Polynomial(total)


def constant(value: Rational) -> Polynomial:
    return Polynomial({UNIT: plain(value)}) if value else ZERO


def single(kind: Kind, *arguments: Polynomial, exponent: Rational = 1) -> Polynomial:
    """One power of one atom. The caller meets the conditions of its kind."""
    return Polynomial({frozenset({(atom(kind, *arguments), exponent)}): 1})


def from_powers(powers: Mapping[Atom, Rational]) -> Polynomial:
    """The product of the powers, with the whole part of each root's exponent multiplied out."""
    kept, outside = [], ONE
    for base, exponent in powers.items():
        if base.kind is Kind.ROOT and (whole := math.floor(exponent) if base.radicand else math.trunc(exponent)):
            exponent -= whole
            if base.radicand:
                outside = outside.scaled(rational_power(base.radicand, whole))
            elif whole > 0:
                outside *= base.arguments[0] ** whole
            else:
                outside *= single(Kind.BRACKET, *base.arguments, exponent=whole)
        if exponent:
            kept.append((base, plain(exponent)))
    result = Polynomial({frozenset(kept): 1}) * outside
    check_size(result.bits, _FORM_BITS)
    return result


def cos_pi(r: Rational) -> Polynomial:
    """cos(r*pi). At multiples of pi/4 and pi/6 it is a rational or a square root."""
    r %= 2
    r = min(r, 2 - r)
    if r > HALF:
        return -cos_pi(1 - r)
    if r.denominator <= 3:
        return constant((1, 0, HALF)[r.denominator - 1])
    if r.denominator in (4, 6):
        return single(Kind.ROOT, constant(r.denominator // 2), exponent=HALF).scaled(HALF)
    return single(Kind.COS_PI, constant(r))


def wave(kind: Kind, x: Polynomial) -> Polynomial:
    """cos(x) or sin(x). Of x and -x, the same one is always chosen as the atom's argument."""
    if not x.terms:
        return ONE if kind is Kind.COS else ZERO
    if x.terms[max(x.terms, key=hash)] > 0:
        return single(kind, x)
    return single(kind, -x) if kind is Kind.COS else -single(kind, -x)


@lru_cache(maxsize=1024)
def _product(left: Monomial, right: Monomial) -> Polynomial:
    if not left or not right:
        return Polynomial({left or right: 1})
    powers: dict[Atom, Rational] = {}
    sums = ONE
    for base, exponent in left:
        powers[base] = exponent
    for base, exponent in right:
        family = (Kind.COS, Kind.SIN) if base.kind in (Kind.COS, Kind.SIN) else (Kind.COS_PI,)
        if base.kind in family and (partner := next((a for a in powers if a.kind in family), None)):
            del powers[partner]
            sums *= _product_to_sum(base, partner)
        else:
            powers[base] = powers.get(base, 0) + exponent
    return from_powers(powers) * sums


def _product_to_sum(first: Atom, second: Atom) -> Polynomial:
    """cos a cos b = (cos(a - b) + cos(a + b))/2, and its like for sines."""
    if first.kind < second.kind:
        first, second = second, first
    (a,), (b,) = first.arguments, second.arguments
    if first.kind is Kind.COS_PI:
        r, s = a.terms[UNIT], b.terms[UNIT]
        twice = cos_pi(r - s) + cos_pi(r + s)
    elif first.kind is Kind.COS:
        twice = wave(Kind.COS, a - b) + wave(Kind.COS, a + b)
    elif second.kind is Kind.SIN:
        twice = wave(Kind.COS, a - b) - wave(Kind.COS, a + b)
    else:
        twice = wave(Kind.SIN, a - b) + wave(Kind.SIN, a + b)
    return twice.scaled(HALF)
