"""A game's values, in claims that have no `game`."""

import subprocess
import sys
from unittest.mock import patch

import pytest

from algebra.language.declarations import Opaque
from proofs import Claim, Game, Move, Sequence, check, closed_form, coin, explain, scoring
from proofs.claims.borrowed import Borrowed

ANY = {"m": "nat", "N": "real"}


def lead_of(name="f", when="m >= 1", to="m - 1", score="N"):
    game = Game(position="m", parameters={"N": "real"}, play="score", moves=Move(when=when, to=to, score=score))
    return Borrowed(name, game, "lead")


def test_two_games_at_other_parameters():
    using = [lead_of("f"), lead_of("g", score="2*N")]
    assert check(Claim("g(m, N) == f(m, 2*N)", forall=ANY, using=using)).verdict == "proved"
    assert check(Claim("g(m, N) == f(m, N)", forall=ANY, using=using)).verdict == "refuted"


def test_a_faulty_game_makes_the_claim_invalid():
    result = check(Claim("f(m, N) == f(m, N)", forall=ANY, using=[lead_of(when="True")]))
    assert result.verdict == "invalid"
    assert "not a legal position" in result.reason


def test_the_kernel_demands_the_games_conditions():
    with patch("proofs.checking.deciding.settings_behind", return_value=[]):
        result = check(Claim("f(0, 1) == 0", using=[lead_of()]))
    assert result.verdict == "unknown"
    assert "a condition is not proved" in result.reason


@pytest.mark.parametrize("ended", ["m < 1", "m < 2"])
def test_a_view_has_its_own_values_even_if_play_goes_on_where_its_convention_holds(ended):
    view = Opaque("view", ANY, f"7 if {ended} else f(m, N)", using=[lead_of()])
    true = Claim("view(m, N) == (N if m % 2 == 1 else 0)", forall=ANY, assume="m >= 2", using=[view])
    assert check(true.but(assume="m == 2")).verdict == "proved"
    assert check(true.but(holds="view(2, N) == N - 7")).verdict == "refuted"


def test_a_lemma_serves_the_released_names():
    chance = Claim(
        "turn(k, 0, q) > 1/2", forall={"k": "nat", "q": "real"}, assume="0 < q < 1", using=coin.rules(rule=2)
    )
    assert "lemma coin.two-rule2-chain" in check(chance.but(uses=["coin.two-rule2-chain"])).rests_on
    payoff = Claim("payoff(12*m + 1, -1) == 0", forall={"m": "nat"}, uses=["scoring.closed-form"])
    assert check(payoff).verdict == "proved"


def test_a_sequence_and_a_game_may_use_them():
    using = [scoring.rules()]
    doubled = Sequence("T", initial={0: "payoff(2, 0)"}, rule="2*T(n - 1)", using=using)
    assert closed_form(doubled).verdict == "proved"
    game = Game(position="n", moves=Move(when="n >= 1 and payoff(1, 0) == 1", to="n - 1"), using=using)
    assert check(Claim(losing="n % 2 == 0", game=game)).verdict == "proved"


def test_reading_the_library_runs_no_engine():
    code = "from proofs import kernel, library; kernel.close = None; library.select('scoring', 'coin')"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_an_explanation_gives_the_games_rules():
    told = str(explain(check(Claim("payoff(3, N) == 1 - N", forall={"N": "real"}, using=[scoring.rules()]))))
    assert "this game gives lead(m, N)" in told
    assert "`take 2`: if m >= 2" in told


def test_two_players_win_by_the_last_move_with_no_hint():
    holds = " and ".join(f"win(m, {seat}, q) == turn(length(m, q), {seat}, q)" for seat in (0, 1))
    claim = Claim(holds, forall={"m": "nat", "q": "real"}, assume="0 < q < 1", using=coin.rules(rule=3))
    assert check(claim).verdict == "proved"
