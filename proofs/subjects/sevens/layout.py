"""The variables that stand for a position in a claim."""

from typing import NamedTuple

from algebra.games.sevens.positions import LETTERS, Position
from algebra.terms.domains import literal
from algebra.terms.evaluate import Point
from algebra.terms.sorts import BOOL, INT, list_of
from algebra.terms.tree import Term, apply, var

STEPS_A_POINT = 3_000_000  # of the evaluator, for a claim at one position


class Layout(NamedTuple):
    suits: tuple[Term, ...]  # A, B, C, ...
    hands: tuple[Term, ...]  # y, z, h3, h4, ...
    first: Term

    @staticmethod
    def of(players: int, suits: int) -> "Layout":
        hands = ["y", "z", *[f"h{seat}" for seat in range(3, players)]][: players - 1]
        return Layout(tuple(var(name, list_of(BOOL)) for name in LETTERS[:suits]), tuple(map(var, hands)), var("first"))

    def point(self, position: Position) -> Point:
        values = (*position.suits, *position.hands, position.first)
        return dict(zip((*self.suits, *self.hands, self.first), values, strict=True))

    def position(self, point: Point) -> Position:
        return Position(tuple(point[v] for v in self.suits), tuple(point[v] for v in self.hands), point[self.first])

    def is_asked(self, node: Term) -> bool:
        """Whether this is a call on the whole position and a constant, as `wins` and `rank` are."""
        if node.op != "call" or len(node.args) != 4 or node.args[3].op != "const":
            return False
        suits, hands = literal((), list_of(list_of(BOOL))), literal((), list_of(INT))
        for suit in reversed(self.suits):
            suits = apply("cons", suit, suits)
        for hand in reversed(self.hands):
            hands = apply("cons", hand, hands)
        return node.args[:3] == (suits, hands, self.first)

    def only_suit(self, node: Term) -> Term | None:
        """The suit, if this is a number or a condition that depends on one suit and on nothing else."""
        alone = len(node.free) == 1 and node.free <= {*self.suits} and node.sort in (BOOL, INT)
        return next(iter(node.free)) if alone else None
