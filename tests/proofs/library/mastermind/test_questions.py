"""The Mastermind questions that go to Z3, against the plain rules and the search."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games.mastermind.game import Size, score
from algebra.games.mastermind.rules import class_size
from algebra.oracles import SEARCH
from proofs import Claim, InputError, check
from proofs.checking.checker import Checker
from proofs.mastermind import Questions


def pins(result, name, count):
    return tuple(result.counterexample[f"{name}{place}"] for place in range(1, count + 1))


@pytest.mark.parametrize(("size", "code"), [((2, 3), "11"), ((2, 4), "12"), ((3, 3), "112")])
def test_z3_agrees_with_the_search(size, code):
    ask, checker = Questions(*size), Checker()
    for guesses in (2, 3):
        result = checker.check(ask.neighbours_outlast(code, guesses))
        assert {result.verdict, check(ask.neighbours_finish(code, guesses)).verdict} == {"proved", "refuted"}
        assert SEARCH not in result.rests_on


def test_a_model_is_a_strategy_for_the_neighbours_of_123():
    result = check(Questions(3, 4).neighbours_outlast("123", 3), timeout=120)
    assert (result.verdict, result.method) == ("refuted", "a solver's counterexample, replayed")
    second, histories = {}, set()
    for number, secret in enumerate(Size(3, 4).neighbours((1, 2, 3)), 1):
        said, guess = score(secret, pins(result, "y", 3)), pins(result, f"z{number}_", 3)
        assert second.setdefault(said, guess) == guess
        histories.add((said, score(secret, guess)))
    assert len(histories) == 9


def test_guesses_fixed_beforehand():
    ask, secrets = Questions(1, 5), list("12345")
    proof = check(ask.inseparable(secrets, 3))
    assert (proof.verdict, proof.method) == ("proved", "Z3")
    model = check(ask.inseparable(secrets, 4))
    assert len({pins(model, name, 1) for name in "wxyz"}) == 4


def test_given_guesses():
    ask, secrets = Questions(), ["2111", "3111", "1211", "1311"]
    result = check(ask.separate(["2444", "3444"], secrets))
    assert result.verdict == "proved"
    assert "z3" in result.rests_on
    result = check(ask.separate(["2444"], secrets))
    assert {pins(result, "s", 4), pins(result, "t", 4)} == {(3, 1, 1, 1), (1, 3, 1, 1)}
    assert check(ask.separate([], secrets)).verdict == "refuted"


@pytest.mark.parametrize("size", [Size(1, 3), Size(2, 5), Size(3, 4), Size(1, 11)])
def test_the_largest_class_is_exact(size):
    least = min(max(Counter(score(s, g) for s in size.codes()).values()) for g in size.codes())
    ask = Questions(size.pins, size.colours)
    assert [check(ask.first_guess_leaves(count)).verdict for count in (least, least + 1)] == ["proved", "refuted"]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=2, max_size=3), st.integers(1, 4), st.integers(0, 2), st.integers(0, 2))
def test_the_fast_count_is_the_definition(guess, colours, hits, blows):
    """With an ending, the solver declines, so the right side is counted by the body."""
    rest = f"{colours}, {guess}, {[hits, blows]}"
    by_body = f"sum(class_size([c], {len(guess) - 1}, {rest}) for c in range(1, {colours + 1}))"
    count = sum(score(secret, tuple(guess)) == (hits, blows) for secret in Size(len(guess), colours).codes())
    claim = Claim(f"class_size([], {len(guess)}, {rest}) == {by_body} == {count}", using=[class_size])
    assert check(claim).verdict == "proved"


def test_bad_questions():
    with pytest.raises(InputError, match="from 2 to 64 different codes"):
        Questions().inseparable(["1111", "AAAA"])
    with pytest.raises(InputError, match="guesses: a whole number from 2 to 5"):
        Questions().neighbours_outlast("1111", 1)
