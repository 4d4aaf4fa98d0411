"""Addition formulas, for a power or a sequence whose argument moves by more than a constant in a step of induction."""

from fractions import Fraction
from functools import partial
from itertools import product as pairs

from algebra.engines import workers
from algebra.engines.polynomials import SymPy
from algebra.recurrences.guesses import WORKER
from algebra.terms.functions import Function
from algebra.terms.logic import conj, equal, implies, plus, total
from algebra.terms.simplify import difference, multiplied_out, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, substitute, var, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.sums.identities import by_shifts
from proofs.methods.sums.places import along, back
from proofs.methods.sums.shifts import Rule, product

_HIGHEST_ORDER = 4
_HIGHEST_RATIO = 5  # between one exponent and the one before


def by_addition(context: Context, atom: Term, n: Term) -> Rule | None:
    """The atom, in terms of the same at n - 1."""
    if not atom.args or n not in atom.args[-1].free or atom.args[-1].sort != INT:
        return None
    whole, earlier = atom.args[-1], back(atom.args[-1], n, 1)
    stride = multiplied_out(difference(whole, earlier))
    if stride.op == "const":
        return None
    if atom.op == "ipow" and n not in atom.args[0].free:
        earlier = back(atom, n, 1).args[1]
        ratio = _ratio(context, whole, earlier) if n in stride.free else None
        return _as_product(context, atom, [earlier] * ratio if ratio else [earlier, stride])
    if atom.op == "call" and len(atom.args) == 1 and (found := _formula(context, atom.data)):
        (i, j), condition, value, theorem = found
        at = {i: earlier, j: stride}
        condition = conj(substitute(condition, at), equal(whole, apply("add", earlier, stride)))
        return Rule(simplify(substitute(value, at)), simplify(condition), [kernel.instantiate(theorem, at)])
    return None


def _ratio(context: Context, whole: Term, earlier: Term) -> int | None:
    top, bottom = (context.value(term, dict.fromkeys(variables(whole), 3)) for term in (whole, earlier))
    return next((ratio for ratio in range(2, _HIGHEST_RATIO + 1) if bottom and top == ratio * bottom), None)


def _as_product(context: Context, power: Term, exponents: list[Term]) -> Rule | None:
    base, whole = power.args
    b, parts = var("b"), [var(f"k{place}") for place in range(len(exponents))]
    signs = conj(*[apply("ge", part, ZERO) for part in parts])
    value = product(*[apply("ipow", b, part) for part in parts])
    laws = [kernel.law("ipow.sum", b, total(parts[place:]), parts[place]) for place in range(len(parts) - 1)]
    steps = conj(*[law.term.args[1] for law in laws])
    equation = equal(apply("ipow", b, total(parts)), value)
    theorem = context.glue(implies(signs, equation), [*laws, context.close(implies(steps, equation), [], SymPy())])
    if theorem is None:
        return None
    at = {b: base, **dict(zip(parts, exponents, strict=True))}
    condition = conj(equal(whole, total(exponents)), substitute(signs, at))
    return Rule(simplify(substitute(value, at)), simplify(condition), [kernel.instantiate(theorem, at)])


def _formula(context: Context, sequence: Function) -> tuple[tuple[Term, Term], Term, Term, Theorem] | None:
    """For a linear recurrence, f(i + j) is a bilinear form in the terms from f(i) on and those from f(j) on."""
    i, j = var("i"), var("j")
    first = next((k for k in range(3) if context.value(sequence(const(k))) is not None), None)
    if first is None or sequence.parameters[0].sort != INT:
        return None
    values = [context.value(sequence(const(k))) for k in range(first, 2 * first + 4 * _HIGHEST_ORDER)]
    if not all(isinstance(value, int | Fraction) for value in values):
        return None
    for order in range(1, _HIGHEST_ORDER + 1):
        columns = [product(sequence(plus(i, a)), sequence(plus(j, b))) for a, b in pairs(range(order), repeat=2)]
        columns.append(sequence(apply("add", i, j)))
        points = pairs(range(first, first + order + 2), repeat=2)
        rows = [[context.value(column, {i: a, j: b}) for column in columns] for a, b in points]
        for *weights, scale in workers.run(WORKER, "relations", (rows,), context.deadline):
            if scale:
                terms = zip(weights, columns, strict=False)
                value = simplify(total([product(const(Fraction(-weight, scale)), column) for weight, column in terms]))
                condition = conj(apply("ge", i, const(first)), apply("ge", j, const(first)))
                goal = simplify(implies(condition, equal(columns[-1], value)))
                prove = partial(by_shifts, context)
                theorem = along(context, goal, j, order, prove, prove)
                return ((i, j), condition, value, theorem) if theorem else None
    return None
