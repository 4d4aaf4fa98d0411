"""Reading the kernel's graph of theorems: what a step drew on, without the bookkeeping."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from algebra.terms.functions import Function
from algebra.terms.logic import conj, disj, implies, negate
from algebra.terms.tree import TRUE, Term, rewrite
from proofs.kernel import Theorem

_DEFINING = ("define", "total")


@dataclass
class Support:
    """All that was at hand for a step. An engine is given more than it needs, and does not say what it used."""

    engines: dict[str, None] = field(default_factory=dict)
    definitions: dict[Function, None] = field(default_factory=dict)
    laws: dict[str, None] = field(default_factory=dict)
    lemmas: dict[Theorem, None] = field(default_factory=dict)
    inductions: dict[Theorem, None] = field(default_factory=dict)
    evaluations: dict[Theorem, None] = field(default_factory=dict)


def below(theorem: Theorem, lemmas: Container[Theorem], inductions: bool = True) -> Iterator[Theorem]:
    """The theorem and its premises, each once. Lemmas and definitions are not entered, nor inductions if not asked."""
    seen, stack = set(), [theorem]
    while stack:
        if (step := stack.pop()) not in seen:
            seen.add(step)
            yield step
            if step not in lemmas and step.rule not in _DEFINING and (inductions or step.rule != "induct"):
                stack += reversed(step.premises)


def support(theorem: Theorem, lemmas: Container[Theorem]) -> Support:
    found = Support()
    for step in below(theorem, lemmas, inductions=False):
        if step in lemmas:
            found.lemmas[step] = None
        elif step.rule == "close" and step.data:
            found.engines[step.data.name] = None
        elif step.rule == "define" and not step.data[0].about:
            found.definitions[step.data[0]] = None
        elif step.rule == "law":
            found.laws[step.data[0]] = None
        elif step.rule in ("induct", "evaluate") and essence(step.term) is not TRUE:
            (found.inductions if step.rule == "induct" else found.evaluations)[step] = None
    return found


def essence(term: Term) -> Term:
    """The condition without its clauses that a function has a value."""

    def step(node: Term) -> Term:
        if node.op == "call" and node.data.about:
            return TRUE
        connective = {"and": conj, "or": disj, "implies": implies, "not": negate}.get(node.op)
        if connective:
            return connective(*node.args)  # type: ignore[operator, no-any-return]
        return TRUE if node.op == "all" and node.args[3] is TRUE else node

    return rewrite(term, step)
