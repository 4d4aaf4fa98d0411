"""Amidakuji, the ladder lottery: names go down upright lines, and each rung swaps those on two neighbouring lines."""

from proofs import Claim, Definition, Induction, Instance
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

LECTURE_13 = NISHIMURA.at("Table 1, lecture 13")
LIST = "list[int]"

# The rules. Rung i joins the lines i and i + 1, and `rungs` lists them from the top.
crossed = Definition(
    "crossed",
    {"xs": LIST, "i": "int"},
    """xs if xs == [] or xs[1:] == [] else [xs[1], xs[0]] + xs[2:] if i == 0
    else [xs[0]] + crossed(xs[1:], i - 1)""",
)
descend = Definition(
    "descend",
    {"xs": LIST, "rungs": LIST},
    "xs if rungs == [] else descend(crossed(xs, rungs[0]), rungs[1:])",
    decreases="len(rungs)",
    using=[crossed],
)
is_ladder = Definition(
    "is_ladder", {"rungs": LIST, "n": "int"}, "rungs == [] or (0 <= rungs[0] < n - 1 and is_ladder(rungs[1:], n))"
)

# Every order can be made.

without = Definition(
    "without", {"xs": LIST, "x": "int"}, "[] if xs == [] else xs[1:] if xs[0] == x else [xs[0]] + without(xs[1:], x)"
)
rearranges = Definition(
    "rearranges",
    {"ys": LIST, "xs": LIST},
    "xs == [] if ys == [] else ys[0] in xs and rearranges(ys[1:], without(xs, ys[0]))",
    using=[without],
)
shifted = Definition("shifted", {"rungs": LIST}, "[] if rungs == [] else [rungs[0] + 1] + shifted(rungs[1:])")
fetch = Definition(
    "fetch",
    {"xs": LIST, "x": "int"},
    "[] if xs == [] or xs[0] == x else shifted(fetch(xs[1:], x)) + [0]",
    using=[shifted],
)
ladder = Definition(
    "ladder",
    {"ys": LIST, "xs": LIST},
    "[] if ys == [] else fetch(xs, ys[0]) + shifted(ladder(ys[1:], without(xs, ys[0])))",
    using=[fetch, without, shifted],
)

stacked = Claim(
    """descend(xs, upper + lower) == descend(descend(xs, upper), lower)
    and is_ladder(upper + lower, n) == (is_ladder(upper, n) and is_ladder(lower, n))""",
    name="one ladder above another",
    forall={"upper": LIST, "lower": LIST, "xs": LIST, "n": "int"},
    using=[descend, is_ladder],
    hints=[Induction("len(upper)", at=[{"upper": "upper[1:]", "xs": "crossed(xs, upper[0])"}])],
)

beside = Claim(
    "descend([x] + xs, shifted(rungs)) == [x] + descend(xs, rungs) and is_ladder(shifted(rungs), n + 1)",
    name="a ladder beside one more line",
    forall={"rungs": LIST, "x": "int", "xs": LIST, "n": "int"},
    assume="is_ladder(rungs, n)",
    using=[descend, is_ladder, shifted],
    hints=[Induction("len(rungs)", at=[{"rungs": "rungs[1:]", "xs": "crossed(xs, rungs[0])"}])],
)

fetched = entry(
    "boards.fetch",
    "A staircase of rungs takes any name to the first line",
    LECTURE_13,
    Claim(
        """descend(xs, fetch(xs, x)) == [x] + without(xs, x) and is_ladder(fetch(xs, x), len(xs))
        and len(without(xs, x)) == len(xs) - 1""",
        forall={"xs": LIST, "x": "int"},
        assume="x in xs",
        using=[descend, is_ladder, fetch, without],
        hints=[
            Induction("len(xs)", at=[{"xs": "xs[1:]"}]),
            Instance(stacked, upper="shifted(fetch(xs[1:], x))", lower="[0]", n="len(xs)"),
            Instance(beside, rungs="fetch(xs[1:], x)", x="xs[0]", xs="xs[1:]", n="len(xs) - 1"),
        ],
    ),
    idea="Induction on the lines: take the name to the second line, and add one rung.",
    near_miss={"assume": "xs != []"},
)

REST = "ladder(ys[1:], without(xs, ys[0]))"

built = entry(
    "boards.ladder",
    "Fetching the names one by one gives the order that is wanted",
    LECTURE_13,
    Claim(
        "descend(xs, ladder(ys, xs)) == ys and is_ladder(ladder(ys, xs), len(xs))",
        forall={"ys": LIST, "xs": LIST},
        assume="rearranges(ys, xs)",
        using=[descend, is_ladder, ladder, rearranges],
        hints=[
            Induction("len(ys)", at=[{"ys": "ys[1:]", "xs": "without(xs, ys[0])"}]),
            Instance(fetched, x="ys[0]"),
            Instance(stacked, upper="fetch(xs, ys[0])", lower=f"shifted({REST})", n="len(xs)"),
            Instance(beside, rungs=REST, x="ys[0]", xs="without(xs, ys[0])", n="len(xs) - 1"),
        ],
    ),
    idea="Induction on the lines: fetch the first name, and put a ladder for the others beside its line.",
    near_miss={"assume": "len(ys) == len(xs)"},
)

every_order = entry(
    "boards.every-order",
    "In amidakuji, some ladder puts the names into any order",
    LECTURE_13,
    Claim(
        "is_ladder(rungs, len(xs)) and descend(xs, rungs) == ys",
        forall={"xs": LIST, "ys": LIST},
        exists={"rungs": LIST},
        assume="rearranges(ys, xs)",
        witness={"rungs": "ladder(ys, xs)"},
        hints=[Instance(built)],
    ),
    idea="The ladder of boards.ladder does it.",
    near_miss={"exists": None, "witness": None, "holds": "descend(xs, ladder(xs, ys)) == ys"},
)

# The parity of the rungs.

smaller = Definition("smaller", {"xs": LIST, "x": "int"}, "0 if xs == [] else int(xs[0] < x) + smaller(xs[1:], x)")
inversions = Definition(
    "inversions", {"xs": LIST}, "0 if xs == [] else smaller(xs[1:], xs[0]) + inversions(xs[1:])", using=[smaller]
)
differ = Definition("differ", {"xs": LIST}, "xs == [] or (xs[0] not in xs[1:] and differ(xs[1:]))")

same_names = Claim(
    """smaller(crossed(xs, i), x) == smaller(xs, x) and (x in crossed(xs, i)) == (x in xs)
    and len(crossed(xs, i)) == len(xs)""",
    name="a rung keeps the names",
    forall={"xs": LIST, "i": "int", "x": "int"},
    using=[crossed, smaller],
    hints=[Induction("len(xs)", at=[{"xs": "xs[1:]", "i": "i - 1"}])],
)

one_rung = entry(
    "boards.one-rung",
    "A rung changes the number of pairs that are out of order by 1",
    LECTURE_13,
    Claim(
        "abs(inversions(crossed(xs, i)) - inversions(xs)) == 1 and differ(crossed(xs, i))",
        forall={"xs": LIST, "i": "int"},
        assume="differ(xs) and 0 <= i < len(xs) - 1",
        using=[crossed, inversions, differ],
        hints=[
            Induction("len(xs)", at=[{"xs": "xs[1:]", "i": "i - 1"}]),
            Instance(same_names, xs="xs[1:]", i="i - 1", x="xs[0]"),
        ],
    ),
    idea="Only the two names that it swaps change their order.",
    near_miss={"assume": "0 <= i < len(xs) - 1"},
)

parity = entry(
    "boards.rung-parity",
    "The number of rungs has the parity of the permutation",
    LECTURE_13,
    Claim(
        "(inversions(descend(xs, rungs)) - inversions(xs)) % 2 == len(rungs) % 2",
        forall={"rungs": LIST, "xs": LIST},
        assume="differ(xs) and is_ladder(rungs, len(xs))",
        using=[descend, is_ladder],
        hints=[
            Induction("len(rungs)", at=[{"rungs": "rungs[1:]", "xs": "crossed(xs, rungs[0])"}]),
            Instance(one_rung, i="rungs[0]"),
            Instance(same_names, i="rungs[0]", x="0"),
        ],
    ),
    idea="Induction on the rungs.",
    near_miss={"assume": "differ(xs)"},
)

same_parity = entry(
    "boards.same-parity",
    "Two ladders that give the same order are both odd or both even",
    LECTURE_13,
    Claim(
        "len(one) % 2 == len(other) % 2",
        forall={"xs": LIST, "one": LIST, "other": LIST},
        assume="""differ(xs) and is_ladder(one, len(xs)) and is_ladder(other, len(xs))
        and descend(xs, one) == descend(xs, other)""",
        hints=[Instance(parity, rungs="one"), Instance(parity, rungs="other")],
    ),
    idea="Each has the parity of the permutation.",
    near_miss={"holds": "len(one) == len(other)"},
)
