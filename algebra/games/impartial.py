"""Impartial games on tuples of natural numbers: their rules, and `losing` and `grundy` defined from those rules."""

from dataclasses import dataclass

from algebra.terms.tree import Term


@dataclass(frozen=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may move to the position `to`."""

    name: str
    choose: tuple[Term, ...]
    when: Term
    to: tuple[Term, ...]  # one integer term for each coordinate
    # For each chosen variable, a (low, high) with low <= k < high whenever the move is allowed. They may mention
    # the coordinates and the variables chosen earlier. They play no part in the rules: they make them computable.
    bounds: tuple[tuple[Term, Term], ...] = ()


@dataclass(frozen=True)
class Rules:
    coordinates: tuple[Term, ...]  # the position's variables, then the parameters, which every move keeps
    legal: Term  # the coordinates are non-negative, and `where` holds
    moves: tuple[Move, ...]
    misere: bool = False
