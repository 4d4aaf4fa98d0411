"""Closed forms of linear systems, with no hints."""

from pathlib import Path

import pytest

from algebra.limits import Deadline, deep_stack
from proofs import Claim, Sequence, check, check_file
from proofs.checking.checker import Checker
from proofs.methods.context import LEVELS
from proofs.methods.recurrence import by_recurrence

EXAMPLE = Path(__file__).parents[3] / "examples" / "three-player-coin.toml"


def test_the_three_player_example_is_proved():
    (result,) = check_file(EXAMPLE)
    assert result.verdict == "proved"
    assert "sympy" in result.rests_on


@pytest.mark.parametrize(
    ("right", "wrong"), [("1/3 + 2/3", "1/3 - 2/3"), ("2 + q)", "2 - q)"), ("(1 - q)/", "(1 + q)/")]
)
def test_it_is_refuted_with_one_sign_changed(tmp_path, right, wrong):
    (file := tmp_path / "changed.toml").write_text(EXAMPLE.read_text().replace(right, wrong))
    (result,) = check_file(file)
    assert (result.verdict, result.counterexample["k"]) == ("refuted", 1)


@pytest.mark.parametrize(
    ("holds", "forcing", "true"),
    [
        ("2*a(n) == 3**n + 1", "0", True),
        ("a(n + 1) - a(n) == 3**n", "0", True),
        ("2*a(n) == 3**n + 1 + n*(n - 1)*(n - 2)", "0", False),  # it starts alike
        ("2*a(n) == 3**n + 3", "0", False),  # it obeys the recurrence
        ("2*a(n) == 3**n + 1", "n // 1000", False),
        ("2*a(n) == 3**n + 1", "(1 if n == 1000 else 0)", False),
    ],
)
def test_the_method_alone(holds, forcing, true):
    a = Sequence("a", initial={0: 1}, rule=f"2*a(n-1) + b(n-1) + {forcing}")
    b = Sequence("b", initial={0: 0}, rule="a(n-1) + 2*b(n-1)")
    with deep_stack():
        decider = Checker().decider(Claim(holds, forall={"n": "nat"}, using=[a, b]), Deadline(60))
        decider.admit()
        theorem = by_recurrence(decider.context, decider.statement.obligation, LEVELS[0], lambda goal: None)
    assert (theorem is not None) == true


@pytest.mark.parametrize(
    ("holds", "assume", "verdict"),
    [
        ("sqrt(8*x + 8)*sqrt(2) == 4*sqrt(x + 1)", "x > 0", "proved"),
        ("sqrt(x*x*(x + 2)) == x*sqrt(x + 2)", "x >= 0", "proved"),
        ("sqrt(x*x*(x + 2)) == x*sqrt(x + 2)", "x >= -1/1000", "refuted"),
        ("0 < atan2(x, 1) < pi/4", "0 < x < 1", "proved"),
        ("0 < atan2(x, 1) < pi/4", "0 < x <= 1", "refuted"),
    ],
)
def test_roots_and_angles(holds, assume, verdict):
    assert check(Claim(holds, forall={"x": "real"}, assume=assume)).verdict == verdict
