"""The solver, against the definitions and against the equations of a single toss."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.errors import InputError
from algebra.games.coin.solver import Solved, solve
from algebra.language.linking import Linker, visible
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import const
from proofs.library.coin.values import values
from tests.strategies import seeded

biases = st.fractions(0, 1, max_denominator=12).filter(lambda q: 0 < q < 1)
take_sets = st.sets(st.integers(1, 5), min_size=1, max_size=3).map(lambda sizes: tuple(sorted(sizes)))
games = (st.integers(5, 24), biases, st.integers(2, 5), st.sampled_from([2, 3]), take_sets)


@seeded(8)
@given(*games)
def test_it_agrees_with_the_definitions(stones, q, players, rule, take):
    game, solution = values(players, rule, take), solve(stones, q, players=players, rule=rule, take=take)
    win, length = map(Linker(visible(game)).meaning, (game.win, game.length))
    assert solution.chances == tuple(Evaluator().value(win(*map(const, (stones, seat, q)))) for seat in range(players))
    assert solution.length == Evaluator().value(length(const(stones), const(q)))


@seeded(40)
@given(*games)
def test_every_position_obeys_the_equations_of_one_toss(stones, q, players, rule, take):
    """They have one solution, so this decides the chances from the rules, with no series summed."""
    rows = {row.stones: row for row in Solved(stones, q, players, rule, take).rows()}
    passed = rule == 3

    def after(left):
        """By seat, counted from the player who has just moved."""
        return [rows[left].chances[seat - passed] if left in rows else int(seat == 0) for seat in range(players)]

    for m, row in rows.items():
        assert row.moves == {size: after(m - size)[0] for size in take if size <= m}
        heads = after(m - max(row.best))
        assert row.chances == tuple((1 - q) * heads[seat] + q * row.chances[seat - 1] for seat in range(players))
        assert (m in row.sensitive_ties) == any(after(m - size) != heads for size in row.best)


@seeded(10)
@given(st.integers(5, 24), biases, take_sets)
def test_under_rule_one_only_the_last_toss_counts(stones, q, take):
    solution = solve(stones, q, rule="I", take=take)
    assert solution.chances == (1 - q, q)
    assert solution.moves == {size: 1 if stones - size < take[0] else 1 - q for size in take}


def test_chances_that_floats_would_tie():
    solution = solve(200, 0.5, rule="II")
    assert float(solution.moves[1]) == float(solution.moves[2])
    assert solution.best == (2,)


def test_the_slides_figure():
    assert solve(4, "1/6", players=3).moves == {1: Fraction(433, 1849), 2: Fraction(1, 43)}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        *[({"tails": q}, f"between 0 and 1, not `{q}`") for q in (0, 1, "-1/2", "150%", 25)],
        ({"players": 1}, "players"),
        ({"rule": "IV"}, "`IV`"),
        ({"rule": 1, "players": 3}, "two players"),
        ({"take": "7"}, "no move"),
        ({"stones": 10_000, "tails": "0.123456789123456789"}, "too long"),
    ],
)
def test_bad_input(changes, cause):
    with pytest.raises(InputError, match=cause):
        solve(**{"stones": 5, "tails": 0.5} | changes)
