"""The commands that check claims."""

from pathlib import Path
from typing import Annotated

import typer

from algebra.errors import InputError
from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS
from proofs.cli.output import Jobs, Json, Timeout, Verbose, pairs, report

app = typer.Typer()

Counterexamples = Annotated[int, typer.Option(metavar="N", help="Look for this many counterexamples.")]


@app.command()
def verify(
    prefixes: Annotated[list[str] | None, typer.Argument(metavar="PREFIX", help="Such as `hanoi`.")] = None,
    timeout: Timeout = LIBRARY_SECONDS,
    jobs: Jobs = None,
    verbose: Verbose = False,
    json: Json = False,
) -> int:
    """Check the library: the claims of the five papers."""
    from proofs import library
    from proofs.batches import Batch
    from proofs.checking import Checker

    batch = Batch(library.questions(library.select(*prefixes or [])), Checker(timeout), jobs)
    return report(batch, len(batch), json, verbose)


@app.command()
def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Problem files, in TOML.", readable=False)],
    counterexamples: Counterexamples = 1,
    timeout: Timeout = CLAIM_SECONDS,
    jobs: Jobs = 1,
    verbose: Verbose = False,
    json: Json = False,
) -> int:
    """Check the claims in problem files."""
    from algebra.engines import smt, workers

    if jobs == 1:
        workers.warm_up(smt.WORKER)
    from proofs.batches import Batch
    from proofs.checking import Checker
    from proofs.files.problems import load

    checker, problems, errors, count = Checker(timeout, counterexamples), [], [], 0
    for file in files:
        try:
            problem = load(file)
            count += problem.questions
            problems.append(problem)
        except InputError as error:  # one broken file does not cost the others their results
            errors.append(str(error))
    batch = Batch([question for problem in problems for question in problem.asked()], checker, jobs)
    return report(batch, count, json, verbose, errors)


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
    verbose: Verbose = False,
    json: Json = False,
) -> int:
    """Check one statement."""
    from proofs.checking import Checker
    from proofs.claim import Claim

    claim = Claim(
        expression,
        forall=pairs("--forall", forall, "n:nat"),
        exists=pairs("--exists", exists, "k:nat"),
        assume=assume,
        witness=pairs("--witness", witness, "'k:n + 1'"),
        uses=uses or [],
    )
    return report(map(Checker(timeout, counterexamples).check, [claim]), 1, json, verbose)
