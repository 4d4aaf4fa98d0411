"""An equation with sums, by induction along the sums' recurrences.

The step holds away from a few exceptional places: where a range is short, where a premise would fail one step back,
and where a recurrence does not give the sum. Each of those fixes a variable, and is then a smaller claim of this kind.
"""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from algebra.engines.polynomials import is_equation
from algebra.terms.logic import conj, conjuncts, implies, plus, premise_and_conclusion
from algebra.terms.simplify import difference, linear, offset, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const, fresh, ground, replace, substitute, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction
from proofs.methods.direct import directly, pieces
from proofs.methods.sums.certificates import Certificate, certificates, may_telescope, recurrence
from proofs.methods.sums.identities import by_shifts
from proofs.methods.sums.places import Known, along, back, borders, exceptional, solved, where_zero
from proofs.methods.sums.shifts import atoms

_MOST_RESIDUES = 6
_MOST_CERTIFICATES = 2  # for one sum and one variable


def _sums(equation: Term) -> list[Term]:
    """Those whose terms depend on more variables come first."""
    found = [atom for atom in dict.fromkeys(atoms(equation)) if atom.op == "sum" and atom.args[1].op == "range"]
    return sorted([node for node in found if node.free], key=lambda node: -len(node.args[3].free))


def _length(node: Term) -> Term:
    return difference(*reversed(node.args[1].args))


def _suits(equation: Term, hopeless: bool) -> bool:
    """If `hopeless`, only where plain induction has no chance, since the terms depend on the sum's own limit."""
    if not is_equation(equation):
        return False
    sums = _sums(equation)
    if not all(map(may_telescope, sums)):
        return False
    if any(_length(node).free & node.args[3].free - {node.args[0]} for node in sums):
        return hopeless
    parts = [*atoms(equation), *[part for node in sums for part in atoms(node.args[3])]]
    return not hopeless and any(part.op in ("binomial", "factorial") for part in parts)


def by_summation(context: Context, goal: Term, hopeless: bool) -> Theorem | None:
    parts = list(pieces(simplify(goal)))
    if not any(_suits(conclusion, hopeless) for _, conclusion in parts):
        return None
    proved = []
    for premise, conclusion in sorted(parts, key=lambda part: not _suits(part[1], hopeless)):
        if not (theorem := prove_identity(context, implies(premise, conclusion))):
            return None
        proved.append(theorem)
    return context.glue(goal, proved)


def prove_identity(context: Context, goal: Term) -> Theorem | None:
    if theorem := context.close(goal, [], None) or (not goal.free and context.evaluate(goal)):
        return theorem
    premise, equation = premise_and_conclusion(goal)
    if not is_equation(equation):
        return directly(context, goal, LEVELS[0]) or directly(context, goal, LEVELS[1])
    if not (sums := _sums(equation)):
        return by_shifts(context, goal) or _along_sequence(context, goal) or directly(context, goal, LEVELS[0])
    if roundings := _roundings(goal):
        return _by_residues(context, goal, roundings)
    for part in filter(is_equation, conjuncts(premise)):
        if facts := where_zero(goal, difference(*part.args), partial(prove_identity, context)):
            return context.glue(goal, facts)
    length = _length(sums[0])
    counters = [n for n in variables(length) if n.sort == INT and linear(length).get(n, 0) > 0]
    for n in sorted(counters, key=lambda n: n in sums[0].args[3].free):
        for chosen in _choices(context, goal, sums, n):
            if theorem := _by_induction(context, goal, sums[0], n, chosen):
                return theorem
    return None


def _along_sequence(context: Context, goal: Term) -> Theorem | None:
    """A sequence's own rule is the recurrence, if it is of the first or the second order."""
    calls = [atom for atom in atoms(premise_and_conclusion(goal)[1]) if atom.op == "call" and len(atom.args) == 1]
    for n in [n for n in variables(*calls) if n.sort == INT][:1]:
        step, base = partial(by_shifts, context), partial(prove_identity, context)
        return along(context, goal, n, 1, step, base) or along(context, goal, n, 2, step, base)
    return None


def _choices(context: Context, goal: Term, sums: Sequence[Term], n: Term) -> Iterator[Sequence[Certificate]]:
    """A certificate for each sum whose terms depend on n. Any other sum only gains some terms.

    If a leading coefficient is 0 at places that cannot be solved for, the next recurrence may serve at those.
    """
    needy = [node for node in sums if n in node.args[3].free - {node.args[0]}]
    if not needy:
        yield ()
    kept: list[Certificate] = []
    for some in islice(
        zip(*[certificates(context, node, n, goal) for node in needy], strict=False), _MOST_CERTIFICATES
    ):
        yield [*kept, *some]
        kept = [each for each in some if not all(map(solved, each.leading))]


def _by_induction(context: Context, goal: Term, main: Term, n: Term, chosen: Sequence[Certificate]) -> Theorem | None:
    premise, equation = premise_and_conclusion(goal)
    order = max([each.order for each in chosen] + [int(len({each.node for each in chosen}) < len(_sums(equation)))])
    length = _length(main)
    shortest = _shortest(length, n, order, chosen)
    leading = [factor for each in chosen for j in range(order - each.order + 1) for factor in _leading(each, j)]
    short = [difference(length, const(value)) for value in range(1, shortest)]
    regular = conj(premise, apply("gt", length, ZERO))
    exceptions = exceptional(context, regular, [*short, *borders(goal, n, order), *filter(solved, leading)])
    if exceptions is None or any(_fails_at(context, goal, zero) for zero in exceptions):
        return None

    usual = conj(regular, *[apply("ne", zero, ZERO) for zero in exceptions])
    known = Known(context, usual)
    units = [apply("ne", factor, ZERO) for factor in [*leading, *_multipliers(equation, n, order)]]
    units = list(filter(known.holds, units))
    facts = [known.theorem(unit) for unit in units]
    equations = [back(equation, n, j) for j in range(1, order + 1)]
    for each in chosen:
        wherever = conj(*[back(premise, n, j) for j in range(each.order + 1)])
        if not (found := recurrence(context, each, wherever)):
            return None
        for j in range(order - each.order + 1):
            equations.append(back(found[0], n, j))
            facts.append(kernel.instantiate(found[1], {n: plus(n, -j)}))
    if not (step := by_shifts(context, implies(conj(usual, *units, *equations), equation))):
        return None

    for zero in exceptions:
        if not (there := where_zero(goal, zero, partial(prove_identity, context))):
            return None
        facts += there
    facts += _when_empty(context, goal, length)
    varying, constant = offset(length)
    measure = varying if constant <= 1 else length  # it reads better, and is as surely not negative
    return induction(context, goal, [measure], [{n: plus(n, -j)} for j in range(1, order + 1)], [step, *facts])


def _fails_at(context: Context, goal: Term, zero: Term) -> bool:
    """Whether a first case with no variables is false, which is far quicker to see than that the step fails."""
    case = substitute(goal, dict(filter(None, [solved(zero)])))
    return not case.free and context.value(case) is False


def _shortest(length: Term, n: Term, order: int, chosen: Sequence[Certificate]) -> int:
    """The least length at which the earlier sums are not empty, and each recurrence has a range to hold on."""
    lengths = [int(linear(length)[n]) * order + 1]
    for each in chosen:
        first, last = each.shared()
        spare = difference(length, back(difference(last, first), n, order - each.order))
        if spare.op == "const":
            lengths.append(int(spare.data))
    return max(lengths)


def _leading(certificate: Certificate, steps: int) -> list[Term]:
    return [back(factor, certificate.n, steps) for factor in certificate.leading]


def _multipliers(equation: Term, n: Term, order: int) -> list[Term]:
    """What the sums are multiplied by at the earlier places. The hypothesis gives a sum only if that is not 0."""
    products = [part for part in linear(difference(*equation.args)) if part.op == "mul" and _sums(part)]
    factors = [factor for part in products for factor in part.args if not _sums(factor)]
    return [back(factor, n, j) for factor in factors for j in range(1, order + 1)]


def _when_empty(context: Context, goal: Term, length: Term) -> list[Theorem | None]:
    known = Known(context, premise_and_conclusion(goal)[0])
    if known.holds(apply("gt", length, ZERO)):
        return []
    if known.holds(apply("ge", length, ZERO)):
        facts = where_zero(goal, length, partial(prove_identity, context))
        return [*facts] if facts else [None]
    return [directly(context, implies(apply("le", length, ZERO), goal), LEVELS[0])]


def _roundings(goal: Term) -> list[Term]:
    """The quotients and remainders, by constants, of what is linear in the first variable that has some."""
    found = [
        node
        for node in ground(goal)
        if node.op in ("floordiv", "mod") and node.sort == INT and node.args[1].op == "const" and node.args[1].data > 1
        if len(node.free) == 1 and linear(node.args[0]).keys() <= {ONE, *node.free}
    ]
    return [node for node in found if node.free == found[0].free]


def _by_residues(context: Context, goal: Term, roundings: Sequence[Term]) -> Theorem | None:
    """With n written as period*q + r, for each r, no rounding is left."""
    (n,) = roundings[0].free
    period = math.lcm(*[node.args[1].data for node in roundings])
    if period > _MOST_RESIDUES:
        return None
    q = fresh("q", INT, [goal])
    names = {node: fresh(f"rounding{place}", INT, [goal]) for place, node in enumerate(roundings)}
    actual = {q: apply("floordiv", n, const(period))} | {name: node for node, name in names.items()}
    facts = []
    for residue in range(period):
        case = replace(goal, names)
        for node, name in [*names.items(), (n, n)]:
            start, then = (context.value(node, {n: residue + period * i}) for i in (0, 1))
            value = simplify(plus(apply("mul", const(then - start), q), start))
            facts.append(kernel.instantiate(kernel.law("equals", case, name, value), actual))
            case = substitute(case, {name: value})
        if not (theorem := prove_identity(context, simplify(case))):
            return None
        facts.append(kernel.instantiate(theorem, actual))
    return context.glue(goal, facts)
