"""Play with Left and Right, and with draws, against a plain search of the same rules."""

import json
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.rules import retrograde
from proofs import Game, InputError, Move
from proofs.cli import run
from proofs.playing import play

SIZE = 5
OTHER = {"left": "right", "right": "left"}
TAKE = Game(
    position="n",
    moves=[
        Move(name="even", by="left", when="n >= 2", to="n - 2"),
        Move(name="odd", by="right", when="n >= 3", to="n - 3"),
        Move(name="one", when="n >= 1", to="n - 1"),
    ],
)
PASSES = """
[game]
position = ["n"]
draws = true
moves = [{ when = "n >= 1", to = ["n - 1"] }, { name = "pass", when = "n >= 2", to = ["n"] }]
"""


def results(edges, misere):
    """For each position and mover: 1, 0 or 1/2, and the moves that best play lasts."""
    options = {
        (n, s): [(to, OTHER[s]) for at, to, by in edges if at == n and by in (s, None)]
        for n in range(SIZE)
        for s in OTHER
    }
    found = {}
    for moves in range(len(options) + 1):
        known = dict(found)
        for state in options.keys() - known.keys():
            theirs = [known.get(option, [None])[0] for option in options[state]]
            if 0 in theirs or (misere and not theirs):
                found[state] = (1, moves)
            elif all(value == 1 for value in theirs):
                found[state] = (0, moves)
    return options, {state: found.get(state, (Fraction(1, 2), None)) for state in options}


NODE = st.integers(0, SIZE - 1)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(NODE, NODE, st.sampled_from([*OTHER, None])), min_size=4, max_size=8),
    st.booleans(),
    st.booleans(),
)
def test_the_machine_plays_best_on_any_small_graph(edges, misere, draws):
    edges = [(1, 0, "left"), *[edge for edge in edges if draws or edge[0] > edge[1]]]
    moves = [Move(when=f"n == {at}", to=str(to), **({"by": by} if by else {})) for at, to, by in edges]
    game = Game(position="n", where=f"n < {SIZE}", moves=moves, draws=draws, play="misere" if misere else "normal")
    options, truth = results(edges, misere)
    for (n, side), (value, length) in truth.items():
        played = play(game, start=n, side=side)._game
        assert played.value(played.start) == value
        record = play(game, start=n, side=OTHER[side], first=side).to_json()
        assert record["drawn"] == (length is None) and len(record["moves"]) == bool(options[n, side])
        for move in record["moves"]:
            reached = (int(move["move"].removeprefix("to ")), OTHER[side])
            assert reached in options[n, side] and truth[reached][0] == 1 - value
            assert not draws or length is None or truth[reached][1] == length - 1


@pytest.mark.parametrize("kind", ["normal", "misere"])
@pytest.mark.parametrize("side", OTHER)
def test_cakes_are_played_as_sums(kind, side):
    across = Move(name="across", by="left", choose="k", when="1 <= k < b", into=[["a", "k"], ["a", "b - k"]])
    down = Move(name="down", by="right", choose="k", when="1 <= k < a", into=[["k", "b"], ["a - k", "b"]])
    cake = Game(position=["a", "b"], where="a >= 1 and b >= 1", moves=[across, down], play=kind)

    @cache
    def wins(parts, mover):
        options = []
        for i, (a, b) in enumerate(parts):
            cuts = (
                [((a, k), (a, b - k)) for k in range(1, b)]
                if mover == "left"
                else [((k, b), (a - k, b)) for k in range(1, a)]
            )
            options += [tuple(sorted(parts[:i] + cut + parts[i + 1 :])) for cut in cuts]
        return any(not wins(option, OTHER[mover]) for option in options) if options else kind == "misere"

    for parts in [((2, 2),), ((2, 3),), ((1, 3), (2, 1)), ((1, 2), (3, 2))]:
        match = play(cake, start=" + ".join(map(str, parts)), side=side)
        while not match.over:
            match.send("hint")
            match.send(match.send("hint")[-1].partition(": ")[2])
            assert not match.to_json()["rejected"]
        assert match.to_json()["result"] == ("you win" if wins(parts, side) else "the machine wins")
    assert play(cake, start="2 3").send("across 1")[0] == "1. you: to (2, 1) + (2, 2)"


def test_a_side_that_seldom_wins_still_gets_a_small_start():
    moves = [
        Move(by="right", when="n >= 1", to="n - 1"),
        Move(by="left", choose="k", when="2 <= k <= n - 2", into=[["k"], ["n - k"]]),
    ]
    (board,) = play(Game(position="n", moves=moves)).to_json()["start"][:1]
    assert int(board.rpartition(" ")[2]) < 20


def test_only_your_own_moves_are_offered_and_taken():
    match = play(TAKE, start=3, side="Right")
    assert "You are Right, and the machine is Left." in match.opening[1]
    assert "name a move: odd; one." in match.opening[2] and match.opening[-1] == "    you can leave 0, 2"
    assert match.send("1") == ["Try again: no move of Right's leads from 3 to 1."]
    assert match.send("even")[0].startswith("Try again: only Left has the move `even`, and you are Right.")
    assert match.send("one")[:2] == ["1. you: to 2", "2. machine: to 0"]
    assert match.send("why")[1] == "    2 with Left to move is a win for Left: move to 0"


@pytest.mark.parametrize(
    ("game", "options", "message"),
    [
        (TAKE, {"side": "up"}, "side: `up` is neither `left` nor `right`"),
        (TAKE, {"first": "up"}, "first: `up` is neither"),
        (Game(position="n", moves=Move(when="n >= 1", to="n - 1")), {"side": "left"}, "no Left and Right"),
        ("nim", {"side": "left"}, "has no option `side`"),
    ],
)
def test_bad_options(game, options, message):
    with pytest.raises(InputError, match=message):
        play(game, **options)


def test_a_draw_is_named_when_a_position_comes_back_and_when_it_is_left(tmp_path, capsys):
    (file := tmp_path / "passes.toml").write_text(PASSES)
    assert run(["play", str(file), "--start", "2", "--moves", "pass; quit"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[-3].startswith("This position has come up before, and it is a draw")
    assert lines[-1] == "The game is left as a draw: best play goes on for ever."
    run(["play", str(file), "--start", "2", "--moves", "1; why", "--json"])
    told = capsys.readouterr()
    assert "Better was: to 2. After that, neither player can force a win" in told.err
    record = json.loads(told.out)
    assert (record["drawn"], record["mistakes"], record["result"]) == (False, 1, "the machine wins")


def test_a_win_that_goes_round_in_circles_is_not_called_a_draw():
    moves = [Move(by="left", when="n == 1", to="0"), Move(when="n >= 1", to="n")]
    match = play(Game(position="n", moves=moves, draws=True), start=1)
    assert not any("draw" in line for line in match.send("1")) and not match.drawn


def test_an_undecided_position_is_never_guessed(monkeypatch):
    monkeypatch.setattr(retrograde, "_MOST_STEPS", 8_000)
    monkeypatch.setattr("algebra.rules.positions._SHORT_SEARCH", 8_000)
    moves = [Move(by="left", when="1 <= n <= 3", to="0"), Move(when="n >= 3", to="n + 1")]
    climb = Game(position="n", moves=moves, draws=True)
    with pytest.raises(InputError, match="9 with Left to move is undecided"):
        play(climb, start=9)
    match = play(climb, start=3)
    assert "4 with Right to move is undecided" in match.send("4")[0] and not match.to_json()["moves"]
    assert play(climb).send("hint")[0] == "From here you can force a win."
