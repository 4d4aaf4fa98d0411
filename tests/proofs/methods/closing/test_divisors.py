import pytest

from algebra.limits import LIBRARY_SECONDS, Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import var
from proofs.methods.closing import divisors, products, squares
from proofs.methods.context import Context
from proofs.methods.general import Lemma


def lemmas():
    for module in (products, squares, divisors):
        for name, value in vars(module).items():
            if isinstance(value, Lemma):
                yield pytest.param(value, id=name)
    yield from [*products._POWERS.values(), *divisors._POWERS.values(), divisors._cycle(2, 12)]
    yield from map(products.among_multiples, range(2, products._FURTHEST_MULTIPLE + 1))


def instance(lemma):
    deadline = Deadline(LIBRARY_SECONDS)
    return lemma(Context(deadline, Evaluator(deadline)), *map(var, "stuv"[: len(lemma._letters.split())]))


@pytest.mark.parametrize("lemma", list(lemmas()))
def test_each_lemma_is_proved(lemma):
    assert instance(lemma)


def test_a_false_lemma_gives_nothing():
    assert not instance(divisors._lemma("d a b", "implies(d > 0 and a*b % d == 0, a % d == 0 or b % d == 0)"))
