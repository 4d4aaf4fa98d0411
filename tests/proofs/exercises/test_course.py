import hashlib
import json
import os
import re

import pytest

from algebra.language.paper import expression
from proofs import InputError
from proofs.checking.checker import Checker
from proofs.exercises import exercise, select
from tests.proofs.exercises.solutions import clearing, solution

SCALE = max(1, int(float(os.environ.get("GAMEPROOF_TEST_SCALE", "1"))))
CHECKER = Checker(120)


def mark(name, answer, seed=0):
    return exercise(name, seed)._marked(answer, CHECKER)


@pytest.mark.parametrize("name", select())
def test_an_answer_found_by_brute_force_is_proved_and_the_sample_answer_is_not(name):
    for seed in range(1, 1 + SCALE):
        problem = exercise(name, seed)
        found = mark(name, solution(problem), seed)
        assert (found.status, found.result.verdict) == ("right", "proved"), found
        if sample := re.search("such as (.+?)(?:, where|, or a|$)", problem.form):
            found = mark(name, sample[1], seed)
            assert found.status == "wrong" and found.step and found.finding and found.hint, found


def test_a_seed_gives_the_same_problems_for_ever():
    """If this fails, sheets that teachers have handed out would be marked against other questions."""
    given = {name: [exercise(name, seed).given for seed in (0, 7, "class-b")] for name in select("1-26")}
    assert hashlib.sha256(json.dumps(given, sort_keys=True).encode()).hexdigest()[:16] == "eaa35a6404706b6a"


def test_every_paper_is_set_and_every_exercise_varies():
    assert len({exercise(name).source for name in select()}) == 5
    assert all(len({exercise(name, seed).question for seed in range(6)}) > 1 for name in select())


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("hanoi-formula", "T(n) = 2ⁿ − 1"),
        ("hanoi-formula", "(1 << n) - 1"),
        ("hanoi-formula", "0 if n = 0 else 2*2**(n-1) - 1"),
        ("take-losing", "3*floor(n/3) = n"),
        ("take-losing", "N is a multiple of 3."),
        ("take-losing", "losing iff not n mod 3 in {1, 2}"),
        ("take-set", "n = 0 or 2 (mod 7)"),
        ("take-strategy", "k = (n - 1) mod 4 + 1"),
        ("hanoi-moves", "T(6) = 2^6 - 1"),
        ("hanoi-growth", "n = 900"),
        ("nim-move", "take 5 from A"),
        ("nim-move", "10 8 2"),
        ("scoring-payoff", "|N + 1| + 1"),
        ("scoring-greedy", "N = 7/2"),
        ("coin-greedy", "q = 1/6 and m = 4"),
        ("lights-solve", "(1, 1), (1, 2), (1, 3), (3, 3)"),
        *[("lights-quiet", presses) for presses in clearing(4, 4, [])[:2]],
    ],
)
def test_any_right_answer_is_accepted(name, answer):
    assert mark(name, answer).status == "right"


@pytest.mark.parametrize(
    ("name", "answer", "case", "step"),
    [
        ("hanoi-formula", "2**n", "n = 0", "the base case"),
        ("hanoi-formula", "n*n - n + (n > 0)", "n = 4", "the inductive step"),
        ("hanoi-formula", "(2**n - 1)*n/n", "n = 0", "a value everywhere"),
        ("take-losing", "n mod 3 = 1", "n = 0", "the end positions"),
        ("take-losing", "n is even", "n = 2", "no move from losing to losing"),
        ("take-losing", "n mod 3 = 0 and n < 1000", "n = 1002", "some move from winning to losing"),
        ("take-misere", "n mod 4 = 0", "n = 0", "the end positions"),
        ("take-strategy", "n", "n = 5", "a legal move"),
        ("take-strategy", "1", "n = 2", "a move to a losing position"),
        ("grundy", "n mod 2", "n = 2", "no move keeps the value"),
        ("grundy", "n", "n = 3", "every smaller value is reached"),
        ("scoring-payoff", "2 + N", None, "no move pays more"),
        ("hanoi-growth", "0", None, "the assumption"),
        ("hanoi-growth", "3", None, "a case where the claim is false"),
        ("nim-move", "0, 8, 8", None, "a legal move"),
        ("nim-move", "a = 10, b = 8, c = 2", None, "a legal move"),
        ("lights-quiet", "0000/0000/0000/0000", None, "the assumption"),
    ],
)
def test_a_wrong_answer_gets_its_smallest_case_and_the_step(name, answer, case, step):
    found = mark(name, answer)
    assert (found.status, found.step) == ("wrong", step)
    assert case is None or found.case == f"{case}, the smallest case"
    assert found.hint not in "".join(found.lines()) and found.hint in found.lines(hint=True)[-1]


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("take-losing", "losing", "restates"),
        ("take-losing", "LOSING == losing", "restates"),
        ("take-losing", "grundy = 0", "asks for a condition"),
        ("hanoi-formula", "T(n)", "restates"),
        ("hanoi-formula", "2*t(n - 1) + 1", "restates"),
        ("hanoi-moves", "T(6)", "restates"),
        ("hanoi-formula", "sum(2**k for k in range(n))", "repeats the rule"),
        ("take-strategy", "1 if lost(n - 1) else 2", "restates"),
        ("scoring-payoff", "payoff(2, N)", "restates"),
        ("sevens-one-suit", "rank < 2", "restates"),
        ("hanoi-formula", "nullity(n, n)", "not a function"),
        ("take-losing", "n > 0) or (True", "column"),
        ("take-losing", "n mod 3", "a number"),
        ("take-losing", "n + 3 mod 3 = 0", "two ways"),
        ("hanoi-moves", "9**9**9", "no value"),
        ("hanoi-formula", "n" * 501, "too long"),
        ("three-heaps", "a xor b xor c mod 4 = 0", "two ways"),
        ("coin-chance", "(1 - q)/(1 - q)(1 + q)", "two ways"),
        ("take-set", "n = 0 or n = 2 (mod 7)", "which comparisons"),
        ("hanoi-moves", "2*31 + 1 = 63", "only the number"),
        ("hanoi-growth", "1001", "too large"),
        ("coin-greedy", "21, 1/6", "too large"),
        ("nim-move", "take 1 from heap 3", "its place or its size"),
        ("lights-solve", "/etc/hostname", "zeros and ones"),
    ],
)
def test_what_is_not_an_answer_is_neither_right_nor_wrong(name, answer, message):
    found = mark(name, answer)
    assert (found.status, found.result) == ("unreadable", None) and message in found.note


def test_a_caret_is_read_as_a_power_with_a_note_unless_the_exercise_is_about_xor():
    found = mark("hanoi-formula", "2^n - 1")
    assert (found.status, found.read_as) == ("right", "2**n - 1") and "`**`" in found.note
    assert "is XOR here" in mark("two-heaps", "a^2 = b").note
    assert mark("two-heaps", "a^b = 0").status == "right"


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("n = 0 mod 3", "n % 3 == 0"),
        ("0 = n mod 3", "n % 3 == 0"),
        ("n + 1 ≡ 4 (mod 3)", "n % 3 == 0"),
        ("n ≠ 1 (mod 3) AND n ≢ 2 mod 3", "n % 3 == 0"),
        ("n mod 5 = 1, 2 or 4", "n % 5 in (1, 2, 4)"),
        ("n mod 2 = n mod 3", "n % 2 == n % 3"),
        ("n % 2 = n mod 3", "n % 2 == n % 3"),
        ("n = 1 or n mod 4 = 0", "n == 1 or n % 4 == 0"),
        ("n ∈ {0, 2} (mod 7)", "n % 7 in (0, 2)"),
        ("n ≡ 7 or -5 (mod 7)", "n % 7 in (0, 2)"),
        ("n≢1, 2 (mod 3)", "n % 3 == 0"),
        ("n = 2n = 3n (mod 4)", "n % 4 == 0"),
        ("n mod 3 + n mod 2 = 0 mod 3", "(n % 3 + n % 2) % 3 == 0"),
        ("n = 1 or n is even", "n == 1 or n % 2 == 0"),
        ("n (mod 3) = 0", "n % 3 == 0"),
        ("n = 7k or n = 7k + 2", "n % 7 in (0, 2)"),
        ("n²(n + 1)/2", "n*n*(n + 1)/2"),
        ("1 if n = 0 mod 3 else 2", "1 if n % 3 == 0 else 2"),
        ("MOD(n + 1, 3)", "(n + 1) % 3"),
        ("3n(n − 1)(n + 2)", "3*n*(n - 1)*(n + 2)"),
        ("|n - 3| + ⌊n/2⌋", "abs(n - 3) + n//2"),
    ],
)
def test_notation_means_what_a_learner_means(written, meant):
    read = expression(written, ["n"])
    assert all(eval(read, {"n": n, "floor": int}) == eval(meant, {"n": n}) for n in range(30)), read


def test_names_and_seeds_that_do_not_exist_are_refused():
    assert select("Take_Losing", 1, "3-4") == ["binary", "hanoi-growth", "hanoi-formula", "take-losing"]
    for name, seed in [("bniary", 0), (0, 0), (99, 0), ("take", 0), ("", 0), (1, "a b"), (1, 1.5)]:
        with pytest.raises(InputError):
            exercise(name, seed)
