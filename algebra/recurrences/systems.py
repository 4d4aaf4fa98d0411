"""A system of linear recurrences with constant coefficients, and the one recurrence that all its members share.

Write the system as (I - M(x))*f = g, where x steps the index back by one and g is whatever else is in the rules.
Multiplying by the adjugate shows that det(I - M(x)), applied to any member, depends on g alone.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from algebra.terms.functions import Function, inline
from algebra.terms.logic import plus, total
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import offset, simplify
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, const, rebuild, rewrite, substitute, subterms

_MOST_MEMBERS = 8
_HIGHEST_ORDER = 12
_FAR = 10**9  # an index past every initial value

Row = dict[Term, dict[int, Term]]  # a rule: for each member and each lag, the coefficient


class NotLinear(Exception):
    """The calls do not form such a system."""


@dataclass(frozen=True)
class System:
    """Its members are calls whose first argument is the index."""

    index: Term
    rules: dict[Term, Row]

    def lag(self, member: Term) -> int:
        return max((lag for lags in self.rules[member].values() for lag in lags), default=0)

    @property
    def order(self) -> int:
        return sum(map(self.lag, self.rules))

    def weights(self) -> list[Term]:
        """The c(1), ..., c(order) for which f(n) - c(1)*f(n - 1) - ... is the same for every solution."""
        members = list(self.rules)

        @cache
        def minor(columns: tuple[Term, ...]) -> dict[int, Term]:
            if not columns:
                return {0: ONE}
            row, summands = members[-len(columns)], defaultdict(list)
            for place, column in enumerate(columns):
                entry = [(lag, apply("neg", c)) for lag, c in self.rules[row].get(column, {}).items()]
                for lag, factor in entry + [(0, ONE)] * (column is row):
                    for power, rest in minor(columns[:place] + columns[place + 1 :]).items():
                        summands[lag + power].append(apply("mul", const((-1) ** place), factor, rest))
            return {power: simplify(total(parts)) for power, parts in summands.items()}

        determinant = minor(tuple(members))
        return [simplify(apply("neg", determinant.get(power, ZERO))) for power in range(1, self.order + 1)]


def member_and_shift(call: Term, index: Term) -> tuple[Term, int]:
    """f(n) and -2, for f(n - 2)."""
    varying, shift = offset(call.args[0])
    if varying is not index or shift.denominator != 1 or any(index in arg.free for arg in call.args[1:]):
        raise NotLinear
    return rebuild(call, [index, *call.args[1:]]), int(shift)


def shifted(term: Term, index: Term, shift: int) -> Term:
    return simplify(substitute(term, {index: plus(index, shift)}))


def calls_in(terms: Iterable[Term], index: Term) -> list[Term]:
    return [node for node in subterms(*terms) if node.op == "call" and index in node.free]


def system_of(calls: Sequence[Term], index: Term, body_of: Callable[[Function], Term]) -> System:
    """The system that these calls belong to. Raises NotLinear if there is none."""
    members = list(dict.fromkeys(member_and_shift(call, index)[0] for call in calls))
    rules: dict[Term, Row] = {}
    for member in members:  # the list grows as rules are read
        if len(members) > _MOST_MEMBERS or not member.sort.is_number:
            raise NotLinear
        row = rules[member] = defaultdict(dict)
        for call, coefficient in _coefficients(_rule(member, body_of(member.data), index), index).items():
            other, shift = member_and_shift(call, index)
            if shift > 0 or index in coefficient.free:
                raise NotLinear
            row[other][-shift] = coefficient
            members += [other] * (other not in members)
    if not 0 < (system := System(index, rules)).order <= _HIGHEST_ORDER:
        raise NotLinear
    return system


def _rule(call: Term, body: Term, index: Term) -> Term:
    """The function's body, where the index is large."""

    def step(node: Term) -> Term:
        if node.op in COMPARISONS and index in node.args and (far := simplify(substitute(node, {index: const(_FAR)}))):
            return far if far in (TRUE, FALSE) else node
        return node

    return simplify(rewrite(simplify(inline(call.data.at(body, call.args))), step))


def _coefficients(term: Term, index: Term) -> dict[Term, Term]:
    """The multiple of each call in a term that is linear in them."""
    if not calls_in([term], index):
        return {}
    if term.op == "call":
        return {term: ONE}
    holders = [place for place, arg in enumerate(term.args) if calls_in([arg], index)]
    if not (term.op in ("add", "neg") or (term.op, len(holders)) == ("mul", 1) or (term.op, holders) == ("div", [0])):
        raise NotLinear
    found = defaultdict(list)
    for place in holders:
        for call, inner in _coefficients(term.args[place], index).items():
            around = [*term.args[:place], inner, *term.args[place + 1 :]]
            found[call].append(inner if term.op == "add" else rebuild(term, around))
    return {call: simplify(total(parts)) for call, parts in found.items()}
