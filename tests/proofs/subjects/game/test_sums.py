"""Moves that split a position, against a plain search over the sums themselves."""

import json
from functools import cache
from itertools import count

import pytest

from proofs import Claim, Game, InputError, Move, check, replay, table, write_certificate
from proofs.subjects.game import setting
from tests.counted import check_briefly, is_proved_at_first_level
from tests.proofs.certificates.bridge import saved

SHRINK = Move(choose="k", when="0 <= k < n", to="k")
SPLIT = Move(choose="k", when="1 <= k < n", into=["k", "n - k"])
BOWL = Move(choose=["t", "k"], when="1 <= t <= 2 and 0 <= k and k + t <= n", into=["k", "n - t - k"])
CLEAR = Move(when="n % 3 == 1", into=[])
IN_THREE = Move(choose=["i", "j"], when="1 <= i and 1 <= j and i + j < n", into=["i", "j", "n - i - j"])
TWO_AND_THREE_PARTS = Move(choose=["i", "j"], when="0 <= i <= j and i + j + 2 <= n", into=["n - 2 - i - j", "i", "j"])
LASKER = "n + 1 if n % 4 == 3 else n - 1 if n % 4 == 0 and n > 0 else n"

LEAVES = {
    SHRINK.when: lambda n: [(k,) for k in range(n)],
    SPLIT.when: lambda n: [(k, n - k) for k in range(1, n)],
    BOWL.when: lambda n: [(k, n - t - k) for t in (1, 2) for k in range(n - t + 1)],
    CLEAR.when: lambda n: [()] if n % 3 == 1 else [],
    IN_THREE.when: lambda n: [(i, j, n - i - j) for i in range(1, n) for j in range(1, n - i)],
}


def searched(moves):
    """The Grundy value and the misere outcome of a sum. Nothing here knows of XOR."""

    def options(heaps):
        for i, heap in enumerate(heaps):
            for move in moves:
                for parts in LEAVES[move.when](heap):
                    yield tuple(sorted(heaps[:i] + parts + heaps[i + 1 :]))

    @cache
    def grundy(heaps):
        values = set(map(grundy, options(heaps)))
        return next(value for value in count() if value not in values)

    @cache
    def misere(heaps):
        outcomes = list(map(misere, options(heaps)))
        return bool(outcomes) and not any(outcomes)

    return grundy, misere


def chocolate():
    across = Move(choose="k", when="1 <= k < a", into=[["k", "b"], ["a - k", "b"]])
    down = Move(choose="k", when="1 <= k < b", into=[["a", "k"], ["a", "b - k"]])
    return Game(position=["a", "b"], where="a >= 1 and b >= 1", moves=[across, down])


@pytest.mark.parametrize("moves", [[SHRINK, SPLIT], [BOWL], [CLEAR, SPLIT], [IN_THREE, CLEAR, BOWL]], ids=range(4))
def test_tables_are_those_of_the_sums(moves):
    grundy, misere = searched(moves)
    normal = table(Game(position="n", moves=moves), upto=8)
    assert [(row.grundy, row.losing) for row in normal] == [(grundy((n,)), grundy((n,)) == 0) for n in range(9)]
    reversed_aim = table(Game(position="n", moves=moves, play="misere"), upto=8)
    assert [row.losing for row in reversed_aim] == [misere((n,)) for n in range(9)]


TRUE_AND_NEAR = {
    "values": (lambda: Game(position="n", moves=[SHRINK, SPLIT]), f"grundy == ({LASKER})", "grundy == n"),
    "equal parts cancel": (lambda: Game(position="n", moves=BOWL), "losing == (n == 0)", "losing == (n in (0, 50))"),
    "two coordinates": (chocolate, "losing == (a*b % 2 == 1)", "losing == ((a + b) % 2 == 0)"),
    "three parts": (
        lambda: Game(position="n", moves=[Move(when="n >= 1", to="n - 1"), TWO_AND_THREE_PARTS]),
        "grundy == 3*(n // 6) + n % 3",
        "grundy == 3*(min(n, 59) // 6) + n % 3",
    ),
    "below zero": (
        lambda: Game(position={"x": "int"}, moves=Move(when="x >= -3", into=["x - 1", "x - 1"])),
        "losing == (x < -3)",
        "losing == (x < 0)",
    ),
    "a parameter": (
        lambda: Game(position="n", parameters="m", moves=Move(choose="k", when="m < k < n - m", into=["k", "n - k"])),
        "implies(n <= 2*m + 1, losing)",
        "implies(n <= 2*m + 2, losing)",
    ),
}


@pytest.mark.parametrize(("game", "true", "near"), TRUE_AND_NEAR.values(), ids=TRUE_AND_NEAR)
def test_a_true_claim_is_proved_and_its_near_miss_is_not(game, true, near):
    game = game()
    assert check(Claim(true, game=game)).verdict == "proved"
    assert check(Claim(near, game=game)).verdict == "refuted"
    assert not is_proved_at_first_level(Claim(near, game=game))


def test_a_counterexample_is_explained_by_sums():
    result = check(Claim(losing="(a + b) % 2 == 0", game=chocolate()))
    assert "(2, 2) is a win: move to (1, 2) + (1, 2)" in str(result)


def test_no_verdict_is_given_without_the_sprague_grundy_theorem(monkeypatch):
    monkeypatch.setattr(setting, "sums_agree", lambda *arguments: [])
    game = Game(position="n", moves=[SHRINK, SPLIT])
    for claim in (Claim(grundy=LASKER, game=game), Claim(grundy="n", game=game), Claim("losing", game=game)):
        assert check_briefly(claim).verdict not in ("proved", "refuted")


@pytest.mark.parametrize("play", ["normal", "misere"])
def test_a_certificate_is_replayed_over_the_sums(play, tmp_path):
    result = check(Claim(losing="n <= 1", game=Game(position="n", moves=BOWL, play=play)))
    path = write_certificate(result, tmp_path)
    assert replay(path).status == "accepted"
    certificate = json.loads(path.read_text())
    for row in certificate["functions"]:
        if row.get("means", "").endswith(" of a sum"):
            row["means"] = row["means"].removesuffix(" of a sum")
    assert replay(saved(certificate, tmp_path / "forged.json")).status == "rejected"


def test_bad_rules_are_invalid():
    illegal = Game(position="n", where="n >= 1", moves=Move(choose="k", when="0 <= k < n", into=["k", "n - k"]))
    endless = Game(position="n", moves=Move(choose="k", when="n >= 1 and 0 <= k <= n", into=["k", "n - k"]))
    assert "among them 0" in check(Claim("losing", game=illegal)).reason
    assert "play need not end" in check(Claim("losing", game=endless)).reason


def test_parts_that_cannot_be_listed_together_are_refused():
    with pytest.raises(InputError, match="mix lists and integers"):
        Game(position={"xs": "list[nat]"}, parameters="m", moves=Move(when="xs != []", into=[]))
    with pytest.raises(InputError, match="not supported with a real parameter"):
        Game(position="n", parameters={"x": "real"}, moves=Move(when="n > x*x", into=[]))
