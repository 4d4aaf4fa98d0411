import json

import pytest

from proofs.cli import run


def answer(capsys, line):
    status = run(["sevens", "rank", *line.split(), "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_rank_says_why(capsys):
    assert answer(capsys, "X. X.. --hands 1,2") == (
        0,
        {
            "format": 1,
            "rank": 2,
            "wins": False,
            "never_last": True,
            "strategy": {"order": ["A", "B"]},
            "deal": "X1 X22",
            "line": "X:A1 1:A2 2:pass X:B1",
        },
    )


def test_the_other_reading(capsys):
    assert answer(capsys, "X. X.. --hands 1,2 --shown")[1]["wins"]


def test_a_strategy_that_is_a_table(capsys, monkeypatch):
    monkeypatch.setattr("algebra.games.sevens.advice._MOST_ORDERS", 0)
    assert run(["sevens", "rank", "X...", "XX.", "--hands", "2,2"]) == 0
    assert "  at X... XX. with hands 2,2: play in B\n" in capsys.readouterr().out


def test_typeset_input(capsys):
    assert answer(capsys, "ｘ… --hands １，２ --first x")[1]["wins"]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("X.. --hands 1,2", "the sizes add up to 3, but the suits have 2"),
        ("X. .O --hands 1,1", "suit B, card 2: `O` is not a card"),
        ("X.. --hands 1,1 --first 3", "there is no seat `3`; the seats are 0 (X) to 2"),
        ("X.. --hands 2,0", "seat 2 needs a number of cards, at least 1, not `0`"),
        ("X.. --hands 1,one", "not `one`"),
        (".. --hands 1,1", "X holds no card"),
        (f"X{'.' * 1000} --hands 1000", "the limit is 1,000"),
        ("X. --hands 1 --timeout 0", "timeout"),
    ],
)
def test_bad_input_is_named(line, words, capsys):
    status, found = answer(capsys, line)
    assert status == 2 and words in found["error"]
