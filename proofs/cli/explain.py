"""The command that explains results to a student."""

import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from algebra.errors import InputError
from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS
from proofs.render.commands import Json, print_json, require_outputs, time_allowed

if TYPE_CHECKING:
    from proofs.claims.result import Result

app = typer.Typer()


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    latex = "latex"
    html = "html"


_SUFFIXES = {".md": Format.markdown, ".tex": Format.latex, ".html": Format.html, ".htm": Format.html}


@app.command()
def explain(
    target: Annotated[
        str, typer.Argument(metavar="ID|FILE", help="An id or a topic of the library, or a problem file.")
    ],
    claim: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this claim of the file.")] = None,
    markup: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="By default, as the output's name suggests.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
    correct: Annotated[bool, typer.Option(help="Check a corrected statement for each refuted claim.")] = True,
    timeout: Annotated[float | None, time_allowed("for each claim")] = None,
    json: Json = False,
) -> int:
    """Explain a proof or a counterexample, for a first-year student."""
    from algebra.engines import smt, workers

    workers.warm_up(smt.WORKER)
    from proofs import explanations
    from proofs.claims.result import exit_status
    from proofs.files.writing import replacing

    output = None if str(output) == "-" else output
    is_file = _names_a_file(target)
    if output:
        _require_room(output, Path(target))
        require_outputs({"--output": output}, json)
    if timeout is None:
        timeout = CLAIM_SECONDS if is_file else LIBRARY_SECONDS
    results = _of_file(target, claim or [], timeout) if is_file else _of_library(target, claim or [], timeout)
    told = sum((explanations.explain(r, correct=correct, timeout=timeout) for r in results), explanations.Explanation())
    written = getattr(told, markup or _SUFFIXES.get(output.suffix.lower() if output else "", Format.text))()
    if output:
        with replacing(output) as file:
            file.write(written)
    if json:
        proofs = [{"written_proof": text} if text else {} for text in told.written_proofs()]
        described = [result.to_json() | proof for result, proof in zip(results, proofs, strict=True)]
        print_json({"results": described, "document": written})
    elif not output:
        print(written, end="")
    return exit_status(results)


def _names_a_file(target: str) -> bool:
    return os.path.isfile(target) or target.lower().endswith(".toml") or "/" in target or os.sep in target


def _require_room(output: Path, source: Path) -> None:
    from algebra.source import printable

    if output.suffix.lower() == ".toml" or os.path.realpath(output) == os.path.realpath(source):
        raise InputError(f"--output: {printable(str(output))} would take the place of a problem file")
    if output.suffix.lower() == ".pdf":
        raise InputError("--output: write a .tex file, and run pdflatex on it")


def _of_library(target: str, names: list[str], timeout: float) -> list["Result"]:
    from proofs import library
    from proofs.checking.checker import Checker

    if names or not target.strip():
        raise InputError("--claim needs a problem file" if names else "an id of the library, or a file, is needed")
    entries = library.select(target)
    exact = [entry for entry in entries if entry.claim.name == target.strip().lower()]
    return list(library.results(exact or entries, Checker(timeout)))


def _of_file(target: str, names: list[str], timeout: float) -> list["Result"]:
    from dataclasses import replace

    from algebra.source import did_you_mean, quoted
    from proofs.checking.checker import Checker
    from proofs.files.problems import load

    problem = load(target)
    known = {claim.name: claim for claim in problem.claims}
    if missing := [name for name in names if name not in known]:
        raise InputError(f"{problem.name}: it has no claim {quoted(missing[0])}.{did_you_mean(missing[0], known)}")
    problem = replace(problem, claims=[known[name] for name in dict.fromkeys(names)]) if names else problem
    return list(problem.results(Checker(timeout))) if problem.questions else []
