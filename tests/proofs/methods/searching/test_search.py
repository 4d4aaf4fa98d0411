"""The search, where the assumptions give a real its value."""

from fractions import Fraction

import pytest

from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from proofs import Claim
from proofs.claims.subject import Setting
from proofs.methods.searching.search import Search


def first_failure(holds, assume):
    statement, _ = Claim(holds, forall={"n": "nat", "q": "real"}, assume=assume).plan(Setting(), lambda lemma: None)
    point = Search(statement, Evaluator(Deadline(60))).run(20_000)
    return point and tuple(point.values())


@pytest.mark.parametrize(
    ("holds", "assume", "point"),
    [
        ("n*q < 20", "q == 0.49", (41, Fraction(49, 100))),
        ("n*q < 20", "-499/1000 == q and n == 7000", None),
        ("n*q < 20", "n == 7000", (7000, 1)),
        ("n*q < 20", "1/(q - 1) < 9 and q == 0.49", (0, 1)),
        ("False", "n == -1 and q == 0.49", None),
        ("False", "n == 1/2 and q == 0.49", None),
    ],
)
def test_an_assumed_value_is_tried_early(holds, assume, point):
    assert first_failure(holds, assume) == point
