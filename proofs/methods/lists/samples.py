"""Small lists and numbers, at which to try a guess."""

import itertools
import random
from collections.abc import Iterator, Sequence

from algebra.terms.domains import NAT, Domain, Domains, points
from algebra.terms.evaluate import Point
from algebra.terms.primitives import Value
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import Term, variables

_LENGTHS = range(1, 6)  # of a list that is drawn
_SCALES = (1, 2, 4, 9, 20)  # how far a drawn number may lie above the least: items then repeat often, and differ often


def typical(term: Term, count: int) -> list[Point]:
    """Natural numbers and lists of them for the term's variables; no points, if it has another kind."""
    kinds = {INT: NAT, list_of(INT): Domain(list_of(INT), items=NAT)}
    if any(variable.sort not in kinds for variable in term.free):
        return []
    return list(itertools.islice(drawn({variable: kinds[variable.sort] for variable in variables(term)}), count))


def smallest(domains: Domains) -> Iterator[Point]:
    return (dict(zip(domains, values, strict=True)) for values in points(list(domains.values())))


def drawn(domains: Domains, lengths: Sequence[int] = _LENGTHS) -> Iterator[Point]:
    """For integers and lists of them. The same points come in every run, and they never end."""
    draw = random.Random(0)

    def value(domain: Domain, scale: int) -> Value:
        if domain.items:
            return tuple(value(domain.items, scale) for _ in range(draw.choice(lengths)))
        low = domain.low or 0
        return draw.randint(low, low + scale if domain.high is None else min(domain.high, low + scale))

    for scale in itertools.cycle(_SCALES):
        yield {v: value(domain, scale if domain.items else draw.choice(_SCALES)) for v, domain in domains.items()}
