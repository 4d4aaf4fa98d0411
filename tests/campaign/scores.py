"""Claims about random games for points: what the first positions suggest, and near misses."""

import itertools
from dataclasses import dataclass, replace
from fractions import Fraction

from tests.brute.points import first_points
from tests.brute.scores import Play, Rules
from tests.campaign import scoring
from tests.campaign.fitting import by_progressions

_SEEN = 40  # heaps that a formula is fitted to
_SETTINGS = {"q": [Fraction(1, 2), Fraction(1, 3)], "N": [0, 1, 4, 5], "s": [1, 2, 3], "heads": [0, 1]}


@dataclass(frozen=True)
class ScoreClaim:
    rules: Rules
    holds: str
    assume: str = "True"
    suspects: tuple[tuple, ...] = ()
    faulty: bool = False
    endless: bool = False


def _quantity(random, players):
    """Its text, and its value from the seats' points."""
    seat = random.randrange(players)
    choices = [(f"points({seat})", lambda points: points[seat])] * 2
    choices += [("points(0)", lambda points: points[0]), (_total(players), sum)]
    if players == 2:
        choices += [("lead", lambda points: points[0] - points[1])] * 5
    return random.choice(choices)


def _total(players):
    return " + ".join(f"points({seat})" for seat in range(players))


def _settings(play, rules):
    """Legal values for all but the first coordinate."""
    settings = itertools.product(*[_SETTINGS[name] for name in rules.names[1:]])
    return [rest for rest in settings if play.where(0, *rest)]


def _formula(random, rules, play):
    text, value = _quantity(random, rules.players)
    rest = random.choice(_settings(play, rules))
    formula, scope = by_progressions([value(play.points((m, *rest))) for m in range(_SEEN)])
    fixed = [f"{name} == {x}" for name, x in zip(rules.names[1:], rest, strict=True) if random.random() < 0.9]
    if "N" in rules.names and play.where(0, 0) and play.where(0, 1) and random.random() < 0.6:
        ends = [by_progressions([value(play.points((m, bonus))) for m in range(_SEEN)])[0] for bonus in (0, 1)]
        formula, fixed = f"(1 - N)*({ends[0]}) + N*({ends[1]})", ["0 <= N <= 1"]
    return text, "==", formula, " and ".join([scope, *fixed])


def _bound(random, rules, play):
    """The tightest of some simple bounds at the first positions; an equation, if one holds."""
    text, value = random.choice([_quantity(random, rules.players), (_total(rules.players), sum)])
    points = [p for p in first_points(tuple(rules.domains.values()), 60) if play.where(*p)]
    size_text, size = ("sum(xs)", sum) if "xs" in rules.names else ("m", int)
    for formula, expected in [(size_text, size), (f"int({size_text} >= 1)", lambda x: int(size(x) >= 1))]:
        if all(value(play.points(p)) == expected(p[0]) for p in points):
            return text, "==", formula, "True"
    slope, relation = random.choice([(0, ">="), (0, ">="), (0, "<="), (1, "<="), (3, "<="), (-1, ">=")])
    gaps = [value(play.points(p)) - slope * size(p[0]) for p in points]
    return text, relation, f"{slope}*{size_text} + {min(gaps) if relation == '>=' else max(gaps)}", "True"


def _shift(random, rules, play):
    """A claim about two positions."""
    seat, step, rest = random.randrange(rules.players), random.randint(1, 4), random.choice(_settings(play, rules))
    gain = play.points((9 + step, *rest))[seat] - play.points((9, *rest))[seat]
    there = ", ".join([f"m + {step}", *list(rules.position)[1:]])
    return f"points({seat}, {there})", "==", f"points({seat}) + {gain}", f"m >= {random.randint(0, 4)}"


def _claim(random, rules):
    play = Play(rules, ties_go_last=random.random() < 0.12)
    if "xs" in rules.names:
        far = [random.randint(0, 4) for _ in range(random.randint(2, 4))]
        make, there, suspects = _bound, f"xs == {far}", ((tuple(far),),)
    else:
        far = random.choice([random.randint(1, 6), random.randint(20, 45), random.randint(20, 45)])
        make, there = random.choice([_formula] * 6 + [_bound] * 4 + [_shift]), f"m == {far}"
        suspects = tuple((m, *rest) for rest in _settings(play, rules) for m in (far, far + 1))
    text, relation, formula, assume = make(random, rules, play)
    claim, draw = ScoreClaim(rules, f"{text} {relation} ({formula})", assume, suspects), random.random()
    if draw < 0.14:
        error = {"==": "1/1000", ">=": "1000", "<=": "-1000"}[relation]
        return replace(claim, holds=f"{claim.holds} + ({error} if {there} else 0)")
    if draw < 0.21:  # the rules are sound, but differ at one place
        first, *others = rules.moves
        key, change = random.choice([("score", "7"), ("score", "-1/2"), ("next", "1")])
        outcomes = [replace(o, **{key: f"({getattr(o, key)}) + {change}*int({there})"}) for o in first.outcomes]
        return replace(claim, rules=replace(rules, moves=(replace(first, outcomes=tuple(outcomes)), *others)))
    if draw < 0.31:
        return replace(claim, rules=scoring.spoiled(random, rules, there), faulty=True)
    return claim


def _family(make):
    return lambda random: _claim(random, make(random))


FAMILIES = {
    "taking for points": (_family(scoring.taking), 28),
    "ties": (_family(scoring.ties), 14),
    "tosses": (_family(scoring.tossing), 24),
    "a toss or a sure move": (_family(scoring.gambling), 8),
    "a coin before each move": (_family(scoring.coin), 10),
    "a limit or a bonus": (_family(scoring.with_parameter), 11),
    "a row of prizes": (_family(scoring.row), 5),
}
