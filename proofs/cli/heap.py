"""The command that finds and proves the period of a subtraction game or an octal game."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from algebra.errors import InputError
from algebra.limits import HEAP_SECONDS
from proofs.cli.folders import Folders
from proofs.render.commands import (
    INTERRUPTED,
    Certificates,
    Csv,
    Json,
    Lean,
    Verbose,
    fail,
    print_json,
    require_outputs,
    time_allowed,
)

app = typer.Typer()


@app.command()
def heap(
    code: Annotated[str | None, typer.Argument(metavar="CODE", help="A code, such as 0.77 or 0.3F.")] = None,
    subtract: Annotated[str | None, typer.Option(metavar="1,3,4", help="A subtraction set instead.")] = None,
    compare: Annotated[
        str | None, typer.Option(metavar="GAME", help="Find the first heap where this code or set differs.")
    ] = None,
    upto: Annotated[int | None, typer.Option(metavar="N", help="The largest heap to look at and to export.")] = None,
    csv: Csv = None,
    bfile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the values as an OEIS b-file.", readable=False)
    ] = None,
    certificates: Certificates = None,
    lean: Lean = None,
    timeout: Annotated[float, time_allowed("for the search")] = HEAP_SECONDS,
    verbose: Verbose = False,
    json: Json = False,
) -> int:
    """Find and prove the period of a subtraction game or an octal game."""
    from algebra.engines import smt, workers

    workers.warm_up(smt.WORKER)
    from algebra.heaps import codes
    from algebra.language.reading import place
    from proofs import heaps
    from proofs.claims.describing import describe
    from proofs.render.heaps import comparison_lines, period_lines
    from proofs.render.progress import Counter

    if (code is None) == (subtract is None):
        raise InputError("give either an octal code, as in `heap 0.77`, or a set, as in `heap --subtract 1,3,4`")
    game = codes.subtraction(subtract or "") if code is None else codes.octal_or_hexadecimal(code)
    with place("compare"):
        other = None if compare is None else codes.moves_of(compare)
    exports = [(path, write) for path, write in ((csv, heaps.write_csv), (bfile, heaps.write_bfile)) if path]
    if exports and compare is not None:
        raise InputError("--csv and --bfile write the values of one game, so they cannot go with --compare")
    piped = require_outputs({"--csv": csv, "--bfile": bfile}, json)
    folders = Folders(certificates, lean).made()
    answer: heaps.Period | heaps.Comparison
    try:
        with Counter("heaps") as counter:
            if other is None:
                answer = heaps.period(game, upto=upto, timeout=timeout, progress=counter.show)
            elif isinstance(game, codes.Hexadecimal):
                raise InputError("--compare takes octal codes and subtraction sets, but no hexadecimal code")
            else:
                answer = heaps.compare(game, other, upto=upto, timeout=timeout, progress=counter.show)
    except KeyboardInterrupt:
        return fail(f"interrupted, with no answer from the first {counter.done:,} heaps", json, INTERRUPTED)
    if isinstance(answer, heaps.Period):
        lines = period_lines(answer)
        for path, write in exports:
            write(answer.values(upto if answer.period else None), path)
    else:
        lines = comparison_lines(answer)
    answer = replace(answer, result=folders.stored(answer.result))
    if json:
        print_json(answer.to_json())
    else:
        print(*lines, describe(answer.result, verbose), sep="\n", file=sys.stderr if piped else sys.stdout)
    return answer.result.status
