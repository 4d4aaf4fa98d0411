"""The paper's way to Bouton's theorem: f(a, b) is the third heap that makes (a, b, c) a loss."""

from algebra.games.nim import f, lost, third
from proofs import Claim, Consider, Formula, Induction, Instance
from proofs.library.entries import entry
from proofs.library.nim.any_heaps import bouton, fewer
from proofs.library.nim.sums import across, mex_of_set
from proofs.library.papers import NISHIMURA
from proofs.library.xor import cancellation, reachable

TWO, THREE = dict.fromkeys("ab", "nat"), dict.fromkeys("abc", "nat")
POSITIVE = dict.fromkeys("ab", "1..")
LEMMA_3, PROPOSITION_4 = NISHIMURA.at("Lemma 3"), NISHIMURA.at("Proposition 4")
_NATURAL = (
    "The paper says 'natural numbers', and earlier counts 0 as one. This is that reading, which fails because an "
    "empty heap leaves the other to be matched. For positive a and b it is right: "
)

three = Claim(
    "lost([a, b, c]) == (c == a ^ b)",
    forall=THREE,
    hints=[Instance(bouton, heaps="[a, b, c]"), Consider("nim_sum([a, b, c])")],
    name="three heaps are lost when the third is the XOR of the others",
)
found = Claim(
    "third(a, b, c) == a ^ b",
    forall=THREE,
    assume="c <= a ^ b",
    using=[third],
    hints=[Induction("a + b - c", at=[{"c": "c + 1"}]), Instance(three)],
    name="the search for a third heap finds the XOR",
)
is_xor = entry(
    "nim.third-heap",
    "f(a, b) is a XOR b",
    NISHIMURA.at("Table 4"),
    Claim("f(a, b) == a ^ b", forall=TWO, using=[f], hints=[Instance(found, c="0")]),
    idea="What the class saw in the table. It follows from nim.bouton-any-heaps.",
    near_miss={"holds": "f(a, b) == abs(a - b)"},
)

entry(
    "nim.lemma-1",
    "Exactly one third heap makes a loss, and f(a, b) is it",
    NISHIMURA.at("Lemma 1"),
    Claim(
        "f(a, b) >= 0 and lost([a, b, c]) == (c == f(a, b))", forall=THREE, hints=[Instance(three), Instance(is_xor)]
    ),
    idea="The lemma says at most one, and Proposition 4 adds that there is one.",
    near_miss={"holds": "lost([a, b, c]) == (c >= f(a, b))"},
)

entry(
    "nim.lemma-2",
    "f(a, a) is 0, f is symmetric, and any two of a, b and f(a, b) give the third",
    NISHIMURA.at("Lemma 2"),
    Claim(
        "f(a, a) == 0 and f(a, b) == f(b, a) and implies(f(a, b) == c, f(b, c) == a and f(c, a) == b)",
        forall=THREE,
        hints=[
            *[Instance(is_xor, a=a, b=b) for a, b in ("aa", "ab", "ba", "bc", "ca")],
            *[Instance(across, a=a, b=b, c=c) for a, b, c in ("abc", "bac", "bca")],
        ],
    ),
    idea="These are laws of XOR.",
    near_miss={"holds": "implies(f(a, b) == c, f(b, c) == b)"},
)

in_column = Claim(
    "(c in {f(x, b) for x in range(a)}) == (0 <= c ^ b < a)",
    forall={**TWO, "c": "int"},
    using=[f],
    hints=[Induction("a", at=[{"a": "a - 1"}]), Instance(is_xor, a="a - 1"), Instance(across, a="a - 1")],
    name="the values of f earlier in a column",
)
in_row = Claim(
    "(c in {f(a, y) for y in range(b)}) == (0 <= c ^ a < b)",
    forall={**TWO, "c": "int"},
    using=[f],
    hints=[Induction("b", at=[{"b": "b - 1"}]), Instance(is_xor, b="b - 1"), Instance(across, a="b - 1", b="a")],
    name="the values of f earlier in a row",
)
earlier = Formula("earlier(a, b)", "{f(x, b) for x in range(a)} | {f(a, y) for y in range(b)}", using=[f])

_WINS = Claim(
    "not lost([a, b, c])",
    forall={**POSITIVE, "c": "nat"},
    assume="c in {a, b} | earlier(a, b)",
    using=[earlier],
    hints=[Instance(three), Instance(in_column), Instance(in_row)],
)
entry(
    "nim.lemma-3",
    "For positive a and b, (a, b, c) is a win if c is a, b, or an earlier value of f in the row or column",
    LEMMA_3,
    _WINS,
    idea="None of those is a XOR b.",
    near_miss={"assume": "c in {a, b, a + b} | earlier(a, b)"},
)
entry(
    "nim.lemma-3-at-zero",
    "Lemma 3 with empty heaps allowed",
    LEMMA_3,
    _WINS.but(forall=THREE, expect="refuted"),
    idea=_NATURAL + "see nim.lemma-3.",
    near_miss={"forall": {**POSITIVE, "c": "nat"}},
    corrected="nim.lemma-3",
)


def _least_missing(values: str, forall: dict[str, str]) -> Claim:
    """That f(a, b) is the mex of these values, which include the earlier ones."""
    return Claim(
        f"f(a, b) == mex({values})",
        forall=forall,
        using=[earlier],
        hints=[
            Instance(is_xor),
            Instance(reachable, c=f"mex({values})"),
            *[Instance(cancellation, a=a, b=b, c="0") for a, b in ("ab", "ba")],
            *[Instance(cancellation, a=f"mex({values})", b=b, c="0") for b in "ab"],
            *[
                hint
                for c in ("a ^ b", f"mex({values})")
                for hint in (Instance(mex_of_set, values=values, c=c), Instance(in_column, c=c), Instance(in_row, c=c))
            ],
        ],
    )


entry(
    "nim.proposition-4",
    "For positive a and b, f(a, b) is the least number that Lemma 3 does not rule out",
    PROPOSITION_4,
    _least_missing("{a, b} | earlier(a, b)", POSITIVE),
    idea="a XOR b is not ruled out, and every smaller number is an earlier value in its row or its column.",
    near_miss={"holds": "f(a, b) == mex({0, a, b} | earlier(a, b))"},
)
entry(
    "nim.proposition-4-at-zero",
    "Proposition 4 with empty heaps allowed",
    PROPOSITION_4,
    _least_missing("{a, b} | earlier(a, b)", TWO).but(expect="refuted"),
    idea=_NATURAL + "see nim.proposition-4, and nim.proposition-4-corrected for a form that covers 0.",
    near_miss={"forall": POSITIVE},
    corrected="nim.proposition-4-corrected",
)
entry(
    "nim.proposition-4-corrected",
    "For all a and b, f(a, b) is the least number that is not earlier in its row or column",
    PROPOSITION_4,
    _least_missing("earlier(a, b)", TWO),
    idea="Leaving out a and b changes nothing when both are positive, since they are then f(a, 0) and f(0, b).",
    near_miss={"holds": "f(a, b) == mex(f(x, b) for x in range(a))"},
)

_STEP = Claim(
    "f(x, b) != f(a, b)",
    forall={**POSITIVE, "x": "nat"},
    assume="x < a",
    hints=[Instance(is_xor), Instance(is_xor, a="x")],
)
entry(
    "nim.proposition-4-step",
    "Lowering a lowers f(a, b)",
    PROPOSITION_4,
    _STEP.but(holds="f(x, b) < f(a, b)", expect="refuted"),
    idea="The proof says that f(a', b) < c by the definition of c. A least missing number differs from the others, "
    "but need not exceed them. The proof needs only that they differ: see nim.proposition-4-step-corrected.",
    near_miss={"holds": "f(x, b) != f(a, b)"},
    corrected="nim.proposition-4-step-corrected",
)
entry(
    "nim.proposition-4-step-corrected",
    "Lowering a changes f(a, b)",
    PROPOSITION_4,
    _STEP,
    idea="XOR with b is one to one.",
    near_miss={"assume": "x <= a"},
)

_TABLE_4 = """[[0, 3, 2, 5, 4, 7, 6], [3, 0, 1, 6, 7, 4, 5], [2, 1, 0, 7, 6, 5, 4], [5, 6, 7, 0, 1, 2, 3],
    [4, 7, 6, 1, 0, 3, 2], [7, 4, 5, 2, 3, 0, 1], [6, 5, 4, 3, 2, 1, 0]]"""
entry(
    "nim.table-4",
    "The printed table of f",
    NISHIMURA.at("Table 4"),
    Claim(f"[[f(a, b) for b in range(1, 8)] for a in range(1, 8)] == {_TABLE_4}", using=[f], uses=[fewer]),
    idea="All 49 values are found by playing the game out.",
    near_miss={"holds": "[f(1, b) for b in range(1, 4)] == [0, 1, 2]"},
)

entry(
    "nim.one-four-five",
    "(1, 4, c) is a win for c up to 4, by the printed moves, and (1, 4, 5) is a loss",
    NISHIMURA.at("section 3.3"),
    Claim(
        """lost([1, 4, 5]) and all(not lost([1, 4, o[2]]) and lost(o) and o in options([1, 4, o[2]])
        for o in [[1, 1, 0], [1, 0, 1], [1, 3, 2], [1, 2, 3], [0, 4, 4]])""",
        using=[lost],
        uses=[fewer],
    ),
    idea="The game is played out. The five replies are for c = 0 to 4.",
    near_miss={"holds": "lost([1, 4, 3])"},
)
