"""Measures for boards of every length."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.rules.measures import without_products
from algebra.rules.pieces import piece_measures
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import var
from proofs import Claim, Game, Move, check
from proofs.methods.context import Context

ROW = var("row", list_of(INT))


def rewriting(*rules, items="0..2", **more):
    """Each rule has some neighbouring cells, and what a move makes of them."""
    moves = []
    for old, new in rules:
        cells = " and ".join(f"row[i + {place}] == {cell}" for place, cell in enumerate(old))
        when = f"0 <= i <= len(row) - {len(old)} and {cells}"
        moves.append(Move(choose="i", when=when, to=f"row[:i] + {new} + row[i + {len(old)}:]"))
    return Game(position={"row": f"list[{items}]"}, moves=moves, **more)


def measure_of(game):
    deadline = Deadline(120)
    return game.valued(Context(deadline, Evaluator(deadline))).rules.measure


SLIDES = (([1, 0], [0, 1]), ([0, 2], [2, 0]))
ENDING = {
    "pieces that slide and hop": lambda: rewriting(*SLIDES, ([1, 2, 0], [0, 2, 1])),
    "pieces that capture": lambda: rewriting(([1, -1], [0, 1]), ([1, -1], [-1, 0]), items="-1..1"),
    "pieces that are crowned": lambda: rewriting(([1, 0], [0, 1]), ([1, 1], [1, 2]), ([0, 2], [2, 0])),
    "a run of cells that is filled": lambda: Game(
        position={"row": "list[0..1]"},
        moves=Move(
            choose="i",
            when="0 <= i < len(row) - 1 and row[i] == 0",
            to="[1 if i <= c < i + 2 else row[c] for c in range(len(row))]",
        ),
    ),
}


@pytest.mark.parametrize("make", ENDING.values(), ids=ENDING)
def test_a_measure_is_found_without_a_hint(make):
    assert measure_of(make()) is not None


def test_a_hint_that_weighs_each_piece_by_its_place_is_proved():
    hint = "sum((row[c] == 1)*(len(row) - c) + 3*(row[c] == 2)*c for c in range(len(row)))"
    given_measure = without_products(parse(hint, Scope().binding([ROW])))
    assert measure_of(rewriting(*SLIDES, decreases=hint)) == (given_measure,)


def test_pieces_that_can_hop_back_get_no_measure():
    result = check(Claim("losing", game=rewriting(*SLIDES, ([0, 2, 1], [1, 2, 0]), ([1, 2, 0], [0, 2, 1]))))
    assert "it can go from [0, 2, 1] to [1, 2, 0] to [0, 2, 1]," in result.reason


BOARDS = st.lists(st.integers(-1, 1), max_size=5).map(tuple)


@given(BOARDS, BOARDS)
def test_the_quick_value_of_a_measure_is_that_of_its_term(before, after):
    for term, value in piece_measures([ROW], [((before,), (after,))]):
        assert value((before,)) == Evaluator().value(term, {ROW: before})
