"""Definitions that pick the best of the ways to move: how long play lasts, and play for points.

Each player makes the first of the moves that are worth most to that player: by the lead that it gives, if there are
two players, and otherwise by the mover's own points.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from .chances import Outcome
from .graphs import Graph, Move
from .logic import both, deny, either, plus, total
from .normal import normal
from .terms import FALSE, ONE, TRUE, ZERO, Function, Term, const, leaf, make, substitute

_MOST_WRITTEN_OUT = 24  # ways to move, in all
_MOST_TRIED = 200  # values of one move's choices

_OfMove = Callable[[Move], Term]  # a term in the coordinates and the move's choices
_Way = tuple[Move, dict[Term, Term], Term]  # a move, terms for its choices, and when it can be made so


def lead_rule(graph: Graph, lead: Function) -> Term:
    return _best(graph, partial(_lead_by, graph, lead))


def points_rule(graph: Graph, points: Function, lead: Function | None) -> Term:
    """The first parameter of `points` is a seat, counted from the mover's."""
    seat, own = points.parameters[0], points(ZERO, *graph.coordinates)
    movers = partial(_points_by, graph, points, ZERO)
    if graph.players == 1:
        return _best(graph, movers)
    if lead is None:
        mover, other = _best(graph, movers), _by_best(graph, movers, own, partial(_points_by, graph, points, seat))
    else:
        ahead = lead(*graph.coordinates)
        mover = _by_best(graph, partial(_lead_by, graph, lead), ahead, movers)
        other = make("add", own, make("neg", ahead))
    return make("ite", make("eq", seat, ZERO), mover, other)


def distance_rule(graph: Graph, distance: Function) -> Term:
    return make("neg", _best_option(graph, distance, _sooner, lambda length: TRUE))


def remoteness_rule(graph: Graph, remoteness: Function) -> Term:
    hurry = _best_option(graph, remoteness, _sooner, lambda length: make("eq", make("mod", length, const(2)), ZERO))
    delay = _best_option(graph, remoteness, lambda length: plus(length, 1), lambda length: TRUE)
    return make("ite", make("lt", hurry, ZERO), make("neg", hurry), delay)


def _sooner(length: Term) -> Term:
    return make("neg", plus(length, 1))


def _best_option(graph: Graph, length: Function, worth: Callable[[Term], Term], counts: Callable[[Term], Term]) -> Term:
    """The most that the length at another position is worth, among those one move away where it counts; or 0."""

    def offers(move: Move) -> list[tuple[Term, Term]]:
        reached = [both(outcome.happens, deny(outcome.stays)) for outcome in move.outcomes] or [TRUE]
        lengths = [length(*part) for part in (move.parts if move.outcomes else [move.to])]
        return [(both(goes, counts(each)), worth(each)) for goes, each in zip(reached, lengths, strict=True)]

    moves = [replace(move, when=both(move.when, either(*[on for on, _ in offers(move)]))) for move in graph.moves]
    return _best(replace(graph, moves=moves), lambda move: _greatest(offers(move)))


def _one_toss(move: Move, now: Callable[[Outcome], Term], later: Callable[[Outcome, list[Term]], Term]) -> Term:
    summands = []
    for outcome, to in zip(move.outcomes, move.parts, strict=True):
        gain = make("add", now(outcome), make("ite", outcome.stays, ZERO, later(outcome, to)))
        gain = gain if outcome.chance is ONE else make("mul", outcome.chance, gain)
        summands.append(gain if outcome.happens is TRUE else make("ite", outcome.happens, gain, ZERO))
    return total(summands)


def _lead_by(graph: Graph, lead: Function, move: Move) -> Term:
    def later(outcome: Outcome, to: list[Term]) -> Term:
        return make("ite", make("eq", graph.seat(outcome.next), ZERO), lead(*to), make("neg", lead(*to)))

    toss = _one_toss(move, lambda outcome: outcome.score, later)
    return make("mul", make("add", move.visits[0], make("neg", move.visits[1])), toss) if move.visits else toss


def _points_by(graph: Graph, points: Function, seat: Term, move: Move) -> Term:
    def toss(seat: Term) -> Term:
        return _one_toss(
            move,
            lambda outcome: make("ite", make("eq", seat, ZERO), outcome.score, ZERO),
            lambda outcome, to: points(graph.seat(make("add", seat, make("neg", outcome.next))), *to),
        )

    if not move.visits:
        return toss(seat)
    seats = [graph.seat(make("add", seat, const(-turn))) for turn in range(graph.players)]
    return total([make("mul", count, toss(each)) for count, each in zip(move.visits, seats, strict=True)])


def _written_out(graph: Graph, move: Move) -> list[_Way] | None:
    """Each way to make the move, if it has few, and all such moves together have few."""
    count, own = sum(len(_few_ways(each) or ()) for each in graph.moves), _few_ways(move)
    return None if move.choose and count > _MOST_WRITTEN_OUT else own


def _few_ways(move: Move) -> list[_Way] | None:
    """Those between constant bounds, but for any that a condition on the choices alone rules out."""
    if any(end.op != "const" for ends in move.bounds for end in ends):
        return None
    if math.prod(max(1, high.data - low.data) for low, high in move.bounds) > _MOST_TRIED:
        return None
    own = both(*[part for part in _conjuncts(move.when) if part.free and part.free <= set(move.choose)])
    ways = []
    for values in itertools.product(*[range(low.data, high.data) for low, high in move.bounds]):
        chosen = dict(zip(move.choose, map(const, values), strict=True))
        if normal(substitute(own, chosen)) is not FALSE:
            ways.append((move, chosen, substitute(move.when, chosen)))
    return ways if len(ways) <= _MOST_WRITTEN_OUT else None


def _conjuncts(term: Term) -> list[Term]:
    return [part for arg in term.args for part in _conjuncts(arg)] if term.op == "and" else [term]


def _first(offers: Sequence[tuple[Term, Term]]) -> Term:
    result = ZERO
    for when, value in reversed(offers):
        result = make("ite", when, value, result)
    return result


def _best(graph: Graph, worth: _OfMove) -> Term:
    """The most that a way to move is worth, or 0. One that cannot be made counts as the first that can."""
    offers = []
    for move in graph.moves:
        ways = _written_out(graph, move)
        if ways is None:
            nothing = leaf("empty", f"list[{worth(move).sort}]")
            worths = move.over("joined", make("cons", worth(move), nothing))
            offers.append((make("ne", worths, nothing), make("greatest", worths)))
        else:
            offers += [(when, substitute(worth(move), chosen)) for _, chosen, when in ways]
    return _greatest(offers)


def _greatest(offers: Sequence[tuple[Term, Term]]) -> Term:
    result = first = _first(offers)
    for when, value in offers[1:]:
        result = make("max", result, make("ite", when, value, first))
    return result


def _by_best(graph: Graph, worth: _OfMove, best: Term, value: _OfMove) -> Term:
    """The value of the first way to move that is worth `best`, or 0."""
    offers = []
    for move in graph.moves:
        ways = _written_out(graph, move)
        for _, chosen, when in [_least(move, make("eq", worth(move), best))] if ways is None else ways:
            is_best = make("eq", substitute(worth(move), chosen), best)
            offers.append((both(when, is_best), substitute(value(move), chosen)))
    return _first(offers)


def _least(move: Move, wanted: Term) -> _Way:
    """The least choices that give what is wanted. One for which there is none is put at its bound."""
    chosen: dict[Term, Term] = {}
    inside = []
    ranges = list(zip(move.choose, move.bounds, strict=True))
    for place, (choice, (low, high)) in enumerate(ranges):
        possible = both(move.when, wanted)
        for later, ends in reversed(ranges[place + 1 :]):
            possible = make("any", later, make("range", *ends), TRUE, possible)
        alone = make("cons", choice, leaf("empty", "list[int]"))
        good = make("joined", choice, make("range", low, high), possible, alone)
        chosen[choice] = substitute(make("least", make("cons", high, good)), chosen)
        inside.append(substitute(both(make("le", low, choice), make("lt", choice, high)), chosen))
    return move, chosen, both(*inside, substitute(move.when, chosen))
