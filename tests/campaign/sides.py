"""Random games of Left and Right, each with a claim about who wins or about what the positions equal."""

import itertools
import re
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce
from operator import xor

from tests.brute.games import Move, Rules
from tests.brute.sides import SidesPlay
from tests.campaign import outcomes
from tests.campaign.fitting import best_fit, by_progressions
from tests.campaign.games import only_at, taking
from tests.campaign.outcomes import SIDES, KeyedClaim, owned

_MULTIPLES = ["0", "{}", "-{}", "({} // 2)", "-({} // 2)"]
_NUMBERS = [f"{x.format('a')} + {y.format('b')}" for x, y in itertools.product(_MULTIPLES, repeat=2)]
_NUMBERS += ["(b - 1 if a == 1 else b//2 - 1)", "(a - b)/2"]
_NIMBERS = ["0", "a", "b", "a % 2", "b % 2", "a % 3", "b % 3", "(a + b) % 2", "a ^ b", "min(a, b) % 2"]
_LIST_NUMBERS = ["0", *[f"{s}sum({each} for h in xs)" for s in ("", "-") for each in ("1 - 2*(h % 2)", "h", "h % 2")]]
_LIST_NIMBERS = ["0", "len(xs) % 2", "sum(xs) % 2"]


def _left(move):
    return replace(move, by="left")


def _right(move):
    return replace(move, by="right")


def _one_heap(random):
    def move():
        step, also = random.randint(1, 4), random.choice(["True"] * 4 + ["n % 2 == 0", "n % 2 == 1", "n % 3 != 1"])
        amounts = tuple(sorted(random.sample(range(1, 6), 2)))
        return random.choice(
            [
                *[Move(f"n >= {step} and {also}", (f"n - {step}",))] * 3,
                Move(f"k in {amounts} and k <= n", ("n - k",), ("k",), "5"),
                taking("n", [random.randint(1, 2)], most=random.randint(1, 3), also=also),
                Move(f"0 <= k < n and k % 2 == {step % 2}", ("k",), ("k",), "n"),
                Move(f"n >= {step} and {also}", (str(random.randrange(step)),)),
            ]
        )

    moves, where = owned(random, [move() for _ in range(random.choice([2, 2, 3]))]), "True"
    if random.random() < 0.15:
        where = f"n <= {random.randint(5, 200)}"
    return Rules(("n",), moves, where=where, misere=random.random() < 0.25), None


def _two_heaps(random):
    vectors = random.choices([(1, 0), (0, 1)] * 3 + [(1, 1), (2, 0), (0, 2), (1, -1)], k=random.choice([2, 2, 3]))
    moves = [taking("ab", vector, most=random.choice([1, 1, 1, 2, None])) for vector in vectors]
    return Rules(("a", "b"), owned(random, moves), misere=random.random() < 0.25), None


def _solved(random):
    """A game with a known solution, written with random units."""
    d, e, m = random.randint(1, 3), random.randint(1, 3), random.randint(1, 4)
    own = (_left(taking("ab", (d, 0), most=random.choice([1, m, None]))), _right(taking("ab", (0, e), most=m)))
    three = (_left(taking("abc", (d, 0, 0), most=1)), _right(taking("abc", (0, 1, 0), most=1)))
    nim, limited = Move("0 <= k < b", ("a", "k"), ("k",), "b"), taking("abc", (0, 0, 1), most=m)
    stalk = (Move("0 <= k < a", ("k", "0"), ("k",), "a", by="left"), _right(nim))
    halves = (Move("n >= 1", ("0",), by="left"), Move("n >= 2", ("n - 1",), by="right"))
    short = Move("a >= 1", ("0", "b"), by="left"), Move("a >= 2", ("a - 1", "b"), by="right"), nim
    fixed = (Move("p <= n", ("n - p",), by="left"), Move("q <= n", ("n - q",), by="right"))
    spare = (Move("p <= n", ("n - p",), by="right"), Move("False", ("n",), by="left"))
    sign, side = random.choice([("", "left"), ("-", "right")])
    return random.choice(
        [
            (Rules(("a", "b"), own), {"number": f"a // {d} - b // {e}"}),
            (Rules(("a", "b", "c"), (*three, limited)), {"number": f"a // {d} - b", "nimber": f"c % {m + 1}"}),
            (
                Rules(("a", "b"), (replace(taking("ab", (d, 0), most=1), by=side), nim)),
                {"number": f"{sign}(a // {d})", "nimber": "b"},
            ),
            (Rules(("a", "b"), stalk), {"number": "-b if a == 0 else a - 1 + 1/2**b"}),
            (Rules(("a", "b"), stalk, where=f"b <= {m}"), {"number": "-b if a == 0 else a - 1 + 1/2**b"}),
            (Rules(("n",), halves), {"number": "0 if n == 0 else 1/2**(n - 1)"}),
            (
                Rules(("a", "b"), short, where=f"a <= {min(m, 3)}"),
                {"number": "1/4 if a == 3 else 1/2 if a == 2 else a", "nimber": "b"},
            ),
            (Rules(("n",), spare, ("p",), f"1 <= p <= {m}"), {"number": "-(n // p)"}),
            (
                Rules(("n",), fixed, ("p", "q"), f"p >= {d} and q >= {e}"),
                {"left_wins": "n % (p + q) >= p", "right_wins": "n % (p + q) >= q"},
            ),
            (
                Rules(("n",), fixed, ("p", "q"), f"p >= {d} and q >= 1", misere=True),
                {"left_wins": "n % (p + q) < p", "right_wins": "n % (p + q) < q"},
            ),
        ]
    )


def _no_numbers(random):
    """Numbers, and then some positions with random options: ups, switches and the like. `b` is a heap of Nim."""
    first = random.randint(4, 6)
    moves = [Move("a == 1 or a == 3", ("0", "b"), by="left"), Move("a == 2", ("0", "b"), by="right")]
    moves += [Move("a == 3", ("1", "b"), by="right"), Move(f"4 <= a <= {first}", ("0", "b"))]  # 1, -1, 1/2, and *
    for side in SIDES:
        target = random.choice(["0", "0", "0", "1", "2", "3", "4", "a - 1", "a - 1", "a - 2"])
        moves.append(Move(f"a > {first}", (target, "b"), by=side))
    if random.random() < 0.4:
        return Rules(("a", "b"), (*moves, Move("0 <= k < b", ("a", "k"), ("k",), "b")), where="a <= 8"), None
    moves = [replace(move, when=move.when.replace("a", "n"), to=(move.to[0].replace("a", "n"),)) for move in moves]
    return Rules(("n",), tuple(moves), where=random.choice(["True", "n <= 9"])), None


def _splitting(random):
    least, taken = random.randint(1, 2), random.randint(1, 2)
    if random.random() < 0.4:
        cuts = (
            Move(f"1 <= k <= b - {least}", choose=("k",), reach="b", into=(("a", "k"), ("a", "b - k")), by="left"),
            Move("1 <= k < a", choose=("k",), reach="a", into=(("k", "b"), ("a - k", "b")), by="right"),
        )
        return Rules(("a", "b"), cuts, where=f"1 <= a <= {random.randint(1, 3)} and b >= 1"), None
    split = Move(f"{least} <= k <= n - {least}", choose=("k",), reach="n", into=(("k",), ("n - k",)))
    others = [
        Move(f"n >= {taken}", (f"n - {taken}",)),
        Move(f"n == {taken}", into=()),
        Move(f"n >= {taken}", into=((f"n - {taken}",),) * 2),
        Move(f"n > {taken}", into=((str(taken),), (f"n - {taken}",))),
    ]
    moves = random.sample([split, random.choice(others)], 2)
    return Rules(("n",), owned(random, moves), misere=random.random() < 0.15), None


def _on_a_list(random):
    """Left has the even items, and Right the odd."""
    when, to = random.choice(
        [
            ("0 <= i < len(xs)", "xs[:i] + xs[i + 1:]"),
            ("0 <= i < len(xs)", "xs[:i]"),
            ("i == 0 and len(xs) > 0", "xs[1:]"),
            ("0 <= i < len(xs) and xs[i] > 0", "xs[:i] + [xs[i] - 1] + xs[i + 1:]"),
        ]
    )
    moves = [Move(f"{when} and xs[i] % 2 == {r}", (to,), ("i",), "len(xs)", by=by) for r, by in enumerate(SIDES)]
    if random.random() < 0.5:
        moves[1] = replace(moves[1], to=(random.choice(["xs[:i] + xs[i + 1:]", "xs[:i]", "xs[i + 1:]"]),))
    where = random.choice(["True", "True", f"len(xs) <= {random.randint(3, 5)}"])
    return Rules(("xs",), tuple(moves), where=where, misere=random.random() < 0.2, domain="list[nat]"), None


def _simplest(lefts, rights):
    """The first number on the way down the tree that none of Left's values reaches, and none of Right's undercuts."""
    if any(x > y or (x == y and 0 in (j, k)) for x, j in set(lefts) for y, k in set(rights)):
        return None
    number, low, high = Fraction(0), None, None
    while True:
        is_small = any(x > number or (x, k) == (number, 0) for x, k in lefts)
        is_large = any(x < number or (x, k) == (number, 0) for x, k in rights)
        if not is_small and not is_large:
            return number
        low, high = (number, high) if is_small else (low, number)
        number = low + 1 if high is None else high - 1 if low is None else (low + high) / 2


def _likely_values(play, heat):
    """A function for a position's number and nimber. For a switch or an up, it gives something of like stops."""

    def added(parts):
        return sum(value(part)[0] for part in parts), reduce(xor, [value(part)[1] for part in parts], 0)

    @cache
    def value(position):
        lefts, rights = (list(map(added, play.left_by(position, side))) for side in SIDES)
        if (number := _simplest(lefts, rights)) is not None:
            return number, 0
        high, low = max(lefts)[0], min(rights)[0]
        nimbers = {k for x, k in lefts if x == low == high}
        return low + heat * (high - low), min(set(range(len(nimbers) + 1)) - nimbers)

    return value


def _fitted_value(random, rules):
    """Formulas for the number and the nimber, and where they are said to hold: at times, just at one position."""
    value = _likely_values(SidesPlay(rules), random.choice([0, Fraction(1, 2), 1]))
    positions = outcomes.first_positions(rules, 45)
    numbers, nimbers = ({position: value(position)[part] for position in positions} for part in (0, 1))
    if random.random() < 0.3:
        position = random.choice(positions[: 10 if rules.splits else 24])
        there = only_at(rules, position) if rules.domain == "nat" else f"xs == {list(position[0])}"
        return str(numbers[position]), str(nimbers[position]), there
    if rules.names != ("n",):
        offered = (_NUMBERS, _NIMBERS) if rules.domain == "nat" else (_LIST_NUMBERS, _LIST_NIMBERS)
        if rules.where == "a <= 8":
            firsts = [" else ".join(f"{value((a, 0))[part]} if a == {a}" for a in range(9)) for part in (0, 1)]
            return f"{firsts[0]} else 0", f"({firsts[1]} else 0) ^ b", "True"
        return best_fit(rules.names, offered[0], numbers), best_fit(rules.names, offered[1], nimbers), "True"
    values = [value((n,)) for n in range(45)] if rules.where == "True" else None
    values = values or [*map(value, positions), *[value(positions[-1])] * 45][:45]
    (number, scope), (nimber, also) = (by_progressions(part) for part in zip(*values, strict=True))
    return [re.sub(r"\bm\b", "n", text) for text in (number, nimber, also if scope == "True" else scope)]


def _about_values(random, rules, number, nimber, assume, there):
    draw = random.random()
    if draw < 0.14:
        number = f"({number}) + ({random.choice(['1', '-1', '1/2', '-1/4', '1/1024', '1/3'])} if {there} else 0)"
    elif draw < 0.21:
        nimber = f"({nimber}) + ({random.choice([1, 1, 2, -1])} if {there} else 0)"
    elif draw < 0.26:  # for every position, but with the same outcome or the same stops
        number, nimber = random.choice([(f"({number})/3", nimber), (f"2*({number})", nimber), (number, "0")])
    keys = {key: text for key, text in {"number": number, "nimber": nimber}.items() if text != "0"} or {"number": "0"}
    moved = dict(zip(rules.position, outcomes.elsewhere(random, rules), strict=True))
    far = re.sub(r"\w+", lambda word: f"({moved[word[0]]})" if word[0] in moved else word[0], f"{number}, {nimber}")
    return random.choice(
        [
            *[(keys, assume)] * 9,
            *[(keys, f"{assume} and {outcomes.region(random, rules)}")] * 2,
            ({"holds": f"equals({far}, {', '.join(moved.values())})"}, assume),
            ({"holds": f"not equals(({number}) + {random.choice(['1/3', '1/2', '0'])}, {nimber})"}, assume),
            ({"holds": f"equals(0) == (({number}) == 0 and ({nimber}) == 0)"}, assume),
            ({"holds": f"equals({number}, {nimber}) and left_wins == (({number}) > 0)"}, assume),
        ]
    )


def _with_outcomes(known):
    """From the values follows who wins."""
    if known is None or "number" not in known:
        return known
    number, nimber = known["number"], known.get("nimber", "0")
    fuzzy = "" if nimber == "0" else f" or ({number}) == 0 and ({nimber}) > 0"
    return known | {"nimber": nimber, "left_wins": f"({number}) > 0{fuzzy}", "right_wins": f"({number}) < 0{fuzzy}"}


def _claim(random, rules, known, share_of_values):
    known = _with_outcomes(known)
    is_huge = bool(known) and "**" not in known.get("number", "") and random.random() < 0.5
    far, there = outcomes.far_place(random, rules, very=is_huge)
    if not rules.misere and (not known or "number" in known) and random.random() < share_of_values:
        value = (known["number"], known["nimber"], "True") if known else _fitted_value(random, rules)
        keys, assume = _about_values(random, rules, *value, there)
    else:
        play, names = SidesPlay(rules), outcomes.quantities(rules)
        formulas = {name: known[name] if known else outcomes.fitted(rules, getattr(play, name)) for name in names}
        keys, assume = outcomes.about_outcomes(random, rules, formulas, there)
        if random.random() < 0.05:
            rules, known = replace(rules, misere=not rules.misere), None
    return outcomes.tampered(random, KeyedClaim(rules, keys, assume, (far,), known))


def _family(make, share_of_values):
    return lambda random: _claim(random, *make(random), share_of_values)


FAMILIES = {
    "one heap, two sides": (_family(_one_heap, 0.4), 30),
    "two heaps, two sides": (_family(_two_heaps, 0.4), 15),
    "known values": (_family(_solved, 0.75), 30),
    "ups and switches": (_family(_no_numbers, 0.85), 13),
    "sides that split": (_family(_splitting, 0.65), 8),
    "sides on a list": (_family(_on_a_list, 0.5), 4),
}
