"""Canonical forms point to counterexamples and to formulas, and decide nothing."""

import itertools
from fractions import Fraction
from unittest.mock import patch

import numpy as np
import pytest

from algebra.discovery.conjectures import WORK
from algebra.discovery.dyadic import dyadic
from algebra.discovery.samples import Sample
from algebra.limits import LIBRARY_SECONDS, Deadline, deep_stack
from algebra.oracles import FORMS
from algebra.rules import forms
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import const, var
from proofs import Claim, Game, InputError, Move, check, check_file, discover
from proofs.methods.context import Context
from proofs.subjects.game.sides import scanning
from proofs.subjects.game.sides.computed import ByForms
from tests.counted import check_briefly


def halves():
    return Game(position="n", moves=[Move(by="left", when="n > 0", to="0"), Move(by="right", when="n > 1", to="n - 1")])


def purses():
    """Each player spends from a purse of their own, and either may take from a heap."""
    moves = [
        Move(by="left", when="a > 0", to=["a - 1", "b", "c"]),
        Move(by="right", when="b > 1", to=["a", "b - 2", "c"]),
    ]
    return Game(position="a, b, c", moves=[*moves, Move(when="c > 0", to=["a", "b", "c - 1"])])


def ribbon():
    """Left may cut a ribbon anywhere, and Right cannot move."""
    return Game(position="n", where="n > 0", moves=Move(by="left", choose="k", when="0 < k < n", into=["k", "n - k"]))


def test_a_far_counterexample_shows_the_real_value():
    result = check(Claim(game=halves(), assume="n > 0", number="2/2**min(n, 199)"), timeout=LIBRARY_SECONDS)
    assert (result.counterexample, result.smallest) == ({"n": 200}, True)
    assert f"200 has the value 1/{2**199} (computed, not proved)" in result.explanation


def test_a_counterexample_in_a_sum_too_large_to_play_out_is_proved():
    result = check(Claim(game=ribbon(), number="min(n, 59) - 1"), timeout=LIBRARY_SECONDS)
    assert (result.counterexample, result.smallest) == ({"n": 60}, True)
    assert "z3" in result.rests_on


def test_a_proved_formula_refutes_beyond_any_table():
    game = purses()
    assert check(Claim(game=game, number="a - b//2", nimber="c % 2"), timeout=LIBRARY_SECONDS).verdict == "proved"
    result = check(Claim(game=game, number="min(a, 5000) - b//2", nimber="c % 2"), timeout=LIBRARY_SECONDS)
    assert (result.counterexample, result.smallest) == ({"a": 5001, "b": 0, "c": 0}, True)


def test_a_claim_that_gives_no_formula_is_proved_by_one_from_the_table():
    claim = Claim(game=purses(), holds="equals(0) == (a == b//2 and c % 2 == 0)")
    assert check(claim, timeout=LIBRARY_SECONDS).verdict == "proved"


def test_wrong_forms_cannot_refute_and_are_named():
    simplest = forms._simplest

    def spoiled(*ends):
        return Fraction(1, 3) if simplest(*ends) == Fraction(1, 2**50) else simplest(*ends)

    with patch.object(forms, "_simplest", spoiled), patch.dict(scanning._WORK, dict.fromkeys(scanning._WORK, 10**4)):
        result = check_briefly(Claim(game=halves(), assume="n > 0", number="2/2**n"))
    assert result.verdict == "checked" and FORMS in result.rests_on
    assert "false at n = 51" in result.warnings[0]


@pytest.mark.parametrize(
    "number",
    [
        lambda a, b: Fraction(a - 2 * b),
        lambda a, b: Fraction(a // 3 - b, 4),
        lambda a, b: b - Fraction(1, 2 ** (a // 2 + 1)),
        lambda a, b: Fraction(1, 2**a) if b % 2 else Fraction(-1, 2**a) if a > 2 else Fraction(-a),
    ],
)
def test_formulas_for_fractions(number):
    a, b, points = var("a"), var("b"), np.indices((30, 30)).reshape(2, -1)
    numbers = [number(*point) for point in points.T.tolist()]
    formula = dyadic(Sample((a, b), points, points[0]), numbers, Deadline(), WORK / 20)
    for x, y in [(0, 0), (1, 1), (2, 4), (77, 90), (100, 201)]:
        assert Evaluator().value(formula, {a: x, b: y}) == number(x, y)


@pytest.mark.parametrize(("game", "keys"), [(halves, ["number"]), (purses, ["number", "nimber"]), (ribbon, ["number"])])
def test_discovery(game, keys):
    found = discover(game(), value=True, timeout=LIBRARY_SECONDS)
    assert found.proved and list(found.formulas) == keys


def test_a_discovery_on_some_positions_can_be_pasted(tmp_path):
    rules = """[game]
        position = ["a", "b"]
        moves = [{ by = "left", when = "a > 0", to = ["a - 1", "b"] }, { when = "b == 1 and a > 0", to = ["0", "0"] }]
    """
    (path := tmp_path / "game.toml").write_text(rules)
    found = discover(path, value=True, timeout=LIBRARY_SECONDS)
    assert "assume" in found.formulas
    path.write_text(rules + "\n" + str(found).partition("\n\n")[2])
    assert [result.verdict for result in check_file(path, timeout=LIBRARY_SECONDS)] == [found.results[0].verdict]


def test_only_left_and_right_have_values():
    with pytest.raises(InputError, match="`by`"):
        discover(Game(position="n", moves=Move(when="n > 0", to="n - 1")), value=True)


@pytest.mark.parametrize("game", [halves, purses, ribbon])
def test_forms_give_what_the_definitions_give(game):
    """Also where a value is asked of an illegal position, or with a negative nimber."""

    def answers(evaluator):
        for position in itertools.product(range(4), repeat=len(valued.rules.coordinates)):
            for quantity, function in valued.functions.items():
                indices = itertools.product([-1, 0, Fraction(1, 3), Fraction(1, 4), 2], [-1, 0, 1])
                for index in indices if quantity.index else [()]:
                    yield Context(Deadline(), evaluator).value(function(*map(const, index + position)))

    with deep_stack():
        valued = game().valued(Context(Deadline(), Evaluator()))
        expected = list(answers(Evaluator()))
        assert list(answers(ByForms(valued, Deadline(), 10**6))) == expected
    assert set(expected) == {True, False, None}
