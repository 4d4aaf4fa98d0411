"""The points of a product of domains, by size. A domain is its text, such as `nat`, `-3..9` or `list[int]`."""

import itertools
import math
from fractions import Fraction
from functools import cache


@cache
def ends(domain):
    low, _, high = domain.partition("..") if ".." in domain else ("0" * (domain == "nat"), "", "")
    return int(low) if low else -math.inf, int(high) if high else math.inf


def is_whole(domain):
    return domain in ("nat", "int") or domain[-1] in ".0123456789"


def contains(domain, value):
    if domain.endswith("]"):
        return all(contains(domain[domain.index("[") + 1 : -1], item) for item in value)
    return not is_whole(domain) or (type(value) is int and ends(domain)[0] <= value <= ends(domain)[1])


def size(value):
    if isinstance(value, tuple | frozenset):
        return len(value) + sum(map(size, value))
    return abs(value.numerator) + value.denominator - 1


def weight(point):
    return sum(map(size, point))


def comes_before(point, other):
    """In the order of the smallest counterexample. Ties are told apart only between integers."""
    if weight(point) == weight(other) and all(isinstance(value, int) for value in (*point, *other)):
        return [(abs(value), value < 0) for value in point] < [(abs(value), value < 0) for value in other]
    return weight(point) < weight(other)


@cache
def _values(domain, total):
    if domain.endswith("]"):
        kind, _, item = domain[:-1].partition("[")
        rows = [row for length in range(total + 1) for row in shell((item,) * length, total - length)]
        return rows if kind == "list" else list({frozenset(row): 0 for row in rows if len(set(row)) == len(row)})
    if domain == "bool":
        return [bool(total)] * (total < 2)
    near = [Fraction(total + 1 - q, q) for q in range(1, total + 2)] if domain == "real" else [total]
    signed = dict.fromkeys(sign * value for value in near for sign in (1, -1) if size(value) == total)
    return [value for value in signed if contains(domain, value)]


def shell(domains, total):
    if len(domains) < 2:
        return [(value,) for value in _values(domains[0], total)] if domains else [()] * (total == 0)
    return [
        (value, *rest)
        for part in range(total + 1)
        for value in _values(domains[0], part)
        for rest in shell(domains[1:], total - part)
    ]


@cache
def first_points(domains, count):
    """Whole shells from the origin on, until there are this many points."""
    found, reach = [], 0
    for domain in domains:
        reach += max(map(abs, ends(domain))) if domain != "bool" else 1
    for total in itertools.count():
        if len(found) >= count or total > min(reach, count):
            break
        found += shell(domains, total)
    return found
