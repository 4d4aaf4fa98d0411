"""The kernel: the only code that makes a theorem, a proof or a refutation. It knows no game.

A theorem is a condition that holds for all values of its free variables. There are seven ways to get one:

    law          a fact about a built-in function or a fold, from algebra/laws.py
    define       the equations of functions whose recursion is proved to end
    total        that such functions have a value wherever their guards hold
    instantiate  a theorem with terms put for its variables; unfolding a definition is this
    induct       well-founded induction
    evaluate     the exact evaluator finds it true at every point of a finite domain
    close        an engine finds that it follows from other theorems

`prove` and `refute` turn theorems and points into verdicts on a statement. The methods that call these rules can
be wrong without harm: a rule that is not given the right premises raises Refused.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NoReturn

from algebra import laws
from algebra.engines.answer import Answer
from algebra.engines.digits import Automata
from algebra.engines.polynomials import SymPy
from algebra.engines.smt import Z3
from algebra.errors import TooHard, Undefined
from algebra.limits import Deadline
from algebra.reals import Irrational
from algebra.terms.definedness import at_every_step, defined, has_value, requirement, sure
from algebra.terms.domains import Domains, has_sort, inside, literal, points
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import Function, inline, reachable
from algebra.terms.logic import conj, equal, falls, implies, negate, quantify
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, Term, substitute
from proofs.statement import Statement

Engine = Z3 | SymPy | Automata
Measures = Mapping[Function, Sequence[Term]]
Substitution = Mapping[Term, Term]

EVALUATOR = "exact evaluation"


class Refused(Exception):
    """A rule was not given what it needs."""


class Fails(Refused):
    """`evaluate` met a point where its condition is false or undefined."""

    def __init__(self, point: Point) -> None:
        super().__init__("the condition fails at a point")
        self.point = point


class _Sealed:
    """Made only by `_seal`, and never changed, copied into something else, or subclassed outside this file."""

    def __new__(cls, *args: object, **fields: object) -> NoReturn:
        raise TypeError(f"only the kernel's rules make a {cls.__name__}")

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            raise TypeError("the kernel's classes cannot be extended")


def _seal(kind: type[Any], **fields: object) -> Any:
    made = object.__new__(kind)
    made.__dict__.update(fields)
    return made


@dataclass(frozen=True, eq=False, repr=False)
class Theorem(_Sealed):
    term: Term
    rule: str
    premises: tuple["Theorem", ...]
    data: Any  # with the premises, all that is needed to apply the rule again
    rests_on: frozenset[str]


@dataclass(frozen=True, eq=False, repr=False)
class Proof(_Sealed):
    statement: Statement
    theorem: Theorem
    well_posed: tuple[Theorem, ...]
    example: Point | None
    rests_on: frozenset[str]


@dataclass(frozen=True, eq=False, repr=False)
class Refutation(_Sealed):
    statement: Statement
    point: Point
    cause: Literal["false", "undefined"]
    theorems: tuple[Theorem, ...]  # none if evaluation alone shows it
    rests_on: frozenset[str]


def _theorem(term: Term, rule: str, premises: Iterable[Theorem], data: Any, trusts: Iterable[str] = ()) -> Theorem:
    premises = tuple(premises)
    _require(term.sort == BOOL and all(type(premise) is Theorem for premise in premises), rule, "needs theorems")
    rests_on = frozenset(trusts).union(*[premise.rests_on for premise in premises])
    theorem: Theorem = _seal(Theorem, term=term, rule=rule, premises=premises, data=data, rests_on=rests_on)
    return theorem


def _require(condition: object, rule: str, complaint: str) -> None:
    if not condition:
        raise Refused(f"{rule}: {complaint}")


def _expect(theorem: Theorem, term: Term, rule: str) -> None:
    _require(type(theorem) is Theorem and theorem.term is term, rule, "its premise is not the one that it needs")


def law(name: str, *args: Term) -> Theorem:
    return _theorem(inline(laws.law(name, *args)), "law", [], (name, args))


def termination(measures: Measures) -> Term:
    """What `define` needs: within a group of functions, each call that can be reached lowers the measure."""

    def lowers(caller: Function) -> Term:
        def demand(node: Term) -> Term:
            if node.op != "call" or node.data not in measures:
                return TRUE
            guard, *measure = (node.data.at(term, node.args) for term in (node.data.guard, *measures[node.data]))
            return implies(guard, falls(measure, measures[caller]))  # outside its guard, a function calls nothing

        return implies(inline(caller.guard), at_every_step(caller.body, demand))

    return conj(*map(lowers, measures))


def define(measures: Measures, ends: Theorem) -> dict[Function, Theorem]:
    """The equation of each function in a group that call one another, and of the condition that it has a value."""
    equations = {}
    for function, measure in measures.items():
        group = {other for other in function.group if not other.transparent} or {function}
        _require(group == measures.keys() and not function.transparent and not function.about, "define", "not a group")
        unguarded = all(other.guard is TRUE for other in function.group if other.transparent)
        _require(unguarded, "define", "an abbreviation in the group has a guard, which the equation would leave out")
        _require(not function.solver or function.solver.trusted, "define", f"{function.name} is only a program")
        _require(all(part.sort == INT and part.free <= {*function.parameters} for part in measure), "define", "measure")
        before = reachable(*[term for other in measures for term in (other.guard, *measures[other])])
        _require(group.isdisjoint(before), "define", "a guard or a measure calls the function that it is for")
        for each in filter(None, [function, has_value(function)]):
            equation = implies(each.guard, equal(each(*each.parameters), each.body))
            equations[each] = _theorem(inline(equation), "define", [ends], (each, dict(measures)))
    _expect(ends, termination(measures), "define")
    return equations


def safety(group: Iterable[Function]) -> Term:
    """What `total` needs: within its guard, no function of the group reaches an undefined step."""
    group = list(group)

    def demand(node: Term) -> Term:
        if node.op != "call":
            return requirement(node)
        if node.data in group:
            return substitute(sure(node.data.guard), dict(zip(node.data.parameters, node.args, strict=True)))
        return condition(*node.args) if (condition := has_value(node.data)) else TRUE

    return conj(*[implies(sure(function.guard), at_every_step(function.body, demand)) for function in group])


def total(equation: Theorem, safe: Theorem) -> Theorem:
    """From the equation of "f has a value", that it says no more than f's guard: an induction on f's measure."""
    _require(equation.rule == "define" and equation.data[0].about, "total", "needs the equation of a condition")
    condition, measures = equation.data
    _expect(safe, safety(measures), "total")
    return _theorem(
        equal(condition(*condition.parameters), sure(condition.about.guard)), "total", [equation, safe], None
    )


def instantiate(theorem: Theorem, values: Substitution) -> Theorem:
    values = {variable: inline(value) for variable, value in values.items()}
    return _theorem(substitute(theorem.term, values), "instantiate", [theorem], values)


def hypothesis(goal: Term, measure: Sequence[Term], smaller: Sequence[Substitution]) -> Term:
    """What `induct` grants: the goal at each of these other points, provided that the measure is lower there."""
    _require(all(part.sort == INT for part in measure), "induct", "a measure is made of integers")
    return conj(
        *[implies(falls([substitute(part, at) for part in measure], measure), substitute(goal, at)) for at in smaller]
    )


def induct(goal: Term, measure: Sequence[Term], smaller: Sequence[Substitution], step: Theorem) -> Theorem:
    _expect(step, implies(hypothesis(goal, measure, smaller), goal), "induct")
    return _theorem(goal, "induct", [step], (tuple(measure), tuple(map(dict, smaller))))


def evaluate(condition: Term, domains: Domains, evaluator: Evaluator, bare: bool = False) -> Theorem:
    """That the condition is defined and true throughout the domains; if `bare`, only that it is true."""
    _require(condition.sort == BOOL and condition.free <= domains.keys(), "evaluate", "a variable has no domain")
    finite = all(variable.sort == d.sort and d.sizes()[1] < math.inf for variable, d in domains.items())
    _require(finite, "evaluate", "a domain is infinite")
    for values in points(list(domains.values())):
        point = dict(zip(domains, values, strict=True))
        if _failure(condition, point, evaluator):
            raise Fails(point)
    solvers = [f.solver for f in reachable(condition) if f.solver and f.solver.name in evaluator.solvers]
    if not all(solver.trusted for solver in solvers):
        raise TooHard("a function is given only as a program")
    term = implies(inside(domains), inline(condition) if bare else sure(condition))
    return _theorem(term, "evaluate", [], (condition, dict(domains), bare), [EVALUATOR, *[s.name for s in solvers]])


def close(goal: Term, facts: Sequence[Theorem], engine: Engine | None, deadline: Deadline) -> Theorem | Answer:
    """The goal, if it follows from the facts; else the engine's answer. With no engine, the normal form decides."""
    _require(engine is None or type(engine) in (Z3, SymPy, Automata), "close", "an unknown engine")
    whole = simplify(implies(conj(*[fact.term for fact in facts]), goal))
    if whole is TRUE or any(simplify(fact.term) is simplify(goal) for fact in facts):
        return _theorem(goal, "close", facts, None)
    answer = engine.decide(whole, deadline) if engine else Answer("unknown")
    return _theorem(goal, "close", facts, engine, [engine.name]) if engine and answer.status == "valid" else answer


def possibility(statement: Statement) -> Term:
    """That some point meets the assumptions."""
    return quantify("any", list(statement.forall), conj(inside(statement.forall), sure(statement.assume)))


def prove(
    statement: Statement, theorem: Theorem, well_posed: Sequence[Theorem], example: Point | None, evaluator: Evaluator
) -> Proof:
    """The statement is proved, and well posed: its functions end, its conditions hold, its assumptions can be met."""
    _expect(theorem, statement.obligation, "prove")
    _require_conditions(statement, well_posed)
    ending = {premise.data[0] for premise in well_posed if premise.rule == "define"}
    _require(all(f.transparent or f in ending for f in reachable(statement.body)), "prove", "a function may not end")
    if example is None:
        _require(any(premise.term is possibility(statement) for premise in well_posed), "prove", "it may be vacuous")
    else:
        _require_inside(statement, example, evaluator)
        _require(not _failure(statement.assume, example, evaluator), "prove", "the example misses the assumptions")
    rests_on = theorem.rests_on.union(*[premise.rests_on for premise in well_posed])
    proof: Proof = _seal(
        Proof, statement=statement, theorem=theorem, well_posed=tuple(well_posed), example=example, rests_on=rests_on
    )
    return proof


def denial(statement: Statement, point: Point) -> Term:
    """That the statement fails at a rational point."""
    return negate(_at(statement.obligation, statement, point))


def lack(statement: Statement, point: Point) -> Term:
    """That the statement has no value at a rational point."""
    return negate(_at(defined(statement.body), statement, point))


def refute(statement: Statement, point: Point, evaluator: Evaluator, theorems: Sequence[Theorem] = ()) -> Refutation:
    """Replay a counterexample. Where evaluation cannot end, as under `exists`, its `denial` may be proved instead."""
    _require_inside(statement, point, evaluator)
    _require_conditions(statement, theorems)
    rational = not any(isinstance(value, Irrational) for value in point.values())
    if rational and any(not theorem.term.free and theorem.term is denial(statement, point) for theorem in theorems):
        undefined = any(theorem.term is lack(statement, point) for theorem in theorems)
        cause, trusts = "undefined" if undefined else "false", set[str]()
    else:
        cause, trusts = _failure(statement.body, point, evaluator) or "", {EVALUATOR, *evaluator.solvers}
    _require(cause, "refute", "the statement holds at this point")
    rests_on = frozenset(trusts).union(*[theorem.rests_on for theorem in theorems])
    refutation: Refutation = _seal(
        Refutation, statement=statement, point=dict(point), cause=cause, theorems=tuple(theorems), rests_on=rests_on
    )
    return refutation


def _at(term: Term, statement: Statement, point: Point) -> Term:
    return substitute(term, {variable: literal(point[variable], variable.sort) for variable in statement.forall})


def _failure(condition: Term, point: Point, evaluator: Evaluator) -> str | None:
    _require(type(evaluator) is Evaluator, "evaluate", "an unknown evaluator")
    try:
        return None if evaluator.value(condition, point) else "false"
    except Undefined:
        return "undefined"


def _require_inside(statement: Statement, point: Point, evaluator: Evaluator) -> None:
    sorted_well = all(variable in point and has_sort(point[variable], variable.sort) for variable in statement.forall)
    _require(sorted_well and not _failure(inside(statement.forall), point, evaluator), "point", "outside the domains")


def _require_conditions(statement: Statement, theorems: Sequence[Theorem]) -> None:
    _require(all(type(theorem) is Theorem for theorem in theorems), "verdict", "needs theorems")
    _require({*statement.conditions} <= {theorem.term for theorem in theorems}, "verdict", "a condition is not proved")
