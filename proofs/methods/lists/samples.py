"""Small lists and numbers, at which to try a guess."""

import itertools
import random
from collections.abc import Iterator

from algebra.terms.domains import Domain, Domains, points
from algebra.terms.evaluate import Point
from algebra.terms.primitives import Value

_LONGEST = 5  # items in a list that is drawn
_SCALES = (2, 4, 9, 20)  # how far a drawn number may lie above the least: items then repeat often, and differ often


def smallest(domains: Domains) -> Iterator[Point]:
    return (dict(zip(domains, values, strict=True)) for values in points(list(domains.values())))


def drawn(domains: Domains) -> Iterator[Point]:
    """For integers and lists of them. The same points come in every run, and they never end."""
    draw = random.Random(0)

    def value(domain: Domain, scale: int) -> Value:
        if domain.items:
            return tuple(value(domain.items, scale) for _ in range(draw.randint(1, _LONGEST)))
        low = domain.low or 0
        return draw.randint(low, low + scale if domain.high is None else min(domain.high, low + scale))

    for scale in itertools.cycle(_SCALES):
        yield {variable: value(domain, scale) for variable, domain in domains.items()}
