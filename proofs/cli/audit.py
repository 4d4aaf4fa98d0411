"""The command that tests the checker against itself."""

from typing import Annotated

import typer

from algebra.limits import LIBRARY_SECONDS, NEAR_MISSES
from proofs.render.commands import INTERRUPTED, Json, Timeout, fail, print_json

app = typer.Typer()


@app.command()
def audit(
    targets: Annotated[
        list[str] | None, typer.Argument(metavar="[PREFIX|FILE]...", help="Problem files, or such as `hanoi`.")
    ] = None,
    misses: Annotated[int, typer.Option(metavar="N", help="How many false near misses for each claim.")] = NEAR_MISSES,
    timeout: Timeout = LIBRARY_SECONDS,
    json: Json = False,
) -> int:
    """Try to get false near misses of proved claims proved, and find the assumptions that are not needed."""
    from proofs.auditing.audits import audits, summary
    from proofs.claims.describing import one_line

    done, interrupted, file = [], False, None
    try:
        for found in audits(targets or [], misses, timeout):
            done.append(found)
            if not json:
                if (found.result.file or file) != file:
                    print(one_line(file := str(found.result.file)))
                print(found, flush=True)
    except KeyboardInterrupt:
        interrupted = True
    if json:
        print_json({"audits": [found.to_json() for found in done]} | ({"error": "interrupted"} if interrupted else {}))
    else:
        print(summary(done))
    if interrupted:
        return INTERRUPTED if json else fail("interrupted", False, INTERRUPTED)
    return min({found.status for found in done} - {0}, default=0)
