"""Games whose moves split."""

from proofs import Claim, Game, Move, check, export_lean
from tests.proofs.lean.leaning import PATIENT, accepted, is_refused, needs_lean

CUT = Game(position="n", where="n >= 1", moves=[Move(choose="k", when="1 <= k < n", into=[["k"], ["n - k"]])])


@needs_lean
def test_grundy_values_are_those_of_play_on_lists(tmp_path):
    text = accepted(Claim(game=CUT, grundy="(n + 1) % 2"), tmp_path, "template")
    assert "grundy (InOnePart Move) [n]" in text and "⊻" not in text.partition("def Theorem")[0]
    assert is_refused(text, "Move n [k, n - k]", "Move n [k]")


@needs_lean
def test_who_wins_when_equal_parts_cancel(tmp_path):
    moves = [Move(when="n >= 2", into=[["n // 2"], ["n // 2"]]), Move(when="n == 1", into=[])]
    text = accepted(Claim(game=Game(position="n", moves=moves), losing="n == 0"), tmp_path, "template")
    assert is_refused(text, "[n] ↔ n = 0", "[n] ↔ n ≤ 1")


@needs_lean
def test_who_wins_kayles_needs_none_of_its_values(tmp_path):
    bowl = Move(choose=["t", "k"], when="1 <= t <= 2 and 0 <= k and k + t <= n", into=[["k"], ["n - t - k"]])
    text = accepted(Claim(game=Game(position="n", moves=[bowl]), losing="n == 0"), tmp_path, "template")
    assert "by_cancelling" in text


def test_sides_that_split_are_declined(tmp_path):
    moves = [Move(by="left", choose="k", when="1 <= k < n", into=[["k"], ["n - k"]])]
    result = check(Claim("left_wins", game=Game(position="n", moves=moves)), timeout=PATIENT)
    assert "Left and Right whose moves split" in export_lean(result, tmp_path).lean.reason
