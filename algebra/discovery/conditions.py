"""A short condition that holds at some points and not at others: a conjunction, alternatives of those, or two cases."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from algebra.arrays import Column
from algebra.discovery.literals import Clause, Literals, Points, members, packed, size
from algebra.discovery.writing import cheapest, cost, either
from algebra.terms.logic import conj, disj
from algebra.terms.tree import FALSE, Term

_MOST_LITERALS = 7  # in a clause
_MOST_CLAUSES = 10  # not counting the images of each under the symmetries
_WIDTHS = (24, 16, 10, 6, 4, 3, 2)  # of the beam, by the number of literals so far
_CONJUNCTION_WIDTH = 6
_SPLITS = 60
_FITTED_SPLITS = 6


class Taste(NamedTuple):
    """A greedy search can be led astray, so it is run with several of these."""

    linear: bool  # whether to use only comparisons of sums, minima and maxima
    thrift: float  # with more, a cheap clause is preferred to one that covers more

    def worth(self, covered: Any, price: Any) -> Any:
        """Of a clause, or of each in a column."""
        return covered / (price + 6) ** self.thrift


def _narrowing(literals: Literals, yes: Points, no: Points) -> Column | None:
    """The literals that hold throughout `yes`, if together they exclude all of `no`."""
    usable = literals.throughout(yes)
    literals.budget.spend(len(usable) * len(no))
    return None if (np.bitwise_and.reduce(literals.bits[:, usable], axis=1) & no).any() else usable


def conjunction(literals: Literals, yes: Points, no: Points) -> Clause | None:
    """A cheap clause that holds at every point of `yes` and at none of `no`."""
    if not no.any():
        return ()
    if (usable := _narrowing(literals, yes, no)) is None:
        return None
    bits, costs = literals.bits[:, usable], literals.costs[usable] + 1
    best: tuple[float, Clause | None] = (np.inf, None)
    beam: list[tuple[float, Clause, Points]] = [(0, (), no)]
    for _ in range(_MOST_LITERALS):
        children = []
        for spent, clause, left in beam:
            counts, prices = literals.counts(left, bits), spent + costs
            if len(done := np.flatnonzero(counts == 0)) and prices[last := done[prices[done].argmin()]] < best[0]:
                best = prices[last], (*clause, int(usable[last]))
            merits = np.log((size(no) + 1) / (counts + 1)) / prices
            merits[(counts == 0) | (counts == size(left)) | (prices + 4 >= best[0])] = 0
            children += [
                (merits[i], prices[i], (*clause, int(usable[i])), left & bits[:, i])
                for i in _best(merits, _CONJUNCTION_WIDTH)
                if merits[i]
            ]
        distinct = {frozenset(child[2]): child[1:] for child in sorted(children, key=lambda child: -child[0])}
        beam = list(distinct.values())[:_CONJUNCTION_WIDTH]
    return best[1] and _pruned(literals, best[1], no)


def _best(merits: Column, count: int) -> Column:
    """The indices of the largest. Ties go to the first, on any machine."""
    least = np.partition(merits, -count)[-count] if count < len(merits) else -np.inf
    ahead = np.flatnonzero(merits >= least)
    return ahead[np.argsort(-merits[ahead], kind="stable")[:count]]


def _pruned(literals: Literals, clause: Clause, no: Points) -> Clause:
    for literal in sorted(clause, reverse=True):
        if not (literals.holding(rest := tuple(other for other in clause if other != literal)) & no).any():
            clause = rest
    return tuple(sorted(clause))


def alternatives(literals: Literals, yes: Points, no: Points, limit: float, taste: Taste) -> Term | None:
    """Clauses that avoid `no` and together cover `yes`. It gives up when they cost much more than the limit."""
    families: list[list[Clause]] = []
    left, sizes = yes.copy(), literals.sample.points.min(axis=0) + literals.sample.points.sum(axis=0)
    while left.any():
        spent = sum(literals.price(family[0]) * len(family) ** 0.5 for family in families)
        if len(families) == _MOST_CLAUSES or spent > 1.5 * limit:
            return None
        waiting = members(left)
        seeds = waiting[np.argsort(sizes[waiting], kind="stable")][[len(waiting) * k // 20 for k in (19, 15, 10)]]
        found = [
            clause for seed in dict.fromkeys(seeds.tolist()) if (clause := _around(literals, seed, left, no, taste))
        ]
        if not found:
            return None
        best = max(found, key=lambda clause: taste.worth(size(literals.holding(clause) & left), literals.price(clause)))
        families.append(_family(literals, best, no))
        left &= ~_covered(literals, families[-1])
    clauses = [clause for family in _shortened(literals, families, yes, no) for clause in family]
    for clause in sorted(clauses, key=literals.price, reverse=True):
        if not (yes & ~_covered(literals, rest := [other for other in clauses if other != clause])).any():
            clauses = rest
    return _factored(literals, clauses)


def _around(literals: Literals, seed: int, yes: Points, no: Points, taste: Taste) -> Clause | None:
    """A clause that holds at the seed and at much of `yes`, and avoids `no`. The beam follows information gain."""
    holding = (literals.bits[seed // 64] >> np.uint64(seed % 64) & np.uint64(1)).astype(bool)
    if not len(usable := np.flatnonzero(holding & literals.linear if taste.linear else holding)):
        return None
    bits, costs = literals.bits[:, usable], literals.costs[usable] + 1
    odds = np.log(size(yes) / (size(yes) + size(no)))
    best: tuple[float, Clause | None] = (0, None)
    beam: list[tuple[float, Clause, Points]] = [(0, (), yes | no)]
    for width in _WIDTHS:
        children = []
        for spent, clause, points in beam:
            good, bad, prices = literals.counts(points & yes, bits), literals.counts(points & no, bits), spent + costs
            worths = taste.worth(good, prices)
            if worths[last := np.where(bad == 0, worths, 0).argmax()] > best[0] and not bad[last]:
                best = worths[last], (*clause, int(usable[last]))
            merits = worths * (np.log(good / (good + bad)) - odds)
            merits[(bad == 0) | (bad == size(points & no)) | (taste.worth(good, prices + 4) <= best[0])] = -np.inf
            ahead = _best(merits, width // 2 + 1 if clause else width)
            children += [
                (merits[i], prices[i], (*clause, int(usable[i])), points & bits[:, i])
                for i in ahead
                if merits[i] > -np.inf
            ]
        distinct = {child[3].tobytes(): child for child in sorted(children, key=lambda child: child[0])}
        beam = [child[1:] for child in sorted(distinct.values(), key=lambda child: -child[0])[:width]]
    return best[1] and _pruned(literals, best[1], no)


def _family(literals: Literals, clause: Clause, no: Points) -> list[Clause]:
    """The clause, and its images under the symmetries."""
    images = filter(None, (literals.image(clause, symmetry) for symmetry in literals.shape.symmetries[1:]))
    family: dict[bytes, Clause] = {}
    for image in (clause, *images):
        if not ((points := literals.holding(image)) & no).any():
            family.setdefault(points.tobytes(), image)
    return list(family.values())


def _covered(literals: Literals, clauses: Sequence[Clause]) -> Points:
    return np.asarray(np.bitwise_or.reduce([literals.everywhere & 0, *map(literals.holding, clauses)]))


def _shortened(literals: Literals, families: list[list[Clause]], yes: Points, no: Points) -> list[list[Clause]]:
    """Replace a family, or two, by a cheaper one that covers what the others leave."""

    def price(some: Sequence[list[Clause]]) -> float:
        return sum(literals.price(clause) for family in some for clause in family)

    for some in [*itertools.combinations(families[::-1], 1), *itertools.combinations(families, 2)]:
        others = [family for family in families if family not in some]
        needed = yes & ~_covered(literals, [clause for family in others for clause in family])
        if len(others) + len(some) > len(families):
            continue
        if not needed.any():
            return _shortened(literals, others, yes, no)
        for part in (needed, needed & _covered(literals, [family[0] for family in some])):
            if part.any() and (clause := conjunction(literals, part, no)):
                new = [clause] if part is needed else _family(literals, clause, no)
                if price([new]) < price(some) - 0.01 and not (needed & ~_covered(literals, new)).any():
                    return _shortened(literals, [*others, new], yes, no)
    return families


def _factored(literals: Literals, clauses: Sequence[Clause]) -> Term:
    """The alternatives, with what several have in common said once."""
    if len(clauses) <= 1 or () in clauses:
        return literals.term(min(clauses, key=len)) if clauses else FALSE
    if all(len(clause) == 1 for clause in clauses) and (one := literals.one_of([clause[0] for clause in clauses])):
        return one
    plain = disj(*sorted(map(literals.term, clauses), key=lambda term: cost(term) // 8))
    common, count = Counter(literal for clause in clauses for literal in clause).most_common(1)[0]
    if count == 1 and not any(common ^ 1 in clause for clause in clauses):
        return plain
    sides = [
        _factored(literals, [tuple(x for x in clause if x != side) for clause in clauses if side in clause])
        for side in (common, common ^ 1)
    ]
    rest = _factored(literals, [clause for clause in clauses if common not in clause and common ^ 1 not in clause])
    test = literals.term((common,))
    nested = disj(rest, conj(test, sides[0]) if sides[1] is FALSE else either(test, *sides))
    return nested if cost(nested) < 0.85 * cost(plain) else plain


def in_two_cases(literals: Literals, yes: Points, no: Points) -> Term | None:
    """`A if test else B`, where the test is one of the cheapest literals, and A and B are conjunctions."""

    def possible(literal: int) -> bool:
        points = literals.bits[:, literal]
        return not (yes & points).any() or _narrowing(literals, yes & points, no & points) is not None

    def side(literal: int) -> Term | None:
        points = literals.bits[:, literal]
        if not (yes & points).any():
            return FALSE
        clause = conjunction(literals, yes & points, no & points)
        return None if clause is None else literals.term(clause)

    groups = [(test for test in some if possible(test ^ 1) and possible(test)) for some in _tests(literals)]
    return cheapest(
        either(literals.term((test,)), first, second)
        for tests in groups
        for test in itertools.islice(tests, _FITTED_SPLITS)
        if (second := side(test ^ 1)) and (first := side(test))
    )


def _tests(literals: Literals) -> list[Sequence[int]]:
    """The cheapest literals, and the cheapest that cut off a corner where every heap is small."""
    everywhere, sizes = literals.everywhere, literals.sample.points.sum(axis=0)
    corners = literals.throughout(everywhere & packed(sizes > 4 * len(literals.shape.heaps))) ^ 1
    cheap = range(0, min(2 * _SPLITS, len(literals.costs)), 2)
    return [corners[: _SPLITS // 3].tolist(), cheap]
