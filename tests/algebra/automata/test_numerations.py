"""Numerations and declared automata, against the exact evaluator."""

from contextlib import suppress
from itertools import product
from random import Random

import pytest

from algebra.automata import falsify
from algebra.automata.budget import Budget
from algebra.automata.learning import learn, side
from algebra.automata.machines import stateless
from algebra.automata.positional import adder_is_right
from algebra.automata.tracks import Reader
from algebra.automata.words import Words
from algebra.errors import TooHard, TooLarge
from algebra.terms.acceptors import DIGITS, ZECKENDORF, Numeration
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import accepts, apply, var
from tests.algebra.automata.random_terms import NUMERATIONS, acceptor, at_a_point, condition, with_automata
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
    assert decided > 20 * SCALE


@pytest.mark.parametrize("numeration", NUMERATIONS)
def test_the_adder_is_verified(monkeypatch, numeration):
    system, right = Numeration.named(numeration), Words.linear
    assert adder_is_right(system)
    for fault in (lambda parts: (parts, 1), lambda parts: ([(parts[0][0], 2), *parts[1:]], 0)):
        monkeypatch.setattr(Words, "linear", lambda self, parts, _, m, fault=fault: right(self, *fault(parts), m))
        assert not adder_is_right.__wrapped__(system)


@pytest.mark.parametrize(
    ("numeration", "worths"),
    [
        ("base 10", [1, 10, 100, 1000, 10000]),
        ("zeckendorf", [1, 2, 3, 5, 8]),
        ("ostrowski 3", [1, 3, 10, 33, 109]),
        ("ostrowski 1 2", [1, 3, 4, 11, 15]),  # the convergents of sqrt(3) are 2/1, 5/3, 7/4, 19/11, 26/15
        ("ostrowski 2 4", [1, 2, 9, 20, 89]),  # of sqrt(6): 2/1, 5/2, 22/9, 49/20, 218/89
    ],
)
def test_the_places_are_worth_the_denominators_of_the_convergents(numeration, worths):
    assert [side(numeration, place) for place in range(5)] == worths


def _bits(words, numbers, periods):
    """The word of these integers, with so many periods."""
    columns = list(words.numeration.columns([max(x, ~x) for x in numbers]))
    columns = ["0" * len(numbers)] * (periods * words.numeration.period - len(columns)) + columns
    word, left, column = [sum((x < 0) << track for track, x in enumerate(numbers))], iter(columns), ""
    for slot in words.slots * periods:
        column = next(left) if slot.is_first else column
        word.append(sum((DIGITS.index(digit) >> slot.shift & 1) << track for track, digit in enumerate(column)))
    return word


def _is_accepted(machine, word):
    state = 0
    for letter in word:
        state, output = machine.step[state, letter], machine.output[state, letter]
    return bool(output)


def _random_numeration(random):
    if random.random() < 0.3:
        return Numeration.named(f"base {random.randint(3, 12)}")
    return Numeration.named(" ".join(["ostrowski", *[str(random.randint(1, 5)) for _ in range(random.randint(1, 3))]]))


def test_the_canonical_words_are_those_of_the_numbers():
    for seed in range(20 * SCALE):
        words = Words(_random_numeration(Random(seed)), Budget())
        periods = max(1, 9 // len(words.slots))
        machine = words.canonical(Reader((var("x"),), stateless(1, 1))).machine
        found = [[0, *bits] for bits in product((0, 1), repeat=periods * len(words.slots))]
        found = [word for word in found if _is_accepted(machine, word)]
        numbers = range(words.numeration.worth(periods * words.numeration.period))
        assert found == [_bits(words, [n], periods) for n in numbers], words.numeration
        assert [words.number(word, 0) for word in found] == list(numbers)


def test_a_weighted_sum_is_compared_as_in_arithmetic():
    for seed in range(30 * SCALE):
        random = Random(seed)
        words = Words(_random_numeration(random), Budget())
        weights = {var("x"): random.choice([-1, 1]), var("y"): random.randint(1, 5), var("z"): random.randint(-3, -1)}
        offset, modulus = random.randint(-12, 12), random.choice([None, None, 0, 0, 3, 4])
        relation = words.linear(list(weights.items()), offset, modulus)
        for _ in range(100):  # most are near the boundary
            reach = random.choice([3, 30, 3000])
            point = {v: random.randint(-reach, reach) for v in (var("y"), var("z"))}
            rest = offset + sum(weights[v] * value for v, value in point.items())
            total = random.choice([-2, -1, 0, 0, 1, 2, reach, -reach])
            point[var("x")] = (total - rest) * weights[var("x")]
            expected = total >= 0 if modulus is None else total % modulus == 0 if modulus else total == 0
            word = _bits(words, [point[track] for track in relation.tracks], 24 // words.numeration.period)
            assert _is_accepted(relation.machine, word) == expected, (seed, point)


def test_no_number_has_two_neighbouring_ones():
    doubled = accepts("zeckendorf; accept 2; 0:0>0 0:1>1 1:0>0 1:1>2 2:0>2 2:1>2", var("n"))
    assert falsify(apply("not", doubled), numeration=ZECKENDORF) is None


@pytest.mark.parametrize("numeration", NUMERATIONS)
def test_leading_zeros_are_not_read(numeration):
    period = Numeration.named(numeration).period
    zeros = " ".join(f"{state}:0>{state + 1}" for state in range(period))
    after_a_zero = accepts(f"{numeration}; accept {period}; {zeros} {period}:0>{period} {period}:1>{period}", var("n"))
    assert falsify(apply("not", after_a_zero), numeration=numeration) is None


def test_an_automaton_is_not_read_on_the_other_digits():
    with pytest.raises(TooHard):
        falsify(accepts("zeckendorf; accept 0; 0:0>0", var("n")))


def test_a_huge_number_is_refused():
    with pytest.raises(TooLarge):
        Evaluator().value(accepts("zeckendorf; accept 0; 0:0>0", var("n")), {var("n"): 1 << 100_000})


@pytest.mark.parametrize(
    ("numeration", "digits"),
    [("binary", 6), ("zeckendorf", 8), ("base 3", 5), ("ostrowski 2", 6), ("ostrowski 1 2", 8)],
)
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
