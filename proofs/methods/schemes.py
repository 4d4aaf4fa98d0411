"""Small lemmas about integers, each proved the first time that a method needs an instance of it."""

from collections.abc import Callable, Sequence

from algebra.engines.smt import Z3
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, apply, rewrite, var
from algebra.threads import cached_property
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context

Proving = Callable[..., Theorem | None]  # from a context, the lemma and its variables


def _parsed(text: str, names: Sequence[Term]) -> Term:
    """Its powers are those of integers, which a lemma speaks of only where the exponent is not negative."""
    term = parse(text, Scope().binding(names))
    return simplify(rewrite(term, _on_integers))


def _on_integers(node: Term) -> Term:
    if node.op == "whole" and node.args[0].sort == INT:
        return node.args[0]
    return apply("ipow", *node.args) if node.op == "pow" else node


def read(text: str, names: Sequence[Term]) -> list[Term]:
    """Terms with commas between them."""
    return [_parsed(each, names) for each in text.split(", ")]


def _by_z3(context: Context, goal: Term, *_: Term) -> Theorem | None:
    return context.close(goal, [], Z3(effort=25))


class Scheme:
    def __init__(self, names: str, text: str, prove: Proving = _by_z3) -> None:
        self._variables, self._text, self._prove = [var(name) for name in names.split()], text, prove
        self._theorem: Theorem | None = None

    @cached_property
    def _term(self) -> Term:
        return _parsed(self._text, self._variables)

    def at(self, context: Context, *terms: Term) -> list[Theorem]:
        """The lemma with these terms for its variables; or nothing, if its proof ran out of time."""
        self._theorem = self._theorem or self._prove(context, self._term, *self._variables)
        if self._theorem is None:
            return []
        return [kernel.instantiate(self._theorem, dict(zip(self._variables, terms, strict=True)))]
