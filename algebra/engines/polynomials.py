"""SymPy as an engine: an equation follows from others, as polynomials."""

from dataclasses import dataclass
from typing import ClassVar

from algebra.engines import workers
from algebra.engines.answer import Answer
from algebra.engines.rational import Formulas
from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.terms.logic import conjuncts
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, ZERO, Term, apply

WORKER = "algebra.engines.sympy_worker"


def is_equation(term: Term) -> bool:
    return term.op == "eq" and term.args[0].sort.is_number


def divisors(equations: list[Term]) -> list[Term]:
    """The conditions, each that something is not zero, under which these equations are about polynomials."""
    formulas = Formulas()
    for equation in equations:
        for side in equation.args:
            formulas.of(side)
    conditions = (simplify(apply("ne", divisor, ZERO)) for divisor in formulas.divisors)
    return [condition for condition in conditions if condition is not TRUE]


@dataclass(frozen=True)
class SymPy:
    """Decides `equations and divisors != 0 imply an equation`. It declines a goal of any other shape."""

    name: ClassVar[str] = "sympy"

    seconds: float = 8

    def decide(self, goal: Term, deadline: Deadline) -> Answer:
        premise, wanted = goal.args if goal.op == "implies" else (TRUE, goal)
        premises = conjuncts(premise)
        given = [term for term in premises if is_equation(term)]
        if not is_equation(wanted) or not set(divisors([*given, wanted])) <= set(premises):
            return Answer("unknown", reason="this is not a polynomial identity")
        formulas = Formulas()
        *equations, target = [tuple(map(formulas.of, equation.args)) for equation in [*given, wanted]]
        nonzero = [formulas.of(divisor) for divisor in list(formulas.divisors)]
        try:
            question = (len(formulas.unknowns), equations, nonzero, target)
            follows = workers.run(WORKER, "follows", question, deadline, self.seconds)
        except TooHard as error:
            return Answer("unknown", reason=str(error))
        return Answer("valid") if follows else Answer("unknown", reason="the normal forms differ")
