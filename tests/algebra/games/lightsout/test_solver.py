"""The puzzle against brute force, and chasing and the gcd against the whole matrix."""

import random
from itertools import product

import networkx as nx
import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from algebra.errors import InputError
from algebra.games.lightsout import fewest
from algebra.games.lightsout.chasing import Chase
from algebra.games.lightsout.nullity import cross_nullity
from algebra.games.lightsout.patterns import pattern_of
from algebra.games.lightsout.puzzles import CROSS, Graph, Grid, matrix
from algebra.games.lightsout.solver import nullity, quiet_patterns, solve
from algebra.linear import systems

patterns = st.one_of(
    st.just(CROSS),
    st.integers(0, 511).map(pattern_of),
    st.lists(st.integers(0, 1), min_size=7, max_size=7).map(lambda row: [row]),
)
randoms = st.randoms(use_true_random=True)


def quick(examples):
    return settings(derandomize=True, deadline=None, max_examples=examples)


def cells(text):
    return tuple(int(cell) for cell in text.replace("/", ""))


def plain_effects(grid):
    """For each button, what it adds to each light."""
    effects = []
    for pattern, row, column in product(grid.patterns, range(grid.rows), range(grid.columns)):
        effect = [0] * grid.lights
        for i, j in product(range(len(pattern)), range(len(pattern[0]))):
            r, c = row + i - len(pattern) // 2, column + j - len(pattern[0]) // 2
            if grid.torus:
                r, c = r % grid.rows, c % grid.columns
            if r in range(grid.rows) and c in range(grid.columns):
                effect[r * grid.columns + c] += pattern[i][j]
        effects.append(effect)
    return effects


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


def after(board, presses, effects, states):
    return [(lit + dot(presses, gains)) % states for lit, gains in zip(board, zip(*effects, strict=True), strict=True)]


def some_board(rng, effects, states):
    """A board that is solvable at least half the time."""
    if rng.random() < 0.5:
        return [rng.randrange(states) for _ in effects[0]]
    return after([0] * len(effects[0]), [rng.randrange(states) for _ in effects], effects, states)


def assert_justified(answer, board, effects, states):
    if answer.solvable:
        assert not any(after(board, answer.presses, effects, states))
    else:
        assert dot(answer.witness, board) % states
        assert not any(dot(answer.witness, effect) % states for effect in effects)


def assert_as_brute_force(puzzle, effects, rng):
    states = puzzle.states
    board = some_board(rng, effects, states)
    solutions = [x for x in product(range(states), repeat=len(effects)) if not any(after(board, x, effects, states))]
    answer = solve(puzzle, board)
    assert answer.solutions == len(solutions)
    assert_justified(answer, board, effects, states)
    if solutions:
        assert answer.fewest
        assert answer.presses in solutions
        assert sum(answer.presses) == min(map(sum, solutions))
        assert quiet_patterns(puzzle).size == len(solutions)


@quick(120)
@given(st.integers(1, 3), st.integers(1, 3), st.lists(patterns, min_size=1, max_size=2), st.booleans(), randoms)
def test_grids_agree_with_brute_force(rows, columns, chosen, torus, rng):
    feasible = [states for states in (2, 3, 4, 6) if states ** (rows * columns * len(chosen)) <= 1300]
    assume(feasible)
    grid = Grid(rows, columns, chosen, torus, rng.choice(feasible))
    assert_as_brute_force(grid, plain_effects(grid), rng)


@quick(40)
@given(st.integers(1, 5), st.integers(2, 4), st.booleans(), randoms)
def test_graphs_agree_with_brute_force(nodes, states, directed, rng):
    graph = nx.gnp_random_graph(nodes, 0.5, rng.getrandbits(32), directed)
    effects = [[int(a == b or graph.has_edge(a, b)) for b in graph] for a in graph]
    assert_as_brute_force(Graph.of(graph, states=states), effects, rng)


@quick(100)
@given(st.integers(1, 9), st.integers(1, 9), st.booleans(), st.sampled_from([2, 2, 3, 4, 6, 2**31]), randoms)
def test_chasing_agrees_with_the_whole_matrix(rows, columns, torus, states, rng):
    grid = Grid(rows, columns, torus=torus, states=states)
    effects = plain_effects(grid)
    board = some_board(rng, effects, states)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fewest, "FEWEST_ENTRIES", 10_000)
        answer = solve(grid, board)
    assert answer.method == "chasing"
    assert answer.solutions == systems.solve(matrix(grid), [-lit for lit in board], states).count
    assert_justified(answer, board, effects, states)


@pytest.mark.parametrize("room", [1, 40, 100])
def test_the_fewest_presses_are_found_in_pieces(monkeypatch, room):
    monkeypatch.setattr(fewest, "_ENTRIES_AT_ONCE", room)
    grid = Grid(4, 4, states=6)
    board = after([0] * 16, [3, 5, 0, 1] * 4, plain_effects(grid), 6)
    answer, quiet = solve(grid, board), quiet_patterns(grid)
    solutions = [after(answer.presses, c, quiet.generators, 6) for c in product(*map(range, quiet.spans))]
    assert len(solutions) == 144
    assert sum(answer.presses) == min(map(sum, solutions))


@pytest.mark.parametrize("torus", [False, True])
def test_the_gcd_agrees_with_elimination(torus):
    for rows, columns in product(range(1, 13), repeat=2):
        grid = Grid(rows, columns, torus=torus)
        assert nullity(grid).value == grid.lights - systems.rank(matrix(grid)).value
    for rows, columns in [(119, 359), (62, 93), (126, 126), (255, 170)]:
        chase = Chase(Grid(rows, columns, torus=torus))
        assert cross_nullity(rows, columns, torus) == chase.unknowns - systems.rank(chase.matrix()).value


def test_known_nullities():
    assert [cross_nullity(n, n) for n in (0, 4, 1024, 2879, 10239, 24574)] == [0, 4, 484, 382, 8192, 4]
    assert [cross_nullity(n, n, torus=True) for n in (17, 30)] == [16, 24]
    assert (nullity(Grid(5, 5, states=3)).value, nullity(Grid(3, 3, [pattern_of(0)])).value) == (3, 9)


def test_the_classic_board():
    answer = solve(Grid(5, 5), [1] * 25)
    assert (answer.solutions, sum(answer.presses), answer.fewest) == (4, 15, True)
    assert solve(Grid(5, 5), [1] + [0] * 24).witness in (
        cells("10101/10101/00000/10101/10101"),
        cells("11011/00000/11011/00000/11011"),
    )


def test_an_asymmetric_pattern_is_laid_down_as_written():
    grid = Grid(4, 4, [[[0, 0, 0], [1, 1, 0], [1, 1, 1]]])
    assert solve(grid, cells("0001/1100/0010/1001")).presses == cells("1111/0110/1001/0010")


def test_too_many_solutions_to_weigh():
    answer = solve(Grid(39, 39), [1] * 39**2)
    assert (answer.solutions, answer.fewest) == (2**32, False)
    assert solve(Grid(39, 39), [0] * 39**2).fewest


def test_all_on_is_solvable_on_graphs_with_two_states_only():
    for seed in range(10):
        assert solve(Graph.of(nx.gnp_random_graph(30, random.Random(seed).random(), seed)), [1] * 30).solvable
    assert not solve(Graph.of([(0, 1), (0, 4), (0, 5), (1, 2), (1, 3)], states=4), [1] * 6).solvable


def test_loops_and_repeated_edges_add_nothing():
    edges = [("a", "b"), ("b", "a"), ("a", "a")]
    expected = Graph(("c", "a", "b"), ((0,), (1, 2), (1, 2)))
    assert Graph.of(edges, nodes=["c"]) == Graph.of(nx.MultiGraph(edges), nodes=["c"]) == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve(Grid(2, 2), [0, 0, 2, 0]), "row 2, column 1: 2 is not a state from 0 to 1"),
        (lambda: solve(Grid(1, 2), [0, 0.5]), "row 1, column 2"),
        (lambda: solve(Graph.of([("a", "b")]), [0, -1]), "node 'b'"),
        (lambda: solve(Grid(2, 2), [0, 0, 0]), "each of the 4 lights"),
        (lambda: solve(Grid(150, 150, [pattern_of(5)]), [0] * 150**2), "20,000"),
        (lambda: solve(Grid(51, 51, [pattern_of(5)], states=3), [0] * 51**2), "2,500"),
        (lambda: Grid(0, 3), "rows"),
        (lambda: Grid(3000, 3000), "4,000,000"),
        (lambda: Grid(3, 3, states=1), "states"),
        (lambda: Grid(3, 3, []), "number of patterns"),
        (lambda: Grid(3, 3, CROSS), r"\[pattern\]"),
        (lambda: Grid(3, 3, [[[1, 1]]]), "odd sides"),
        (lambda: Grid(3, 3, [[[1, 2, 1]]]), "row 1, column 2"),
        (lambda: Grid(3, 3, [[[1], [1, 0], [1]]]), "the pattern: row 2"),
        (lambda: solve(Grid(2, 3), [[1, 0], [0, 1], [1, 1]]), "is 3 by 2, and the grid 2 by 3"),
        (lambda: solve(Grid(2, 2), [[1, 0, 1], [1]]), "the board: row 2"),
        (lambda: solve(Grid(1, 2), {0, 1}), "not a set"),
        (lambda: solve(Graph.of([(0, 1)]), {0: 1, 1: 1}), "not a dict"),
        (lambda: Graph.of({(0, 0): [(0, 1)], (0, 1): [(0, 0)]}), "not a dict"),
        (lambda: Graph.of(["10", "11"]), "edge 1"),
        (lambda: Graph.of([([1], 2)]), "edge 1"),
        (lambda: Graph.of([]), "nodes"),
        (lambda: Graph.of([(1, 2), (3,)]), "edge 2"),
        (lambda: Graph.of((n, n + 1) for n in range(10**9)), "20,000"),
        (lambda: nullity(Grid(4, 4, states=4)), "prime"),
        (lambda: cross_nullity(10**9000, 1), "1,000,000"),
        (lambda: cross_nullity(3, -1), "columns"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_board_may_come_in_rows_and_a_size_from_numpy():
    rows = [[1, 0, 2], [0, 1, 1]]
    grid = Grid(np.uint8(2), np.uint8(3), states=np.uint8(3))
    assert solve(grid, rows) == solve(grid, np.array(rows)) == solve(Grid(2, 3, states=3), cells("102/011"))
    assert Grid(np.uint8(20), np.uint8(20)).lights == 400
    assert cross_nullity(np.int64(1024), np.int64(1024)) == 484
