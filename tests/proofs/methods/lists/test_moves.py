"""Games on lists of any length are solved with no lemma, and false formulas are not forced through."""

import pytest

from algebra.limits import Deadline
from proofs import Claim, Game, Move, check, replay, write_certificate
from proofs.checking.checker import Checker
from proofs.methods.context import LEVELS


def game(*moves, items="nat", **more):
    return Game(position={"xs": f"list[{items}]"}, moves=list(moves), **more)


def at_one_heap(when, leaves):
    return Move(choose=["i", "k"], when=f"0 <= i < len(xs) and {when}", to=[f"xs[:i] + [{leaves}] + xs[i + 1:]"])


TAKE = at_one_heap("1 <= k <= xs[i]", "xs[i] - k")
UP_TO_M = game(at_one_heap("1 <= k <= min(m, xs[i])", "xs[i] - k"), parameters={"m": "1.."})
SPLIT = game(at_one_heap("1 <= k < xs[i]", "k, xs[i] - k"), items="1..")
FROM_THE_FRONT = game(
    Move(when="xs != []", to=["xs[1:]"]),
    Move(choose="k", when="xs != [] and 1 <= k < xs[0]", to=["[k] + xs[1:]"]),
    items="1..",
)


@pytest.mark.parametrize(
    ("claim", "miss"),
    [
        (Claim(game=UP_TO_M, grundy="xor(x % (m + 1) for x in xs)"), {"grundy": "xor(x % m for x in xs)"}),
        (
            Claim(game=game(at_one_heap("0 <= 2*k <= xs[i] > 0", "k")), grundy="xor(bit_length(x) for x in xs)"),
            {"game": game(at_one_heap("0 <= 4*k <= xs[i] > 0", "k"))},
        ),
        (Claim(game=SPLIT, losing="(sum(xs) - len(xs)) % 2 == 0"), {"losing": "sum(xs) % 2 == 0"}),
        (
            Claim(game=game(TAKE, play="misere"), losing="xor(xs) == (0 if any(x > 1 for x in xs) else 1)"),
            {"losing": "xor(xs) == (0 if any(x > 2 for x in xs) else 1)"},
        ),
        (
            Claim("not losing", game=FROM_THE_FRONT, assume="xs != [] and xs[0] > 1"),
            {"assume": "xs != [] and xs[0] > 0"},
        ),
    ],
)
def test_a_formula_is_proved_and_its_near_miss_is_not(claim, miss):
    assert check(claim, timeout=120).verdict == "proved"
    decider = Checker().decider(claim.but(**miss), Deadline())
    decider.context.blind = True
    decider.admit()
    assert decider.setting.prove(decider.context, decider.statement, LEVELS[0]) is None


def test_the_certificate_replays(tmp_path):
    result = check(Claim(game=game(TAKE), losing="xor(xs) == 0"), timeout=120)
    report = replay(write_certificate(result, tmp_path))
    assert (report.status, report.verdict) == ("accepted", "proved")


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        (at_one_heap("k == 1", "xs[i] - k"), "leads from [0] to [-1]"),
        (Move(choose="k", when="0 <= k < xs[0]", to=["[k] + xs[1:]"]), "is undefined at []"),
        (Move(when="len(xs) == 2", to=["[xs[1], xs[0]]"]), "play need not end"),
    ],
)
def test_faulty_rules_are_invalid(move, fault):
    result = check(Claim(game=game(move), losing="True"))
    assert result.verdict == "invalid"
    assert fault in str(result)
