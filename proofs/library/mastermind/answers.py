"""What an answer can be, and what three hits mean."""

from algebra.games.mastermind.scoring import answer, codes
from proofs import Claim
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
        and all(any(answer(secret, [1, 2, 3, 4]) == reply for secret in codes(4, 6)) for reply in {ANSWERS})""",
        forall=PINS,
        using=[answer, codes],
    ),
    idea="Z3 finds no two codes, of any colours, with another answer. The guess 1234 gets each of the 14.",
    near_miss={"holds": f"answer([a, b, c, d], [w, x, y, z]) in {ANSWERS[:-1]}"},
)
