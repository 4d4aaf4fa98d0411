"""Taking a goal apart: each side of an `and` alone, and each `all` for one arbitrary element."""

from collections.abc import Callable

from algebra.terms import folds
from algebra.terms.logic import conj, implies, within
from algebra.terms.tree import TRUE, Term, fresh, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context

Prover = Callable[[Term], Theorem | None]


def by_parts(context: Context, goal: Term, prove: Prover) -> Theorem | None:
    return by_elements(context, goal, lambda part, elements: prove(part))


def by_elements(
    context: Context,
    goal: Term,
    prove: Callable[[Term, list[Term]], Theorem | None],
    opens: Callable[[Term], bool] = lambda quantifier: True,
) -> Theorem | None:
    """Each part is given to `prove` with the variables that stand for its elements, outermost first."""
    facts: list[Theorem] = []

    def settle(premise: Term, term: Term, chosen: dict[Term, Term]) -> bool:
        """`chosen` maps each arbitrary element to the one that would make its `all` false."""
        if term.op == "and":
            return all(settle(premise, part, chosen) for part in term.args)
        if term.op == "implies":
            return settle(conj(premise, term.args[0]), term.args[1], chosen)
        if term.op == "all" and opens(term):
            element = fresh(term.args[0].data, term.args[0].sort, [goal, *chosen])
            actual = substitute(term, chosen)
            facts.append(kernel.law("witness", actual))
            inside = conj(premise, within(element, term.args[1]))
            return settle(inside, folds.part(term, element), {**chosen, element: folds.chosen(actual)})
        if theorem := prove(implies(premise, term), list(chosen)):
            facts.append(kernel.instantiate(theorem, chosen))
        return theorem is not None

    return context.glue(goal, facts) if settle(TRUE, goal, {}) else None
