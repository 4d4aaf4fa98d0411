"""Theorems that need another spelling or another numeration, each beside a false twin."""

import pytest

from algebra.limits import Deadline, deep_stack
from proofs import Claim, Game, Move, Sequence, check
from proofs.auditing.forcing import is_forced_through
from proofs.checking.checker import Checker
from proofs.methods.context import LEVELS
from tests.counted import is_proved_at_first_level

TWO_HEAPS = [
    Move(choose="k", when="1 <= k <= a", to=["a - k", "b"]),
    Move(choose="k", when="1 <= k <= b", to=["a", "b - k"]),
]


def wythoff(t):
    both = Move(choose=["k", "l"], when=f"1 <= k <= a and 1 <= l <= b and abs(k - l) < {t}", to=["a - k", "b - l"])
    return Game(position=["a", "b"], moves=[*TWO_HEAPS, both])


def mark(t):
    moves = [Move(choose="k", when=f"1 <= k < {t} and k <= n", to="n - k"), Move(when="n >= 1", to=f"n // {t}")]
    return Game(position="n", moves=moves)


def zeros(base):
    return Sequence("Z", initial={0: 0}, rule=f"Z(n // {base}) + 1 if n % {base} == 0 else 0")


HALVING = Game(position="n", moves=[Move(when="n >= 1", to="n - 1"), Move(when="n >= 1", to="n // 2")])
FAR = 10**6 + 3


@pytest.mark.parametrize(
    ("game", "formula", "using", "digits"),
    [
        (wythoff(1), "min(a, b) == floor(abs(a - b)*(1 + sqrt(5))/2)", [], "Zeckendorf"),
        (wythoff(2), "any(min(a, b) == isqrt(2*n*n) and abs(a - b) == 2*n for n in range(a + 1))", [], "Ostrowski [2]"),
        (mark(4), "n == 0 or Z(n) % 2 == 1", [zeros(4)], "binary"),
        (mark(5), "n == 0 or Z(n) % 2 == 1", [zeros(5)], "base 5"),
        (HALVING, "n == 0 or v2(n) % 2 == 1", [], "binary"),
    ],
)
def test_a_formula_is_proved_in_another_spelling(game, formula, using, digits):
    result = check(Claim(game=game, losing=formula, using=using), timeout=300)
    assert result.verdict == "proved" and f"automata on {digits} digits" in result.method
    spoiled = f"({formula}) != ({'a' if 'min(a, b)' in formula else 'n'} == {FAR})"
    assert is_proved_at_first_level(Claim(game=game, losing=formula, using=using))
    assert not is_proved_at_first_level(Claim(game=game, losing=spoiled, using=using))


DIGIT_SUM = Sequence("S", initial={0: 0}, rule="S(n // 3) + n % 3")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("b == 0 or a*a != 7*b*b", "a*a != 7*b*b"),
        ("(S(a) + S(b)) % 2 == S(a + b) % 2", "(S(a) + S(b)) % 3 == S(a + b) % 3"),
        ("a == 0 or v2(3*a) == v2(a)", "a == 0 or v2(3*a + 64) == v2(a)"),
        (
            "a == 0 or floor(floor(a*sqrt(2))*(1 + sqrt(2))) >= floor(a*(2 + sqrt(2))) - 2",
            "a == 0 or floor(floor(a*sqrt(2))*(1 + sqrt(2))) >= floor(a*(2 + sqrt(2))) - 1",
        ),
    ],
)
def test_a_statement_is_proved_and_its_twin_is_not(true, false):
    def is_proved_with_no_search(text):
        claim = Claim(text, forall={"a": "nat", "b": "nat"}, using=[DIGIT_SUM] if "S(" in text else [])
        decider = Checker(300).decider(claim, Deadline(300))
        with deep_stack():
            return is_forced_through(decider, LEVELS[1:2])

    assert is_proved_with_no_search(true)
    assert not is_proved_with_no_search(false)
