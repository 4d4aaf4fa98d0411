"""Lemmas about lists of secrets, and how a guess splits them."""

from algebra.games.mastermind.rules import fitting, near
from algebra.games.mastermind.scoring import CODE, CODES
from proofs import Claim, Definition, Induction, Instance
from proofs.library.mastermind.answers import MISSES, misses_or_wins

SPLIT = {"xs": CODES, "guess": CODE, "said": "list[int]"}
ON_THE_LIST = Induction("len(xs)", at=[{"xs": "xs[1:]"}])

distinct = Definition(
    "distinct", {"xs": CODES}, "xs == [] or len(xs[0]) == 4 and xs[0] not in xs[1:] and distinct(xs[1:])"
)
among = Definition("among", {"xs": CODES, "ys": CODES}, "xs == [] or xs[0] in ys and among(xs[1:], ys)")
commonest = Definition(
    "commonest",
    {"xs": CODES, "guess": CODE, "answers": CODES},
    """[] if answers == [] else answers[0] if answers[1:] == []
    or len(fitting(xs, guess, answers[0])) >= len(fitting(xs, guess, commonest(xs, guess, answers[1:])))
    else commonest(xs, guess, answers[1:])""",
    returns="list[int]",
    decreases="len(answers) + len(xs)",  # with a measure that is a known number, proofs would unfold it 13 times
    using=[fitting],
)

first_fits = Claim(
    """fitting(xs, guess, said) == ([] if xs == [] else [xs[0]] + fitting(xs[1:], guess, said)
    if answer(xs[0], guess) == said else fitting(xs[1:], guess, said))""",
    forall=SPLIT,
    using=[fitting],
    name="a class, one secret at a time",
)
has_first = Claim("xs == [] or xs[0] in xs", forall={"xs": CODES}, name="a list holds its first item")
fits = Claim(
    "(x in fitting(xs, guess, said)) == (x in xs and answer(x, guess) == said)",
    forall={"x": CODE, **SPLIT},
    hints=[ON_THE_LIST, Instance(first_fits)],
    name="who is in a class",
)
stays_distinct = Claim(
    "implies(distinct(xs), distinct(fitting(xs, guess, said)))",
    forall=SPLIT,
    using=[distinct],
    hints=[ON_THE_LIST, Instance(first_fits), Instance(fits, x="xs[0]", xs="xs[1:]")],
    name="a class has no repeats",
)
stays_among = Claim(
    "implies(among(xs, ys), among(fitting(xs, guess, said), fitting(ys, guess, said) + zs))",
    forall={**SPLIT, "ys": CODES, "zs": CODES},
    using=[among],
    hints=[ON_THE_LIST, Instance(first_fits), Instance(fits, x="xs[0]", xs="ys")],
    name="a class of fewer secrets",
)
among_parts = Claim(
    "among(xs + zs, ys) == (among(xs, ys) and among(zs, ys))",
    forall={"xs": CODES, "ys": CODES, "zs": CODES},
    using=[among],
    hints=[ON_THE_LIST],
    name="two lists are among a third",
)
_among_more = Claim(
    "implies(among(xs, ys), among(xs, zs + ys))",
    forall={"xs": CODES, "ys": CODES, "zs": CODES},
    using=[among],
    hints=[ON_THE_LIST],
    name="among a longer list",
)
among_itself = Claim(
    "among(xs, xs)",
    forall={"xs": CODES},
    hints=[ON_THE_LIST, Instance(_among_more, xs="xs[1:]", ys="xs[1:]", zs="[xs[0]]")],
    name="a list is among itself",
)
among_end = Claim(
    "among(xs, zs + xs)",
    forall={"xs": CODES, "zs": CODES},
    hints=[Instance(among_itself), Instance(_among_more, ys="xs")],
    name="a list is among those that end with it",
)
each_near = Claim(
    "implies(x in xs and among(near(xs, 6), ys), among(neighbours(x, 6), ys))",
    forall={"x": CODE, "xs": CODES, "ys": CODES},
    using=[near],
    hints=[ON_THE_LIST, Instance(among_parts, xs="neighbours(xs[0], 6)", zs="near(xs[1:], 6)")],
    name="the neighbours of one secret",
)

_class_size = Claim(
    """len(fitting(xs, guess, said))
    == (0 if xs == [] else (answer(xs[0], guess) == said) + len(fitting(xs[1:], guess, said)))""",
    forall=SPLIT,
    hints=[Instance(first_fits)],
    name="the size of a class",
)
_all_classes = Claim(
    f"""implies(distinct(xs) and len(guess) == 4,
    len(xs) <= (guess in xs) + sum(len(fitting(xs, guess, said)) for said in {MISSES}))""",
    forall={"xs": CODES, "guess": CODE},
    using=[distinct],
    hints=[
        ON_THE_LIST,
        Instance(misses_or_wins, secret="xs[0]"),
        *[Instance(_class_size, said=str(said)) for said in MISSES],
    ],
    name="the 13 classes hold every secret but the guess",
)
_is_commonest = Claim(
    """implies(said in answers, commonest(xs, guess, answers) in answers
    and len(fitting(xs, guess, said)) <= len(fitting(xs, guess, commonest(xs, guess, answers))))""",
    forall={**SPLIT, "answers": CODES},
    using=[commonest],
    hints=[
        Induction("len(answers)", at=[{"answers": "answers[1:]"}, {"answers": "answers[1:]", "said": "answers[1]"}])
    ],
    name="the commonest answer",
)
worst = Definition("worst", {"xs": CODES, "guess": CODE}, f"commonest(xs, guess, {MISSES})", using=[commonest])
pigeonhole = Claim(
    """worst(xs, guess) != [4, 0] and implies(distinct(xs) and len(guess) == 4,
    len(xs) <= (guess in xs) + 13*len(fitting(xs, guess, worst(xs, guess))))""",
    forall={"xs": CODES, "guess": CODE},
    using=[worst],
    hints=[Instance(_all_classes), *[Instance(_is_commonest, said=str(said), answers=str(MISSES)) for said in MISSES]],
    name="some class holds a thirteenth of the secrets",
)
