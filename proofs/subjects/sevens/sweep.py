"""Evaluating a claim on whole arrays of positions. What it finds false is replayed by the exact evaluator.

The parts that read one suit are looked up in tables that the exact evaluator fills, the questions about play go to
the compiled search, and the rest is arithmetic on small integers. Anything else raises TooHard.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algebra.arrays import Column, Columns, Rows
from algebra.errors import TooHard, Undefined
from algebra.games.sevens import compiled, rules
from algebra.games.sevens.kernels import OWN, Integers
from algebra.games.sevens.positions import Position, splits
from algebra.games.sevens.standins import GAMES
from algebra.limits import Deadline
from algebra.terms.definedness import defined
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import inline
from algebra.terms.simplify import simplify
from algebra.terms.solvers import oracle_for
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, substitute
from algebra.threads import per_thread
from proofs.methods.admitted import totality
from proofs.statement import Statement
from proofs.subjects.sevens.layout import Layout

_LAYOUTS_A_BATCH = 1 << 15
_LARGEST = 1 << 31  # so that no step overflows


def batches(layout: Layout, cards: int, deadline: Deadline) -> Iterator["Batch"]:
    """Every position with exactly so many cards."""
    pending: list[Integers] = []
    for lengths in splits(cards, len(layout.suits)):
        shifts = np.cumsum([0, *lengths[:-1]])
        sizes = 1 << np.array(lengths)
        for start in range(0, 1 << cards, _LAYOUTS_A_BATCH):
            patterns = np.arange(start, min(start + _LAYOUTS_A_BATCH, 1 << cards))[:, None]
            pending.append(patterns >> shifts & (sizes - 1) | sizes)
            if sum(map(len, pending)) >= _LAYOUTS_A_BATCH:
                yield from _dealt(layout, cards, np.concatenate(pending), deadline)
                pending = []
    if pending:
        yield from _dealt(layout, cards, np.concatenate(pending), deadline)


def _dealt(layout: Layout, cards: int, codes: Integers, deadline: Deadline) -> Iterator["Batch"]:
    players, hidden = len(layout.hands) + 1, cards - compiled.all_suits(cards)[codes, OWN].sum(axis=1)
    for total in range(players - 1, cards):
        seats = np.array([(*hands, first) for hands in splits(total, players - 1) for first in range(players)])
        chosen, step = codes[hidden == total], max(1, 8 * _LAYOUTS_A_BATCH // len(seats))
        for some in (chosen[i : i + step] for i in range(0, len(chosen), step)):
            deadline.check()
            rows = np.tile(seats, (len(some), 1))
            yield Batch(layout, np.repeat(some, len(seats), axis=0), rows[:, :-1], rows[:, -1], deadline)


class Batch(Columns):
    """Legal positions, a row each. A suit is given by its code."""

    def __init__(self, layout: Layout, codes: Integers, hands: Integers, first: Integers, deadline: Deadline) -> None:
        self._layout, self.codes, self.hands, self.first, self._deadline = layout, codes, hands, first, deadline
        super().__init__(len(first), {**dict(zip(layout.hands, hands.T, strict=True)), layout.first: first})
        self._answers: dict[Term, NDArray[np.int8]] = {}

    def __len__(self) -> int:
        return len(self.first)

    def point(self, row: int) -> Point:
        suits = tuple(map(compiled.suit_of, self.codes[row].tolist()))
        return self._layout.point(Position(suits, tuple(self.hands[row].tolist()), int(self.first[row])))

    def outcome(self, statement: Statement) -> tuple[Integers, Integers]:
        """The rows that meet the assumptions, and those of them where the claim is false."""
        safe, assume, conclusion = _parts(statement)
        try:
            if not self[safe].all():
                raise TooHard("the claim is undefined at some position")
            met = np.flatnonzero(self[assume])
            return met, met[~self.at(conclusion, met)]
        except Undefined:
            raise TooHard("the claim may be undefined at some position") from None

    def _checked(self, value: Any) -> Any:
        return _small(value)

    def _operation(self, term: Term, rows: Rows) -> Column:
        if term.op == "ipow":  # of small numbers too, a power may overflow
            return self._other(term, rows)
        return super()._operation(term, rows)

    def _other(self, term: Term, rows: Rows) -> Column:
        layout = self._layout
        if term.op == "call" and (total := totality(term.data)):
            return self.at(simplify(term.data.at(total.term.args[1], term.args)), rows)
        if suit := layout.only_suit(term):
            feature, codes = substitute(term, {suit: layout.suits[0]}), self.codes[rows, layout.suits.index(suit)]
            return np.asarray(_table(feature).at(codes, self._deadline))
        if not layout.is_asked(term):
            raise TooHard("this is not evaluated on arrays")
        game = GAMES.get(term.data.name) if oracle_for(term.data) else None
        if game is None or not 1 <= term.args[3].data <= len(layout.hands):
            if term.data not in rules.best_rank.linked.values() or term.args[3].data < 1:
                raise TooHard("this is not evaluated on arrays")
            return self.at(simplify(inline(term.data.at(term.data.body, term.args))), rows)
        answers = self._answers.setdefault(term, np.full(len(self), -1, np.int8))
        new = rows[answers[rows] < 0]
        position = self.codes[new], self.hands[new], self.first[new]
        answers[new] = compiled.decide_many(*position, game, term.args[3].data, self._deadline)
        return np.asarray(answers[rows] == 1)


@lru_cache(maxsize=8)
def _parts(statement: Statement) -> list[Term]:
    return [simplify(inline(part)) for part in (defined(statement.body), statement.assume, statement.conclusion)]


def _small(value: Any) -> Any:
    if (abs(value) if isinstance(value, int) else np.abs(value).max(initial=0)) >= _LARGEST:
        raise TooHard("a number is too large for the arrays")
    return value


class _Table:
    """The values of a term in one suit, by the suit's code, as far as they have been needed."""

    def __init__(self, feature: Term) -> None:
        self._feature = feature
        self._values = np.zeros(0, bool if feature.sort == BOOL else np.int64)

    def at(self, codes: Integers, deadline: Deadline) -> NDArray[Any]:
        if (needed := 1 << int(codes.max(initial=1)).bit_length()) > len(self._values):
            (suit,), evaluator = self._feature.free, Evaluator(deadline)
            new = [compiled.suit_of(max(code, 2)) for code in range(len(self._values), needed)]
            try:
                values = [_small(evaluator.value(self._feature, {suit: cards})) for cards in new]
            except Undefined:
                raise TooHard("it is undefined for some suit") from None
            self._values = np.concatenate([self._values, np.array(values, self._values.dtype)])
        return self._values[codes]


_table = per_thread(_Table, most=128)
