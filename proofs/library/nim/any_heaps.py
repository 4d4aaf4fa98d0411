"""Bouton's theorem for any number of heaps."""

from algebra.games.nim import lost, nim_sum, options, stones, value
from proofs import Claim, Consider, Definition, Formula, Induction, Instance
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA
from proofs.library.xor import cancellation, reachable

THEOREM_5 = NISHIMURA.at("Theorem 5")
POSITION = {"heaps": "list[nat]"}
NATURAL = "all(0 <= item for item in {})"
ON_THE_REST = Induction("len(heaps)", at=[{"heaps": "heaps[1:]", "o": "o[1:]"}])

_LISTS = "list[list[int]]"
either = Claim(
    "(o in zs) == (o in xs or o in ys)",
    forall={"o": "list[int]", "xs": _LISTS, "ys": _LISTS, "zs": _LISTS},
    assume="zs == xs + ys",
    hints=[Induction("len(xs)", at=[{"xs": "xs[1:]", "zs": "zs[1:]"}]), Consider("xs + ys", "len(xs)")],
    name="an item of two lists joined is in one of them",
)
_FIRST, _REST = "[[x] + heaps[1:] for x in range(heaps[0])]", "[[heaps[0]] + rest for rest in options(heaps[1:])]"
first_or_rest = Claim(
    """(o in options(heaps)) == (heaps != [] and o != [] and
    (0 <= o[0] < heaps[0] and o[1:] == heaps[1:] or o[0] == heaps[0] and o[1:] in options(heaps[1:])))""",
    forall={"heaps": "list[int]", "o": "list[int]"},
    using=[options],
    hints=[
        Instance(either, xs=_FIRST, ys=_REST, zs="options(heaps)"),
        Consider("o[0]", "o[1:]", f"o in {_FIRST}", f"o in {_REST}"),
    ],
    name="a move is in the first heap or in the others",
)
counted = Claim("stones(heaps) >= 0", forall={"heaps": "list[int]"}, using=[stones], name="stones are counted from 0")
fewer = Claim(
    "0 <= stones(o) < stones(heaps)",
    forall={"heaps": "list[int]", "o": "list[int]"},
    assume="o in options(heaps)",
    hints=[ON_THE_REST, Instance(first_or_rest), Instance(counted, heaps="o"), Consider("stones(o)", "stones(heaps)")],
    name="every move takes stones",
)
natural = Claim(
    "nim_sum(heaps) >= 0",
    forall=POSITION,
    using=[nim_sum],
    hints=[Induction("len(heaps)", at=[{"heaps": "heaps[1:]"}]), Consider("len(heaps)", NATURAL.format("heaps"))],
    name="a nim sum is natural",
)
changes = Claim(
    f"{NATURAL.format('o')} and nim_sum(o) != nim_sum(heaps)",
    forall={**POSITION, "o": "list[int]"},
    assume="o in options(heaps)",
    hints=[
        ON_THE_REST,
        Instance(first_or_rest),
        *[Instance(natural, heaps=f"{pile}[1:]") for pile in ("heaps", "o")],
        Instance(cancellation, a="o[0]", b="nim_sum(heaps[1:])", c="heaps[0]"),
        Instance(cancellation, a="nim_sum(o[1:])", b="heaps[0]", c="nim_sum(heaps[1:])"),
        Consider("len(heaps)", NATURAL.format("heaps"), NATURAL.format("o"), "nim_sum(o)", "nim_sum(heaps)"),
    ],
    name="every move changes the nim sum",
)

toward = Definition(
    "toward",
    {"heaps": "list[int]", "c": "int"},
    """[] if heaps == [] else [c ^ nim_sum(heaps[1:])] + heaps[1:] if c ^ nim_sum(heaps[1:]) < heaps[0]
    else [heaps[0]] + toward(heaps[1:], c ^ heaps[0])""",
    returns="list[int]",
    using=[nim_sum],
)
lowers = entry(
    "nim.any-lower-sum",
    "A move can lower the XOR of the heaps to any smaller number",
    THEOREM_5,
    Claim(
        "toward(heaps, c) in options(heaps) and nim_sum(toward(heaps, c)) == c",
        forall={**POSITION, "c": "nat"},
        assume="c < nim_sum(heaps)",
        using=[toward],
        hints=[
            Induction("len(heaps)", at=[{"heaps": "heaps[1:]", "c": "c ^ heaps[0]"}]),
            Instance(first_or_rest, o="toward(heaps, c)"),
            Instance(natural, heaps="heaps[1:]"),
            Instance(reachable, a="heaps[0]", b="nim_sum(heaps[1:])"),
            Instance(cancellation, a="c", b="nim_sum(heaps[1:])"),
            Instance(cancellation, a="c", b="heaps[0]"),
            Instance(cancellation, a="c ^ heaps[0]", b="heaps[0]"),
            Consider("len(heaps)", NATURAL.format("heaps"), "nim_sum(heaps)", "nim_sum(toward(heaps, c))"),
        ],
    ),
    idea="Induction on the heaps: by xor.mex, either the first heap can be lowered, or the XOR of the others can. "
    "With c = 0 this is the winning move.",
    near_miss={"assume": "c <= nim_sum(heaps)"},
)

right = Formula("right(o)", "value(o) == nim_sum(o) and lost(o) == (nim_sum(o) == 0)", using=[value, lost, nim_sum])
doubtful = Definition(
    "doubtful",
    {"os": "list[list[int]]"},
    "[] if os == [] else doubtful(os[1:]) if right(os[0]) else os[0]",
    returns="list[int]",
    using=[right],
)
all_right = Definition("all_right", {"os": _LISTS}, "os == [] or right(os[0]) and all_right(os[1:])", using=[right])
ON_THE_LIST = Induction("len(os)", at=[{"os": "os[1:]"}])
exposed = Claim(
    "all_right(os) or doubtful(os) in os and not right(doubtful(os))",
    forall={"os": _LISTS},
    using=[all_right, doubtful, right],
    uses=[fewer],
    hints=[ON_THE_LIST],
    name="if the rule fails for one of some positions, it fails for the doubtful one",
)
each_right = Claim(
    "right(o)",
    forall={"os": _LISTS, "o": "list[int]"},
    assume="all_right(os) and o in os",
    using=[all_right, right],
    uses=[fewer],
    hints=[ON_THE_LIST, Consider("all_right(os)", "o in os", "len(os)")],
    name="the rule holds for each of some positions if it holds for all",
)
_REACHED = "any(value(o) == c for o in options(heaps))"
least_missing = Claim(
    f"value(heaps) >= 0 and implies(c <= value(heaps), {_REACHED} == (c < value(heaps)))",
    forall={"heaps": "list[int]", "c": "nat"},
    using=[value, options],
    uses=[fewer],
    hints=[Consider("c in {value(o) for o in options(heaps)}")],
    name="the options of heaps have every lower value, and not the heaps' own",
)
step = Claim(
    "right(heaps)",
    forall=POSITION,
    assume="all_right(options(heaps))",
    using=[right],
    uses=[fewer, changes, each_right],
    hints=[
        *[Instance(least_missing, c=c) for c in ("nim_sum(heaps)", "value(heaps)")],
        Instance(natural),
        *[Instance(lowers, c=c) for c in ("0", "value(heaps)")],
        Consider("toward(heaps, 0)", "toward(heaps, value(heaps))"),
    ],
    name="the rule holds at a position if it holds at its options",
)
_DOUBTFUL = "doubtful(options(heaps))"
both = Claim(
    "right(heaps)",
    forall=POSITION,
    hints=[
        Induction("stones(heaps)", at=[{"heaps": _DOUBTFUL}]),
        Instance(step),
        Instance(exposed, os="options(heaps)"),
        *[Instance(lemma, o=_DOUBTFUL) for lemma in (fewer, changes)],
    ],
    name="the XOR of the heaps gives the value and the outcome",
)

bouton = entry(
    "nim.bouton-any-heaps",
    "With any number of heaps, the player to move loses just when their XOR is 0",
    THEOREM_5,
    Claim("lost(heaps) == (nim_sum(heaps) == 0)", forall=POSITION, using=[lost, nim_sum], hints=[Instance(both)]),
    idea="Induction on the stones. Every move changes the XOR, and one move makes it 0 if it is not.",
    near_miss={"holds": "lost(heaps) == (stones(heaps) % 2 == 0)", "using": [lost, stones]},
)

entry(
    "nim.grundy-any-heaps",
    "With any number of heaps, the Grundy value is their XOR",
    NISHIMURA.at("Figure 8"),
    Claim("value(heaps) == nim_sum(heaps)", forall=POSITION, using=[value, nim_sum], hints=[Instance(both)]),
    idea="Induction on the stones. The moves reach every smaller XOR, and never the same one.",
    near_miss={"holds": "value(heaps) == sum(heaps)"},
)
