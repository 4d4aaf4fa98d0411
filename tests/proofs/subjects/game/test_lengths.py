"""`distance` and `remoteness`."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebra.limits import Deadline
from algebra.rules.valuations.lengths import LENGTHS
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Formula, Game, InputError, Move, check, replay, write_certificate
from proofs.methods.context import Context
from tests.counted import is_proved_at_first_level
from tests.strategies import seeded

TAKE = Move(choose="k", when="1 <= k <= 2 and k <= m", to="m - k")
GAME = Game(position="m", moves=TAKE)
SQUARES = Game(position="m", moves=Move(choose="k", when="1 <= k and k*k <= m", to="m - k*k"))


@seeded(6)
@given(st.sets(st.integers(1, 9), min_size=1, max_size=4))
def test_the_definitions_agree_with_plain_recursion(sizes):
    @cache
    def lengths(m):
        options = [lengths(m - k) for k in sizes if k <= m]
        if not options:
            return 0, 0
        distances, remote = zip(*options, strict=True)
        return 1 + min(distances), 1 + min((r for r in remote if r % 2 == 0), default=max(remote))

    context = Context(Deadline(), Evaluator())
    game = Game(position="m", moves=Move(choose="k", when=f"k in {sorted(sizes)} and k <= m", to="m - k")).valued(
        context
    )
    for m in range(30):
        assert tuple(context.value(game.here(each), game.rules.point((m,))) for each in LENGTHS) == lengths(m)


@pytest.mark.parametrize(
    ("game", "right", "wrong"),
    [
        (GAME, "distance == ceil(m/2)", "distance == m // 2"),
        (GAME, "remoteness == 2*(m // 3) + (m % 3 != 0)", "remoteness == 2*(m // 3) + m % 3"),
        (SQUARES, "losing == (remoteness % 2 == 0)", "losing == (distance % 2 == 0)"),
    ],
)
def test_the_true_twin_is_proved_and_the_false_one_is_not(game, right, wrong):
    assert is_proved_at_first_level(Claim(right, game=game))
    assert not is_proved_at_first_level(Claim(wrong, game=game))


def test_a_counterexample_replays(tmp_path):
    result = check(Claim("remoteness == distance", game=GAME))
    assert result.counterexample == {"m": 4}
    assert replay(write_certificate(result, tmp_path)).status == "accepted"


def test_a_users_own_name_hides_the_games():
    own = Formula("distance(a, b)", "abs(a - b)")
    assert check(Claim("distance(m, 0) == m", game=GAME, using=[own])).verdict == "proved"
    assert check(Claim("distance >= 5", game=GAME, forall={"distance": "5.."})).verdict == "proved"
    walk = Game(position="distance", moves=Move(when="distance >= 1", to="distance - 1"))
    assert check(Claim(game=walk, losing="distance % 2 == 0")).verdict == "proved"


def test_they_are_refused_where_moves_split():
    split = Game(position="m", moves=Move(choose="k", when="1 <= k < m", into=[["k"], ["m - k"]]))
    with pytest.raises(InputError, match="`remoteness` is not supported with `into`"):
        Claim("remoteness == 0", game=split)
