"""The budgets of the evaluator: what a list or a set holds counts, and slow steps watch the deadline."""

import pytest

from algebra.errors import OutOfTime, TooLarge
from algebra.language.linking import Linker, visible
from algebra.language.scope import Scope
from algebra.limits import Deadline, deep_stack
from algebra.terms import evaluate, primitives
from algebra.terms.domains import Domain, points, rank, read_domain
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Definition
from proofs.certificates.replay import values
from proofs.certificates.replay.terms import Unsettled
from proofs.methods.searching.search import Search

HEAVY = Definition("heavy", {"n": "nat"}, "[] if n == 0 else [2**9000 + n] + heavy(n - 1)")
FEW = Definition("few", {"n": "nat"}, "[2**9000 + n]")


def value(text, deadline=None):
    with deep_stack():
        return Evaluator(deadline).value(Linker(visible([HEAVY, FEW])).read("value", text, Scope(), None))


@pytest.mark.parametrize(
    "text",
    [
        "[2**9000 + k for k in range(@)]",
        "{2**9000 + k for k in range(@)}",
        "[1/(2**9000 + k) for k in range(@)]",
        "[[2**9000 + k] for k in range(@)]",
        "[{j for j in range(140)} for k in range(@)]",
        "[xs for xs in [[2**9000]] for k in range(@)]",
        "heavy(@)",
        "heavy(@ // 2) + heavy(@ // 2)",
        "[heavy(@ // 2), heavy(@ // 2)]",
        "{k for k in heavy(@ // 2)} | {-k for k in heavy(@ // 2)}",
    ],
)
def test_a_collection_is_budgeted_by_what_it_holds(text, monkeypatch):
    monkeypatch.setattr(primitives, "COLLECTION_BITS", 1 << 21)
    assert value(text.replace("@", "200"))
    with pytest.raises(TooLarge, match="list or set"):
        value(text.replace("@", "300"))


def test_repeats_in_a_set_take_no_room(monkeypatch):
    monkeypatch.setattr(primitives, "COLLECTION_BITS", 1 << 21)
    assert len(value("{2**9000 + k % 2 for k in range(1000)}")) == 2


def test_remembered_lists_are_budgeted_by_what_they_hold(monkeypatch):
    monkeypatch.setattr(evaluate, "REMEMBERED_BYTES", 500_000)
    with pytest.raises(TooLarge, match="memory budget"):
        value("sum(len(few(k)) for k in range(1000))")


@pytest.mark.parametrize("kind", [list, set])
def test_the_replay_has_such_a_budget(kind, monkeypatch):
    monkeypatch.setattr(values, "_MOST_ROOM", 1 << 23)
    total, room = kind(), 0
    with pytest.raises(Unsettled, match="too large"):
        for k in range(1000):
            item = (2**9000 + k,)
            room = values.collect(total, (item,) if kind is list else frozenset([item]), room)
    with pytest.raises(Unsettled, match="too large"):
        values.sized(tuple(total))


@pytest.mark.parametrize("text", ["gcd(a, a)", "5 % a", "1 in xs", "xs == xs", "max(xs) > 0"])
def test_a_step_on_large_operands_looks_at_the_clock(text):
    claim = Claim(f"({text}) == 1", forall={"a": "int", "xs": "list[int]"})
    point = dict(zip(claim.draft.forall, [3**9000, tuple(range(1000))], strict=True))
    deadline = Deadline(0)
    evaluator = Evaluator(deadline)
    evaluator._next_look = 10**9  # as between two of its regular looks
    with pytest.raises(OutOfTime):
        evaluator.value(claim.draft.holds, point)


def test_a_set_of_integers_is_visited_in_the_order_of_rank():
    items = frozenset(range(-5, 9))
    assert evaluate._ordered(items) == sorted(items, key=rank)


def test_sizes_that_no_point_has_are_passed_over():
    big = 10**30
    found = points([read_domain(f"list[{big}..{big + 1}]"), Domain(read_domain("int").sort, 0, 1)])
    assert [next(found) for _ in range(7)] == [
        *[((), 0), ((), 1), ((big,), 0), ((big,), 1)],
        *[((big + 1,), 0), ((big + 1,), 1), ((big, big), 0)],
    ]


def test_a_search_that_runs_out_of_time_between_points_goes_on_where_it_stopped():
    search = Search(Claim("n < 5", forall={"n": "nat"}).draft, Evaluator())
    with pytest.raises(OutOfTime), Deadline(0).watched():
        search.run(1000)
    assert not search.finished
    assert list(search.run(1000).values()) == [5] and search.passed == 5
