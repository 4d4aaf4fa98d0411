"""The command that finds a move of the Tower of Hanoi."""

from typing import Annotated

import typer

from proofs.render.commands import Json, print_json

app = typer.Typer()


@app.command(context_settings={"ignore_unknown_options": True})  # so that -3 is a bad count, not an unknown option
def hanoi(
    discs: Annotated[int, typer.Argument(metavar="DISCS", help="How many discs go from peg 1 to peg 3.")],
    move: Annotated[int, typer.Option(metavar="K", help="Which move, from 1 to 2**DISCS - 1.")],
    json: Json = False,
) -> int:
    """Find any move of the Tower of Hanoi's shortest solution."""
    from algebra.games.hanoi_moves import kth_move
    from proofs.topics.hanoi.words import piles

    step = kth_move(discs, move)
    if json:
        print_json({"disc": step.disc, "from": step.source, "to": step.target, "pegs": step.pegs})
        return 0
    print(f"Move {move} takes disc {step.disc} from peg {step.source} to peg {step.target}. Then, from the bottom up:")
    print(*piles(step), sep="\n")
    return 0
