"""Shinoda's games give what the solvers do, which share no code with them."""

from fractions import Fraction

import pytest

from proofs import Claim, check, coin, scoring
from proofs.subjects.shinoda import coin_toss, one_heap, several_heaps


@pytest.mark.parametrize(("players", "rule", "take"), [(2, 1, (1, 2)), (3, 2, (1, 3, 4)), (4, 3, (2, 3))])
def test_coin_toss(players, rule, take):
    chance = coin.solve(11, "1/6", players=players, rule=rule, take=take).chances[1]
    claim = Claim(
        f"points(1) == {chance}", assume="m == 11 and coin == 0 and q == 1/6", game=coin_toss(players, rule, take)
    )
    assert check(claim).verdict == "proved"


def test_scoring():
    half = Fraction(1, 2)
    one, two = (scoring.solve(stones, half, take=(2, 3)).payoff for stones in (11, (3, 4)))
    assert check(Claim(lead=one, assume="m == 11 and N == 1/2", game=one_heap((2, 3)))).verdict == "proved"
    claim = Claim(lead=two, assume="x == 3 and y == 4 and N == 1/2", game=several_heaps(2, (2, 3)))
    assert check(claim).verdict == "proved"
