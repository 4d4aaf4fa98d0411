"""Canonical forms of the games of Left and Right, and how they are written. No proof rests on them.

pycgt simplifies games and finds their temperatures. It holds the number n as a tower of n games, and cannot read one
of 64 binary places, so a game that equals number + *nimber is kept here as just those two.
"""

import bisect
import itertools
import math
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from algebra.limits import FORM_BIRTHDAY, FORM_CHARACTERS, Deadline
from algebra.terms.text import value_text
from algebra.threads import cached_property

if TYPE_CHECKING:
    from pycgt import Game


class Cold(NamedTuple):
    """The game number + *nimber."""

    number: Fraction
    nimber: int


class Heat(NamedTuple):
    mean: Fraction
    temperature: Fraction


@dataclass(frozen=True, eq=False)
class Form:
    """One `Forms` makes each just once, so games are equal only if their forms are the same object."""

    cold: Cold | None
    left: frozenset["Form"] = frozenset()  # the options, unless it is cold
    right: frozenset["Form"] = frozenset()

    @cached_property
    def birthday(self) -> int:
        """The most moves that can be made in it."""
        if self.cold is None:
            return 1 + max(option.birthday for option in self.left | self.right)
        number, nimber = self.cold
        return math.ceil(abs(number)) + number.denominator.bit_length() - 1 + nimber

    @cached_property
    def rounded(self) -> int:
        """Its number in units of 2**-40, if it is cold. Integers compare many times faster than fractions."""
        assert self.cold
        return (self.cold.number.numerator << 40) // self.cold.number.denominator

    @cached_property
    def left_wins(self) -> bool:
        """Moving first."""
        if self.cold is None:
            return not all(option.right_wins for option in self.left)
        return self.cold.number > 0 or (self.cold.number == 0 and self.cold.nimber > 0)

    @cached_property
    def right_wins(self) -> bool:
        if self.cold is None:
            return not all(option.left_wins for option in self.right)
        return self.cold.number < 0 or (self.cold.number == 0 and self.cold.nimber > 0)

    @cached_property
    def game(self) -> "Game":
        import pycgt

        if self.cold is None:
            left, right = self.left, self.right
            return pycgt.Game(frozenset(each.game for each in left), frozenset(each.game for each in right))
        towers = [pycgt.number(self.cold.number)]
        for _ in range(self.cold.nimber):
            options = frozenset(towers)
            towers.append(pycgt.canonical(pycgt.Game(options, options)))
        return towers[-1]

    @cached_property
    def heat(self) -> Heat | None:
        """A number with k binary places has the temperature -1/2**k. None if pycgt cannot read a number in it."""
        if self.cold:
            number, nimber = self.cold
            return Heat(number, Fraction(0 if nimber else -1, number.denominator))
        import pycgt

        try:
            graph = pycgt.thermograph(self.game)
        except ValueError:
            return None
        return Heat(graph.mast, graph.temperature)

    @cached_property
    def text(self) -> str | None:
        """As in 1/2, *2, 3^* and {1|-1}; `^` is up, `v` is down and `^3` is three ups. None if it is too long."""
        if self.cold:
            return _written(self.cold.number, 0, self.cold.nimber)
        if self._arrows:
            return _written(*self._arrows)
        if not all(option.text for option in self.left | self.right):
            return None
        sides = [sorted((option.birthday, option.text or "") for option in side) for side in (self.left, self.right)]
        left, right = (",".join(text for _, text in side) for side in sides)
        return f"{{{left}|{right}}}" if len(left) + len(right) + 3 <= FORM_CHARACTERS else None

    @cached_property
    def _arrows(self) -> tuple[Fraction, int, int] | None:
        """If it is a number, some ups and a nimber, then those three. Downs count as negative."""
        if self.cold:
            return self.cold.number, 0, self.cold.nimber
        for sign, own, other in ((1, self.left, self.right), (-1, self.right, self.left)):
            answer = next(iter(other))._arrows if len(other) == 1 else None
            if answer is None:
                continue
            number, ups, nimber = answer
            moves = {option.cold for option in own}
            if moves == {Cold(number, 0), Cold(number, 1)} and (ups, nimber) == (0, 0):
                return number, sign, 1
            if moves == {Cold(number, 0)} and sign * ups >= 0:
                return number, ups + sign, nimber ^ 1
        return None


def _written(number: Fraction, ups: int, nimber: int) -> str:
    arrow = "^" if ups > 0 else "v"
    arrows = arrow * abs(ups) if abs(ups) <= 2 else f"{arrow}{abs(ups)}"
    star = "" if not nimber else "*" if nimber == 1 else f"*{nimber}"
    return arrows + star if not number and (ups or nimber) else value_text(number) + arrows + star


class Forms:
    """Makes forms. None stands for one that is not cold and was born too late, and for whatever needs such a one."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._cold: dict[Cold, Form] = {}
        self._of_game: dict[Game, Form] = {}
        self._of_options: dict[tuple[frozenset[Form | None], frozenset[Form | None]], Form | None] = {}
        self._sums: dict[tuple[Form, Form], Form | None] = {}
        self.zero = self.cold(Cold(Fraction(0), 0))

    def cold(self, value: Cold) -> Form:
        return self._cold.get(value) or self._cold.setdefault(value, Form(value))

    def of(self, left: frozenset[Form | None], right: frozenset[Form | None]) -> Form | None:
        """The game in which Left and Right have these options."""
        try:
            return self._of_options[left, right]
        except KeyError:
            self._deadline.check()
        is_known = None not in left and None not in right
        form = self._simplified([*filter(None, left)], [*filter(None, right)]) if is_known else None
        self._of_options[left, right] = form
        return form

    def sum(self, first: Form | None, second: Form | None) -> Form | None:
        if first is None or second is None:
            return None
        if (first, second) not in self._sums:
            self._sums[first, second] = self._added(first, second)
        return self._sums[first, second]

    def _added(self, first: Form, second: Form) -> Form | None:
        if first.cold and second.cold:
            return self.cold(Cold(first.cold.number + second.cold.number, first.cold.nimber ^ second.cold.nimber))
        if max(first.birthday, second.birthday) > FORM_BIRTHDAY:
            return None
        left, right = set[Form | None](), set[Form | None]()
        for moved, kept in ((first, second), (second, first)):
            lefts, rights = self._moves_in_sum(moved)
            left.update(self.sum(option, kept) for option in lefts)
            right.update(self.sum(option, kept) for option in rights)
        return self.of(frozenset(left), frozenset(right))

    def _moves_in_sum(self, form: Form) -> tuple[Collection[Form], Collection[Form]]:
        """Beside a game that is no number, nobody need move in a number."""
        if form.cold is None:
            return form.left, form.right
        lower = [self.cold(Cold(form.cold.number, nimber)) for nimber in range(form.cold.nimber)]
        return lower, lower

    def _simplified(self, left: list[Form], right: list[Form]) -> Form | None:
        left, right = _without_worse_numbers(left, 1), _without_worse_numbers(right, -1)
        if value := _cold_value(left, right):
            return self.cold(value)
        if max(option.birthday for option in left + right) >= FORM_BIRTHDAY:
            return None
        import pycgt

        return self._read(pycgt.game([option.game for option in left], [option.game for option in right]))

    def _read(self, game: "Game") -> Form:
        """Of a game that is in canonical form."""
        if game not in self._of_game:
            left, right = (frozenset(map(self._read, side)) for side in (game.left, game.right))
            value = _cold_value(left, right)
            self._of_game[game] = self.cold(value) if value else Form(None, left, right)
        return self._of_game[game]


def _without_worse_numbers(options: list[Form], sign: int) -> list[Form]:
    """Of the cold options, only those with the best number matter."""
    best = max if sign > 0 else min
    cold, others = [each for each in options if each.cold], [each for each in options if not each.cold]
    for key in (attrgetter("rounded"), attrgetter("cold.number")):
        if len(cold) > 1:
            top = best(map(key, cold))
            cold = [each for each in cold if key(each) == top]
    return cold + others


def _cold_value(left: Collection[Form], right: Collection[Form]) -> Cold | None:
    """By the simplicity rule or the mex rule, if the options are cold and each player's have the same number."""
    lows, highs = ([option.cold for option in side if option.cold] for side in (left, right))
    if len(lows) < len(left) or len(highs) < len(right):
        return None
    low, high = (side[0].number if side else None for side in (lows, highs))
    mex_low, mex_high = (_mex({value.nimber for value in side}) for side in (lows, highs))
    if low is None or high is None or low < high:
        return Cold(_simplest(low, high, mex_low == 0, mex_high == 0), 0)
    return Cold(low, mex_low) if low == high and mex_low == mex_high else None


def _mex(nimbers: set[int]) -> int:
    return next(nimber for nimber in itertools.count() if nimber not in nimbers)


def _simplest(low: Fraction | None, high: Fraction | None, may_be_low: bool, may_be_high: bool) -> Fraction:
    """The simplest number between two ends, of which None is no bound."""
    if low is None or low < 0 or (low == 0 and may_be_low):
        if high is None or high > 0 or (high == 0 and may_be_high):
            return Fraction(0)
        return -_simplest(-high, None if low is None else -low, may_be_high, may_be_low)

    def first_with(places: int) -> Fraction:
        scaled = low * (1 << places)
        return Fraction(math.ceil(scaled) if may_be_low else math.floor(scaled) + 1, 1 << places)

    def fits(places: int) -> bool:
        return high is None or first_with(places) < high or (may_be_high and first_with(places) == high)

    most = max(low.denominator, high.denominator if high else 1).bit_length()
    return first_with(bisect.bisect_left(range(most), True, key=fits))
