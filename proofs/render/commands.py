"""What every command shares: its options, and how it prints."""

import itertools
import json
import os
import re
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from algebra.errors import InputError

if TYPE_CHECKING:
    from proofs.claims.result import Result

FORMAT = 1
INTERRUPTED = 130


def time_allowed(scope: str) -> Any:
    """`--timeout`, for a parameter of that name."""
    return typer.Option(metavar="SECONDS", help=f"The time allowed {scope}.")


Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Verbose = Annotated[bool, typer.Option("--verbose", "-v", help="Show definitions and sources too.")]
Timeout = Annotated[float, time_allowed("for each claim")]
Jobs = Annotated[int | None, typer.Option("--jobs", "-j", metavar="N", help="How many processes share the work.")]
Certificates = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write a certificate of each proof or refutation into this folder.")
]
Lean = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Write a Lean 4 file of each proof or refutation into this folder.")
]
Csv = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write CSV to this file; - for standard output.", readable=False)
]
GameFile = Annotated[Path, typer.Argument(metavar="FILE", help="A problem file with a [game].", readable=False)]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw it, as .png, .svg or .pdf.", readable=False)]


def require_outputs(outputs: Mapping[str, Path | None], as_json: bool, source: Path | None = None) -> bool:
    """Refuse, before any work, an option's file that cannot be written or is taken. True if one is standard output."""
    from proofs.files.writing import require_writable

    taken = {os.path.realpath("-"): "--json"} if as_json else {}
    taken |= {os.path.realpath(source): "the file that is read"} if source else {}
    for option, path in outputs.items():
        if path:
            if (other := taken.setdefault(os.path.realpath(path), option)) != option:
                raise InputError(f"{option} and {other} each need a place of their own")
            require_writable(path)
    return Path("-") in outputs.values()


def print_json(fields: Mapping[str, Any]) -> None:
    print(json.dumps({"format": FORMAT, **fields}))


def fail(message: str, as_json: bool, status: int = 2) -> int:
    if as_json:
        print_json({"error": message})
    else:
        print(f"error: {message}", file=sys.stderr)
    return status


def report(results: Iterable["Result"], count: int, as_json: bool, verbose: bool, errors: Iterable[str] = ()) -> int:
    """Print the results, and give the exit status. After Ctrl-C, those that were reached are still printed."""
    from proofs.claims import describing as plain
    from proofs.claims.result import exit_status

    on_terminal = sys.stdout.isatty() and not as_json
    if on_terminal or (sys.stderr.isatty() and as_json):
        from proofs.render import terminal

        results = terminal.with_progress(results, count) if sys.stderr.isatty() else results
    done: list[Result] = []
    problems, status = list(errors), None
    try:
        for result in results:
            if not as_json and not on_terminal:
                heading = f"{result.file}\n" if result.file and (not done or done[-1].file != result.file) else ""
                print(heading + plain.describe(result, verbose), flush=True)
            done.append(result)
    except InputError as error:  # such as a full disk under the certificates
        problems.append(str(error))
    except KeyboardInterrupt:
        problems, status = [*problems, "interrupted"], INTERRUPTED
    if as_json:
        print_json(
            {"results": [result.to_json() for result in done]} | ({"error": "\n".join(problems)} if problems else {})
        )
    else:
        for file, group in itertools.groupby(done if on_terminal else [], key=lambda result: result.file):
            terminal.print_table(list(group), verbose, file)
        if len(done) > 1:
            print(plain.summary(done))
        for problem in problems:
            fail(problem, as_json=False)
    return status or (2 if problems else exit_status(done))


def pairs(option: str, values: list[str] | None, example: str) -> dict[str, str]:
    """`a,b:nat` stands for `a:nat` and `b:nat`."""
    from algebra.source import plain, quoted

    found: dict[str, str] = {}
    for value in values or []:
        if not (parts := re.fullmatch(r"([^:=]+)[:=](.+)", plain(value))):
            raise InputError(f"{option}: {quoted(value)} should look like {example}")
        for name in map(str.strip, parts[1].split(",")):
            if name in found:
                raise InputError(f"{option}: {quoted(name)} is given twice")
            found[name] = parts[2]
    return found
