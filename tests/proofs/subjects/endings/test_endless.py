"""Play that need not end is `invalid`, and play that ends never is."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Game, Move, check
from proofs.methods.context import Context
from proofs.subjects.endings.climbs import Climbs
from proofs.subjects.endings.cycles import cycle_near
from proofs.subjects.endings.samples import Samples

ADVICE = "; if that is meant to be a draw, set `draws = true`"
DOWN = ("n > 0", "n - 1")


def game(position, *moves, **more):
    """A move is its condition and where it leads. It has the choice `k` if its condition does."""
    made = [Move(choose="k" if "k" in when else (), when=when, to=to) for when, to in moves]
    return Game(position=position, moves=made, **more)


def samples_of(game):
    deadline = Deadline(60)
    return Samples(Context(deadline, Evaluator(deadline)), game.rules)


ENDLESS = {
    "a negative choice": (game("n", ("0 < n and k < n and k != 0", "n - k")), "from 1 to 2 to 1, and so on"),
    "a cycle far out": (game("n", DOWN, ("n == 900 and k >= 2", "n + k")), "from 900 to 902 to 901 to 900,"),
    "a cycle through one of many options": (
        game("a, b", ("a > 0 and k >= 0", ["a - 1", "k"]), ("a == 50 and b == 7*a + 13", ["a + 1", "5"])),
        "from (51, 5) to (50, 363) to (51, 5),",
    ),
    "a cycle of lists": (
        game({"xs": "list[nat]"}, ("len(xs) == 2 and k >= 0 and k != xs[0]", ["[k, xs[1]]"])),
        "from [0, 0] to [1, 0] to [0, 0],",
    ),
    "a climb by any step": (game("n", ("k >= 1", "n + k")), "from 0 to 1 to 2 to 3 and on"),
    "a climb in a residue class": (game("n", ("n % 2 == 1", "n + 2")), "from 1 to 3 to 5 to 7 and on"),
    "a climb along one coordinate": (
        game("a, b", ("b == 30 and k > a", ["k", "b"]), ("b > 0", ["a", "b - 1"])),
        "from (0, 30) to (1, 30)",
    ),
    "a climb for some parameters": (
        game("n", ("m >= 3 and n % (m + 1) == 0", "n + m + 1"), parameters="m"),
        "from (0, 3) to (4, 3)",
    ),
    "a climb by two moves": (
        game({"n": "nat", "t": "0..1"}, ("t == 0 and n >= 10", ["n + 3", "1"]), ("t == 1 and n > 0", ["n - 1", "0"])),
        "from (10, 0) to (13, 1) to (12, 0)",
    ),
    "a climb by doubling": (game("n", ("n % 3 == 1", "4*n")), "from 1 to 4 to 16"),
    "a climb after a gap": (game("n", ("n < 100 or (n > 200 and n % 7 == 3)", "n + 7")), "from 206 to 213"),
    "a fall": (game({"n": "int"}, ("n < -5 and n % 2 == 0", "n - 2")), "from -6 to -8"),
    "a list that grows": (game({"xs": "list[nat]"}, ("len(xs) % 2 == 1", ["xs + [0, 0]"])), "from [0] to [0, 0, 0]"),
}


@pytest.mark.parametrize(("game", "words"), ENDLESS.values(), ids=ENDLESS)
def test_endless_play_is_shown(game, words):
    result = check(Claim("losing", game=game), timeout=120)
    assert result.verdict == "invalid" and words in result.reason and result.reason.endswith(ADVICE), str(result)


@pytest.mark.parametrize(
    "game",
    [
        Game(position="n", moves=Move(choose="k", when="n >= 3 and k >= 1", into=[["k"], ["1"]])),
        Game(position="n", moves=Move(when="n % 2 == 1", into=[["0"], ["n + 2"]])),
        Game(position="n", moves=Move(choose="k", when="n >= 3 and k >= 1", to="n + k", score=1), play="score"),
    ],
)
def test_draws_are_not_offered_where_they_are_not_taken(game):
    result = check(Claim("n >= 0", game=game), timeout=120)
    assert result.reason.startswith("play need not end") and "draws" not in result.reason


@pytest.mark.parametrize(
    "game",
    [
        game("n", ("0 < n < k <= 10**6", "k")),
        game("n", ("n % 1000 != 999", "n + 1")),
        game("n", ("n*n < 10**30", "2*n + 1")),
        game("a, b", ("a > 0", ["a - 1", "b + 5"])),
        game("n", ("n < m", "n + 1"), parameters="m"),
    ],
)
def test_a_long_climb_that_stops_is_not_called_endless(game):
    climbs = Climbs(samples_of(game))
    start = (500, 10**6)[: len(game.rules.coordinates)]
    assert climbs.climb_from(start) == [] and not climbs.stays_large(start)


@settings(max_examples=60)
@given(st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=1, max_size=10))
def test_a_cycle_is_a_shortest_one_through_the_smallest_position_on_any(edges):
    walks, lengths = set(edges), {}
    for length in range(1, 8):
        lengths = {**{a: length for a, b in walks if a == b}, **lengths}
        walks = {(a, d) for a, b in walks for c, d in edges if b == c}
    samples = samples_of(game("n", *[(f"n == {a}", b) for a, b in sorted(edges)]))
    cycle = [n for (n,) in cycle_near(samples, [(n,) for n in range(7)], 100)]
    assert set(itertools.pairwise(cycle)) <= edges
    if lengths:
        assert (cycle[0], cycle[-1], len(cycle) - 1) == (min(lengths), min(lengths), lengths[min(lengths)])
    else:
        assert cycle == []
