import pytest

from algebra.rules import retrograde
from proofs import Claim, Game, InputError, Move, check
from proofs.subjects.game.draws import guessing
from tests.counted import check_briefly, is_proved_at_first_level

TAKE = Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k")


def resting(every, **more):
    return Game(position="n", moves=[TAKE, Move(when=f"n > 0 and n % {every} == 0", to="n")], draws=True, **more)


def climbing():
    return Game(position="n", moves=[Move(when="n >= 1", to="n - 1"), Move(when="n >= 2", to="n + 2")], draws=True)


def advancing():
    """Northcott's game on one row. Left's wins are ranked by the room on the right, and Right's by that on the left."""
    left = Move(by="left", choose="k", when="0 <= k < y and k != x", to=["k", "y"])
    right = Move(by="right", choose="k", when="x < k <= n and k != y", to=["x", "k"])
    return Game(position=["x", "y"], parameters="n", where="x < y <= n", moves=[left, right], draws=True)


def doubling():
    """No sum of the coordinates is a rank: the loser may double b, but only by lowering a."""
    moves = [
        Move(when="a >= 1 and b % 2 == 0", to=["a - 1", "2*b + 1"]),
        Move(when="b >= 1", to=["a", "b - 1"]),
        Move(when="b % 2 == 1", to=["a", "b"]),
    ]
    return Game(position=["a", "b"], moves=moves, draws=True)


def pairs():
    """A position has many moves, with two choices each, and some lead back to it."""
    take = Move(choose=["i", "j"], when="0 <= i <= a and 0 <= j <= b and (i == a or j == b)", to=["i", "j"])
    return Game(position=["a", "b"], where="a + b >= 0", moves=[take], draws=True)


TWINS = {
    "losing": (lambda: resting(10), "losing == (n % 3 == 0 and n < 30)", "losing == (n % 3 == 0 and n < 33)"),
    "drawn": (lambda: resting(10), "drawn == (n >= 30)", "drawn == (n >= 31)"),
    "winning": (lambda: resting(10), "winning == (n % 3 != 0 and n < 30)", "winning == (n % 3 != 0 or n == 30)"),
    "misere": (lambda: resting(7, play="misere"), "losing == (n in (1, 4))", "losing == (n in (0, 3, 6))"),
    "beyond the table": (lambda: resting(9001), "losing == (n % 3 == 0 and n < 27003)", "losing == (n % 3 == 0)"),
    "some positions": (lambda: resting(9001), "n > 9000 or n % 3 != 0 or losing", "n > 27003 or n % 3 != 0 or losing"),
    "two positions": (lambda: resting(10), "n < 30 or drawn(n + 1) == drawn", "drawn(n + 1) == drawn"),
    "endless reach": (climbing, "drawn == (n >= 2)", "drawn == (n >= 3)"),
    "a rank for each side": (advancing, "left_wins == right_wins == (y - x >= 2)", "left_wins == (y - x >= 3)"),
    "lexicographic": (doubling, "losing == (b % 2 == 0)", "losing == (b % 2 == 0 and a < 10**6)"),
    "two choices": (pairs, "drawn", "not drawn(0, 0)"),
}


@pytest.mark.parametrize(("game", "true", "false"), TWINS.values(), ids=TWINS)
def test_a_claim_is_proved_and_its_false_twin_is_not(game, true, false):
    assert is_proved_at_first_level(Claim(true, game=game()))
    assert not is_proved_at_first_level(Claim(false, game=game()))


def test_labels_that_obey_the_rule_round_a_cycle_prove_nothing():
    """Each odd position has a move to an even one, and each even one only to an odd one. All are drawn."""
    ring = Game(position="n", moves=[Move(to="n + 1 if n % 2 == 0 else n - 1")], draws=True, decreases="n % 2")
    assert not is_proved_at_first_level(Claim(game=ring, losing="n % 2 == 0"))
    assert check(Claim(game=ring, losing="n % 2 == 0")).counterexample == {"n": 0}
    assert check(Claim("drawn", game=ring)).verdict == "proved"


def test_a_rank_that_falls_below_zero_proves_nothing():
    upward = Game(position="n", moves=[Move(to="n + 1")], draws=True, decreases="-n")
    assert not is_proved_at_first_level(Claim(game=upward, winning="n % 2 == 1"))


def test_what_follows_from_the_definitions_needs_no_formula():
    halve, triple = Move(when="n >= 2 and n % 2 == 0", to="n//2"), Move(when="n >= 3 and n % 2 == 1", to="3*n + 1")
    game = Game(position="n", moves=[halve, triple, Move(when="n >= 5", to="n - 3")], draws=True)
    assert check(Claim("not (winning and losing)", game=game)).verdict == "proved"
    assert check(Claim("implies(losing, winning(2*n))", assume="n >= 1", game=game)).verdict == "proved"


def test_a_first_draw_far_out_is_the_smallest_counterexample():
    result = check(Claim(game=resting(100_000), losing="n % 3 == 0"), timeout=120)
    assert (result.counterexample, result.smallest) == ({"n": 300_000}, True)


def test_a_draw_that_no_search_can_see_refutes_by_proof():
    result = check(Claim("not drawn", game=climbing()), timeout=120)
    assert (result.counterexample, result.smallest) == ({"n": 2}, True)
    assert "proved for every position" in result.explanation[0]


def test_a_win_beyond_the_search_is_not_taken_for_a_draw(monkeypatch):
    monkeypatch.setattr(retrograde, "_MOST_STEPS", 10_000)
    monkeypatch.setattr(guessing, "_STEPS_A_POSITION", 20)
    far = Game(position="n", moves=[Move(when="n < 10**9", to="n + 1")], draws=True)
    assert check_briefly(Claim("drawn", assume="n == 1", game=far)).verdict != "proved"


def test_wrong_hints_are_named():
    game = resting(10, decreases="40 - n")
    result = check(Claim(game=game, losing="n % 3 == 0 and n < 30", strategy=[{"k": "1"}]))
    assert result.verdict == "proved"
    assert list(result.warnings) == [
        "`decreases` is not a rank: the loser's move from 3 to 2 raises it, or leaves it negative",
        "the `strategy` is wrong at n = 2, which is a win: the move to n - k with k = 1 does not win",
    ]


def test_right_hints_are_not():
    game = resting(10, decreases="n")
    assert not check(Claim(game=game, losing="n % 3 == 0 and n < 30", strategy=[{"k": "n % 3"}])).warnings


def test_endless_play_without_the_key_is_invalid_and_names_it():
    result = check(Claim(game=Game(position="n", moves=[TAKE, Move(when="n == 10", to="n")]), losing="n % 3 == 0"))
    assert result.verdict == "invalid"
    assert "draws = true" in result.reason


def test_infinitely_many_moves_leave_a_claim_unknown():
    """A win might then need no bounded number of moves."""
    game = Game(position="n", moves=[Move(choose="k", when="n == 0 and k >= 1", to="k")], draws=True)
    assert check_briefly(Claim("winning == (n == 0)", game=game)).verdict == "unknown"


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ({"moves": [Move(when="n >= 2", into=[["1"], ["n - 1"]])]}, "where moves split"),
        ({"moves": [TAKE], "play": "score"}, "normal or misere"),
        ({"options": lambda n: []}, "a function"),
    ],
)
def test_what_does_not_go_with_draws_is_refused_by_name(more, words):
    with pytest.raises(InputError, match=f"draws.*{words}"):
        Game(position="n", draws=True, **more)


@pytest.mark.parametrize("key", ["grundy", "number"])
def test_there_are_no_values(key):
    with pytest.raises(InputError, match=key):
        Claim(game=resting(10), **{key: "0"})


def test_proved_outcomes_refute_a_claim_about_two_positions_that_no_search_decides():
    game = Game(position={"n": "int"}, moves=[Move(when="n != 0", to="n - 1")], draws=True)
    assert check(Claim("drawn == (n < 0) and losing == (n >= 0 and n % 2 == 0)", game=game)).verdict == "proved"
    assert check(Claim("drawn == drawn(n - 2)", game=game), timeout=120).counterexample == {"n": 0}
