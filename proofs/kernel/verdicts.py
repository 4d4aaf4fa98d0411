"""From theorems and points to a verdict on a statement."""

from collections.abc import Sequence

from algebra.reals import Irrational
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import has_sort, inside, literal
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import reachable
from algebra.terms.logic import conj, negate, quantify
from algebra.terms.tree import Term, substitute
from proofs.kernel.evidence import Cause, Proof, Refutation, Theorem, require, require_premise, require_theorems, seal
from proofs.kernel.rules import EVALUATOR, believed, failure
from proofs.kernel.steps import Define
from proofs.statement import Statement


def possibility(statement: Statement) -> Term:
    """That some point meets the assumptions."""
    return quantify("any", list(statement.forall), conj(inside(statement.forall), sure(statement.assume)))


def prove(
    statement: Statement, theorem: Theorem, well_posed: Sequence[Theorem], example: Point | None, evaluator: Evaluator
) -> Proof:
    """The statement is true, and well posed. `well_posed` has the premises after the first, in any order.

    |- statement.obligation
    |- each of the statement's conditions
    |- the equation of each function that it uses, by `define`
    the example meets the assumptions; or, if there is none, |- possibility(statement)
    ----------------------------------------------------------------------------------
    the statement is proved
    """
    require_premise(theorem, statement.obligation, "prove")
    _require_conditions(statement.conditions(for_proof=True), well_posed)
    ending = {premise.by.function for premise in well_posed if isinstance(premise.by, Define)}
    for function in reachable(statement.body):
        require(function.transparent or function in ending, "prove", f"{function.name} may not end")
    trusts: set[str] = set()
    if example is None:
        require(_is_among(possibility(statement), well_posed), "prove", "it may be vacuous")
    else:
        _require_inside(statement, example, evaluator)
        require(not failure(statement.assume, example, evaluator), "prove", "the example misses the assumptions")
        trusts = believed(inside(statement.forall), evaluator) | believed(statement.assume, evaluator)
    rests_on = theorem.rests_on.union(trusts, *[premise.rests_on for premise in well_posed])
    return seal(
        Proof, statement=statement, theorem=theorem, well_posed=tuple(well_posed), example=example, rests_on=rests_on
    )


def denial(statement: Statement, point: Point) -> Term:
    """That the statement fails at a rational point."""
    return negate(_at(statement.obligation, statement, point))


def lack(statement: Statement, point: Point) -> Term:
    """That the statement has no value at a rational point."""
    return negate(_at(defined(statement.body), statement, point))


def refute(statement: Statement, point: Point, evaluator: Evaluator, theorems: Sequence[Theorem] = ()) -> Refutation:
    """Replay a counterexample. Where evaluation cannot end, as under `exists`, its `denial` may be proved instead.

    the point lies in the domains
    |- each of the statement's conditions
    the evaluator finds the statement false or undefined there; or |- denial(statement, point)
    ------------------------------------------------------------------------------------------
    the statement is refuted
    """
    _require_inside(statement, point, evaluator)
    _require_conditions(statement.conditions(for_proof=False), theorems)
    trusts = believed(inside(statement.forall), evaluator)
    cause = _proved_cause(statement, point, theorems)
    if cause is None:
        cause = failure(statement.body, point, evaluator)
        trusts |= {EVALUATOR, *believed(statement.body, evaluator)}
    require(cause is not None, "refute", "the statement holds at this point")
    rests_on = frozenset(trusts).union(*[theorem.rests_on for theorem in theorems])
    return seal(
        Refutation, statement=statement, point=dict(point), cause=cause, theorems=tuple(theorems), rests_on=rests_on
    )


def _proved_cause(statement: Statement, point: Point, theorems: Sequence[Theorem]) -> Cause | None:
    """Why the statement fails at the point, if the theorems say that it does."""
    if any(isinstance(value, Irrational) for value in point.values()):
        return None
    closed = [theorem for theorem in theorems if not theorem.term.free]
    if not closed or not _is_among(denial(statement, point), closed):
        return None
    return "undefined" if _is_among(lack(statement, point), closed) else "false"


def _is_among(term: Term, theorems: Sequence[Theorem]) -> bool:
    return any(theorem.term is term for theorem in theorems)


def _at(term: Term, statement: Statement, point: Point) -> Term:
    return substitute(term, {variable: literal(point[variable], variable.sort) for variable in statement.forall})


def _require_inside(statement: Statement, point: Point, evaluator: Evaluator) -> None:
    for variable in statement.forall:
        require(variable in point, "point", f"it has no value for {variable.data}")
        require(has_sort(point[variable], variable.sort), "point", f"its {variable.data} is not of the right sort")
    require(not failure(inside(statement.forall), point, evaluator), "point", "it is outside the domains")


def _require_conditions(conditions: Sequence[Term], theorems: Sequence[Theorem]) -> None:
    require_theorems("verdict", *theorems)
    require({*conditions} <= {theorem.term for theorem in theorems}, "verdict", "a condition is not proved")
