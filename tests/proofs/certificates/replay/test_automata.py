"""The separate checker's automata, against the prover's evaluator."""

from contextlib import suppress
from random import Random

import pytest

from proofs.certificates.replay import terms, values
from proofs.certificates.replay.automata import valid
from proofs.certificates.replay.terms import TRUE, ZERO, Rejected, Unsettled, const, leaf, make, var
from tests.algebra.automata.random_terms import NUMERATIONS, acceptor, at_a_point, condition, with_automata
from tests.strategies import SCALE

x, y = var("x"), var("y")


def converted(term):
    if term.op in ("const", "var"):
        return const(term.data) if term.op == "const" else var(term.data, str(term.sort))
    if term.op in ("empty", "everything"):
        return leaf(term.op, str(term.sort if term.op == "empty" else term.sort.element))
    return make(term.op, *map(converted, term.args), data=term.data)


def decide(goal, numeration="binary", left=30_000):
    def spend(work):
        nonlocal left
        if (left := left - work) < 0:
            raise Unsettled

    return valid(goal, numeration, spend)


# The last three have a period that ends in 1, that starts with two of them, and a digit that fills its bits.
@pytest.mark.parametrize("numeration", [*NUMERATIONS, "ostrowski 2 1", "ostrowski 1 1 2", "base 4"])
def test_a_random_condition_means_what_the_evaluator_says(numeration):
    decided = 0
    for seed in range(24 * SCALE):
        random = Random(seed)
        term = with_automata(random, condition(random, seed % 2), numeration)
        claim, counterexample = at_a_point(random, term, [1, 3, 20])
        with suppress(Unsettled):
            assert decide(converted(claim), numeration) is (counterexample is None), seed
            decided += 1
    assert decided > 9 * SCALE


@pytest.mark.parametrize("numeration", NUMERATIONS)
def test_both_evaluators_run_an_automaton_alike(numeration):
    for seed in range(200):
        random = Random(seed)
        automaton, point = acceptor(random, numeration, 2), [random.randint(-2, 40) for _ in range(2)]
        assert values.accepts(str(automaton), *point) == automaton.accepts(*point)


def test_a_part_that_is_not_read_is_one_variable():
    square = make("mul", x, x)
    assert decide(make("or", make("ge", square, y), make("lt", square, y))) is True
    assert decide(make("ge", square, ZERO)) is None


def test_one_variable_does_not_stand_for_what_varies_under_a_quantifier():
    def some(test):
        return make("any", x, leaf("everything", "int"), TRUE, make(test, make("mul", x, x), ZERO))

    assert decide(make("not", make("and", some("eq"), some("ne")))) is None


def test_digits_of_the_other_numeration_are_not_read():
    nothing = make("not", make("accepts", x, data="binary; accept 2; 0:0>0 0:1>1 1:0>0 1:1>2 2:0>2 2:1>2"))
    assert (decide(nothing), decide(nothing, "zeckendorf")) == (False, None)
    with pytest.raises(Rejected):
        decide(nothing, "ternary")


@pytest.mark.parametrize(
    "text", ["", "binary; accept; 0:0>0 0:0>1", "binary; accept; 0:0>0 0:11>0", "binary; accept; 0:00>0"]
)
def test_a_damaged_automaton_is_rejected(text):
    with pytest.raises(Rejected):
        terms.make("accepts", x, data=text)
