"""The exercises in rising order, each with one new idea. An id and a seed fix a problem for good."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from algebra.errors import InputError
from algebra.source import did_you_mean, plain, quoted
from proofs.catalogue import topics
from proofs.claims.result import Source
from proofs.exercises.marks import Exercise
from proofs.playing.draws import PRINTED, Draws


class Lesson(NamedTuple):
    """A step of the course, from which each seed makes an exercise."""

    make: Callable[[Draws], Exercise]
    source: Source
    idea: str


def lessons() -> dict[str, Lesson]:
    """By their ids, in the course's order."""
    found: dict[str, Lesson] = {}
    for topic in topics("exercises").values():
        if topic.exercises:
            found |= topic.exercises.load()
    return found


def key(text: object) -> str:
    """An id, however it is typed."""
    return "-".join(plain(str(text)).lower().replace("_", " ").replace("-", " ").split())


def select(*names: str | int) -> list[str]:
    """The ids that these name, in the course's order: an id, a number, `3-7`, or the start of ids, such as `take`."""
    ids, chosen = list(lessons()), set[str]()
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
    lesson, draws = lessons()[found[0]], Draws(seed, found[0])
    return replace(lesson.make(draws), id=found[0], seed=draws.seed, idea=lesson.idea, source=lesson.source)
