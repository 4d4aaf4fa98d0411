"""Random games, each with a claim: true formulas, formulas that are wrong at one position, and faulty rules."""

import itertools
from dataclasses import dataclass, replace

from tests.brute.games import Move, Play, Rules
from tests.brute.points import first_points
from tests.campaign.fitting import by_cases


@dataclass(frozen=True)
class GameClaim:
    rules: Rules
    holds: str
    assume: str = "True"
    suspects: tuple[tuple[int, ...], ...] = ()  # positions at which its author knows that something happens
    known: tuple[str, str] | None = None  # an outcome and its textbook formula, for where no search reaches
    faulty: bool = False  # whether the rules were tampered with, which may or may not have broken them
    endless: bool = False  # whether play is known to go on for ever from the suspect position
    ration: int = 0  # of new terms, if its proof needs more than other games'


def taking(names, vector, least="1", most=None, also=""):
    """A move that takes k times the vector."""
    fits = [f"{d}*k <= {v}" if d > 1 else f"k <= {v}" for v, d in zip(names, vector, strict=True) if d > 0]
    when = " and ".join([f"{least} <= k" + f" <= {most}" * bool(most), *fits, *[also] * bool(also)])
    to = tuple(f"{v} - {d}*k" if d else v for v, d in zip(names, vector, strict=True))
    return Move(when, to, ("k",), f"{most or ' + '.join(names)} + 1")


def _subtraction(random):
    """One heap, and moves that may depend on its remainder."""
    moves = []
    for _ in range(random.choice([1, 1, 2, 2, 3])):
        also = random.choice([""] * 6 + ["n % 2 == 0", "n % 3 != 1", "k % 2 == 1", "(n - k) % -3 != 0"])
        amounts = tuple(sorted(random.sample(range(1, 8), random.randint(2, 3))))
        step = random.randint(1, 6)
        moves.append(
            random.choice(
                [
                    taking("n", [random.randint(1, 3)], most=random.randint(1, 4), also=also),
                    Move(f"k in {amounts} and k <= n", ("n - k",), ("k",), "8"),
                    Move(f"-{step} <= k < 0 and n + k >= 0", ("n + k",), ("k",), "8"),
                    Move(f"n >= {step}", (f"n - {step}",)),
                    Move(f"n >= {step} and n % 2 == {step % 2}", (f"n - {step}",)),
                ]
            )
        )
    where = "True"
    if random.random() < 0.2:
        where = f"n >= {(floor := random.randint(1, 4))}"
        moves = [replace(move, when=f"{move.when} and {move.to[0]} >= {floor}") for move in moves]
    return Rules(("n",), tuple(moves), where=where, misere=random.random() < 0.3), None


def _vectors(random):
    """Two heaps. A move may put on the second heap what it takes from the first."""
    vectors = random.sample([(1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2), (1, -1)], random.randint(1, 3))
    moves = tuple(taking("ab", vector, most=random.choice([1, 1, 1, 2, None])) for vector in vectors)
    return Rules(("a", "b"), moves, misere=random.random() < 0.25), None


def _classic(random):
    """A game with a known solution, written with a random unit and offset."""
    d, e, m = random.randint(1, 4), random.randint(1, 4), random.randint(1, 9)
    shift = random.randint(-30, 30)
    heaps = (taking("ab", (d, 0)), taking("ab", (0, e)))
    bachet = Move(f"{shift} < k <= {shift} + m and k - {shift} <= n", (f"n - k + {shift}",), ("k",), "m + 31")
    leave = Move(f"{shift} <= k and 2*(k - {shift}) >= n > k - {shift}", (f"k - {shift}",), ("k",), "n + 31")
    coins = (Move(f"0 <= k <= a - {d}", ("k", "b"), ("k",), "a"), Move("a < k < b", ("a", "k"), ("k",), "b"))
    both = Move(f"0 <= i <= min(a, {d}) and 0 <= j <= min(b, {d}) and i + j > 0", ("a - i", "b - j"), ("i", "j"), "5")
    stairs = (taking("ab", (1, 0), most=m), taking("ab", (-1, 1), most=m))
    limited = (taking("ab", (1, 0), most=m), taking("ab", (0, 1), most=d))
    return random.choice(
        [
            (Rules(("a", "b"), heaps), ("grundy", f"a // {d} ^ b // {e}")),
            (Rules(("a", "b"), heaps), ("losing", f"a // {d} == b // {e}")),
            (
                Rules(("a", "b"), heaps, misere=True),
                ("losing", f"a // {d} == b // {e} if a >= {2 * d} or b >= {2 * e} else a // {d} != b // {e}"),
            ),
            (Rules(("a", "b"), limited), ("grundy", f"a % {m + 1} ^ b % {d + 1}")),
            (Rules(("n",), (bachet,), ("m",), f"m >= {d}"), ("losing", "n % (m + 1) == 0")),
            (Rules(("n",), (bachet,), ("m",), f"1 <= m <= {m}"), ("grundy", "n % (m + 1)")),
            (Rules(("n",), (bachet,), ("m",), f"m >= {d}", True), ("losing", "n % (m + 1) == 1")),
            (Rules(("n",), (leave,), where="n >= 1"), ("losing", "n & (n + 1) == 0")),
            (Rules(("n",), (taking("n", [d], m, m + e),)), ("losing", f"n // {d} % {2 * m + e} < {m}")),
            (Rules(("n",), (taking("n", [d], m, m + e),)), ("grundy", f"n // {d} % {2 * m + e} // {m}")),
            (Rules(("a", "b"), (both,)), ("losing", f"a % {d + 1} == 0 and b % {d + 1} == 0")),
            (Rules(("a", "b"), stairs), ("losing", f"a % {m + 1} == 0")),
            (Rules(("a", "b"), coins, where="a < b"), None),
        ]
    )


def _positions(rules, play, count):
    return [p for p in first_points(("nat",) * len(rules.names), count) if play.where(*p)]


def _fitted(random, rules):
    """An outcome, and the table by remainders that fits the first positions best. It may be wrong later."""
    play, name = Play(rules), random.choice(["losing"] * 2 + ["grundy"] * (not rules.misere))
    seen = _positions(rules, play, 60 if len(rules.names) == 1 else 90)
    values = {p: int(play.outcome(p)[name == "grundy"]) for p in seen}
    if len(rules.names) == 1:
        keys = [f"n % {m}{early}" for early in ("", " if n >= 8 else -1 - n") for m in range(1, 21)]
    else:
        keys = [f"{term} % {m}" for m in range(1, 5) for term in ("a", "b", "(a + b)", "min(a, b)", "(a - b)")]
        keys += [f"a % {m} * 9 + b % {k}" for m, k in itertools.product(range(2, 5), repeat=2)] + ["int(a == b)"]
    cases = by_cases(rules.names, keys, values)
    if name == "losing":
        return name, cases.get(1, "False")
    return name, " else ".join([*[f"{value} if {test}" for value, test in cases.items()], "0"])


def far_position(random, rules, very):
    most = 10 ** random.randint(3, 12) if very else 400 if len(rules.names) == 1 else 22
    return tuple(random.randint(most // 3, most) if name in rules.position else 4 for name in rules.names)


def only_at(rules, position):
    return " and ".join(f"{name} == {x}" for name, x in zip(rules.names, position, strict=True))


def with_fault(random, claim):
    """The claim about rules with one more move, which may be illegal, undefined, or part of an endless play."""
    rules = claim.rules
    first, *rest = rules.position
    far = far_position(random, rules, very=random.random() < 0.5)
    here, after = only_at(rules, far), (far[0] + 1, *far[1:])
    move, climb = random.choice(rules.moves), Move(f"{first} >= {far[0]}", (f"{first} + {random.randint(1, 3)}", *rest))
    added = random.choice(
        [
            [Move(here, rules.position)],
            [Move(here, (f"{first} + 1", *rest)), Move(only_at(rules, after), (f"{first} - 1", *rest))],
            [climb],
            [Move(here, (f"{first} - {far[0] + 1}", *rest))],
            [Move(here, (f"{first} // ({first} - {far[0]})", *rest))],
            [replace(move, when=f"0 // ({first} - {far[0]}) == 0 and {move.when}")],
            [replace(move, when=move.when.replace("1 <= k", "0 <= k"))],
            [replace(move, when=move.when.rpartition(" and ")[0] or "True")],
            [replace(move, to=(f"{move.to[0]} - 1", *move.to[1:]))],
        ]
    )
    rules = replace(rules, moves=(*rules.moves, *added))
    return replace(claim, rules=rules, suspects=(far,), known=None, faulty=True, endless=added == [climb])


def _claim(random, rules, known):
    name, formula = known or _fitted(random, rules)
    far, draw = far_position(random, rules, very=bool(known) and random.random() < 0.6), random.random()
    if draw < 0.22:
        formula = f"({formula}) ^ ({only_at(rules, far)})"
    elif draw < 0.25:
        undefined = f"0 // ({rules.names[0]} - {far[0]})"
        formula = f"({formula}) + {undefined}" if name == "grundy" else f"{undefined} == 0 and ({formula})"
    elif draw < 0.35:  # a legal move that exists at one position only
        far, known = far_position(random, rules, very=False), None
        target = random.choice(_positions(rules, Play(rules), 25))[: len(rules.position)]
        rules = replace(rules, moves=(*rules.moves, Move(only_at(rules, far), tuple(map(str, target)))))
    forms = [(f"{name} == ({formula})", "True")] * 5
    forms += [(f"{name} == ({formula})", f"{rules.names[0]} {random.choice(['% 2 ==', '>', '>=', '<'])} {far[0] % 3}")]
    if name == "losing":
        forms += [("losing", formula), ("not losing", f"not ({formula})")]
    else:
        forms += [(f"losing == (({formula}) == 0)", "True"), (f"grundy <= ({formula})", "True")]
    claim = GameClaim(rules, *random.choice(forms), (far,), known)
    return with_fault(random, claim) if draw > 0.85 else claim


def _family(make):
    return lambda random: _claim(random, *make(random))


# Each family, with its share of the games.
FAMILIES = {
    "one heap": (_family(_subtraction), 50),
    "two heaps": (_family(_vectors), 20),
    "classics": (_family(_classic), 30),
}
