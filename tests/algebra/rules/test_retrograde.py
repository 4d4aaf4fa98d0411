from hypothesis import given
from hypothesis import strategies as st

from algebra.limits import Deadline
from algebra.rules.retrograde import Retrograde
from algebra.rules.valuations.draws import DRAWN, LOST, WON
from tests.strategies import seeded

SIZE = 9
GRAPHS = st.lists(st.lists(st.integers(0, SIZE - 1), max_size=3, unique=True), min_size=SIZE, max_size=SIZE)


class Listed:
    """Rules on a few numbers, each of whose options are so dear that a short search sees only some."""

    def __init__(self, graph):
        self.graph = graph

    def options(self, position, evaluator):
        evaluator.steps += 700
        return [(option,) for option in self.graph[position[0]]]


def by_rounds(graph, misere):
    results = {n: WON if misere else LOST for n, options in enumerate(graph) if not options}
    for _ in graph:
        for n, options in enumerate(graph):
            if any(results.get(option) == LOST for option in options):
                results.setdefault(n, WON)
            elif all(results.get(option) == WON for option in options):
                results.setdefault(n, LOST)
    return [results.get(n, DRAWN) for n in range(len(graph))]


@seeded(300)
@given(GRAPHS, st.booleans(), st.lists(st.tuples(st.integers(0, SIZE - 1), st.integers(1, 7_000)), max_size=6))
def test_searches_that_are_cut_short_leave_nothing_wrong(graph, misere, searches):
    retrograde, expected = Retrograde(Listed(graph), misere), by_rounds(graph, misere)
    for start, steps in searches:
        retrograde.explore([(start,)], Deadline(), steps)
        assert all(retrograde.known((n,)) in (None, expected[n]) for n in range(SIZE))
    retrograde.explore([(n,) for n in range(SIZE)], Deadline())
    assert [retrograde.known((n,)) for n in range(SIZE)] == expected

    for (n,), end in retrograde.ends.items():
        sooner = [(o,) in retrograde.ends and retrograde.ends[o,].moves < end.moves for o in graph[n]]
        winning = [is_sooner and expected[o] == LOST for o, is_sooner in zip(graph[n], sooner, strict=True)]
        assert not graph[n] or (any(winning) if end.is_won else all(sooner))
