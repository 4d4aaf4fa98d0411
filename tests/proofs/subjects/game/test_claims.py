"""Claims about games: each kind of proof, each kind of refutation, and ill-formed rules."""

import pytest

from proofs import Claim, Formula, Game, InputError, Move, Sequence, check, table
from tests.counted import check_briefly


def take(when, **rules):
    return Game(position="n", moves=Move(name="take", choose="k", when=when, to="n - k"), **rules)


def nim(heaps, **rules):
    moves = [
        Move(choose="k", when=f"0 <= k < {h}", to=["k" if other == h else other for other in heaps]) for h in heaps
    ]
    return Game(position=list(heaps), moves=moves, **rules)


def steps(*moves, position="n", **rules):
    return Game(position=position, moves=[Move(when=when, to=to) for when, to in moves], **rules)


ONE_OR_TWO = "1 <= k <= 2 and k <= n"
WYTHOFF = [
    *[Move(choose="k", when=f"1 <= k <= {w}", to=to) for w, to in [("a", ["a - k", "b"]), ("b", ["a", "b - k"])]]
]
WYTHOFF.append(Move(choose="k", when="1 <= k <= min(a, b)", to=["a - k", "b - k"]))
W = Sequence("W", initial={0: True, 1: False, 2: False}, rule="W(n - 3)")

PROVED = {
    "misere": (take(ONE_OR_TWO, play="misere"), {"losing": "n % 3 == 1"}),
    "a parameter": (take("1 <= k <= min(m, n)", parameters="m", where="m > 0"), {"grundy": "n % (m + 1)"}),
    "a large modulus": (take("1 <= k <= 3000 and k <= n"), {"losing": "n % 3001 == 0"}),
    "listed choices": (take("k in (1, 3, 4) and k <= n"), {"losing": "n % 7 in (0, 2)"}),
    "powers of two": (steps(("n > 0", "n // 2")), {"assume": "n == 0", "holds": "losing"}),
    "a named rule": (take("small(k) and k <= n", using=[Formula("small(k)", "1 <= k <= 2")]), {"grundy": "n % 3"}),
    "a sequence": (take(ONE_OR_TWO, using=[W]), {"losing": "W(n)"}),
    "part of the losses": (take(ONE_OR_TWO), {"assume": "n % 6 == 0", "holds": "losing"}),
    "part of the wins": (take(ONE_OR_TWO), {"assume": "n % 3 == 2", "holds": "not losing"}),
    "after a pre-period": (take("k in (2, 4, 7) and k <= n"), {"assume": "n >= 8", "losing": "n % 3 == 0"}),
    "a bound on the values": (take(ONE_OR_TWO), {"holds": "grundy <= 2"}),
    "pairing": (nim("abc"), {"assume": "a == b and c == 0", "holds": "losing"}),
    "one way, with no formula known": (
        Game(position="a, b", moves=WYTHOFF),
        {"assume": "a == b > 0", "holds": "not losing"},
    ),
    "in a region": (take("1 <= k <= min(m, n)", parameters="m"), {"assume": "m == 4", "losing": "n % 5 == 0"}),
    "losing is value zero": (Game(position="a, b", moves=WYTHOFF), {"holds": "losing == (grundy == 0)"}),
    "another variable": (take(ONE_OR_TWO), {"forall": {"j": "nat"}, "assume": "n == 3*j", "holds": "losing"}),
    "lexicographic": (
        steps(("a > 0", ["a - 1", "b + 6"]), ("b > 0", ["a", "b - 1"]), position="a, b"),
        {"losing": "(a + b) % 2 == 0"},
    ),
    "no moves": (Game(position="n", moves=[]), {"grundy": "0"}),
}


@pytest.mark.parametrize(("game", "arguments"), PROVED.values(), ids=PROVED)
def test_proved(game, arguments):
    result = check(Claim(game=game, **arguments), timeout=60)
    assert result.verdict == "proved", str(result)


REFUTED = {
    "beyond the search": (take(ONE_OR_TWO), {"losing": "n % 3 == 0 and n != 300003"}, {"n": 300003}),
    "beyond any table": (take(ONE_OR_TWO), {"losing": "n % 3 == 0 or n == 10**15"}, {"n": 10**15}),
    "a distant value": (take(ONE_OR_TWO), {"grundy": "n % 3 if n < 2**50 else 0"}, {"n": 2**50}),
    "undefined": (take(ONE_OR_TWO), {"losing": "n % 3 == 0*(1 // (n - 4))"}, {"n": 4}),
    "moves that climb": (
        steps(("a > 0", ["a - 1", "b"]), ("b > 0", ["a + 2", "b - 1"]), position="a, b"),
        {"losing": "(a + b) % 2 == 0 and b < 6"},
        {"a": 0, "b": 6},
    ),
    "a strategy cannot help": (take(ONE_OR_TWO), {"losing": "n % 4 == 0", "strategy": [{"k": "n % 4"}]}, {"n": 3}),
}


@pytest.mark.parametrize(("game", "arguments", "counterexample"), REFUTED.values(), ids=REFUTED)
def test_refuted_at_the_smallest_position(game, arguments, counterexample):
    result = check(Claim(game=game, **arguments), timeout=60)
    assert (result.verdict, result.counterexample, result.smallest) == ("refuted", counterexample, True)


INVALID = {
    "a cycle": (steps(("n > 0", "n - 1"), ("n == 4", "6")), "4 to 6 to 5 to 4"),
    "a distant cycle": (steps(("n > 0", "n - 1"), ("n == 10**9", "n + 2")), "1000000000 to 1000000002"),
    "climbing": (steps(("True", "n + 1")), "always another move"),
    "climbing later": (steps(("n > 0", "n - 1"), ("n > 500", "2*n")), "play need not end"),
    "below zero": (take("1 <= k <= 2"), "with k = 1 leads from 0 to -1"),
    "outside where": (take(ONE_OR_TWO, where="n != 1000"), "to 1000, which is not a legal position"),
    "an undefined move": (take("n % k == 0 and 1 <= k <= n"), "with k = 0 is undefined at 0: division by zero"),
    "a fractional move": (steps(("n > 0", "n/2")), "is undefined at 1"),
    "no position": (take(ONE_OR_TWO, where="2*n == 7"), "nothing meets `where`"),
    "an undefined where": (take(ONE_OR_TWO, where="n // n == 1"), "`where` is undefined at n = 0"),
}


@pytest.mark.parametrize(("game", "words"), INVALID.values(), ids=INVALID)
def test_ill_formed_games_are_invalid(game, words):
    result = check(Claim("losing or not losing", game=game), timeout=60)
    assert result.verdict == "invalid" and words in result.reason, str(result)
    with pytest.raises(InputError, match="game `game`"):
        table(game, 3)


def test_infinitely_many_moves_are_not_cut_off():
    game = Game(position="a, b", moves=[Move(choose="k", when="a > 0 and k >= 0", to=["a - 1", "k"])])
    result = check(Claim(game=game, losing="a % 2 == 0"))
    assert result.verdict == "unknown" and "no upper bound was found for `k`" in result.reason


def test_nothing_is_proved_while_play_may_not_end():
    collatz = steps(("n > 1", "n // 2 if n % 2 == 0 else 3*n + 1"), where="n >= 1")
    result = check_briefly(Claim("losing or not losing", game=collatz))
    assert result.verdict == "checked" and result.reason.startswith("play is not shown to end")


def test_a_refutation_speaks_of_moves():
    game = nim("ab")
    assert check(Claim(game=game, losing="a + b == 0 or a == 2*b")).explanation[-3:] == (
        "(1, 1) is a loss: each of its moves leaves the opponent a win",
        "  after (0, 1), the opponent moves to (0, 0)",
        "  after (1, 0), the opponent moves to (0, 0)",
    )
    assert check(Claim(game=game, losing="a <= b")).explanation[-1] == "(0, 1) is a win: move to (0, 0)"


def test_a_python_function_is_tabled_refuted_and_checked_but_never_proved():
    game = Game(position="n", options=lambda n: [n - k for k in (1, 2) if k <= n])
    assert [row.grundy for row in table(game, 4)] == [0, 1, 2, 0, 1]
    assert check(Claim(game=game, losing="n % 3 == 0 and n < 50")).counterexample == {"n": 51}
    for arguments in [{"losing": "n % 3 == 0"}, {"assume": "n < 3", "grundy": "n"}, {"holds": "losing == losing"}]:
        result = check_briefly(Claim(game=game, **arguments))
        assert result.verdict == "checked" and result.reason.startswith("a game given as a Python function")


@pytest.mark.parametrize(
    ("options", "words"),
    [(lambda n: [n], "does not end"), (lambda n: [n - 1], "not a legal"), (lambda n: [0.5], "integers")],
)
def test_a_python_function_with_bad_options(options, words):
    result = check(Claim("losing", game=Game(position="n", options=options)))
    assert result.verdict == "invalid" and words in result.reason


def test_a_table_holds_the_legal_positions():
    values = table(take("1 <= k <= min(m, n)", parameters="m", where="m > 0", play="misere"), 5, fixed={"m": 2})
    assert [row.position for row in values if row.losing] == [(1, 2), (4, 2)]
    assert len(values) == 6 and values[3, 2].grundy is None
    with pytest.raises(KeyError):
        table(take(ONE_OR_TWO, parameters="m", where="m > 0"), 3)[1, 0]
    with pytest.raises(InputError, match="the limit is 20,000,000"):
        table(nim("abc"), 10**6)


def test_a_formula_with_no_value_at_a_far_position_is_refuted_as_undefined():
    result = check(Claim(game=take(ONE_OR_TWO), grundy="n % 3 + 0 // (n - 771625611)"))
    assert (result.counterexample, result.cause) == ({"n": 771625611}, "undefined")
