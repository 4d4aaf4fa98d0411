"""Who wins, and how a position compares with 0, are the same question: Left loses moving first just if it is <= 0."""

import dataclasses
from collections.abc import Iterator

from algebra.rules import turns
from algebra.rules.arguments import Argument, Scan
from algebra.rules.valuations.comparisons import AT_LEAST, AT_MOST, INDEX
from algebra.rules.valuations.valuation import OfOptions, by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, ZERO, Term, ground, replace, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.recursion import Facts, Recursion
from proofs.statement import Statement


class Zero:
    """For normal play, where no move splits."""

    def __init__(self, game: ValuedGame, facts: Facts) -> None:
        assert game.in_turns
        assert game.compared
        self._rules, self._in_turns, self._compared, self._facts = game.rules, game.in_turns, game.compared, facts
        self._losing = game.in_turns.functions[game.in_turns.valuation.outcome]
        self._theorem: Theorem | None = None

    def pairs(self, position: tuple[Term, ...]) -> Iterator[tuple[Term, Term]]:
        """Each comparison of the position with 0, and the loss for the first player that says the same."""
        for order in (AT_LEAST, AT_MOST):
            loser = turns.turn_of(turns.other(order.side))
            yield self._compared.functions[order](ZERO, ZERO, *position), self._losing(*position, loser)

    def positions(self, term: Term) -> list[tuple[Term, ...]]:
        """Those of which the term says who wins, or that it compares with 0."""
        calls = [node for node in ground(inline(term)) if node.op == "call"]
        compared = [call.args[len(INDEX) :] for call in calls if self._is_with_zero(call)]
        return list(dict.fromkeys([*compared, *[call.args[:-1] for call in calls if call.data is self._losing]]))

    def _is_with_zero(self, call: Term) -> bool:
        if call.data not in self._compared.functions.values():
            return False
        return all(simplify(equal(arg, ZERO)) is TRUE for arg in call.args[: len(INDEX)])

    def as_outcomes(self, statement: Statement) -> Statement:
        """Its own abbreviations must be spelled out."""
        same = {}
        for call in ground(statement.body):
            if call.op == "call" and self._is_with_zero(call):
                pairs = self.pairs(call.args[len(INDEX) :])
                same[call] = next(loss for order, loss in pairs if order.data is call.data)
        return dataclasses.replace(
            statement, holds=replace(statement.holds, same), assume=replace(statement.assume, same)
        )

    def facts(self, context: Context, term: Term) -> list[Theorem | None]:
        """That the pairs agree, at each of the term's positions."""
        self._theorem = theorem = self._theorem or self._proved(context)
        each = [dict(zip(self._rules.coordinates, position, strict=True)) for position in self.positions(term)]
        return [theorem and kernel.instantiate(theorem, position) for position in each]

    def _proved(self, context: Context) -> Theorem | None:
        rules, losing, scans = self._rules, self._in_turns.valuation.outcome, list[Scan]()
        assert isinstance(losing, OfOptions)
        pairs = list(self.pairs(rules.coordinates))
        for order, (_, loss) in zip((AT_LEAST, AT_MOST), pairs, strict=True):
            compared = [order.part(move, by_calling(self._compared.functions)) for move in rules.moves]
            scans.append(Scan(tuple(part and substitute(part, dict.fromkeys(INDEX, ZERO)) for part in compared)))
            played = [losing.part(move, by_calling(self._in_turns.functions)) for move in self._in_turns.rules.moves]
            scans.append(Scan(tuple(substitute(part, {turns.TURN: loss.args[-1]}) for part in played)))
        argument = Argument(
            conclusion=conj(*[equal(*pair) for pair in pairs]),
            unfolded=tuple(call for pair in pairs for call in pair),
            scans=tuple(scans),
            idea="A position is at most 0 just if Left loses it moving first, and at least 0 just if Right does.",
            ending="Nobody has a move in 0, so the two definitions say the same of the options. Working up from the "
            "end of play, they agree everywhere.",
        )
        argued = Recursion(context, rules, self._facts, LEVELS[0]).prove(argument)
        return None if argued is None else argued.theorem
