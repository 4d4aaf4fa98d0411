"""Strategy stealing: a position is winning if it has a move after which the opponent can reach nothing new.

Either that move wins, or the opponent has a winning reply, which the first player could have made at once.
"""

import dataclasses
import itertools
from collections.abc import Iterator

from algebra.rules.arguments import Argument, EveryMove
from algebra.rules.graph import Move, Position, Rules
from algebra.rules.valuations.losing import Losing
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal, implies, negate, plus
from algebra.terms.simplify import simplify
from algebra.terms.text import text
from algebra.terms.tree import TRUE, Term, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context, Hints, Level, NamedMove
from proofs.methods.facts.instances import unfolding
from proofs.methods.moves.good_moves import GoodMove
from proofs.methods.portfolio import prove
from proofs.methods.recursion import CLOSED, Argued, Facts, Shown
from proofs.subjects.game.regions import own_positions

_MOST_CHOICES = 3  # of a move that is tried as the first; each is put at either end of its range

_IDEA = "Steal the opponent's strategy. This shows that a winning move exists, and does not say which it is."


def by_stealing(context: Context, game: ValuedGame, facts: Facts, premise: Term, level: Level) -> Argued | None:
    """That the positions which meet the premise are winning."""
    if not isinstance(game.valuation.outcome, Losing) or game.rules.splits or game.rules.is_partizan:
        return None
    for first in _first_moves(context, game.rules, premise):
        if theorem := _Theft(context, game, facts, conj(inline(game.rules.legal), premise), first, level).theorem():
            context.arguments[theorem] = _told(game, first, theorem)
            return context.arguments[theorem]
    return None


def _first_moves(context: Context, rules: Rules, premise: Term) -> Iterator[NamedMove]:
    """Those that leave the opponent some options but no new one, at the smallest positions."""
    starts = own_positions(context, rules, premise)
    for number, move in enumerate(rules.moves):
        for choices in _extremes(move) if starts and len(move.choose) <= _MOST_CHOICES else ():
            replies = (_old_replies(context, rules, move, choices, start) for start in starts)
            counts = list(itertools.takewhile(lambda count: count is not None, replies))
            if len(counts) == len(starts) and any(counts):
                yield NamedMove(number, choices)


def _old_replies(context: Context, rules: Rules, move: Move, choices: tuple[Term, ...], start: Position) -> int | None:
    """How many replies the move leaves, if it can be made and none of them is new."""
    when, *to = (substitute(inline(term), move.chosen(choices)) for term in (move.when, *move.to))
    if not context.value(when, rules.point(start)):
        return None
    there = tuple(context.value(term, rules.point(start)) for term in to)
    replies = set(rules.options(there, context.evaluator))
    return len(replies) if replies <= set(rules.options(start, context.evaluator)) else None


def _extremes(move: Move) -> Iterator[tuple[Term, ...]]:
    for ends in itertools.product(*[(low, plus(high, -1)) for low, high in move.bounds]):
        chosen: dict[Term, Term] = {}
        for variable, end in zip(move.choose, ends, strict=True):
            chosen[variable] = simplify(substitute(inline(end), chosen))
        yield tuple(chosen.values())


class _Theft:
    def __init__(
        self, context: Context, game: ValuedGame, facts: Facts, given: Term, first: NamedMove, level: Level
    ) -> None:
        self._context, self._rules, self._facts, self._given, self._level = context, game.rules, facts, given, level
        assert isinstance(game.valuation.outcome, Losing)
        self._first, self._here = first, game.here(game.valuation.outcome)
        self._scans = game.valuation.outcome.scans(game.rules, game.functions, TRUE)
        move = game.rules.moves[first.number]
        self._when, *there = (substitute(inline(term), move.chosen(first.choices)) for term in (move.when, *move.to))
        self._there = dict(zip(game.rules.coordinates, there, strict=True))

    def theorem(self) -> Theorem | None:
        context, rules = self._context, self._rules
        facts: list[Theorem | None] = [prove(context, implies(self._given, self._when), self._level)]
        facts += [*unfolding(self._here), *unfolding(substitute(self._here, self._there)), *self._made(self._first)]
        for number in range(len(rules.moves)):
            if facts[0] is None or (stolen := self._reply(number)) is None:
                return None
            facts += stolen
        if len(self._scans) > 1:  # in misere play, the opponent would win by having no reply
            facts.append(
                prove(context, implies(self._given, substitute(inline(rules.can_move), self._there)), self._level)
            )
        return context.glue(implies(self._given, negate(self._here)), facts)

    def _made(self, named: NamedMove) -> list[Theorem]:
        """That this move is one of those from the first position."""
        chosen = self._rules.moves[named.number].chosen(named.choices)
        facts = [kernel.instantiate(fact, chosen) for fact in self._facts.by_move[named.number]]
        return facts + derived.instances(inline(self._scans[0].parts[named.number] or TRUE), *named.choices)

    def _reply(self, number: int) -> list[Theorem] | None:
        """If the opponent wins by this move, then the first player has a move to the same position."""
        rules, reply = self._rules, self._rules.moves[number].primed()
        when, *to = (substitute(inline(term), self._there) for term in (reply.when, *reply.to))
        targets = [conj(*map(equal, map(inline, move.to), to)) for move in rules.moves]
        alike = [
            NamedMove(i, reply.choose)
            for i, move in enumerate(rules.moves)
            if move.choose == rules.moves[number].choose
        ]
        hinted = dataclasses.replace(self._context, hints=Hints(strategy=tuple(alike)))
        found = GoodMove(hinted, rules, conj(self._given, when), targets, self._level).find()
        if found is None:
            return None
        part = substitute(inline(self._scans[0].parts[number] or TRUE), self._there)
        choices, facts = derived.witnesses(part, len(reply.choose))
        facts += [kernel.instantiate(fact, reply.chosen(choices)) for fact in (found.theorem, *found.laws)]
        for named in found.moves:
            facts += self._made(
                NamedMove(named.number, tuple(substitute(k, reply.chosen(choices)) for k in named.choices))
            )
        return facts


def _told(game: ValuedGame, first: NamedMove, theorem: Theorem) -> Argued:
    rules, move = game.rules, game.rules.moves[first.number]
    there = ", ".join(text(simplify(substitute(inline(term), move.chosen(first.choices)))) for term in move.to)
    ending = (
        f"The player to move can go to ({there}), and each position that the opponent can reach from there can also be "
        "reached at once. If the opponent loses there, that move wins. If not, the opponent has a move to a losing "
        "position, and the first player wins by going straight to it."
    )
    argument = Argument(
        conclusion=negate(game.here(game.valuation.outcome)), unfolded=(), scans=(), idea=_IDEA, ending=ending
    )
    everywhere = EveryMove(CLOSED, (), TRUE, rules.after_each(TRUE))
    return Argued(theorem, argument, rules, TRUE, Shown(everywhere, []))
