"""What an explanation, or a chapter of the book, asks about the subject of a claim."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from algebra.terms.domains import Domains
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, reachable
from algebra.terms.tree import Term, const, substitute
from proofs.checking.report import is_internal
from proofs.claims.subject import Setting, Subject
from proofs.explanations import claims
from proofs.explanations.document import Block, Line, Math
from proofs.explanations.study import Study
from proofs.explanations.wording import Words
from proofs.hooks import Late
from proofs.statement import Statement

S = TypeVar("S", bound=Subject | None)

_LARGEST_WRITTEN = 10**12  # a longer number would swamp the formula that it is put into


class Narrator(Generic[S]):
    """This one serves a claim with no subject. Each kind of subject has a subclass, which `narrator_of` finds."""

    # Builds what a chapter opens with, from the subject, the chapter's results and a timeout. See pages/toys.py.
    toy: Late[Callable[..., Any]] = Late("proofs.pages.toys:of_numbers")

    def __init__(self, subject: S) -> None:
        self.subject = subject

    def words(self, statement: Statement) -> Words:
        return Words(statement.names)

    def rules(self, study: Study) -> list[Block]:
        return []

    def explained(self, statement: Statement) -> set[Function]:
        """The functions that the rules explain, and which so need no definition."""
        named = {term.data for term in statement.names if term.op == "call"}
        return named | set(filter(is_internal, reachable(statement.body)))

    def claim(self, statement: Statement) -> list[Block]:
        subject: Subject | None = self.subject
        setting = subject.draft if subject else Setting()
        return claims.stated(statement, self.words(statement), setting)

    def scope(self, statement: Statement) -> tuple[list[Line], Domains, Term]:
        """For a statement in one line: what it ranges over in words, and the variables and assumption that remain."""
        return [], statement.forall, statement.assume

    def conclusion(self, statement: Statement) -> Line:
        """For a statement in one line."""
        return [Math(statement.holds, statement.names)]

    def small_cases(self, study: Study) -> list[Block]:
        return claims.small_cases(study)

    def worked_out(self, study: Study) -> list[Block]:
        """The cases of a claim that was proved by computing them."""
        return []

    def counterexample(self, study: Study, point: Point) -> Line:
        """The sentences that introduce it."""
        if not point:
            return []
        return ["Take ", *study.point(point), ".", *if_smallest(study)]

    def at_point(self, term: Term, point: Point) -> Term:
        """With its variables' values put in, if they are all small integers."""
        if all(type(point[v]) is int and abs(point[v]) < _LARGEST_WRITTEN for v in term.free):
            return substitute(term, {v: const(point[v]) for v in term.free})
        return term

    def played_out(self, study: Study, point: Point) -> list[Block]:
        """Play from a counterexample. It may raise OutOfTime or TooHard."""
        return []

    play_shows_failure = False  # if so, where a counterexample is played out, the claim's values are left unsaid


def if_smallest(study: Study) -> Line:
    return [" This is the smallest counterexample."] if study.result.smallest else []
