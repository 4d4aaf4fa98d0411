"""Games that divide by a parameter or by a choice, and games about squares."""

import pytest

from proofs import Claim, Game, Move, check
from tests.counted import is_proved_at_first_level


def heaps(names, *rules, **more):
    """A move takes k from one heap, which is `x` in its rule. One rule may serve all the heaps."""
    moves = []
    for x, rule in zip(names, rules * (len(names) // len(rules)), strict=True):
        to = [f"{y} - k" if y == x else y for y in names]
        moves.append(Move(choose="k", when=f"1 <= k <= x and {rule}".replace("x", x), to=to))
    return Game(position=list(names), moves=moves, **more)


def by_p(names, *rules, **more):
    return lambda: heaps(names, *rules, parameters="p", where="p >= 1", **more)


def powers(base, **more):
    return Game(
        position="n", moves=[Move(choose="e", when=f"0 <= e <= n and {base}**e <= n", to=f"n - {base}**e")], **more
    )


def sides():
    left = Move(by="left", choose="k", when="p <= k <= 2*p and k <= n", to="n - k")
    right = Move(by="right", choose="k", when="1 <= k <= p + 1 and k <= n", to="n - k")
    return Game(position="n", parameters="p", where="p >= 1", moves=[left, right])


def to_a_triangle():
    return Game(position="n", moves=[Move(choose="k", when="0 <= k and k*(k + 1) // 2 < n", to="k*(k + 1) // 2")])


def towards_a_parabola():
    """A move takes from both heaps alike, or takes from one and puts fewer on the other."""
    moves = [
        Move(choose="k", when="1 <= k <= min(a, b)", to=["a - k", "b - k"]),
        Move(choose=["t", "u"], when="0 < u < t <= a", to=["a - t", "b + u"]),
        Move(choose=["t", "u"], when="0 < u < t <= b", to=["a + u", "b - t"]),
    ]
    return Game(position=["a", "b"], moves=moves)


_MISERE = "losing == (a % (p + 1) ^ b % (p + 1) == (1 if max(a % (p + 1), b % (p + 1)) <= {} else 0))"
_SUM = "grundy == a % (p + {}) ^ b % (3*p) // p"
_SIDES = "left_wins == (n % (2*p + 1) >= p) and right_wins == (n % (2*p + 1) >= {})"
_TWOS = "losing == (n % 2 == 1 or (n & (n - 1) == 0 and v2(n) % 2 == {}))"

TWINS = {
    "a quotient of a remainder": (by_p("n", "p <= k <= 3*p + 1"), "grundy == n % (4*p + {}) // p", 1, 2),
    "a remainder of a quotient": (by_p("n", "k in (p, 2*p, 3*p)"), "grundy == n // p % {}", 4, 5),
    "a multiple and a remainder": (by_p("n", "k != 2*p"), "grundy == 2*p*(n // ({}*p)) + n % (2*p)", 4, 3),
    "a choice that is divided": (by_p("n", "k % (p + 1) != 0"), "grundy == n % (p + {})", 1, 2),
    "misere": (by_p("n", "p <= k <= 2*p", play="misere"), "losing == (p <= n % (3*p) < 2*p + {})", 0, 1),
    "left and right": (sides, _SIDES, 1, 2),
    "heaps of two kinds": (by_p("ab", "k <= p", "p <= k <= 2*p"), _SUM, 1, 2),
    "a heap that is compared": (
        by_p("abc", "k <= 2*p"),
        "losing == (a % (2*p + 1) ^ b % (2*p + 1) == c % (2*p + {}))",
        1,
        2,
    ),
    "misere heaps": (by_p("ab", "k <= p", play="misere"), _MISERE, 1, 2),
    "divisors": (lambda: heaps("n", "x % k == 0"), "grundy == (0 if n == 0 else v2(n) + {})", 1, 2),
    "proper divisors": (lambda: heaps("n", "k < x and x % k == 0", where="n > 0"), "grundy == v2({}*n)", 1, 2),
    "inner divisors": (lambda: heaps("n", "1 < k < x and x % k == 0", where="n > 0"), _TWOS, 1, 0),
    "coprime": (lambda: heaps("n", "gcd(k, x) == 1"), "losing == (n % 2 == 0 and n != {})", 1, 36),
    "powers of a constant": (lambda: powers(6), "losing == (n % 7 in (0, 2, {}))", 4, 6),
    "powers of a parameter": (
        lambda: powers("(2*p)", parameters="p", where="p > 0"),
        "grundy == (2 if n % (2*p + 1) == 2*p else n % (2*p + {}) % 2)",
        1,
        3,
    ),
    "triangular numbers": (to_a_triangle, "grundy == (0 if n == 0 else (isqrt(8*n + {}) + 1) // 2)", -7, 1),
    "a square multiplied out": (towards_a_parabola, "losing == (a*a + b*b == 2*a*b + a + b + {})", 0, 2),
}


@pytest.mark.parametrize("name", TWINS)
def test_a_formula_is_proved_and_its_near_miss_is_not(name):
    game, holds, right, wrong = TWINS[name]
    assert is_proved_at_first_level(Claim(holds.format(right), game=game()))
    assert not is_proved_at_first_level(Claim(holds.format(wrong), game=game()))


def test_the_winning_move_is_named_in_remainders():
    result = check(Claim("losing == (a % (p + 1) ^ b % (p + 1) == 0)", game=by_p("ab", "k <= p")()), timeout=120)
    assert "k = a % (p + 1) - b % (p + 1)" in str(result)


@pytest.mark.parametrize(
    "when, ended",
    [
        ("k >= 1 and {1} + k <= {0} - k", "max(a, b, c) - min(a, b, c) <= 1"),
        ("1 <= k <= {0} <= {1}", "max(a, b, c) == a + b + c"),
    ],
    ids=["levelling", "spreading"],
)
def test_play_ends_where_stones_only_change_heaps(when, ended):
    pairs = [(x, y) for x in "abc" for y in "abc" if x != y]
    moves = [
        Move(choose="k", when=when.format(x, y), to=[{x: f"{x} - k", y: f"{y} + k"}.get(z, z) for z in "abc"])
        for x, y in pairs
    ]
    assert (
        check(Claim("losing", assume=ended, game=Game(position=list("abc"), moves=moves)), timeout=120).verdict
        == "proved"
    )
