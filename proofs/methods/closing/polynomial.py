"""Equations by polynomial normal forms.

Z3, told nothing of products, proposes a case in which the goal might fail. SymPy shows that in this case the
equations that hold imply the one that is wanted. That is added as a fact, until no case is left. The first case
is that of a typical point, since Z3's own are often impossible ones, with a negative square for example.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol

from algebra.engines.answer import Answer
from algebra.engines.polynomials import SymPy, divisors, is_equation
from algebra.engines.smt import Z3
from algebra.terms.evaluate import Point
from algebra.terms.logic import conj, conjuncts, implies, negate, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FOLDS, TRUE, Term, apply, rebuild
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.closing.samples import root_relations, typical_points
from proofs.methods.context import LINEAR, Context

_GUARD_STEPS = 2_000
_CONNECTIVES = ("and", "or", "not", "implies")
_NONLINEAR = ("mul", "div", "pow", "ipow")

Literal = tuple[Term, bool]  # a comparison, and its truth in a case


class Truths(Protocol):
    """A case: the truth of the conditions in it, as far as it is known."""

    def get(self, condition: Term, /) -> Any: ...


def wants_equation(goal: Term) -> bool:
    """Whether part of what the goal concludes is an equation between numbers."""
    if goal.op in ("and", "or", "implies"):
        return any(map(wants_equation, goal.args[goal.op == "implies" :]))
    return is_equation(goal)


def by_polynomials(
    context: Context,
    goal: Term,
    facts: Sequence[Theorem],
    side: Callable[[Term], Theorem | None],
    at_once: bool,
    most_cases: int,
) -> Theorem | None:
    """`side` proves what is not an equation: that a divisor is not zero, that a radicand is not negative.

    With `at_once`, SymPy has the goal's equations first, in a typical case, even if Z3 would not need its help.
    """
    cases = _Cases(context, simplify(goal), facts, side)
    points = typical_points(context, cases.premise, conj(simplify(goal), *cases.known))
    if points and not context.blind and context.value(simplify(goal), points[0], _GUARD_STEPS) is False:
        return None
    cases.relate_roots(points)
    wanted = list(filter(is_equation, conjuncts(cases.conclusion)))
    if at_once and points:
        for equation in wanted:
            cases.identity_near(equation, points[0])
    elif at_once and isinstance(typical := cases.ask(negate(cases.premise)), Answer):
        for equation in wanted:
            cases.identity(equation, [], typical.values)
    for _ in range(most_cases):
        answer = cases.ask(goal)
        if isinstance(answer, Theorem):
            return answer
        if answer.status != "falsifiable" or not cases.rule_out(answer.values):
            break
    return None


class _Cases:
    def __init__(self, context: Context, goal: Term, facts: Sequence[Theorem], side: Callable[[Term], Theorem | None]):
        self._context, self._side, self._facts = context, side, list(facts)
        self.known = [simplify(fact.term) for fact in facts]
        self._asked: set[Term] = set()
        self.premise, self.conclusion = premise_and_conclusion(goal)
        self.known.append(self.premise)

    def ask(self, goal: Term) -> Theorem | Answer:
        watched = tuple(_conditions([self.conclusion, *self.known]))
        return kernel.close(goal, self._facts, Z3(LINEAR, 20, watched), self._context.deadline)

    def relate_roots(self, points: Sequence[Point]) -> None:
        for relation in root_relations(self._context, [self.conclusion, *self.known], points):
            self.known += [relation] * self._learn([relation])

    def rule_out(self, truths: Truths) -> bool:
        """Add a fact that tells against this case, if one can be proved."""
        failing = list(_literals(self.conclusion, False, truths))
        if self._learn([_denial(*literal) for literal in failing if _is_side_condition(*literal)][:2]):
            return True
        if any(self.identity(atom, failing, truths) for atom, true in failing if not true and is_equation(atom)):
            return True
        blocking = [literal for term in self.known for literal in _blocking(term, truths)]
        return self._learn([_denial(*literal) for literal in blocking if _nonlinear(literal[0])][:6])

    def identity(self, wanted: Term, failing: list[Literal], truths: Truths) -> bool:
        held = [literal for term in self.known for literal in _literals(term, True, truths)] + failing
        given = dict.fromkeys(_resolved(atom, truths) for atom, true in held if true and is_equation(atom))
        return self._derive([term for term in given if is_equation(term)], _resolved(wanted, truths), [])

    def identity_near(self, wanted: Term, point: Point) -> bool:
        """Derive the equation from those that the facts give at this point."""
        truths = _Evaluated(self._context, point)
        equations, wanted = _equations(self.known, truths), _resolved(wanted, truths)
        guards = [part for term, true in truths.seen.items() if true for part in conjuncts(term) if _nonlinear(part)]
        return self._derive(equations, wanted, guards)

    def _derive(self, equations: list[Term], wanted: Term, guards: list[Term]) -> bool:
        if not is_equation(wanted):
            return False
        nonzero = divisors([*equations, wanted])
        claim = implies(conj(*equations, *nonzero), wanted)
        if claim in self._asked:  # it failed, or it was proved and did not rule this case out
            return False
        self._asked.add(claim)
        if lemma := self._context.close(claim, [], SymPy()):
            self._facts.append(lemma)
            needed = [term for term in dict.fromkeys([*nonzero, *guards]) if term not in self._asked]
            if guards and self._learn([conj(*needed)]):
                self._asked.update(needed)
            self._learn(needed)
        return lemma is not None

    def _learn(self, conditions: Sequence[Term]) -> bool:
        fresh = [condition for condition in dict.fromkeys(conditions) if condition not in self._asked]
        self._asked.update(fresh)
        proved = [theorem for condition in fresh if (theorem := self._side(implies(self.premise, condition)))]
        self._facts += proved
        return bool(proved)


class _Evaluated:
    """The truth of conditions at a point, or None where it is not known. `seen` holds those that were asked for."""

    def __init__(self, context: Context, point: Point) -> None:
        self._context, self._point = context, point
        self.seen: dict[Term, Any] = {}

    def get(self, condition: Term, /) -> Any:
        if condition not in self.seen:
            self.seen[condition] = self._context.value(condition, self._point, _GUARD_STEPS)
        return self.seen[condition]


def equations_near(context: Context, facts: Sequence[Term], point: Point) -> list[Term]:
    """The equations that the facts give at a point. They need not hold elsewhere."""
    return _equations(facts, _Evaluated(context, point))


def _equations(facts: Sequence[Term], truths: Truths) -> list[Term]:
    given = dict.fromkeys(_resolved(atom, truths) for fact in facts for atom in _granted(fact, truths))
    return list(filter(is_equation, given))


def _granted(fact: Term, truths: Truths) -> Iterator[Term]:
    """The equations that a fact gives, in the case where its premises are as `truths` says."""
    if is_equation(fact):
        yield fact
    elif fact.op == "and":
        for part in fact.args:
            yield from _granted(part, truths)
    elif fact.op == "implies" and wants_equation(fact) and truths.get(fact.args[0]):
        yield from _granted(fact.args[1], truths)


def _denial(atom: Term, true: bool) -> Term:
    return negate(atom) if true else atom


def _blocking(term: Term, truths: Truths) -> Iterator[Literal]:
    """The comparisons that, in this case, keep a fact from giving its equation."""
    if term.op == "and":
        for part in term.args:
            yield from _blocking(part, truths)
    elif term.op == "implies" and wants_equation(term):
        premise, conclusion = term.args
        yield from _blocking(conclusion, truths) if truths.get(premise) else _literals(premise, False, truths)


def _is_side_condition(atom: Term, true: bool) -> bool:
    return (true or not is_equation(atom)) and _nonlinear(atom)


def _nonlinear(term: Term) -> bool:
    if term.op in _NONLINEAR and sum(arg.op != "const" for arg in term.args) >= (2 if term.op == "mul" else 1):
        return True
    return term.op == "sqrt" or (term.op not in ("call", *FOLDS) and any(map(_nonlinear, term.args)))


def _conditions(terms: Sequence[Term]) -> Iterator[Term]:
    seen, stack = set(), list(terms)
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            if term.sort == BOOL:
                yield term
            if term.op not in FOLDS:
                stack += term.args


def _literals(term: Term, true: bool, truths: Truths) -> Iterator[Literal]:
    """The comparisons, each with its truth, that give the term its truth in this case."""
    if truths.get(term) != true or term is TRUE:
        return
    if term.op == "not":
        yield from _literals(term.args[0], not true, truths)
    elif term.op == "ite":
        yield from _literals(term.args[1 if truths.get(term.args[0]) else 2], true, truths)
    elif term.op == "implies":
        premise, conclusion = term.args
        yield from _literals(premise, bool(truths.get(premise)), truths)
        if truths.get(premise):
            yield from _literals(conclusion, true, truths)
    elif term.op in _CONNECTIVES:
        for arg in term.args:
            yield from _literals(arg, true, truths)
    elif term.op == "ne" and term.args[0].sort.is_number and not true:
        yield simplify(apply("eq", *term.args)), True
    else:
        yield term, true


def _resolved(term: Term, truths: Truths) -> Term:
    """The term with each conditional replaced by the branch that this case takes."""

    def visit(node: Term) -> Term:
        if node.op == "ite" and (true := truths.get(node.args[0])) is not None:
            return visit(node.args[1 if true else 2])
        return node if node.op in FOLDS else rebuild(node, map(visit, node.args))

    return simplify(visit(term))
