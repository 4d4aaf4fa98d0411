"""The rules of games given as graphs, against plain Python."""

from functools import cache
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games import graphs
from proofs import Claim, assert_proved

seeded = settings(derandomize=True, deadline=None, max_examples=25)
games = st.integers(1, 7).flatmap(
    lambda size: st.tuples(st.just([]), *[st.lists(st.integers(0, s - 1), max_size=4) for s in range(1, size)])
)


def grundy(options, start):
    @cache
    def value(position):
        values = set(map(value, options(position)))
        return next(n for n in count() if n not in values)

    return value(start)


@seeded
@given(games, games)
def test_values_of_graphs_and_their_sums(g, h):
    s, t = len(g) - 1, len(h) - 1
    alone = grundy(g.__getitem__, s)
    together = grundy(lambda at: [(u, at[1]) for u in g[at[0]]] + [(at[0], u) for u in h[at[1]]], (s, t))
    facts = f"""gamma({list(g)}, {s}) == {alone} and loses({list(g)}, {s}) == {alone == 0}
    and gamma_of_sum({list(g)}, {s}, {list(h)}, {t}) == {together}"""
    assert_proved(Claim(facts, using=[graphs.gamma, graphs.loses, graphs.gamma_of_sum]))
