"""The Hanoi command, as a user runs it."""

import json

import pytest

from proofs.cli import run


def test_json(capsys):
    assert run(["hanoi", "10", "--move", "666", "--json"]) == 0
    pegs = [1, 2, 3, 1, 1, 3, 3, 1, 2, 3]
    assert json.loads(capsys.readouterr().out) == {"format": 1, "disc": 2, "from": 3, "to": 2, "pegs": pegs}


def test_text(capsys):
    assert run(["hanoi", "6", "--move", "25"]) == 0
    first, *piles = capsys.readouterr().out.splitlines()
    assert "disc 1 from peg 1 to peg 2" in first
    assert piles == ["  peg 1: 6 3 2", "  peg 2: 5 4 1", "  peg 3: empty"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 --move 8", "from 1 to 7"),
        ("3 --move 0", "from 1 to 7"),
        ("100 --move -1", "from 1 to 2**100 - 1"),
        ("0 --move 1", "from 1 to 10,000"),
        ("-3 --move 1", "from 1 to 10,000"),
        ("99999999999999999999 --move 1", "from 1 to 10,000"),
        ("3 --move two", "--move"),
        pytest.param(f"3 --move {'9' * 5000}", "move", id="long"),
        ("3", "--move"),
    ],
)
def test_bad_input(line, cause, capsys):
    assert run(["hanoi", *line.split(), "--json"]) == 2
    assert cause in json.loads(capsys.readouterr().out)["error"]
