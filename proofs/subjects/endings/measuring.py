"""The search for a measure that every move lowers. The moves that fit none are where endless play is looked for."""

import itertools
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from algebra.errors import IllPosed
from algebra.rules import obligations
from algebra.rules.graph import Move, Position, Rules, move_text, position_text
from algebra.rules.measures import Step, amounts, fitting_measures, room, without_products
from algebra.terms.functions import inline
from algebra.terms.logic import plus, total
from algebra.terms.sorts import INT
from algebra.terms.text import text
from algebra.terms.tree import Term, apply, substitute
from proofs.checking import budgets
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly
from proofs.methods.gaps import PLAY_ENDS
from proofs.methods.searching.hunt import Hunt
from proofs.subjects.endings.climbs import Climbs
from proofs.subjects.endings.cycles import cycle_near, cycle_of_length
from proofs.subjects.endings.samples import Samples, for_every_way, small_positions

_SAMPLE_POSITIONS = 60  # whose moves a measure is first fitted to
_SAMPLE_OPTIONS = 40  # of each of them
_MOST_MEASURES = 12
_NEAR_POSITIONS = 300  # searched for a cycle, from each of the last few moves that no measure fitted
_FAR_POSITIONS = 3_000  # the same, when all else has failed
_LAST_MISFITS = 5
_LONGEST_ASKED = 4  # moves in a cycle that an engine is asked for
_ASKING_SHARE = 0.2  # of the time that is left, for each such question and each climb: claims may still be refuted
_SHOWN_OF_A_CLIMB = 4  # positions

Measure = tuple[Term, ...]


class Measured(NamedTuple):
    measure: Measure
    theorems: list[Theorem]  # for each move, that it lowers the measure


def find_measure(context: Context, rules: Rules, hint: Sequence[Term]) -> Measured | None:
    """Raises IllPosed if play need not end. The moves must be known to stay legal, but need no bounds."""
    return _Measuring(context, rules).find(hint)


class _Measuring:
    def __init__(self, context: Context, rules: Rules) -> None:
        self._context, self._rules, self._samples = context, rules, Samples(context, rules)
        self._largest = self._samples.constants[-1]
        self._size = total([amount for coordinate in self._samples.counted for amount in amounts(coordinate)])
        self._steps: list[Step] = []
        self._is_sampled = False

    def find(self, hint: Sequence[Term]) -> Measured | None:
        if self._rules.has_lists:  # a proof about lists is dear, and an engine seldom finds the move that does not fit
            self._sample()
        for measure in itertools.islice(self._guesses(hint), _MOST_MEASURES):
            outcomes = [self._noted(move, measure) for move in self._rules.moves]
            theorems = [outcome for outcome in outcomes if isinstance(outcome, Theorem)]
            if len(theorems) == len(outcomes):
                self._context.gaps.pop(PLAY_ENDS, None)
                return Measured(measure, theorems)
            self._sample()
            self._steps += [outcome for outcome in outcomes if isinstance(outcome, tuple)]
        self._require_no_cycle(_NEAR_POSITIONS)
        self._require_no_climb()
        self._require_no_short_cycle()
        self._require_no_cycle(_FAR_POSITIONS)
        return None

    def _noted(self, move: Move, measure: Measure) -> Theorem | Step | None:
        """The first measure that is neither proved nor disproved is what an undecided claim tells."""
        gaps, is_first = self._context.gaps, PLAY_ENDS not in self._context.gaps
        unproved = f"It is not shown that {move_text(move, ())} lowers {', '.join(map(text, measure))}."
        gaps.setdefault(PLAY_ENDS, unproved)
        outcome = self._lowers(move, measure)
        if is_first and outcome is not None:
            del gaps[PLAY_ENDS]
        return outcome

    def _sample(self) -> None:
        if self._is_sampled:
            return
        self._is_sampled = True
        starts = list(itertools.islice(small_positions(self._context, self._rules), _SAMPLE_POSITIONS))
        if self._rules.has_lists:
            starts += itertools.islice(self._samples.drawn(), 2 * _SAMPLE_POSITIONS)
        self._refuse_cycle(cycle_near(self._samples, starts, _NEAR_POSITIONS))
        self._steps += [(p, q) for p in starts for q in self._samples.options(p)[:_SAMPLE_OPTIONS]]

    # Measures.

    def _guesses(self, hint: Sequence[Term]) -> Iterator[Measure]:
        """Each is made when the one before has failed, so that it fits the moves which that one did not."""
        plain = [(self._size,), *self._signed_measures(), *self._filling_measures()]
        if hint:
            own = tuple(map(inline, hint))
            plain.insert(0, tuple(map(without_products, own)) if self._rules.has_lists else own)
        yield from filter(self._may_fit, plain)
        counts, tried = self._samples.counts, set(plain)
        while True:
            steps = [(counts(start), counts(end)) for start, end in self._steps]
            fitting = fitting_measures(self._samples.counted, steps, self._largest + 1)
            measure = next((measure for measure in fitting if measure not in tried), None)
            if measure is None:
                return
            tried.add(measure)
            yield measure

    def _may_fit(self, measure: Measure) -> bool:
        """Without lists, even a wrong guess is worth trying, for the moves that it does not fit."""
        if not self._rules.has_lists:
            return True
        for start, end in self._steps:
            before, after = self._measured(measure, start), self._measured(measure, end)
            falls = next(((old, new) for old, new in zip(before, after, strict=True) if old != new), (0, 0))
            if not 0 <= falls[1] < falls[0]:
                return False
        return True

    def _signed_measures(self) -> list[Measure]:
        """Where a coordinate can be negative: its height above a floor, or its distance from 0."""
        signed = {x: d.low for x, d in self._rules.domains.items() if x.sort == INT and (d.low is None or d.low < 0)}
        if not signed:
            return []
        depth = sum(2 * self._largest + 1 if low is None else -low for low in signed.values())
        return [(plus(self._size, depth),), (substitute(self._size, {x: apply("abs", x) for x in signed}),)]

    def _filling_measures(self) -> list[Measure]:
        """Where a list's items have a greatest value: the room that is left in it."""
        rooms = [room(x, domain) for x, domain in self._rules.domains.items() if domain.items]
        return [(left,) for left in rooms if left is not None]

    def _lowers(self, move: Move, measure: Measure) -> Theorem | Step | None:
        """The proof that the move lowers the measure, or the smallest instance of it that does not."""
        rules = self._rules
        goal = obligations.lowers(rules, move, measure)
        if theorem := self._directly(goal, LEVELS[0]):
            return theorem
        hunt = Hunt(self._context, for_every_way(rules, move, obligations.lower(rules, move, measure)))
        if not isinstance(point := hunt.ask(LEVELS[0]), dict):
            return self._directly(goal, LEVELS[1])
        *_, point = point, *hunt.shrink(point)
        if not (parts := self._samples.replay(move, point)):
            return None
        return rules.position(point), max(parts, key=partial(self._measured, measure))

    def _directly(self, goal: Term, level: Level) -> Theorem | None:
        return budgets.limited(self._context, 1, partial(directly, self._context, goal, level))

    def _measured(self, measure: Measure, position: Position) -> list[int]:
        return [self._context.value(term, self._rules.point(position)) or 0 for term in measure]

    # Endless play.

    def _require_no_cycle(self, most: int) -> None:
        for start, _ in reversed(self._steps[-_LAST_MISFITS:]):
            self._refuse_cycle(cycle_near(self._samples, [start], most))

    def _require_no_short_cycle(self) -> None:
        for length in range(1, _LONGEST_ASKED + 1):
            ask = partial(cycle_of_length, self._samples, length)
            self._refuse_cycle(budgets.limited(self._context, _ASKING_SHARE, ask) or [])

    def _refuse_cycle(self, cycle: Sequence[Position]) -> None:
        if cycle:
            shown = [*map(position_text, cycle)]
            path = " to ".join(shown if len(shown) <= 12 else [*shown[:6], "...", *shown[-3:]])
            raise self._endless(cycle[0], f"it can go from {path}, and so on for ever")

    def _require_no_climb(self) -> None:
        samples, climbs = self._samples, Climbs(self._samples)
        outward = [start for start, end in self._steps if samples.size(end) >= samples.size(start)]
        ordered = sorted(dict.fromkeys(outward), key=samples.order)
        starts = list(dict.fromkeys([*ordered[:3], *outward[-_LAST_MISFITS:], *ordered[-1:]]))
        for start in itertools.chain(sorted(starts, key=samples.order), climbs.far_starts()):
            if climb := budgets.limited(self._context, _ASKING_SHARE, partial(climbs.climb_from, start)):
                path = " to ".join(map(position_text, climb[:_SHOWN_OF_A_CLIMB]))
                raise self._endless(start, f"it can go from {path} and on, where there is always another move")
        for start in dict.fromkeys(ordered[:2] + ordered[-1:]):
            if climbs.stays_large(start):
                raise self._endless(start, f"from {position_text(start)} there is always another move")

    def _endless(self, start: Position, how: str) -> IllPosed:
        may_be_drawn = not self._rules.players and not self._rules.splits
        advice = "; if that is meant to be a draw, set `draws = true`" if may_be_drawn else ""
        return IllPosed(f"play need not end: {how}{advice}", self._rules.point(start))
