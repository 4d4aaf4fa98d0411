import pytest

from proofs import Claim, Game, Move
from tests.counted import is_proved_at_first_level

LOW = "any(3**j <= n < 2*3**j for j in range(n))"
STRETCHES = "losing == (n == 1 or any(2*4**j < n <= 4**(j + 1) for j in range({})))"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (
            f"{LOW} != any(2*3**j <= n < 3**(j + 1) for j in range(bit_length(n)))",
            f"{LOW} != any(2*3**j <= n < 3**(j + 1) for j in range(40))",
        ),
        ("all(n != 2**j or n + 1 != 2**(j + 1) or n == 1 for j in nat)", "all(n != 2**j or n < 10**9 for j in nat)"),
    ],
)
def test_a_statement_is_proved_and_its_false_twin_is_not(true, false):
    assert is_proved_at_first_level(Claim(true, forall={"n": "1.."}))
    assert not is_proved_at_first_level(Claim(false, forall={"n": "1.."}))


def test_a_count_that_is_multiplied_up_to_a_target():
    def claim(bound):
        times = Move(choose="k", when="2 <= k <= 2 and p < n", to="p*k")
        game = Game(position="p", parameters="n", where="p >= 1 and n >= 1", moves=[times])
        return Claim(STRETCHES.format(bound), assume="p == 1", game=game)

    assert is_proved_at_first_level(claim("bit_length(n)"))
    assert not is_proved_at_first_level(claim("30"))
