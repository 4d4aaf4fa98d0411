"""Linear goals that mix integers with reals, such as those with `x % 4` and `m // 3`.

Z3 branches on one integer at a time, which need not end when they are unbounded. Here every integer term becomes a
real variable, so that each question is decidable. Where the answer gives a fractional value to one of them, or to a
sum or difference of two, that value and its neighbours are cut out. The theorem about reals is then instantiated.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from algebra.engines.answer import Answer
from algebra.engines.smt import Z3
from algebra.terms.logic import conj, disj, equal, implies
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import ZERO, Term, apply, const, rebuild, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, LINEAR, Context, Level

_ROUNDING = ("floor", "ceil", "floordiv", "mod")
_KEPT = {"const", "and", "or", "not", "implies", "ite", "add", "neg", "abs", "min", "max", *COMPARISONS}
_ROUNDS = 12  # for each unit of the level's depth
_MOST_INTEGERS = 30
_LARGEST_CUT = 30
_REACH = 2  # how many whole values a cut spans on each side


def mixed(*terms: Term) -> bool:
    """Whether something is rounded, and there is a real variable."""
    nodes = list(subterms(*terms))
    return any(node.op in _ROUNDING for node in nodes) and any(node.op == "var" and node.sort == REAL for node in nodes)


def by_relaxation(context: Context, goal: Term, facts: Sequence[Theorem], level: Level) -> Theorem | None:
    """Z3 has the goal as it stands first. If it gives up, the facts that bring in no new call are tried first."""
    plain = kernel.close(goal, facts, Z3(LINEAR, LEVELS[0].effort), context.deadline)
    if not isinstance(plain, Answer) or plain.status == "falsifiable":
        return None if isinstance(plain, Answer) else plain
    near = [fact for fact in facts if _calls(fact.term) <= _calls(goal)]
    attempts = [near, facts] if 0 < len(near) < len(facts) else [facts]
    return next(filter(None, (_relaxed(context, goal, some, level) for some in attempts)), None)


def _calls(term: Term) -> set[Term]:
    return {node for node in subterms(simplify(term)) if node.op == "call"}


def _relaxed(context: Context, goal: Term, facts: Sequence[Theorem], level: Level) -> Theorem | None:
    whole = simplify(implies(conj(*[fact.term for fact in facts]), goal))
    reals = _Reals()
    reals.of(whole)
    known = [law for node in list(subterms(whole)) if node in reals.names for law in _rounding(node)]
    reals.of(conj(*known))
    integers = [term for term in reals.names if term.sort == INT]
    if len(integers) > _MOST_INTEGERS:
        return None
    cuts: list[tuple[Term, int]] = []
    engine = Z3(LINEAR, 4 * level.effort, tuple(reals.names[term] for term in integers))
    for _ in range(_ROUNDS * level.depth):
        granted = conj(*known, *itertools.starmap(_cut, cuts))
        answer = kernel.close(reals.of(implies(granted, whole)), [], engine, context.deadline)
        if not isinstance(answer, Answer):
            instance = kernel.instantiate(answer, {name: term for term, name in reals.names.items()})
            return context.glue(goal, [*facts, instance, context.glue(granted, [])])
        values = {term: answer.values.get(reals.names[term], 0) for term in integers}
        if not (more := list(_fractional(values))):
            break
        cuts += more
    return None


class _Reals:
    """Gives each term that is not linear arithmetic a variable of its own, real if it is a number."""

    def __init__(self) -> None:
        self.names: dict[Term, Term] = {}
        self._done: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        if term not in self._done:
            scaled = term.op == "mul" and len(term.args) == 2 and term.args[0].op == "const"
            if (term.op in _KEPT or scaled) and not any(arg.sort.inner for arg in term.args):
                self._done[term] = rebuild(term, map(self.of, term.args))
            else:
                name = var(f"x{len(self.names)}", BOOL if term.sort == BOOL else REAL)
                self._done[term] = self.names[term] = name
        return self._done[term]


def _rounding(node: Term) -> list[Term]:
    """What defines a rounded term, in linear terms."""
    if node.op in ("floor", "ceil"):
        gap = difference(*((node.args[0], node) if node.op == "floor" else (node, node.args[0])))
        return [apply("le", ZERO, gap), apply("lt", gap, const(1))]
    if node.op not in _ROUNDING or node.args[1].op != "const" or node.args[1].data <= 0:
        return []
    dividend, divisor = node.args
    rest = apply("mod", *node.args)
    below = apply("le", rest, const(divisor.data - 1)) if rest.sort == INT else apply("lt", rest, divisor)
    parts = apply("add", apply("mul", divisor, apply("floordiv", *node.args)), rest)
    return [equal(dividend, parts), apply("le", ZERO, rest), below]


def _fractional(values: dict[Term, Fraction]) -> Iterator[tuple[Term, int]]:
    """The small integer forms that got a fractional value, each with the whole number below that."""
    forms = dict(values)
    unbounded = [term for term in values if term.op != "mod"]
    for a, b in itertools.combinations(unbounded, 2):
        sign = 1 if values[a] * values[b] < 0 else -1
        forms[apply("add", a, apply("mul", const(sign), b))] = values[a] + sign * values[b]
    return ((form, math.floor(x)) for form, x in forms.items() if x.denominator > 1 and abs(x) < _LARGEST_CUT)


def _cut(form: Term, near: int) -> Term:
    """That the form is whole, if it is near this value."""
    ends = [(near + i, near + i + 1) for i in range(-_REACH, _REACH + 1)]
    return conj(*[disj(apply("le", form, const(low)), apply("ge", form, const(high))) for low, high in ends])
