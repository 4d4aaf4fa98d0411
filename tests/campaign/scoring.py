"""Random rules of games for points."""

from dataclasses import replace

from tests.brute.scores import Move, Outcome, Rules

HEAP = {"m": "nat"}
_CHANCES = ["1/2", "1/2", "1/3", "2/3", "1/4"]


def _players(random):
    return random.choice([1, 2, 2, 2, 3, 3, 4])


def _next(random, condition="m % 3 == 0"):
    return random.choice(["1"] * 7 + ["0", "2", "-1", f"0 if {condition} else 1", f"2 if {condition} else -1"])


def _score(random, taken):
    """Scores that count only some moves make for ties."""
    last = f"int({taken} == m)"
    return random.choice([taken] * 3 + [last] * 3 + [f"-{last}", "1", f"({taken}) % 2", f"{taken} + 2*{last}"])


def _take(random):
    most, step = random.randint(2, 3), random.randint(1, 4)
    amounts = tuple(random.sample(range(1, 6), 2))
    choose, when, taken, reach = random.choice(
        [
            *[("k", f"1 <= k <= {most} and k <= m", "k", "3")] * 3,
            *[("", f"m >= {step}", str(step), "0")] * 2,
            ("k", f"k in {amounts} and k <= m", "k", "5"),
            ("k", f"-{most} <= k < 0 and m + k >= 0", "(-k)", "3"),
            ("k", f"0 <= k < m and m - k <= {most}", "(m - k)", "m"),
            ("k", "1 <= k <= 1 + m % 3 and k <= m", "k", "3"),
            ("k", "1 <= k <= m", "k", "m"),
            ("jk", "0 <= j <= 1 and 0 <= k <= 1 and 1 <= j + 2*k <= m", "(j + 2*k)", "1"),
            ("jk", "1 <= j <= 2 and 0 <= k <= 2 - j and j + 2*k <= m", "(j + 2*k)", "2"),
        ]
    )
    seats = _next(random, random.choice(["m % 2 == 0", "m % 3 == 0", f"{taken} == 2"]))
    return Move(when, (Outcome((f"m - {taken}",), _score(random, taken), seats),), tuple(choose), reach)


def taking(random):
    return Rules(HEAP, tuple(_take(random) for _ in range(random.choice([1, 1, 2]))), _players(random), {})


def ties(random):
    """The mover gains the same whatever it does, and so settles who of the others moves next."""
    players = random.choice([3, 3, 4])
    choose, when, seats, reach = random.choice(
        [
            ("k", "1 <= k <= 2", "k", "2"),
            ("k", "-2 <= k <= -1", "k", "2"),
            ("k", "1 + m % 2 <= k <= 2", "k", "2"),
            ("k", "m <= k <= m + 1", "1 + k % 2", "m + 1"),
            ("k", "1 <= k <= m", "2 if k == 1 else 1", "m"),
            ("jk", "0 <= j <= 1 and 0 <= k <= 1 and j + k == 1", "1 + j", "1"),
            ("jk", "0 <= j <= 1 and 1 - j <= k <= 1", "1 + k", "1"),
        ]
    )
    score = random.choice(["int(m == 1)", "int(m == 1)", "int(m <= 2)", "1", "m % 2"])
    moves = [Move(f"m >= 1 and {when}", (Outcome(("m - 1",), score, seats),), tuple(choose), reach)]
    if random.random() < 0.5:
        also = Move(f"m >= {random.randint(1, 3)}", (Outcome(("m - 1",), score, random.choice(["1", "2", "-1"])),))
        moves.insert(random.randint(0, 1), also)
    return Rules(HEAP, tuple(moves), players, {})


def _chance(random):
    """A chance below 1, the parameters, and what they satisfy."""
    if random.random() < 0.35:
        return "q", {"q": "real"}, random.choice(["0 < q < 1", "0 <= q < 1"])
    if random.random() < 0.1:
        return "1/(s + 2)", {"s": "nat"}, "True"
    return random.choice([*_CHANCES, "(m % 2)/2", "(1/2 if m <= 3 else 0)"]), {}, "True"


def tossing(random):
    """One way to move, which may stay in place: everywhere, or at some positions."""
    chance, parameters, where = _chance(random)
    to = random.choice(["m"] * 5 + ["m - m % 2", "m if m == 3 else m - 1", "max(m - 2, 0)", "m - 1", "0"])
    first = Outcome((to,), random.choice(["0", "0", "1", "-1", f"m - ({to})"]), _next(random), chance)
    second = Outcome(("m - 1",), _score(random, "1"), _next(random), f"1 - {chance}")
    outcomes = [first, second]
    draw = random.random()
    if draw < 0.2:  # two outcomes stay, and pass the turn differently
        outcomes[:1] = [replace(first, chance=f"{chance}/2", next=seats) for seats in random.sample("012", 2)]
    elif draw < 0.4:  # one is illegal, but only where it cannot happen
        share = random.choice(["int(m >= 2)/2", "(1 - m % 2)/3"])
        halves = [replace(second, to=("m - 2",), chance=f"(1 - {chance}) * {share}")]
        outcomes[1:] = [*halves, replace(second, chance=f"(1 - {chance}) * (1 - {share})")]
    random.shuffle(outcomes)
    return Rules(HEAP, (Move("m >= 1", tuple(outcomes)),), _players(random), parameters, where)


def gambling(random):
    """A choice between a sure move and a toss."""
    chance, parameters, where = _chance(random)
    won = Outcome(("m - 1",), random.choice(["1", "2", "3"]), _next(random), chance)
    lost = Outcome((random.choice(["m - 1", "max(m - 2, 0)", "0"]),), "0", _next(random), f"1 - {chance}")
    moves = [Move("m >= 1", (won, lost)), _take(random)]
    random.shuffle(moves)
    return Rules(HEAP, tuple(moves), _players(random), parameters, where)


def coin(random):
    """Only after heads may stones be taken."""
    chance, parameters, where = _chance(random)
    heads = Outcome(("m", "1"), "0", "0", f"1 - {chance}")
    tails = Outcome(("m", "0"), random.choice(["0", "0", "0", "1"]), _next(random), chance)
    taken = Outcome(("m - k", "0"), _score(random, "k"), random.choice(["0", "1", "1"]))
    take = Move(f"heads == 1 and 1 <= k <= {random.randint(1, 2)} and k <= m", (taken,), ("k",), "2")
    moves = (Move("m >= 1 and heads == 0", (heads, tails)), take)
    return Rules({"m": "nat", "heads": "0..1"}, moves, _players(random), parameters, where)


def with_parameter(random):
    """The parameter limits the choice, or is a bonus for the last stone."""
    if random.random() < 0.4:
        outcome = Outcome(("m - k",), random.choice(["k", "k", "int(k == m)"]), _next(random))
        move = Move("1 <= k <= s and k <= m", (outcome,), ("k",), "m")
        return Rules(HEAP, (move,), _players(random), {"s": "nat"}, random.choice(["s >= 1", "1 <= s <= 3"]))
    outcome = Outcome(("m - k",), f"{random.choice('k01')} + (N if k == m else 0)", _next(random))
    move = Move(f"1 <= k <= {random.randint(1, 2)} and k <= m", (outcome,), ("k",), "2")
    where = random.choice(["True", "N >= 0", "0 <= N <= 1", "N > 3"])
    return Rules(HEAP, (move,), _players(random), {"N": random.choice(["real", "real", "int"])}, where)


def row(random):
    first = Outcome(("xs[1:]",), "xs[0]", _next(random, "xs[0] == 0"))
    last = Outcome(("xs[:len(xs) - 1]",), "xs[len(xs) - 1]", _next(random, "len(xs) == 2"))
    toss = (replace(first, chance="1/2"), replace(random.choice([last, Outcome(("xs",))]), chance="1/2"))
    ways = random.choice([[(first,)], [(first,), (last,)], [(last,), (first,)], [toss]])
    return Rules({"xs": "list[nat]"}, tuple(Move("len(xs) >= 1", way) for way in ways), _players(random), {})


def spoiled(random, rules, there):
    """The rules, with what is likely to be a fault where the condition holds."""
    here = tuple(rules.position)
    outside = ("[-1]" if "xs" in here else "-1", *here[1:])
    number = random.randrange(len(rules.moves))
    move, others = rules.moves[number], (*rules.moves[:number], *rules.moves[number + 1 :])
    first, *rest = move.outcomes

    def changed(*outcomes):
        return (*others, replace(move, outcomes=(*outcomes, *rest)))

    def beside(*outcomes):
        return (*rules.moves, Move(there, outcomes))

    def shifted(amount):
        return replace(first, chance=f"{first.chance} + ({amount} if {there} else 0)")

    down = ("[]" if "xs" in here else "0", *here[1:])
    apart = tuple(replace(each, when=f"{each.when} and not ({there})") for each in rules.moves)
    moves = random.choice(
        [
            changed(shifted(random.choice(["1/1000", "-1/7"]))),
            changed(shifted("1/3"), replace(first, chance=f"-1/3 if {there} else 0")),
            changed(shifted(f"-({first.chance})/2"), Outcome(outside, chance=f"int({there}) * ({first.chance})/2")),
            changed(replace(first, score=f"{first.score} + 0/int(not ({there}))")),
            changed(replace(first, next=f"({first.next}) + 0//int(not ({there}))")),
            beside(Outcome(here, chance="1/2"), Outcome(down, chance="1/2")),
            beside(Outcome(here)),
            (*apart, Move(there, (Outcome(here, next="0", chance="1/2"), Outcome(here, chance="1/2")))),
        ]
    )
    return replace(rules, moves=moves)
