"""Random games in which play need not end, each with a claim: a formula that fits, or one that nearly should."""

from dataclasses import replace

from tests.brute.draws import DrawsPlay
from tests.brute.games import Move, Rules
from tests.campaign import outcomes
from tests.campaign.games import taking
from tests.campaign.outcomes import KeyedClaim, owned


def _game(random, position, ending, loops, where="True"):
    """The rules, and the same without the moves that let play go on."""
    moves = (*ending, *loops)
    if random.random() < 0.3:
        moves = owned(random, moves)
    rules = Rules(position, moves, where=where, misere=random.random() < 0.25, draws=True)
    return rules, replace(rules, moves=moves[: len(ending)])


def _one_heap(random):
    step, start, modulus = random.randint(1, 3), random.randint(1, 25), random.randint(2, 7)
    ending = [
        taking("n", [1], most=random.randint(1, 3)),
        Move(f"n >= {step}", (f"n - {step}",)),
        Move(f"k in {tuple(random.sample(range(1, 6), 2))} and k <= n", ("n - k",), ("k",), "5"),
    ]
    often = f"n > 0 and n % {modulus} == {start % modulus}"
    somewhere = random.choice([often, often, f"n == {start}", f"n >= {start}", f"{start} <= n <= {start + step}"])
    loops = [
        *[Move(somewhere, ("n",))] * 2,
        Move(f"n == {start}", (f"n + {step}",)),
        Move(f"n % {modulus + step} == 1", (f"n + {step}",)),
        Move(f"n >= {2 * step}", ("n + 1 - 2*(n % 2)",)),
        Move(f"1 <= k <= {step} and 1 <= n <= {start}", ("n + k",), ("k",), "3"),
        Move(somewhere, (random.choice([f"n + {step}", f"n + {step}", "2*n"]),)),  # it may climb for ever
    ]
    return _game(random, ("n",), random.sample(ending, random.choice([1, 1, 2])), [random.choice(loops)])


def _two_heaps(random):
    vectors = random.sample([(1, 0), (0, 1), (1, 1), (2, 0)], random.randint(1, 2))
    ending = [taking("ab", vector, most=random.choice([1, 1, 2, None])) for vector in vectors]
    when = random.choice(["a + b >= 1", "a != b", "a >= 1 and b >= 1", "a == b", "a > b", "b % 2 == 1", "b >= 2"])
    loops = [
        *[[Move(when, ("a", "b"))], [Move(when, ("b", "a"))]] * 2,
        [Move("a >= 1", ("a - 1", "b + 1")), Move(f"b >= 1 and {when}", ("a + 1", "b - 1"))],
        [Move(when, ("a", "b + 1 - 2*(b % 2)"))],
    ]
    return _game(random, ("a", "b"), ending, random.choice(loops))


def _ring(random):
    """A token goes round, and may leave the ring at one place."""
    size, stride = random.randint(3, 14), random.randint(1, 3)
    leave = Move(f"n == {random.randint(1, size)}", (random.choice(["0", str(size + 1), str(size + 2)]),))
    rounds = [Move(f"1 <= n <= {size}", (f"(n + {stride} - 1) % {size} + 1",))]
    if random.random() < 0.4:
        rounds.append(Move(f"2 <= n <= {size} and n % {random.randint(1, 3)} == 0", ("n - 1",)))
    tail = Move(f"n > {size + 1}", ("n - 1",))
    return _game(random, ("n",), [leave, tail], rounds, random.choice(["True", f"n <= {size + 2}"]))


def _chase(random):
    """Left is at `a`, and Right at `b`. Whoever is caught, or else hemmed in, has no move."""
    last, stride = random.randint(3, 9), random.randint(1, 2)
    may_rest = [random.choice(["True", "k != 0"]) for _ in range(2)]
    if random.random() < 0.5:
        left = Move(f"a < b and -1 <= k <= 1 and a + k >= 0 and {may_rest[0]}", ("a + k", "b"), ("k",), "1")
        right = Move(f"a < b and -1 <= k <= {stride} and a < b + k <= {last} and {may_rest[1]}", ("a", "b + k"))
        where = f"a <= b <= {last}"
    else:
        left = Move(f"a != b and 0 <= k <= {stride} and {may_rest[0]}", (f"(a + k) % {last}", "b"), ("k",), "2")
        right = Move(f"a != b and -1 <= k <= 1 and {may_rest[1]}", ("a", f"(b + k) % {last}"))
        where = f"a < {last} and b < {last}"
    moves = (replace(left, by="left"), replace(right, choose=("k",), reach="2", by="right"))
    rules = Rules(("a", "b"), moves, where=where, misere=random.random() < 0.2, draws=True)
    return rules, replace(rules, misere=not rules.misere)


def _results(winning, losing):
    return {"winning": winning, "losing": losing, "drawn": f"not ({winning}) and not ({losing})"}


def _solved(random):
    """Rules, their solution, and a false one in which each win has a move to a loss, and each loss only to wins.

    Where the false one has draws, each of those has a move to another.
    """
    t, m = (
        random.choice([random.randint(1, 9), random.randint(20, 60), 10 ** random.randint(3, 9)]),
        random.randint(1, 4),
    )
    down, limited = Move("n >= 1", ("n - 1",)), taking("n", [1], most=m)
    below = (f"n < {t} and n % 2 == 1", f"n < {t} and n % 2 == 0")
    nim = (taking("ab", (1, 0)), taking("ab", (0, 1)))
    race = (Move("n >= 1", ("n - 1",), by="left"), Move(f"n >= {t}", ("n + 1",), by="right"))
    ring = Move("True", ("(n + 1) % p",))
    position, moves, more, true, false = random.choice(
        [
            (  # from t on, play can only climb
                "n",
                (Move(f"1 <= n < {t}", ("n - 1",)), Move(f"n >= {t}", ("n + 1",))),
                {},
                _results(*below),
                _results("n % 2 == 1", "n % 2 == 0"),
            ),
            (  # from t on, a position and its neighbour only lead to each other
                "n",
                (Move(f"1 <= n < {2 * t}", ("n - 1",)), Move(f"n >= {2 * t}", ("n + 1 - 2*(n % 2)",))),
                {},
                _results(f"n < {2 * t} and n % 2 == 1", f"n < {2 * t} and n % 2 == 0"),
                _results("n % 2 == 1", "n % 2 == 0"),
            ),
            (  # from 2t on, the loser may climb rather than lose
                "n",
                (down, Move(f"n >= {2 * t}", ("n + 1",))),
                {},
                _results(f"n < {2 * t} and n % 2 == 1", f"n < {2 * t} and n % 2 == 0"),
                _results("n % 2 == 1", "n % 2 == 0"),
            ),
            (  # only a winner can climb, and need not
                "n",
                (limited, Move(f"n % {m + 1} == 1", (f"n + {m}",))),
                {},
                _results(f"n % {m + 1} != 0", f"n % {m + 1} == 0"),
                _results(f"n % {m + 1} != 0 and n < {(m + 1) * t}", f"n % {m + 1} == 0 and n < {(m + 1) * t}"),
            ),
            (
                "n",
                (Move("1 <= k <= p and k <= n", ("n - k",), ("k",), "p"), Move("n > p", ("n",))),
                {"parameters": ("p",), "where": f"p >= {m}"},
                _results("1 <= n <= p", "n == 0"),
                _results("n % (p + 1) != 0", "n % (p + 1) == 0"),
            ),
            (
                "n",
                (ring,),
                {"parameters": ("p",), "where": f"n < p and p % 2 == 0 and p >= {m}", "misere": m == 1},
                _results("False", "False"),
                _results("n % 2 == 1", "n % 2 == 0"),
            ),
            (
                "ab",
                (*nim, Move(f"a == b and a >= {t}", ("a", "b"))),
                {},
                _results(f"a != b and min(a, b) < {t}", f"a == b and a < {t}"),
                _results("a != b", "a == b"),
            ),
            (
                "ab",
                (Move("a != b", ("b", "a")), Move("a == b and a >= 1", ("a - 1", "b - 1"))),
                {"misere": True},
                _results("a == b and a % 2 == 0", "a == b and a % 2 == 1"),
                _results("a > b or a == b and a % 2 == 0", "a < b or a == b and a % 2 == 1"),
            ),
            (
                "n",
                race,
                {},
                {"left_wins": f"1 <= n <= {t}", "right_wins": "False"},
                {"left_wins": "n >= 1", "right_wins": "False"},
            ),
        ]
    )
    rules = Rules(tuple(position), moves, **more, draws=True)
    far, there = outcomes.far_place(random, rules, very=random.random() < 0.5)
    keys, assume = outcomes.about_outcomes(random, rules, false if random.random() < 0.35 else true, there)
    edges = [(n,) * len(rules.names) for edge in (t, 2 * t, (m + 1) * t) for n in (edge, edge + 1)]
    return outcomes.tampered(random, KeyedClaim(rules, keys, assume, (far, *edges), true))


def _claim(random, rules, other):
    """At times the formulas are those of the other rules."""
    names = outcomes.quantities(rules)
    is_misled = random.random() < 0.2 and outcomes.quantities(other) == names
    play = DrawsPlay(other if is_misled else rules)
    formulas = {name: outcomes.fitted(rules, getattr(play, name)) for name in names}
    far, there = outcomes.far_place(random, rules, very=False)
    return outcomes.tampered(
        random, KeyedClaim(rules, *outcomes.about_outcomes(random, rules, formulas, there), (far,))
    )


def _family(make):
    return lambda random: _claim(random, *make(random))


FAMILIES = {
    "a heap with a loop": (_family(_one_heap), 35),
    "passes and swaps": (_family(_two_heaps), 17),
    "rings": (_family(_ring), 12),
    "chases": (_family(_chase), 6),
    "known draws": (_solved, 30),
}
