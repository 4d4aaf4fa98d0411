"""Questions about one size of Mastermind, as claims. Unknown pins are variables, which Z3 or exhaustion decides."""

import itertools
from collections.abc import Iterable, Sequence

from algebra.counts import require_between
from algebra.errors import InputError
from algebra.games.mastermind.game import MOST_GUESSES, Code, Size
from algebra.games.mastermind.rules import finishes
from algebra.games.mastermind.scoring import answer, codes
from algebra.language.reading import as_list
from algebra.source import quoted
from proofs import Claim, Effort, Instance
from proofs.library.mastermind import conditions, renaming

_UNKNOWN_GUESSES = 4
_MOST_SECRETS = 64
_EFFORT = Effort(40)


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
        answers = as_list(answers)
        for pair in answers:
            if not isinstance(pair, tuple | list) or len(pair) != 2:
                raise InputError(f"answers: each is a pair (hits, blows), and {quoted(pair)} is not")
            for what, count in zip(("hits", "blows"), pair, strict=True):
                require_between(what, count, 0, self._size.pins)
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
        """No two of the secrets give the same answers to these guesses. A counterexample is two that do."""
        one, other = unknowns = [self._unknown(name) for name in "st"]
        listed, asked = written(self._read(secrets, "secret")), self._read(guesses, "guess")
        s, t = (written([code])[1:-1] for code in (one, other))
        differ = f"any(answer({s}, guess) != answer({t}, guess) for guess in {written(asked)})" if asked else "False"
        return Claim(
            f"implies({s} in {listed} and {t} in {listed} and {s} != {t}, {differ})",
            forall=self._domains(unknowns),
            using=[answer],
            hints=[_EFFORT],
        )

    def inseparable(self, secrets: Sequence[str], guesses: int = 1, *, adaptive: bool = False) -> Claim:
        """Any so many guesses get the same answers from two of the secrets.

        They are chosen beforehand, or if `adaptive`, each from the answers so far. Then a counterexample is a
        strategy: `y3_1` is the first pin of guess `y`, as it is played against the third secret.
        """
        guesses = require_between("guesses", guesses, 1, _UNKNOWN_GUESSES)
        known, (first, *later) = self._read(secrets, "secret"), list("wxyz"[-guesses:])
        if not 2 <= len(known) <= _MOST_SECRETS:
            raise InputError(f"secrets: from 2 to {_MOST_SECRETS} different codes are needed, not {len(known)}")
        plays = [
            [self._unknown(first), *[self._unknown(f"{name}{number}_" if adaptive else name) for name in later]]
            for number in range(1, len(known) + 1)
        ]
        hints, pins = list[Instance](), self._unknown("g")
        for place, secret in enumerate(known[:-1]):
            lemma = conditions.answers_alike(secret, tuple(known[place + 1 :]), tuple(pins))
            hints += [Instance(lemma, **dict(zip(pins, guess, strict=True))) for guess in plays[place]]
        rows = [written([[place + 1], secret, *plays[place]]) for place, secret in enumerate(known)]
        arguments = f"([{', '.join(rows)}], {guesses})"
        return Claim(
            f"confuses{arguments}",
            forall=self._domains(itertools.chain(*plays)),
            assume=f"is_strategy{arguments}" if adaptive else None,
            using=[conditions.confuses, conditions.is_strategy],
            hints=[_EFFORT, *hints],
        )

    def neighbours_finish(self, code: str, guesses: int) -> Claim:
        """If the secret differs from this code in one pin, and stays as it is, so many guesses always finish."""
        guesses = require_between("guesses", guesses, 0, MOST_GUESSES)
        pins, colours = self._size.pins, self._size.colours
        near = f"neighbours({list(self._size.read(code))}, {colours})"
        return Claim(f"finishes([], {near}, {guesses}, {pins}, {colours})", using=[finishes])

    def neighbours_outlast(self, code: str, guesses: int) -> Claim:
        """The denial of `neighbours_finish`, for Z3: no strategy knows the secret before its last guess."""
        guesses = require_between("guesses", guesses, 2, _UNKNOWN_GUESSES + 1)
        near = [self._size.spell(other) for other in self._size.neighbours(self._size.read(code))]
        return self.inseparable(near, guesses - 1, adaptive=True)

    def first_guess_leaves(self, count: int) -> Claim:
        """Whatever the first guess, some answer leaves at least this many secrets."""
        count = require_between("count", count, 0, len(self._size.codes()))
        return renaming.leaves(self._size, self._unknown("g"), count)
