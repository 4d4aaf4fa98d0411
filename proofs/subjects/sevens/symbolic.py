"""A bounded search by Z3, with a symbolic position, deal and line of play.

Each card has a holder and the number of the turn in which it is played; turn t is seat t % players'. X prefers the
later suits. One line against one strategy only suggests X's rank, so each position found is replayed by the rules.
"""

import itertools
from collections.abc import Iterator
from functools import cache

from algebra.engines.smt import Z3
from algebra.games.sevens import features, rules
from algebra.games.sevens.positions import Position
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT, list_of
from algebra.terms.tree import Term, apply, const, empty, rebuild, rewrite, substitute, var
from proofs.methods.context import Context
from proofs.statement import Statement
from proofs.subjects.sevens.layout import STEPS_A_POINT, Layout

_EFFORT = 150  # a few seconds; with much less, Z3 finds next to nothing among 16 cards
_QUESTIONS = 8


def counterexamples(context: Context, statement: Statement, layout: Layout, cards: range) -> Iterator[Position]:
    """Ever smaller ones, with a number of cards in this range. Z3 may give up, so there may be others."""
    if not cards:
        return
    game = _Game(layout, longest=-(-(cards.stop - 1) // len(layout.suits)))
    wanted = conj(game.rules(), negate(game.meaning(simplify(inline(statement.body)))))
    watch, most = game.position, cards.stop - 1
    for _ in range(_QUESTIONS):
        size = game.read(f"{cards.start} <= {game.size} <= {most}")
        answer = Z3(effort=_EFFORT, watch=watch).decide(negate(conj(wanted, size)), context.deadline)
        if answer.status != "falsifiable" or len(answer.values) < len(watch):
            return
        position = game.found(answer.values)
        if context.fails(statement.body, layout.point(position), STEPS_A_POINT):
            yield position
            most = position.cards - 1
        wanted = conj(wanted, negate(conj(*[equal(term, const(answer.values[term])) for term in watch])))


class _Game:
    """Suit k has room for the longest, and starts at card `start_k` of that. Earlier cards count as X's."""

    def __init__(self, layout: Layout, longest: int) -> None:
        self._layout, self._longest, self._players = layout, longest, len(layout.hands) + 1
        self._cards = list(itertools.product(range(len(layout.suits)), range(longest)))
        self._starts = [var(f"start_{k}") for k in range(len(layout.suits))]
        own = [var(f"{kind}_{k}_{i}") for kind in ("seat", "round") for k, i in self._cards]
        self._scope = Scope().binding([*own, *self._starts, *layout.hands, layout.first, var("end"), var("rank")])
        self._marks = {(k, i): self.read(f"seat_{k}_{i} == 0") for k, i in self._cards}
        self.position = (*self._marks.values(), *self._starts, *layout.hands, layout.first)
        self.size = " + ".join(f"{longest} - {start.data}" for start in self._starts)
        self._unfolded = cache(self._unfold)

    def read(self, text: str) -> Term:
        return parse(text, self._scope, BOOL)

    def _turn(self, k: int, i: int) -> str:
        return f"({self._players}*round_{k}_{i} + seat_{k}_{i})"

    def _holds(self, seat: object, k: int, i: int) -> str:
        return f"({i} >= start_{k} and seat_{k}_{i} == {seat})"

    def rules(self) -> Term:
        turn, holds, cards = self._turn, self._holds, self._cards
        texts = [f"0 <= {start.data} < {self._longest}" for start in self._starts]
        for k, i in cards:
            seat, opened = f"seat_{k}_{i}", f"(first - 1 if start_{k} == {i} else {turn(k, max(i - 1, 0))})"
            meanwhile = {c: f"({holds(seat, *c)} and {opened} < {turn(*c)} < {turn(k, i)})" for c in cards if c[0] != k}
            waited = f"({turn(k, i)} - {opened} - 1) // {self._players}"
            parts = [
                f"0 <= {seat} < {self._players} and {turn(k, i)} > {opened}",
                f"{waited} == {' + '.join(['0', *meanwhile.values()])}",  # its holder never passes on it
                *[f"({c[1]} < start_{c[0]} or {turn(*c)} != {turn(k, i)})" for c in cards if c[0] < k],
                *[f"({seat} != 0 or not {played})" for c, played in meanwhile.items() if c[0] < k],
                f"({seat} != 0 or {turn(k, i)} <= end)",
            ]
            texts.append(f"{seat} == 0 if {i} < start_{k} else {' and '.join(parts)}")
        texts.append(" or ".join(f"{holds(0, *c)} and {turn(*c)} == end" for c in cards))
        ahead = []
        for p, hand in enumerate(self._layout.hands, 1):
            texts.append(f"{hand.data} == 0 + {' + '.join(holds(p, *c) for c in cards)}")
            ahead.append(f"({' and '.join(f'(not {holds(p, *c)} or {turn(*c)} < end)' for c in cards)})")
        return conj(*map(self.read, [*texts, f"rank == 1 + {' + '.join(ahead)}"]))

    def meaning(self, term: Term) -> Term:
        """The term, with X's rank taken from the line, and each suit written out."""
        if self._layout.is_asked(term) and term.data not in rules.outruns.linked.values():
            return var("rank") if term.sort == INT else apply("le", var("rank"), term.args[3])
        if (suit := self._layout.only_suit(term)) is None:
            return rebuild(term, [self.meaning(arg) for arg in term.args])
        k, cards, result = self._layout.suits.index(suit), empty(list_of(BOOL)), None
        for i in reversed(range(self._longest)):
            cards = apply("cons", self._marks[k, i], cards)
            here = self._unfolded(substitute(term, {suit: cards}))
            result = here if result is None else apply("ite", equal(self._starts[k], const(i)), here, result)
        return result or term

    def _unfold(self, term: Term) -> Term:
        def step(node: Term) -> Term:
            known = node.op == "call" and any(node.data in feature.linked.values() for feature in features.FEATURES)
            if not known or node.args[0].op not in ("cons", "empty"):
                return node
            return self._unfolded(inline(node.data.at(node.data.body, node.args)))

        return rewrite(simplify(term), step)

    def found(self, values: Point) -> Position:
        suits = tuple(
            tuple(values[self._marks[k, i]] for i in range(values[start], self._longest))
            for k, start in enumerate(self._starts)
        )
        return Position(suits, tuple(values[hand] for hand in self._layout.hands), values[self._layout.first])
