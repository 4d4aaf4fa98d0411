"""The best of the ways to move, as terms: what it is worth, and which it is. A tie goes to the first."""

import itertools
import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import NamedTuple

from algebra.language.operations import collection
from algebra.rules.graph import Move, Rules
from algebra.terms.logic import conj, conjuncts, equal
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, const, empty, fold, substitute

Worth = Callable[[Move], Term]  # what a move is worth to the mover, in the coordinates and the move's choices

MOST_WRITTEN_OUT = 24  # ways to move, in all; the definition grows as their square
_MOST_TRIED = 200  # values of a move's choices, among which those few are looked for


class Candidate(NamedTuple):
    """A way to move that may be the best, with its choices as terms in the coordinates."""

    number: int
    choices: tuple[Term, ...]
    when: Term

    def of(self, rules: Rules, term_of: Callable[[Move], Term]) -> Term:
        move = rules.moves[self.number]
        return substitute(term_of(move), move.chosen(self.choices))


class Contest(NamedTuple):
    """The ways to move of some rules, each with its worth, and a term that is the greatest of those, or 0."""

    rules: Rules
    worth: Worth
    best: Term


def contest(rules: Rules, worth: Worth) -> Contest:
    return Contest(rules, worth, greatest_worth(rules, worth))


def followed(contests: Sequence[Contest]) -> tuple[tuple[int, tuple[Term, ...]], ...]:
    """The moves, by number and choices, among which each contest has its winner."""
    return tuple(dict.fromkeys((way.number, way.choices) for each in contests for way in candidates(*each)))


def written_out(rules: Rules) -> dict[int, list[Candidate]]:
    """Each way to make those moves whose choices lie between constants, if they are few. The keys are their numbers."""
    listed = {number: choices for number, move in enumerate(rules.moves) if (choices := few_choices(move)) is not None}
    count = sum(map(len, listed.values()))
    ways = {}
    for number, choices in listed.items():
        move = rules.moves[number]
        if count <= MOST_WRITTEN_OUT or not move.choose:
            ways[number] = [Candidate(number, ks, substitute(move.when, move.chosen(ks))) for ks in choices]
    return ways


def few_choices(move: Move) -> list[tuple[Term, ...]] | None:
    """Those within the bounds, but for any that a condition on the choices alone rules out. None if they are many."""
    if any(end.op != "const" for ends in move.bounds for end in ends):
        return None
    if math.prod(max(1, high.data - low.data) for low, high in move.bounds) > _MOST_TRIED:
        return None
    own = conj(*[part for part in conjuncts(move.when) if part.free and part.free <= set(move.choose)])
    each = itertools.product(*[map(const, range(low.data, high.data)) for low, high in move.bounds])
    choices = [ks for ks in each if simplify(substitute(own, move.chosen(ks))) is not FALSE]
    return choices if len(choices) <= MOST_WRITTEN_OUT else None


def worths(move: Move, worth: Worth) -> Term:
    """The list of what each way to make the move is worth."""
    each = worth(move)
    return move.over("joined", collection([each], list_of(each.sort)))


def greatest_worth(rules: Rules, worth: Worth) -> Term:
    """What the best way to move is worth, or 0 if there is none."""
    offers, listed = [], written_out(rules)
    for number, move in enumerate(rules.moves):
        if number in listed:
            offers += [(way.when, way.of(rules, worth)) for way in listed[number]]
        else:
            each = worths(move, worth)
            offers.append((apply("ne", each, empty(each.sort)), apply("greatest", each)))
    return greatest(offers)


def greatest(offers: Sequence[tuple[Term, Term]]) -> Term:
    """Of the values whose conditions hold, or 0. One whose condition fails counts as the first that holds."""
    later = [apply("ite", when, value, _first(offers)) for when, value in offers[1:]]
    return reduce(partial(apply, "max"), later, _first(offers))


def candidates(rules: Rules, worth: Worth, best: Term) -> list[Candidate]:
    """In the order in which they win a tie. A move that is not written out has one: its first way to get `best`."""
    listed = written_out(rules)
    return [
        candidate
        for number, move in enumerate(rules.moves)
        for candidate in (listed[number] if number in listed else [_least(number, move, equal(worth(move), best))])
    ]


def by_first_best(rules: Rules, worth: Worth, best: Term, value: Callable[[Move], Term]) -> Term:
    """The value of the first way to move that is worth `best`, or 0 if there is no move."""
    ways = candidates(rules, worth, best)
    return _first([(conj(way.when, equal(way.of(rules, worth), best)), way.of(rules, value)) for way in ways])


def _first(offers: Sequence[tuple[Term, Term]]) -> Term:
    result = ZERO
    for when, value in reversed(offers):
        result = apply("ite", when, value, result)
    return result


def _least(number: int, move: Move, wanted: Term) -> Candidate:
    """The least choices that give what is wanted. If there are none, they are put at their bounds."""
    chosen: dict[Term, Term] = {}
    within = []
    for place, (choice, (low, high)) in enumerate(zip(move.choose, move.bounds, strict=True)):
        possible = conj(move.when, wanted)
        for later, ends in reversed(list(zip(move.choose, move.bounds, strict=True))[place + 1 :]):
            possible = fold("any", later, apply("range", *ends), TRUE, possible)
        good = fold("joined", choice, apply("range", low, high), possible, collection([choice], list_of(INT)))
        chosen[choice] = substitute(apply("least", apply("cons", high, good)), chosen)
        within.append(substitute(conj(apply("le", low, choice), apply("lt", choice, high)), chosen))
    return Candidate(number, tuple(chosen.values()), conj(*within, substitute(move.when, chosen)))
