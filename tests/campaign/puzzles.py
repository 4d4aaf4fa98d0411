"""Random puzzles, each with a condition that its first states suggest. Some have a move that breaks it late."""

from dataclasses import dataclass, replace

from tests.brute.games import Move, Play, Rules
from tests.brute.meaning import attempt, compiled


@dataclass(frozen=True)
class PuzzleClaim:
    rules: Rules
    start: tuple
    holds: str


def _move(random):
    a, b, c = (random.randint(-6, 6) for _ in range(3))
    when = random.choice(["True"] * 3 + [f"x >= {c}", f"x + y < {20 + c}", f"y % 2 == {c % 2}", "x < y"])
    return random.choice(
        [Move(when, (f"x + {a}", f"y + {b}"))] * 4
        + [Move(when, ("y", "x")), Move(when, (f"{a} - x", "y"))]
        + [Move(f"{when} and -1 <= k <= 1", (f"x + {a}*k", f"y + {b}*k"), ("k",), "2")]
    )


def _puzzle(random):
    rules = Rules(("x", "y"), tuple(_move(random) for _ in range(random.randint(1, 3))), signed=True)
    start = random.randint(-5, 5), random.randint(-5, 5)
    layers = Play(rules).layers(start)
    early = [state for _ in range(6) for state in next(layers)]
    for _ in range(60):
        term, modulus = f"{random.randint(0, 3)}*x + {random.randint(-3, 3)}*y", random.choice([2, 3, 4, 5, -3, -6])
        place = f"x != {random.randint(-20, 20)} or y != {random.randint(-20, 20)}"
        forms = [f"({term}) % {modulus} != {random.randint(0, 5) % modulus}"] * 5
        holds = random.choice([*forms, f"{term} >= {random.randint(-30, 0)}", place, f"0 // ({term} - 19) == 0"])
        if _holds_on(holds, early):
            break
    if random.random() < 0.3 and (late := [state for _ in range(8) for state in next(layers)]):
        jump = Move("x == {} and y == {}".format(*random.choice(late)), (f"x + {random.randint(1, 3)}", "y - 1"))
        rules = replace(rules, moves=(*rules.moves, jump))
    return PuzzleClaim(rules, start, holds)


def _holds_on(holds, states):
    condition = compiled(holds, "xy")
    return all(attempt(condition, state) is True for state in states)


FAMILIES = {"two counters": (_puzzle, 1)}
