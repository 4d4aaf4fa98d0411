"""Questions about one size of Mastermind, as claims. Unknown pins are variables, which Z3 or exhaustion decides."""

import itertools
from collections.abc import Iterable, Sequence

from algebra.definitions.reading import as_list
from algebra.games.mastermind.game import MOST_GUESSES, Code, Size, require_count
from algebra.games.mastermind.rules import finishes, fitting
from algebra.games.mastermind.scoring import answer, codes, separates
from proofs import Claim

_UNKNOWN_GUESSES = 4


def written(items: Iterable[Iterable[object]]) -> str:
    """A list of codes or of answers, in the language."""
    return str([list(item) for item in items]).replace("'", "")


class Questions:
    """Each method gives a Claim to `check`. Where it is false, the counterexample holds the pins that show it.

    >>> from proofs import check
    >>> check(Questions(pins=3, colours=4).one_pin_differs()).verdict
    'proved'
    """

    def __init__(self, pins: int = 4, colours: int = 6) -> None:
        self._size = Size(pins, colours)
        self._codes = f"codes({pins}, {colours})"

    def _unknown(self, name: str) -> list[str]:
        return [f"{name}{place}" for place in range(1, self._size.pins + 1)]

    def _domains(self, unknowns: Iterable[list[str]]) -> dict[str, str]:
        return dict.fromkeys(itertools.chain(*unknowns), f"1..{self._size.colours}")

    def _answer(self) -> tuple[str, list[str], list[str]]:
        secret, guess = self._unknown("s"), self._unknown("g")
        return f"answer({written([secret, guess])[1:-1]})", secret, guess

    def _read(self, texts: Iterable[str], what: str) -> list[Code]:
        return list(dict.fromkeys(self._size.read(text, what) for text in as_list(texts)))

    def answers_are(self, answers: Iterable[tuple[int, int]]) -> Claim:
        """These answers occur, as (hits, blows), and no other does."""
        said, *unknowns = self._answer()
        listed, firsts = written(answers), written(self._shapes())
        occurs = f"any(answer(secret, guess) == said for guess in {firsts} for secret in {self._codes})"
        return Claim(
            f"{said} in {listed} and all({occurs} for said in {listed})",
            forall=self._domains(unknowns),
            using=[answer, codes],
        )

    def _shapes(self) -> list[Code]:
        """One code of each shape, the most colourful first."""
        shapes = {tuple(sorted(map(code.count, set(code)))): code for code in reversed(self._size.codes())}
        return sorted(shapes.values(), key=lambda code: -len(set(code)))

    def one_pin_differs(self) -> Claim:
        """All pins but one are hits just when the guess is a neighbour of the secret, and then there is no blow."""
        said, secret, guess = self._answer()
        differing = " + ".join(f"({a} != {b})" for a, b in zip(secret, guess, strict=True))
        return Claim(
            f"({said} == [{self._size.pins - 1}, 0]) == ({differing} == 1)",
            forall=self._domains([secret, guess]),
            using=[answer],
        )

    def separate(self, guesses: Sequence[str], secrets: Sequence[str]) -> Claim:
        """No two of the secrets give the same answers to these guesses."""
        lists = written(self._read(guesses, "guess")), written(self._read(secrets, "secret"))
        return Claim("separates({}, {})".format(*lists), using=[separates])

    def inseparable(self, secrets: Sequence[str], guesses: int = 1) -> Claim:
        """Any so many guesses, chosen beforehand, get the same answers from two of the secrets."""
        require_count("guesses", guesses, 1, _UNKNOWN_GUESSES)
        unknowns = [self._unknown(name) for name in "wxyz"[-guesses:]]
        holds = f"not separates({written(unknowns)}, {written(self._read(secrets, 'secret'))})"
        return Claim(holds, forall=self._domains(unknowns), using=[separates])

    def neighbours_finish(self, code: str, guesses: int) -> Claim:
        """If the secret differs from this code in one pin, and stays as it is, so many guesses always finish."""
        require_count("guesses", guesses, 0, MOST_GUESSES)
        pins, colours = self._size.pins, self._size.colours
        near = f"neighbours({list(self._size.read(code))}, {colours})"
        return Claim(f"finishes([], {near}, {guesses}, {pins}, {colours})", using=[finishes])

    def first_guess_leaves(self, count: int) -> Claim:
        """Whatever the first guess, some answer leaves at least this many secrets."""
        require_count("count", count, 0, len(self._size.codes()))
        pins, guess = self._size.pins, self._unknown("g")
        answers = written((h, b) for h in range(pins + 1) for b in range(pins + 1 - h))
        return Claim(
            f"any(len(fitting({self._codes}, {written([guess])[1:-1]}, said)) >= {count} for said in {answers})",
            forall=self._domains([guess]),
            using=[fitting, codes],
        )
