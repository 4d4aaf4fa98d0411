"""The command that solves coin-toss Nim."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofs.render.commands import Json, Plot, print_json

if TYPE_CHECKING:
    from algebra.games.coin.solver import Solution

app = typer.Typer()

_RULES = "I: heads, A moves; tails, B. II: heads, move and toss again. III: heads, move; then pass the coin."


@app.command()
def coin(
    stones: Annotated[int, typer.Argument(metavar="STONES", help="The size of the heap.")],
    tails: Annotated[
        str, typer.Option("--tails", "--bias", metavar="Q", help="The chance of tails, such as 0.25, 1/4 or 25%.")
    ] = "1/2",
    players: Annotated[int, typer.Option(metavar="N", help="How many play.")] = 2,
    rule: Annotated[str, typer.Option(metavar="I|II|III", help=_RULES)] = "III",
    take: Annotated[str, typer.Option(metavar="1,3,4", help="The moves.")] = "1,2",
    table: Annotated[bool, typer.Option("--table", help="Show every smaller heap too.")] = False,
    plot: Plot = None,
    json: Json = False,
) -> int:
    """Solve Nim where a coin decides whose move it is."""
    from algebra.games.coin.solver import Solved
    from proofs.render import plots
    from proofs.topics.coin import words
    from proofs.topics.coin.plots import chances_plot
    from proofs.topics.shared import words as takeaway

    game = Solved(stones, tails, players, rule, take)
    if plot:
        plots.picture_format(plot)
        plots.save(chances_plot(stones, tails, players=players, rule=rule, take=take), plot)
    rows = game.rows() if table else [game.at(stones)]
    if json:
        given = {"tails": str(game.tails), "players": game.players, "rule": "I" * game.rule, "take": game.take}
        print_json(given | _fields(rows[-1]) | ({"rows": list(map(_fields, rows))} if table else {}))
    else:
        lines = words.table_lines(rows, game.take) if table else words.chance_lines(rows[0], game.rule)
        print(f"Coin-toss Nim: {takeaway.stones_text([stones])}, {words.coin_title(game)}.", *lines, sep="\n")
    return 0


def _fields(solution: "Solution") -> dict[str, Any]:
    from algebra.terms.text import value_text

    return {
        "stones": solution.stones,
        "chances": list(map(value_text, solution.chances)),
        "moves": [{"take": size, "chance": value_text(chance)} for size, chance in solution.moves.items()],
        "best": solution.best,
        "tie": len(solution.best) > 1,
        "length": solution.length,
        "sensitive_ties": solution.sensitive_ties,
    }
