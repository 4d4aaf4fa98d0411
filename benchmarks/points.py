"""Tables of games for points, against backward induction on Python's fractions: `python -m benchmarks.points`.

Both sides give every seat's points and all the best moves, at every position, in lowest terms. The rules are examined
before the clock starts. Then the general solver is set against those of `proofs.scoring` and `proofs.coin`.
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from proofs import Game, Move, coin, scoring, table
from proofs.subjects import shinoda

Solved = list[tuple[tuple[Fraction, ...], list[int]]]  # for each position: the points, and the best moves
BONUS, TAILS = Fraction(7, 3), Fraction(1, 6)


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    """The least CPU time of three runs."""
    times = []
    for _ in range(3):
        start, found = time.process_time(), work()
        times.append(time.process_time() - start)
    return min(times), found


def plain_scoring(stones: int, most: int) -> Solved:
    rows: Solved = [((Fraction(0), Fraction(0)), [])]
    leads = [Fraction(0)]
    for m in range(1, stones + 1):
        worths = {k: k + (BONUS if k == m else 0) - leads[m - k] for k in range(1, min(m, most) + 1)}
        leads.append(lead := max(worths.values()))
        best = [k for k, worth in worths.items() if worth == lead]
        other = rows[m - best[0]][0][0]
        rows.append(((other + lead, other), best))
    return rows


def plain_coin(stones: int) -> Solved:
    """Three players under rule III: each heap before the toss, and after heads."""
    first = [TAILS**j / (1 + TAILS + TAILS**2) for j in range(3)]
    rows: Solved = [((Fraction(0),) * 3, [])] * 2
    for m in range(1, stones + 1):
        worths = {k: rows[2 * (m - k)][0][2] + (k == m) for k in (2, 1) if k <= m}
        most = max(worths.values())
        best = [k for k, worth in worths.items() if worth == most]
        heads = (most, *rows[2 * (m - best[0])][0][:2])
        before = tuple(sum(first[j] * heads[(seat - j) % 3] for j in range(3)) for seat in range(3))
        rows += [(before, [0]), (heads, best)]
    return rows


def taking(most: int) -> Game:
    move = Move(choose="k", when=f"1 <= k <= {most} and k <= m", to="m - k", score="k + (N if k == m else 0)")
    return Game(position="m", parameters={"N": "real"}, play="score", moves=move)


def against_fractions(task: str, game: Game, upto: int, fixed: dict[str, object], plain: Callable[[], Solved]) -> bool:
    start = time.process_time()
    table(game, 0, fixed=fixed)
    examining = time.process_time() - start
    (ours, rows), (theirs, expected) = timed(lambda: list(table(game, upto, fixed=fixed))), timed(plain)
    assert [(row.points, len(row.best)) for row in rows] == [(points, len(best)) for points, best in expected]
    print(f"{task}: {ours:.3f} s, {theirs / ours:.1f} times as fast as plain fractions; {examining:.2f} s to examine")
    return ours <= theirs


def against_special(task: str, general: Callable[[], object], special: Callable[[], object]) -> None:
    (ours, _), (theirs, _) = timed(general), timed(special)
    print(f"{task}: {ours:.3f} s as a game, {theirs:.3f} s by its own solver")


def main() -> int:
    tossing, heap, heaps = shinoda.coin_toss(3, 3, (1, 2)), shinoda.one_heap((1, 2)), shinoda.several_heaps(3)
    bonus, tails = {"N": BONUS}, {"q": TAILS}
    fast = [
        against_fractions("take 1 or 2, 100,000 stones", taking(2), 100_000, bonus, lambda: plain_scoring(100_000, 2)),
        against_fractions("take up to 50, 5,000 stones", taking(50), 5_000, bonus, lambda: plain_scoring(5_000, 50)),
        against_fractions("coin, 300 stones", tossing, 300, tails, lambda: plain_coin(300)),
        against_fractions("coin, 2,000 stones", tossing, 2_000, tails, lambda: plain_coin(2_000)),
    ]
    against_special(
        "coin, 2,000 stones",
        lambda: list(table(tossing, 0, fixed={"m": 2_000, **tails})),
        lambda: coin.solve(2_000, TAILS, players=3),
    )
    against_special(
        "scoring, three heaps of 20",
        lambda: list(table(heaps, 0, fixed={"x": 20, "y": 20, "z": 20, **bonus})),
        lambda: scoring.solve([20, 20, 20], BONUS),
    )
    against_special(
        "scoring, 100 stones, every bonus", lambda: list(table(heap, 0, fixed={"m": 100})), lambda: scoring.graph(100)
    )
    return int(not all(fast))


if __name__ == "__main__":
    sys.exit(main())
