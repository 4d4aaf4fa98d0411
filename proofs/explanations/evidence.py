"""Reading the kernel's graph of theorems: what a step drew on, without the bookkeeping."""

from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass, field

from algebra.terms.functions import Function
from algebra.terms.logic import conj, disj, implies, negate
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, Term, rewrite
from proofs.kernel import Close, Define, Law, Theorem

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


def support(theorem: Theorem, lemmas: Collection[Theorem], argued: Collection[Theorem] = ()) -> Support:
    """What an argument about a game has shown counts as one induction."""
    found = Support()
    for step in below(theorem, {*lemmas, *argued}, inductions=False):
        if step in lemmas:
            found.lemmas[step] = None
        elif step in argued:
            found.inductions[step] = None
        elif isinstance(step.by, Close) and step.by.engine:
            found.engines[step.by.engine.name] = None
        elif isinstance(step.by, Define) and not step.by.function.about:
            found.definitions[step.by.function] = None
        elif isinstance(step.by, Law):
            found.laws[step.by.name] = None
        elif step.rule in ("induct", "evaluate") and essence(step.term) is not TRUE:
            (found.inductions if step.rule == "induct" else found.evaluations)[step] = None
    return found


def uses_of(name: str, theorems: Iterable[Theorem]) -> list[tuple[Term, ...]]:
    """The terms of each of these theorems that is this law."""
    return [theorem.by.terms for theorem in theorems if isinstance(theorem.by, Law) and theorem.by.name == name]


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


def settled(term: Term) -> Term:
    """Without the cases and comparisons that constants decide, such as whose turn is next."""

    def step(node: Term) -> Term:
        if node.op in COMPARISONS and not node.free and (known := simplify(node)).op == "const":
            return known
        if node.op == "ite" and node.args[0].op == "const":
            return node.args[1] if node.args[0].data else node.args[2]
        return node

    return essence(rewrite(term, step))
