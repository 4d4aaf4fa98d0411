"""If Left and Right have different moves, then what is really played on is a position and whose turn it is.

That is an ordinary graph, on which both players have the same moves. It is well formed, and ends, if the rules do.
"""

from dataclasses import replace

from algebra.rules.graph import SIDES, Move, Position, Rules
from algebra.terms.domains import Domain
from algebra.terms.logic import equal
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, Term, apply, const, var

TURN = var("turn'")  # the last coordinate: the mover's place among the SIDES


def turn_of(side: str) -> Term:
    return const(SIDES.index(side))


def other(side: str) -> str:
    return SIDES[1 - SIDES.index(side)]


def in_turns(rules: Rules) -> Rules:
    """Its moves have the numbers, the choices and the bounds of those of the rules, none of which may split.

    They keep their `by`, which is then only a label: `when` says whose turn it must be.
    """
    domains = {**rules.domains, TURN: Domain(INT, 0, 1)}
    return Rules(domains, rules.where, tuple(map(_in_turn, rules.moves)), rules.measure)


def _in_turn(move: Move) -> Move:
    if not move.by:
        return replace(move, parts=((*move.to, apply("add", ONE, apply("neg", TURN))),))
    when = apply("and", equal(TURN, turn_of(move.by)), move.when)
    return replace(move, when=when, parts=((*move.to, turn_of(other(move.by))),))


def with_turn(position: Position, side: str) -> Position:
    return (*position, SIDES.index(side))


def apart(position: Position) -> tuple[Position, str]:
    """The position without its turn, and the side that is to move."""
    return position[:-1], SIDES[position[-1]]
