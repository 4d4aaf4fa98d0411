"""What holds for any number of players: who moves next, and how the chance to win follows from the game's length."""

import itertools

from algebra.threads import once
from proofs import Claim, Definition, Formula, Induction, Instance
from proofs.claims.borrowed import Borrowed
from proofs.library.coin.values import values
from proofs.library.entries import entry
from proofs.library.papers import SHINODA
from proofs.subjects.shinoda import BIAS, coin_toss

RULES = SHINODA.at("Nim with randomness")

MOVES = {"k": "1..", "q": "real"}
STONES = {"m": "nat", "q": "real"}
BY_MOVES = Induction("m", at=[{"m": "m - 1"}, {"m": "m - 2"}])


def movers(players: int, rule: int) -> list[Formula]:
    """a(k, q), b(k, q) and perhaps c(k, q): the chances that A, who tosses first, B and C make the k-th move."""
    turn = values(players, rule).turn
    return [Formula(f"{name}(k, q)", f"turn(k, {seat}, q)", using=[turn]) for seat, name in enumerate("abc"[:players])]


def at_options(*lemmas: Claim, take: tuple[int, ...] = (1, 2)) -> list[Instance]:
    """Each lemma, at the positions that a move can leave."""
    return [Instance(lemma, m=f"m - {k}") for lemma in lemmas for k in take]


def by_moves(take: tuple[int, ...]) -> Induction:
    return Induction("m", at=[{"m": f"m - {k}"} for k in take])


@once
def one_moves(rule: int) -> Claim:
    """So of two players, the one who makes his lead greatest makes his chance greatest too."""
    return Claim(
        "turn(k, 0, q) + turn(k, 1, q) == 1",
        forall={"k": "nat", "q": "real"},
        assume=BIAS,
        using=values(2, rule),
        name="one of the two makes each move",
    )


def last_mover(players: int, rule: int, take: tuple[int, ...] = (1, 2)) -> Claim:
    """The length of the game does not depend on the coin, so a seat wins with its chance to make that move."""
    totals = [Instance(one_moves(rule), k=f"length(m - {k}, q)") for k in take] if players == 2 else []
    return Claim(
        " and ".join(f"win(m, {seat}, q) == turn(length(m, q), {seat}, q)" for seat in range(players)),
        forall=STONES,
        assume=BIAS,
        using=values(players, rule, take),
        hints=[by_moves(take), *totals],
        name="the winner makes the last move",
    )


RULE_1 = coin_toss(2, 1, (1, 2))
win_a = Definition(
    "win_a", {"m": "1..", "q": "real"}, "in_game(0, m, 0, q)", using=[Borrowed("in_game", RULE_1, "points")]
)
_heads_wins = Claim(
    "points(0) == 1 - q and lead == 1 - 2*q", assume="m >= 1 and coin == 0", game=RULE_1, name="the last toss decides"
)

entry(
    "coin.rule1",
    "Rule I: A wins with the chance of heads, whatever the number of stones",
    SHINODA.at("Why these rules"),
    Claim(
        "win_a(m, q) == 1 - q",
        forall={"m": "1..", "q": "real"},
        assume=BIAS,
        using=[win_a],
        hints=[Instance(_heads_wins, coin=0)],
    ),
    idea="""Induction on m. So all moves that leave a stone are equally good. The value is garbled in the
    transcription.""",
    near_miss={"holds": "win_a(m, q) == q"},
)

entry(
    "coin.two-next-mover",
    "Two players: the tosses give the next move to the two seats as 1 : q",
    RULES,
    Claim(
        "(x == 1 - q + q*y and y == q*x) == (x == a(1, q) and y == b(1, q))",
        forall=dict.fromkeys("qxy", "real"),
        assume=BIAS,
        using=movers(2, 2),
    ),
    idea="""Heads lets seat 0 move, and tails moves every seat up by one. These equations of one toss have one
    solution, which is what the game gives.""",
    near_miss={"holds": "a(1, q) == 1 - q"},
)

entry(
    "coin.three-next-mover",
    "Three players: the tosses give the next move to the three seats as 1 : q : q**2",
    SHINODA.at("Extension to three players"),
    Claim(
        "(x == 1 - q + q*z and y == q*x and z == q*y) == (x == a(1, q) and y == b(1, q) and z == c(1, q))",
        forall=dict.fromkeys("qxyz", "real"),
        assume=BIAS,
        using=movers(3, 2),
    ),
    idea="As for two players.",
    near_miss={"holds": "a(1, q) == 1/(1 + q)"},
)


def _one_toss(players: int, passed: int) -> str:
    """Heads makes a move, which moves every seat up by `passed`. Tails makes none, and moves every seat up by one."""
    return " and ".join(
        f"turn(k + 1, {seat}, q) == (1 - q)*turn(k, {(seat - passed) % players}, q)"
        f" + q*turn(k + 1, {(seat - 1) % players}, q)"
        for seat in range(players)
    )


for (players, word), rule in itertools.product([(2, "two"), (3, "three")], (2, 3)):
    entry(
        f"coin.{word}-rule{rule}-toss",
        f"{word.title()} players, rule {'I' * rule}: the chances to make each move obey the rule for a single toss",
        RULES,
        Claim(_one_toss(players, rule - 2), forall={"k": "nat", "q": "real"}, assume=BIAS, using=values(players, rule)),
        idea="""Tails can repeat for ever, so the game's chances come from a linear system. They obey the slides'
        rule for heads and for tails.""",
        near_miss={"holds": _one_toss(players, 3 - rule)},
    )
