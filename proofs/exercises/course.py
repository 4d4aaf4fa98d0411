"""The exercises in rising order, each with one new idea. An id and a seed fix a problem for good."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from algebra.errors import InputError
from algebra.source import did_you_mean, plain, quoted
from proofs.claims.result import Source
from proofs.exercises import hidden, lightsout, nishimura, shinoda
from proofs.exercises.marks import Exercise
from proofs.library.papers import NISHIMURA, SAKODA_ONO, SATO_MAEYAMA, SHINODA, TANAKA_TAKENAGA
from proofs.playing.draws import PRINTED, Draws


class Level(NamedTuple):
    make: Callable[[Draws], Exercise]
    source: Source
    idea: str


LEVELS = {
    "binary": Level(nishimura.binary, NISHIMURA, "a number is a sum of powers of two"),
    "hanoi-moves": Level(nishimura.hanoi_moves, NISHIMURA, "a recurrence"),
    "hanoi-growth": Level(nishimura.hanoi_growth, NISHIMURA, "one counterexample refutes a claim"),
    "hanoi-formula": Level(nishimura.hanoi_formula, NISHIMURA, "induction: a base case and a step"),
    "hanoi-disc": Level(nishimura.hanoi_disc, NISHIMURA, "the tower counts in binary"),
    "take-move": Level(nishimura.take_move, NISHIMURA, "work back from the end of a game"),
    "take-losing": Level(nishimura.take_losing, NISHIMURA, "all the losing positions, by a remainder"),
    "take-strategy": Level(nishimura.take_strategy, NISHIMURA, "a strategy is a move for every position"),
    "take-misere": Level(nishimura.take_misere, NISHIMURA, "the last move loses"),
    "take-set": Level(nishimura.take_set, NISHIMURA, "a set of remainders"),
    "two-heaps": Level(nishimura.two_heaps, NISHIMURA, "copy the opponent"),
    "nim-move": Level(nishimura.nim_move, NISHIMURA, "binary columns"),
    "grundy": Level(nishimura.grundy, NISHIMURA, "the least value that no option has"),
    "three-heaps": Level(nishimura.three_heaps, NISHIMURA, "games add by XOR"),
    "lights-solve": Level(lightsout.solve, SATO_MAEYAMA, "presses add modulo 2"),
    "lights-quiet": Level(lightsout.quiet, SATO_MAEYAMA, "presses that change nothing"),
    "lights-duel": Level(lightsout.duel, SATO_MAEYAMA, "parity decides a game"),
    "scoring-greedy": Level(shinoda.scoring_greedy, SHINODA, "a score in place of a winner"),
    "scoring-payoff": Level(shinoda.scoring_payoff, SHINODA, "my best is the worst for you"),
    "coin-chance": Level(shinoda.coin_chance, SHINODA, "a chance that obeys an equation"),
    "coin-greedy": Level(shinoda.coin_greedy, SHINODA, "three players or more"),
    "mastermind-secret": Level(hidden.secret, SAKODA_ONO, "what hidden information can be"),
    "mastermind-change": Level(hidden.change, SAKODA_ONO, "a secret that moves"),
    "mastermind-classes": Level(hidden.follow_up, SAKODA_ONO, "a guess is as good as its worst answer"),
    "sevens-one-suit": Level(hidden.one_suit, TANAKA_TAKENAGA, "one plan for every deal"),
    "sevens-two-suits": Level(hidden.two_suits, TANAKA_TAKENAGA, "a forced move breaks a plan"),
}


def key(text: object) -> str:
    """An id, however it is typed."""
    return "-".join(plain(str(text)).lower().replace("_", " ").replace("-", " ").split())


def select(*names: str | int) -> list[str]:
    """The ids that these name, in the course's order: an id, a number, `3-7`, or the start of ids, such as `take`."""
    ids, chosen = list(LEVELS), set[str]()
    for name in names:
        ends = (word := key(name).replace("..", "-")).split("-")
        if len(ends) <= 2 and all(end.isdecimal() and len(end) < 9 and 1 <= int(end) <= len(ids) for end in ends):
            found = ids[int(ends[0]) - 1 : int(ends[-1])]
        else:
            found = [other for other in ids if f"{other}-".startswith(f"{word}-")]
        if not found:
            advice = did_you_mean(word, ids) or f" `gameproof exercise` lists them, from 1 to {len(ids)}."
            raise InputError(f"there is no exercise {quoted(name)}.{advice}")
        chosen.update(found)
    return [name for name in ids if name in chosen or not names]


def exercise(name: str | int, seed: str | int = PRINTED) -> Exercise:
    """The exercise with this id or number. Seed 0 keeps the papers' own numbers, where they give any.

    >>> exercise("hanoi-formula").mark("2**n").step
    'the base case'
    """
    if len(found := select(name)) > 1:
        raise InputError(f"{quoted(name)} names several exercises: {', '.join(found)}")
    level, draws = LEVELS[found[0]], Draws(seed, found[0])
    return replace(level.make(draws), id=found[0], seed=draws.seed, idea=level.idea, source=level.source)
