"""Guessed closed forms: how they read, and that they agree with the evaluator well past the terms used."""

from fractions import Fraction

import pytest
from hypothesis import given

from algebra.errors import OutOfTime
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.recurrences import propose
from algebra.recurrences.unfolding import COUNT
from algebra.terms.functions import Function
from algebra.terms.sorts import BOOL, REAL
from algebra.terms.tree import var
from tests.strategies import UNDEFINED, outcome, randoms, seeded


def sequence(body, parameters="n", first=0, **others):
    """`a`, with the others that it calls."""
    index, *rest = parameters.split()
    variables = [var(index), *[var(name, REAL) for name in rest]]
    scope = Scope().binding(variables)
    guard = parse(f"{index} >= {first}", scope)
    functions = {name: Function(name, variables, REAL, guard) for name in ("a", *others)}
    for name, text in {"a": body, **others}.items():
        functions[name].define(parse(text, scope.naming(functions).assuming(guard)))
    return functions["a"]


def guesses(function, first=0):
    return list(propose(function, first, Deadline(60)))


def assert_fits(function, guess, values=(Fraction(1, 6), Fraction(3, 4), Fraction(2, 5))):
    text, start = guess
    form, call = parse(text, Scope().binding(function.parameters)), function(*function.parameters)
    for n in [*range(start, start + 6), COUNT + 13, COUNT + 14]:
        point = dict(zip(function.parameters, (n, *values), strict=False))
        assert UNDEFINED != outcome(call, point) == outcome(form, point), (text, n)


BINET = "(((1 + sqrt(5))/2)**n - ((1 - sqrt(5))/2)**n)/sqrt(5)"


@pytest.mark.parametrize(
    ("body", "expected", "start"),
    [
        ("0 if n == 0 else 2*a(n - 1) + 1", "2**n - 1", 0),
        ("1 if n == 0 else 2*a(n - 1) + 1", "2**(n + 1) - 1", 0),
        ("0 if n == 0 else 3*a(n - 1) + 1", "(3**n - 1)/2", 0),
        ("0 if n == 0 else a(n - 1) + n", "n*(n + 1)/2", 0),
        ("sum(k*k for k in range(n + 1))", "n*(n + 1)*(2*n + 1)/6", 0),
        ("1 if n == 0 else 4 if n == 1 else 4*a(n - 1) - 4*a(n - 2)", "(n + 1)*2**n", 0),
        ("0 if n == 0 else 2*a(n - 1) + n", "2**(n + 1) - n - 2", 0),
        ("1 if n == 0 else sum(a(k) for k in range(n))", "2**(n - 1)", 1),
        ("0 if n == 0 else n - a(n - 1)", "(2*n + 1 - (-1)**n)/4", 0),
        ("5 if n < 3 else 0", "0", 3),
        ("0", "0", 0),
        ("n if n < 2 else a(n - 1) + a(n - 2)", BINET, 0),
        ("2 - n if n < 2 else a(n - 1) + a(n - 2)", "((1 + sqrt(5))/2)**n + ((1 - sqrt(5))/2)**n", 0),
        ("n if n < 2 else -a(n - 2)", "sin(pi*n/2)", 0),
        ("1 if n < 2 else 2*a(n - 1) - 5*a(n - 2)", "sqrt(5)**n*cos(n*atan2(2, 1))", 0),
        ("1 if n == 0 else sqrt(2)*a(n - 1)", "sqrt(2)**n", 0),
        ("1 if n == 0 else n*a(n - 1)", "factorial(n)", 0),
        ("1 if n < 2 else (n - 1)*a(n - 1)", "factorial(n - 1)", 1),
        ("1 if n == 0 else -a(n - 1)/(2*n)", "(-1)**n/(2**n*factorial(n))", 0),
        ("1 if n == 0 else sum(a(k)*a(n - 1 - k) for k in range(n))", "binomial(2*n, n)/(n + 1)", 0),
        ("sum(binomial(n, k)**2 for k in range(n + 1))", "binomial(2*n, n)", 0),
        ("sum(1/(k*(k + 1)) for k in range(1, n + 1))", "n/(n + 1)", 0),
        ("sum(k*factorial(k) for k in range(n + 1))", "factorial(n + 1) - 1", 0),
        ("(n*n + 1)*factorial(n)", "(n**2 + 1)*factorial(n)", 0),
    ],
)
def test_a_sequence_of_numbers(body, expected, start):
    found = guesses(function := sequence(body))
    assert found[0] == (expected, start)
    for guess in found:
        assert_fits(function, guess)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("1 if k == 0 else ((1 - q)*a(k - 1, q) + q)/(1 + q)", "(1 + ((1 - q)/(1 + q))**k)/2"),
        ("0 if k == 0 else (1 - (1 - q)*a(k - 1, q))/(1 + q)", "(1 - ((q - 1)/(1 + q))**k)/2"),
        ("0 if k == 0 else q*a(k - 1, q) + 1", "(1 - q**k)/(1 - q)"),
        ("q if k == 0 else 2*a(k - 1, q) + 1", "(1 + q)*2**k - 1"),
        ("q if k == 0 else a(k - 1, q/2)", "q*(1/2)**k"),
        ("1 if k == 0 else a(k - 1, q)*(q - k + 1)/k", "binomial(q, k)"),
        ("1 if k == 0 else a(k - 1, q)*q/k", "q**k/factorial(k)"),
    ],
)
def test_a_sequence_with_a_parameter(body, expected):
    found = guesses(function := sequence(body, "k q"))
    assert found[0] == (expected, 0)
    assert_fits(function, found[0])


def test_a_pole_gets_a_case_of_its_own():
    function = sequence("0 if n == 0 else q*a(n - 1, q) + 1", "n q")
    assert guesses(function)[-1] == ("n if q == 1 else (1 - q**n)/(1 - q)", 0)


def test_both_signs_of_a_discriminant_are_offered():
    function = sequence("1 if n == 0 else x if n == 1 else 2*x*a(n - 1, x) - a(n - 2, x)", "n x")
    waves, surds = guesses(function)
    assert_fits(function, waves, [Fraction(1, 3)])
    assert_fits(function, surds, [Fraction(-3)])


def test_three_players_who_toss_a_coin():
    def rule(initial, x, y, z):
        turn = f"{x}(k - 1, q) + q*{y}(k - 1, q) + q*q*{z}(k - 1, q)"
        return f"{initial} if k == 0 else ({turn})/(1 + q + q*q)"

    for order in ("abc", "cab"):
        x, y, z = (order[i:] + order[:i] for i in range(3))
        function = sequence(rule(1, *x), "k q", b=rule(0, *y), c=rule(0, *z))
        (guess,) = guesses(function)
        assert guess[0].startswith("(1 + 2*(") and "sin" not in guess[0]
        assert_fits(function, guess)
        assert_fits(function, guess, [Fraction(-3)])


@pytest.mark.parametrize("first", [-3, 1, 7])
@pytest.mark.parametrize("rule", ["q*a(n - 1, q)", "a(n - 1, q)*(n + 4)", "(q + n)*a(n - 1, q)", "q*n - a(n - 1, q)"])
def test_a_sequence_may_start_anywhere(rule, first):
    function = sequence(f"1 if n == {first} else {rule}", "n q", first)
    assert_fits(function, guesses(function, first)[0])


@seeded(12)
@given(randoms)
def test_a_random_recurrence_of_second_order(random):
    u, v, x, y, z = (random.choice([*range(-3, 4), "(1/2)", "q"]) for _ in range(5))
    push, first = random.choice(["0", "1", "n", "2**n", "(-1)**n*n"]), random.randint(-2, 2)
    rule = f"{u}*a(n - 1, q) + {v}*a(n - 2, q) + {z}*{push}"
    function = sequence(f"{x} if n == {first} else {y} if n == {first + 1} else {rule}", "n q", first)
    assert_fits(function, guesses(function, first)[0], [Fraction(51, 100)])


@seeded(12)
@given(randoms)
def test_a_random_ratio_of_neighbours(random):
    pieces = ["1", "-2", "n", "n + 2", "2*n - 1", "2*n + 3", "3*n + 1", "n + q", "q - n", "q"]
    rule = "a(n - 1, q)*({})*({})/({})".format(*random.choices(pieces, k=3))
    function = sequence(f"3 if n == 0 else {rule}", "n q")
    assert_fits(function, guesses(function)[0])


@pytest.mark.parametrize(
    ("body", "parameters"),
    [
        ("1 if n < 3 else a(n - 1) + a(n - 2) + a(n - 3)", "n"),
        ("1 if n < 5 else a(n - 4) + a(n - 5)", "n"),
        ("2 if n == 0 else a(n - 1)**2 + 1", "n"),
        ("0 if n == 0 else a(n - 1) + 1/n", "n"),
        ("0 if n == 0 else a(n // 3) + n % 3", "n"),
        ("1/(n - 3)", "n"),
        ("a(n)", "n"),
        ("a(n + 1)", "n"),
        ("q if n == 0 else a(n - 1, q)**2 + q", "n q"),
        ("q if n == 0 else max(1, 2 - a(n - 1, q))", "n q"),
        ("a(n, q) + 1", "n q"),
        ("a(n + 1, q)", "n q"),
        ("a(n - 1, q)", "n q"),
    ],
)
def test_there_may_be_no_guess(body, parameters):
    assert guesses(sequence(body, parameters)) == []


def test_a_condition_has_no_closed_form():
    n = var("n")
    assert guesses(Function("even", [n], BOOL).define(parse("n % 2 == 0", Scope().binding([n])))) == []


def test_the_deadline_is_kept():
    with pytest.raises(OutOfTime):
        list(propose(sequence("n"), 0, Deadline(0)))
