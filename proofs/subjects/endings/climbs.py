"""Play that goes on for ever without coming back.

Such play is shown by a region in which every legal position has a move that stays in the region. The region is
guessed from a long stretch of play, and the kernel checks that it is so.
"""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from algebra.rules.graph import Move, Position
from algebra.rules.measures import amounts
from algebra.terms.definedness import defined, sure
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, negate, total
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.tree import TRUE, Term, apply, const, substitute, subterms
from proofs.checking import budgets
from proofs.methods.context import LEVELS, Level
from proofs.methods.direct import directly
from proofs.methods.searching.hunt import Hunt
from proofs.statement import Statement
from proofs.subjects.endings.samples import Recipe, Samples, for_every_way, written_terms

_LENGTH = 36  # moves in a stretch of play: several rounds of most patterns
_MOST_POSITIONS = 150  # visited in the search for one
_HUGE = 10**40  # times its first size: a stretch that has grown so much is long enough
_MOST_STRETCHES = 4  # that one region is guessed from
_MOST_RECIPES = 8  # with more, the engine is left to find the choices
_MOST_CONDITIONS = 24


class _Turn(NamedTuple):
    position: Position
    recipe: Recipe  # of the move that is made there


_Stretch = Sequence[_Turn]


class Climbs:
    def __init__(self, samples: Samples) -> None:
        self._samples, self._context, self._rules = samples, samples.context, samples.rules
        own = [amount for x in samples.counted for amount in amounts(x)]
        self._size = total([apply("abs", n) if self._may_be_negative(n) else n for n in own])
        nodes = subterms(*map(inline, written_terms(self._rules)))
        tests = [node for node in nodes if node.op in COMPARISONS and node.free <= self._rules.domains.keys()]
        tests = [test for test in tests if test.free][:_MOST_CONDITIONS]
        self._conditions = [sure(test) for test in tests]
        gaps = [difference(*test.args) for test in tests if {side.sort for side in test.args} == {INT}]
        gaps += itertools.starmap(difference, itertools.combinations(own, 2))
        numbers = dict.fromkeys(map(simplify, [*own, self._size, *gaps]))
        self._numbers = [number for number in numbers if number.free and simplify(defined(number)) is TRUE]
        self._tried: set[Term] = set()

    def _may_be_negative(self, amount: Term) -> bool:
        domain = self._rules.domains.get(amount)
        return domain is not None and (domain.low is None or domain.low < 0)

    def far_starts(self) -> Iterator[Position]:
        """Positions beyond all the numbers in the rules, from which a move still leads outwards."""
        far = apply("gt", self._size, const(len(self._rules.coordinates) * (self._samples.constants[-1] + 2)))
        for move in self._rules.moves:
            inwards = [implies(reached, self._is_no_larger(part)) for reached, part in move.onward]
            hunt = Hunt(self._context, for_every_way(self._rules, move, implies(far, conj(*inwards))))
            if isinstance(point := hunt.ask(LEVELS[0]), dict) and self._samples.replay(move, point):
                yield self._rules.position(point)

    def _is_no_larger(self, part: Sequence[Term]) -> Term:
        return apply("le", self._rules.at(self._size, part), self._size)

    def climb_from(self, start: Position) -> list[Position]:
        """The first positions of some play that is proved to be endless; none, if no such play is found."""
        for is_steep in (False, True):
            stretch = self._stretch(start, is_steep, [])
            if stretch and self._goes_on(stretch, is_steep):
                return [turn.position for turn in stretch]
        return []

    def stays_large(self, start: Position) -> bool:
        """Whether it is proved that, from this position's size on, there is always a move that keeps that size."""
        size = self._context.value(self._size, self._rules.point(start))
        region = apply("ge", self._size, const(size))
        return any(self._is_closed(region, self._somehow_into(region), level) for level in LEVELS[:2])

    # Stretches of play.

    def _stretch(self, start: Position, is_steep: bool, known: Sequence[Recipe]) -> _Stretch:
        """By a depth-first search, with as few recipes as it can. It is empty if it does not lead outwards."""
        size = self._samples.size
        seen = {start}
        turns: list[_Turn] = []

        def extend(position: Position) -> bool:
            if len(turns) == _LENGTH or size(position) > _HUGE * (size(start) + 1):
                return True
            for recipe, option in self._ways(position, is_steep, [*known, *[turn.recipe for turn in turns]]):
                if option not in seen and len(seen) < _MOST_POSITIONS:
                    seen.add(option)
                    turns.append(_Turn(position, recipe))
                    if extend(option):
                        return True
                    turns.pop()
            return False

        if not extend(start) or len(turns) < 2:
            return []
        return turns if known or _rises([size(turn.position) for turn in turns]) else []

    def _ways(self, position: Position, is_steep: bool, used: Sequence[Recipe]) -> Iterator[tuple[Recipe, Position]]:
        """Those that lead outwards come first, by the shortest step or by the longest."""
        samples, here = self._samples, self._samples.size(position)

        def preference(way: tuple[Recipe, Position]) -> tuple[bool, bool, int]:
            gain = samples.size(way[1]) - here
            return gain <= 0, way[0] not in used, -gain if is_steep else abs(gain)

        again = [(recipe, option) for recipe in dict.fromkeys(used) for option in samples.follow(recipe, position)]
        yield from sorted([way for way in again if samples.size(way[1]) > here], key=preference)
        yield from sorted([*again, *samples.ways(position)], key=preference)

    # Regions.

    def _goes_on(self, stretch: _Stretch, is_steep: bool) -> bool:
        """The first moves are left out, as they may be unlike the rest. Play from where a guess fails widens it."""
        stretches = [stretch[len(stretch) // 3 :]]
        while len(stretches) <= _MOST_STRETCHES:
            region = self._region(stretches)
            if region in self._tried or not self._context.value(region, self._rules.point(stretch[-1].position)):
                return False
            self._tried.add(region)
            recipes = list(dict.fromkeys(turn.recipe for turns in stretches for turn in turns))
            if len(recipes) > _MOST_RECIPES:
                return self._is_closed(region, self._somehow_into(region), LEVELS[0])
            onward = disj(*[self._by_recipe_into(region, recipe) for recipe in recipes])
            if self._is_closed(region, onward, LEVELS[0]):
                return True
            hunt = Hunt(self._context, Statement(implies(region, onward), self._rules.domains, self._rules.where))
            if not isinstance(point := hunt.ask(LEVELS[0]), dict):
                return self._is_closed(region, onward, LEVELS[1])
            stretches.append(self._stretch(self._rules.position(point), is_steep, recipes))
            if not stretches[-1]:
                break
        return False

    def _is_closed(self, region: Term, onward: Term, level: Level) -> bool:
        goal = inline(implies(conj(self._rules.legal, region), onward))
        return budgets.limited(self._context, 1, partial(directly, self._context, goal, level)) is not None

    def _leads_into(self, region: Term, move: Move) -> Term:
        """A toss that stays where it is does not count, whatever has been guessed of when it stays."""
        rules = self._rules
        return disj(
            *[
                conj(reached, negate(rules.is_here(part)) if move.outcomes else TRUE, rules.at(region, part))
                for reached, part in move.onward
            ]
        )

    def _somehow_into(self, region: Term) -> Term:
        return disj(*[move.over("any", self._leads_into(region, move)) for move in self._rules.moves])

    def _by_recipe_into(self, region: Term, recipe: Recipe) -> Term:
        move = self._rules.moves[recipe.number]
        return substitute(conj(move.when, self._leads_into(region, move)), recipe.chosen(self._rules))

    def _region(self, stretches: Sequence[_Stretch]) -> Term:
        """A phase has the turns with one move, and one answer to each of the rules' conditions. It gets limits."""
        phases: dict[tuple[int, Term], list[Position]] = defaultdict(list)
        for position, recipe in itertools.chain(*stretches):
            point = self._rules.point(position)
            answers = [test if self._context.value(test, point) else negate(test) for test in self._conditions]
            phases[recipe.number, conj(*answers)].append(position)
        limits: dict[tuple[int, Term], list[Term]] = defaultdict(list)
        for number in self._numbers:
            runs = [self._values(number, [turn.position for turn in turns]) for turns in stretches]
            if not any(None in run for run in runs):
                for phase, positions in phases.items():
                    limits[phase] += _limits(number, runs, self._values(number, positions))
        parameters = self._rules.point(stretches[0][0].position).items()
        fixed = [equal(x, const(value)) for x, value in parameters if x.sort == REAL and hasattr(value, "numerator")]
        return conj(*fixed, disj(*[conj(phase[1], *limits[phase]) for phase in phases]))

    def _values(self, number: Term, positions: Iterable[Position]) -> list[int]:
        return [self._context.value(number, self._rules.point(position)) for position in positions]


def _rises(values: Sequence[int]) -> bool:
    half = (len(values) + 1) // 2
    return max(values) > max(values[:half])


def _limits(number: Term, runs: Sequence[Sequence[int]], in_phase: Sequence[int]) -> Iterator[Term]:
    """What is expected to stay true of a number in one phase, from its values there and along each stretch."""
    everywhere = [value for run in runs for value in run]
    if not any(_rises([-value for value in run]) for run in runs):
        yield apply("ge", number, const(min(in_phase)))
    if not _rises(runs[0]) and max(everywhere) == max(runs[0]):
        yield apply("le", number, const(max(in_phase)))
    period = math.gcd(*[value - in_phase[0] for value in (in_phase if len(in_phase) > 2 else everywhere)])
    if period > 1:
        yield equal(apply("mod", number, const(period)), const(in_phase[0] % period))
