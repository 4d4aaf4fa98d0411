"""A right answer to each exercise, worked out from its numbers by brute force, with none of the product's code."""

import itertools
from fractions import Fraction
from functools import cache

CODES = ["".join(code) for code in itertools.product("123456", repeat=4)]


def score(secret, guess):
    hits = sum(a == b for a, b in zip(secret, guess, strict=True))
    return [hits, sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - hits]


def fitting(replies):
    return [code for code in CODES if all(score(code, guess) == said for guess, *said in replies)]


def apart(a, b):
    return sum(x != y for x, y in zip(a, b, strict=True))


def cycle(take):
    values = []
    for n in range(120):
        values.append(min({*range(9)} - {values[n - k] for k in take if k <= n}))
    return values[: next(p for p in range(1, 40) if values[p:] == values[:-p])]


def flip(rows, columns, light):
    near = [
        i
        for i in range(rows * columns)
        if abs(i // columns - light // columns) + abs(i % columns - light % columns) <= 1
    ]
    return sum(1 << i for i in near)


def clearing(rows, columns, board):
    """Every nonempty set of presses that clears the board."""
    lit = [sum(on << i for i, on in enumerate(board))]
    for light in range(rows * columns):
        effect = flip(rows, columns, light)
        lit += [state ^ effect for state in lit]
    digits = [f"{presses:0{rows * columns}b}"[::-1] for presses, state in enumerate(lit) if presses and not state]
    return ["/".join(row[i : i + columns] for i in range(0, len(row), columns)) for row in digits]


def duel_wins(lit, free):
    return [i for i in free if lit and not duel_wins(lit ^ flip(3, 3, i), [j for j in free if j != i])]


def payoff(m, bonus):
    return max(k - payoff(m - k, bonus) for k in (1, 2) if k <= m) if m else -bonus


def payoff_formula(m):
    return f"max({', '.join(f'{k} - {payoff_formula(m - k)}' for k in (1, 2))})" if m > 1 else ("(-N)", "(1 + N)")[m]


@cache
def after_moving(m, players, q):
    """Each seat's chance, counted from the player who has just left m stones."""
    if m == 0:
        return (1,) + (0,) * (players - 1)
    best = max((after_moving(m - k, players, q) for k in (2, 1) if k <= m), key=lambda chances: chances[0])
    total = sum(q**j for j in range(players))
    return tuple(sum(q**j * best[(s - j - 1) % players] for j in range(players)) / total for s in range(players))


def coin_greedy(players, least):
    cases = itertools.product(range(least, 21), [Fraction(1, 6)])
    return next(
        f"{m}, {q}" for m, q in cases if after_moving(m - 1, players, q)[0] > after_moving(m - 2, players, q)[0]
    )


def nim_move(heaps):
    total = heaps[0] ^ heaps[1] ^ heaps[2]
    i = next(i for i, size in enumerate(heaps) if size ^ total < size)
    return str(tuple(size ^ total * (j == i) for j, size in enumerate(heaps)))


def same_class(code, guess):
    near = [other for other in CODES if apart(code, other) == 1]
    return ", ".join(max(([b for b in near if score(b, guess) == score(a, guess)] for a in near), key=len)[:3])


def values_of(take, heaps):
    return [f"({heap} mod {len(take) + 1})" if take else heap for heap in heaps]


SOLUTIONS = {
    "binary": lambda number: f"{number:b}",
    "hanoi-moves": lambda times, plus, n: str(plus * (2**n - 1)),
    "hanoi-growth": lambda factor, least: str(next(n for n in range(least, 99) if 2**n - 1 > factor * n * n)),
    "hanoi-formula": lambda times, plus: f"{plus}*({times}**n - 1)/{times - 1}",
    "hanoi-disc": lambda disc, after: str(next(k for k in range(after + 1, 64) if k & -k == 1 << disc - 1)),
    "take-move": lambda most, n: str(n % (most + 1)),
    "take-losing": lambda take: f"n mod {len(take) + 1} = 0",
    "take-strategy": lambda most: f"n mod {most + 1}",
    "take-misere": lambda take: f"n ≡ 1 (mod {len(take) + 1})",
    "take-set": lambda take: f"n mod {len(cycle(take))} in { {n for n, g in enumerate(cycle(take)) if not g} }",
    "two-heaps": lambda take: " = ".join(values_of(take, "ab")),
    "nim-move": nim_move,
    "grundy": lambda take: f"{cycle(take)}[n mod {len(cycle(take))}]",
    "three-heaps": lambda take: " xor ".join(values_of(take, "abc")) + " = 0",
    "lights-solve": lambda board: clearing(3, 3, board)[0],
    "lights-quiet": lambda rows, columns: clearing(rows, columns, [])[0],
    "lights-duel": lambda board, unpressed: "{} {}".format(
        *[x + 1 for x in divmod(duel_wins(sum(on << i for i, on in enumerate(board)), unpressed)[0], 3)]
    ),
    "scoring-greedy": lambda stones: str(
        next(n for n in range(-20, 20) if 1 - payoff(stones - 1, n) > 2 - payoff(stones - 2, n))
    ),
    "scoring-payoff": lambda stones: payoff_formula(stones),
    "coin-chance": lambda players, seat: f"q**{seat}*(1 - q)/(1 - q**{players})",
    "coin-greedy": coin_greedy,
    "mastermind-secret": lambda replies: fitting(replies)[-1],
    "mastermind-change": lambda replies: next(
        f"{a}, {b}" for a, b in itertools.product(fitting(replies[:2]), fitting(replies[2:])) if apart(a, b) == 1
    ),
    "mastermind-classes": same_class,
    "sevens-one-suit": lambda players: " and ".join(f"a_s < {hand}" for hand in ["y", "z", "h3", "h4"][: players - 1]),
    "sevens-two-suits": lambda cards: f"X. .{'X' * (cards - 3)} | 1,1 | 0",
}


def solution(problem):
    return SOLUTIONS[problem.id](**problem.given)
