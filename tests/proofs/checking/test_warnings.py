import pytest

from proofs import Claim, Definition, Game, Move, Puzzle, check
from tests.counted import check_briefly

MU = Puzzle(state="i", start=1, moves=[Move(name="double", to="2*i"), Move(name="drop", when="i >= 3", to="i - 3")])
TAKE = Move(name="take", choose="k", when="1 <= k <= 3 and k <= n", to="n - k")


@pytest.mark.parametrize(
    ("invariant", "fault"),
    [
        ("i % 3 == 1", "double leads from 1, which meets it, to 2, which does not"),
        ("i > 1", "it fails at the start, 1"),
        ("i % 3 != 0 and i != 10**9", "double leads from 500000000, which meets it, to 1000000000, which does not"),
        ("i % 3 != 0", None),
        ("i >= 0", None),  # too weak, but true
    ],
)
def test_invariant(invariant, fault):
    result = check(Claim(game=MU, unreachable="i == 0", invariant=invariant))
    assert result.verdict == "proved"
    if fault is None:
        assert result.warnings == () and "warnings" not in result.to_json()
    else:
        assert result.to_json()["warnings"] == [f"the `invariant` is wrong: {fault}"]
        assert f"warning: the `invariant` is wrong: {fault}" in str(result)


@pytest.mark.parametrize(
    ("choices", "fault"),
    [
        (["1"], "n = 2, which is a win: take (k = 1) leaves 1, a win for the opponent"),
        (["9"], "n = 1, which is a win: take (k = 9) cannot be made"),
        (["n % 4 if n < 10**9 else 0"], "n = 1000000001, which is a win: take (k = 0) cannot be made"),
        (["n % 4"], None),
        (["1", "2", "3", "1 // (n - 1)"], None),
    ],
)
def test_strategy(choices, fault):
    strategy = [{"move": "take", "k": k} for k in choices]
    result = check(Claim(game=Game(position="n", moves=[TAKE]), losing="n % 4 == 0", strategy=strategy))
    assert (result.verdict, result.warnings) == ("proved", (f"the `strategy` is wrong at {fault}",) if fault else ())


def test_a_strategy_need_win_only_where_the_claim_speaks_of_a_win():
    game, strategy = Game(position="n", moves=[TAKE]), [{"k": "1"}]
    assert check(Claim("implies(n % 4 == 1, not losing)", game=game, strategy=strategy)).warnings == ()


def test_witness():
    claim = Claim("n < 2*k", forall={"n": "nat"}, exists={"k": "nat"}, witness={"k": "n + 1"})
    assert check(claim).warnings == ()
    assert check(claim.but(witness={"k": "3"})).warnings == ("the `witness` is wrong at n = 6: k = 3 does not work",)
    (warning,) = check(claim.but(witness={"k": "n - 1"})).warnings
    assert warning.endswith("at n = 0: k = -1 is outside the domain")


def test_what_a_games_moves_lower():
    def warnings(decreases):
        return check(Claim(game=Game(position="n", moves=[TAKE], decreases=decreases), losing="n % 4 == 0")).warnings

    assert warnings("n") == warnings(["n // 2", "n"]) == ()
    assert warnings("n // 2") == ("`decreases` is wrong: take (k = 1) leads from 1 to 0, which takes it from 0 to 0",)


def test_what_a_definitions_calls_lower():
    def warnings(decreases):
        f = Definition("f", {"n": "nat"}, "0 if n == 0 else f(n - 1)", decreases=decreases)
        return check_briefly(Claim("f(n) == 0", forall={"n": "nat"}, using=[f])).warnings

    assert warnings("n") == ()
    assert warnings("n // 2") == ("`decreases` of f is wrong at n = 1: a call does not lower n // 2",)
