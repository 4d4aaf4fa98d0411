"""Conditions that follow from a premise, and the exceptional places where one does not. Each of those is a case."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from algebra.engines.polynomials import is_equation
from algebra.engines.smt import Z3
from algebra.terms.logic import conj, conjuncts, implies, plus, premise_and_conclusion
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, from_linear, linear, simplify
from algebra.terms.sorts import INT, fits
from algebra.terms.tree import FALSE, ZERO, Term, apply, const, ground, substitute, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, LINEAR, Context, Hints
from proofs.methods.derived import induction
from proofs.methods.direct import directly, nonlinear, operators
from proofs.methods.parts import Prover
from proofs.methods.sums.shifts import atoms

_MOST_EXCEPTIONS = 16
_FUNCTIONS = {"call", "sum", "prod", "binomial", "factorial", "pow", "ipow", "sqrt"}


class Known:
    """What follows easily from a premise. Its equations between functions are left out, as they would only distract."""

    def __init__(self, context: Context, premise: Term) -> None:
        self._context = replace(context, hints=Hints())
        parts = [part for part in conjuncts(premise) if not (is_equation(part) and operators(part) & _FUNCTIONS)]
        self.premise = conj(*parts)
        self._asked: dict[Term, Theorem | None] = {}

    def theorem(self, condition: Term) -> Theorem | None:
        condition = simplify(condition)
        if condition not in self._asked:
            goal = implies(self.premise, condition)
            found = self._context.close(goal, [], Z3(LINEAR))
            if not found and (nonlinear(condition) or operators(condition) & _FUNCTIONS):
                found = directly(self._context, goal, LEVELS[0])
            self._asked[condition] = found
        return self._asked[condition]

    def holds(self, condition: Term) -> bool:
        return self.theorem(condition) is not None

    def all_of(self, conditions: Sequence[Term]) -> list[Theorem] | Term:
        """Theorems for the conditions, or the first for which there is none."""
        plain = [each for each in conditions if not nonlinear(each) and not operators(each) & _FUNCTIONS]
        together = self.theorem(conj(*plain))
        found = [together] if together else []
        for condition in conditions:
            if not (together and condition in plain):
                if not (theorem := self.theorem(condition)):
                    return condition
                found.append(theorem)
        return found


def solved(zero: Term) -> tuple[Term, Term] | None:
    """A variable, and its value where this term is 0."""
    form = linear(simplify(zero))
    for variable in variables(zero):
        if factor := form.get(variable):
            value = from_linear({atom: -own / factor for atom, own in form.items() if atom is not variable})
            if variable not in value.free and fits(value.sort, variable.sort):
                return variable, value
    return None


def where_zero(goal: Term, zero: Term, prove: Prover) -> list[Theorem] | None:
    """What shows the goal in the case that the term is 0."""
    if not (solution := solved(zero)):
        return None
    variable, value = solution
    theorem = prove(simplify(substitute(goal, {variable: value})))
    return [theorem, kernel.law("equals", goal, variable, value)] if theorem else None


def back(term: Term, n: Term, steps: int) -> Term:
    return simplify(substitute(term, {n: plus(n, -steps)}))


def borders(goal: Term, n: Term, order: int) -> Iterator[Term]:
    """Terms that are 0 where a comparison is about to change, as n falls."""
    premise, conclusion = premise_and_conclusion(goal)
    tests = [atom.args[0] for atom in atoms(conclusion) if atom.op == "ite"]
    for node in sorted(ground(premise, *tests), key=lambda node: -len(node.free)):
        if node.op in COMPARISONS and all(side.sort == INT for side in node.args):
            gap = difference(*node.args)
            slope = int(linear(gap).get(n, 0))
            gap = gap if slope > 0 else difference(ZERO, gap)
            is_ceiling = node in conjuncts(premise) and node.op in (("le", "lt") if slope > 0 else ("ge", "gt"))
            if slope and not is_ceiling:
                is_closed = node.op in ("eq", "ne") or (node.op in ("gt", "le")) == (slope > 0)
                yield from (difference(gap, const(value)) for value in range(abs(slope) * order + is_closed))


def exceptional(context: Context, premise: Term, zeros: Sequence[Term]) -> list[Term] | None:
    """Those of the terms that can be 0 where the earlier ones are not. None if they cannot all be solved."""
    found: list[Term] = []
    for zero in zeros:
        if not Known(context, premise).holds(apply("ne", zero, ZERO)):
            if len(found) == _MOST_EXCEPTIONS or not solved(zero):
                return None
            found.append(zero)
            premise = conj(premise, apply("ne", zero, ZERO))
    return found


def _is_bound(condition: Term, n: Term) -> bool:
    return condition.op in ("le", "lt", "ge", "gt") and n in linear(difference(*condition.args))


def along(context: Context, goal: Term, n: Term, order: int, step: Prover, base: Prover) -> Theorem | None:
    """Induction from n - 1, ..., n - order to n. `step` gets those conclusions among its premises."""
    premise, conclusion = premise_and_conclusion(goal)
    carried = [part for part in conjuncts(premise) if n in part.free and not _is_bound(part, n)]
    premise = conj(*[part for part in conjuncts(premise) if part not in carried])
    conclusion = implies(conj(*carried), conclusion)
    exceptions = exceptional(context, premise, list(borders(implies(premise, FALSE), n, order)))
    if not exceptions:
        return None
    usual = conj(premise, *[apply("ne", zero, ZERO) for zero in exceptions])
    facts = [step(implies(conj(usual, *[back(conclusion, n, j) for j in range(1, order + 1)]), conclusion))]
    for zero in exceptions:
        if not facts[0] or not (there := where_zero(goal, zero, base)):
            return None
        facts += there
    return induction(context, goal, exceptions[:1], [{n: plus(n, -j)} for j in range(1, order + 1)], facts)
