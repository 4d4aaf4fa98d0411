"""SymPy expressions keep their meaning, or are refused with advice."""

import subprocess
import sys
from fractions import Fraction

import pytest
import sympy as sp
from hypothesis import assume, given, reject

from algebra.errors import InputError, TooHard
from algebra.language.from_sympy import assumption_of, domain_of, expression_text
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.domains import read_domain
from algebra.terms.tree import const, var
from tests.strategies import SCOPE, UNDEFINED, VARIABLES, outcome, randoms, seeded, value

n, m, k, j = sp.symbols("n m k j", integer=True)
x, y = sp.symbols("x y", real=True)
p, q = sp.symbols("p q")
NATURAL = SCOPE.assuming(parse("n >= 0", SCOPE))


@pytest.mark.parametrize(
    ("expr", "expected"),
    [
        (sp.Eq(sp.Function("steps")(n), 2**n - 1), "steps(n) == 2**n - 1"),
        (n * (n + 1) / 2, "n*(n + 1)/2"),
        ((1 - x) / (1 + x), "(1 - x)/(x + 1)"),
        (-3 / (2 * sp.sqrt(x)), "-3/(2*sqrt(x))"),
        ((-1) ** n * x ** sp.Rational(2, 3), "(-1)**n*x**(2/3)"),
        (y * x**-m, "y*x**(-m)"),  # SymPy prints `y/x**m`, which has no value at x = 0, m = -1
        (sp.GoldenRatio**n, "((1 + sqrt(5))/2)**n"),
        (sp.cos(n * sp.atan2(1, 2)) + sp.pi, "pi + cos(n*atan2(1/2, 1))"),
        (m + sp.Mod(-3, n), "m + (-3) % n"),
        (sp.Piecewise((1, n > 0), (x, True)), "1 if n > 0 else x"),
        (sp.And(1 / x > 1, sp.Ne(x, 0)), "x != 0 and 1/x > 1"),
        (sp.Equivalent(p, q, n > 0), "p == q == (n > 0)"),
        (sp.Sum(k, (k, 1, n)), "sum(k for k in range(1, n + 1))"),
        (sp.Sum(k, (k, 0, n - 1)), "sum(k for k in range(0, n))"),
        (sp.Sum(k, (k, 2, n)), "sum(k for k in range(2, n + 1)) - sum(k for k in range(n + 1, 2))"),
        (sp.Product(k, (k, 1, m)), "prod(k for k in range(1, m + 1))/prod(k for k in range(m + 1, 1))"),
        (sp.Sum(j, (j, 1, k), (k, 0, n)), "sum(sum(j for j in range(1, k + 1)) for k in range(0, n + 1))"),
        (sp.true, "True"),
        (False, "False"),
    ],
)
def test_the_text_is_as_a_person_would_write_it(expr, expected):
    assert expression_text(expr, NATURAL) == expected
    parse(expected, NATURAL)


def test_what_is_known_of_a_variable_is_not_known_of_an_index_with_its_name():
    expr = sp.Sum(sp.Sum(k, (k, 1, n)), (n, -4, 0))
    assert outcome(parse(expression_text(expr, NATURAL), NATURAL)) == 10


def random_number(random, depth, leaves):
    """An expression as it is written, and its value as a function of a point, by SymPy's conventions."""
    if depth == 0:
        leaf = random.choice([*leaves, sp.Rational(random.randint(-3, 3), random.choice([1, 1, 2]))])
        return leaf, lambda point: point.get(leaf, leaf)
    if random.random() < 0.2:
        index = random.choice([k, j])
        low, high = (random.choice([n, m - 1, 1 - n, sp.Integer(2), *set(leaves) & {k}]) for _ in range(2))
        body, each = random_number(random, depth - 1, [*leaves, index])
        kind, gather, sign = random.choice([(sp.Sum, sp.Add, -1), (sp.Product, sp.Mul, 1)])

        def folded(point):
            a, b = low.subs(point), high.subs(point) + 1
            whole = gather(*[each({**point, index: sp.Integer(i)}) for i in range(min(a, b), max(a, b))])
            return whole if a <= b else -whole if sign < 0 else 1 / whole

        return kind(body, (index, low, high)), folded
    arity, build = random.choice(
        [
            *[(2, f) for f in (sp.Add, sp.Add, sp.Mul, sp.Mul, sp.Mod, sp.Min, sp.Max, sp.binomial, sp.Pow)],
            *[(1, f) for f in (sp.Abs, sp.floor, sp.ceiling, sp.factorial)],
            (1, lambda a, **how: sp.Pow(a, -2, **how)),
            (1, lambda a, **how: sp.Mul(-1, a, **how)),
        ]
    )
    parts = [random_number(random, random.randrange(depth), leaves) for _ in range(arity)]
    return build(*[part for part, _ in parts], evaluate=False), lambda point: build(*[f(point) for _, f in parts])


@seeded(75)
@given(randoms)
def test_a_random_expression_keeps_its_value(random):
    point = {variable: value(random, variable.sort) for variable in VARIABLES.values()}
    point[VARIABLES["n"]] = abs(point[VARIABLES["n"]])
    try:
        expr, reference = random_number(random, 3, [n, m, x, y])
    except ValueError:  # SymPy refuses Min and Max of what it cannot compare
        reject()
    try:
        found = outcome(parse(expression_text(expr, NATURAL), NATURAL), point)
    except TooHard:
        reject()
    assume(found is not UNDEFINED and isinstance(found, int | Fraction))
    expected = reference({symbol: sp.Rational(point[VARIABLES[symbol.name]]) for symbol in (n, m, x, y)})
    assume(expected.is_Rational)
    assert found == Fraction(expected.p, expected.q), expr


@pytest.mark.parametrize("connective", [sp.And, sp.Or, sp.Xor, sp.Equivalent, sp.ITE, sp.Nand])
def test_a_connective_keeps_its_truth_table(connective):
    expr = sp.Implies(connective(p, q | (x <= 0), n > 0), sp.Xor(p, sp.Eq(n, 1)) & ~q)
    term = parse(expression_text(expr, SCOPE), SCOPE)
    for bits in range(16):
        values = {p: bool(bits & 1), q: bool(bits & 2), n: bits >> 2 & 1, x: bits >> 3}
        assert outcome(term, {VARIABLES[s.name]: v for s, v in values.items()}) == bool(expr.subs(values))


@pytest.mark.parametrize(
    ("expr", "advice"),
    [
        (x + 0.1, "Rational"),
        (0.1, "Rational"),
        (sp.Sum(2**-k, (k, 0, sp.oo)), "finite"),
        (sp.I * x, "real numbers"),
        (sp.exp(x), "nothing like exp"),
        ("n + 1", "nothing like str"),
        (n - sp.Symbol("n"), "two different things are named `n`"),
        (sp.Sum(sp.Dummy("k") * k, (k, 0, n)), "two different things"),
        (sp.Symbol("n + 1"), "cannot be a name"),
        (sp.Symbol("lambda"), "cannot be a name"),
        (sp.Symbol("pi"), "a name of the language"),
        (sp.Function("gcd")(n, m), "a name of the language"),
        (sp.Symbol("A", commutative=False), "cannot be used"),
        (sp.Piecewise((1, n > 0)), "end it with"),
        (sp.Xor(n, m), "used as a condition"),
        (type("floor", (sp.Function,), {"__module__": __name__})(x), "cannot be used"),
    ],
    ids=range(16),
)
def test_what_the_language_cannot_say_is_refused(expr, advice):
    with pytest.raises(InputError, match=advice):
        expression_text(expr, SCOPE)


def test_a_built_in_that_the_user_has_hidden_is_refused():
    with pytest.raises(InputError, match="built-in `pi`"):
        expression_text(sp.pi, Scope({"pi": const(3)}))


@pytest.mark.parametrize(
    ("assumptions", "domain", "rest"),
    [
        ({}, "real", None),
        ({"integer": True}, "int", None),
        ({"integer": True, "negative": False}, "nat", None),
        ({"integer": True, "positive": True}, "1..", None),
        ({"integer": True, "negative": True}, "int", "d < 0"),
        ({"positive": True}, "real", "d > 0"),
        ({"positive": False}, "real", "d <= 0"),
        ({"nonzero": True}, "real", "d != 0"),
        ({"even": True, "nonnegative": True}, "nat", "d % 2 == 0"),
        ({"odd": True, "negative": True}, "int", "d < 0 and d % 2 == 1"),
        ({"noninteger": True}, "real", "d % 1 != 0"),
        ({"prime": True}, "1..", "d >= 2 and all(d % e != 0 for e in range(2, d))"),
        ({"composite": True}, "1..", "any(d % e == 0 for e in range(2, d))"),
    ],
)
def test_a_symbols_assumptions_become_a_domain_and_a_condition(assumptions, domain, rest):
    symbol = sp.Symbol("d", **assumptions)
    assert (domain_of(symbol), assumption_of(symbol)) == (domain, rest)
    parse(rest or "True", Scope().binding([var("d", read_domain(domain).sort)]))


@pytest.mark.parametrize("fact", ["complex", "imaginary", "rational", "irrational", "infinite", "transcendental"])
def test_an_assumption_is_never_dropped(fact):
    with pytest.raises(InputError, match="assumptions of `z`"):
        domain_of(sp.Symbol("z", **{fact: True}))


def test_importing_the_module_does_not_import_sympy():
    check = "import sys, algebra.language.from_sympy, algebra.recurrences; sys.exit('sympy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
