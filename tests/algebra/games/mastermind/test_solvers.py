"""Each solver agrees with the body of its definition, which is evaluated here with every solver switched off."""

from contextlib import ExitStack
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games.mastermind import rules, scoring
from algebra.games.mastermind.game import Size, score
from algebra.games.mastermind.tables import Tables
from algebra.language.linking import Linker, visible
from algebra.limits import Deadline, deep_stack
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import reachable
from tests.strategies import SCALE

seeded = settings(derandomize=True, deadline=None, max_examples=15 * SCALE)
TINY = [Size(1, 1), Size(1, 3), Size(1, 4), Size(2, 2), Size(2, 3), Size(3, 2)]


def linked(definition):
    return Linker(visible([definition])).meaning(definition)


def plainly(definition, *arguments):
    function = linked(definition)
    call = function(*function.parameters)
    with deep_stack(), ExitStack() as stack:
        for other in reachable(call):
            stack.enter_context(mock.patch.object(other, "solver", None))
        return Evaluator().value(call, dict(zip(function.parameters, arguments, strict=True)))


def agree(definition, *arguments):
    fast = linked(definition).solver.compute(arguments, Deadline())
    assert fast is not None
    assert fast == plainly(definition, *arguments)


def some(size, least, most):
    return st.lists(st.sampled_from(size.codes()), min_size=least, max_size=most).map(tuple)


@seeded
@given(st.data(), st.sampled_from([Size(1, 5), Size(4, 6), Size(5, 3), Size(8, 2)]))
def test_scores_classes_and_neighbours(data, size):
    secrets, (guess,) = data.draw(some(size, 13, 30)), data.draw(some(size, 1, 1))
    assert all(plainly(scoring.answer, secret, guess) == score(secret, guess) for secret in secrets)
    assert sorted(plainly(scoring.neighbours, guess, size.colours)) == sorted(size.neighbours(guess))
    agree(rules.fitting, secrets, guess, score(secrets[0], guess))
    agree(rules.misses, (*secrets, guess), guess)


def test_a_long_list_of_secrets():
    secrets = Size(4, 4).codes()
    agree(rules.fitting, secrets, (1, 1, 2, 3), (1, 2))
    agree(rules.misses, secrets, (1, 1, 2, 3))


@pytest.mark.parametrize("size", [*TINY, Size(3, 4), Size(6, 2)], ids=str)
def test_tables(size):
    tables = Tables(size)
    assert plainly(scoring.codes, size.pins, size.colours) == size.codes()
    for guess, row in zip(size.codes(), tables.table, strict=True):
        assert [tables.answers[said] for said in row] == [score(secret, guess) for secret in size.codes()]
    assert all((tables.table[image][:, image] == tables.table).all() for image in tables.symmetries)


@seeded
@given(st.data(), st.sampled_from(TINY), st.integers(1, 6), st.integers(1, 3))
def test_finishing(data, size, d, turn):
    kept, changed = data.draw(some(size, 1, 3)), data.draw(some(size, 1, 5))
    agree(rules.finishes, kept, changed, d, size.pins, size.colours)
    agree(rules.finishes, (), changed, min(d, 3), size.pins, size.colours)
    agree(rules.finishes_announced, kept, d, size.pins, size.colours)
    agree(rules.finishes_instead, kept, d, size.pins, size.colours)
    agree(rules.finishes_forced, kept, turn, d, size.pins, size.colours)


@pytest.mark.parametrize("arguments", [(1, 1, 1), (1, 3, 1), (2, 2, 0), (2, 2, 1), (2, 3, 0), (3, 2, 0)])
def test_least_worst_case(arguments):
    agree(rules.mastermind_guesses, *arguments)


@seeded
@given(st.data(), st.sampled_from([Size(2, 3), Size(3, 2)]))
def test_knuths_rule(data, size):
    agree(rules.knuth_guess, data.draw(some(size, 1, 10)), size.pins, size.colours)
