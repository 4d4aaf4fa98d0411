"""A subject's values under a name of their own, so that a claim can speak of several games, or of other parameters."""

from algebra.language.declarations import Supplied
from algebra.limits import CLAIM_SECONDS, Deadline, deep_stack
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function, Note, reachable
from algebra.terms.tree import Term
from proofs.claims.subject import Setting, Subject
from proofs.methods.context import Context

_SETTING = Note[Setting]()  # in which a borrowed function was defined


class Borrowed(Supplied):
    """A quantity such as `lead` or `points`, as a function of any seat, all the coordinates and the parameters.

    It is the very function that claims about the subject speak of, so a lemma serves both.
    """

    def __init__(self, name: str, subject: Subject, quantity: str) -> None:
        super().__init__(name, ())
        self.subject, self._quantity = subject, quantity

    @property
    def draft(self) -> Function:
        return self.subject.draft.function(self._quantity)

    def function(self) -> Function:
        """This examines the subject, unless that has been done."""
        with deep_stack(), (deadline := Deadline(CLAIM_SECONDS)).watched():
            setting = self.subject.examine(Context(deadline, Evaluator(deadline)))
        _SETTING.put(function := setting.function(self._quantity), setting)
        return function


def settings_behind(term: Term) -> list[Setting]:
    """Of the borrowed functions that it uses. The kernel demands their conditions, as it does in any claim."""
    return list(filter(None, map(_SETTING.get, reachable(term))))
