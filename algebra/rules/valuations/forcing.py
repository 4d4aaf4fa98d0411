"""The arguments about play that need not end: a rank shows that a win can be forced, and a closed set that none can."""

from functools import partial
from typing import NamedTuple

from algebra.rules.arguments import Argument, Condition, EveryMove, Indexed, Label, Scan, SomeMove, Stressed
from algebra.rules.bounds import written_out
from algebra.rules.graph import Move, Rules
from algebra.rules.valuations.draws import STEPS, Draws, Forced
from algebra.rules.valuations.valuation import Functions, by_calling
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, falls, implies, negate, plus
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, var

MORE_STEPS = var("more'")
_SECOND = var("second'")  # 0 where the player who lowers the rank is to move, and 1 where the other one is


class Sets(NamedTuple):
    """Conditions on a position, which an argument shows to be enough for what their names say."""

    won: Term = FALSE
    lost: Term = FALSE
    not_won: Term = FALSE
    not_lost: Term = FALSE


class Kinds(NamedTuple):
    """Every position is of one kind: cold, drawn, or else hot."""

    cold: Term
    level: Term  # drawn

    @property
    def hot(self) -> Term:
        return conj(negate(self.cold), negate(self.level))

    @property
    def sets(self) -> Sets:
        return Sets(self.hot, self.cold, disj(self.cold, self.level), disj(self.hot, self.level))


class Rank(NamedTuple):
    terms: tuple[Term, ...]  # in lexicographic order
    by_winner: bool  # whether it is the winner's moves that lower it, or the loser's. The other's do not raise it

    def is_kept(self, there: tuple[Term, ...], by_winner: bool) -> Term:
        """What a move by the winner, or by the loser, must do to it."""
        if by_winner == self.by_winner:
            return falls(there, self.terms)
        if len(there) == 1:
            return conj(apply("le", ZERO, *there), apply("le", *there, *self.terms))
        return disj(falls(there, self.terms), conj(*map(equal, there, self.terms)))


class Forcing:
    def __init__(self, rules: Rules, valuation: Draws, functions: Functions) -> None:
        self.rules, self.valuation, self.functions = rules, valuation, functions
        self.is_won, self.is_lost = (each.here(rules, functions) for each in valuation.forced)
        self.may_lose = inline(rules.can_move) if valuation.misere else TRUE
        self._ends = (Scan(tuple(move.over("any", TRUE) for move in rules.moves)),) if valuation.misere else ()

    def some_move(self, target: Term) -> Term:
        """That a move leads to the target, or that the mover has won already."""
        moves = [written_out(move, "any", self.rules.after(move, target)) for move in self.rules.moves]
        return inline(disj(negate(self.may_lose), *moves) if target is not FALSE else negate(self.may_lose))

    def every_move(self, target: Term) -> Term:
        """That each move leads to the target, and that the mover has not won already."""
        moves = [written_out(move, "all", self.rules.after(move, target)) for move in self.rules.moves]
        return inline(conj(self.may_lose, *moves))

    def within(self, quantity: Forced, steps: Term) -> Term:
        return self.functions[quantity.within](steps, *self.rules.coordinates)

    def parts(self, quantity: Forced) -> tuple[Term, ...]:
        """What each move gives to the quantity, which follows the same rule as where play ends."""
        op, opposite = ("any", self.is_lost) if quantity is self.valuation.winning else ("all", self.is_won)
        return tuple(inline(move.over(op, self.rules.after(move, opposite))) for move in self.rules.moves)

    def by_options(self, quantity: Forced) -> Term:
        if quantity is self.valuation.winning:
            return disj(negate(self.may_lose), *self.parts(quantity))
        return conj(self.may_lose, *self.parts(quantity))

    def concludes(self, sets: Sets) -> Term:
        said = (self.is_won, self.is_lost, negate(self.is_won), negate(self.is_lost))
        return conj(*[implies(part, outcome) for part, outcome in zip(sets, said, strict=True) if part is not FALSE])

    def _counting(self, conclusion: Term, *counts: Term) -> Argument:
        """An induction on the number of moves to come."""
        calls = [(each, self.within(each, count)) for each in self.valuation.forced for count in counts]
        value_at = by_calling(self.functions)
        parts = [
            tuple(call.data.at(each.within.part(move, value_at), call.args) for move in self.rules.moves)
            for each, call in calls
        ]
        return Argument(
            conclusion=implies(conj(*[apply("ge", count, ZERO) for count in counts]), conclusion),
            unfolded=tuple(call for _, call in calls),
            scans=(*map(Scan, parts), *self._ends),
            indexed=Indexed((STEPS,), {count: plus(count, -1) for count in counts}),
            idea="Count the moves to come.",
            ending="By induction on their number, this holds of any number.",
        )

    def with_more_steps(self) -> Argument:
        """What is forced within some number of moves is forced within more. No position is both won and lost."""
        sooner, later = ([self.within(each, count) for each in self.valuation.forced] for count in (STEPS, MORE_STEPS))
        lasts = conj(*map(implies, sooner, later))
        apart = conj(*[negate(conj(*pair)) for pair in zip(sooner, reversed(later), strict=True)])
        return self._counting(conj(implies(apply("le", STEPS, MORE_STEPS), lasts), apart), STEPS, MORE_STEPS)

    def closed_set(self, sets: Sets) -> Argument:
        """Its conclusion is about wins within any number of moves."""
        rules, (wins, loses) = self.rules, (self.within(each, STEPS) for each in self.valuation.forced)
        which = "a safe position that has a move" if self.valuation.misere else "a safe position"
        from_blocked = Stressed("From a blocked position, every move leads to a safe one.")
        from_safe = Stressed(f"From {which}, some move leads to a blocked one.")
        conditions: list[Condition] = [
            EveryMove("from blocked", (from_blocked,), sets.not_won, rules.after_each(sets.not_lost)),
            SomeMove("from safe", (from_safe,), conj(sets.not_lost, self.may_lose), rules.after_each(sets.not_won)),
        ]
        if self.valuation.misere:
            can_move = Stressed("A blocked position always has a move.")
            conditions.append(SomeMove("blocked can move", (can_move,), sets.not_won, rules.after_each(TRUE)))
        counting = self._counting(
            conj(implies(sets.not_won, negate(wins)), implies(sets.not_lost, negate(loses))), STEPS
        )
        return Argument(
            conclusion=counting.conclusion,
            unfolded=counting.unfolded,
            scans=counting.scans,
            indexed=counting.indexed,
            conditions=tuple(each for each in conditions if each.premise is not FALSE),
            labels=(Label("blocked", sets.not_won, "not winning"), Label("safe", sets.not_lost, "not losing")),
            idea="A player who can always get back to a safe position never loses, however long play goes on.",
            ending="So a player who moves from a safe position to a blocked one can do so again on every turn, and "
            "never loses. Safe positions are not losing, and blocked ones are not winning.",
        )

    def kept(self, sets: Sets, rank: Rank, by_winner: bool) -> tuple[Term, ...]:
        """What each move must bring about, if the winner makes it, or the loser."""
        rules, target = self.rules, sets.lost if by_winner else sets.won

        def of_move(move: Move) -> Term:
            if by_winner and move.to == rules.coordinates:
                return FALSE  # it would hand the win to the opponent
            there = tuple(rules.at(term, move.to) for term in rank.terms)
            return conj(rules.after(move, target), rank.is_kept(there, by_winner))

        return tuple(map(of_move, rules.moves))

    def ranked(self, sets: Sets, rank: Rank) -> Argument:
        """It needs the theorem that `winning` and `losing` are what `by_options` says."""
        rules = self.rules
        lowers, keeps = "and lowers the rank", "and does not raise the rank"
        by_loser, by_winner = (keeps, lowers) if rank.by_winner else (lowers, keeps)
        which = "a hot position that has a move" if self.valuation.misere else "a hot position"
        from_cold = Stressed(f"From a cold position, every move leads to a hot one, {by_loser}.")
        from_hot = Stressed(f"From {which}, some move leads to a cold one, {by_winner}.")
        must_move = conj(sets.won, self.may_lose)
        conditions: list[Condition] = [
            EveryMove("from cold", (from_cold,), sets.lost, self.kept(sets, rank, by_winner=False)),
            SomeMove("from hot", (from_hot,), must_move, self.kept(sets, rank, by_winner=True), "a winning move"),
        ]
        if self.valuation.misere:
            can_move = Stressed("A cold position always has a move.")
            conditions.append(SomeMove("cold can move", (can_move,), sets.lost, rules.after_each(TRUE)))
        turns = [implies(sets.won, self.is_won), implies(sets.lost, self.is_lost)]
        first, second = turns if rank.by_winner else reversed(turns)
        words = ["rank"] if len(rank.terms) == 1 else [f"rank {place + 1}" for place in range(len(rank.terms))]
        in_order = "" if len(words) == 1 else "Ranks are compared in their order, as letters are in a dictionary. "
        return Argument(
            conclusion=conj(implies(equal(_SECOND, ZERO), first), implies(equal(_SECOND, ONE), second)),
            unfolded=(self.is_won, self.is_lost),
            scans=(*[Scan(self.parts(each)) for each in self.valuation.forced], *self._ends),
            indexed=Indexed((*rank.terms, _SECOND), {_SECOND: apply("add", ONE, apply("neg", _SECOND))}),
            conditions=tuple(each for each in conditions if each.premise is not FALSE),
            labels=(
                Label("cold", sets.lost, "losing"),
                Label("hot", sets.won, "winning"),
                *map(Label, words, rank.terms),
            ),
            idea="The winner keeps moving back to one kind of position. A rank, which falls with every round and is "
            "never negative, shows that this cannot go on for ever.",
            ending=f"{in_order}So a player who moves to a cold position can do so again on every turn. The rank falls "
            "with each round, so play ends, and that player wins. Cold positions are losing, and hot ones are winning.",
        )

    def by_kinds(self, kinds: Kinds) -> Argument:
        """For a reader or a writer. With `keeps_rank`, its conditions give those of `ranked` and `closed_set`."""
        rules, sets = self.rules, kinds.sets
        says = [
            "From a cold position, every move leads to a hot one.",
            "From a hot position, some move leads to a cold one.",
            "From a drawn position, no move leads to a cold one.",
            "From a drawn position, some move leads to a drawn one.",
            "A cold position always has a move.",
        ]
        sentences = [(Stressed(words),) for words in says]
        conditions = [
            EveryMove("from cold", sentences[0], kinds.cold, rules.after_each(kinds.hot)),
            SomeMove("from hot", sentences[1], conj(kinds.hot, self.may_lose), rules.after_each(kinds.cold)),
            EveryMove("from drawn", sentences[2], kinds.level, rules.after_each(negate(kinds.cold))),
            SomeMove("stay drawn", sentences[3], kinds.level, rules.after_each(kinds.level)),
            SomeMove(
                "cold can move", sentences[4], kinds.cold if self.valuation.misere else FALSE, rules.after_each(TRUE)
            ),
        ]
        return Argument(
            conclusion=self.concludes(sets),
            unfolded=(),
            scans=(),
            conditions=tuple(each for each in conditions if each.premise is not FALSE),
            labels=(
                Label("cold", kinds.cold, "losing"),
                Label("hot", kinds.hot, "winning"),
                Label("drawn", kinds.level, "a draw"),
            ),
            idea="Sort the positions into three kinds. The winner keeps moving back to the first kind, until play "
            "ends. In the third kind, each player can stay for ever, and loses by leaving.",
            ending="So a player who moves to a cold position can do so again on every turn, and wins. From a drawn "
            "position, each player can keep to drawn ones, and any other move hands the opponent a win.",
        )

    def keeps_rank(self, kinds: Kinds, move: Move, rank: tuple[Term, ...]) -> Term:
        """The winner's move to a cold position lowers the rank, and no move from there raises it."""
        rules, there = self.rules, tuple(self.rules.at(term, move.to) for term in rank)
        wins, kept = conj(kinds.hot, rules.after(move, kinds.cold)), partial(Rank(rank, by_winner=True).is_kept, there)
        return conj(implies(wins, kept(by_winner=True)), implies(kinds.cold, kept(by_winner=False)))

    def both_turns(self) -> list[dict[Term, Term]]:
        """The instances of a ranked argument's conclusion that give all of it."""
        return [{_SECOND: ZERO}, {_SECOND: ONE}]
