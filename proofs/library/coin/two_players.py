"""Two players. Under rule II they hurry; under rule III they play as in ordinary Nim."""

from proofs import Claim, Formula, Instance
from proofs.library.coin.lengths import remote, shortest
from proofs.library.coin.play import BY_MOVES, MOVES, STONES, at_options, last_mover, movers, one_moves
from proofs.library.coin.values import against_anyone, against_habit, values
from proofs.library.entries import entry
from proofs.library.papers import SHINODA
from proofs.subjects.shinoda import BIAS

ANALYSIS_2, ANALYSIS_3 = SHINODA.at("Analysis of rule II"), SHINODA.at("Analysis of rule III")
CONCLUSION_2, CONCLUSION_3 = SHINODA.at("Conclusion for rule II"), SHINODA.at("Conclusion for rule III")
VALIDITY = SHINODA.at("Validity of the strategy for two players")

FROM_0 = {"k": "nat", "q": "real"}
CHOICES = {"m": "2..", "q": "real"}

t = Formula("t(q)", "(1 - q)/(1 + q)")
RULE_2, RULE_3 = ([t, *movers(2, rule), *values(2, rule)] for rule in (2, 3))
last_2, last_3 = (
    entry(
        f"coin.two-rule{rule}-last-mover",
        f"Two players, rule {numeral}: a seat wins with its chance to make the last move of the best play",
        source,
        last_mover(2, rule),
        idea="Induction on m. The best move does not depend on who makes it, so neither does the length of the game.",
        near_miss={"holds": "win(m, 0, q) == turn(m, 0, q)"},
    )
    for rule, numeral, source in ((2, "II", CONCLUSION_2), (3, "III", CONCLUSION_3))
)

entry(
    "coin.two-rule2-recurrence",
    "Two players, rule II: the chances a and b to make the k-th move obey the printed recurrences",
    ANALYSIS_2,
    Claim(
        """a(1, q) == 1/(1 + q) and b(1, q) == q/(1 + q)
        and a(k + 1, q) == (a(k, q) + q*b(k, q))/(1 + q) and b(k + 1, q) == (b(k, q) + q*a(k, q))/(1 + q)""",
        forall=MOVES,
        assume=BIAS,
        using=RULE_2,
    ),
    idea="Unfold the rules. The transcription has 1/(1 + a) for the first value, which we read as 1/(1 + q).",
    near_miss={"holds": "a(k + 1, q) == (b(k, q) + q*a(k, q))/(1 + q)"},
)

closed_2 = entry(
    "coin.two-rule2-closed-form",
    "Two players, rule II: A makes the k-th move with chance (1 + t**k)/2",
    ANALYSIS_2,
    Claim("a(k, q) == (1 + t(q)**k)/2 and b(k, q) == (1 - t(q)**k)/2", forall=FROM_0, assume=BIAS, using=RULE_2),
    idea="Induction on k. The step is an identity of polynomials in q and t**k.",
    near_miss={"holds": "a(k, q) == (1 - t(q)**k)/2"},
)

chain_2 = entry(
    "coin.two-rule2-chain",
    "Two players, rule II: A's chance to make the k-th move falls, and stays above 1/2",
    ANALYSIS_2,
    Claim(
        "a(k, q) > a(k + 1, q) > 1/2",
        forall=FROM_0,
        assume=BIAS,
        hints=[Instance(closed_2), Instance(closed_2, k="k + 1")],
    ),
    idea="From the closed form, since 0 < t < 1.",
    near_miss={"holds": "a(k, q) > a(k + 1, q) > 0.51"},
)

length_2 = entry(
    "coin.two-rule2-length",
    "Two players, rule II: under best play the game lasts ceil(m/2) moves",
    CONCLUSION_2,
    Claim(
        "length(m, q) == ceil(m/2)",
        forall=STONES,
        assume=BIAS,
        hints=[BY_MOVES, *at_options(last_2), Instance(chain_2, k="length(m - 2, q)")],
    ),
    idea="Induction on m. The mover keeps the coin, and his chance falls with every move that remains.",
    near_miss={"holds": "length(m, q) == m // 2"},
)

entry(
    "coin.two-rule2-best-move",
    "Two players, rule II: taking two is best; at odd m taking one is as good, and at even m it is worse",
    CONCLUSION_2,
    Claim(
        "leaving(m - 2, q) == leaving(m - 1, q) if m % 2 == 1 else leaving(m - 2, q) > leaving(m - 1, q)",
        forall=CHOICES,
        assume=BIAS,
        hints=[
            *at_options(last_2, length_2),
            Instance(chain_2, k="length(m - 2, q)"),
        ],
    ),
    idea="At even m, taking one adds a move to the game. This covers the slides' cases up to m = 4.",
    near_miss={"holds": "leaving(m - 2, q) > leaving(m - 1, q)"},
)

entry(
    "coin.two-rule2",
    "Two players, rule II: the first player wins with chance (1 + t**d(m))/2",
    CONCLUSION_2,
    Claim(
        "win(m, 0, q) == (1 + t(q)**d(m))/2",
        forall=STONES,
        assume=BIAS,
        hints=[Instance(last_2), Instance(length_2), Instance(shortest), Instance(closed_2, k="d(m)")],
    ),
    idea="Best play lasts d(m) moves, and the winner is whoever makes the last of them.",
    near_miss={"holds": "win(m, 0, q) == (1 + t(q)**m)/2"},
)

entry(
    "coin.two-rule3-recurrence",
    "Two players, rule III: the chances a and b to make the k-th move obey the printed recurrences",
    ANALYSIS_3,
    Claim(
        """a(1, q) == 1/(1 + q) and b(1, q) == q/(1 + q)
        and a(k + 1, q) == (b(k, q) + q*a(k, q))/(1 + q) and b(k + 1, q) == (a(k, q) + q*b(k, q))/(1 + q)""",
        forall=MOVES,
        assume=BIAS,
        using=RULE_3,
    ),
    idea="Unfold the rules.",
    near_miss={"holds": "a(k + 1, q) == (a(k, q) + q*b(k, q))/(1 + q)"},
)

closed_3 = entry(
    "coin.two-rule3-closed-form",
    "Two players, rule III: A makes the k-th move with chance (1 - (-t)**k)/2",
    ANALYSIS_3,
    Claim("a(k, q) == (1 - (-t(q))**k)/2 and b(k, q) == (1 + (-t(q))**k)/2", forall=FROM_0, assume=BIAS, using=RULE_3),
    idea="Induction on k. The step is an identity of polynomials in q and (-t)**k.",
    near_miss={"holds": "a(k, q) == (1 + t(q)**k)/2"},
)

_alternates = Claim(
    "x**k < x**(k + 2) < 0 if k % 2 == 1 else x**k > x**(k + 2) > 0",
    forall={"k": "nat", "x": "real"},
    assume="-1 < x < 0",
    name="the powers of a small negative number alternate and shrink",
)

chain_3 = entry(
    "coin.two-rule3-chain",
    "Two players, rule III: the chances close in on 1/2, A's from above at odd k and B's from above at even k",
    ANALYSIS_3,
    Claim(
        """a(k, q) > a(k + 2, q) > 1/2 > b(k + 2, q) > b(k, q) if k % 2 == 1
        else a(k, q) < a(k + 2, q) < 1/2 < b(k + 2, q) < b(k, q)""",
        forall=FROM_0,
        assume=BIAS,
        hints=[Instance(closed_3), Instance(closed_3, k="k + 2"), Instance(_alternates, x="-t(q)")],
    ),
    idea="From the closed form, since -1 < -t < 0.",
    near_miss={"holds": "a(k, q) > a(k + 2, q)"},
)

entry(
    "coin.two-rule3-alternates",
    "Two players, rule III: B's chance falls from the k-th move to the next just if k is even",
    CONCLUSION_3,
    Claim(
        "b(k, q) > b(k + 1, q) if k % 2 == 0 else b(k, q) < b(k + 1, q)",
        forall=FROM_0,
        assume=BIAS,
        hints=[Instance(chain_3), Instance(chain_3, k="k + 1")],
    ),
    idea="The two lie on opposite sides of 1/2.",
    near_miss={"holds": "b(k, q) > b(k + 1, q)"},
)

_AT_LENGTHS = [Instance(chain_3, k=f"length(m - {k}, q)") for k in (1, 2)]

length_3 = entry(
    "coin.two-rule3-length",
    "Two players, rule III: under best play the length of the game is its remoteness",
    CONCLUSION_3,
    Claim(
        "length(m, q) == R(m)",
        forall=STONES,
        assume=BIAS,
        hints=[BY_MOVES, *at_options(last_3, remote), Instance(remote), *_AT_LENGTHS],
    ),
    idea="Induction on m. The mover passes the coin on, so he wants an even number of moves to remain.",
    near_miss={"holds": "length(m, q) == ceil(m/2)"},
)

entry(
    "coin.two-rule3-best-move",
    "Two players, rule III: the one best move leaves a multiple of three; if none does, the two moves tie",
    CONCLUSION_3,
    Claim(
        """leaving(m - 1, q) == leaving(m - 2, q) if m % 3 == 0
        else leaving(m - 1, q) > leaving(m - 2, q) if m % 3 == 1 else leaving(m - 1, q) < leaving(m - 2, q)""",
        forall=CHOICES,
        assume=BIAS,
        hints=[*at_options(last_3, length_3, remote), *_AT_LENGTHS],
    ),
    idea="A multiple of three has an even remoteness. This covers the slides' cases up to m = 4, and the tie at m = 6.",
    near_miss={"holds": "leaving(m - 1, q) <= leaving(m - 2, q)"},
)

entry(
    "coin.two-rule3",
    "Two players, rule III: the first player wins with chance (1 - (-t)**R(m))/2",
    CONCLUSION_3,
    Claim(
        "win(m, 0, q) == (1 - (-t(q))**R(m))/2",
        forall=STONES,
        assume=BIAS,
        hints=[Instance(last_3), Instance(length_3), Instance(remote), Instance(closed_3, k="R(m)")],
    ),
    idea="Best play lasts R(m) moves, and the winner is whoever makes the last of them.",
    near_miss={"holds": "win(m, 0, q) == (1 - (-t(q))**ceil(m/2))/2"},
)

for rule, numeral, last in (2, "II", last_2), (3, "III", last_3):
    one_wins = Claim(
        "win(m, 0, q) + win(m, 1, q) == 1",
        forall=STONES,
        assume=BIAS,
        hints=[Instance(last), Instance(one_moves(rule), k="length(m, q)")],
        name="the two chances add up to 1",
    )
    entry(
        f"coin.two-rule{rule}-assured",
        f"Two players, rule {numeral}: no opponent can lower the chance of a player who plays best",
        VALIDITY,
        Claim(
            "assured(m, 0, q) == win(m, 0, q) and assured(m, 1, q) == win(m, 1, q)",
            forall=STONES,
            assume=BIAS,
            using=[against_anyone(2, rule)],
            hints=[BY_MOVES, *at_options(one_wins)],
        ),
        idea="Induction on m. The two chances add up to 1, so the opponent's best move is already the most harmful.",
        near_miss={"holds": "assured(m, 1, q) == win(m, 0, q)"},
    )

entry(
    "coin.weak-opponent",
    "Two players, rule III, six stones, q = 1/6: the better move against a weak opponent depends on the opponent",
    VALIDITY,
    Claim(
        """reply(5, 1, 1/6, 0) > reply(4, 1, 1/6, 0)
        and all(reply(5, 1, 1/6, two) < reply(4, 1, 1/6, two) for two in (1/2, 1))""",
        using=[against_habit(2, 3)],
    ),
    idea="""The slides advise taking one. That is right against an opponent who takes one unless he can win at once.
    Against one who takes two, or who picks at random, taking two is better.""",
    near_miss={"holds": "reply(5, 1, 1/6, 1) >= reply(4, 1, 1/6, 1)"},
)
