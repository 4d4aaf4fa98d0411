"""The command that solves scoring Nim."""

from typing import Annotated, Any

import typer

from proofs.render.commands import Json, Plot, print_json

app = typer.Typer()


@app.command()
def scoring(
    stones: Annotated[list[int], typer.Argument(metavar="STONES...", help="The size of each heap.")],
    bonus: Annotated[str | None, typer.Option(metavar="N", help="For the last move. Without it: every bonus.")] = None,
    take: Annotated[
        str | None, typer.Option(metavar="1,3,4", help="The moves, or `any`. 1,2 for one heap, and any for several.")
    ] = None,
    plot: Plot = None,
    json: Json = False,
) -> int:
    """Solve Nim with points, and a bonus for the last move."""
    from algebra.games.scoring import solver
    from proofs.render import plots
    from proofs.topics.scoring import words
    from proofs.topics.scoring.plots import payoff_plot
    from proofs.topics.shared import words as takeaway

    position = solver.Position.read(stones, take)
    fields: dict[str, Any] = {"heaps": position.heaps, "take": position.take or "any"}
    if plot:
        plots.picture_format(plot)
        plots.save(payoff_plot(stones, bonus, take=take), plot)
    if bonus is None:
        pieces = solver.graph(stones, take=take)
        lines = words.graph_lines(pieces, position.heaps)
        fields["pieces"] = [
            piece._asdict()
            | {end: None if x is None else str(x) for end, x in (("low", piece.low), ("high", piece.high))}
            | {"best": [move._asdict() for move in piece.best]}
            for piece in pieces
        ]
    else:
        solution = solver.solve(stones, bonus, take=take)
        lines = words.payoff_lines(solution)
        fields |= {
            "bonus": str(solution.bonus),
            "payoff": str(solution.payoff),
            "moves": [move._asdict() | {"payoff": str(payoff)} for move, payoff in solution.moves.items()],
            "best": [move._asdict() for move in solution.best],
            "tie": len(solution.best) > 1,
        }
    if json:
        print_json(fields)
    else:
        print(f"Scoring Nim: {takeaway.stones_text(stones)}, {takeaway.rules_text(position.take)}.", *lines, sep="\n")
    return 0
