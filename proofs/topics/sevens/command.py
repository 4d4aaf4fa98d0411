"""The commands for Sevens."""

from typing import Annotated

import typer

from proofs.render.commands import Json, print_json, time_allowed

app = typer.Typer(name="sevens", no_args_is_help=True, help="Sevens with hidden hands.")

_RANK_SECONDS = 60.0  # for one position, unless the user gives a timeout


@app.command()
def rank(
    suits: Annotated[
        list[str], typer.Argument(metavar="SUIT...", help="From the first playable card: X for X's, . for the others'.")
    ],
    hands: Annotated[str, typer.Option(metavar="2,3", help="How many cards seats 1, 2, ... hold.")],
    first: Annotated[str, typer.Option(metavar="SEAT", help="Who moves first. X is seat 0.")] = "0",
    shown: Annotated[bool, typer.Option("--shown", help="X is shown the deal, and the worst deal counts.")] = False,
    timeout: Annotated[float, time_allowed("in all")] = _RANK_SECONDS,
    json: Json = False,
) -> int:
    """The rank that X can make sure of, its strategy, and a line of play that allows no better."""
    from algebra.games.sevens.advice import ranking
    from algebra.games.sevens.positions import read_position
    from algebra.limits import Deadline, positive_seconds
    from proofs.topics.sevens import words

    found = ranking(read_position(suits, hands, first), shown, Deadline(positive_seconds(timeout)))
    fields = words.fields_of(found)
    if json:
        print_json(fields)
    else:
        print("\n".join(words.lines(fields)))
    return 0
