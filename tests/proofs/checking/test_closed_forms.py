"""From a recurrence alone to a proved closed form."""

import pytest

from proofs import InputError, Sequence, closed_form


def system(parameters, **rules):
    """Each rule is (first values, rule)."""
    domains = dict.fromkeys(parameters, "real")
    return [
        Sequence(name, index="k", parameters=domains, initial=dict(enumerate(first)), rule=rule)
        for name, (first, rule) in rules.items()
    ]


CHAIN = system("pr", a=([1], "(1-p)*a(k-1, p, r) + r*b(k-1, p, r)"), b=([0], "p*a(k-1, p, r) + (1-r)*b(k-1, p, r)"))
TURN = system("xy", a=([1], "x*a(k-1, x, y) - y*b(k-1, x, y)"), b=([0], "y*a(k-1, x, y) + x*b(k-1, x, y)"))
FORCED = system("p", a=([1], "a(k-1, p) + p*b(k-1, p) + k"), b=([1], "2*b(k-1, p)"))
CHEBYSHEV = system("p", a=([0, 1], "p*a(k-1, p) - a(k-2, p)"))


@pytest.mark.parametrize(
    ("sequences", "assume", "statement"),
    [
        (CHAIN, None, "with r + p != 0: a(k, p, r) == (r + p*(1 - r - p)**k)/(r + p)"),
        (CHAIN, "p > 0 and r > 0", "with p > 0 and r > 0: a(k, p, r) == (r + p*(1 - r - p)**k)/(r + p)"),
        (TURN, None, "with y != 0 or x != 0: a(k, x, y) == sqrt(x**2 + y**2)**k*cos(k*atan2(y, x))"),
        (FORCED, None, "p in real: a(k, p) == (2*p*2**k + k**2 + k + 2 - 2*p)/2"),
        (CHEBYSHEV, "-2 < p < 2", "with -2 < p < 2: a(k, p) == 2*sin("),
        (CHEBYSHEV, "p > 2", "with p > 2: a(k, p) == (((p + sqrt("),
    ],
)
def test_a_system_with_parameters(sequences, assume, statement):
    result = closed_form(sequences[0], using=sequences, assume=assume)
    assert result.verdict == "proved"
    assert statement in result.statement
    assert result.statement.endswith(result.formula)


def test_a_parameter_at_the_pole_of_the_general_formula():
    result = closed_form(*system("q", a=([0], "q*a(k-1, q) + 1")), assume="q == 1")
    assert result.verdict == "proved"
    assert result.formula.startswith("k if q == 1 else ")


def test_no_formula_for_a_cubic():
    result = closed_form(*system("", a=([0, 0, 1], "a(k-1) + a(k-2) + a(k-3)")))
    assert (result.verdict, result.formula) == ("unknown", None)


def test_a_formula_that_fits_only_the_first_terms_is_not_given():
    result = closed_form(*system("", a=([0], "a(k-1) + 1 + k // 100")))
    assert (result.verdict, result.formula) == ("unknown", None)


def test_impossible_assumptions():
    assert closed_form(CHEBYSHEV[0], assume="p < p").verdict == "invalid"


def test_it_needs_a_sequence():
    with pytest.raises(InputError, match="a Sequence is needed"):
        closed_form("T")
