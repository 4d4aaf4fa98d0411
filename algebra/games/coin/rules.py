"""The rules of coin-toss Nim, as definitions. Whoever makes the last move wins.

The coin shows tails with chance q. Under rule I, heads lets A move and tails lets B. Under rules II and III the
player who holds the coin tosses it, moves on heads, and passes it on after tails. After a move he keeps it under
rule II, and passes it on under rule III.

A seat is counted from whoever holds the coin: 0 is that player, 1 the next. Each player makes the move that gives
him the best chance, and of equally good moves the largest.
"""

from collections.abc import Callable
from typing import NamedTuple

from algebra.language.declarations import Declaration, Definition
from algebra.language.formulas import Formula
from algebra.threads import once

BIAS = "0 < q < 1"


class Rules(NamedTuple):
    """The definitions of one game, to be given as a claim's `using`."""

    turn: Declaration  # turn(k, seat, q): the chance that the seat makes the k-th move. Move 0 is the one just made
    win: Declaration  # win(m, seat, q): that it wins, with m stones left
    leaving: Declaration  # leaving(m, q): that a player wins who has just left m stones
    best: Declaration  # best(m, q): how many stones the mover takes
    length: Declaration  # length(m, q): how many moves the game lasts


class _Table(NamedTuple):
    """The players around the table, and the rule by which the coin goes round."""

    players: int
    rule: int

    @property
    def moved(self) -> int:
        """The seat of the player who has just moved."""
        return 0 if self.rule == 2 else self.players - 1

    def chance(self, name: str, count: str, end: int, then: Callable[[int, str], str], **more: str) -> Definition:
        """A seat's chance to be the last to move: decided once `count` is below `end`, and else by the next move.

        `then(j, seat)` is the chance if seat j makes that move, after which the seat's number is `seat`. Seat j needs
        j tails first, and each full round of tails starts afresh, so the seats move next as 1 : q : q**2 and so on.
        """
        weights = ["1", "q", *[f"q**{j}" for j in range(2, self.players)]]
        seats = [f"(seat - {j + (self.rule == 3)}) % {self.players}" for j in range(self.players)]
        mean = " + ".join(f"{weight}*({then(j, seats[j])})" for j, weight in enumerate(weights))
        body = f"(1 if seat == {self.moved} else 0) if {count} < {end} else ({mean[2:]})/({' + '.join(weights)})"
        parameters = {count: "nat", "seat": f"0..{self.players - 1}", "q": "real", **more}
        return Definition(name, parameters, body, requires=BIAS)


@once
def rules(players: int, rule: int, take: tuple[int, ...] = (1, 2), suffix: str = "") -> Rules:
    """Rule 2 or 3, with moves of these sizes, in rising order. `suffix` ends each name."""
    table = _Table(players, rule)
    turn, win, leaving, best, length = (name + suffix for name in Rules._fields)
    choice = str(take[0])
    for count, k in enumerate(take[1:], 1):
        beats = " and ".join(f"{leaving}(m - {k}, q) >= {leaving}(m - {less}, q)" for less in take[:count])
        choice = f"{k} if m >= {k} and {beats} else {choice}"
    chance = table.chance(win, "m", take[0], lambda _, seat: f"{win}(m - {best}(m, q), {seat}, q)")
    after = Formula(f"{leaving}(m, q)", f"{win}(m, {table.moved}, q)", using=[chance])
    chosen = Formula(f"{best}(m, q)", choice, using=[after])
    chance.using = (chosen,)
    moves = f"0 if m < {take[0]} else 1 + {length}(m - {best}(m, q), q)"
    return Rules(
        table.chance(turn, "k", 1, lambda _, seat: f"{turn}(k - 1, {seat}, q)"),
        chance,
        after,
        chosen,
        Definition(length, {"m": "nat", "q": "real"}, moves, requires=BIAS, using=[chosen]),
    )


def against_anyone(players: int, rule: int) -> Definition:
    """`assured(m, seat, q)`: the seat's chance if it plays `best`, and the others do their worst. Moves take 1 or 2."""

    def then(j: int, seat: str) -> str:
        one, two, own = (f"assured(m - {k}, {seat}, q)" for k in ("1", "2", "best(m, q)"))
        return f"{own} if seat == {j} else {one} if m == 1 else min({one}, {two})"

    assured = _Table(players, rule).chance("assured", "m", 1, then)
    assured.using = (rules(players, rule).best,)
    return assured


def against_habit(players: int, rule: int) -> Definition:
    """`reply(m, seat, q, two)`: the seat's best chance against others who have a habit. Moves take 1 or 2.

    The others win at once if they can. Otherwise they take two stones with chance `two`, and else one.
    """

    def then(j: int, seat: str) -> str:
        one, two = (f"reply(m - {k}, {seat}, q, two)" for k in (1, 2))
        others = f"{two} if m == 2 else two*{two} + (1 - two)*{one}"
        return f"{one} if m == 1 else max({one}, {two}) if seat == {j} else {others}"

    return _Table(players, rule).chance("reply", "m", 1, then, two="real")


# Rule I, for two players and moves of 1 or 2: A's chance, which A raises and B lowers. Either wins by taking all.
rule_one = Definition(
    "win_a",
    {"m": "1..", "q": "real"},
    """(1 - q)*(1 if m == 1 else max(win_a(m - 1, q), 1 if m == 2 else win_a(m - 2, q)))
    + q*(0 if m == 1 else min(win_a(m - 1, q), 0 if m == 2 else win_a(m - 2, q)))""",
)

# With no coin, and moves of 1 or 2: the fewest moves to the end, and how long the game lasts if the winner hurries
# and the loser delays. The mover can win if some move leaves an even remoteness.
distance = Definition("d", {"m": "nat"}, "0 if m == 0 else 1 + (d(0) if m == 1 else min(d(m - 1), d(m - 2)))")


def remoteness(parity: int = 0) -> Definition:
    """`R(m)`: 1 more than the least option of this parity if there is one, and else than the greatest."""
    one, two = "R(m - 1)", "R(m - 2)"
    first, second = (f"{option} % 2 == {parity}" for option in (one, two))
    options = f"min({one}, {two}) if {first} and {second} else {one} if {first} else {two} if {second}"
    return Definition("R", {"m": "nat"}, f"0 if m == 0 else 1 + (R(0) if m == 1 else {options} else max({one}, {two}))")
