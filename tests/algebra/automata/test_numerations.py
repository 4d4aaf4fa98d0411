"""Zeckendorf digits and declared automata, against the exact evaluator."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from algebra.automata import falsify, zeckendorf
from algebra.automata.learning import learn, side
from algebra.errors import TooHard, TooLarge
from algebra.terms.acceptors import NUMERATIONS, ZECKENDORF, columns
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import accepts, apply, var
from tests.algebra.automata.random_terms import acceptor, at_a_point, condition, with_automata
from tests.strategies import SCALE


@pytest.mark.parametrize("numeration", NUMERATIONS)
def test_a_random_condition_means_what_the_evaluator_says(numeration):
    decided = 0
    for seed in range(40 * SCALE):
        random = Random(seed)
        term = with_automata(random, condition(random, seed % 2), numeration)
        claim, expected = at_a_point(random, term, [1, 3, 20])
        with suppress(TooHard):
            assert falsify(claim, states=10_000, numeration=numeration) == expected, seed
            decided += 1
    assert decided > 25 * SCALE


def test_the_adder_is_verified(monkeypatch):
    assert zeckendorf.adder_is_right()
    right = zeckendorf.linear
    for fault in (lambda form: form + 1, lambda form: form + type(form)({var("x"): 1})):
        monkeypatch.setattr(zeckendorf, "linear", lambda form, *rest, fault=fault: right(fault(form), *rest))
        assert not zeckendorf.adder_is_right.__wrapped__()


def test_zeckendorf_words_are_all_those_without_neighbouring_ones():
    words = ["".join(columns([n], ZECKENDORF)).zfill(8) for n in range(side(ZECKENDORF, 8))]
    assert words == [word for digits in product("01", repeat=8) if "11" not in (word := "".join(digits))]


def test_no_number_has_two_neighbouring_ones():
    doubled = accepts("zeckendorf; accept 2; 0:0>0 0:1>1 1:0>0 1:1>2 2:0>2 2:1>2", var("n"))
    assert falsify(apply("not", doubled), numeration=ZECKENDORF) is None


@pytest.mark.parametrize("numeration", NUMERATIONS)
def test_leading_zeros_are_not_read(numeration):
    after_a_zero = accepts(f"{numeration}; accept 1; 0:0>1 1:0>1 1:1>1", var("n"))
    assert falsify(apply("not", after_a_zero), numeration=numeration) is None


def test_an_automaton_is_not_read_on_the_other_digits():
    with pytest.raises(TooHard):
        falsify(accepts("zeckendorf; accept 0; 0:0>0", var("n")))


def test_a_huge_number_is_refused():
    with pytest.raises(TooLarge):
        Evaluator().value(accepts("zeckendorf; accept 0; 0:0>0", var("n")), {var("n"): 1 << 100_000})


@pytest.mark.parametrize(("numeration", "digits"), [("binary", 6), ("zeckendorf", 8)])
def test_a_small_automaton_is_learned_from_its_table(numeration, digits):
    learned = 0
    for seed in range(12):
        random, numbers = Random(seed), 1 + seed % 2
        hidden = acceptor(random, numeration, numbers)
        table = [hidden.accepts(*point) for point in product(range(side(numeration, digits)), repeat=numbers)]
        if guess := learn(table, numbers, numeration, digits):
            args = [var(name) for name in "xy"[:numbers]]
            same = apply("eq", accepts(str(hidden), *args), accepts(str(guess.acceptor(numeration)), *args))
            learned += falsify(same, numeration=numeration) is None
    assert learned >= 9


def test_noise_is_not_learned():
    random = Random(0)
    assert learn([random.randrange(2) for _ in range(1024)], 1, "binary", 10) is None
