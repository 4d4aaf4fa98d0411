"""What the methods share while they work on one claim."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.errors import TooHard, Undefined
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.primitives import Value
from algebra.terms.tree import Term
from proofs import kernel
from proofs.kernel import Engine, Substitution, Theorem
from proofs.methods.gaps import Gap

if TYPE_CHECKING:
    from proofs.methods.recursion import Argued

LINEAR = Encoding(products=False, quantifiers=False)
QUICK_STEPS = 50_000


class NamedMove(NamedTuple):
    number: int  # its place among the moves of the rules
    choices: tuple[Term, ...]


Strategy = tuple[NamedMove, ...]  # of which one is a good move, wherever one is needed


class Written(NamedTuple):
    """Moves with formulas for their choices, of which one is good at each position that is `ordered`."""

    moves: Strategy
    ordered: Term  # every position is symmetric to one that meets this


class Found(NamedTuple):
    theorem: Theorem
    moves: Strategy
    laws: Sequence[Theorem] = ()  # with these, it follows from the theorem by logic alone that one of them is good
    written: Written | None = None  # if `moves` are only those that exist: the formulas which showed that


class PlayedCase(NamedTuple):
    """A case of an induction along the play of a game."""

    premise: Term
    assumed: tuple[tuple[Term, ...], ...]  # the positions at which it was given the claim
    theorem: Theorem


@dataclass(frozen=True)
class Level:
    """How hard to try. The methods run at each level in turn, so easy claims stay quick."""

    depth: int  # how many times a definition is unfolded
    effort: int  # for Z3
    wide: bool  # whether to bring in the laws that seldom help

    @property
    def states(self) -> int:
        """For automata."""
        return min(self.effort**2 * 5_000, 1_000_000)


LEVELS = (Level(1, 3, False), Level(2, 8, True), Level(3, 25, True))


@dataclass(frozen=True)
class Hints:
    """A user's hints, as terms."""

    measure: tuple[Term, ...] = ()  # what to induct on
    smaller: tuple[Substitution, ...] = ()  # where to use the induction hypothesis
    facts: tuple[Theorem, ...] = ()  # instances of lemmas
    unfold: tuple[Term, ...] = ()  # terms to unfold, besides those in the goal
    witness: Substitution = field(default_factory=dict)
    strategy: Strategy = ()
    invariant: Term | None = None
    effort: int = 1  # multiplies each limit on Z3's work

    @property
    def given(self) -> bool:
        return self != Hints()

    @property
    def terms(self) -> list[Term]:
        substituted = [value for values in (*self.smaller, self.witness) for value in values.values()]
        return [
            *self.measure,
            *substituted,
            *[fact.term for fact in self.facts],
            *self.unfold,
            *filter(None, [self.invariant]),
        ]


@dataclass
class Context:
    deadline: Deadline
    evaluator: Evaluator
    lemmas: Sequence[Theorem] = ()  # to be instantiated wherever they match
    hints: Hints = field(default_factory=Hints)
    faults: dict[str, None] = field(default_factory=dict)  # methods that broke, for an undecided claim
    gaps: dict[object, Gap] = field(default_factory=dict)  # where proofs stopped, by what was to be shown
    remarks: list[str] = field(default_factory=list)  # what a method found on the way to its proof
    consulted: set[str] = field(default_factory=set)  # fast code that a search ran itself, for `rests_on`
    arguments: dict[Theorem, "Argued"] = field(default_factory=dict)  # behind theorems about a graph of moves
    along: dict[Theorem, tuple[PlayedCase, ...]] = field(default_factory=dict)  # behind inductions along the play
    falsifiable: bool = False  # whether the last goal that failed was found false, as far as its engine could see
    blind: bool = False  # for an audit: a goal goes to the engines even where examples show that it is false

    def close(self, goal: Term, facts: Sequence[Theorem], engine: Engine | None) -> Theorem | None:
        if isinstance(engine, Z3):
            engine = replace(engine, effort=engine.effort * self.hints.effort)
        outcome = kernel.close(goal, facts, engine, self.deadline)
        if isinstance(outcome, Theorem):
            return outcome
        self.falsifiable = outcome.status == "falsifiable"
        return None

    def glue(self, goal: Term, facts: Sequence[Theorem | None]) -> Theorem | None:
        """A goal that follows from the facts by logic and linear arithmetic alone."""
        known = [fact for fact in facts if fact]
        return self.close(goal, known, Z3(LINEAR, effort=50)) if len(known) == len(facts) else None

    def value(self, term: Term, point: Point | None = None, steps: int = QUICK_STEPS) -> Value:
        """The term's value, or None if it has none or that takes long to find."""
        self.evaluator.allow(steps)
        try:
            return self.evaluator.value(term, point)
        except (Undefined, TooHard):
            return None

    def fails(self, condition: Term, point: Point, steps: int = QUICK_STEPS) -> bool | None:
        """Whether the condition is false or undefined here; None if that takes long to find."""
        self.evaluator.allow(steps)
        try:
            return not self.evaluator.value(condition, point)
        except Undefined:
            return True
        except TooHard:
            return None

    def evaluate(self, condition: Term, steps: int = QUICK_STEPS) -> Theorem | None:
        self.evaluator.allow(steps)
        try:
            return kernel.evaluate(condition, {}, self.evaluator, bare=True)
        except (kernel.Fails, TooHard):
            return None
