"""The commands that compute with a game's rules."""

from typing import Annotated

import typer

from algebra.limits import TABLE_SECONDS
from proofs.render.commands import Csv, GameFile, Json, Plot, pairs, print_json, require_outputs, time_allowed

app = typer.Typer()


@app.command()
def table(
    file: GameFile,
    upto: Annotated[
        int, typer.Option(metavar="N", help="No coordinate is larger. A list counts its length and items.")
    ] = 12,
    fix: Annotated[
        list[str] | None, typer.Option(metavar="m=3", help="Hold a coordinate at one value; a real, as q=1/6.")
    ] = None,
    csv: Csv = None,
    plot: Plot = None,
    timeout: Annotated[float, time_allowed("in all")] = TABLE_SECONDS,
    json: Json = False,
) -> int:
    """Print who wins each position, and its Grundy value or canonical form; or for points, the best moves."""
    from algebra.rules.typed import typed_values
    from proofs.files import tables
    from proofs.files.writing import replacing
    from proofs.render import plots
    from proofs.render.tables import json_fields, lines, write_csv

    require_outputs({"--csv": csv, "--plot": plot}, json, file)
    if plot:
        plots.picture_format(plot)
    fixed = {}
    for name, text in pairs("--fix", fix, "m=3").items():
        typed = typed_values(text) or ()
        fixed[name] = typed[0] if len(typed) == 1 else text
    values = tables.table(file, upto, fixed=fixed, timeout=timeout)
    if plot:
        plots.save(values.plot(file.stem), plot)
    if csv:
        with replacing(csv) as output:
            write_csv(values, output)
    if json:
        print_json(json_fields(values))
    elif not csv:
        for line in lines(values):
            print(line)
    return 0
