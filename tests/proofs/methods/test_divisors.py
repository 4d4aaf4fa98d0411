import pytest

from algebra.limits import LIBRARY_SECONDS, Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import var
from proofs.methods import divisors, multiples, squares
from proofs.methods.context import Context
from proofs.methods.schemes import Scheme


def schemes():
    for module in (multiples, squares, divisors):
        for name, value in vars(module).items():
            if isinstance(value, Scheme):
                yield pytest.param(value, id=name)
    yield from [*multiples._POWERS.values(), *divisors._POWERS.values(), divisors._cycle(2, 12)]
    yield from map(multiples._among_multiples, range(2, multiples._FURTHEST_MULTIPLE + 1))


def instance(scheme):
    deadline = Deadline(LIBRARY_SECONDS)
    return scheme.at(Context(deadline, Evaluator(deadline)), *map(var, "stuv"[: len(scheme._variables)]))


@pytest.mark.parametrize("scheme", list(schemes()))
def test_each_lemma_is_proved(scheme):
    assert instance(scheme)


def test_a_false_lemma_gives_nothing():
    assert not instance(divisors._lemma("d x y", "implies(d > 0 and x*y % d == 0, x % d == 0 or y % d == 0)"))
