"""The outcomes of a move in play for points, and what must be proved of them.

An outcome that stays leaves the position as it is. `visits[t]` is said to be how often, on average, the player t
seats after the mover has the turn before the position changes. The equations below have no other solution.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from .defined import defined
from .logic import both, deny, either, implies, total
from .terms import FALSE, ONE, ZERO, Term, const, make

if TYPE_CHECKING:
    from .graphs import Graph, Move


class Outcome(NamedTuple):
    chance: Term
    score: Term
    next: Term
    happens: Term  # said to hold just where the chance is not 0
    stays: Term  # said to hold only where the position is left as it is


def conditions(graph: "Graph", move: "Move") -> Iterator[Term]:
    """Each must hold at every legal position, for every way to make the move."""
    arrivals = []
    for outcome, to in zip(move.outcomes, move.parts, strict=True):
        same = both(*[make("eq", term, x) for term, x in zip(to, graph.coordinates, strict=True) if term is not x])
        has_values = both(*map(defined, [*to, outcome.score, outcome.next]))
        arrives = both(has_values, graph.at(graph.legal, to), implies(outcome.stays, same))
        is_void = make("eq", outcome.chance, ZERO)
        arrivals += [either(outcome.happens, is_void), implies(outcome.happens, both(deny(is_void), arrives))]
    yield both(*arrivals)
    chances = [outcome.chance for outcome in move.outcomes]
    yield both(*[make("ge", chance, ZERO) for chance in chances], make("eq", total(chances), ONE))
    if move.visits or any(outcome.stays is not FALSE for outcome in move.outcomes):
        yield from _of_staying(graph, move) if len(move.visits) == graph.players else [FALSE]


def _of_staying(graph: "Graph", move: "Move") -> Iterator[Term]:
    shares = []  # the chance to stay, by how many seats the turn moves on
    for seats in map(const, range(graph.players)):
        staying = [outcome for outcome in move.outcomes if outcome.stays is not FALSE]
        tests = [both(each.happens, each.stays, make("eq", graph.seat(each.next), seats)) for each in staying]
        shares.append(total([make("ite", test, each.chance, ZERO) for test, each in zip(tests, staying, strict=True)]))
    yield make("lt", total(shares), ONE)

    equations = []
    for seat, count in enumerate(move.visits):
        further = [make("mul", share, move.visits[(seat - j) % graph.players]) for j, share in enumerate(shares)]
        equations.append(make("eq", count, total([ONE if seat == 0 else ZERO, *further])))
    yield both(*equations)

    alone = []
    for other in graph.moves:
        twin = other.primed()
        same = [make("eq", *pair) for pair in zip(twin.choose, move.choose, strict=True)] if other is move else [FALSE]
        alone.append(implies(twin.when, both(*same)))
    yield implies(make("gt", total(shares), ZERO), both(*alone))
