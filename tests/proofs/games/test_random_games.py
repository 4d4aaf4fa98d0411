"""Random small games and claims: no verdict may disagree with brute force."""

import itertools
import os
import random
from functools import cache

import pytest

from proofs import Claim, Game, Move, check

GAMES = 25 * int(os.environ.get("GAMEPROOF_TEST_SCALE", "1"))
REACH = 40  # the sum of the coordinates, up to which brute force looks


def random_moves(draw, size):
    """Each takes k times a vector, for k from 1 to a limit, if the position allows it and a remainder is right."""
    moves = []
    for _ in range(draw.randint(1, 3)):
        vector = [draw.randint(0, 3 if size == 1 else 2) for _ in range(size)]
        vector[draw.randrange(size)] = draw.randint(1, 3)
        moves.append((vector, draw.choice([1, 1, 2, 3, REACH**9]), draw.choice([None, None, None, 0, 1])))
    return moves


def as_game(names, moves, misere):
    written = []
    for vector, limit, parity in moves:
        parts = ["k >= 1", *[f"{d}*k <= {v}" for v, d in zip(names, vector, strict=True)]]
        parts += [f"k <= {limit}"] * (limit < REACH) + [f"{names[0]} % 2 == {parity}"] * (parity is not None)
        to = [f"{v} - {d}*k" for v, d in zip(names, vector, strict=True)]
        written.append(Move(choose="k", when=" and ".join(parts), to=to))
    return Game(position=names, moves=written, play="misere" if misere else "normal")


def brute_force(moves, misere):
    def options(position):
        for vector, limit, parity in moves:
            for k in range(1, min(limit, REACH) + 1) if parity in (None, position[0] % 2) else ():
                if min(option := tuple(x - k * d for x, d in zip(position, vector, strict=True))) >= 0:
                    yield option

    @cache
    def losing(position):
        return not any(map(losing, options(position))) and not (misere and not list(options(position)))

    @cache
    def grundy(position):
        values = set(map(grundy, options(position)))
        return next(value for value in itertools.count() if value not in values)

    return losing, grundy


def random_claim(draw, names, positions, value_of):
    """A table by remainders that is read off the first positions, so it is often right, and sometimes spoiled."""
    outcome = draw.choice(list(value_of))

    def table_for(modulus):
        return {tuple(x % modulus for x in p): value_of[outcome](p) for p in reversed(positions)}

    def errors(modulus):
        table = table_for(modulus)
        return sum(table[tuple(x % modulus for x in p)] != value_of[outcome](p) for p in positions[:150])

    modulus = min(range(1, 14 if len(names) == 1 else 5), key=errors)
    table, spoiled = table_for(modulus), draw.choice([None, None, draw.choice(positions)])
    tests = {key: " and ".join(f"{v} % {modulus} == {x}" for v, x in zip(names, key, strict=True)) for key in table}
    formula = " else ".join([*[f"{int(value)} if {tests[key]}" for key, value in table.items()], "0"])
    if spoiled:
        formula = f"({formula}) ^ ({' and '.join(f'{v} == {x}' for v, x in zip(names, spoiled, strict=True))})"

    def predicted(position):
        return table[tuple(x % modulus for x in position)] ^ (position == spoiled)

    if outcome == "losing" and draw.random() < 0.3:
        return {"assume": f"({formula}) == 1", "holds": "losing"}, lambda p: not predicted(p) or value_of[outcome](p)
    arguments = {outcome: formula if outcome == "grundy" else f"({formula}) == 1"}
    return arguments, lambda position: predicted(position) == value_of[outcome](position)


@pytest.fixture(scope="module")
def verdicts():
    return []


@pytest.mark.parametrize("seed", range(GAMES))
def test_the_verdict_agrees_with_brute_force(seed, verdicts):
    draw = random.Random(seed)
    names, misere = draw.choice([["n"], ["n"], ["a", "b"]]), draw.random() < 0.3
    moves = random_moves(draw, len(names))
    losing, grundy = brute_force(moves, misere)
    box = itertools.product(range(REACH + 1), repeat=len(names))
    positions = sorted((p for p in box if sum(p) <= REACH), key=lambda p: (sum(p), p))
    arguments, holds = random_claim(draw, names, positions, {"losing": losing} | ({} if misere else {"grundy": grundy}))
    first = next((position for position in positions if not holds(position)), None)

    result = check(Claim(game=as_game(names, moves, misere), **arguments), timeout=30)
    verdicts.append(result.verdict)
    if first is not None:
        assert (result.verdict, tuple(result.counterexample.values()), result.smallest) == ("refuted", first, True)
    elif result.verdict == "refuted":
        assert sum(result.counterexample.values()) > REACH
    elif result.verdict == "invalid":
        assert "assume" in arguments and "nothing meets the assumptions" in result.reason
    if len(verdicts) == GAMES:
        assert min(verdicts.count("proved"), verdicts.count("refuted")) >= GAMES // 5
