"""Examining a move's outcomes. What has to be proved of them is in algebra/rules/chances.py."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from algebra.errors import IllPosed, TooHard, Undefined
from algebra.rules import chances, obligations
from algebra.rules.graph import Move, Outcome, Rules, move_quoted, position_text
from algebra.rules.visits import solved_visits
from algebra.terms.definedness import sure
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, implies, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import REAL
from algebra.terms.text import point_text, value_text
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import as_identity, directly
from proofs.methods.searching.hunt import Hunt
from proofs.methods.searching.search import Search
from proofs.statement import Statement

_FEW_PLAYERS = 6  # for more, Z3 takes longer over the visits than SymPy takes to start
_SEARCH_STEPS = 3_000  # for a position where an outcome stays; an engine is asked next


class Tosses:
    """`claim` makes the statement that a condition holds of every way to make a move, and `settle` decides it."""

    def __init__(
        self,
        context: Context,
        claim: Callable[[Move, Term], Statement],
        settle: Callable[[Statement], Theorem | Point | None],
    ) -> None:
        self._context, self._claim, self._settle = context, claim, settle

    def fair(self, rules: Rules, move: Move) -> Theorem:
        found = self._settle(self._claim(move, chances.are_fair(move)))
        if found is None:
            raise TooHard(f"the chances of {move_quoted(move)} are not shown to add up to 1, with none negative")
        if isinstance(found, Theorem):
            return found
        self._context.evaluator.allow(1_000_000)
        try:
            values = [self._context.evaluator.value(term, found) for term in (move.when, *self._chances(move))][1:]
        except Undefined as error:
            raise _complaint(rules, move, found, "is undefined", f": {error}") from None
        if min(values) < 0:
            raise _complaint(rules, move, found, f"has the negative chance {value_text(min(values))}")
        raise _complaint(rules, move, found, f"has chances that add up to {value_text(sum(values))}, and not to 1,")

    def _chances(self, move: Move) -> list[Term]:
        return [outcome.chance for outcome in move.outcomes]

    def guessed(self, rules: Rules, move: Move) -> Move:
        """The move, with the shortest terms that could be found for when each outcome happens, and when it stays."""
        if not move.outcomes:
            return move
        outcomes = [self._outcome(rules, move, *each) for each in zip(move.outcomes, move.parts, strict=True)]
        return replace(move, outcomes=tuple(outcomes))

    def _outcome(self, rules: Rules, move: Move, outcome: Outcome, to: Sequence[Term]) -> Outcome:
        happens = TRUE if self._plainly(move, outcome.happens) else outcome.happens
        stays = rules.is_here(to)
        if not self._can_fail(move, implies(happens, negate(stays))):
            stays = FALSE
        elif self._plainly(move, implies(happens, stays)):
            stays = TRUE
        return outcome._replace(happens=happens, stays=stays)

    def _plainly(self, move: Move, condition: Term) -> bool:
        return directly(self._context, self._claim(move, condition).obligation, LEVELS[0]) is not None

    def _can_fail(self, move: Move, condition: Term) -> bool:
        if simplify(inline(condition)) is TRUE:
            return False
        statement = self._claim(move, condition)
        if Search(statement, self._context.evaluator).run(_SEARCH_STEPS) is not None:
            return True
        return isinstance(Hunt(self._context, statement).ask(LEVELS[0]), dict)

    def solved(self, rules: Rules, move: Move) -> tuple[Move, list[Theorem]]:
        """If an outcome may stay: the move with its visits, and the proofs that they are right."""
        if all(outcome.stays is FALSE for outcome in move.outcomes):
            return move, []
        shares = chances.shares(rules, move)
        leaves = self._require(rules, move, chances.gets_away(shares), "can stay in its position for ever")
        alone = self._require(
            rules,
            move,
            chances.is_the_only_way(rules, move),
            "can leave the position as it is, and is not the only way to move,",
            ". That is supported only where the mover has no choice",
        )
        plain = [simplify(inline(share)) for share in shares]
        names = [ZERO if share is ZERO else var(f"share{j}'", REAL) for j, share in enumerate(plain)]
        move = replace(move, visits=solved_visits(plain))
        goal = obligations.always(rules, move, chances.are_solved(shares, move.visits))
        solves = as_identity(self._context, goal, [leaves]) if rules.players > _FEW_PLAYERS else None
        solves = solves or directly(self._context, goal, LEVELS[0], [leaves])
        solves = solves or self._in_general(move, goal, names, plain)
        if solves is None:
            raise TooHard(f"the tosses of {move_quoted(move)} that stay in place could not be solved")
        return move, [leaves, solves, alone]

    def _in_general(self, move: Move, goal: Term, names: list[Term], shares: list[Term]) -> Theorem | None:
        """The system is solved for any shares that are chances, and then for these."""

        def are_chances(terms: list[Term]) -> Term:
            return conj(*[apply("ge", term, ZERO) for term in terms], chances.gets_away(terms))

        general = implies(are_chances(names), sure(chances.are_solved(names, solved_visits(names))))
        lemma = directly(self._context, general, LEVELS[1])
        own = self._settle(self._claim(move, are_chances(shares)))
        if lemma is None or not isinstance(own, Theorem):
            return None
        values = {name: share for name, share in zip(names, shares, strict=True) if name is not ZERO}
        return directly(self._context, goal, LEVELS[1], [kernel.instantiate(lemma, values), own])

    def _require(self, rules: Rules, move: Move, condition: Term, fault: str, advice: str = "") -> Theorem:
        found = self._settle(self._claim(move, condition))
        if found is None:
            raise TooHard(f"it is not ruled out that {move_quoted(move)} {fault.rstrip(',')}")
        if isinstance(found, Theorem):
            return found
        raise _complaint(rules, move, found, fault, advice)


def _complaint(rules: Rules, move: Move, point: Point, fault: str, more: str = "") -> IllPosed:
    choices = point_text({variable: point[variable] for variable in move.choose}, " with ")
    message = f"{move_quoted(move)}{choices} {fault} at {position_text(rules.position(point))}{more}"
    return IllPosed(message, {variable: point[variable] for variable in (*rules.coordinates, *move.choose)})
