"""The scoring command, as a user runs it."""

import json

import pytest

from proofs import Claim, check, scoring
from proofs.cli import run


def answer(capsys, line, status=0):
    assert run(["scoring", *line.split(), "--json"]) == status
    return json.loads(capsys.readouterr().out)


def test_a_tie_is_reported(capsys):
    found = answer(capsys, "2 --bonus -1")
    assert (found["payoff"], found["tie"], [move["take"] for move in found["best"]]) == ("1", True, [1, 2])
    run(["scoring", "2", "--bonus", "-1"])
    assert "take 1 or 2 (a tie)" in capsys.readouterr().out


def test_every_bonus(capsys):
    only = {"low": None, "high": None, "slope": 1, "constant": 1, "best": [{"heap": 2, "take": 1}]}
    assert answer(capsys, "0 1") == {"format": 1, "heaps": [0, 1], "take": "any", "pieces": [only]}


@pytest.mark.parametrize(("name", "start"), [("f.png", b"\x89PNG"), ("f.SVG", b"<?xml"), ("f.pdf", b"%PDF")])
def test_a_plot_is_written(capsys, tmp_path, name, start):
    answer(capsys, f"5 4 --bonus 25% --plot {tmp_path / name}")
    assert (tmp_path / name).read_bytes().startswith(start)


def test_a_bonus_too_large_to_draw(capsys, tmp_path):
    line = f"4 --bonus {'9' * 100}e99/.{'0' * 99}1e-99 --plot {tmp_path / 'f.png'}"
    assert "more than 100 digits" in answer(capsys, line, 2)["error"]


def test_the_plot_shows_the_payoff():
    _, *lines = scoring.plot(14, take=[1, 3]).axes[0].lines
    points = [(x, y) for line in lines for x, y in line.get_xydata().tolist() if x == x]
    assert points
    assert all(y == pytest.approx(scoring.solve(14, x, take=[1, 3]).payoff) for x, y in points)


def test_a_claim_about_another_take_set():
    claim = Claim("payoff(2*n, N) == -N", forall={"n": "nat", "N": "real"}, using=[scoring.rules([1])])
    assert check(claim).verdict == "proved"


@pytest.mark.parametrize(
    ("line", "cause"),
    [("3 --bonus much", "bonus: `much`"), ("3 --take 0", "take"), ("0", "no move"), ("3 --plot f.txt", ".png")],
)
def test_bad_input(capsys, line, cause):
    assert cause in answer(capsys, line, 2)["error"]
