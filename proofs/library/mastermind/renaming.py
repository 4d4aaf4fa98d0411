"""The size of a class does not depend on the names of the colours, so a few first guesses stand for all."""

from collections.abc import Sequence

from algebra.games.mastermind.game import Size
from algebra.games.mastermind.rules import class_size
from algebra.games.mastermind.scoring import CODE, PAIR, answer
from proofs import Claim, Consider, Definition, Induction, Instance

_MOST_RENAMED = 10  # colours. With more, counting for every guess is quicker than proving the symmetry
_TWO = {"p": "int", "q": "int"}


swap = Definition("swap", {"c": "int", **_TWO}, "q if c == p else p if c == q else c")
swapped = Definition(
    "swapped",
    {"code": CODE, **_TWO},
    "[] if code == [] else [swap(code[0], p, q)] + swapped(code[1:], p, q)",
    returns=CODE,
    using=[swap],
)

_BOTH = "swapped(secret, p, q), swapped(guess, p, q)"
_copies = Claim(
    "copies(swapped(code, p, q), swap(c, p, q)) == copies(code, c)",
    forall={"code": CODE, "c": "int", **_TWO},
    using=[swapped, answer],
    hints=[Induction("len(code)", at=[{"code": "code[1:]"}])],
    name="copies of a renamed colour",
)
_hits = Claim(
    f"hits({_BOTH}) == hits(secret, guess)",
    forall={**PAIR, **_TWO},
    using=[swapped, answer],
    hints=[Induction("len(secret)", at=[{"secret": "secret[1:]", "guess": "guess[1:]"}])],
    name="renaming keeps the hits",
)
_paired = Claim(
    f"paired({_BOTH}) == paired(secret, guess)",
    forall={**PAIR, **_TWO},
    hints=[
        Induction("len(secret)", at=[{"secret": "secret[1:]"}]),
        *[Instance(_copies, code=code, c="secret[0]") for code in PAIR],
    ],
    name="renaming keeps the pairs",
)


def _same_size(colours: int) -> Claim:
    return Claim(
        f"""implies(1 <= p <= {colours} and 1 <= q <= {colours},
        class_size(swapped(ending, p, q), pins, {colours}, swapped(guess, p, q), said)
        == class_size(ending, pins, {colours}, guess, said))""",
        forall={"ending": CODE, "pins": "int", "guess": CODE, "said": "list[int]", **_TWO},
        using=[class_size],
        hints=[
            Induction("pins", at=[{"ending": f"[{c}] + ending", "pins": "pins - 1"} for c in range(1, colours + 1)]),
            Consider(*[f"swapped([{c}] + ending, p, q)" for c in range(1, colours + 1)]),
            Instance(_hits, secret="ending"),
            Instance(_paired, secret="ending"),
        ],
        name="renaming keeps the size of a class",
    )


def leaves(size: Size, guess: Sequence[str], count: int) -> Claim:
    """Every guess leaves a class of at least `count` secrets. `guess` names the pins.

    The guesses whose colours first appear in the order 1, 2, 3... are counted. Each further lemma frees one more pin,
    from the last to the first, by exchanging its colour with the next unused one.
    """
    answers = [[h, b] for h in range(size.pins + 1) for b in range(size.pins + 1 - h)]
    pins = f"[{', '.join(guess)}]"
    unused = [f"max({', '.join(['0', '0', *guess[:place]])}) + 1" for place in range(size.pins)]
    in_order = [f"{pin} <= {colour}" for pin, colour in zip(guess, unused, strict=True)]
    claim = Claim(
        f"any(class_size([], {size.pins}, {size.colours}, {pins}, said) >= {count} for said in {answers})",
        forall=dict.fromkeys(guess, f"1..{size.colours}"),
        assume=in_order,
        using=[class_size, swap],
        name="the guesses with their colours in order",
    )
    if size.colours > _MOST_RENAMED:
        return claim.but(assume=None, name="claim")
    same_size = _same_size(size.colours)
    for place in reversed(range(size.pins)):
        p, q = guess[place], f"min({guess[place]}, {unused[place]})"
        at = {"ending": "[]", "pins": str(size.pins), "guess": pins, "p": p, "q": q}
        claim = claim.but(
            forall=dict.fromkeys(guess, "1.."),  # with a finite domain, the checker would count for every guess
            assume=[f"{pin} <= {size.colours}" for pin in guess] + in_order[:place],
            hints=[
                Instance(claim, **{pin: f"swap({pin}, {p}, {q})" for pin in guess}),
                *[Instance(same_size, said=str(said), **at) for said in answers],
            ],
            name=f"the guesses that are in order up to pin {place}" if place else "claim",
        )
    return claim
