import itertools
import random

import pytest

from proofs import Claim, InputError, Move, Puzzle, check
from tests.counted import check_briefly, is_proved_at_first_level

HOPS = [Move(to="x + 6"), Move(to="x - 4")]


def test_an_invariant_is_found():
    result = check(Claim(game=Puzzle(state="x", start=0, moves=HOPS), unreachable="x == 7"))
    assert (result.verdict, result.explanation) == ("proved", ("every move keeps x % 2 == 0",))


def test_a_state_that_can_be_reached_gets_a_shortest_way():
    result = check(Claim(game=Puzzle(state="x", start=0, moves=HOPS), unreachable="x == -2"))
    assert (result.counterexample, result.smallest) == ({"steps": 3}, True)
    assert result.explanation == ("a shortest way: 0 to 6 to 2 to -2",)


def test_a_false_invariant_proves_nothing():
    puzzle = Puzzle(state="x", start=0, moves=[Move(to="x + 1")])
    for invariant in ["False", "x < 5", "x > 10**9", "x != 10**9"]:
        assert not is_proved_at_first_level(Claim(game=puzzle, unreachable="x == 10**9", invariant=invariant))
    assert is_proved_at_first_level(Claim(game=puzzle, unreachable="x == -10**9", invariant="x >= 0"))


def test_a_given_invariant_need_not_be_linear():
    puzzle = Puzzle(state="n, square", start=[0, 0], moves=[Move(to=["n + 1", "square + 2*n + 1"])])
    assert check(Claim("square != 2", game=puzzle, invariant="square == n*n")).verdict == "proved"


def test_every_value_of_a_parameter():
    moves = [Move(when="a > 0", to=["a - 1", "b + 1"]), Move(when="b > 1", to=["a + 2", "b - 2"])]
    puzzle = Puzzle(state="a, b", parameters="n", start=["n", 0], moves=moves)
    assert check(Claim("0 <= b <= n", game=puzzle)).verdict == "proved"
    assert check(Claim("b < 3", game=puzzle)).counterexample == {"steps": 3, "n": 3}


@pytest.mark.parametrize(
    ("rules", "words"),
    [({"where": "x > 0"}, "not a legal"), ({"where": "x % 2 == 1"}, "the start is not a legal state")],
)
def test_ill_formed(rules, words):
    result = check(Claim("x != 3", game=Puzzle(state="x", start=0, moves=HOPS, **rules)))
    assert result.verdict == "invalid" and words in result.reason


def test_a_start_with_no_value_is_the_puzzles_fault():
    result = check(Claim("x == x", game=Puzzle(state="x", start="1/2", moves=HOPS)))
    assert result.verdict == "invalid" and "the start is undefined" in result.reason


def test_a_start_needs_a_value_only_for_the_parameters_that_a_claim_speaks_of():
    halved = Puzzle(state="x", parameters="n", start="n/2", moves=HOPS)
    result = check(Claim("x == x", game=halved))
    assert (result.verdict, result.counterexample) == ("invalid", {"n": 1})
    assert check(Claim("x % 2 == 0", assume="n % 4 == 0", game=halved)).verdict == "proved"


@pytest.mark.parametrize(
    ("start", "where", "assume"),
    [("m/2", "x >= 0", "m % 2 == 0"), ("6//m", "x >= 0 and m >= 1", "True"), ("6//m", "True", "x > 3 and m >= 1")],
)
def test_parameters_are_left_out_before_the_start_is_looked_at(start, where, assume):
    puzzle = Puzzle(state="x", parameters="m", start=start, where=where, moves=Move(to="x + 1"))
    assert check(Claim("x >= 0", assume=assume, game=puzzle)).verdict == "proved"


def test_a_claims_variable_may_have_the_name_of_a_choice():
    puzzle = Puzzle(state="x", start=0, moves=[Move(choose="k", when="1 <= k <= 2", to="x + k")])
    assert check(Claim("k >= 5", forall={"k": "5.."}, game=puzzle)).verdict == "proved"
    assert check(Claim("x == 0 or k <= 2", forall={"k": "nat"}, game=puzzle)).counterexample == {"steps": 1, "k": 3}


def test_an_assumption_must_be_met_by_a_state_that_can_be_reached():
    puzzle = Puzzle(state="x", start=0, moves=HOPS)
    assert check(Claim("False", assume="x == 7", game=puzzle)).verdict == "invalid"
    assert check(Claim("x >= 2", assume="x > 0", game=puzzle)).verdict == "proved"


def test_a_condition_that_is_slow_to_evaluate_is_not_taken_for_false():
    puzzle = Puzzle(state="x", start=0, moves=[Move(to="x + 1")])
    assert check_briefly(Claim("sum(j for j in range(10**9*x)) != 2", game=puzzle)).verdict == "checked"


def test_the_keys_of_a_puzzle_need_one():
    with pytest.raises(InputError, match="unreachable: this needs a puzzle"):
        Claim(unreachable="1 > 2")


@pytest.mark.parametrize("seed", range(8))
def test_random_puzzles_agree_with_a_plain_search(seed):
    draw = random.Random(seed)
    shifts = [(draw.randint(-4, 4), draw.randint(-4, 4)) for _ in range(3)]
    goal = (draw.randint(0, 8), draw.randint(0, 8))
    moves = [Move(when=f"0 <= a + {i} <= 8 and 0 <= b + {j} <= 8", to=[f"a + {i}", f"b + {j}"]) for i, j in shifts]
    reached, distance = {(4, 4)}, None
    for steps in range(82):
        distance = steps if distance is None and goal in reached else distance
        onward = {(a + i, b + j) for (a, b), (i, j) in itertools.product(reached, shifts)}
        reached |= {state for state in onward if 0 <= min(state) <= max(state) <= 8}
    claim = Claim(
        game=Puzzle(state="a, b", start=[4, 4], moves=moves), unreachable=f"a == {goal[0]} and b == {goal[1]}"
    )
    result = check(claim, timeout=60)
    expected = ("proved", None) if distance is None else ("refuted", {"steps": distance})
    assert (result.verdict, result.counterexample) == expected
