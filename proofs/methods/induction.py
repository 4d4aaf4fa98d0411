"""Induction: plain, strong, over several steps, from a later base, on lists, or along a function's own recursion.

The recursion of the terms in the goal suggests what to induct on and where the hypothesis is needed. There is
one kernel rule for all of it; base cases are just the cases of its step where no hypothesis applies.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from algebra.errors import TooHard
from algebra.language.scope import Scope
from algebra.limits import INITIAL_VALUES
from algebra.terms.domains import Domain
from algebra.terms.functions import reachable
from algebra.terms.logic import conj, implies, plus, premise_and_conclusion
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import INT, fits
from algebra.terms.tree import FOLDS, ONE, Term, apply, const, ground, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods.admitted import proved_measure, totality
from proofs.methods.context import Context, Level
from proofs.methods.direct import directly, for_automata
from proofs.methods.facts.instances import Instances, steps
from proofs.methods.facts.matching import match, same_head
from proofs.methods.gaps import InInduction
from proofs.methods.parts import Prover

_MOST_SCHEMES = 4
_MOST_HYPOTHESES = 24
_MOST_BASES = {True: 2_000, False: 12}  # where they can be evaluated, and where each needs a proof
_LATER = {True: 200, False: 4}  # how much later a second attempt starts the step
_STEPS_BACK = {1: (1,), 2: (2, 3), 3: (4, 6)}  # by the level's depth


@dataclass(frozen=True)
class Scheme:
    measure: tuple[Term, ...]
    smaller: tuple[Substitution, ...]
    counter: Term | None = None  # an integer variable whose first values may be taken one by one
    first: int = 0


def by_induction(context: Context, goal: Term, level: Level, base: Prover) -> Theorem | None:
    """`base` proves the first cases, where other variables remain in them."""
    for scheme in _schemes(context, simplify(goal), level):
        granted = kernel.hypothesis(goal, scheme.measure, scheme.smaller)
        if step := _step(context, goal, granted, scheme, level, base):
            return kernel.induct(goal, scheme.measure, scheme.smaller, step)
    return None


def _step(context: Context, goal: Term, granted: Term, scheme: Scheme, level: Level, base: Prover) -> Theorem | None:
    step, n = implies(granted, goal), scheme.counter
    if n is None:
        return directly(context, step, level)
    closed = goal.free == {n}
    most = _MOST_BASES[closed]
    if closed:  # a sequence's rule begins only after its initial values
        given = [function.last_initial or 0 for function in reachable(goal)]
        most += min(max([0, *given]), INITIAL_VALUES)
    start = first_regular(context, step, n, scheme.first, level, most)
    for later in [start, start + _LATER[closed]][: 1 + level.wide]:
        above = implies(conj(apply("ge", n, const(later)), granted), goal)
        context.gaps.setdefault(goal, InInduction(n, start, is_step=True))
        if not (regular := directly(context, above, level, algebra_first=True)):
            continue
        parts: list[Theorem | None] = [regular]
        if closed and (evaluated := evaluated_throughout(context, goal, n, scheme.first, later)):
            parts.append(evaluated)
        else:
            for value in map(const, range(scheme.first, later)):
                context.gaps[goal] = InInduction(n, value.data, is_step=False)
                if not (case := base(substitute(goal, {n: value}))):
                    return None
                parts += [case, kernel.law("equals", goal, n, value)]
        return context.glue(step, parts)
    return None


def evaluated_throughout(context: Context, goal: Term, n: Term, first: int, stop: int) -> Theorem | None:
    context.evaluator.allow(2_000_000)
    try:
        return kernel.evaluate(goal, {n: Domain(INT, first, stop - 1)}, context.evaluator, bare=True)
    except (kernel.Fails, TooHard):
        return None


def first_regular(context: Context, step: Term, n: Term, first: int, level: Level, most: int) -> int:
    """The least n past which no comparison of n with a constant, in the step or its facts, changes."""
    start = first + 1
    for node in ground(simplify(step), *[simplify(fact.term) for fact in Instances(context, level, step).facts]):
        if node.op in COMPARISONS and node.free == {n} and node.args[0].sort == node.args[1].sort == INT:
            form = linear(difference(*node.args))
            if form.keys() - {ONE} == {n}:
                crossing = -form.get(ONE, 0) / form[n]
                settled = (node.op in ("ge", "lt")) == (form[n] > 0) and node.op not in ("eq", "ne")
                threshold = math.ceil(crossing) if settled else math.floor(crossing) + 1
                start = max(start, threshold) if threshold <= first + most else start
    return start


def _schemes(context: Context, goal: Term, level: Level) -> Iterator[Scheme]:
    recursions = list(_recursions(goal))
    hints = context.hints
    if hints.measure:
        smaller = hints.smaller or _distinct([at for _, at in recursions])
        yield Scheme(hints.measure, smaller)
        return
    premise, _ = premise_and_conclusion(goal)
    yield from _on_exponents(goal, premise)
    votes = Counter(variable for _, at in recursions for variable in at)
    for variable in sorted(variables(goal), key=lambda v: -votes[v])[:_MOST_SCHEMES]:
        driven = [at for _, at in recursions if variable in at]
        if not driven and not (level.wide and variable.sort == INT and not for_automata(goal)):
            continue
        driven += [{variable: at[variable]} for at in driven]
        if variable.sort == INT:
            yield from _on_integer(variable, premise, driven, level)
        elif variable.sort.inner:
            yield Scheme((apply("len", variable),), _distinct(driven))
    for node in dict.fromkeys(node for node, _ in recursions if node.op == "call"):
        function = node.data.about or node.data
        measure = tuple(simplify(function.at(part, node.args)) for part in proved_measure(function))
        if len(variables(*measure)) > 1:
            yield Scheme(measure, _distinct([at for other, at in recursions if same_head(other, node)]))


def _on_exponents(goal: Term, premise: Term) -> Iterator[Scheme]:
    """Where a recursion divides by b and the goal has b**m, the induction is on m, and what else it has is divided."""
    nodes = list(ground(goal))
    powers = [node.args for node in nodes if node.op in ("pow", "ipow") and node.args[0].op == "const"]
    for call in [node for node in nodes if powers and node.op == "call" and node.data.group and not node.data.about]:
        calls = [node for node in subterms(call.data.body) if node.op == "call" and node.data is call.data]
        parts = subterms(*[simplify(arg) for inner in calls for arg in inner.args])
        divisors = {part.args[1] for part in parts if part.op == "floordiv"}
        for base, exponent in powers:
            if base not in divisors or len(exponent.free) != 1 or call.free <= exponent.free:
                continue
            (m,) = exponent.free
            if m.sort == INT and (first := least_value(m, premise)) is not None:
                others = [variable for variable in variables(call) if variable is not m and variable.sort == INT]
                rounded = [{v: apply("floordiv", plus(v, up), base) for v in others} for up in (0, base.data - 1)]
                yield Scheme((plus(m, -first),), tuple({m: plus(m, -1), **at} for at in rounded), m, first)
                return


def least_value(n: Term, premise: Term) -> int | None:
    """The greatest constant that the premise plainly puts at or below n."""
    forms = map(linear, Scope().assuming(premise).known)
    return max((-int(form.get(ONE, 0)) for form in forms if form.keys() - {ONE} == {n} and form[n] == 1), default=None)


def _on_integer(n: Term, premise: Term, driven: list[Substitution], level: Level) -> Iterator[Scheme]:
    known = [fact for fact in Scope().assuming(premise).known if linear(fact).get(n) == 1]
    first = least_value(n, premise)
    for back in _STEPS_BACK[level.depth]:
        smaller = _distinct([*driven, *[{n: simplify(plus(n, -i))} for i in range(1, back + 1)]])
        if first is not None:
            yield Scheme((simplify(plus(n, -first)),), smaller, n, first)
        for fact in known:  # it counts up from another variable
            if fact.free != {n}:
                yield Scheme((fact,), smaller)
        if not known:
            upwards = [{n: simplify(plus(n, i))} for i in range(1, back + 1)]
            yield Scheme((apply("abs", n),), _distinct([*smaller, *upwards]))


def _recursions(goal: Term) -> Iterator[tuple[Term, Substitution]]:
    """For each recursive term in the goal, the changes of variables that make it one of its own smaller cases."""
    for node in list(ground(goal)):
        if not node.free or (node.op == "call" and totality(node.data)):
            continue
        for inner in ground(*[simplify(fact.term) for fact in steps(node)]):
            if inner is not node and _same_family(node, inner):
                found: dict[Term, Term] = {}
                pairs = zip(node.args, inner.args, strict=False)
                for old, new in [(node.args[1], inner.args[1])] if node.op in FOLDS else pairs:
                    if old is not new and not match(old, new, old.free, more := dict(found)):
                        more = _one_variable(old, new)
                    found |= more if old is not new else {}
                if at := {v: value for v, value in found.items() if value is not v and fits(value.sort, v.sort)}:
                    yield node, at
        if node.op in ("sin", "cos"):
            yield from ((node, {v: simplify(plus(v, -1))}) for v in variables(node) if v.sort == INT)


def _one_variable(old: Term, new: Term) -> dict[Term, Term]:
    """Where several variables could move to make the change, the last one does."""
    for variable in reversed(variables(old)):
        if match(old, new, {variable}, found := dict[Term, Term]()):
            return found
    return {}


def _same_family(node: Term, inner: Term) -> bool:
    if node.op == "call" and inner.op == "call":
        outer, called = (call.data.about or call.data for call in (node, inner))
        return called is outer or called in outer.group
    return same_head(node, inner) and (node.op not in FOLDS or node.args[2:] == inner.args[2:])


def _distinct(substitutions: Sequence[Substitution]) -> tuple[Substitution, ...]:
    return tuple({frozenset(at.items()): at for at in substitutions}.values())[:_MOST_HYPOTHESES]
