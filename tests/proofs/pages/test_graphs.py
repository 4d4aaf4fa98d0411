import itertools

import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from proofs.pages.graphs import ROW, drawings


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sets(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=30))
def test_edges_run_rightwards_and_no_nodes_overlap(pairs):
    graph = networkx.DiGraph((str(min(pair)), str(max(pair))) for pair in sorted(pairs) if pair[0] != pair[1])
    widths = {node: 20 + 9 * int(node) for node in graph}
    drawn = drawings({node: list(graph.predecessors(node)) for node in graph}, widths)
    assert {edge for drawing in drawn for edge in drawing.edges} == set(networkx.transitive_reduction(graph).edges)
    for drawing in drawn:
        at = drawing.nodes
        assert all(at[a][0] + widths[a] < at[b][0] for a, b in drawing.edges)
        assert all(x + widths[node] <= drawing.width and 0 < y < drawing.height for node, (x, y) in at.items())
        assert all(x != u or abs(y - v) >= ROW - 1 for (x, y), (u, v) in itertools.combinations(at.values(), 2))
