"""A sheet for printing, in LaTeX, with or without the model answers."""

from collections.abc import Sequence

from algebra.counts import counted
from algebra.errors import InputError
from proofs.exercises.course import Course
from proofs.exercises.own import FileCourse
from proofs.explanations.document import Block, Code, Line, OnPaper, Paragraph, Section, Strong, paragraph


def handout(course: Course, names: Sequence[str | int], seed: str, learner: str, answers: bool) -> Section:
    if answers and not isinstance(course, FileCourse):
        raise InputError("the built-in exercises have no model answers; a problem file's have")
    blocks: list[Block] = [paragraph(f"Name: {learner}. " if learner else "", f"Seed: {seed}.")]
    for number, problem, question in course.in_turn(names, seed):
        own = [*question.blocks(), Paragraph(_with_code(f"Answer with {problem.form}."))]
        if answers and isinstance(course, FileCourse):
            own[-1:] = _model(course.model(problem.id, seed), problem.id in course.proofs)
        worth = f" ({counted(problem.marks, 'mark')})" if problem.marks else ""
        blocks.append(Section(f"{number}. {problem.id}{worth}", own))
    return Section("Exercises, with model answers" if answers else "Exercises", blocks)


def _with_code(text: str) -> Line:
    return [Code(part) if place % 2 else part for place, part in enumerate(text.split("`"))]


def _model(answer: str, is_proof: bool) -> list[Block]:
    """A line that goes on with a chain is indented."""
    first, *others = [line.strip() for line in answer.splitlines() if line.strip()]
    lines = [Paragraph([OnPaper(line)], displayed=line[0] in "=<>≤≥≡") for line in others]
    return [paragraph(Strong("Proof." if is_proof else "Answer."), " ", OnPaper(first)), *lines]
