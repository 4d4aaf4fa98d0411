"""Equations by polynomial normal forms.

Z3, told nothing of products, proposes a case in which the goal might fail. SymPy shows that in this case the
equations that hold imply the one that is wanted. That is added as a fact, until no case is left.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from algebra.engines.answer import Answer
from algebra.engines.polynomials import SymPy, divisors, is_equation
from algebra.engines.smt import Z3
from algebra.terms.logic import conj, conjuncts, implies, negate, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FOLDS, TRUE, Term, apply, rebuild
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LINEAR, Context

_MOST_CASES = 24
_CONNECTIVES = ("and", "or", "not", "implies")
_NONLINEAR = ("mul", "div", "pow", "ipow")

Truths = Mapping[Term, Any]
Literal = tuple[Term, bool]  # a comparison, and its truth in a case


def wants_equation(goal: Term) -> bool:
    """Whether part of what the goal concludes is an equation between numbers."""
    if goal.op in ("and", "or", "implies"):
        return any(map(wants_equation, goal.args[goal.op == "implies" :]))
    return is_equation(goal)


def by_polynomials(
    context: Context, goal: Term, facts: Sequence[Theorem], side: Callable[[Term], Theorem | None], at_once: bool
) -> Theorem | None:
    """`side` proves what is not an equation: that a divisor is not zero, that a radicand is not negative.

    With `at_once`, SymPy has the goal's equations first, in a typical case, even if Z3 would not need its help.
    """
    cases = _Cases(context, simplify(goal), facts, side)
    if at_once and isinstance(typical := cases.ask(negate(cases.premise)), Answer):
        for wanted in filter(is_equation, conjuncts(cases.conclusion)):
            cases.identity(wanted, [], typical.values)
    for _ in range(_MOST_CASES):
        answer = cases.ask(goal)
        if isinstance(answer, Theorem):
            return answer
        if answer.status != "falsifiable" or not cases.rule_out(answer.values):
            break
    return None


class _Cases:
    def __init__(self, context: Context, goal: Term, facts: Sequence[Theorem], side: Callable[[Term], Theorem | None]):
        self._context, self._side, self._facts = context, side, list(facts)
        self._known = [simplify(fact.term) for fact in facts]
        self._asked: set[Term] = set()
        self.premise, self.conclusion = premise_and_conclusion(goal)
        self._known.append(self.premise)
        self._watched = tuple(_conditions([self.conclusion, *self._known]))

    def ask(self, goal: Term) -> Theorem | Answer:
        return kernel.close(goal, self._facts, Z3(LINEAR, 20, self._watched), self._context.deadline)

    def rule_out(self, truths: Truths) -> bool:
        """Add a fact that tells against this case, if one can be proved."""
        failing = list(_literals(self.conclusion, False, truths))
        if self._learn([_denial(*literal) for literal in failing if _is_side_condition(*literal)][:2]):
            return True
        if any(self.identity(atom, failing, truths) for atom, true in failing if not true and is_equation(atom)):
            return True
        blocking = [literal for term in self._known for literal in _blocking(term, truths)]
        return self._learn([_denial(*literal) for literal in blocking if _nonlinear(literal[0])][:6])

    def identity(self, wanted: Term, failing: list[Literal], truths: Truths) -> bool:
        held = [literal for term in self._known for literal in _literals(term, True, truths)] + failing
        given = dict.fromkeys(_resolved(atom, truths) for atom, true in held if true and is_equation(atom))
        equations, wanted = [term for term in given if is_equation(term)], _resolved(wanted, truths)
        if not is_equation(wanted):
            return False
        nonzero = divisors([*equations, wanted])
        claim = implies(conj(*equations, *nonzero), wanted)
        if claim in self._asked:  # it failed, or it was proved and did not rule this case out
            return False
        self._asked.add(claim)
        if lemma := self._context.close(claim, [], SymPy()):
            self._facts.append(lemma)
            self._learn(nonzero)
        return lemma is not None

    def _learn(self, conditions: Sequence[Term]) -> bool:
        fresh = [condition for condition in dict.fromkeys(conditions) if condition not in self._asked]
        self._asked.update(fresh)
        proved = [theorem for condition in fresh if (theorem := self._side(implies(self.premise, condition)))]
        self._facts += proved
        return bool(proved)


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
        if node.op == "ite" and node.args[0] in truths:
            return visit(node.args[1 if truths[node.args[0]] else 2])
        return node if node.op in FOLDS else rebuild(node, map(visit, node.args))

    return simplify(visit(term))
