"""The commands that check claims."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from algebra.errors import InputError
from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS
from proofs.cli.folders import Folders
from proofs.render.commands import Certificates, Jobs, Json, Lean, Timeout, Verbose, pairs, report

if TYPE_CHECKING:
    from proofs.checking.batches import Question
    from proofs.checking.checker import Checker
    from proofs.claims.result import Result

app = typer.Typer()

Counterexamples = Annotated[int, typer.Option(metavar="N", help="Look for this many counterexamples.")]


@app.command()
def verify(
    prefixes: Annotated[list[str] | None, typer.Argument(metavar="PREFIX", help="Such as `hanoi`.")] = None,
    timeout: Timeout = LIBRARY_SECONDS,
    jobs: Jobs = None,
    certificates: Certificates = None,
    lean: Lean = None,
    verbose: Verbose = False,
    json: Json = False,
) -> int:
    """Check the library: the claims of the five papers."""
    from proofs import library
    from proofs.checking.batches import Batch
    from proofs.checking.checker import Checker

    batch = Batch(
        _storing(library.questions(library.select(*prefixes or [])), Folders(certificates, lean)),
        Checker(timeout),
        jobs,
    )
    return report(batch, len(batch), json, verbose)


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Problem files, in TOML.", readable=False)],
    counterexamples: Counterexamples = 1,
    timeout: Timeout = CLAIM_SECONDS,
    jobs: Jobs = 1,
    certificates: Certificates = None,
    lean: Lean = None,
    verbose: Verbose = False,
    json: Json = False,
) -> int:
    """Check the claims in problem files."""
    from algebra.engines import smt, workers

    if jobs == 1:
        workers.warm_up(smt.WORKER)
    from proofs.checking.batches import Batch
    from proofs.checking.checker import Checker
    from proofs.files.problems import load

    checker, problems, errors, count = Checker(timeout, counterexamples), [], [], 0
    for file in files:
        try:
            problem = load(file)
            count += problem.questions
            problems.append(problem)
        except InputError as error:  # one broken file does not cost the others their results
            errors.append(str(error))
    questions = [question for problem in problems for question in problem.asked()]
    return report(Batch(_storing(questions, Folders(certificates, lean)), checker, jobs), count, json, verbose, errors)


@app.command(context_settings={"ignore_unknown_options": True})  # an expression may start with a minus sign
def prove(
    expression: Annotated[str, typer.Argument(metavar="EXPR", help="Such as '2**n >= n**2'.")],
    forall: Annotated[list[str] | None, typer.Option(metavar="n:nat", help="A variable and its domain.")] = None,
    exists: Annotated[list[str] | None, typer.Option(metavar="k:nat", help="One that is chosen after those.")] = None,
    assume: Annotated[list[str] | None, typer.Option(metavar="EXPR", help="An assumption.")] = None,
    witness: Annotated[list[str] | None, typer.Option(metavar="k:EXPR", help="A hint for --exists.")] = None,
    uses: Annotated[list[str] | None, typer.Option(metavar="ID", help="A lemma from the library.")] = None,
    counterexamples: Counterexamples = 1,
    timeout: Timeout = CLAIM_SECONDS,
    certificates: Certificates = None,
    lean: Lean = None,
    verbose: Verbose = False,
    json: Json = False,
) -> int:
    """Check one statement."""
    from proofs.checking.checker import Checker
    from proofs.claims.claim import Claim

    claim = Claim(
        expression,
        forall=pairs("--forall", forall, "n:nat"),
        exists=pairs("--exists", exists, "k:nat"),
        assume=assume,
        witness=pairs("--witness", witness, "'k:n + 1'"),
        uses=uses or [],
    )
    folders = Folders(certificates, lean).made()
    return report(map(folders.stored, map(Checker(timeout, counterexamples).check, [claim])), 1, json, verbose)


def _storing(questions: Sequence["Question"], folders: Folders) -> Sequence["Question"]:
    """Evidence cannot leave the process that made it, so each question stores its own."""
    if not any(folders.made()):
        return questions
    return [replace(question, answer=partial(_stored, question.answer, folders)) for question in questions]


def _stored(answer: Callable[["Checker"], "Result"], folders: Folders, checker: "Checker") -> "Result":
    return folders.stored(answer(checker))
