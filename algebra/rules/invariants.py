"""Exploring a puzzle's states, and guessing invariants from those that were seen."""

import heapq
import itertools
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction

from algebra.rules.graph import Position
from algebra.terms.logic import conj, conjuncts, disj, equal, plus, total
from algebra.terms.primitives import Value
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, from_linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fold, fresh, replace

_MOST_WEIGHTINGS = 700
_LARGEST_MODULUS = 16
_MOST_REMAINDERS = 60  # each false one costs a question to Z3
_MOST_LETTERS = 5


def explore(
    start: Position, options: Callable[[Position], list[Position]], came_from: dict[Position, Position | None]
) -> Iterator[Position]:
    """The states that can be reached, nearest first. `came_from` is filled in with the shortest ways to them."""
    came_from[start] = None
    pending = deque([start])
    while pending:
        yield (state := pending.popleft())
        for option in options(state):
            if option not in came_from:
                came_from[option] = state
                pending.append(option)


def explore_greedily(
    start: Position,
    options: Callable[[Position], list[Position]],
    distance: Callable[[Position], Value],
    came_from: dict[Position, Position | None],
) -> Iterator[Position]:
    """The same states, those at the least distance first; among those, the latest state's first option."""
    came_from[start] = None
    pending = [(distance(start), 0, start)]
    while pending:
        yield (state := heapq.heappop(pending)[-1])
        for option in reversed(options(state)):
            if option not in came_from:
                came_from[option] = state
                heapq.heappush(pending, (distance(option), -len(came_from), option))


def shortfall(condition: Term) -> Term:
    """How far a state is from meeting the condition: a part that fails counts 1, or the gap between its long sides."""
    parts = []
    for part in conjuncts(condition):
        is_sum = part.op in COMPARISONS and any(side.op == "add" for side in part.args)
        gap = apply("abs", difference(*part.args)) if is_sum else ONE
        parts.append(apply("ite", part, ZERO, gap))
    return total(parts)


def way_to(state: Position | None, came_from: Mapping[Position, Position | None]) -> list[Position]:
    way = []
    while state is not None:
        way.append(state)
        state = came_from[state]
    return way[::-1]


def guess_invariants(
    coordinates: Sequence[Term], start: Sequence[Term], seen: Mapping[Position, Sequence[Position]]
) -> list[Term]:
    """Conditions that hold in every state seen from each start, simplest first.

    For a weighted sum of the coordinates, which may be any amounts: that it keeps its first value, or its remainder,
    or stays on one side.
    """
    guesses = []
    for weights in _weightings(len(coordinates)):
        form = from_linear(dict(zip(coordinates, map(Fraction, weights), strict=True)))
        first = simplify(replace(form, dict(zip(coordinates, start, strict=True))))
        changes = {
            sum(w * (x - y) for w, x, y in zip(weights, state, origin, strict=True))
            for origin, states in seen.items()
            for state in states
        }
        if first is form:
            continue
        if (step := math.gcd(*changes)) == 0:
            guesses.append(equal(form, first))
        elif step > 1:
            guesses.append(equal(apply("mod", form, const(step)), simplify(apply("mod", first, const(step)))))
        if step and sum(map(abs, weights)) <= max(2, weights.count(1)):
            guesses += [simplify(apply(op, form, plus(first, end(changes)))) for op, end in (("ge", min), ("le", max))]
    return guesses


def guess_remainders(amounts: Sequence[Term], seen: Sequence[Position]) -> list[Term]:
    """For weighted sums of the amounts: the remainders that they never had in the states seen, simplest first."""
    guesses: list[Term] = []
    for weights in _weightings(len(amounts)):
        form = from_linear(dict(zip(amounts, map(Fraction, weights), strict=True)))
        values = {sum(w * x for w, x in zip(weights, state, strict=True)) for state in seen}
        missed: list[tuple[int, int]] = []
        for modulus in range(2, min(_LARGEST_MODULUS, len(values)) + 1):
            for remainder in sorted(set(range(modulus)) - {value % modulus for value in values}):
                if not any(modulus % smaller == 0 and remainder % smaller == left for smaller, left in missed):
                    missed.append((modulus, remainder))
        guesses += [apply("ne", apply("mod", form, const(modulus)), const(left)) for modulus, left in missed]
    return guesses[:_MOST_REMAINDERS]


def letter_counts(coordinate: Term, words: Iterable[Sequence[Value]]) -> list[Term]:
    """What is counted of a list of integers: each of its few letters, or else its length and its sum."""
    letter = fresh("c", INT, [coordinate])
    letters = sorted({item for word in words for item in word})
    if len(letters) > _MOST_LETTERS:
        return [apply("len", coordinate), fold("sum", letter, coordinate, TRUE, letter)]
    return [fold("sum", letter, coordinate, TRUE, apply("ite", equal(letter, const(x)), ONE, ZERO)) for x in letters]


def _weightings(count: int) -> list[tuple[int, ...]]:
    top = next((top for top in (3, 2, 1) if (2 * top + 1) ** count <= _MOST_WEIGHTINGS), 0)
    if top:
        everything = list(itertools.product(range(-top, top + 1), repeat=count))
    else:
        pairs = itertools.product(itertools.combinations(range(count), 2), (-1, 0, 1))
        everything = [(1,) * count, *[tuple((k == i) + w * (k == j) for k in range(count)) for (i, j), w in pairs]]
    distinct = {weights for weights in everything if math.gcd(*weights) == 1 and weights > (0,) * count}
    return sorted(distinct, key=lambda weights: (sum(map(abs, weights)), [-weight for weight in weights]))


def one_of(coordinates: Sequence[Term], states: Sequence[Position]) -> Term:
    return disj(*[conj(*[equal(v, const(x)) for v, x in zip(coordinates, state, strict=True)]) for state in states])
