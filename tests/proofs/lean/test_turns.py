"""Games of Left and Right."""

import pytest

from proofs import Claim, Game, Move, check, export_lean
from tests.proofs.lean.leaning import PATIENT, accepted, is_refused, needs_lean

LEFT = Move(by="left", when="a >= 1", to=["a - 1", "b"])
RIGHT = Move(by="right", when="b >= 1", to=["a", "b - 1"])
SHARED = Move(choose="k", when="0 <= k < b", to=["a", "k"])


@needs_lean
def test_a_move_with_no_side_is_open_to_both(tmp_path):
    game = Game(position=["a", "b"], moves=[LEFT, SHARED])
    text = accepted(Claim("right_wins == (a == 0 and b >= 1)", game=game), tmp_path, "template")
    assert "(WinsFirst RightMove LeftMove (a, b) ↔" in text
    assert is_refused(text, "WinsFirst RightMove LeftMove", "WinsFirst LeftMove RightMove")


@needs_lean
def test_misere_play(tmp_path):
    game = Game(position=["a", "b"], moves=[LEFT, RIGHT], play="misere")
    text = accepted(Claim("left_wins == (a <= b)", game=game), tmp_path, "template")
    assert is_refused(text, "↔ a ≤ b", "↔ a < b")


@pytest.mark.parametrize(
    ("play", "claimed", "reason"),
    [("normal", {"number": "a"}, "`number`"), ("draws", {"holds": "left_wins"}, "draws")],
)
def test_what_is_declined_is_named(tmp_path, play, claimed, reason):
    options = {"draws": True} if play == "draws" else {}
    result = check(Claim(game=Game(position=["a", "b"], moves=[LEFT, RIGHT], **options), **claimed), timeout=PATIENT)
    assert reason in export_lean(result, tmp_path).lean.reason
