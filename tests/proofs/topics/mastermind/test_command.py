import json
import re

import pytest

from proofs.cli import run


def command(capsys, words):
    status = run(["mastermind", *words.split(), "--json"])
    return status, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(("reading", "guesses"), [("hidden", 7), ("announced", 6), ("instead", 7), ("2", 5)])
def test_solve_and_replay(capsys, tmp_path, reading, guesses):
    file = tmp_path / "tree.json"
    status, found = command(capsys, f"solve --pins 3 --colors 3 --changes 1 --reading {reading} --strategy {file}")
    assert (status, found["guesses"], found["verdict"]) == (0, guesses, "proved")
    assert command(capsys, f"replay {file}")[1]["guesses"] == guesses
    file.write_text(re.sub('"guess":"111"', '"guess":"117"', file.read_text()))
    status, outcome = command(capsys, f"replay {file}")
    assert (status, outcome["accepted"]) == (1, False)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("score 1234 123", "its length is 3"),
        ("score 1204 1234", "the colour `0` of pin 3"),
        ("score 12A4 1234", "in digits or in letters"),
        ("score 11,2 1,12", "one sign for each pin"),
        ("advise 1172=1,0", "the colour `7` of pin 3 is outside 1 to 6"),
        ("advise --pins 5 --colours 4 --no-repeats", "need at least as many colours"),
        ("advise --no-repeats --changes 1", "not supported in a game with no repeats"),
        ("advise --pins 5 --colours 8 --changes 1", "with a change, the limit is 8,000"),
        ("advise --pins 6 --colours 8", "the limit is 100,000"),
        ("advise 1122=3,1", "3,1 is impossible"),
        ("advise 1122=3,2", "3,2 is impossible"),
        ("advise 1122", "GUESS=HITS,BLOWS"),
        ("advise 1122=4,0 1123=3,0", "ends the game"),
        ("solve --pins 5 --colours 8", "the limit is 8,000"),
        ("solve --pins 0", "pins: a whole number from 1 to 8"),
        ("solve --changes 2", "changes: a whole number from 0 to 1"),
        ("solve --changes 1 --reading anounced", "Did you mean `announced`"),
        ("solve --reading instead", "the number of changes is 0"),
        ("solve --timeout 0", "a positive number"),
        ("solve --strategy no/such/folder.json", "an existing folder"),
        ("replay no-such-file.json", "cannot be read"),
    ],
)
def test_bad_input(capsys, words, complaint):
    status, output = command(capsys, words)
    assert status == 2
    assert complaint in output["error"]
