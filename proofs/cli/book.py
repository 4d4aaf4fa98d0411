"""The command that builds the book."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from proofs.render.commands import Jobs, Json, print_json, time_allowed

app = typer.Typer()


@app.command()
def book(
    directory: Annotated[Path, typer.Argument(metavar="DIR", help="The folder for the pages.", readable=False)],
    only: Annotated[
        list[str] | None, typer.Option(metavar="PREFIX", help="Take these claims of the library, such as `hanoi`.")
    ] = None,
    files: Annotated[
        list[Path] | None,
        typer.Option("--file", metavar="FILE", help="Make a chapter of this problem file.", readable=False),
    ] = None,
    library: Annotated[bool, typer.Option("--library", help="Take the whole library, beside the files.")] = False,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The book's title.")] = None,
    timeout: Annotated[float | None, time_allowed("for each claim")] = None,
    jobs: Jobs = None,
    json: Json = False,
) -> int:
    """Check claims, and write an interactive book about them. With no options it is the whole library's."""
    from algebra.source import printable
    from proofs.claims.describing import summary
    from proofs.claims.result import exit_status
    from proofs.pages import building

    made = building.book(
        directory,
        only=only or (),
        files=files or (),
        library=library,
        title=title,
        timeout=timeout,
        jobs=jobs,
        progress=lambda line: print(line, file=sys.stderr, flush=True),
    )
    if json:
        results = [result.to_json() for result in made.results]
        print_json({"index": str(made.index), "pages": list(map(str, made.pages)), "results": results})
    else:
        print(f"{summary(made.results) or 'No claims'}. Open {printable(str(made.index))}")
    return exit_status(made.results)
