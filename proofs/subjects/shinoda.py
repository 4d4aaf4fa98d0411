"""Shinoda's games, as any user could write them.

A take set is the sizes of the moves, in rising order. Play ends when no move can be made. Each size is a move of its
own, and the largest is listed first, so that it wins a tie.
"""

from algebra.threads import once
from proofs.subjects.game.game import Game
from proofs.subjects.moves import Move

BIAS = "0 < q < 1"


def heap_names(count: int) -> list[str]:
    return list("xyzuvw"[:count]) if count <= 6 else [f"x{number}" for number in range(1, count + 1)]


@once
def without_points(take: tuple[int, ...], play: str) -> Game:
    """The game that the others extend. Whoever moves last wins, or in misere play loses."""
    moves = [Move(name=f"take {k}", when=f"m >= {k}", to=f"m - {k}") for k in reversed(take)]
    return Game(name="take-away", position="m", play=play, moves=moves, decreases="m")


@once
def one_heap(take: tuple[int, ...]) -> Game:
    """Scoring Nim on m stones. Each stone is a point, and whoever moves last gains N more, which may be negative."""
    moves = [
        Move(name=f"take {k}", when=f"m >= {k}", to=f"m - {k}", score=f"{k} + (N if m < {k + take[0]} else 0)")
        for k in reversed(take)
    ]
    return Game(name="scoring Nim", position="m", parameters={"N": "real"}, play="score", moves=moves, decreases="m")


@once
def several_heaps(count: int, take: tuple[int, ...] | None = None) -> Game:
    """Scoring Nim where a move takes k stones from one heap: with no take set, any number of them."""
    names = heap_names(count)
    size, least = (f"k in {list(take)}", take[0]) if take else ("1 <= k", 1)

    def on(heap: str) -> Move:
        left = [f"{name} - k" if name == heap else name for name in names]
        is_over = " and ".join(f"{stones} < {least}" for stones in left)
        score = f"k + (N if {is_over} else 0)"
        return Move(name=f"take from {heap}", choose="k", when=f"{size} and k <= {heap}", to=left, score=score)

    return Game(
        name="scoring Nim",
        position=names,
        parameters={"N": "real"},
        play="score",
        moves=[on(heap) for heap in names],
        decreases=" + ".join(names),
    )


@once
def coin_toss(players: int, rule: int, take: tuple[int, ...]) -> Game:
    """Coin-toss Nim on m stones. The last move scores 1, so a seat's points are its chance to win.

    The coin shows tails with chance q, and `coin` is 0 before the toss, 1 after heads and 2 after tails. Under rule I,
    A tosses: heads lets A move, and tails lets B. Under rules II and III the player who holds the coin tosses it,
    moves on heads, and passes it on after tails. After a move he keeps it under rule II, and passes it on under III.
    """
    heads = {"chance": "1 - q", "to": ["m", "1"], "next": "0"}
    tails = {"chance": "q", "to": ["m", "2" if rule == 1 else "0"], "next": "1"}
    toss = Move(name="toss", when=f"coin == 0 and m >= {take[0]}", outcomes=[heads, tails])
    taking = [
        Move(
            name=f"take {k}",
            when=f"coin > 0 and m >= {k}",
            to=[f"m - {k}", "0"],
            score=f"1 if m < {k + take[0]} else 0",
            next={1: "coin - 1", 2: "0", 3: "1"}[rule],
        )
        for k in reversed(take)
    ]
    return Game(
        name="coin-toss Nim",
        position={"m": "nat", "coin": "0..2" if rule == 1 else "0..1"},
        parameters={"q": "real"},
        where=BIAS,
        play="score",
        players=players,
        moves=[toss, *taking],
        decreases=["m", "1 if coin == 0 else 0"],
    )
