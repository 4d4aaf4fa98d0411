"""`exists`, by naming a witness: the user's, or one guessed from small cases."""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache

from algebra.terms import folds
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import inside, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, implies
from algebra.terms.sorts import INT
from algebra.terms.tree import substitute
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly, pieces
from proofs.methods.parts import Prover
from proofs.methods.synthesis import atoms_of, formulas
from proofs.statement import Statement

_EXAMPLES = 24
_MOST_FORMULAS = 4_000
_MOST_GUESSES = 3


def by_witness(context: Context, statement: Statement, witness: Substitution, prove: Prover) -> Theorem | None:
    named = substitute(conj(inside(statement.exists), sure(statement.holds)), witness)
    theorem = prove(
        implies(inside(statement.forall), conj(defined(statement.assume), implies(inline(statement.assume), named)))
    )
    if theorem is None:
        return None
    facts = [theorem]
    *_, (_, node) = pieces(statement.obligation)
    for variable in statement.exists:
        while node.op == "and":
            node = node.args[-1]
        if node.op != "any":
            return None
        facts.append(kernel.law("instance", node, inline(witness[variable])))
        node = folds.part(node, inline(witness[variable]))
    return context.glue(statement.obligation, facts) or directly(context, statement.obligation, LEVELS[0], facts)


def guesses(context: Context, statement: Statement) -> Iterator[Substitution]:
    """Formulas for the integer variables of `exists` that work at every example tried."""
    unknowns = list(statement.exists)
    examples = _examples(context, statement)
    if not examples or len(unknowns) > 2 or any(unknown.sort != INT for unknown in unknowns):
        return
    atoms = {}
    for atom in atoms_of([statement.holds, statement.assume], frozenset(statement.forall)):
        if None not in (column := tuple(context.value(atom, point) for point in examples)):
            atoms[atom] = column
    test = conj(inside(statement.exists), statement.holds)

    @cache
    def works(example: int, values: tuple[int, ...]) -> bool:
        return bool(context.value(test, {**examples[example], **dict(zip(unknowns, values, strict=True))}, 2_000))

    candidates = formulas(atoms, _MOST_FORMULAS if len(unknowns) == 1 else 200, context.deadline)
    choices = ((one,) for one in candidates) if len(unknowns) == 1 else itertools.product(list(candidates), repeat=2)
    fitting = (
        dict(zip(unknowns, [term for term, _ in choice], strict=True))
        for choice in choices
        if all(works(i, tuple(column[i] for _, column in choice)) for i in reversed(range(len(examples))))
    )
    yield from itertools.islice(fitting, _MOST_GUESSES)


def _examples(context: Context, statement: Statement) -> Sequence[Point]:
    """The first points that meet the assumptions, and some further out."""
    everywhere = itertools.islice(points(list(statement.forall.values())), 1_000)
    candidates = (dict(zip(statement.forall, values, strict=True)) for values in everywhere)
    met = [point for point in candidates if context.value(statement.assume, point, 1_000)][:200]
    return met[: _EXAMPLES // 2] + met[_EXAMPLES // 2 :: 17]
