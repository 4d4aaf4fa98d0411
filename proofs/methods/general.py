"""Small general lemmas, written in the language. Each is proved when it is first needed, and kept for the process."""

from collections.abc import Callable
from functools import cache

from algebra.engines.smt import Z3
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import Term, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context

Proof = Callable[..., Theorem | None]  # from a context, the lemma and its variables
_EFFORT = 30


class Lemma:
    """Calling it gives the lemma at some terms; or nothing, if an engine gave up on it. x, y and z are reals."""

    def __init__(self, letters: str, text: str, proof: Proof) -> None:
        self._letters, self._text, self._proof = letters, text, proof
        self._theorem: Theorem | None = None  # two threads may both prove it, which does no harm

    def __call__(self, context: Context, *terms: Term) -> list[Theorem]:
        variables, goal = _read(self._letters, self._text)
        if self._theorem is None:
            plain = Context(context.deadline, context.evaluator)
            self._theorem = self._proof(plain, goal, *variables)
        if self._theorem is None:
            return []
        return [kernel.instantiate(self._theorem, dict(zip(variables, terms, strict=True)))]


def lemma(letters: str, text: str) -> Callable[[Proof], Lemma]:
    """Decorates the proof."""
    return lambda proof: Lemma(letters, text, proof)


def plain_lemma(letters: str, text: str) -> Lemma:
    """One that Z3 proves with no help."""
    return Lemma(letters, text, lambda context, goal, *_: context.close(goal, [], Z3(effort=_EFFORT)))


@cache
def _read(letters: str, text: str) -> tuple[list[Term], Term]:
    variables = [var(letter, REAL if letter in "xyz" else INT) for letter in letters.split()]
    return variables, parse(text, Scope().binding(variables), BOOL)
