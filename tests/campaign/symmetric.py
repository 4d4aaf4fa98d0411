"""Random games on several heaps, whose moves have several choices: true linear formulas, and near misses of them."""

import itertools
from dataclasses import replace

from tests.brute.games import Move, Rules
from tests.campaign.games import GameClaim

_RATION = 100_000  # new terms; each move brings a copy of the formula


def _taking(heaps, groups, least=0, misere=False):
    """A move takes at least `least` from each heap of one group."""
    moves = []
    for group in groups:
        taken = dict(zip(group, "ijk", strict=False))
        when = " and ".join(f"{least} <= {k} <= {heap}" for heap, k in taken.items())
        to = tuple(f"{heap} - {taken[heap]}" if heap in taken else heap for heap in heaps)
        when += f" and {' + '.join(taken.values())} > 0"
        moves.append(Move(when, to, tuple(taken.values()), f"max({', '.join(group)}, 0)"))
    return Rules(tuple(heaps), tuple(moves), misere=misere)


def _turns(heaps):
    return [heaps[i:] + heaps[:i] for i in range(len(heaps))]


def _ring(random):
    size, count, formula = random.choice(
        [
            (4, 2, "{0} == {2} and {1} == {3}"),
            (5, 2, "{0} == max({0}, {1}, {2}, {3}, {4}) and {0} + {1} == {2} + {3} and {1} == {4}"),
            (5, 3, "{0} == 0 and {1} == {2} + {3} and {1} == {4}"),
        ]
    )
    heaps = "abcde"[:size]
    turns = _turns("".join(random.sample(heaps, size)))
    rules = _taking(heaps, [turn[:count] for turn in turns])
    return rules, "losing", " or ".join(f"({formula.format(*turn)})" for turn in turns)


def _any_heaps(random):
    heaps, count, least, misere, name, formula = random.choice(
        [
            ("abc", 2, 0, False, "losing", "a == b and b == c"),
            ("abcd", 3, 0, False, "losing", "min(a, b, c, d) == max(a, b, c, d)"),
            ("abc", 2, 0, True, "losing", "(a == b and b == c and a >= 2) or a + b + c == 1"),
            ("abcd", 2, 1, False, "losing", "a + b + c + d - max(a, b, c, d) == 3*min(a, b, c, d)"),
            ("abc", 2, 1, False, "grundy", "min((a + b + c) // 2, a + b + c - max(a, b, c))"),
        ]
    )
    groups = [random.sample(group, count) for group in itertools.combinations(heaps, count)]
    return _taking(heaps, groups, least, misere), name, formula


def _claim(random, rules, name, formula):
    """Near misses leave out one losing position or all its images, or take one way to move from the rules."""
    heaps, draw = rules.position, random.random()
    size = random.randint(2, 4)
    spoilt = (size,) * len(heaps) if "== 0" not in formula else tuple(random.sample([0, size, size, size, 0], 5))
    here = " and ".join(f"{heap} == {x}" for heap, x in zip(heaps, spoilt, strict=True))
    if draw < 0.2:
        formula = f"({formula}) ^ ({here})"
    elif draw < 0.35 and name == "losing":
        formula = f"({formula}) and max({', '.join(heaps)}) != {size}"
    elif draw < 0.5:
        moves = list(rules.moves)
        for number in random.choice([[random.randrange(len(moves))], range(len(moves))]):
            moves[number] = replace(moves[number], when=f"{moves[number].when} and i + j != {size}")
        rules = replace(rules, moves=tuple(moves))
    return GameClaim(rules, f"{name} == ({formula})", suspects=(spoilt,), ration=_RATION)


def _family(make):
    return lambda random: _claim(random, *make(random))


FAMILIES = {"rings": (_family(_ring), 50), "any heaps": (_family(_any_heaps), 50)}
