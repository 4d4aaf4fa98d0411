import pytest

from proofs import Claim, Game, Move, Sequence, check

GAME = Game(position="n", moves=Move(choose="k", when="k in (1, 3, 4) and k <= n", to="n - k"))
F = Sequence("F", initial={0: 0, 1: 1}, rule="F(n-1) + F(n-2)")


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        (Claim(grundy="[0, 1, 0, 1, 2, 3, 2][n % 7]", game=GAME), "proved"),
        (Claim(losing="[True, False, True, False, False, False, False][n % 7]", game=GAME), "proved"),
        (Claim("F(n) % 3 == [0, 1, 1, 2, 0, 2, 2, 1][n % 8]", forall={"n": "nat"}, using=[F]), "proved"),
        (Claim(grundy="[0, 1, 0, 1, 2, 3, 2][n]", game=GAME), "refuted"),
    ],
    ids=str,
)
def test_an_indexed_list_is_a_formula_by_cases(claim, verdict):
    assert check(claim).verdict == verdict
