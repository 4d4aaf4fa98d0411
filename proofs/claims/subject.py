"""A subject is what a group of claims is about, such as a game. It brings variables, names and methods of its own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from algebra.errors import IllPosed, InputError
from algebra.language.names import Names
from algebra.language.scope import Generic
from algebra.terms.domains import Domains
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function
from algebra.terms.sorts import Sort
from algebra.terms.tree import TRUE, Term
from proofs.kernel import Theorem
from proofs.methods.searching.search import Search
from proofs.statement import Statement

if TYPE_CHECKING:
    from proofs.methods.context import Context, Level, Strategy


@dataclass
class Candidate:
    """A counterexample from a subject's own search. The kernel still replays it."""

    point: Point
    smallest: bool
    theorems: list[Theorem] = field(default_factory=list)  # that it fails there, where evaluation cannot show it
    explanation: str = ""  # of those theorems


@dataclass
class Setting:
    """What a claim is read and decided in. This plain one has no subject."""

    variables: Domains = field(default_factory=dict)  # quantified in every claim
    legal: Term = TRUE  # assumed in every claim
    names: Mapping[str, Term] = field(default_factory=dict)
    conditions: tuple[Theorem, ...] = ()  # that the rules are well formed
    doubt: str = ""  # why nothing about it can be proved
    elsewhere: Mapping[str, Generic] = field(default_factory=dict)  # what those names mean when they are called
    spare: Sequence[str] = ()  # those of its names that give way to a user's variable or function

    def function(self, name: str) -> Function:
        """The function behind one of its names. It takes any index, then a position, and then the parameters."""
        raise NotImplementedError

    def search(self, context: "Context", statement: Statement) -> Search:
        """The search, whose order says which counterexample is the smallest."""
        return Search(statement, context.evaluator)

    def shorthand(self, key: str, read: Callable[[str, Sort], Term]) -> Term:
        """What a claim says that has one of the subject's `shorthands`. `read` gives a key's expression."""
        raise NotImplementedError

    def short_names(self, *terms: Term) -> dict[Term, str]:
        """How a statement with these terms is printed: `losing` for losing(n)."""
        return {term: name for name, term in self.names.items()}

    def framed(self, statement: Statement) -> Statement:
        """What a claim in the subject's variables says of the subject."""
        return statement

    def admit(self, context: "Context", statement: Statement) -> None:
        """Have the kernel admit those of the statement's functions that the general method would find hard."""

    def is_slow_to_admit(self, statement: Statement) -> bool:
        """Whether that may take long, though its functions are all known to end. Small cases then come first."""
        return False

    def prepare_views(self, context: "Context", statement: Statement) -> None:
        """Make it easier to reason about the admitted definitions that borrow its functions."""

    def prove(self, context: "Context", statement: Statement, level: "Level") -> Theorem | None:
        return None

    def needs_own_methods(self, statement: Statement) -> bool:
        """If so, the general methods get only a short try, unless there are hints for them."""
        return False

    def lacks(self, statement: Statement) -> str:
        """What its own methods would need, for a claim on which none of them could begin."""
        return ""

    def is_hopeless(self, statement: Statement) -> bool:
        """Whether its own methods found the statement false, so that the general ones need not try."""
        return False

    def hunt(self, context: "Context", statement: Statement, level: "Level") -> Candidate | str | None:
        """A counterexample, or else in words how far there is none."""
        return None

    def require_sound_at(self, context: "Context", point: Point) -> None:
        """Raise IllPosed if it is the rules, and not the claim, that fail at a counterexample."""

    def explain(self, context: "Context", statement: Statement, point: Point) -> list[str]:
        return []

    def wrong_hints(self, context: "Context", statement: Statement, verdict: str) -> Iterator[str]:
        """A warning for each of the claim's hints about the subject that is seen to be wrong."""
        yield from ()

    def counterexample(self, point: Point) -> dict[str, Any]:
        """A point as a result shows it."""
        return {variable.data: value for variable, value in point.items()}


class Subject:
    """The base of the classes that a claim takes as its `game`. These members are for the checker, not for users."""

    names: Names  # the declarations that it brings into scope
    draft: Setting  # enough to read a claim in, with no solver run
    shorthands: Sequence[str] = ()  # the keys that its claims may have in place of `holds`
    takes_invariant = False
    given_moves: Sequence[Any] = ()  # as their author gave them
    remake: Callable[..., "Subject"]  # if there are any: the same subject, given other `moves`

    def examine(self, context: "Context") -> Setting:
        """The setting for deciding claims, once the rules are seen to be well formed. Raises IllPosed otherwise."""
        if "_examined" not in vars(self):
            try:
                outcome: Setting | IllPosed = self._setting(context)
            except IllPosed as error:
                outcome = IllPosed(str(error), error.point)  # without its traceback, which holds the whole check
            if context.deadline.fault and isinstance(outcome, Setting):
                return outcome  # the next claim may find the engine working
            # No thread waits for another, whose deadline may be later. The first to finish speaks for all.
            vars(self).setdefault("_examined", (outcome, context.deadline.missed))
        examined: tuple[Setting | IllPosed, bool] = vars(self)["_examined"]
        outcome, hurried = examined
        context.deadline.missed |= hurried
        if isinstance(outcome, IllPosed):
            raise IllPosed(str(outcome), outcome.point)
        return outcome

    def _setting(self, context: "Context") -> Setting:
        return self.draft

    def wrong_hints(self, context: "Context") -> Iterator[str]:
        """A warning for each of its own hints that is seen to be wrong."""
        yield from ()

    def standing_lemmas(self) -> Sequence[str]:
        """The ids of the library's claims that every claim about it may use."""
        return ()

    def read_strategy(self, written: Sequence[Any], read: Callable[[str, Any], Term]) -> "Strategy":
        raise InputError("this game takes no strategy")
