"""The command that finds a game's theorem."""

from pathlib import Path
from typing import Annotated

import typer

from algebra.errors import InputError
from algebra.limits import DISCOVERY_SECONDS
from proofs.cli.folders import Folders
from proofs.render.commands import Certificates, GameFile, Json, Lean, print_json, time_allowed

app = typer.Typer()


@app.command()
def discover(
    file: GameFile,
    seat: Annotated[str | None, typer.Argument(metavar="[SEAT]", help="For --points.", show_default=False)] = None,
    grundy: Annotated[bool, typer.Option("--grundy", help="Find the Grundy values, not the losing positions.")] = False,
    lead: Annotated[bool, typer.Option("--lead", help="Find the lead, in a game of two for points.")] = False,
    points: Annotated[
        bool, typer.Option("--points", help="Find the points of the SEAT; by default the mover's, which is 0.")
    ] = False,
    value: Annotated[
        bool, typer.Option("--value", help="Find the number and nimber that a game of Left and Right equals.")
    ] = False,
    draw: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Look for an automaton, and draw it as .svg, .png or .pdf.")
    ] = None,
    certificates: Certificates = None,
    lean: Lean = None,
    timeout: Annotated[float, time_allowed("in all")] = DISCOVERY_SECONDS,
    json: Json = False,
) -> int:
    """Find a formula for who wins a game, and prove it."""
    from algebra.engines import smt, workers

    workers.warm_up(smt.WORKER)
    from algebra.language.reading import as_whole
    from algebra.source import quoted
    from proofs.claims.describing import lean_lines
    from proofs.claims.result import exit_status
    from proofs.discovery import formulas
    from proofs.render import plots
    from proofs.render.discoveries import claim_text

    if draw:
        plots.picture_format(draw, "--draw")
    if seat is not None and not points:
        raise InputError(f"one file is needed, so {quoted(seat)} is too much; a seat needs --points")
    if seat is not None and not seat.isdecimal() and str(file).isdecimal():  # as in --points 1 FILE
        file, seat = Path(seat), str(file)
    folders = Folders(certificates, lean).made()
    whose = as_whole(seat or 0) if points else None
    found = formulas.discover(
        file, grundy=grundy, lead=lead, points=whose, value=value, automaton=bool(draw), timeout=timeout
    )
    if not json:
        print(found, flush=True)
    stored = list(map(folders.stored, found.results))
    if lean and not json:
        print(*[line for result in stored for line in lean_lines(result)], sep="\n")
    if draw and found.automaton:
        found.draw(draw)
    if json:
        results, refuted = ([result.to_json() for result in some] for some in (stored, found.refuted))
        automaton = found.automaton and found.automaton.to_json()
        stated = {"formula": None if automaton else found.formula, "automaton": automaton, "claim": claim_text(found)}
        print_json({**stated, "formulas": {} if automaton else found.formulas, "results": results, "refuted": refuted})
    return exit_status(found.results)
