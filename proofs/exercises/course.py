"""The exercises in rising order, each with one new idea. An id and a seed fix a problem for good."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.errors import InputError
from algebra.source import did_you_mean, quoted
from algebra.threads import cached_property
from proofs.catalogue import topics
from proofs.claims.result import Source
from proofs.exercises.marks import Exercise
from proofs.exercises.questions import Question
from proofs.explanations.document import Block, paragraph
from proofs.files.tasks import key
from proofs.playing.draws import Draws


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


class Course:
    """The built-in exercises. A file's are a subclass."""

    file = ""  # its name, without a folder
    _listed_by = "`gameproof exercise`"

    @cached_property
    def ids(self) -> list[str]:
        return list(lessons())

    @property
    def proofs(self) -> list[str]:
        """The ids of those whose answer is a written proof."""
        return []

    def select(self, *names: str | int) -> list[str]:
        ids, chosen = self.ids, set[str]()
        for name in names:
            ends = (word := key(name).replace("..", "-")).split("-")
            if word in ids:
                found = [word]
            elif len(ends) <= 2 and all(e.isdecimal() and len(e) < 9 and 1 <= int(e) <= len(ids) for e in ends):
                found = ids[int(ends[0]) - 1 : int(ends[-1])]
            else:
                found = [other for other in ids if other.startswith(f"{word}-")]
            if not found:
                advice = did_you_mean(word, ids) or f" {self._listed_by} lists them, from 1 to {len(ids)}."
                raise InputError(f"there is no exercise {quoted(name)}.{advice}")
            chosen.update(found)
        return [name for name in ids if name in chosen or not names]

    def drawn(self, name: str, seed: str | int) -> Exercise:
        """The exercise with this id, for marking."""
        lesson, draws = lessons()[name], Draws(seed, name)
        return replace(lesson.make(draws), id=name, seed=draws.seed, idea=lesson.idea, source=lesson.source)

    def exercise(self, name: str | int, seed: str | int) -> Exercise:
        """One that is fit to hand out."""
        if len(found := self.select(name)) > 1:
            raise InputError(f"{quoted(name)} names several exercises: {', '.join(found)}")
        return self.drawn(found[0], seed)

    def question(self, name: str, seed: str) -> Question:
        return Question(self.drawn(name, seed).question)

    def in_turn(self, names: Sequence[str | int], seed: str) -> Iterator[tuple[int, Exercise, Question]]:
        """For a sheet, which numbers its exercises, and gives a game's rules once."""
        ruled: list[Sequence[Block]] = []
        for number, name in enumerate(self.select(*names), 1):
            problem, question = self.exercise(name, seed), self.question(name, seed)
            ruled.append(question.rules)
            if question.rules and (first := ruled.index(question.rules) + 1) < number:
                question = question._replace(rules=[paragraph(f"The rules are as in exercise {first}.")])
            yield number, problem, question

    def stamp(self, ids: Sequence[str], seed: str) -> str:
        """What a sheet records of where its exercises are from."""
        return ""
