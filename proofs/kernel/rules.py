"""The rules that make theorems. Each docstring has the premises above a line, and the conclusion below it."""

import math
from collections.abc import Iterable, Sequence

from algebra import laws
from algebra.engines.answer import Answer
from algebra.engines.digits import Automata
from algebra.engines.polynomials import SymPy
from algebra.engines.smt import Z3
from algebra.errors import TooHard, Undefined
from algebra.limits import Deadline
from algebra.terms import loops
from algebra.terms.definedness import at_every_step, has_value, requirement, sure
from algebra.terms.domains import Domains, inside, points
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import Function, inline, reachable
from algebra.terms.logic import conj, equal, falls, implies
from algebra.terms.simplify import simplify
from algebra.terms.solvers import credited, is_program
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, Term, apply, const, fold, substitute, subterms
from proofs.kernel.evidence import Cause, Fails, Refused, Theorem, require, require_premise, require_theorems, seal
from proofs.kernel.steps import (
    Close,
    Define,
    Engine,
    Evaluate,
    Induct,
    Instantiate,
    Law,
    Measures,
    Step,
    Substitution,
    Total,
)

EVALUATOR = "exact evaluation"


def _theorem(term: Term, by: Step, premises: Sequence[Theorem] = (), trusts: Iterable[str] = ()) -> Theorem:
    require(term.sort == BOOL, by.rule, "its conclusion is not a condition")
    require_theorems(by.rule, *premises)
    rests_on = frozenset(trusts).union(*[premise.rests_on for premise in premises])
    return seal(Theorem, term=term, by=by, premises=tuple(premises), rests_on=rests_on)


def law(name: str, *terms: Term) -> Theorem:
    """An axiom about a built-in function or a fold. Raises TypeError if it is not about terms like these.

    ------------------------
    |- laws.law(name, terms)
    """
    return _theorem(inline(laws.law(name, *terms)), Law(name, terms))


def termination(measures: Measures) -> Term:
    """What `define` needs: within a group of functions, each call that can be reached lowers the measure."""

    def lowers(caller: Function) -> Term:
        def demand(node: Term) -> Term:
            if node.op != "call" or node.data not in measures:
                return TRUE
            called: Function = node.data
            there = [called.at(part, node.args) for part in measures[called]]
            # Outside its guard, a function calls nothing.
            return implies(called.at(called.guard, node.args), falls(there, measures[caller]))

        return implies(inline(caller.guard), at_every_step(caller.body, demand))

    return conj(*map(lowers, measures))


def define(measures: Measures, ends: Theorem) -> dict[Function, Theorem]:
    """The equation of each function in a group that call one another, and of the condition that it has a value.

    |- termination(measures)
    -----------------------------------------
    |- implies(guard, f(parameters) == body)
    """
    measures = {function: tuple(measure) for function, measure in measures.items()}
    for function in measures:
        _require_definable(function, measures)
    require_premise(ends, termination(measures), "define")
    equations = {}
    for function in measures:
        for each in filter(None, [function, has_value(function)]):
            equation = implies(each.guard, equal(each(*each.parameters), each.body))
            equations[each] = _theorem(inline(equation), Define(each, measures), [ends])
    return equations


def _require_definable(function: Function, measures: Measures) -> None:
    name = function.name
    require(not function.transparent, "define", f"{name} is an abbreviation, which needs no equation")
    require(function.about is None, "define", f"{name} gets its equation with the function that it is about")
    require(not is_program(function), "define", f"{name} is only a program")

    group = {other for other in function.group if not other.transparent} or {function}
    require(group == measures.keys(), "define", f"the measures are not those of the group of {name}")
    unguarded = all(other.guard is TRUE for other in function.group if other.transparent)
    require(unguarded, "define", "an abbreviation in the group has a guard, which the equation would leave out")

    for part in measures[function]:
        require(part.sort == INT, "define", f"the measure of {name} is not made of integers")
        require(part.free <= set(function.parameters), "define", f"the measure of {name} is not in its parameters")
    require(group.isdisjoint(reachable(function.guard)), "define", f"the guard of {name} calls its own group")
    require(group.isdisjoint(reachable(*measures[function])), "define", f"the measure of {name} calls its own group")


def safety(group: Iterable[Function]) -> Term:
    """What `total` needs: within its guard, no function of the group reaches an undefined step."""
    group = list(group)

    def demand(node: Term) -> Term:
        if node.op != "call":
            return requirement(node)
        called: Function = node.data
        if called in group:
            return called.at(sure(called.guard), node.args)
        condition = has_value(called)
        return condition(*node.args) if condition else TRUE

    return conj(*[implies(sure(function.guard), at_every_step(function.body, demand)) for function in group])


def total(equation: Theorem, safe: Theorem) -> Theorem:
    """That "f has a value" says no more than f's guard. This is an induction on f's measure.

    |- the equation of defined[f], by `define`     |- safety(the group of f)
    ------------------------------------------------------------------------
    |- defined[f](parameters) == sure(guard)
    """
    require_theorems("total", equation)
    if not isinstance(equation.by, Define):
        raise Refused("total: its first premise is not an equation from `define`")
    condition = equation.by.function
    if condition.about is None:
        raise Refused(f"total: {condition.name} is not the condition that a function has a value")
    require_premise(safe, safety(equation.by.measures), "total")
    term = equal(condition(*condition.parameters), sure(condition.about.guard))
    return _theorem(term, Total(), [equation, safe])


def instantiate(theorem: Theorem, values: Substitution) -> Theorem:
    """Put terms for variables, all at once.

    |- P(x, y)
    ----------
    |- P(s, t)
    """
    values = {variable: inline(value) for variable, value in values.items()}
    return _theorem(substitute(theorem.term, values), Instantiate(values), [theorem])


def hypothesis(goal: Term, measure: Sequence[Term], smaller: Sequence[Substitution]) -> Term:
    """What `induct` grants: the goal at each of these other points, provided that the measure is lower there."""
    require(all(part.sort == INT for part in measure), "induct", "its measure is not made of integers")
    granted = []
    for point in smaller:
        there = [substitute(part, point) for part in measure]
        granted.append(implies(falls(there, measure), substitute(goal, point)))
    return conj(*granted)


def induct(goal: Term, measure: Sequence[Term], smaller: Sequence[Substitution], step: Theorem) -> Theorem:
    """Well-founded induction. Measures are ordered lexicographically, and a part that falls must not be negative.

    |- implies(hypothesis(goal, measure, smaller), goal)
    ----------------------------------------------------
    |- goal
    """
    require_premise(step, implies(hypothesis(goal, measure, smaller), goal), "induct")
    return _theorem(goal, Induct(tuple(measure), tuple(map(dict, smaller))), [step])


def evaluate(condition: Term, domains: Domains, evaluator: Evaluator, bare: bool = False) -> Theorem:
    """That the condition is defined and true throughout the domains; if `bare`, only that it is true.

    the evaluator finds the condition true at each point of the domains
    -------------------------------------------------------------------
    |- implies(inside(domains), sure(condition))
    """
    require(condition.sort == BOOL, "evaluate", "the term is not a condition")
    require(condition.free <= domains.keys(), "evaluate", "a variable has no domain")
    for variable, domain in domains.items():
        require(variable.sort == domain.sort, "evaluate", "a domain is not of its variable's sort")
        require(domain.sizes()[1] < math.inf, "evaluate", "a domain is infinite")
    whole = _as_loops(condition, domains)
    if whole is condition or failure(whole, {}, evaluator):
        for values in points(list(domains.values())):
            point = dict(zip(domains, values, strict=True))
            if failure(condition, point, evaluator):
                raise Fails(point)
    if any(map(is_program, reachable(condition))):
        raise TooHard("a function is given only as a program")
    term = implies(inside(domains), inline(condition) if bare else sure(condition))
    return _theorem(term, Evaluate(condition, dict(domains), bare), [], [EVALUATOR, *believed(whole, evaluator)])


def _as_loops(condition: Term, domains: Domains) -> Term:
    """That the condition holds throughout a large box of integers, which can be compiled. Else the condition itself."""
    whole, count = condition, 1
    for variable, domain in domains.items():
        if domain.sort != INT or domain.low is None or domain.high is None:
            return condition
        whole = fold("all", variable, apply("range", const(domain.low), const(domain.high + 1)), TRUE, whole)
        count *= max(0, domain.high + 1 - domain.low)
    return whole if count >= loops.WARM and loops.may_compile(condition) else condition


def believed(term: Term, evaluator: Evaluator) -> set[str]:
    """The oracles that the term's value may rest on. This is the rule by which the evaluator uses them:

    the register has this code for f     the guard of f holds at the arguments     the code gives v
    -----------------------------------------------------------------------------------------------
    f(arguments) is defined, and is v

    A value may have been remembered, so an oracle counts if it ever answered for a function or fold within reach.
    """
    used = evaluator.oracles
    if not used:
        return set()
    functions = reachable(term)
    folds = subterms(term, *[part for function in functions for part in (function.guard, function.body)])
    within_reach = {*functions, *folds}
    return credited(oracle for subject, oracle in used.items() if subject in within_reach)


def failure(condition: Term, point: Point, evaluator: Evaluator) -> Cause | None:
    """Why the condition fails at the point, or None if it holds."""
    require(type(evaluator) is Evaluator, "evaluate", "an unknown evaluator")
    try:
        return None if evaluator.value(condition, point) else "false"
    except Undefined:
        return "undefined"


def close(goal: Term, facts: Sequence[Theorem], engine: Engine | None, deadline: Deadline) -> Theorem | Answer:
    """The goal, if it follows from the facts; else the engine's answer. The normal form is tried before any engine.

    |- A     |- B     the normal form or the engine finds implies(A and B, goal) valid
    ----------------------------------------------------------------------------------
    |- goal
    """
    require(engine is None or type(engine) in (Z3, SymPy, Automata), "close", "an unknown engine")
    whole = simplify(implies(conj(*[fact.term for fact in facts]), goal))
    if whole is TRUE or any(simplify(fact.term) is simplify(goal) for fact in facts):
        return _theorem(goal, Close(None), facts)
    if engine is None:
        return Answer("unknown")
    answer = engine.decide(whole, deadline)
    if answer.status != "valid":
        return answer
    return _theorem(goal, Close(engine), facts, [engine.name])
