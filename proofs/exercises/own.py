"""A teacher's own exercises: those of a problem file, with the numbers that a seed draws."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from algebra.counts import either
from algebra.errors import Endless, IllPosed, InputError, OutOfTime, TooHard, Undefined
from algebra.language.reading import as_list, place
from algebra.language.syntax import free_names
from algebra.limits import CLAIM_SECONDS, deep_stack
from algebra.rules.graph import LEFT
from algebra.rules.valuations.valuation import OfOptions
from algebra.source import plain, printable, quoted
from algebra.terms.sorts import BOOL
from algebra.terms.text import point_text
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.exercises import questions
from proofs.exercises.course import Course
from proofs.exercises.formulas import FormulaExercise, by_the_argument
from proofs.exercises.marks import Exercise
from proofs.exercises.points import CounterexampleExercise, MoveExercise
from proofs.exercises.questions import Question
from proofs.exercises.written import ProofExercise
from proofs.explanations.document import Block, OnPaper, listed, paragraph
from proofs.files.drawing import Template
from proofs.files.parameters import Member
from proofs.files.placeholders import named_in
from proofs.files.problems import problem_in
from proofs.files.tasks import Task, tasks_of
from proofs.files.toml import Document
from proofs.playing.coordinates import read_values
from proofs.playing.draws import PRINTED, Draws, read_seed
from proofs.subjects.game.game import Game

_DECLARATIONS = ("sequences", "functions", "automata")


class Version(NamedTuple):
    """An exercise with one choice of its numbers. Only here is its model answer, which no sheet is made from."""

    exercise: Exercise
    question: Question
    task: Task


class FileCourse(Course):
    """Learners who draw the same numbers for an exercise share one version, and so the work of marking it."""

    def __init__(self, path: Path, timeout: float = CLAIM_SECONDS) -> None:
        self._template, self._checker = Template(Document(path)), Checker(timeout)
        self._document = self._template.document
        self._tasks_at, self._values = cache(self._read), cache(self._drawn_values)
        self._versions: dict[tuple[str, str], Version] = {}
        self._models: dict[Exercise, str] = {}
        self.file, self._listed_by = plain(printable(path.name)), f"`gameproof exercise {self._document.name}`"
        self._tasks = {task.name: task for task in tasks_of(problem_in(self._template.filled(self._template.first)))}
        if not self._tasks:
            raise InputError(f"{self._document.name}: it sets no exercises; add an [[exercises]] table")
        self.ids = list(self._tasks)
        self._parameters = {name: self._parameters_of(number) for number, name in enumerate(self.ids)}

    @property
    def proofs(self) -> list[str]:
        return [name for name, task in self._tasks.items() if task.kind == "proof"]

    def _parameters_of(self, number: int) -> set[str]:
        """Those that the exercise may depend on."""
        if not self._template.first:
            return set()
        sections, claim = dict(self._document.data), self._tasks[self.ids[number]].claim
        own = as_list(sections.pop("exercises"))[number]
        if not claim.uses:
            sections.pop("claims", None)
        if not claim.uses and claim.game is None:
            sections = {name: table for name, table in sections.items() if name in _DECLARATIONS}
        return named_in([own, sections])

    def _drawn_values(self, seed: str) -> Member:
        """Each parameter has draws of its own, so a new one does not change the others."""
        draws = {name: Draws(seed, f"parameter {name}") for name in self._template.first}
        if seed == PRINTED:
            return self._template.first
        return self._template.drawn(lambda name, values: draws[name].pick(values))

    def _given(self, name: str, seed: str) -> Member:
        return {each: value for each, value in self._values(seed).items() if each in self._parameters[name]}

    def _read(self, values: tuple[tuple[str, Any], ...]) -> list[Task]:
        try:
            return tasks_of(problem_in(self._template.filled(dict(values))))
        except InputError as error:
            raise _with_values(error, dict(values)) from None

    def _version(self, name: str, seed: str | int) -> Version:
        given, number = self._given(name, seed := read_seed(seed)), self.ids.index(name)
        if (which := (name, point_text(given))) not in self._versions:
            task = self._tasks_at(tuple(self._values(seed).items()))[number]
            with self._document.at("exercises", number), place(f"exercise `{name}`"):
                self._versions[which] = _version(task, given)
        return self._versions[which]

    def drawn(self, name: str, seed: str | int) -> Exercise:
        return self._version(name, seed).exercise

    def question(self, name: str, seed: str) -> Question:
        return self._version(name, seed).question

    def exercise(self, name: str | int, seed: str | int) -> Exercise:
        problem = super().exercise(name, seed)
        self.model(problem.id, seed)
        return replace(problem, seed=read_seed(seed))

    def model(self, name: str, seed: str | int) -> str:
        """An answer that is marked right. Raises InputError if the file's is not, or if none can be found."""
        problem, _, task = self._version(name, seed)
        if problem not in self._models:
            try:
                with self._document.at("exercises", self.ids.index(name)), place(f"exercise `{name}`"):
                    self._models[problem] = _tried(problem, task.answer, self._checker)
            except InputError as error:
                raise _with_values(error, dict(problem.given)) from None
        return self._models[problem]

    def stamp(self, ids: Sequence[str], seed: str) -> str:
        """It covers only the numbers, so that a teacher may still mend the words, the marks or a model answer."""
        numbers = json.dumps({name: self._given(name, seed) for name in ids}, sort_keys=True)
        return f"{self.file} {hashlib.sha256(numbers.encode()).hexdigest()[:6]}"


def _with_values(error: InputError, values: Member) -> InputError:
    return InputError(f"{error}\nThe numbers that were drawn: {point_text(values)}.") if values else error


def _tried(problem: Exercise, answer: str, checker: Checker) -> str:
    try:
        with deep_stack():
            for lemma in problem._lemmas():
                if (verdict := checker.check(lemma).verdict) != "proved":
                    raise InputError(f"the lemma {quoted(lemma.name)} is not proved, but {verdict}").within("uses")
            found = problem._found(checker) if not answer or isinstance(problem, MoveExercise) else ""
            mark = problem._marked(answer or found, checker)
            if mark.status == "wrong" and answer:
                problem._found(checker)  # that there is no right answer at all says more
    except (IllPosed, Endless, Undefined, TooHard) as error:
        raise InputError(f"it cannot be marked: {error}") from None
    except OutOfTime:
        raise InputError("timeout; a longer --timeout may help") from None
    if mark.status != "right":
        cause = "".join(f"\n    {line}" for line in mark.lines())
        raise InputError(f"the model answer is marked `{mark.status}`{cause}").within("answer")
    return answer or found


def _version(task: Task, given: Member) -> Version:
    make, asked = _KINDS[task.kind](task)
    question = Question(task.question, questions.rules_of(task.claim), asked)
    common = {"id": task.name, "idea": f"a {task.kind}", "hint": task.hint, "marks": task.marks, "given": given}
    return Version(make(question=question.text(), **common), question, task)


_Made = tuple[Callable[..., Exercise], list[Block]]  # what lacks only the fields that all kinds have, and what it asks


def _formula(task: Task) -> _Made:
    claim, game = task.claim, task.claim.game
    sought = claim.read("of", task.of)
    if sought.sort != BOOL and not sought.sort.is_number:
        raise InputError(f"a number or a condition is needed, not a {sought.sort.name}").within("of")
    variables = {variable.data: str(domain) for variable, domain in claim.draft.forall.items()}
    own = {*claim.callable_names, *(game.draft.names if game else ()), "sum", "prod"}
    quantities = game.valuation.quantities if isinstance(game, Game) and not claim.forall and not claim.assume else ()
    quantity = next((each for each in quantities if each.name == task.of and isinstance(each, OfOptions)), None)

    def claimed(formula: str) -> Claim:
        return claim.but(holds=f"({task.of}) == {formula}")

    names = either(variables, "and") if variables else ""
    kind = ("a condition", " on ") if sought.sort == BOOL else ("a formula", " in ")
    return partial(
        FormulaExercise,
        form=kind[0] + (kind[1] + names if names else ""),
        variables=variables,
        subjects=tuple(name for name in free_names(task.of) if name in own and name not in variables),
        condition=sought.sort == BOOL,
        claim=claimed,
        diagnosis=by_the_argument(game, quantity) if isinstance(game, Game) and quantity else None,
    ), questions.to_find(claim, sought)


def _move(task: Task) -> _Made:
    game = task.claim.game
    assert isinstance(game, Game)
    variables, is_sum = game.rules.coordinates, game.rules.splits and isinstance(task.position, str)
    with place("position"):
        parts = [read_values(part, variables) for part in (task.position.split("+") if is_sum else [task.position])]
    shown = listed(
        [[OnPaper(point_text(dict(zip(variables, part, strict=True))))] for part in parts], between="; ", last="; "
    )
    mover = f"You are {plain(str(task.side or LEFT)).title()}, and it" if game.rules.is_partizan else "It"
    asked = paragraph("The parts in play are " if parts[1:] else "The position is ", *shown, f". {mover} is your move.")
    left = ", ".join(variable.data for variable in game.board.position)
    form = f"the position that you leave, as `to {left}`"
    if game.rules.splits:
        form = f"all the parts that you leave, as `to {left} + {left}`"
    named = [" ".join([move.name, *[k.data for k in move.choose]]) for move in game.rules.moves if move.is_named]
    form += f", or a move, as `{named[0]}`" if named else ""
    make = partial(MoveExercise, form=form, game=game, position=task.position, side=task.side)
    return make, [paragraph(*asked.line, " Find a move that wins.")]


def _counterexample(task: Task) -> _Made:
    if not (names := [variable.data for variable in task.claim.draft.forall]):
        raise InputError("`forall` is missing, so there are no values to give")
    form = f"a value for {either(names, 'and')}, as `{', '.join(f'{name} = ...' for name in names)}`"
    return partial(CounterexampleExercise, form=form, false=task.claim), questions.to_refute(task.claim)


def _proof(task: Task) -> _Made:
    form = "a proof, with a step on each line, and any prose after `Note:`"
    return partial(ProofExercise, form=form, claim=task.claim), questions.to_prove(task.claim)


_KINDS = {"formula": _formula, "move": _move, "counterexample": _counterexample, "proof": _proof}


def course_of(file: str | os.PathLike[str] | None, timeout: float = CLAIM_SECONDS) -> Course:
    """`timeout` is for trying each model answer."""
    return Course() if file is None else FileCourse(Path(file), timeout)


def select(*names: str | int, file: str | os.PathLike[str] | None = None) -> list[str]:
    """The ids that these name, in the course's order: an id, a number, `3-7`, or the start of ids, such as `take`."""
    return course_of(file).select(*names)


def exercise(
    name: str | int,
    seed: str | int = PRINTED,
    *,
    file: str | os.PathLike[str] | None = None,
    timeout: float = CLAIM_SECONDS,
) -> Exercise:
    """The exercise with this id or number, built in or from a problem `file`.

    Seed 0 keeps the papers' own numbers, where they give any, and gives a file's least ones.
    A file's model answer is tried first, within `timeout` seconds.

    >>> exercise("hanoi-formula").mark("2**n").step
    'the base case'
    """
    return course_of(file, timeout).exercise(name, seed)
