"""General laws that a writer may use in one step, and that the kernel has only by induction."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.terms import folds
from algebra.terms.logic import conj, equal, implies
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, fresh, var
from proofs.written.shapes import POWERS


class Law(NamedTuple):
    term: Term  # in variables of its own, so that one proof serves every use
    values: dict[Term, Term]  # of those variables, for this use


def larger_powers(unknowns: Sequence[Term]) -> Iterator[Law]:
    """Of two powers with one exponent, that with the larger base is larger."""
    powers = [node for node in unknowns if node.op in POWERS and node.args[1].sort == INT]
    for small, large in itertools.permutations(powers, 2):
        if small.args[1] is large.args[1]:
            x, y, e = var("x", small.args[0].sort), var("y", large.args[0].sort), var("e")
            low, high = apply(small.op, x, e), apply(large.op, y, e)
            ordered = conj(apply("le", ZERO, x), apply("le", x, y), apply("ge", e, ZERO))
            strictly = implies(conj(apply("lt", x, y), apply("gt", e, ZERO)), apply("lt", low, high))
            values = {x: small.args[0], y: large.args[0], e: small.args[1]}
            yield Law(implies(ordered, conj(apply("le", low, high), strictly)), values)


def split_sums(unknowns: Sequence[Term]) -> Iterator[Law]:
    """Of two sums of the same terms, one may be cut where the other begins. Products too."""
    series = [node for node in unknowns if node.op in ("sum", "prod") and node.args[1].op == "range"]
    for early, late in itertools.permutations(series, 2):
        first, (cut, stop) = early.args[1].args[0], late.args[1].args
        if early.op == late.op and early.args[2:] == late.args[2:] and first is not cut:
            a, b, c = (fresh(name, INT, [early]) for name in ("first", "cut", "stop"))
            whole, head, tail = (folds.over(early, apply("range", *ends)) for ends in ((a, c), (a, b), (b, c)))
            joined = apply("add" if early.op == "sum" else "mul", head, tail)
            ordered = conj(apply("le", a, b), apply("le", b, c))
            yield Law(implies(ordered, equal(whole, joined)), {a: first, b: cut, c: stop})
