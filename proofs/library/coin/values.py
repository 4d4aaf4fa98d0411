"""Names for the values of coin-toss Nim, which claims about any of its variants can use side by side.

A seat is counted from whoever holds the coin: 0 is that player, 1 the next.
"""

from collections.abc import Callable
from typing import NamedTuple

from algebra.language.declarations import Declaration, Definition, Opaque
from algebra.language.formulas import Formula
from algebra.threads import once
from proofs.claims.borrowed import Borrowed
from proofs.subjects.shinoda import BIAS, coin_toss


class Values(NamedTuple):
    """Those of one game, to be given as a claim's `using`."""

    turn: Declaration  # turn(k, seat, q): the chance that the seat makes the k-th move. Move 0 is the one just made
    win: Declaration  # win(m, seat, q): that it wins, with m stones left
    leaving: Declaration  # leaving(m, q): that a player wins who has just left m stones
    best: Declaration  # best(m, q): how many stones the mover takes
    length: Declaration  # length(m, q): how many moves the game lasts


def _moved(players: int, rule: int) -> int:
    """The seat of the player who has just moved."""
    return 0 if rule == 2 else players - 1


@once
def chance(name: str, stones: str, players: int, rule: int, take: tuple[int, ...]) -> Definition:
    """A seat's chance to win, before the toss. Where no move is left, whoever has just moved has won."""
    return Opaque(
        name,
        {stones: "nat", "seat": f"0..{players - 1}", "q": "real"},
        f"(1 if seat == {_moved(players, rule)} else 0) if {stones} < {take[0]} else in_game(seat, {stones}, 0, q)",
        requires=BIAS,
        using=[Borrowed("in_game", coin_toss(players, rule, take), "points")],
    )


def values(players: int, rule: int, take: tuple[int, ...] = (1, 2)) -> Values:
    """Rule 2 or 3. The same game always gives the same declarations, so that lemmas about them apply."""
    return _values(players, rule, take)


@once
def _values(players: int, rule: int, take: tuple[int, ...]) -> Values:
    """The k-th move is the last of the game on k stones, if each move takes one."""
    win = chance("win", "m", players, rule, take)
    leaving = Formula("leaving(m, q)", f"win(m, {_moved(players, rule)}, q)", using=[win])
    choice = str(take[0])
    for count, k in enumerate(take[1:], 1):
        beats = " and ".join(f"leaving(m - {k}, q) >= leaving(m - {less}, q)" for less in take[:count])
        choice = f"{k} if m >= {k} and {beats} else {choice}"
    best = Formula("best(m, q)", choice, using=[leaving])
    moves = f"0 if m < {take[0]} else 1 + length(m - best(m, q), q)"
    length = Definition("length", {"m": "nat", "q": "real"}, moves, requires=BIAS, using=[best])
    return Values(chance("turn", "k", players, rule, (1,)), win, leaving, best, length)


def _against(name: str, players: int, rule: int, then: Callable[[int, str], str], **more: str) -> Definition:
    """A seat's chance against others who do not play best. Moves take 1 or 2.

    `then(j, seat)` is the chance if seat j makes the next move, after which the seat's number is `seat`. The seats
    make it as 1 : q : q**2, which coin.two-next-mover and coin.three-next-mover prove of the game.
    """
    after = [then(j, f"(seat - {j + (rule == 3)}) % {players}") for j in range(players)]
    weighted = " + ".join(f"q**{j}*({value})" for j, value in enumerate(after))
    mean = f"({weighted})/({' + '.join(f'q**{j}' for j in range(players))})"
    return Definition(
        name,
        {"m": "nat", "seat": f"0..{players - 1}", "q": "real", **more},
        f"(1 if seat == {_moved(players, rule)} else 0) if m < 1 else {mean}",
        requires=BIAS,
        using=values(players, rule),
    )


def against_anyone(players: int, rule: int) -> Definition:
    """`assured(m, seat, q)`: the seat's chance if it plays `best`, and the others do their worst."""

    def then(j: int, seat: str) -> str:
        one, two, own = (f"assured(m - {k}, {seat}, q)" for k in ("1", "2", "best(m, q)"))
        return f"{own} if seat == {j} else {one} if m == 1 else min({one}, {two})"

    return _against("assured", players, rule, then)


def against_habit(players: int, rule: int) -> Definition:
    """`reply(m, seat, q, two)`: the seat's best chance against others who have a habit.

    The others win at once if they can. Otherwise they take two stones with chance `two`, and else one.
    """

    def then(j: int, seat: str) -> str:
        one, two = (f"reply(m - {k}, {seat}, q, two)" for k in (1, 2))
        others = f"{two} if m == 2 else two*{two} + (1 - two)*{one}"
        return f"{one} if m == 1 else max({one}, {two}) if seat == {j} else {others}"

    return _against("reply", players, rule, then, two="real")
