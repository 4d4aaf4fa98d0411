"""Look for a counterexample. Parts of a condition that can be solved apart get automata of their own."""

from collections.abc import Sequence

from algebra.automata.budget import OBJECT, Budget
from algebra.automata.compiler import BinaryCompiler, Compiler
from algebra.automata.linear import Forms
from algebra.automata.lowering import to_core
from algebra.automata.positional import PositionalCompiler
from algebra.automata.smallest import size
from algebra.terms.acceptors import BINARY
from algebra.terms.logic import conj, conjuncts, negate
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, variables

Point = dict[Term, int]  # a variable that is missing may have any value


def counterexample(term: Term, order: Sequence[Term], numeration: str, budget: Budget) -> dict[Term, int | bool] | None:
    forms = Forms(budget, numeration == BINARY)
    compiler = BinaryCompiler(forms, budget) if forms.binary else PositionalCompiler(numeration, forms, budget)
    search = _Search(compiler, [v for v in order if v in term.free], budget)
    point = search.solve(to_core(negate(term), forms, budget))
    if point is None:
        return None
    values = {v: point.get(v, 0) if v in term.free else 0 for v in (*order, *variables(term))}
    return {v: value < 0 if v.sort == BOOL else value for v, value in values.items()}


class _Search:
    def __init__(self, compiler: Compiler, order: Sequence[Term], budget: Budget) -> None:
        self._compiler, self._order, self._budget = compiler, order, budget
        self._solved: dict[Term, Point | None] = {}

    def solve(self, term: Term) -> Point | None:
        """The smallest point where a condition of the core holds."""
        if term not in self._solved:
            if term.op == "not" and term.args[0].op == "and":
                self._solved[term] = self._solve_any([negate(part) for part in term.args[0].args])
            elif len(groups := self._independent(conjuncts(term))) > 1:
                self._solved[term] = self._solve_all(groups)
            else:
                self._solved[term] = self._compiler.point(self._compiler.relation(term), self._order)
        return self._solved[term]

    def _solve_any(self, cases: Sequence[Term]) -> Point | None:
        points = (point for case in cases if (point := self.solve(case)) is not None)
        if not self._order:
            return next(points, None)
        return min(points, key=lambda point: size(point, self._order), default=None)

    def _solve_all(self, groups: Sequence[Term]) -> Point | None:
        """The groups share no variable, so their smallest points make up the smallest point of all."""
        whole: Point = {}
        for group in groups:
            if (point := self.solve(group)) is None:
                return None
            whole |= point
        return whole

    def _independent(self, parts: Sequence[Term]) -> list[Term]:
        """The conjunction in as many groups as possible that share no variable, those with few variables first."""
        groups: list[tuple[frozenset[Term], list[Term]]] = []
        for part in parts:
            self._budget.spend(OBJECT * (len(parts) + len(groups)))
            linked = [group for group in groups if group[0] & part.free]
            groups = [group for group in groups if not group[0] & part.free]
            members = [member for _, earlier in linked for member in earlier]
            groups.append((part.free.union(*[free for free, _ in linked]), [*members, part]))
        return [conj(*members) for _, members in sorted(groups, key=lambda group: len(group[0]))]
