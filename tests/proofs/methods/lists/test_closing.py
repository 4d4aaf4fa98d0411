"""Goals about lists of any length are closed with no induction of their own, and their near misses are not."""

import pytest

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import var
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly
from proofs.methods.lists.closing import by_segments

SCOPE = Scope().binding([var("xs", list_of(INT)), *map(var, "ijk")])
INSIDE, NATURAL = "0 <= i < len(xs)", "all(x >= 0 for x in xs)"
PUT = "(xs[:i] + [k] + xs[i + 1:])"
SWAP = "[xs[j] if c == i else xs[i] if c == j else xs[c] for c in range(len(xs))]"


def is_closed(premise, conclusion):
    context = Context(Deadline(), Evaluator(), blind=True)
    goal = parse(f"implies({premise}, {conclusion})", SCOPE)
    return by_segments(context, goal, LEVELS[0], (), lambda part: directly(context, part, LEVELS[0])) is not None


@pytest.mark.parametrize(
    ("premise", "true", "false"),
    [
        (INSIDE, f"sum{PUT} == sum(xs) - xs[i] + k", f"sum{PUT} == sum(xs) + k"),
        (INSIDE, f"xor{PUT} == xor(xs) ^ xs[i] ^ k", f"xor{PUT} == xor(xs) ^ k"),
        (f"{INSIDE} and {NATURAL}", "xs[i] <= sum(xs)", "xs[i] < sum(xs)"),
        (f"{INSIDE} and k > max(xs)", f"max{PUT} == k", f"min{PUT} == k"),
        ("0 <= i <= len(xs) - 2 and xs[i:i + 2] == [2, 2]", "sum(xs[:i] + xs[i + 2:]) == sum(xs) - 4", "xs[i] == 1"),
        ("len(xs) >= 1", "sum(xs[:-1]) + xs[-1] == sum(xs)", "sum(xs[:-1]) + xs[0] == sum(xs)"),
        (f"{INSIDE} and 0 <= j < len(xs)", f"sum({SWAP}) == sum(xs)", f"{SWAP} == xs"),
        (NATURAL, "sum([x // 2 for x in xs]) <= sum(xs)", "sum([x // 2 for x in xs]) < sum(xs)"),
        ("len(xs) >= 2", "sorted(xs)[0] <= sorted(xs)[1] and sum(sorted(xs)) == sum(xs)", "sorted(xs)[0] <= xs[0] - 1"),
        (
            INSIDE,
            f"sum(c*{PUT}[c] for c in range(len{PUT})) == sum(c*xs[c] for c in range(len(xs))) + i*(k - xs[i])",
            f"sum(c*{PUT}[c] for c in range(len{PUT})) == sum(c*xs[c] for c in range(len(xs))) + k - xs[i]",
        ),
    ],
)
def test_a_goal_is_closed_and_its_near_miss_is_not(premise, true, false):
    assert is_closed(premise, true)
    assert not is_closed(premise, false)


@pytest.mark.parametrize("premise", ["0 <= i <= len(xs)", "i < len(xs)"])
def test_a_cut_outside_the_list_proves_nothing(premise):
    assert not is_closed(premise, f"xor{PUT} == xor(xs) ^ xs[i] ^ k")
    assert not is_closed(premise, f"len{PUT} == len(xs)")
