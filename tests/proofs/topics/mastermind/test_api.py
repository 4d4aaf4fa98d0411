"""Mastermind from Python."""

import itertools

import pytest

from algebra.games.mastermind import search
from algebra.games.mastermind.game import Size
from algebra.limits import Deadline
from benchmarks.mastermind import knuth_tree
from proofs import check, mastermind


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
