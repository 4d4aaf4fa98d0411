"""The commands for Sevens."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from proofs.render.commands import Json, print_json, time_allowed

if TYPE_CHECKING:
    from algebra.games.sevens.advice import Ranking

app = typer.Typer(name="sevens", no_args_is_help=True, help="Sevens with hidden hands.")

_RANK_SECONDS = 60.0  # for one position, unless the user gives a timeout
_CHOICES_PRINTED = 12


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

    found = ranking(read_position(suits, hands, first), shown, Deadline(positive_seconds(timeout)))
    fields = _fields(found)
    if json:
        print_json(fields)
    else:
        print("\n".join(_lines(fields)))
    return 0


def _fields(found: "Ranking") -> dict[str, Any]:
    from algebra.games.sevens.advice import deal_text, line_text
    from algebra.games.sevens.positions import LETTERS

    strategy: dict[str, Any] | None = None
    if found.order:
        strategy = {"order": [LETTERS[k] for k in found.order]}
    elif found.choices:
        choices = [choice._asdict() | {"suit": LETTERS[choice.suit]} for choice in found.choices]
        strategy = {"choices": choices, "complete": found.complete}
    return {
        "rank": found.rank,
        "wins": found.wins,
        "never_last": found.never_last,
        "strategy": strategy,
        "deal": found.deal and deal_text(found.deal),
        "line": found.deal and line_text(found.line),
    }


def _lines(fields: dict[str, Any]) -> Iterator[str]:
    from algebra.games.sevens.positions import LETTERS

    words = "X surely wins" if fields["wins"] else "X is never last" if fields["never_last"] else "X can be last"
    yield f"rank {fields['rank']}: {words}"
    strategy = fields["strategy"] or {}
    if order := strategy.get("order"):
        yield f"strategy: {'play in ' + ' if possible, else in '.join(order) if order[1:] else 'X never has a choice'}"
    if choices := strategy.get("choices"):
        yield "strategy: where X has a choice,"
        for choice in choices[:_CHOICES_PRINTED]:
            tops = [
                f", {LETTERS[k]}'s top with {' or '.join(map(str, s))}" for k, s in enumerate(choice["holders"]) if s
            ]
            hands = ",".join(map(str, choice["hands"]))
            yield f"  at {choice['suits']} with hands {hands}{''.join(tops)}: play in {choice['suit']}"
        if len(choices) > _CHOICES_PRINTED or not strategy["complete"]:
            yield f"  and so on; --json lists {'all' if strategy['complete'] else 'the first'} {len(choices)}"
    if fields["deal"]:
        yield f"no better with the deal {fields['deal']}: {fields['line']}"
