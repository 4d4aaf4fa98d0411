"""The scores, neighbours and tables of the fast code agree with the definitions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games.mastermind import scoring
from algebra.games.mastermind.game import Size, score
from algebra.games.mastermind.tables import Tables
from algebra.language.linking import Linker, visible
from algebra.limits import deep_stack
from algebra.terms.evaluate import Evaluator
from tests.strategies import SCALE

seeded = settings(derandomize=True, deadline=None, max_examples=15 * SCALE)
TINY = [Size(1, 1), Size(1, 3), Size(1, 4), Size(2, 2), Size(2, 3), Size(3, 2)]


def linked(definition):
    return Linker(visible([definition])).meaning(definition)


def plainly(definition, *arguments):
    function = linked(definition)
    call = function(*function.parameters)
    with deep_stack():
        return Evaluator().value(call, dict(zip(function.parameters, arguments, strict=True)))


def some(size, least, most):
    return st.lists(st.sampled_from(size.codes()), min_size=least, max_size=most).map(tuple)


@seeded
@given(st.data(), st.sampled_from([Size(1, 5), Size(4, 6), Size(5, 3), Size(8, 2)]))
def test_scores_and_neighbours(data, size):
    secrets, (guess,) = data.draw(some(size, 13, 30)), data.draw(some(size, 1, 1))
    assert all(plainly(scoring.answer, secret, guess) == score(secret, guess) for secret in secrets)
    assert sorted(plainly(scoring.neighbours, guess, size.colours)) == sorted(size.neighbours(guess))


@pytest.mark.parametrize("size", [*TINY, Size(3, 4), Size(6, 2)], ids=str)
def test_tables(size):
    tables = Tables(size)
    assert plainly(scoring.codes, size.pins, size.colours) == size.codes()
    for guess, row in zip(size.codes(), tables.table, strict=True):
        assert [tables.answers[said] for said in row] == [score(secret, guess) for secret in size.codes()]
    assert all((tables.table[image][:, image] == tables.table).all() for image in tables.symmetries)
