"""Conway's order, between a position and the game number + *nimber.

G >= H unless some move of Right's in G leads to a game <= H, or some move of Left's in H leads to a game >= G.

H is in its canonical form. With a nimber, either player may lower that. Without one, Left may take off the worth of
the number's last binary place, and Right may add it; but in a whole number, only so as to come nearer to 0.
"""

from types import MappingProxyType

from algebra.rules.graph import LEFT, RIGHT, Move, Rules
from algebra.rules.turns import other
from algebra.rules.valuations.valuation import Quantity, ValueAt
from algebra.terms.domains import NAT, Domain
from algebra.terms.logic import conj, disj, equal, implies, negate
from algebra.terms.sorts import BOOL, REAL
from algebra.terms.tree import TRUE, ZERO, Term, apply, const, fold, var

NUMBER, NIMBER, _LOWER = var("number'", REAL), var("nimber'"), var("lower'")
INDEX = MappingProxyType({NUMBER: Domain(REAL), NIMBER: NAT})


def places(number: Term) -> Term:
    return apply("places", number)


def is_dyadic(number: Term) -> Term:
    return apply("ge", places(number), ZERO)


def last_place(number: Term) -> Term:
    """The worth of its last binary place, or 1 if it is whole."""
    return apply("pow", const(2), apply("neg", places(number)))


def favours(side: str, number: Term, than: Term) -> Term:
    """Left likes numbers to be greater, and Right smaller."""
    return apply("gt" if side == LEFT else "lt", number, than)


def given_up(side: str, number: Term, amount: Term) -> Term:
    return apply("add", number, apply("neg", amount) if side == LEFT else amount)


class AsGood(Quantity):
    """That the position is at least as good for one side as number + *nimber: that side wins the difference second."""

    sort = BOOL
    index = INDEX

    def __init__(self, side: str, meaning: str) -> None:
        self.side, self.meaning, self.name = side, meaning, meaning.replace(" ", "_")

    @property
    def opposite(self) -> "AsGood":
        return AT_MOST if self is AT_LEAST else AT_LEAST

    def guard(self, rules: Rules) -> Term:
        return conj(is_dyadic(NUMBER), super().guard(rules))

    def measure(self, rules: Rules) -> tuple[Term, ...]:
        return (*(rules.measure or (ZERO,)), NIMBER, places(NUMBER), apply("abs", apply("floor", NUMBER)))

    def part(self, move: Move, value_at: ValueAt) -> Term | None:
        """That this move does not save the other side, if it is theirs."""
        if not move.is_open_to(other(self.side)):
            return None
        return move.over("all", negate(value_at(self.opposite, (*INDEX, *move.to))))

    def in_nimber(self, rules: Rules, value_at: ValueAt) -> Term:
        """Nor does a move in the nimber."""
        saves = value_at(self.opposite, (NUMBER, _LOWER, *rules.coordinates))
        return fold("all", _LOWER, apply("range", ZERO, NIMBER), TRUE, negate(saves))

    @property
    def next_number(self) -> Term:
        """Where a move in the number leads."""
        return given_up(self.side, NUMBER, last_place(NUMBER))

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        has_move = conj(equal(NIMBER, ZERO), disj(favours(self.side, NUMBER, ZERO), apply("gt", places(NUMBER), ZERO)))
        in_number = implies(has_move, negate(value_at(self.opposite, (self.next_number, ZERO, *rules.coordinates))))
        in_position = filter(None, [self.part(move, value_at) for move in rules.moves])
        return conj(*in_position, self.in_nimber(rules, value_at), in_number)


AT_LEAST, AT_MOST = AsGood(LEFT, "at least"), AsGood(RIGHT, "at most")
