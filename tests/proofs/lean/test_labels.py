import pytest

from proofs import Claim, Game, Move, check_file
from tests.proofs.lean.leaning import PATIENT, accepted, is_refused, needs_lean

pytestmark = needs_lean

TAKE_AWAY = """
[game]
position = ["n"]
play = "{play}"

[[game.moves]]
choose = ["k"]
when = "1 <= k <= 4 and k <= n"
to = ["n - k"]
"""

TWO_AT_ONCE = """
[game]
position = ["x", "y"]

[[game.moves]]
choose = ["i", "j"]
when = "0 <= i <= x and 0 <= j <= 1 and j <= y and i + j >= 1"
to = ["x - i", "y - j"]
"""


def results(folder, rules, *claims):
    path = folder / "game.toml"
    path.write_text(rules + "".join(f'[[claims]]\nname = "c{i}"\n{claim}\n' for i, claim in enumerate(claims)))
    return check_file(path, timeout=PATIENT)


@pytest.mark.parametrize(
    ("play", "claim"),
    [("normal", 'losing = "n % 5 == 0"'), ("misere", 'losing = "n % 5 == 1"'), ("normal", 'grundy = "n % 5"')],
)
def test_a_formula_for_each_valuation(tmp_path, play, claim):
    (result,) = results(tmp_path, TAKE_AWAY.format(play=play), claim)
    assert is_refused(accepted(result, tmp_path, "template"), "% 5", "% 6")


def test_claims_that_follow_from_an_earlier_formula(tmp_path):
    claims = [
        'grundy = "n % 5"',
        'holds = "grundy(n + 5) == grundy and losing == (grundy == 0)"',
        'assume = "n >= 4"\nholds = "any(losing(n - k) for k in range(5))"',
    ]
    for result in results(tmp_path, TAKE_AWAY.format(play="normal"), *claims)[1:]:
        accepted(result, tmp_path, "template")


def test_winning_moves_with_two_choices_are_found_by_projection(tmp_path):
    (result,) = results(tmp_path, TWO_AT_ONCE, 'losing = "x == 0 and y % 2 == 0"')
    assert "by_instance" in accepted(result, tmp_path, "template")


def test_a_move_with_a_remainder_as_its_author_wrote_it(tmp_path):
    take = Move(choose="k", when="1 <= k <= min(m, n)", to="n - k")
    game = Game(position="n", parameters="m", where="m >= 1", play="misere", moves=[take])
    accepted(Claim(game=game, losing="n % (m + 1) == 1", strategy=[{"k": "(n - 1) % (m + 1)"}]), tmp_path, "template")
