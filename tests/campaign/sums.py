"""Random games whose moves split, each with a claim: the formula that fits the first positions, or a near miss."""

from contextlib import suppress
from dataclasses import replace

from tests.brute.games import Move, Rules, SumPlay
from tests.brute.points import first_points
from tests.brute.surds import Beyond
from tests.campaign.fitting import best_fit, stated
from tests.campaign.games import GameClaim

_LASKER = "0 if n == 0 else n - 1 if n % 4 == 0 else n + 1 if n % 4 == 3 else n"


def _split(random):
    taken, least = random.choice([0, 0, 0, 1, 1, 2, 3]), random.choice([1, 1, 1, 2])
    least -= bool(taken) and random.random() < 0.5
    also = random.choice(["True"] * 5 + ["2*k <= n", "2*k != n", "k % 2 == 1", "n % 2 == 0", "k <= 2"])
    rest = f"n - {taken} - k"
    in_two = Move(f"{least} <= k and {rest} >= {least} and {also}", choose=("k",), reach="n", into=(("k",), (rest,)))
    others = [
        Move(f"n >= {taken + 1}", into=((f"n - {taken + 1}",),) * random.choice([2, 3])),
        Move("n >= 2", into=(("n // 2",), ("n - n // 2",))),
        Move("n >= 2", into=(("n - 1",), ("n - 2",))),
        Move("1 <= j <= k and j + k < n", choose=("j", "k"), reach="n", into=(("j",), ("k",), ("n - j - k",))),
        Move(f"0 <= k < n and n - k <= {taken + 1}", choose=("k",), reach="n", into=(("k",), ("k // 2",))),
    ]
    return random.choice([in_two] * 7 + others)


def _one_heap(random):
    step = random.randint(1, 4)
    plain = [
        Move("0 <= k < n", ("k",), ("k",), "n"),
        Move(f"1 <= k <= {step} and k <= n", ("n - k",), ("k",), "4"),
        Move(f"n >= {step}", (f"n - {step}",)),
        Move(f"n == {step}", into=()),
        Move(f"n >= {step}", into=()),
        _split(random),
    ]
    moves = (_split(random), *random.sample(plain, random.choice([0, 1, 1, 2])))
    keys = [f"n % {m}{early}" for early in ("", " if n >= 3 else -1 - n") for m in range(1, 7)]
    return Rules(("n",), moves, misere=random.random() < 0.3), keys, ["n", "max(n - 1, 0)", "n // 2", _LASKER]


def _bars(random):
    least, also = random.choice([1, 1, 2]), random.choice(["True", "True", "2*k <= a", "k == 1", "b % 2 == 1"])
    down = Move(f"{least} <= k <= a - {least} and {also}", choose=("k",), reach="a", into=(("k", "b"), ("a - k", "b")))
    across = random.choice(
        [
            Move("1 <= k < b", choose=("k",), reach="b", into=(("a", "k"), ("a", "b - k"))),
            Move(f"b > {least}", ("a", f"b - {least}")),
            Move("a > 1 and b > 1", into=(("a - 1", "1"), ("1", "b - 1"))),
        ]
    )
    keys = ["a * b % 2", "(a + b) % 2", "a % 2 * 2 + b % 2", "a % 3 * 3 + b % 3", "a % 4 * 4 + b % 4"]
    return Rules(("a", "b"), (down, across), where="a >= 1 and b >= 1", misere=random.random() < 0.25), keys, []


def _tables(rules, values, keys):
    """For each key, the values by cases."""
    for key in keys:
        place, table = eval(f"lambda {', '.join(rules.names)}: {key}"), {}
        for position, value in values.items():
            table.setdefault(place(*position), int(value))
        yield " else ".join([*[f"{value} if ({key}) == {k}" for k, value in table.items() if value], "0"])


def _with_fault(random, claim):
    """One more move, at one position, with a part that is illegal or no smaller."""
    rules, (far,) = claim.rules, claim.suspects
    first, *rest = rules.position
    here = " and ".join(f"{name} == {x}" for name, x in zip(rules.names, far, strict=True))
    bad = (random.choice([first, f"{first} - {far[0] + 1}", f"1 // ({first} - {far[0]})"]), *rest)
    parts = [bad, ("1",) * len(rules.position)]
    added = Move(here, into=tuple(random.sample(parts, 2)))
    return replace(claim, rules=replace(rules, moves=(*rules.moves, added)), faulty=True)


def _claim(random, rules, keys, formulas):
    play, values = SumPlay(rules), {}
    name = "losing" if rules.misere or random.random() < 0.4 else "grundy"
    with suppress(Beyond):
        for position in first_points(("nat",) * len(rules.names), 10 if len(rules.names) == 1 else 36):
            if play.where(*position):
                values[position] = play.outcome(position)[name == "grundy"]
    formulas = [*formulas, *_tables(rules, values, keys)]
    if name == "losing":
        formulas = [f"({formula}) != 0" for formula in formulas]
    formula = best_fit(rules.names, formulas, values)
    far = (random.randint(5, 13),) if len(rules.names) == 1 else (random.randint(2, 5), random.randint(2, 3))
    draw = random.random()
    if draw < 0.25:
        formula = f"({formula}) ^ ([{', '.join(rules.names)}] == {list(far)})"
    holds, assume = stated(random, name, formula)
    if draw > 0.85 and len(rules.names) == 1:
        holds, assume = f"{name}(n + {random.choice([-2, 1, 2, 2, 3, 4, 6])}) == {name}", f"n >= {random.randint(0, 4)}"
    claim = GameClaim(rules, holds, assume, (far,))
    return _with_fault(random, claim) if 0.25 <= draw < 0.33 else claim


FAMILIES = {
    "a heap that splits": (lambda random: _claim(random, *_one_heap(random)), 85),
    "a bar that breaks": (lambda random: _claim(random, *_bars(random)), 15),
}
