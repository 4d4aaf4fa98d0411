"""The commands that compute with a game's rules."""

from pathlib import Path
from typing import Annotated

import typer

from algebra.errors import InputError
from algebra.limits import TABLE_SECONDS
from proofs.cli.output import Json, pairs, print_json

app = typer.Typer()


@app.command()
def table(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A problem file with a [game].", readable=False)],
    upto: Annotated[int, typer.Option(metavar="N", help="Every coordinate is at most this.")] = 12,
    fix: Annotated[list[str] | None, typer.Option(metavar="m=3", help="Hold a coordinate at one value.")] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write CSV to this file; - for standard output.")
    ] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The time allowed.")] = TABLE_SECONDS,
    json: Json = False,
) -> int:
    """Print who wins each position, and its Grundy value."""
    from proofs.files.writing import replacing
    from proofs.games import tables
    from proofs.render.tables import lines, write_csv

    if json and str(csv) == "-":
        raise InputError("--json and `--csv -` cannot share standard output")
    fixed = {
        name: int(x) if x.strip().isdecimal() and len(x) < 19 else x for name, x in pairs("--fix", fix, "m=3").items()
    }
    values = tables.table(file, upto, fixed=fixed, timeout=timeout)  # type: ignore[arg-type]
    if csv:
        with replacing(csv) as output:
            write_csv(values, output)
    if json:
        print_json({"coordinates": values.coordinates, "rows": [row._asdict() for row in values]})
    elif not csv:
        for line in lines(values):
            print(line)
    return 0
