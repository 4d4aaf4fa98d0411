"""Random games and puzzles on a list, each with a claim that its first positions suggest, or a near miss."""

import itertools
from contextlib import suppress
from dataclasses import replace

from tests.brute.games import Move, Play, Rules
from tests.brute.meaning import attempt, compiled
from tests.brute.points import first_points
from tests.brute.surds import Beyond
from tests.campaign.fitting import best_fit, stated
from tests.campaign.games import GameClaim
from tests.campaign.puzzles import PuzzleClaim

_PLACE = "0 <= i < len(xs)"
_PAIR = "0 <= i < len(xs) - 1"
_REACH = "max(xs + [len(xs)])"

_OF_A_HEAP = ["h", "int(h > 0)", *[f"h // {d}" for d in (2, 3)]]
_OF_A_HEAP += [f"h // {d} % {m}" for d in (1, 2, 3) for m in (2, 3, 4, 5)]
_VALUES = [f"xor({value} for h in xs)" for value in _OF_A_HEAP]
_VALUES += [f"{total} % {m}" for total in ("sum(xs)", "len(xs)", "(sum(xs) + len(xs))") for m in (2, 3)]
_VALUES += ["max(len(xs) - 1, 0) % 2", "sum(i * xs[i] for i in range(len(xs))) % 2", "len(xs)"]
_VALUES += [f"xor(xs[i] for i in range(len(xs)) if i % 2 == {r})" for r in (0, 1)]
_LOSSES = [f"({value}) == {r}" for r in (0, 1) for value in _VALUES]
_LOSSES += [f"xor({value} for h in xs) == int(all({value} <= 1 for h in xs))" for value in _OF_A_HEAP]
_LOSSES += ["all(h % 2 == 0 for h in xs)", "sum(int(h > 0 and h == max(xs)) for h in xs) % 2 == 0"]


def _putting(items, width=1):
    return f"xs[:i] + [{items}] + xs[i + {width}:]"


def _game_move(random):
    unit, most = random.choice([1, 1, 1, 2, 3]), random.choice([None, None, 1, 2, 3, 4])
    limit = f" and k <= {most}" if most else ""
    also = random.choice([""] * 8 + [" and xs[i] == max(xs)", " and k % 2 == 1", " and i % 2 == 0", " and i <= 3"])
    when, to = f"{_PLACE} and 1 <= k{limit} and {unit}*k <= xs[i]{also}", _putting(f"xs[i] - {unit}*k")
    take = Move(when, (to,), ("i", "k"), _REACH)
    others = [
        replace(take, to=(f"sorted({to})",)),
        Move(f"{_PLACE} and 0 <= k < xs[i]{also}", (_putting("k"),), ("i", "k"), _REACH),
        Move(f"{_PLACE} and xs[i] >= {unit - 1}", ("xs[:i] + xs[i + 1:]",), ("i",), _REACH),
        Move(_PAIR, (_putting("xs[i] + xs[i + 1]", 2),), ("i",), _REACH),
        Move(f"len(xs) >= {unit}", (f"xs[{unit}:]",)),
        Move(f"{_PAIR} and 1 <= k <= xs[i + 1]{limit}", (_putting("xs[i] + k, xs[i + 1] - k", 2),), ("i", "k"), _REACH),
    ]
    return random.choice([take] * 8 + others)


def _game(random):
    moves = tuple(_game_move(random) for _ in range(random.choice([1, 1, 1, 2])))
    rules = Rules(("xs",), moves, misere=random.random() < 0.25, domain="list[nat]")
    play, name = Play(rules), "losing" if rules.misere or random.random() < 0.5 else "grundy"
    values = {position: play.outcome(position)[name == "grundy"] for position in first_points((rules.domain,), 64)}
    formula = best_fit(rules.names, _LOSSES if name == "losing" else _VALUES, values)
    far, draw = [random.randint(0, 4) for _ in range(random.randint(2, 4))], random.random()
    there = random.choice([f"xs == {far}", f"len(xs) == {len(far)} and sum(xs) == {sum(far)}", f"{far[0] + 4} in xs"])
    suspects = ((tuple(far),), ((far[0] + 4,),))
    if draw < 0.25:
        formula = f"({formula}) ^ ({there})"
    elif draw < 0.35:  # a legal move that few positions have
        rules = replace(rules, moves=(*moves, Move(there, ("xs[1:]",))))
    elif draw < 0.43:
        added = Move(there, (random.choice(["xs", "xs[1:] + [-1]", "[xs[len(xs)]]"]),))
        rules = replace(rules, moves=(*moves, added))
    return GameClaim(rules, *stated(random, name, formula), suspects, faulty=0.35 <= draw < 0.43)


def _puzzle_move(random, modulus):
    step, three = random.randint(1, 2), "0 <= i < len(xs) - 2"
    when, to = random.choice(
        [
            (_PAIR, _putting("xs[i + 1], xs[i]", 2)),
            (three, _putting("xs[i + 2], xs[i + 1], xs[i]", 3)),
            (three, _putting("xs[i + 1], xs[i + 2], xs[i]", 3)),
            (_PAIR, _putting(f"(xs[i] + 1) % {modulus}, (xs[i + 1] + {step}) % {modulus}", 2)),
            (f"{_PAIR} and xs[i] >= {step}", _putting(f"xs[i] - {step}, xs[i + 1] + {step}", 2)),
            (f"{three} and xs[i] == 1 and xs[i + 1] == 1 and xs[i + 2] == 0", _putting("0, 0, 1", 3)),
            (f"{_PAIR} and xs[i] == xs[i + 1]", "xs[:i] + xs[i + 2:]"),
            (_PAIR, _putting("abs(xs[i] - xs[i + 1])", 2)),
            (f"{_PLACE} and xs[i] == 1 and len(xs) < 7", _putting(", ".join(["1"] * (step + 1) + ["0"]))),
            (f"i == 0 and xs != [] and len(xs) < {4 + 2 * step}", "xs + xs"),
        ]
    )
    return Move(when, (to,), ("i",), "len(xs)")


def _puzzle(random):
    modulus = random.choice([2, 2, 3])
    moves = tuple(_puzzle_move(random, modulus) for _ in range(random.randint(1, 2)))
    rules = Rules(("xs",), moves, domain="list[nat]")
    start = tuple(random.randrange(modulus) for _ in range(random.randint(3, 6)))
    layers = []
    with suppress(Beyond):
        layers += itertools.islice(Play(rules).layers((start,)), 6)
    early, late = [s for layer in layers[:3] for s in layer], [s for layer in layers[2:] for s in layer]
    for _ in range(40):
        weight = random.choice(["1", "i", "i % 2", "(1 - 2 * (i % 2))", "int(i % 3 != 0)"])
        total = random.choice([f"sum({weight} * xs[i] for i in range(len(xs)))", "sum(xs)", "xor(xs)", "len(xs)"])
        target = [random.randrange(modulus) for _ in start]
        holds = random.choice([f"{total} % {random.randint(2, 3)} != {random.randint(0, 1)}", f"xs != {target}"])
        condition = compiled(holds, ["xs"])
        if all(attempt(condition, state) is True for state in early):
            break
    if late and random.random() < 0.3:
        jump = Move(f"xs == {list(random.choice(late)[0])}", (random.choice([str(target), "xs + [1]"]),))
        rules = replace(rules, moves=(*moves, jump))
    return PuzzleClaim(rules, (start,), holds)


GAMES = {"a list of heaps": (_game, 1)}
PUZZLES = {"a row of cells": (_puzzle, 1)}
