"""Canonical forms, against pycgt with no short cuts; and those of the examples, against its own rulesets."""

import itertools
from fractions import Fraction
from pathlib import Path

import pycgt
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pycgt.rulesets import domineering, toads_and_frogs

from algebra.limits import FORM_BIRTHDAY, Deadline, deep_stack
from algebra.rules.canonical import CanonicalForms
from algebra.rules.forms import Cold, Forms
from algebra.terms.evaluate import Evaluator
from proofs.files.problems import game_of
from proofs.methods.context import Context
from tests.strategies import SCALE

EXAMPLES = Path(__file__).parents[3] / "examples"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200 * SCALE)

colds = st.builds(Cold, st.integers(-6, 6).map(lambda n: Fraction(n, 4)) | st.just(Fraction(0)), st.integers(0, 2))
trees = st.recursive(colds, lambda tree: st.lists(st.lists(tree, max_size=3), min_size=2, max_size=2), max_leaves=8)


def ours(forms, tree):
    if isinstance(tree, Cold):
        return forms.cold(tree)
    return forms.of(*[frozenset(ours(forms, option) for option in side) for side in tree])


def plain(tree):
    if isinstance(tree, Cold):
        return pycgt.number(tree.number) + pycgt.nimber(tree.nimber)
    return pycgt.game(*[map(plain, side) for side in tree])


def read(forms, game):
    return forms.of(*[frozenset(read(forms, option) for option in side) for side in (game.left, game.right)])


@seeded
@given(trees)
def test_a_form_is_that_of_the_plain_game(tree):
    forms, game = Forms(Deadline()), plain(tree)
    form = ours(forms, tree)
    assert form.game == game and form is read(forms, game)
    assert (form.left_wins, form.right_wins) == (not game <= pycgt.ZERO, not game >= pycgt.ZERO)
    assert form.heat == (pycgt.mean(game), pycgt.temperature(game))
    assert form.birthday == game.birthday


@seeded
@given(trees, trees)
def test_sums(first, second):
    forms = Forms(Deadline())
    assert forms.sum(ours(forms, first), ours(forms, second)).game == plain(first) + plain(second)


@pytest.mark.parametrize(("ups", "arrows"), [(0, ""), (1, "^"), (2, "^^"), (3, "^3"), (-1, "v"), (-4, "v4")])
def test_the_names_of_numbers_with_ups_and_stars(ups, arrows):
    forms = Forms(Deadline())
    for number, (nimber, star) in itertools.product(["0", "-3/4"], [(0, ""), (1, "*"), (2, "*2"), (3, "*3")]):
        form = read(forms, pycgt.number(number) + ups * pycgt.UP + pycgt.nimber(nimber))
        assert form.text == (number.removeprefix("0") + arrows + star or "0")


@pytest.mark.parametrize("text", ["{1|-1}", "{0|{0|-2}}", "{0,*|-1}", "{^|*}"])
def test_other_forms_are_written_in_braces(text):
    assert read(Forms(Deadline()), pycgt.parse(text)).text == text


def test_only_a_number_with_a_nimber_may_be_of_any_size():
    forms = Forms(Deadline())
    tiny, large = (Cold(number, 0) for number in (Fraction(1, 2**500), Fraction(FORM_BIRTHDAY)))
    assert ours(forms, [[forms.zero.cold], [tiny]]).cold == (Fraction(1, 2**501), 0)
    assert ours(forms, [[large], []]).text == str(FORM_BIRTHDAY + 1)
    assert ours(forms, [[large], [forms.zero.cold]]) is None
    with deep_stack():
        hot = ours(forms, [[Cold(Fraction(1, 2**70), 0)], [forms.zero.cold]])
        assert (hot.text, hot.heat) == (f"{{1/{2**70}|0}}", None)


def example(name):
    game = game_of(EXAMPLES / f"{name}.toml").valued(Context(Deadline(), Evaluator()))
    return CanonicalForms(game.rules, Deadline())


def test_domineering_up_to_4_by_4():
    with deep_stack():
        forms = example("domineering")
        for rows, width in itertools.product(range(1, 5), repeat=2):
            assert forms.at(((1,) * (rows * width), width)).game == domineering.rectangle(rows, width)


def test_toads_and_frogs_up_to_8_squares():
    with deep_stack():
        forms = example("toads-and-frogs")
        for strip in (strip for length in range(9) for strip in itertools.product((1, 0, -1), repeat=length)):
            assert forms.at((strip,)).game == toads_and_frogs.value("".join(".tf"[animal] for animal in strip))
