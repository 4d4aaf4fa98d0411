import pytest

from proofs import Claim, Formula, Game, InputError, Move, check
from tests.counted import check_briefly, is_proved_at_first_level


def left(when, to=None, **more):
    return Move(by="left", when=when, to=to, **more)


def right(when, to=None, **more):
    return Move(by="right", when=when, to=to, **more)


def one_against_two(**more):
    return Game(position="n", moves=[left("n >= 1", "n - 1"), right("n >= 2", "n - 2")], **more)


def own_heaps(*others, **more):
    moves = [left("a >= 1", ["a - 1", "b", "c"]), right("b >= 1", ["a", "b - 1", "c"]), *others]
    return Game(position=["a", "b", "c"], moves=moves, **more)


SHARED = Move(choose="k", when="0 <= k < c", to=["a", "b", "k"])
SPLIT = left("a >= 1 and c >= 1", into=[["a - 1", "b", "0"], ["0", "0", "c"]])


def halving():
    return Game(position="n", moves=[left("n >= 1", "0"), right("1 <= k < n", "k", choose="k")])


def halves_apart():
    moves = [left("n >= 1", into=[["n - 1", "h"]]), left("h == 1", ["n", "0"])]
    moves.append(right("h == 1", into=[["n", "0"], ["1", "0"]]))
    return Game(position=["n", "h"], where="h <= 1", moves=moves)


def up_to():
    moves = [left("1 <= k <= min(p, n)", "n - k", choose="k"), right("1 <= k <= min(q, n)", "n - k", choose="k")]
    return Game(position="n", parameters=["p", "q"], where="p >= 1 and q >= 1", moves=moves)


TWINS = {
    "one side": (one_against_two, "left_wins == (n % 3 != 0)", "left_wins == (n % 3 != 0 or n == 3000)"),
    "the other": (one_against_two, "right_wins == (n % 3 == 2)", "right_wins == (n % 3 != 0)"),
    "misere": (lambda: own_heaps(play="misere"), "left_wins == (a <= b)", "left_wins == (a > b)"),
    "whole numbers": (own_heaps, "equals(a - b)", "equals(2*(a - b))"),
    "a nimber too": (lambda: own_heaps(SHARED), "equals(a - b, c)", "equals(a - b, min(c, 900))"),
    "no nimber": (lambda: own_heaps(SHARED), "equals(a - b, c)", "equals(a - b)"),
    "powers of two": (halving, "equals(0 if n == 0 else 2/2**n)", "equals(0 if n == 0 else 1/n)"),
    "not the simplest": (halving, "equals(0 if n == 0 else 2/2**n)", "equals(0 if n == 0 else 4/2**n)"),
    "sums of halves": (halves_apart, "equals(n + h/2)", "equals(n + h/4)"),
    "sums with nimbers": (lambda: own_heaps(SHARED, SPLIT), "equals(a - b, c)", "equals(a - b, c % 2)"),
}


@pytest.mark.parametrize(("game", "true", "false"), TWINS.values(), ids=TWINS)
def test_a_claim_is_proved_and_its_false_twin_is_not(game, true, false):
    assert is_proved_at_first_level(Claim(true, game=game()))
    assert not is_proved_at_first_level(Claim(false, game=game()))


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("left_wins(n + 3) == left_wins", "left_wins(n + 2) == left_wins"),
        ("equals(0, 0, 3*n)", "equals(0, 0, 3*n + 2)"),
    ],
)
def test_a_claim_with_no_formula_is_proved_from_the_table(true, false):
    """The options of the positions that equal 0 are not numbers."""
    game = one_against_two()
    assert check(Claim(true, game=game), timeout=120).verdict == "proved"
    assert is_proved_at_first_level(Claim(true, game=game))
    assert not is_proved_at_first_level(Claim(false, game=game))


def test_a_formula_is_fitted_to_the_parameters_that_a_claim_assumes():
    claim = Claim("left_wins and not right_wins", assume="p > q and n > q", game=up_to())
    assert check(claim, timeout=120).verdict == "proved"


def test_a_position_with_the_outcome_of_a_number_need_not_equal_it():
    """Up is a win for Left, and less than every positive number."""
    star, up = Move(when="n == 1", to="0"), [left("n == 2", "0"), right("n == 2", "1")]
    game = Game(position="n", where="n <= 2", moves=[star, *up])
    assert check(Claim("left_wins and not right_wins", assume="n == 2", game=game)).verdict == "proved"
    for number in ("0", "1", "1/2", "1/1024", "1/3"):
        assert check(Claim(game=game, assume="n == 2", number=number)).verdict == "refuted"


def test_a_negative_nimber_is_undefined():
    assert check(Claim(game=own_heaps(), number="a - b", nimber="-c")).cause == "undefined"
    assert check(Claim("not equals(1/3, -c)", game=own_heaps())).cause == "undefined"
    assert check(Claim("not equals(1/3, 0, a - 1, b, c)", game=own_heaps())).cause == "undefined"


def test_a_proved_value_tells_who_wins_on_lists():
    def lowered(name):
        return f"{name}[:i] + [{name}[i] - 1] + {name}[i + 1:]"

    moves = [left("0 <= i < len(a) and a[i] >= 1", [lowered("a"), "b"], choose="i")]
    moves.append(right("0 <= i < len(b) and b[i] >= 1", ["a", lowered("b")], choose="i"))
    game = Game(position={"a": "list[nat]", "b": "list[nat]"}, moves=moves)
    assert check(Claim(game=game, number="sum(a) - sum(b)"), timeout=120).verdict == "proved"
    assert check(Claim(game=game, left_wins="sum(a) > sum(b)"), timeout=120).verdict == "proved"
    assert not is_proved_at_first_level(Claim(game=game, left_wins="sum(a) >= sum(b)"))


@pytest.mark.parametrize(
    ("holds", "first"),
    [("left_wins == (n % 3 != 0)", 240_001), ("left_wins == (n % 3 != 0) and right_wins == (n % 3 != 0)", 240_000)],
)
def test_the_compiled_table_finds_a_far_counterexample_for_either_side(holds, first):
    moves = [Move(choose="k", when="1 <= k <= min(2, n)", to="n - k"), right("n == 240000", "0")]
    result = check(Claim(holds, game=Game(position="n", moves=moves)), timeout=120)
    assert (result.counterexample, result.smallest) == ({"n": first}, True)


def test_an_engine_finds_a_move_that_no_table_reaches():
    game = Game(position="n", moves=[left("n >= 1", "n - 1"), right("n >= 10**9", "n - 10**9")])
    assert check(Claim("not right_wins", game=game), timeout=120).counterexample == {"n": 10**9}


def test_proved_outcomes_refute_a_claim_beyond_any_table():
    game = one_against_two()
    assert check(Claim(game=game, left_wins="n % 3 != 0")).verdict == "proved"
    result = check(Claim("left_wins or n % 3 == 0 and n < 10**15", game=game))
    assert (result.counterexample, result.smallest) == ({"n": 10**15 + 2}, True)


def test_proved_outcomes_refute_a_claim_with_a_real_parameter():
    moves = [left("n >= 1 and q > 1/2", "n - 1"), right("n >= 1 and q <= 1/2", "n - 1")]
    game = Game(position="n", parameters={"q": "real"}, moves=moves)
    outcomes = "left_wins == (n > 0 and q > 1/2) and right_wins == (n > 0 and q <= 1/2)"
    assert check(Claim(outcomes, game=game)).verdict == "proved"
    result = check(Claim("left_wins or q < 1/3", assume="n > 10**9", game=game))
    assert result.counterexample["n"] > 10**9
    assert 2 <= 6 * result.counterexample["q"] <= 3
    assert not result.smallest


def test_a_wrong_strategy_is_named_with_its_side():
    moves = [left("0 <= k < a", ["k", "b"], choose="k"), right("0 <= j < b", ["a", "j"], choose="j")]
    game = Game(position=["a", "b"], moves=moves)
    assert not check(Claim(game=game, left_wins="a > b", strategy=[{"k": "b"}])).warnings
    (warning,) = check(Claim(game=game, left_wins="a > b", strategy=[{"k": "0"}])).warnings
    assert warning.startswith("the `strategy` is wrong at a = 2, b = 1, which is a win for Left: ")
    assert warning.endswith(": the move to (k, b) with k = 0 does not win")


def test_a_cycle_of_one_players_moves_is_invalid():
    game = Game(position="n", moves=[left("n == 1", "1")])
    assert check_briefly(Claim(game=game, left_wins="n == 1")).verdict == "invalid"


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Game(position="n", moves=[Move(by="up", to="0")]), "by.*neither `left` nor `right`"),
        (lambda: one_against_two(play="score"), "by"),
        (lambda: Claim(game=one_against_two(), losing="n == 0"), "losing"),
        (lambda: Claim(game=one_against_two(play="misere"), number="n"), "number"),
        (lambda: Claim("remoteness == n", game=one_against_two()), "remoteness"),
        (lambda: Claim("equals", game=one_against_two()), "equals"),
        (lambda: Claim("equals(n)", game=one_against_two(play="misere")), "`equals` needs a game .* in normal play"),
        (lambda: Claim("equals(n)", game=Game(position="n", moves=[])), "`equals` needs a game with a move `by"),
    ],
)
def test_what_does_not_go_with_sides_is_refused_by_name(make, words):
    with pytest.raises(InputError, match=words):
        make()


@pytest.mark.parametrize(
    ("name", "by", "draws"), [("left_wins", "left", False), ("winning", None, True), ("losing", None, False)]
)
def test_a_users_function_is_not_taken_for_the_games_own(name, by, draws):
    game = Game(position="n", moves=[Move(by=by, when="n >= 1", to="n - 1")], draws=draws)
    guess = Formula(f"{name}(n)", "n % 4 == 3")
    with pytest.raises(InputError, match=f"`{name}` is the game's, and also a function or sequence of yours"):
        Claim(game=game, using=[guess], **{name: f"{name}(n)"})
    assert check_briefly(Claim(game=game, using=[guess], **{name: "n % 4 == 3"})).verdict == "refuted"


@pytest.mark.parametrize("play", ["normal", "misere"])
def test_a_users_own_equals_hides_the_games(play):
    claim = Claim("equals(n, n)", game=one_against_two(play=play), using=[Formula("equals(a, b)", "a == b")])
    assert check_briefly(claim).verdict == "proved"
