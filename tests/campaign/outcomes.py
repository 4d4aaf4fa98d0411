"""Claims about who wins a game of Left and Right, or one with draws; and changes to such a game at one place."""

import itertools
from contextlib import suppress
from dataclasses import dataclass, replace

from tests.brute.games import Move, Rules
from tests.brute.meaning import attempt, compiled
from tests.brute.points import first_points
from tests.brute.surds import Beyond
from tests.campaign.fitting import best_fit, by_cases, by_period
from tests.campaign.games import only_at, with_fault

SIDES = ("left", "right")

_OF_A_HEAP = ["0", "min({}, 1)", "{} % 2", "{} % 3", "min({}, 2)", "min({}, 3)", "{0} % 2 + 2*min({0}, 1)", "{} % 4"]
_KEYS = ["int(a > b) - int(a < b)", "max(-2, min(a - b, 2))", "(a + b) % 2", "(a - b) % 3", "min(a, b) % 2"]
_KEYS += [f"9*({x.format('a')}) + {y.format('b')}" for x, y in itertools.product(_OF_A_HEAP, repeat=2)]
_KEYS += [f"9*({key}) + 2*min(a, 1) + min(b, 1)" for key in _KEYS[:5]]
_OF_A_LIST = [f"{total} {test}" for total in ("len(xs)", "sum(xs)") for test in ("% 2 == 0", "% 2 == 1", "== 0", "> 0")]
_OF_A_LIST += [f"sum(1 - 2*(h % 2) for h in xs) {relation} 0" for relation in ("<", ">", "<=", ">=")]
_OF_A_LIST += [f"len(xs) > 0 and xs[0] % 2 == {r}" for r in (0, 1)] + ["False", "True"]


@dataclass(frozen=True)
class KeyedClaim:
    rules: Rules
    keys: dict[str, str]  # `holds`, or what stands in its place
    assume: str = "True"
    suspects: tuple[tuple, ...] = ()
    known: dict[str, str] | None = None  # textbook formulas, for where no search reaches
    faulty: bool = False
    endless: bool = False

    @property
    def holds(self):
        if self.keys.keys() <= {"number", "nimber"}:
            return f"equals({self.keys.get('number', 0)}, {self.keys.get('nimber', 0)})"
        ((key, text),) = self.keys.items()
        return text if key == "holds" else f"{key} == ({text})"


def owned(random, moves):
    """Each move is Left's, Right's or shared. Not all are shared."""
    owners = random.sample(SIDES, 2) + random.choices([*SIDES, "", ""], k=len(moves))
    if random.random() < 0.1:
        owners[1] = ""
    return tuple(replace(move, by=by) for move, by in zip(moves, owners, strict=False))


def first_positions(rules, count):
    where = compiled(rules.where, rules.names)
    return [p for p in first_points((rules.domain,) * len(rules.names), count) if attempt(where, p)]


def quantities(rules):
    return ["left_wins", "right_wins"] if rules.has_sides else ["winning", "losing", "drawn"]


def fitted(rules, quantity):
    """A condition for where this function of a position is true, as far as it can tell."""
    truths = {}
    for position in first_positions(rules, 14 if rules.splits and len(rules.names) == 1 else 50):
        with suppress(Beyond):
            truths[position] = quantity(position)
    if rules.domain != "nat":
        return best_fit(rules.names, _OF_A_LIST, truths)
    if rules.names == ("n",):
        return by_period({n: truth for (n,), truth in truths.items()})
    return by_cases(rules.names, _KEYS, truths).get(True, "False")


def far_place(random, rules, very):
    """A legal position, if one is soon found, and the condition for being there."""
    if rules.domain != "nat":
        items = [random.randint(0, 2) for _ in range(random.randint(3, 4))]
        return (tuple(items),), f"xs == {items}"
    most = {1: 120, 2: 16}.get(len(rules.position), 7) // (4 if rules.splits else 1)
    most = 10 ** random.randint(3, 12) if very else min(most, 14) if rules.splits else most
    where = compiled(rules.where, rules.names)
    for _ in range(20):
        if where(*(far := tuple(random.randint(most // 3, most) for _ in rules.names))):
            break
    return far, only_at(rules, far)


def region(random, rules):
    if rules.domain != "nat":
        return random.choice(["len(xs) <= 2", "all(h == 1 for h in xs)", "len(xs) % 2 == 0"])
    return f"{random.choice(rules.names)} {random.choice(['% 2 ==', '>', '>=', '<=', '=='])} {random.randint(0, 3) % 3}"


def elsewhere(random, rules):
    """The coordinates of another position, which may be illegal."""
    first, *rest = rules.position
    if rules.domain != "nat":
        return ["xs + [0, 1]"]
    if len(rest) == 1 and random.random() < 0.3:
        return [*rest, first]
    return [f"{first} + {random.choice([-1, 1, 2, 2, 3, 4, 6, 12])}", *rest]


def about_outcomes(random, rules, formulas, there):
    """The keys of a claim and its assumption. Some formulas are spoiled where the condition `there` holds."""
    name, other = random.sample(list(formulas), 2)
    formula, draw = formulas[name], random.random()
    if draw < 0.2:
        formula = f"({formula}) != ({there})"
    elif draw < 0.22:
        formula = f"0 // int(not ({there})) == 0 and ({formula})"
    moved = f"{name}({', '.join(elsewhere(random, rules))})"
    return random.choice(
        [
            *[({name: formula}, "True")] * 5,
            *[({"holds": f"{name} == ({formula}) and {other} == ({formulas[other]})"}, "True")] * 3,
            *[({name: formula}, region(random, rules))] * 2,
            ({"holds": name}, formula),
            ({"holds": f"not {name}"}, f"not ({formula})"),
            ({"holds": f"{name} and not {other}"}, f"({formula}) and not ({formulas[other]})"),
            ({"holds": f"implies({name}, {formula})"}, "True"),
            ({"holds": f"{name} or {other}"}, region(random, rules)),
            ({"holds": f"{moved} == {random.choice([name, name, other])}"}, region(random, rules)),
        ]
    )


def tampered(random, claim):
    """Most often the same claim. Else its rules differ at one position, where they may be illegal or endless."""
    rules, draw = claim.rules, random.random()
    if draw > 0.24:
        return claim
    by = random.choice([*SIDES, *SIDES, ""]) if rules.has_sides else ""
    far, there = far_place(random, rules, very=False)
    changed = replace(claim, suspects=(*claim.suspects, far), known=None)
    if draw < 0.06:  # one more move
        target = random.choice(first_positions(rules, 12) or [far])[: len(rules.position)]
        added = Move(there, tuple(str(list(x) if isinstance(x, tuple) else x) for x in target), by=by)
        return replace(changed, rules=replace(rules, moves=(*rules.moves, added)), faulty=True)
    if draw < 0.12:  # a move is missing, or is another's
        move, *others = random.sample(rules.moves, len(rules.moves))
        moves = [replace(move, when=f"{move.when} and not ({there})")]
        if rules.has_sides and by != move.by:
            moves.append(replace(move, when=f"{move.when} and {there}", by=by))
        return replace(changed, rules=replace(rules, moves=(*others, *moves)))
    if rules.splits or rules.domain != "nat":
        bad = random.choice([rules.position[0], "[-1]" if rules.domain != "nat" else "-1"])
        added = Move(there, (bad, *rules.position[1:]), by=by)
        return replace(changed, rules=replace(rules, moves=(*rules.moves, added)), faulty=True)
    claim = with_fault(random, claim)
    is_endless = claim.endless and not rules.draws and rules.where == "True"
    added = [replace(move, by=by) for move in claim.rules.moves[len(rules.moves) :]]  # one side may loop alone
    return replace(claim, rules=replace(rules, moves=(*rules.moves, *added)), endless=is_endless)
