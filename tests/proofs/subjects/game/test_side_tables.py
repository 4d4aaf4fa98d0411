"""Tables of games of Left and Right, and of games with draws."""

import json
from fractions import Fraction
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest

from algebra.rules import forms, retrograde
from proofs import Game, InputError, Move, table
from proofs.cli import run
from proofs.render.tables import json_fields, lines

DOMINEERING = Path(__file__).parents[4] / "examples/domineering.toml"
TAKES = {"left": (1, 2), "right": (1, 3)}


def subtraction(take="k", **more):
    moves = [Move(by=side, choose="k", when=f"k in {ks} and k <= n", to=f"n - {take}") for side, ks in TAKES.items()]
    return Game(position="n", moves=moves, **more)


def splitting(**more):
    """A move takes from a row, and may break it in two."""
    moves = [
        Move(by=side, choose=["t", "k"], when=f"t in {ts} and 0 <= k <= n - t", into=[["k"], ["n - t - k"]])
        for side, ts in (("left", (1, 4)), ("right", (2, 3)))
    ]
    return Game(position="n", moves=moves, **more)


def one_row(n, side):
    return [(n - k,) for k in TAKES[side] if k <= n]


def two_rows(n, side):
    return [(k, n - t - k) for t in {"left": (1, 4), "right": (2, 3)}[side] for k in range(n - t + 1)]


@cache
def wins(moves, misere, parts, side):
    other = "right" if side == "left" else "left"
    options = [(*parts[:i], *new, *parts[i + 1 :]) for i, n in enumerate(parts) for new in moves(n, side)]
    return any(not wins(moves, misere, tuple(sorted(each)), other) for each in options) if options else misere


@pytest.mark.parametrize("birthday", [3, forms.FORM_BIRTHDAY])
@pytest.mark.parametrize("play", ["normal", "misere"])
@pytest.mark.parametrize(("game", "moves"), [(subtraction, one_row), (splitting, two_rows)])
def test_who_wins_with_and_without_canonical_forms(game, moves, play, birthday):
    with patch.object(forms, "FORM_BIRTHDAY", birthday):
        rows = list(table(game(play=play, where="n < 12"), 13))
    expected = [[wins(moves, play == "misere", (n,), side) for side in TAKES] for n in range(12)]
    assert [[row.left_wins, row.right_wins] for row in rows] == expected
    assert [row.outcome for row in rows] == ["PRLN"[2 * left + right] for left, right in expected]
    assert (rows[-1].value is None) == (play == "misere" or birthday == 3)


def test_rules_that_are_not_translated_give_the_same_table():
    assert list(table(subtraction("k * popcount(1 if n >= 0 else 3)"), 9)) == list(table(subtraction(), 9))


def test_misere_play_on_a_list():
    moves = [Move(by=side, when=f"len(xs) > 0 and xs[0] == {i}", to="xs[1:]") for i, side in enumerate(TAKES)]
    rows = table(Game(position={"xs": "list[0..1]"}, moves=moves, play="misere"), 4)
    assert [rows[xs].outcome for xs in ([], [0], [1], [0, 0])] == ["N", "R", "L", "R"]


def test_one_named_position(capsys):
    run(["table", str(DOMINEERING), "--fix", "cells=[1, 1, 1, 1, 1, 1]", "--fix", "width=2", "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert answer["computed"] == ["value", "mean", "temperature"]
    assert answer["rows"] == [
        {
            "position": [[1] * 6, 2],
            "left_wins": True,
            "right_wins": True,
            "outcome": "N",
            "value": "{1/2|-2}",
            "mean": "-3/4",
            "temperature": "5/4",
        }
    ]


def test_a_long_value_is_cut_short_only_in_text():
    halving = [Move(by="left", when="n > 0", to="0"), Move(by="right", when="n > 1", to="n - 1")]
    rows = table(Game(position="n", moves=halving), 300)
    assert (rows[300].value, rows[300].mean) == (f"1/{2**299}", Fraction(1, 2**299))
    assert json_fields(rows)["rows"][300]["value"] == f"1/{2**299}"
    text = list(lines(rows))
    assert text[301].endswith("...") and "--json" in text[-1] and "computed, not proved" in text[-2]


def climbing(**more):
    """From 4 on, play can only climb. No table sees the end of that."""
    moves = [Move(when="0 < n < 3", to="n - 1"), Move(when="n == 3", to="3"), Move(when="n > 3", to="n + 1")]
    return Game(position="n", moves=[*moves, Move(when="n == 4", to="0")], draws=True, **more)


@pytest.mark.parametrize(("play", "first"), [("normal", "loss win loss"), ("misere", "win loss win")])
def test_a_draw_needs_all_that_the_position_reaches(play, first):
    with patch.object(retrograde, "_MOST_STEPS", 10_000):
        rows = table(climbing(play=play), 5)
    escape = "win" if play == "normal" else "undecided"
    assert [line.split()[1] for line in lines(rows)][1:] == [*first.split(), "draw", escape, "undecided"]
    assert (rows[3][1:], rows[5][1:]) == ((False, False, True), (None, None, None))


def test_a_large_table_with_draws_gets_the_steps_that_it_needs():
    passing = [Move(when="n > 0", to="n - 1"), Move(when="n > 0", to="n")]
    with patch.object(retrograde, "_MOST_STEPS", 2_000):
        assert [row.drawn for row in table(Game(position="n", moves=passing, draws=True), 900)][2:] == [True] * 899
    with pytest.raises(InputError, match="with draws the limit"):
        table(climbing(), 10**6)


def sides_and_draws():
    moves = [Move(by="left", when="n in (1, 3)", to="n"), Move(by="right", when="n in (1, 2)", to="1")]
    moves += [Move(by="left", when="n == 2", to="0"), Move(by="right", when="n > 3", to="n + 1")]
    return Game(position="n", moves=[*moves, Move(by="left", when="n > 4", to="n + 1")], draws=True)


def test_sides_and_draws_together():
    with patch.object(retrograde, "_MOST_STEPS", 10_000):
        rows = table(sides_and_draws(), 4)
    assert [row[1:] for row in rows] == [
        (False, False, "P", "loss", "loss"),
        (False, False, "D", "draw", "draw"),
        (True, False, "LD", "win", "draw"),
        (True, False, "L", "win", "loss"),
        (False, None, None, "loss", None),
    ]


@pytest.mark.parametrize("game", [subtraction(), subtraction(play="misere"), climbing(), sides_and_draws()])
def test_each_kind_is_drawn_and_shown_in_a_notebook(game):
    with patch.object(retrograde, "_MOST_STEPS", 10_000):
        rows = table(game, 5)
    (axes,) = rows.plot().axes
    assert sum(len(dots.get_offsets()) for dots in axes.collections) == 6
    assert "<table" in rows._repr_html_()
