"""Mastermind from Python and from the command line."""

import itertools
import json
import re

import pytest

from algebra.games.mastermind import search
from algebra.games.mastermind.game import Size
from algebra.games.mastermind.knuth import knuth_tree
from algebra.limits import Deadline
from proofs import check, mastermind
from proofs.cli import run


def command(capsys, words):
    status = run(["mastermind", *words.split(), "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_one_wrong_guess_is_rejected_with_its_play():
    found = mastermind.solve(4, 6, 1)
    assert (found.guesses, found.verdict) == (8, "proved")
    node, history = found.strategy, []
    while "next" in node:
        said = min(node["next"])
        history.append(f"{node['guess']}={said}")
        node = node["next"][said]
    secret, node["guess"] = node["guess"], "1234" if node["guess"] != "1234" else "4321"
    with pytest.raises(mastermind.Rejected, match=f"{secret}.*: after {' '.join(history)} {node['guess']}="):
        mastermind.replay(found.strategy, 4, 6, 1)


def test_knuths_tree_falls_to_a_change():
    tree = knuth_tree(Size(4, 6))
    assert mastermind.replay(tree) == 5
    with pytest.raises(mastermind.Rejected, match="changed to"):
        mastermind.replay(tree, changes=1)
    with pytest.raises(mastermind.Rejected, match="not found in 4"):
        mastermind.replay(tree, guesses=4)


@pytest.mark.parametrize(("reading", "guesses"), [("hidden", 7), ("announced", 6), ("instead", 7), ("2", 5)])
def test_solve_and_replay(capsys, tmp_path, reading, guesses):
    file = tmp_path / "tree.json"
    status, found = command(capsys, f"solve --pins 3 --colors 3 --changes 1 --reading {reading} --strategy {file}")
    assert (status, found["guesses"], found["verdict"]) == (0, guesses, "proved")
    assert command(capsys, f"replay {file}")[1]["guesses"] == guesses
    file.write_text(re.sub('"guess":"111"', '"guess":"117"', file.read_text()))
    status, outcome = command(capsys, f"replay {file}")
    assert (status, outcome["accepted"]) == (1, False)


def test_out_of_time_gives_an_interval(monkeypatch):
    class Brief(Deadline):
        """Passes once the search has been asked four questions."""

        looks = 0

        def check(self):
            self.looks += 1
            Deadline(0 if self.looks > 4 else 100).check()

    narrow_down = search.narrow_down
    monkeypatch.setattr(search, "narrow_down", lambda position, deadline: narrow_down(position, Brief()))
    found = mastermind.solve(2, 7, 1)
    assert (found.guesses, found.verdict, found.at_least, found.at_most) == (None, "unknown", 5, None)


def test_advice():
    assert mastermind.advise(["AABB=1,1"]).candidates == 208
    assert mastermind.advise(["1122=1,1", "1134=4,0"]).conflict == ("1122=1,1", "1134=4,0")
    assert mastermind.advise(["1122=1,1", "1234=4,0"]).won
    advice = mastermind.advise(["1111=3,0"])
    assert (advice.candidates, advice.guesses, advice.best) == (20, 4, True)


@pytest.mark.parametrize("changes", [0, 1])
def test_a_conflict_is_smallest(changes):
    replies = ["12=1,0", "11=0,0", "33=0,0", "22=0,0", "13=0,2", "21=0,0"]
    conflict = mastermind.advise(replies, 2, 3, changes).conflict
    assert mastermind.advise(conflict, 2, 3, changes).candidates == 0
    for fewer in itertools.combinations(replies, len(conflict) - 1):
        assert mastermind.advise(fewer, 2, 3, changes).candidates


def test_questions():
    ask = mastermind.Questions(3, 3)
    answers = [(0, 0), (0, 1), (0, 2), (0, 3), (1, 0), (1, 1), (1, 2), (2, 0), (3, 0)]
    pairs = [
        (ask.answers_are(answers), ask.answers_are([*answers, (2, 1)])),
        (ask.one_pin_differs(), ask.answers_are(answers[1:])),
        (ask.separate(["112"], ["111", "333"]), ask.separate(["112"], ["111", "113"])),
        (
            ask.inseparable(["111", "222", "333", "112", "113", "121", "131", "211", "311"]),
            ask.inseparable(["111", "222"]),
        ),
        (ask.neighbours_finish("111", 3), ask.neighbours_finish("111", 1)),
        (ask.first_guess_leaves(6), ask.first_guess_leaves(7)),
    ]
    assert [(check(true).verdict, check(false).verdict) for true, false in pairs] == [("proved", "refuted")] * 6


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("score 1234 123", "its length is 3"),
        ("score 1204 1234", "the colour `0` of pin 3"),
        ("score 12A4 1234", "in digits or in letters"),
        ("score 11,2 1,12", "one sign for each pin"),
        ("advise 1172=1,0", "the colour `7` of pin 3 is outside 1 to 6"),
        ("advise 1122=3,1", "3,1 is impossible"),
        ("advise 1122=3,2", "3,2 is impossible"),
        ("advise 1122", "GUESS=HITS,BLOWS"),
        ("advise 1122=4,0 1123=3,0", "ends the game"),
        ("solve --pins 5 --colours 8", "the limit is 8,000"),
        ("solve --pins 0", "pins must be an integer from 1 to 8"),
        ("solve --changes 2", "changes must be an integer from 0 to 1"),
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
