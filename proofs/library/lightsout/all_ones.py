"""The all-ones theorem: on every graph, the board with all lights on can be cleared.

The proof is Gaussian elimination on a symmetric matrix M over GF(2), and shows that Mx = diag(M) has a solution.
Pivoting on p, where M[p][p] = 1, leaves the symmetric matrix M[i][j] + M[i][p]*M[p][j]. No matrix is written out: each
is named by the list of the pivots so far, the latest first. Truth values stand for GF(2), with `!=` as its sum.
"""

from algebra.games.lightsout.rules import LIST, ROWS, flipped, reaches, without
from proofs import Claim, Consider, Definition, Induction, Instance
from proofs.claims.hints import Hint
from proofs.library.entries import entry
from proofs.library.lightsout import lists
from proofs.library.papers import SATO_MAEYAMA

MATRIX = {"edges": ROWS, "ps": LIST}

reduced = Definition(
    "reduced",
    {**MATRIX, "i": "int", "j": "int"},
    """reaches(edges, i, j) if ps == []
    else reduced(edges, ps[1:], i, j) != (reduced(edges, ps[1:], i, ps[0]) and reduced(edges, ps[1:], ps[0], j))""",
    decreases="len(ps)",
    using=[reaches],
)
product = Definition(  # (Mx)[i], where xs lists the ones of x
    "product",
    {**MATRIX, "xs": LIST, "i": "int"},
    "xs != [] and reduced(edges, ps, i, xs[0]) != product(edges, ps, xs[1:], i)",
    decreases="len(xs)",
    using=[reduced],
)
pivot = Definition(  # one of the lights with a 1 on the diagonal, if any has
    "pivot",
    {**MATRIX, "lights": LIST},
    """0 if lights == [] else lights[0] if lights[1:] == [] or reduced(edges, ps, lights[0], lights[0])
    else pivot(edges, ps, lights[1:])""",
    decreases="len(lights)",
    using=[reduced],
)

_P = "pivot(edges, ps, lights)"
_LATER = f"solution(edges, [{_P}] + ps, without(lights, {_P}), k - 1)"
solution = Definition(
    "solution",
    {**MATRIX, "lights": LIST, "k": "int"},
    f"""[] if k <= 0 or lights == [] or not reduced(edges, ps, {_P}, {_P})
    else {_LATER} if product(edges, ps, {_LATER}, {_P}) else [{_P}] + {_LATER}""",
    returns=LIST,
    decreases="k",
    using=[pivot, product, without],
)

ON_THE_PRESSES = Induction("len(xs)", at=[{"xs": "xs[1:]"}])

symmetric = Claim(
    "reduced(edges, ps, i, j) == reduced(edges, ps, j, i)",
    forall={**MATRIX, "i": "int", "j": "int"},
    using=[reduced],
    hints=[Induction("len(ps)", at=[{"ps": "ps[1:]", **at} for at in ({}, {"i": "ps[0]"}, {"j": "ps[0]"})])],
    name="pivoting keeps a matrix symmetric",
)
unpivoted = Claim(
    "product(edges, [], xs, i) == flipped(edges, xs, i)",
    forall={"edges": ROWS, "xs": LIST, "i": "int"},
    using=[product, flipped],
    hints=[ON_THE_PRESSES],
    name="the first matrix is the puzzle's",
)
pivoted = Claim(
    """product(edges, [p] + ps, xs, i)
    == (product(edges, ps, xs, i) != (reduced(edges, ps, i, p) and product(edges, ps, xs, p)))""",
    forall={**MATRIX, "xs": LIST, "p": "int", "i": "int"},
    using=[product],
    hints=[ON_THE_PRESSES, Consider("reduced(edges, [p] + ps, i, xs[0])")],
    name="the product after a pivot",
)
pivot_found = Claim(
    f"implies(lights != [], {_P} in lights) and implies(i in lights and reduced(edges, ps, i, i), "
    f"reduced(edges, ps, {_P}, {_P}))",
    forall={**MATRIX, "lights": LIST, "i": "int"},
    using=[pivot],
    hints=[Induction("len(lights)", at=[{"lights": "lights[1:]"}])],
    name="a pivot is found if there is one",
)

_X = "solution(edges, ps, lights, k)"
_NEXT = Induction("k", at=[{"ps": f"[{_P}] + ps", "lights": f"without(lights, {_P})", "k": "k - 1"}])
_STEP: list[Hint] = [_NEXT, Instance(pivot_found), Instance(lists.removed, u="lights", a=_P, b="i")]

inside = Claim(
    "i in lights",
    forall={**MATRIX, "lights": LIST, "k": "int", "i": "int"},
    assume=f"i in {_X}",
    using=[solution],
    hints=[*_STEP, Consider(f"i in [{_P}] + {_LATER}")],
    name="only lights of the graph are pressed",
)
diagonal = Claim(
    f"product(edges, ps, {_X}, i) == reduced(edges, ps, i, i)",
    forall={**MATRIX, "lights": LIST, "k": "int", "i": "int"},
    assume="i in lights and len(lights) <= k",
    using=[solution],
    hints=[
        *_STEP,
        Instance(pivoted, xs=_LATER, p=_P),
        Instance(symmetric, j=_P),
        Consider(f"reduced(edges, [{_P}] + ps, i, i)", f"product(edges, ps, [{_P}] + {_LATER}, i)"),
    ],
    name="a symmetric matrix has its diagonal in its image",
)

_PRESSES = "solution(edges, [], lights, len(lights))"
each_light = Claim(
    f"implies(i in {_PRESSES}, i in lights) and implies(i in lights, flipped(edges, {_PRESSES}, i))",
    forall={"edges": ROWS, "lights": LIST, "i": "int"},
    hints=[
        *[Instance(lemma, ps="[]", k="len(lights)") for lemma in (inside, diagonal)],
        Instance(unpivoted, xs=_PRESSES),
        Consider("reduced(edges, [], i, i)"),
    ],
    name="each light is flipped",
)

entry(
    "lightsout.all-ones",
    "On every graph, some presses flip every light",
    SATO_MAEYAMA.at("Section 2.3, on graphs; the theorem is not in the paper"),
    Claim(
        "all(i in lights for i in presses) and all(flipped(edges, presses, i) for i in lights)",
        forall={"edges": ROWS, "lights": LIST},
        exists={"presses": LIST},
        witness={"presses": _PRESSES},
        uses=[each_light],
    ),
    idea="The matrix is symmetric, with ones on its diagonal. Pivot on a diagonal 1: what is left is symmetric again, "
    "and a solution for its diagonal extends to one for ours. A diagonal of zeros needs no presses.",
    near_miss={"holds": "all(flipped(edges, lights, i) for i in lights)", "exists": None, "witness": None},
)
