import pytest

from proofs import Claim, Game, Move, Puzzle
from proofs.lean.routes.evaluation import games
from tests.proofs.lean.leaning import accepted, is_refused, needs_lean

pytestmark = needs_lean

TAKE = [Move(choose="k", when="1 <= k <= 3 and k <= n", to="n - k")]
SPLIT = [Move(choose="k", when="1 <= k and 2*k < n", into=["k", "n - k"])]


def test_a_grundy_value(tmp_path):
    text = accepted(Claim(game=Game(position="n", moves=TAKE), grundy="n % 5"), tmp_path, "table")
    assert "native_decide" not in text
    assert is_refused(text, "n % 5", "n % 4")


def test_a_table_must_have_every_move(tmp_path):
    game = Game(position="n", moves=TAKE, play="misere")
    text = accepted(Claim(game=game, losing="n == 1"), tmp_path, "table")
    assert is_refused(text, "k ≤ 3 ∧ k ≤ n →", "k ≤ 4 ∧ k ≤ n →")


def test_a_far_position_by_a_box(tmp_path, monkeypatch):
    monkeypatch.setattr(games, "_MOST_FOLLOWED", 100)
    claim = Claim(game=Game(position="n", moves=TAKE), losing="n % 4 == 0 and n != 2000")
    assert "native_decide" in accepted(claim, tmp_path, "table")


@pytest.mark.parametrize("play", ["normal", "misere"])
def test_a_game_that_splits(play, tmp_path):
    game = Game(position={"n": "1.."}, moves=SPLIT, play=play)
    claim = Claim(game=game, losing="n <= 2 or n == 4" if play == "normal" else "n == 3")
    accepted(claim, tmp_path, "table")


def test_left_and_right(tmp_path):
    moves = [Move(by="left", when="n >= 1", to="n - 1"), Move(by="right", when="n >= 2", to="n - 2")]
    accepted(Claim("left_wins == (n >= 1)", game=Game(position="n", moves=moves)), tmp_path, "table")


def test_a_way_through_a_puzzle(tmp_path):
    puzzle = Puzzle(state="n", start=1, moves=[Move(to="2*n"), Move(when="n >= 3", to="n - 3")])
    text = accepted(Claim("n != 13", game=puzzle), tmp_path, "way")
    assert is_refused(text, "n ≠ 13", "n ≠ 12")


def test_a_position_beyond_any_table(tmp_path):
    claim = Claim(game=Game(position="n", moves=TAKE), losing="n % 4 == 0 and n != 4000000000")
    text = accepted(claim, tmp_path, "template")
    assert is_refused(text, "n ≠ 4000000000", "n ≠ 4000000004")


def test_named_positions(tmp_path):
    claim = Claim("all(any(losing(m + i) for i in range(4)) for m in range(9))", game=Game(position="n", moves=TAKE))
    assert is_refused(accepted(claim, tmp_path, "table"), "Some 0 4", "Some 0 3")
