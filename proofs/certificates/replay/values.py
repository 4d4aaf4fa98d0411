"""What each operator means. A value is a bool, an int, a Fraction, a tuple (a list) or a frozenset."""

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

from .terms import COMPARISONS, Clock, Unsettled, read_automaton

Value = Any
_MOST_BITS = 1 << 22


class Undefined(Exception):
    """A term has no value here."""


def need(condition: object) -> bool:
    if not condition:
        raise Undefined
    return True


def _afford(bits: float) -> bool:
    if bits > 4096:
        Clock.check()
        if bits > _MOST_BITS:
            raise Unsettled("a value is too large")
    return True


def _bits(x: Value) -> int:
    return int(x.numerator.bit_length() + x.denominator.bit_length())


def _product(*factors: Value) -> Value:
    result = 1
    for factor in factors:
        result *= factor
        if type(result) is not int or result.bit_length() > 64:
            _afford(_bits(result))
    return result


def _irrational(*args: Value) -> Value:
    raise Unsettled("it needs irrational numbers")


def _power(base: Value, exponent: Value) -> Value:
    need((base != 0 or exponent >= 0) and (base >= 0 or exponent.denominator == 1))
    if base in (0, 1):
        return 1 if exponent == 0 else base
    if exponent.denominator > 1:
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        return _power(root, 2 * exponent) if root * root == base and exponent.denominator % 2 == 0 else _irrational()
    whole = int(exponent) % 2 if base == -1 else int(exponent)
    _afford((_bits(base) - 2) * abs(whole))
    return base**whole if whole >= 0 else Fraction(base) ** whole


def _binomial(top: Value, k: int) -> Value:
    if type(top) is int and top >= 0:
        k = min(k, top - k)
    if k < 0:
        return 0
    _afford(k * (_bits(top) + k.bit_length()) * 4)
    falling = math.prod(top - i for i in range(k))
    return falling // math.factorial(k) if type(top) is int else Fraction(falling, math.factorial(k))


def digits(numbers: Sequence[int], numeration: str) -> list[tuple[int, ...]]:
    """The columns of some natural numbers, from the most significant, each digit chosen greedily."""
    _afford(max(numbers).bit_length() ** 2 >> 4)
    places, columns = [1, 2], []
    while places[-1] <= max(numbers):
        places.append(places[-1] + places[-1 if numeration == "binary" else -2])
    for place in [place for place in reversed(places) if place <= max(numbers)]:
        columns.append(tuple(int(x >= place) for x in numbers))
        numbers = [x - place * digit for x, digit in zip(numbers, columns[-1], strict=True)]
    return columns


def accepts(automaton: str, *numbers: int) -> bool:
    numeration, steps, accept = read_automaton(automaton)
    state = 0 if min(numbers) >= 0 else -1
    for column in digits(numbers, numeration) if state == 0 else ():
        state = steps.get((state, column), -1)
    return state in accept


OPERATIONS: dict[str, Callable[..., Value]] = {
    **{name: getattr(operator, name) for name in (*COMPARISONS, "neg", "xor", "invert", "abs")},
    "mul": _product,
    "div": lambda a, b: need(b != 0) and _afford(_bits(a) + _bits(b)) and Fraction(a, b),
    "floordiv": lambda a, b: need(b != 0) and a // b,
    "mod": lambda a, b: need(b != 0) and a % b,
    "pow": _power,
    "ipow": lambda a, b: need(b >= 0) and _power(a, b),
    "sqrt": lambda a: _power(a, Fraction(1, 2)),
    "sin": lambda a: _irrational() if a else 0,
    "cos": lambda a: _irrational() if a else 1,
    "atan2": lambda y, x: need(x or y) and (_irrational() if y or x < 0 else 0),
    "pi": _irrational,
    "floor": math.floor,
    "ceil": math.ceil,
    "whole": lambda a: need(math.floor(a) == a) and math.floor(a),
    "min": min,
    "max": max,
    "bitand": operator.and_,
    "bitor": operator.or_,
    "shl": lambda a, b: need(b >= 0) and a and _afford(b) and a << b,
    "shr": lambda a, b: need(b >= 0) and a >> b,
    "gcd": math.gcd,
    "isqrt": lambda a: need(a >= 0) and math.isqrt(a),
    "popcount": lambda a: need(a >= 0) and a.bit_count(),
    "bit_length": int.bit_length,
    "v2": lambda a: need(a != 0) and (a & -a).bit_length() - 1,
    "factorial": lambda a: need(a >= 0) and _afford(a * a.bit_length()) and math.factorial(a),
    "binomial": _binomial,
    "head": lambda items: need(items) and items[0],
    "index": lambda items, i: need(0 <= i < len(items)) and items[i],
    "take": lambda items, i: need(i >= 0) and items[:i],
    "drop": lambda items, i: need(i >= 0) and items[i:],
    "append": lambda a, b: _afford(len(a) + len(b)) and a + b,
    "least": lambda items: need(items) and min(items),
    "greatest": lambda items: need(items) and max(items),
    "mex": lambda items: min(set(range(len(items) + 1)) - items),
}
