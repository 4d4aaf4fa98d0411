"""Automata that are learned from a game, pasted into a file, and drawn."""

import json
import tomllib
from pathlib import Path

import pytest

from algebra.rules.valuations import USUAL
from proofs import Automaton, Claim, Game, InputError, Move, check, check_file, discover
from proofs.discovery.automata import discover_automaton
from proofs.files.problems import game_of
from proofs.render.automata import automaton_figure

EXAMPLES = Path(__file__).parents[3] / "examples"
HALVING = [Move(when="n >= 1", to="n - 1"), Move(when="n >= 1", to="n // 2")]


def test_fibonacci_nim_is_found_and_can_be_checked_again(tmp_path):
    rules = (EXAMPLES / "fibonacci-nim.toml").read_text(encoding="utf-8").partition("[automata")[0]
    (path := tmp_path / "game.toml").write_text(rules, encoding="utf-8")
    found = discover(path, automaton=True)
    assert found.proved and (found.formula, found.automaton.states) == ("P(n, q)", 2)
    path.write_text(rules + str(found).partition("\n\n")[2], encoding="utf-8")
    assert [result.verdict for result in check_file(path)] == ["proved"]
    found.draw(tmp_path / "game.svg")
    assert "P(n, q) on Zeckendorf digits" in (tmp_path / "game.svg").read_text(encoding="utf-8")


def test_a_game_that_divides_by_three_gets_an_automaton_in_base_three():
    moves = [Move(choose="k", when="1 <= k <= min(n, 2)", to="n - k"), Move(when="n >= 1", to="n // 3")]
    found = discover(Game(position="n", moves=moves), automaton=True, timeout=200)
    assert found.proved and found.automaton.numeration == "base 3"
    assert [n for n in range(30) if found.automaton(n)] == [0, 3, 6, 12, 15, 21, 24, 27]


def test_wythoffs_game_gets_an_automaton():
    learned = discover_automaton(game_of(EXAMPLES / "wythoff.toml"), USUAL.outcome, timeout=200)
    pairs = [(a, b) for b in range(14) for a in range(b + 1) if learned.automaton(a, b)]
    assert learned.result.verdict == "proved" and pairs == [(0, 0), (1, 2), (3, 5), (4, 7), (6, 10), (8, 13)]


@pytest.mark.parametrize("play", ["misere", "normal"])
def test_binary_digits_serve_for_misere_play_and_grundy_values(play):
    game = Game(position="n", moves=HALVING, play=play)
    learned = discover_automaton(game, game.valuation.finest, timeout=200)
    assert (learned.result.verdict, learned.automaton.numeration) == ("proved", "binary")
    for again in (json.loads(json.dumps(learned.automaton.to_json())), None):
        ((name, table),) = tomllib.loads(learned.automaton.to_toml())["automata"].items()
        copy = Automaton(**again) if again else Automaton(name, **table)
        assert list(map(copy, range(50))) == list(map(learned.automaton, range(50)))


def test_a_guess_that_fits_only_the_first_tables_is_passed_over():
    game = Game(position="P", moves=Move(when="P >= 1 and P != 200", to="P - 1"))
    learned = discover_automaton(game, USUAL.outcome, timeout=200)
    assert learned.result.verdict == "proved" and learned.claim.losing == "P_(P)"


def test_unbounded_grundy_values_have_no_automaton():
    assert (
        discover_automaton(Game(position="n", moves=Move(choose="k", when="0 <= k < n", to="k")), USUAL.finest) is None
    )


def test_a_wrong_automaton_is_refuted():
    wrong = Automaton("P", numeration="zeckendorf", accept=[1], next={0: {"01": 1, "10": 0, "00": 0}, 1: {"00": 1}})
    result = check(Claim(game=game_of(EXAMPLES / "fibonacci-nim.toml"), losing="P(n, q)", using=[wrong]))
    assert (result.verdict, result.counterexample) == ("refuted", {"n": 0, "q": 4})


def test_the_picture_shows_every_state_and_column():
    rows = {state: {"0": 2 * state % 5, "1": (2 * state + 1) % 5} for state in range(5)}
    (axes,) = automaton_figure(Automaton("R", numeration="binary", next=rows, values=range(5))).axes
    assert sorted(text.get_text() for text in axes.texts) == sorted([*"01" * 5, *[f"{s}\n= {s}" for s in range(5)]])
    with pytest.raises(InputError, match="at most 60"):
        automaton_figure(Automaton("R", numeration="binary", next={0: {"1": 99}}, accept=[]))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"numeration": "zekendorf"}, "Did you mean"),
        ({"numeration": "base 1"}, "from 2 to 36"),
        ({"numeration": "ostrowski 0 2"}, "from 1 to 35"),
        ({"numeration": "base 3", "next": {0: {"3": 0}}}, "digits are 0 to 2"),
        ({"next": {}}, "at least one transition"),
        ({"next": {0: {"0": 0, "11": 0}}}, "differ in length"),
        ({"next": {0: {1: 0}}}, "not a column"),
        ({"next": {"start": {"1": 0}}}, "the number of a state"),
        ({"next": {0: {"1": 10**9}}}, "numbered from 0"),
        ({"accept": [3]}, "no state 3"),
        ({"values": [1]}, "either"),
        ({"accept": None, "values": [1, 2]}, "one is needed for each"),
    ],
)
def test_a_mistake_in_an_automaton_is_named(change, complaint):
    with pytest.raises(InputError, match=complaint):
        Automaton("A", **{"numeration": "binary", "next": {0: {"0": 0}}, "accept": [0], **change})
