"""Claims about some positions of a game: for strategy stealing, and for a formula on what those positions reach.

Also formulas with a quantifier over an exponent.
"""

from tests.brute.games import Move, Rules
from tests.campaign.games import GameClaim, taking

_RATION = 30_000


def _bar(random):
    """Chomp on two or three rows. A limit on a bite can leave nothing to steal."""
    names, least = random.choice(["ab", "ab", "abc"]), random.randint(0, 1)
    moves = []
    for row, x in enumerate(names):
        limit = f" and {x} - u <= {random.randint(1, 9)}" * (random.random() < 0.2)
        to = tuple(y if other < row else f"min({y}, u)" for other, y in enumerate(names))
        moves.append(Move(f"{least * (row == 0)} <= u < {x}{limit}", to, ("u",), x))
    where = f"{' >= '.join(names)} and a >= {least}"
    rules = Rules(tuple(names), tuple(moves), where=where, misere=random.random() < 0.4)
    gap = random.choice([0, 0, 0, 1, 2])
    assume = f"a == {' == '.join(f'{x} + {gap}' for x in names[1:])} and b >= {random.randint(0, 3)}"
    return GameClaim(rules, "not losing", assume, ration=_RATION)


def _race(random):
    """Count up to n. The claim is about the start alone."""
    most, start = random.randint(1, 6), random.randint(0, 3)
    rules = Rules(("p",), (Move(f"1 <= k <= {most} and p + k <= n", ("p + k",), ("k",), "7"),), ("n",), "p <= n")
    far = start + (most + 1) * random.randint(10, 60)
    spoiled = random.choice(["", "", f" and n != {far}", f" or n == {far + 1}"])
    holds = f"losing == ((n - {start}) % {most + 1} == 0{spoiled})"
    return GameClaim(rules, holds, f"p == {start}", ((start, far), (start, far + 1)), ration=_RATION)


def _row(random):
    """One row of Wythoff's game, or of a game with other diagonals. It has just one losing position."""
    diagonal = random.choice([(1, 1), (1, 2), (2, 1), (2, 2)])
    rules = Rules(("a", "b"), tuple(taking("ab", vector) for vector in [(1, 0), (0, 1), diagonal]))
    row = random.randint(1, 3)
    return GameClaim(rules, f"losing == (b == {random.randint(0, 2 * row + 1)})", f"a == {row}", ration=_RATION)


def _dividing(random):
    """Divide by 2 to `most`, rounding up. The losing heaps lie in stretches between powers."""
    most = random.randint(2, 5)
    rules = Rules(("n",), (Move(f"2 <= k <= {most} and n >= 2", ("(n + k - 1)//k",), ("k",), "6"),), where="n >= 1")
    low, base = most + random.choice([0, 0, 0, 1, -1]), 2 * most
    bound = random.choice(["bit_length(n)", "bit_length(n)", "4"])
    holds = f"losing == (n == 1 or any({low}*{base}**j < n <= {base}**(j + 1) for j in range({bound})))"
    return GameClaim(rules, holds, suspects=((most * base**4 + 1,),), ration=4 * _RATION)


FAMILIES = {"stealing": (_bar, 50), "from the start": (_race, 25), "one row": (_row, 25), "exponents": (_dividing, 25)}
