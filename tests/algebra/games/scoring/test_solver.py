"""The solver, against the definitions and against a game that keeps the two scores."""

from fractions import Fraction
from functools import cache

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from algebra.errors import InputError
from algebra.games.scoring.solver import Move, Piece, graph, solve
from algebra.language.linking import Linker, visible
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import const
from proofs.library.scoring.values import one_heap, several_heaps
from tests.strategies import seeded

bonuses = st.fractions(-9, 9, max_denominator=6)
take_sets = st.sets(st.integers(1, 6), min_size=1, max_size=3).map(lambda sizes: tuple(sorted(sizes)))
heap_lists = st.lists(st.integers(0, 5), min_size=2, max_size=3).filter(any).map(tuple)


def defined_value(definition, *args):
    return Evaluator().value(Linker(visible([definition])).meaning(definition)(*map(const, args)))


@cache
def scores(heaps, take, bonus):
    """The mover's and the other's, where each seeks only his own. None if no move can be made."""
    outcomes = []
    for i, heap in enumerate(heaps):
        for size in (size for size in take if size <= heap):
            theirs, mine = scores((*heaps[:i], heap - size, *heaps[i + 1 :]), take, bonus) or (0, bonus)
            outcomes.append((mine + size, theirs))
    return max(outcomes, default=None)


@seeded(40)
@given(st.integers(6, 40), bonuses, take_sets)
def test_one_heap_agrees_with_its_definition(stones, bonus, take):
    assert solve(stones, bonus, take=take).payoff == defined_value(one_heap(take), stones, bonus)


@seeded(30)
@given(heap_lists, bonuses)
def test_several_heaps_agree_with_their_definition_and_with_the_scores(heaps, bonus):
    mine, theirs = scores(heaps, (1, 2, 3, 4, 5), bonus)
    assert solve(heaps, bonus).payoff == mine - theirs == defined_value(several_heaps(len(heaps)), *heaps, bonus)


@seeded(30)
@given(st.one_of(heap_lists, st.tuples(st.integers(1, 25))), take_sets, st.fractions(-30, 30, max_denominator=7))
def test_the_graph_has_the_payoff_and_the_best_moves_at_every_bonus(heaps, take, anywhere):
    assume(max(heaps) >= take[0])
    pieces = graph(heaps, take=take)
    assert [None, *[piece.high for piece in pieces]] == [*[piece.low for piece in pieces], None]
    for bonus in [anywhere, 10**6, -(10**6), *[Fraction(n, 2) for n in range(-8, 9)]]:
        solution = solve(heaps, bonus, take=take)
        holding = [p for p in pieces if (p.low is None or p.low <= bonus) and (p.high is None or bonus <= p.high)]
        for piece in holding:
            assert piece.constant + piece.slope * bonus == solution.payoff
            assert piece.best == solution.best if len(holding) == 1 else {*piece.best} <= {*solution.best}


def test_two_stones_tie_at_a_bonus_of_minus_one():
    assert solve(2, -1).best == (Move(1, 1), Move(1, 2))
    assert graph(2) == [Piece(None, -1, -1, 0, (Move(1, 1),)), Piece(-1, None, 1, 2, (Move(1, 2),))]


@pytest.mark.parametrize(
    ("stones", "take", "cause"),
    [(0, None, "no move"), (2, "3,4", "no move"), ([], None, "heaps"), (-1, None, "`-1`"), (5000, None, "every bonus")],
)
def test_bad_input(stones, take, cause):
    with pytest.raises(InputError, match=cause):
        graph(stones, take=take)


def test_too_many_moves():
    with pytest.raises(InputError, match="too many moves"):
        solve([10**6] * 100, 0)
