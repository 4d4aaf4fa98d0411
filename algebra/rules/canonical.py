"""The positions of a game of Left and Right, solved for tables and for guesses. No proof rests on this."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import reduce

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.forms import Form, Forms
from algebra.rules.graph import SIDES, Position, Rules, position_text
from algebra.rules.translated import sides_translated
from algebra.terms.evaluate import Evaluator

Parts = tuple[Position, ...]
Moves = tuple[Sequence[Position], Sequence[Position]]  # Left's and Right's; if moves split, each is to some `Parts`

_MOST_REMEMBERED = 2_000_000  # positions, which take some 500 MB


class _Solver:
    """The rules were examined. Raises TooHard past `most_moves` in all, which keeps a search the same everywhere."""

    def __init__(self, rules: Rules, deadline: Deadline, most_moves: float = float("inf")) -> None:
        self.rules, self.moves_left = rules, most_moves
        self._deadline, self._evaluator = deadline, Evaluator(deadline)
        self._quickly: tuple[Callable[..., bool], Callable[..., Moves]] | None = None
        with suppress(TooHard):
            self._quickly = sides_translated(rules, deadline)

    def is_legal(self, position: Position) -> bool:
        if self._quickly:
            try:
                return bool(self._quickly[0](*position))
            except (TooHard, ArithmeticError, IndexError, ValueError):
                self._quickly = None
        return bool(self._evaluator.value(self.rules.legal, self.rules.point(position)))

    def _moves(self, position: Position) -> Moves:
        self._deadline.check()
        if self.moves_left < 0:
            raise TooHard("there are too many moves to try")
        try:
            left, right = self._quickly[1](*position) if self._quickly else self._evaluated(position)
        except (TooHard, ArithmeticError, IndexError, ValueError):
            left, right = self._evaluated(position)
        self.moves_left -= len(left) + len(right) + 1
        return left, right

    def _evaluated(self, position: Position) -> Moves:
        rules, before = self.rules, self._evaluator.steps
        self._evaluator.allow(self.moves_left)
        ways = list(rules.ways(position, self._evaluator))
        self.moves_left -= self._evaluator.steps - before
        left, right = (
            [way.parts if rules.splits else way.option for way in ways if way.move.is_open_to(side)] for side in SIDES
        )
        return left, right


class CanonicalForms(_Solver):
    """In normal play."""

    def __init__(self, rules: Rules, deadline: Deadline, most_moves: float = float("inf")) -> None:
        super().__init__(rules, deadline, most_moves)
        self._forms = Forms(deadline)
        self._known: dict[Position, Form | None] = {}
        self._value: Callable[[Position], Form | None] = self._of_parts if rules.splits else self._known.__getitem__

    def at(self, position: Position) -> Form | None:
        """Of a legal position. None if it is past the limit of `Forms`."""
        known, splits, value = self._known, self.rules.splits, self._value
        path: list[tuple[Position, Moves | None]] = [(position, None)]
        waiting = set[Position]()  # for the forms of their options
        while path:
            here, moves = path.pop()
            if moves is None:
                if here in known:
                    continue
                if here in waiting:
                    raise TooHard(f"play need not end: it can come back to {position_text(here)}")
                left, right = moves = self._moves(here)
                reached: Iterable[Position] = [*left, *right]
                if splits:
                    reached = {part for parts in reached for part in parts}
                if new := [(there, None) for there in reached if there not in known]:
                    if len(known) + len(path) > _MOST_REMEMBERED:
                        raise TooHard(f"it needs more than {_MOST_REMEMBERED:,} positions")
                    waiting.add(here)
                    path += [(here, moves), *new]
                    continue
            known[here] = self._forms.of(frozenset(map(value, moves[0])), frozenset(map(value, moves[1])))
        return known[position]

    def of_sum(self, parts: Sequence[Position]) -> Form | None:
        """Of legal positions side by side."""
        for part in parts:
            self.at(part)
        return self._of_parts(tuple(parts))

    def options(self, position: Position) -> list[set[Form | None]]:
        """The forms that Left can move to, and those that Right can."""
        self.at(position)
        return [set(map(self._value, moves)) for moves in self._moves(position)]

    def _of_parts(self, parts: Parts) -> Form | None:
        return reduce(self._forms.sum, map(self._known.__getitem__, parts)) if parts else self._forms.zero


class SumsInTurns(_Solver):
    """Who wins where moves split, with no use of values. Whole sums are searched, without regard to their order."""

    def __init__(self, rules: Rules, misere: bool, deadline: Deadline) -> None:
        super().__init__(rules, deadline)
        self._misere = misere
        self._of_part: dict[Position, Moves] = {}
        self._known: dict[tuple[Parts, int], bool] = {}

    def wins(self, parts: Parts, turn: int) -> bool:
        """Whether the player with this place among the SIDES wins, moving first."""
        for part in parts:
            if part not in self._of_part:
                self._of_part[part] = self._moves(part)
        parts = tuple(sorted(part for part in parts if any(self._of_part[part])))
        if (parts, turn) not in self._known:
            self._deadline.check()
            if len(self._known) > _MOST_REMEMBERED:
                raise TooHard(f"it needs more than {_MOST_REMEMBERED:,} sums")
            options = [
                parts[:place] + left + parts[place + 1 :]
                for part, place in {part: place for place, part in enumerate(parts)}.items()
                for left in self._of_part[part][turn]
            ]
            is_won = any(not self.wins(option, 1 - turn) for option in options)
            self._known[parts, turn] = is_won if options else self._misere
        return self._known[parts, turn]
