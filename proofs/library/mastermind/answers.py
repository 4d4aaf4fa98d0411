"""What an answer can be, and what three hits mean."""

from algebra.games.mastermind.scoring import CODE, answer, codes
from proofs import Claim, Consider, Instance
from proofs.library.entries import entry
from proofs.library.papers import SAKODA_ONO

MISSES = [[h, b] for h in range(4) for b in range(5 - h) if [h, b] != [3, 1]]
ANSWERS = [*MISSES, [4, 0]]
PINS = dict.fromkeys("abcdwxyz", "int")

fourteen = entry(
    "mastermind.fourteen-answers",
    "With four pins, exactly 14 answers occur; three hits and a blow is not one of them",
    SAKODA_ONO.at("section 3, figure 3"),
    Claim(
        f"""answer([a, b, c, d], [w, x, y, z]) in {ANSWERS}
        and all(any(answer(secret, [1, 2, 3, 4]) == said for secret in codes(4, 6)) for said in {ANSWERS})""",
        forall=PINS,
        using=[answer, codes],
    ),
    idea="Z3 finds no two codes, of any colours, with another answer. The guess 1234 gets each of the 14.",
    near_miss={"holds": f"answer([a, b, c, d], [w, x, y, z]) in {ANSWERS[:-1]}"},
)

three_hits = entry(
    "mastermind.three-hits",
    "The answer is three hits just when one pin differs, and four hits just when none does",
    SAKODA_ONO.at("sections 3 and 4"),
    Claim(
        """(answer([a, b, c, d], [w, x, y, z]) == [3, 0]) == ((a != w) + (b != x) + (c != y) + (d != z) == 1)
        and (answer([a, b, c, d], [w, x, y, z]) == [4, 0]) == ([a, b, c, d] == [w, x, y, z])""",
        forall=PINS,
        using=[answer],
    ),
    idea="By Z3, for any colours: with three hits, the last pin cannot be a blow.",
    near_miss={"holds": "(answer([a, b, c, d], [w, x, y, z]) == [3, 0]) == (a != w)"},
)

# The same facts, for codes that are not written out pin by pin.
_written_out = Claim(
    "implies(len(code) == 4, code == [code[0], code[1], code[2], code[3]])",
    forall={"code": CODE},
    hints=[Consider(*[f"len(code{'[1:]' * i})" for i in range(5)])],
    name="a code of four pins",
)
_AT_PINS = dict(zip(PINS, [f"{code}[{i}]" for code in ("secret", "guess") for i in range(4)], strict=True))
misses_or_wins = Claim(
    f"implies(len(secret) == 4 and len(guess) == 4, secret == guess or answer(secret, guess) in {MISSES})"
    " and implies(len(guess) == 4, answer(guess, guess) == [4, 0])",
    forall={"secret": CODE, "guess": CODE},
    hints=[
        Instance(_written_out, code="secret"),
        Instance(_written_out, code="guess"),
        Instance(fourteen, **_AT_PINS),
        Instance(three_hits, **_AT_PINS),
        Instance(three_hits, **{name: pin.replace("secret", "guess") for name, pin in _AT_PINS.items()}),
    ],
    name="13 answers miss",
)
