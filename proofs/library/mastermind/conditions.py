"""When two known secrets answer an unknown guess alike, as a condition with no arithmetic in it.

Z3 is slow to compare sums, and quick with conditions. Each condition is proved from `answer`, as a lemma.
"""

import itertools
from collections.abc import Sequence
from functools import lru_cache

from algebra.games.mastermind.game import Code
from algebra.games.mastermind.scoring import CODE, CODES, answer
from proofs import Claim, Definition, Effort

alike = Definition(
    "alike",
    {"secret": CODE, "other": CODE, "guesses": CODES},
    "guesses == [] or answer(secret, guesses[0]) == answer(other, guesses[0]) and alike(secret, other, guesses[1:])",
    decreases="100*len(guesses)",  # with a small measure, proofs would always unfold it, and bring back the sums
    using=[answer],
)

# A play is [[its number], the secret, the first guess, the second guess, ...]. The numbers take each pair once.
_PLAYS = {"plays": "list[list[list[int]]]", "turns": "int"}
_PAIRS = "for one in plays for other in plays if one[0][0] < other[0][0]"
_SO_FAR = "all(alike(one[1], other[1], [one[2 + k]]) for k in range({}))"
is_strategy = Definition(
    "is_strategy",
    _PLAYS,
    f"all(all(implies({_SO_FAR.format('n')}, one[2 + n] == other[2 + n]) for n in range(turns)) {_PAIRS})",
    using=[alike],
)
confuses = Definition("confuses", _PLAYS, f"any({_SO_FAR.format('turns')} {_PAIRS})", using=[alike])


def _at_least(count: int, conditions: Sequence[str]) -> str:
    return f"({' or '.join(map(' and '.join, itertools.combinations(conditions, count)))})"


def _pegs(secret: Code, guess: Sequence[str]) -> tuple[list[str], list[str]]:
    """For each pin of the secret, when it is a hit, and when it is paired off by colour."""
    hits = [f"{pin} == {colour}" for pin, colour in zip(guess, secret, strict=True)]
    paired = [
        _at_least(secret[: place + 1].count(colour), [f"{pin} == {colour}" for pin in guess])
        for place, colour in enumerate(secret)
    ]
    return hits, paired


def _alike(secret: Code, other: Code, guess: Sequence[str]) -> str:
    """The pegs that both secrets earn cancel, and equally many of the rest are earned."""
    equations = []
    for ours, theirs in zip(_pegs(secret, guess), _pegs(other, guess), strict=True):
        ours, theirs = [peg for peg in ours if peg not in theirs], [peg for peg in theirs if peg not in ours]
        equations += [f"{_at_least(k, ours)} == {_at_least(k, theirs)}" for k in range(1, len(ours) + 1)]
    return " and ".join(equations)


@lru_cache(maxsize=128)  # so that one checker proves a lemma once for several questions
def answers_alike(secret: Code, others: tuple[Code, ...], guess: tuple[str, ...]) -> Claim:
    """For each of the others, the guesses that it answers as the secret does. `guess` names the pins."""
    pins = f"[{', '.join(guess)}]"
    return Claim(
        " and ".join(
            f"alike({list(secret)}, {list(other)}, [{pins}]) == ({_alike(secret, other, guess)})" for other in others
        ),
        forall=dict.fromkeys(guess, "int"),
        using=[alike],
        hints=[Effort(10)] if len(set(secret)) > 2 else [],  # the first level is enough for plainer secrets
        name=f"answering like {list(secret)}",
    )
