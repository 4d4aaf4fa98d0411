"""Identities of sums. Most false twins fail only at an end term, a pole or an exceptional n."""

from unittest.mock import patch

import pytest

from algebra.terms.logic import plus
from proofs import check
from proofs.methods.sums import summation
from tests.proofs.methods.twins import claim_of, has_counterexample, is_proved_by_arithmetic, twins

IDENTITIES = """
n a:real b:real | | (a + b)**n == sum(C(n, j)*a**(n - j)*b**j for j in range(n + 1)) | range(n + 1) => range(1, n + 1)
n x:real y:real | | sum(C(x, j)*C(y, n - j) for j in range(n + 1)) == C(x + y, n) | x + y, n => x + y + 1, n
n | | sum(j**3*C(n, j) for j in range(n + 1)) == n*n*(n + 3)*2**(n - 3) | n + 3 => 3*n + 1
n | | sum(C(n, j)*C(n, n - j) for j in range(n + 1)) == factorial(2*n)/factorial(n)**2 | n - j => n - j - 1
n r | r <= n | sum(C(j, r) for j in range(r, n + 1)) == C(n + 1, r + 1) | range(r, => range(r + 1,
n | | (n + 1)*sum(C(n, j)/(j + 1) for j in range(n + 1)) == 2**(n + 1) - 1 | - 1 => + 0
n | | sum(C(n - j, j) for j in range(n // 2 + 1)) == F(n + 1) | n // 2 + 1 => (n + 1) // 2
n | | sum(C(n, j)*F(j) for j in range(n + 1)) == F(2*n) | F(j) => L(j)
n r | r <= n | sum(C(n, j)*C(j, r) for j in range(n + 1)) == 2**(n - r)*C(n, r) | range(n + 1) => range(1, n + 1)
n j r | r <= j <= n | C(n, j)*C(j, r) == C(n, r)*C(n - r, j - r) | n - r, => n,
n | | sum((-1)**j*C(2*n, j)**3 for j in range(2*n + 1)) == (-1)**n*C(3*n, n)*C(2*n, n) | **3 => **2
n:1.. | | sum(C(n, j) for j in range(n + 1) if j % 2 == 1) == 2**(n - 1) | n:1.. => n
n | | 2*sum(C(n, j)*3**j for j in range(n + 1) if j % 2 == 0) == 4**n + (-2)**n | (-2) => 2
n:1.. | | sum((-1)**(j - 1)*C(n, j)/j for j in range(1, n + 1)) == sum(1/j for j in range(1, n + 1)) | (1/j => (1/n
n | | R(n) == C(2*n, n)*(2*n + 1) | + 1 => + 2
n | | K(n) == factorial(2*n)/(factorial(n)*factorial(n + 1)) | n + 1 => n
"""

# What SymPy's `summation` and `simplify` overlook: exceptional n, a range that runs backwards, and a pole in a range.
PITFALLS = """
n:1.. | | sum((-1)**j*C(n, j) for j in range(n + 1)) == 0 | n:1.. => n
n | n != 1 and n != 2 | sum((-1)**j*j**2*C(n, j) for j in range(n + 1)) == 0 | n != 2 => n != 3
n:1.. | | C(2*n, n) == 2*C(2*n - 1, n) | n:1.. => n
n:1.. | | factorial(n) == n*factorial(n - 1) | n:1.. => n
n r | r <= n + 1 | sum(C(j, 2) for j in range(r, n + 1)) == C(n + 1, 3) - C(r, 3) | r <= n + 1 => r >= 0
n:1.. m | | sum((-1)**j*C(n, j) for j in range(m + 1)) == (-1)**m*(n - m)*C(n, m)/n | n:1.. => n
n:5.. | | sum(n/((j - 3)*(j - 4)) for j in range(5, n + 1)) == n - n/(n - 3) | range(5, => range(2,
"""


@pytest.mark.parametrize(("true", "false"), [*twins(IDENTITIES), *twins(PITFALLS)])
def test_only_the_true_twin_is_proved(true, false):
    assert is_proved_by_arithmetic(claim_of(true))
    assert has_counterexample(claim_of(false))
    assert not is_proved_by_arithmetic(claim_of(false))


def test_a_wrong_certificate_proves_nothing():
    """The weights of this one fit 3**n."""
    guess = summation.certificates

    def spoilt(*arguments):
        for found in guess(*arguments):
            first, second = found.weights[0], found.weights[-1]
            yield found._replace(weights=[first, plus(second, -first.data)] if found.order == 1 else found.weights)

    with patch.object(summation, "certificates", spoilt):
        assert not is_proved_by_arithmetic(claim_of("n | | sum(C(n, j) for j in range(n + 1)) == 3**n"))


@pytest.mark.parametrize(
    "line",
    [
        "n | | sum(j/2**j for j in range(n + 1)) < 2",
        "n x:real | 0 < x < 1 | sum(x**j for j in range(n)) < 1/(1 - x)",
        "n | | sum(C(n, j) for j in range(n + 1)) <= 3**n",
    ],
)
def test_a_bound_follows_from_a_closed_form_or_a_recurrence(line):
    assert check(claim_of(line), timeout=120).verdict == "proved"
