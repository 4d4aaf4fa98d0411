"""In the shortest solution, an odd disc never rests on an odd one, nor an even on an even."""

from algebra.games.hanoi import pile
from proofs import Claim, Consider, Definition, Instance
from proofs.library.entries import entry
from proofs.library.hanoi.solution import DISTINCT
from proofs.library.hanoi.stages import BY_HALVES, CALL, ONE_TO_THREE, ends, stage, staged
from proofs.library.papers import NISHIMURA

alternating = Definition(
    "alternating",
    {"discs": "list[int]"},
    "discs == [] or discs[1:] == [] or (discs[0] - discs[1:][0]) % 2 == 1 and alternating(discs[1:])",
)

_PILE = "pile(stage(n, k, a, b, c), p)"
founded = Claim(
    f"alternating({_PILE}) and ({_PILE} == [] or (n - {_PILE}[0]) % 2 == (p == c))",
    forall={**CALL, "p": "1..3"},
    assume=DISTINCT,
    using=[alternating, pile, stage],
    hints=[BY_HALVES, Instance(ends), Consider("len(stage(n, k, a, b, c))")],
    name="piles alternate, and the bottom disc is of n's parity except on the spare peg",
)

entry(
    "hanoi.parity",
    "In the shortest solution, discs that touch are never both odd or both even",
    NISHIMURA.at("section 3.2"),
    Claim(
        "alternating(pile(position(n, k), p))",
        forall={"n": "nat", "k": "nat", "p": "1..3"},
        assume="k < 2**n",
        hints=[Instance(staged), Instance(founded, **ONE_TO_THREE)],
    ),
    idea="Induction on n, with the added fact that the bottom disc has n's parity on the first and last pegs and the "
    "other parity on the spare one. It is about discs that touch: at the start, disc 1 is above disc 3.",
    near_miss={"holds": "alternating([n + 1] + pile(position(n, k), p))"},
)
