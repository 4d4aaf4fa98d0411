"""The commands that compute with a game's rules."""

from typing import Annotated

import typer

from algebra.limits import TABLE_SECONDS
from proofs.render.commands import Csv, GameFile, Json, pairs, print_json, require_outputs, time_allowed

app = typer.Typer()


@app.command()
def table(
    file: GameFile,
    upto: Annotated[int, typer.Option(metavar="N", help="Every coordinate is at most this.")] = 12,
    fix: Annotated[list[str] | None, typer.Option(metavar="m=3", help="Hold a coordinate at one value.")] = None,
    csv: Csv = None,
    timeout: Annotated[float, time_allowed("in all")] = TABLE_SECONDS,
    json: Json = False,
) -> int:
    """Print who wins each position, and its Grundy value."""
    from proofs.files import tables
    from proofs.files.writing import replacing
    from proofs.render.tables import lines, write_csv

    require_outputs({"--csv": csv}, json, file)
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
