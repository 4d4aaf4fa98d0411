"""The command that decides every member of a family."""

from pathlib import Path
from typing import Annotated

import typer

from algebra.limits import CLAIM_SECONDS
from proofs.render.commands import INTERRUPTED, Jobs, Json, Timeout, fail, print_json

app = typer.Typer()


@app.command()
def sweep(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A problem file with a [family].", readable=False)],
    results: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Keep the results here, and not beside the family.", readable=False),
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    retry: Annotated[bool, typer.Option("--retry", help="Run the undecided members again.")] = False,
    show: Annotated[int, typer.Option(metavar="N", min=0, help="List at most this many members of a kind.")] = 20,
    jobs: Jobs = None,
    timeout: Timeout = CLAIM_SECONDS,
    json: Json = False,
) -> int:
    """Check claims, prove periods or discover formulas over a whole family."""
    from proofs.render.progress import Counter
    from proofs.sweeps import running
    from proofs.sweeps.words import lines

    try:
        with Counter("members") as counter:
            done = running.sweep(
                file,
                results=results,
                jobs=jobs,
                scheduler=scheduler,
                timeout=timeout,
                retry=retry,
                progress=counter.show,
            )
    except KeyboardInterrupt:
        return fail("interrupted; the results so far are kept, and the same command goes on", json, INTERRUPTED)
    if json:
        print_json(done.to_json())
    else:
        print(*lines(done, show), sep="\n")
    return done.status
