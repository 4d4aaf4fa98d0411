"""The commands for Mastermind."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS
from proofs.render.commands import Json, print_json, require_outputs, time_allowed

app = typer.Typer(name="mastermind", help="Mastermind, classic or with one pin change.", no_args_is_help=True)

Pins = Annotated[int, typer.Option(metavar="P", help="The length of a code.")]
Colours = Annotated[int, typer.Option("--colours", "--colors", metavar="C", help="The number of colours.")]
Changes = Annotated[int, typer.Option(metavar="0|1", help="How often the maker may change a pin.")]
Reading = Annotated[
    str,
    typer.Option(
        metavar="hidden|announced|instead|TURN",
        help="The change is silent, or is announced, or replaces an answer, or is forced after that answer.",
    ),
]
Seconds = Annotated[float, time_allowed("for the search")]

_SHOWN = 12  # secrets, in text


def _reading(text: str) -> str | int:
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else text


def _guesses(count: int | None) -> str:
    return f"{count} guess{'es' * (count != 1)}"


@app.command()
def score(
    secret: Annotated[str, typer.Argument(metavar="SECRET", help="Such as 1123 or AABC.")],
    guess: Annotated[str, typer.Argument(metavar="GUESS")],
    colours: Colours = 26,
    json: Json = False,
) -> int:
    """Count the hits and the blows of a guess."""
    from proofs.topics.mastermind import api

    hits, blows = api.score(secret, guess, colours=colours)
    if json:
        print_json({"hits": hits, "blows": blows})
    else:
        print(f"{hits} hit{'s' * (hits != 1)}, {blows} blow{'s' * (blows != 1)}")
    return 0


@app.command()
def solve(
    pins: Pins = 4,
    colours: Colours = 6,
    changes: Changes = 0,
    reading: Reading = "hidden",
    strategy: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the tree here.", readable=False)] = None,
    timeout: Seconds = LIBRARY_SECONDS,
    json: Json = False,
) -> int:
    """Find the fewest guesses that always finish the game."""
    from proofs.topics.mastermind import api
    from proofs.topics.mastermind.strategies import write_strategy

    piped = require_outputs({"--strategy": strategy}, json)
    found = api.solve(pins, colours, changes, reading=_reading(reading), timeout=timeout)
    game = {"pins": pins, "colours": colours, "changes": changes, "reading": _reading(reading)}
    if strategy and found.strategy:
        write_strategy(strategy, {**game, "guesses": found.at_most}, found.strategy)
    first = found.strategy["guess"] if found.strategy else None
    if json:
        bounds = {"guesses": found.guesses, "at_least": found.at_least, "at_most": found.at_most, "first_guess": first}
        print_json({**game, **bounds, "verdict": found.verdict, "results": [found.result.to_json()]})
    else:
        interval = (
            f"from {found.at_least} to {_guesses(found.at_most)}" if first else f"at least {_guesses(found.at_least)}"
        )
        head = _guesses(found.guesses) if found.guesses else f"{interval}; a longer --timeout may help"
        opening = f"first guess: {first}" if first else "no strategy was found in the time"
        print(head, opening, found.result, sep="\n", file=sys.stderr if piped else sys.stdout)
    return 0 if found.guesses else 3


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="As `solve --strategy` writes it.", readable=False)],
    json: Json = False,
) -> int:
    """Check a strategy tree against every play."""
    from algebra.language.reading import place
    from algebra.source import printable
    from proofs.topics.mastermind import api
    from proofs.topics.mastermind.strategies import read_strategy

    with place(printable(str(file))):
        game, tree = read_strategy(file)
        try:
            worst, fault = api.replay(tree, **game), None
        except api.Rejected as error:
            worst, fault = None, printable(str(error))
    if json:
        print_json({"accepted": not fault, "guesses": worst, "play": fault})
    else:
        print(f"rejected: {fault}" if fault else f"accepted: every play ends within {_guesses(worst)}")
    return 1 if fault else 0


@app.command()
def advise(
    replies: Annotated[list[str] | None, typer.Argument(metavar="[GUESS=HITS,BLOWS]...", help="In order.")] = None,
    pins: Pins = 4,
    colours: Colours = 6,
    changes: Changes = 0,
    no_repeats: Annotated[bool, typer.Option("--no-repeats", help="No colour is twice in a code.")] = False,
    timeout: Seconds = CLAIM_SECONDS,
    json: Json = False,
) -> int:
    """Give the secrets that are left and a best next guess, or the replies that contradict each other."""
    from algebra.games.mastermind.game import MOST_ADVISED, MOST_CODES, Size
    from proofs.topics.mastermind import api

    advice = api.advise(replies or [], pins, colours, changes, repeats=not no_repeats, timeout=timeout)
    if json:
        print_json({"candidates": advice.candidates, **vars(advice)})
    elif advice.conflict:
        print(f"no secret is left; these replies cannot all be true: {' '.join(advice.conflict)}")
        if not advice.best:
            print("a longer --timeout may find fewer")
    elif advice.won:
        print(f"the game is won: the secret is {advice.secrets[0]}")
    else:
        shown = " ".join(advice.secrets[:_SHOWN]) + " ..." * (advice.candidates > _SHOWN)
        print(f"{advice.candidates} candidate{'s' * (advice.candidates != 1)}: {shown}")
        promise = f"finishes within {_guesses(advice.guesses)}" if advice.guesses else "follows Knuth's rule"
        rivals = "no guess does better" if advice.best else "a longer --timeout may find better"
        if not advice.best and Size(pins, colours, not no_repeats, MOST_ADVISED).count > MOST_CODES:
            if advice.guesses:
                rivals = "at this size, a better one is not ruled out"
            else:
                promise = "leaves the fewest secrets at worst, of those tried"
        print(f"guess {advice.guess}: it {promise}; {rivals}")
    return 0
