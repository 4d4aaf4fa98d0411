"""Guessing a game's symmetries from how its moves are written. Whoever uses one must prove what they need of it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from algebra.rules.copies import Renaming, renamed, same_choices, spelling
from algebra.rules.graph import Rules
from algebra.terms.functions import inline
from algebra.terms.simplify import simplify
from algebra.terms.tree import Term

_MOST_TRIED = 30  # orders of the coordinates, for each pair of which one is to take the other's place


class Symmetry(NamedTuple):
    """The position with its coordinates in another order has the same moves."""

    image: tuple[Term, ...]  # the coordinates in that order
    # For each move: the number of its twin, and the renaming of coordinates and choices that makes it that twin.
    twins: tuple[tuple[int, Renaming], ...]


class Exchange(NamedTuple):
    """Symmetries that, one after another, put a later coordinate in the place of one and keep all before that."""

    place: Term
    other: Term
    steps: tuple[Symmetry, ...]


def exchanges(rules: Rules, is_wanted: Callable[[Symmetry], bool] = bool) -> list[Exchange]:
    """Each position is symmetric to one where `place <= other` for all of these: the first in dictionary order."""
    if not rules.on_naturals or rules.has_lists or rules.splits or rules.players:
        return []
    finder, known, found = _Finder(rules, is_wanted), list[Symmetry](), list[Exchange]()
    for index, place in reversed(list(enumerate(rules.coordinates))):
        ways = _orbit(rules, index, known)
        for other in rules.coordinates[index + 1 :]:
            if other not in ways and (symmetry := finder.symmetry([*rules.coordinates[:index], other])):
                known.append(symmetry)
                ways = _orbit(rules, index, known)
        found[:0] = [Exchange(place, other, ways[other]) for other in rules.coordinates[index + 1 :] if other in ways]
    return found


def generators(made: Sequence[Exchange]) -> list[Symmetry]:
    return list({symmetry.image: symmetry for exchange in made for symmetry in exchange.steps}.values())


def _orbit(rules: Rules, index: int, symmetries: Sequence[Symmetry]) -> dict[Term, tuple[Symmetry, ...]]:
    """The coordinates that can be put in this place, each with the symmetries to be substituted in turn."""
    reached = [rules.coordinates[index]]
    ways: dict[Term, tuple[Symmetry, ...]] = {reached[0]: ()}
    for x in reached:
        for symmetry in symmetries:
            if (there := rules.at(x, symmetry.image)) not in ways:
                ways[there] = (*ways[x], symmetry)
                reached.append(there)
    return ways


class _Finder:
    def __init__(self, rules: Rules, is_wanted: Callable[[Symmetry], bool]) -> None:
        self._rules, self._is_wanted = rules, is_wanted
        self._moves = [move.changed(lambda term: simplify(inline(term))) for move in rules.moves]
        self._numbers = {spelling(move, rules.coordinates): i for i, move in enumerate(self._moves)}
        changed = [[x for x, to in zip(rules.coordinates, m.to, strict=True) if to is not x] for m in self._moves]
        self._together = Counter((x, y) for each in changed for x in each for y in each)

    def symmetry(self, start: list[Term]) -> Symmetry | None:
        """One whose image starts like this."""
        symmetries = filter(None, map(self._with_image, islice(self._images(start), _MOST_TRIED)))
        return next(filter(self._is_wanted, symmetries), None)

    def _images(self, start: list[Term]) -> Iterator[tuple[Term, ...]]:
        """Those in which each two coordinates are changed together by as many moves as before."""
        coordinates, domains = self._rules.coordinates, self._rules.domains
        x, y = coordinates[len(start) - 1], start[-1]
        pairs = zip(coordinates, start, strict=False)
        if domains[x] != domains[y] or any(self._together[x, old] != self._together[y, new] for old, new in pairs):
            return
        if len(start) == len(coordinates):
            yield tuple(start)
            return
        unused = [each for each in coordinates if each not in start]
        for each in sorted(unused, key=lambda each: each is not coordinates[len(start)]):
            yield from self._images([*start, each])

    def _with_image(self, image: tuple[Term, ...]) -> Symmetry | None:
        coordinates, twins = self._rules.coordinates, []
        renaming = dict(zip(coordinates, image, strict=True))
        for move in self._moves:
            new = renamed(move, coordinates, renaming)
            number = self._numbers.get(spelling(new, coordinates))
            if number is None:
                return None
            twins.append((number, renaming | same_choices(new, self._moves[number])))
        return Symmetry(image, tuple(twins))
