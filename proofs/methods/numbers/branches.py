"""The ways in which a goal could fail, each as a list of conditions with no connective."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from algebra.engines.smt import Z3
from algebra.terms import folds
from algebra.terms.logic import conj, equal, negate, within
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import QUANTIFIERS, Term
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LINEAR, Context

_MOST_BRANCHES = 32

Refuter = Callable[[Sequence[Term]], list[Theorem] | None]  # what contradicts the conditions, by linear arithmetic


def by_branches(context: Context, goal: Term, refute: Refuter) -> Theorem | None:
    facts: list[Theorem] = []
    branches = list(islice(_branches([(simplify(goal), False)], facts), _MOST_BRANCHES + 1))
    if len(branches) > _MOST_BRANCHES:
        return None
    refuted: list[Theorem] = []
    for branch in branches:
        denial = negate(conj(*branch))
        if not context.close(denial, refuted, Z3(LINEAR)):
            found = refute(branch)
            if found is None or not (theorem := context.glue(denial, found)):
                return None
            refuted.append(theorem)
    return context.glue(goal, [*dict.fromkeys(facts), *refuted])


def _branches(pending: list[tuple[Term, bool]], facts: list[Theorem]) -> Iterator[list[Term]]:
    """Each pending condition has the truth that goes with it. An element that must exist gets its name."""
    if not pending:
        yield []
        return
    (term, true), *rest = pending
    if (choices := _choices(term, true, facts)) is not None:
        for choice in choices:
            yield from _branches([*choice, *rest], facts)
        return
    if term.op == "ne":
        term, true = equal(*term.args), not true
    for branch in _branches(rest, facts):
        yield [term if true else negate(term), *branch]


def _choices(term: Term, true: bool, facts: list[Theorem]) -> list[list[tuple[Term, bool]]] | None:
    if term.op == "not":
        return [[(term.args[0], not true)]]
    if term.op in ("and", "or", "implies"):
        parts = [(arg, true != (term.op == "implies" and place == 0)) for place, arg in enumerate(term.args)]
        return [parts] if (term.op == "and") == true else [[part] for part in parts]
    if term.op == "eq" and term.args[0].sort == BOOL:
        left, right = term.args
        return [[(left, each), (right, each == true)] for each in (True, False)]
    if term.op in QUANTIFIERS and (term.op == "any") == true:
        facts.append(kernel.law("witness", term))
        element = folds.chosen(term)
        return [[(simplify(within(element, term.args[1])), True), (simplify(folds.part(term, element)), true)]]
    return None
