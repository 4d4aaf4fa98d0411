"""What a kind of play must supply. Everything else about a game is read from its graph."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from algebra.rules.arguments import Argument, Scan
from algebra.rules.best import Contest
from algebra.rules.graph import Move, Position, Rules
from algebra.terms.domains import Domains, inside
from algebra.terms.functions import Function
from algebra.terms.logic import conj, equal
from algebra.terms.primitives import Value
from algebra.terms.sorts import Sort
from algebra.terms.tree import ZERO, Term

if TYPE_CHECKING:
    from algebra.rules.positions import Positions

ValueAt = Callable[["Quantity", Sequence[Term]], Term]  # a quantity as a term, given its index and a position
Functions = Mapping["Quantity", Function]


def by_calling(functions: Functions) -> ValueAt:
    return lambda quantity, arguments: functions[quantity](*arguments)


def by_formula(rules: Rules, formula: Term) -> ValueAt:
    """For a quantity whose rule looks at no other."""
    return lambda quantity, arguments: rules.at(formula, arguments[len(quantity.index) :])


class Flaw(NamedTuple):
    """The step of the textbook argument at which a wrong formula fails, for a learner."""

    step: str
    finding: str
    hint: str


class Standing(NamedTuple):
    """How a position stands for the player who is to move, in a kind of play that has only a few results."""

    outcome: Value  # of the quantity that says who wins
    worth: int  # higher is better
    noun: str
    adjective: str
    verb: str
    mark: str  # in a grid of text
    letter: str  # in a grid on a page


class Sequel(NamedTuple):
    """One thing that can come of a move."""

    position: Position
    next: int = 1  # who moves there, in seats after the mover
    chance: Value = 1
    score: Value = 0  # for the mover


@dataclass(frozen=True)
class Offer:
    """Something that the player to move may do."""

    worth: Value  # to that player, if all play perfectly afterwards
    sequels: tuple[Sequel, ...]

    @property
    def option(self) -> Position:
        """Where it leads, if nothing is left to chance."""
        (sequel,) = self.sequels
        return sequel.position


class Quantity(ABC):
    """Something that each position has, and that claims can name. It is fixed by the values one move away.

    A verdict trusts `rule`, which defines it. The arguments only propose, and the rest is words.
    """

    name: str
    meaning: str  # by which a certificate names its definition
    sort: Sort
    index: Domains = MappingProxyType({})  # what it takes before the position, as `points` takes a seat
    is_abbreviation = False  # its rule only combines other quantities at the same position
    noun: str  # in a sentence, and at the head of a column
    adjectives: tuple[str, str]  # of a condition: for a position where it is false, and one where it is true
    letter: str  # for an automaton that gives it
    definition_in_words: tuple[str, ...]  # for a student

    def here(self, rules: Rules, functions: Functions) -> Term:
        """Its value at the position that the coordinates give, and at the index 0."""
        return functions[self](*[ZERO for _ in self.index], *rules.coordinates)

    @abstractmethod
    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        """The definition: the value here, given the values at the options."""

    def guard(self, rules: Rules) -> Term:
        """Where it has a value."""
        return conj(inside(self.index), rules.legal) if self.index else rules.legal

    def measure(self, rules: Rules) -> tuple[Term, ...]:
        """What falls at each call in its rule. If the moves have none, none is to be searched for again."""
        return (*(rules.measure or (ZERO,)), *self.index)

    def contests(self, rules: Rules, value_at: ValueAt) -> list[Contest]:
        """Where its definition picks the best of the ways to move."""
        return []

    def obeyed(self, rules: Rules, formula: Term) -> list[Term]:
        """Conditions which together say that the formula follows the rule at this position."""
        return [equal(formula, self.rule(rules, by_formula(rules, formula)))]

    def argument(self, rules: Rules, functions: Functions, formula: Term) -> Argument | None:
        """The textbook's argument that it equals the formula, if there is one."""
        return None

    def partial_argument(self, rules: Rules, functions: Functions, premise: Term, conclusion: Term) -> Argument | None:
        """An argument for a claim about some positions only, if there is one that needs no formula for the others."""
        return None

    def why(self, positions: "Positions", position: Position) -> list[str]:
        """Why the position has its value, from those of its options. Each quantity that claims can name says this."""
        return []


class OfOptions(Quantity):
    """A quantity that the set of its values at the options decides, whatever the moves that lead there."""

    @abstractmethod
    def part(self, move: Move, value_at: ValueAt) -> Term:
        """What one move, in all the ways to make it, gives to `rule`."""

    @abstractmethod
    def combined(self, rules: Rules, parts: Sequence[Term]) -> Term:
        """The value here, from each move's part."""

    def rule(self, rules: Rules, value_at: ValueAt) -> Term:
        return self.combined(rules, [self.part(move, value_at) for move in rules.moves])

    @abstractmethod
    def argument(self, rules: Rules, functions: Functions, formula: Term) -> Argument: ...

    @abstractmethod
    def from_options(self, values: Sequence[Value]) -> Value:
        """The same rule, on values."""

    @abstractmethod
    def scans(self, rules: Rules, functions: Functions, claimed: Term) -> tuple[Scan, ...]:
        """Where its definition looks at the moves, for an argument that its value is `claimed`."""

    @abstractmethod
    def flaw(self, position: Position, said: Value, options: Mapping[Position, Value]) -> Flaw:
        """For a formula that gives these values, of which only the one that it `said` of the position is wrong."""


class Valuation(ABC):
    """A kind of play: the quantities that it gives to each position, and what they are worth to the players."""

    play: str  # as a file names it
    quantities: tuple[Quantity, ...]
    inner: tuple[Quantity, ...] = ()  # their definitions go through these, which claims cannot name
    outcome: Quantity  # says who wins, or by how much
    finest: Quantity  # tells the most; the others follow from it, and tables hold it
    adds_by_xor: OfOptions | None = None  # its value for games played side by side is the XOR of theirs
    standings: tuple[Standing, ...] = ()  # the worst first; there are none if the outcome is a number
    columns: tuple[str, ...]  # the fields of a row, after its position
    must_end = True  # whether the definitions mean the game only if all play ends
    players: int
    turns: str  # a sentence or two for a student: who moves when, and how play ends
    choosing: tuple[str, ...] = ()  # sentences on how a move is chosen, if that is more than trying to win
    ending: str  # a short sentence, on how play ends

    def from_finest(self, quantity: Quantity, finest: Term) -> Term:
        """Another quantity, in terms of the finest."""
        return finest

    def relation(self, rules: Rules, functions: Functions, quantity: Quantity) -> Argument | None:
        """The argument that `from_finest` is right."""
        return None

    def standing(self, outcome: Value) -> Standing:
        """For a kind of play that has standings."""
        (standing,) = [each for each in self.standings if each.outcome == outcome]
        return standing

    @abstractmethod
    def position_worth(self, outcome: Value) -> Value:
        """What a position with this outcome is worth to the player who is to move. Higher is better."""

    @abstractmethod
    def offers(self, positions: "Positions", position: Position) -> Iterable[Offer]:
        """All that the player to move may do, in the order in which it wins a tie."""

    @abstractmethod
    def row(self, position: Position, finest: Any) -> Any:
        """A table's row: a named tuple of the position, and then each quantity under its name."""
