"""A place in a list is found for `exists`, and none is forced where there is none."""

import pytest

from algebra.limits import Deadline
from proofs import Claim, check, replay, write_certificate
from proofs.checking.checker import Checker
from proofs.methods.context import LEVELS
from proofs.methods.lists.existence import by_choosing_a_place

CHANGED = "xs[:i] + [k] + xs[i + 1:]"


@pytest.mark.parametrize(
    ("holds", "assume", "too_little"),
    [
        (f"xor({CHANGED}) == c", "c < xor(xs)", "c <= xor(xs)"),
        (f"sum({CHANGED}) % 2 == 0", "sum(xs) % 2 == 1", "xs != []"),
    ],
)
def test_a_place_is_found_and_the_near_miss_is_not_proved(holds, assume, too_little, tmp_path):
    variables = {"forall": {"xs": "list[nat]", "c": "nat"}, "exists": {"i": "nat", "k": "nat"}}
    claim = Claim(f"i < len(xs) and k < xs[i] and {holds}", assume=assume, **variables)
    report = replay(write_certificate(check(claim, timeout=120), tmp_path))
    assert (report.status, report.verdict) == ("accepted", "proved")
    decider = Checker().decider(claim.but(assume=too_little), Deadline())
    decider.context.blind = True
    assert by_choosing_a_place(decider.context, decider.statement, LEVELS[0]) is None
